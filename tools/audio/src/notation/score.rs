//! Reads a file line by line.

use std::collections::BTreeMap;
use std::rc::Rc;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceText};

use super::instrument::Instrument;
use super::phrase::{Item, Named, Phrase, is_reserved};
use super::{Form, WHOLE_NOTE, Word};
use crate::model::Channel;

const LARGEST_FILE: usize = 1 << 20;
const MOST_ERRORS: usize = 20;
const SONG_SETTINGS: [&str; 4] = ["version", "tempo", "time", "once"];
const EFFECT_SETTINGS: [&str; 2] = ["version", "priority"];

pub struct Score {
    pub form: Form,
    /// Quarter notes a minute.
    pub tempo: f64,
    /// The length of a bar.
    pub bar: u32,
    pub loops: bool,
    pub priority: u8,
    pub parts: Vec<Part>,
}

/// All that one channel plays.
pub struct Part {
    pub channel: Channel,
    pub heading: Word,
    pub items: Vec<Item>,
}

/// What the notes on the next lines belong to.
enum Open {
    Nothing,
    Pattern(Word, Phrase),
    Channel(Channel),
}

struct Reader {
    score: Score,
    names: BTreeMap<String, Named>,
    settings: BTreeMap<String, Place>,
    channels: [Option<(Word, Phrase)>; 4],
    open: Open,
}

impl Score {
    pub fn read(text: &SourceText, form: Form) -> Result<Self, Diagnostics> {
        let whole = |message: &str| Diagnostic::error(message).at(Place::file(text.path()));
        if text.as_str().len() > LARGEST_FILE {
            return Err(whole("this is too large to be music for a cartridge")
                .help("keep it under 1 MB")
                .into());
        }
        let mut reader = Reader {
            score: Self { form, tempo: 120.0, bar: WHOLE_NOTE, loops: true, priority: 1, parts: Vec::new() },
            names: BTreeMap::new(),
            settings: BTreeMap::new(),
            channels: Default::default(),
            open: Open::Nothing,
        };
        let (mut found, mut start, mut errors) = (Diagnostics::new(), 0, 0);
        for line in text.as_str().split_inclusive(['\n', '\r']) {
            errors += usize::from(found.absorb(reader.line(&words(text, start, line))).is_none());
            if errors == MOST_ERRORS {
                break;
            }
            start += line.len();
        }
        found.absorb(reader.open(Open::Nothing));
        found.into_result()?;
        for (channel, (heading, phrase)) in
            Channel::ALL.into_iter().zip(reader.channels).filter_map(|(channel, it)| Some((channel, it?)))
        {
            reader.score.parts.push(Part { channel, heading, items: phrase.finish()? });
        }
        if reader.score.parts.is_empty() {
            return Err(whole("no channel plays anything")
                .help("add a line such as `pulse1: c4 e g`")
                .into());
        }
        Ok(reader.score)
    }
}

fn is_keyword(text: &str) -> bool {
    ["instrument", "pattern", "priority"].contains(&text)
        || SONG_SETTINGS.contains(&text)
        || Channel::ALL.iter().any(|channel| channel.name() == text)
}

/// Brackets and bar lines need no space around them, and `=` may have some. A word that starts with `#` starts a
/// comment.
fn words(text: &SourceText, start: usize, line: &str) -> Vec<Word> {
    let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
    let mut is_open = false;
    for (at, letter) in line.char_indices() {
        let end = at + letter.len_utf8();
        let last = spans.last_mut();
        match (letter, last) {
            ('#', _) if !is_open => break,
            _ if letter.is_whitespace() => is_open = false,
            ('(' | '|' | ')', _) => {
                spans.push(at..end);
                is_open = letter == ')';
            }
            (_, Some(last))
                if is_open || "=:,".contains(letter) || line[..last.end].ends_with(['=', ',']) =>
            {
                last.end = end;
                is_open = true;
            }
            _ => {
                spans.push(at..end);
                is_open = true;
            }
        }
    }
    // `pulse1:c4` and `tempo=90` are two words each. So is the name in `pattern tune:c4`.
    let heading =
        usize::from(spans.first().is_some_and(|first| line[first.clone()].eq_ignore_ascii_case("pattern")));
    if let Some(span) = spans.get(heading).cloned()
        && let Some((name, rest)) = line[span.clone()].split_once([':', '='])
        && (heading == 1 || is_keyword(&name.trim().to_lowercase()))
    {
        let parts = [span.start..span.start + name.len(), span.end - rest.trim_start().len()..span.end];
        spans.splice(heading..=heading, parts.into_iter().filter(|part| !part.is_empty()));
    }
    let word = |span: std::ops::Range<usize>| Word {
        text: line[span.clone()].split_whitespace().collect::<String>().to_lowercase(),
        place: text.span(start + span.start..start + span.end),
    };
    spans.into_iter().map(word).collect()
}

impl Reader {
    fn line(&mut self, words: &[Word]) -> Result<(), Diagnostic> {
        let Some((first, rest)) = words.split_first() else { return Ok(()) };
        let form = self.score.form;
        let keyword = first.text.as_str();
        if let Some(channel) = Channel::ALL.into_iter().find(|channel| channel.name() == keyword) {
            self.channels[channel as usize].get_or_insert_with(|| (first.clone(), Phrase::new(form)));
            self.open(Open::Channel(channel))?;
            return self.notes(rest);
        }
        match keyword {
            "pattern" => {
                self.open(Open::Nothing)?;
                self.open = Open::Pattern(self.new_name(first, rest)?, Phrase::new(form));
                self.notes(&rest[1..])
            }
            "instrument" => {
                self.open(Open::Nothing)?;
                let name = self.new_name(first, rest)?;
                // A faulty instrument still takes its name, so that its uses are not errors too.
                let mut instrument = Instrument::new(name.clone());
                let result = rest[1..].iter().try_for_each(|word| instrument.set(word));
                self.names.insert(name.text, Named::Instrument(Rc::new(instrument)));
                result
            }
            _ if SONG_SETTINGS.contains(&keyword) || EFFECT_SETTINGS.contains(&keyword) => {
                self.open(Open::Nothing)?;
                self.setting(keyword, first, rest)
            }
            _ => self.notes(words),
        }
    }

    fn open(&mut self, next: Open) -> Result<(), Diagnostic> {
        if let Open::Pattern(name, phrase) = std::mem::replace(&mut self.open, next) {
            self.names.insert(name.text, Named::Pattern(phrase.into_pattern()?));
        }
        Ok(())
    }

    fn notes(&mut self, words: &[Word]) -> Result<(), Diagnostic> {
        let phrase = match &mut self.open {
            Open::Pattern(_, phrase) => Some(phrase),
            Open::Channel(channel) => self.channels[*channel as usize].as_mut().map(|(_, phrase)| phrase),
            Open::Nothing => None,
        };
        let Some(phrase) = phrase else {
            let keywords = ["instrument", "pattern"].into_iter().chain(Channel::ALL.map(Channel::name));
            let first = &words[0];
            return Err(first
                .error(format!("a line cannot start with `{}` here", first.text))
                .note("notes follow the name of a channel or a pattern, and a comment starts with `#`")
                .suggest(
                    first.text.trim_end_matches(':'),
                    keywords.chain(SONG_SETTINGS).chain(["priority"]),
                ));
        };
        words.iter().try_for_each(|word| phrase.add(word, &self.names))
    }

    fn new_name(&self, keyword: &Word, rest: &[Word]) -> Result<Word, Diagnostic> {
        let word =
            rest.first().ok_or_else(|| keyword.error("a name is missing").help("put one after this word"))?;
        let text = word.text.strip_suffix(':').unwrap_or(&word.text);
        if !text.starts_with(char::is_alphabetic) || !text.chars().all(|it| it.is_alphanumeric() || it == '_')
        {
            Err(word
                .error(format!("`{text}` cannot be a name"))
                .help("use a letter, then letters, digits and `_`"))
        } else if is_keyword(text) || is_reserved(text) {
            Err(word
                .error(format!("`{text}` already means something"))
                .help("choose a name that is not a note or a keyword"))
        } else if self.names.contains_key(text) {
            Err(word.error(format!("two things are named `{text}`")).help("rename one of them"))
        } else {
            Ok(Word { text: text.to_owned(), place: word.place.clone() })
        }
    }

    fn setting(&mut self, keyword: &str, first: &Word, rest: &[Word]) -> Result<(), Diagnostic> {
        let (allowed, what): (&[_], _) = match self.score.form {
            Form::Song => (&SONG_SETTINGS, "a song"),
            Form::Effect => (&EFFECT_SETTINGS, "an effect"),
        };
        if !allowed.contains(&keyword) {
            return Err(first.error(format!("{what} has no `{keyword}`")).help("remove this line"));
        }
        if let Some(earlier) = self.settings.insert(keyword.to_owned(), first.place.clone()) {
            return Err(first
                .error(format!("`{keyword}` is set twice"))
                .related("first here", earlier)
                .help("it holds for the whole file: keep one"));
        }
        match (keyword, rest) {
            ("once", []) => self.score.loops = false,
            ("once", [extra, ..]) => return Err(extra.error("`once` takes no value").help("remove this")),
            ("version", [value]) if value.text == "1" => {}
            ("version", [value]) => {
                return Err(value
                    .error(format!("this is version {} of the notation, but only 1 is known", value.text))
                    .help("update Cartwright"));
            }
            ("tempo", [value]) => self.score.tempo = value.number("the tempo", &value.text, 20.0..=400.0)?,
            ("priority", [value]) => {
                self.score.priority = value.number("the priority", &value.text, 0..=3)?
            }
            ("time", [value]) => {
                let bar = value.text.split_once('/').and_then(|(beats, unit)| {
                    let beats: u32 = beats.parse().ok().filter(|beats| (1..=32).contains(beats))?;
                    let unit: u32 = unit.parse().ok().filter(|unit| [2, 4, 8, 16].contains(unit))?;
                    Some(beats * (WHOLE_NOTE / unit))
                });
                self.score.bar = bar.ok_or_else(|| {
                    value.error("this is not a time signature").help("write one such as `3/4` or `6/8`")
                })?;
            }
            _ => {
                return Err(first
                    .error(format!("`{keyword}` takes one value"))
                    .help("put that alone after it"));
            }
        }
        Ok(())
    }
}
