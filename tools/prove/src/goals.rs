//! Goal files: what must happen, in order, for the game to be won.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceFile, sibling};
use cartwright_emu::syntax::{Words, statements};
use cartwright_emu::{Console, Rom};

use crate::assumptions::Assumptions;
use crate::condition::{Condition, Score};
use crate::engine::{Engine, Observation};
use crate::place::{Location, PlaceReader, Region};

const MOST_ERRORS: usize = 20;
const MOST_GOALS: usize = 10_000;
const MOST_FRAMES: u32 = 10_000_000;
const KEYWORDS: [&str; 13] = [
    "version", "input", "goal", "visit", "reach", "until", "via", "push", "keep", "lower", "raise", "effort",
    "assume",
];

pub(crate) struct Waypoint {
    pub place: Location,
    /// It is for something that the hero pushes, and not for the hero.
    pub is_push: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Better {
    Lower,
    Higher,
}

pub(crate) struct Goal {
    /// Unique in its file, since it labels the goal's part of the stored input.
    pub name: String,
    pub written_at: Place,
    pub reach: Option<Location>,
    pub until: Vec<Condition>,
    pub keep: Vec<Condition>,
    pub via: Vec<Waypoint>,
    pub scores: Vec<(Score, Better)>,
    pub assumed: Arc<Assumptions>,
    /// The most frames to search.
    pub effort: Option<u32>,
}

impl Goal {
    pub fn is_kept(&self, console: &Console) -> bool {
        self.keep.iter().all(|condition| condition.holds(console))
    }

    pub fn is_met(&self, console: &Console, seen: &Observation) -> bool {
        self.reach.is_none_or(|place| place.is_reached(seen))
            && self.until.iter().all(|condition| condition.holds(console))
    }
}

/// A goal file, with its names looked up in one ROM.
pub struct Goals {
    pub(crate) list: Vec<Goal>,
    pub(crate) engine: Engine,
    input: PathBuf,
    warnings: Diagnostics,
}

impl Goals {
    pub fn parse(file: &SourceFile, rom: &Rom) -> Result<Self, Diagnostics> {
        let text = file.text()?;
        let mut reader = Reader {
            rom,
            path: file.path(),
            goals: Self {
                list: vec![],
                engine: Engine::find(rom)?,
                input: file.path().with_extension("input"),
                warnings: Diagnostics::new(),
            },
            places: PlaceReader::new(rom),
            uses: HashMap::new(),
            always: vec![],
            assumed: Arc::new(Assumptions::version_1()),
            version: None,
            is_in_goal: false,
        };
        let errors = statements(&text).filter_map(|line| reader.read(line).err());
        errors.take(MOST_ERRORS).collect::<Diagnostics>().into_result()?;

        let goals = reader.goals;
        if goals.list.is_empty() {
            let empty = Diagnostic::error("this file has no goals").at(file.whole());
            return Err(empty.help("add one, such as `visit cave B2`").into());
        }
        let endless = goals.list.iter().filter(|goal| goal.reach.is_none() && goal.until.is_empty());
        let errors = endless.map(|goal| {
            Diagnostic::error("nothing says when this goal is met")
                .at(goal.written_at.clone())
                .help("follow it with `reach PLACE` or `until CONDITION`")
        });
        errors.take(MOST_ERRORS).collect::<Diagnostics>().into_result()?;
        Ok(goals)
    }

    /// Where the input that meets these goals is kept.
    pub fn input_path(&self) -> &Path {
        &self.input
    }

    /// About conditions that do not test what they seem to.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

struct Reader<'a> {
    rom: &'a Rom,
    path: &'a Path,
    goals: Goals,
    places: PlaceReader<'a>,
    uses: HashMap<String, u32>,
    /// What every goal must keep.
    always: Vec<Condition>,
    /// What every goal starts from.
    assumed: Arc<Assumptions>,
    /// None until the first line has been read.
    version: Option<Version>,
    is_in_goal: bool,
}

impl Reader<'_> {
    fn read(&mut self, line: Words) -> Result<(), Diagnostic> {
        let (first, rest) = line.first_and_rest();
        let Some(&keyword) = KEYWORDS.iter().find(|keyword| first.is(keyword)) else {
            let unknown = first.error(format!("a goal file has no `{}`", first.shown()));
            return Err(unknown.suggest(first.text, KEYWORDS));
        };
        if rest.text.is_empty() {
            return Err(line.error(format!("`{keyword}` needs something after it")).help(
                "write lines such as `goal find the key`, `reach cave B2` and `until COUNTER_KEYS >= 1`",
            ));
        }
        if keyword != "version" {
            self.version.get_or_insert(Version::One);
        }
        match keyword {
            "version" => self.read_version(rest)?,
            "input" => {
                self.goals.input = sibling(self.path, rest.text.trim_matches('"'));
                if self.goals.input.extension().is_none_or(|extension| extension != "input") {
                    return Err(rest.error("this is not an input file").help("end its name with `.input`"));
                }
            }
            "goal" => {
                self.is_in_goal = true;
                self.begin(rest.text.to_owned(), line, None)?;
            }
            "visit" => {
                self.is_in_goal = false;
                for words in rest.list() {
                    let (place, name) = self.place(words)?;
                    self.begin(name, words, Some(place))?;
                }
            }
            "keep" if self.goals.list.is_empty() => {
                let condition = self.condition(rest)?;
                self.always.push(condition);
            }
            "assume" if self.goals.list.is_empty() => {
                Arc::make_mut(&mut self.assumed).read(rest, self.rom)?
            }
            _ => self.add_to_goal(keyword, line, rest)?,
        }
        Ok(())
    }

    fn read_version(&mut self, number: Words) -> Result<(), Diagnostic> {
        let (version, assumed) = match number.text {
            "1" => (Version::One, Assumptions::version_1()),
            "2" => (Version::Two, Assumptions::version_2()),
            _ => {
                let fault =
                    format!("this Cartwright reads versions 1 and 2 of the format, not `{}`", number.shown());
                return Err(number.error(fault).help("write `version 2`, or use a newer Cartwright"));
            }
        };
        match self.version {
            None => (self.version, self.assumed) = (Some(version), Arc::new(assumed)),
            Some(in_force) if in_force == version => {}
            Some(_) => {
                return Err(number
                    .error("the lines above are in another version")
                    .help("give the version once, in the first line"));
            }
        }
        Ok(())
    }

    fn condition(&mut self, words: Words) -> Result<Condition, Diagnostic> {
        let condition = Condition::parse(words, self.rom)?;
        let has_room = self.goals.warnings.len() < MOST_ERRORS;
        self.goals.warnings.extend(condition.warning().filter(|_| has_room).cloned());
        Ok(condition)
    }

    fn place(&mut self, words: Words) -> Result<(Location, String), Diagnostic> {
        if words.text.is_empty() {
            return Err(words.error("a place is missing here").help("name one, or remove the comma"));
        }
        self.places.read(words)
    }

    fn begin(&mut self, mut name: String, words: Words, reach: Option<Location>) -> Result<(), Diagnostic> {
        if self.goals.list.len() == MOST_GOALS {
            return Err(words.error(format!("a file holds up to {MOST_GOALS} goals")).help("use fewer"));
        }
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;
        if *uses > 1 {
            name = format!("{name} ({uses})");
        }
        let ((until, via, scores), keep) = (Default::default(), self.always.clone());
        let (written_at, assumed) = (words.place(), self.assumed.clone());
        let goal = Goal { name, written_at, reach, until, keep, via, scores, assumed, effort: None };
        self.goals.list.push(goal);
        Ok(())
    }

    fn add_to_goal(&mut self, keyword: &str, line: Words, rest: Words) -> Result<(), Diagnostic> {
        let places = if matches!(keyword, "reach" | "via" | "push") { rest.list() } else { vec![] };
        let places = places.into_iter().map(|words| Ok(self.place(words)?.0));
        let places = places.collect::<Result<Vec<_>, Diagnostic>>()?;
        let condition = matches!(keyword, "until" | "keep").then(|| self.condition(rest));
        let Some(goal) = self.goals.list.last_mut().filter(|_| self.is_in_goal) else {
            return Err(line.error("this line belongs to no goal").help("put a line `goal NAME` above it"));
        };
        match keyword {
            "reach" if places.len() > 1 || goal.reach.is_some() => {
                return Err(line.error("a goal reaches one place").help("list those on the way after `via`"));
            }
            "reach" => goal.reach = Some(places[0]),
            "push" if places.iter().any(|place| !matches!(place.region, Region::Cell(_))) => {
                return Err(line
                    .error("things are pushed to cells")
                    .help("give a column and a row: `push 12 5`"));
            }
            "via" | "push" => goal
                .via
                .extend(places.into_iter().map(|place| Waypoint { place, is_push: keyword == "push" })),
            "until" => goal.until.extend(condition.transpose()?),
            "keep" => goal.keep.extend(condition.transpose()?),
            "assume" => Arc::make_mut(&mut goal.assumed).read(rest, self.rom)?,
            "lower" => goal.scores.push((Score::parse(rest, self.rom)?, Better::Lower)),
            "raise" => goal.scores.push((Score::parse(rest, self.rom)?, Better::Higher)),
            _ => {
                let frames = rest.text.replace([',', '_'], "").parse().ok();
                goal.effort =
                    Some(frames.filter(|frames| (1..=MOST_FRAMES).contains(frames)).ok_or_else(|| {
                        rest.error(format!("expected a number of frames from 1 to {MOST_FRAMES}"))
                            .help("write one such as `effort 200000`")
                    })?);
            }
        }
        Ok(())
    }
}
