//! Each square's palette, and the order of the colours in it.

use std::cmp::Reverse;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect};
use cartwright_gfx::Rgba;
use rustc_hash::FxHashMap;

use crate::colour::{Colour, list};
use crate::options::Job;
use crate::packing::pack;
use crate::source::{Source, Square};
use crate::spec::{GivenPalette, Spec};
use crate::warnings::{EMBEDDED, Report};

/// No set lies within another, and a palette holds at most six such sets: its pairs.
const MOST_SETS: usize = 256 * 6;

pub(crate) type Palette = [Colour; 4];

pub(crate) struct Palettes {
    pub palettes: Vec<Palette>,
    /// Each square's palette, or `None` for a square of the background colour.
    pub of_square: Vec<Option<usize>>,
    /// What the maps hold for such a square.
    pub of_background: usize,
}

#[derive(Clone, Copy)]
enum Need {
    Background,
    /// A wholly transparent square.
    AnyPalette,
    Set(usize),
}

/// The distinct sets of opaque colours, each with a square that has it.
#[derive(Default)]
struct Sets {
    colours: Vec<Vec<Colour>>,
    squares: Vec<PixelRect>,
    needs: Vec<Need>,
}

impl Palettes {
    pub fn choose(job: &Job, source: &Source, report: &mut Report) -> Result<Self, Diagnostics> {
        let fail =
            |message: String, help: &str| Diagnostic::error(message).at(source.file.whole()).help(help);
        let first = usize::from(source.has_transparency);
        let capacity = job.palette_size - first;
        let greys = grey_palette(job, source, capacity);
        if let (Spec::Dmg(_), Err(reason)) = (&job.spec, &greys) {
            return Err(fail(
                format!("`-c dmg` needs an image in distinct greys, but {reason}"),
                "repaint it, or leave out `-c`",
            )
            .into());
        }
        let sets = Sets::gather(job, source, capacity)?;
        if sets.colours.is_empty() {
            return Err(fail(
                "this image has no colours to convert".to_owned(),
                "draw something opaque in it",
            )
            .into());
        }
        let (palettes, of_set) = match &job.spec {
            Spec::Embedded if source.embedded.is_empty() => {
                return Err(fail(
                    "this PNG has no palette for `-c embedded`".to_owned(),
                    "save it as an indexed PNG",
                )
                .into());
            }
            Spec::Embedded => {
                sets.fit(job, source, &[source.embedded.iter().take(capacity).copied().map(Some).collect()])?
            }
            Spec::Given(given) => sets.fit(job, source, given)?,
            _ => {
                let of_set = pack(&sets.colours, capacity);
                let count = of_set.iter().max().map_or(0, |last| last + 1);
                let is_indexed = !source.embedded.is_empty() && !matches!(job.spec, Spec::Dmg(_));
                if is_indexed {
                    let remedy = "pass `-c embedded` to make that explicit";
                    report.switched(
                        EMBEDDED,
                        "colours take their order from the PNG's palette",
                        source.file.whole(),
                        remedy,
                    );
                }
                let palette = |number| match greys {
                    Ok(greys) if !is_indexed && number == 0 => greys,
                    _ => {
                        let members =
                            sets.colours.iter().zip(&of_set).filter(|(_, palette)| **palette == number);
                        sorted(job, source, members.flat_map(|(colours, _)| colours), is_indexed)
                    }
                };
                ((0..count).map(palette).collect(), of_set)
            }
        };
        check_count(job, palettes.len()).map_err(|error| error.at(source.file.whole()))?;
        let of_square = sets.needs.iter().map(|need| match *need {
            Need::Background => None,
            Need::AnyPalette => Some(of_set[0]),
            Need::Set(set) => Some(of_set[set]),
        });
        Ok(Self { palettes, of_square: of_square.collect(), of_background: of_set[0] })
    }
}

pub(crate) fn check_count(job: &Job, count: usize) -> Result<(), Diagnostic> {
    if count <= job.most_palettes {
        return Ok(());
    }
    Err(Diagnostic::error(format!("there are {count} palettes, but the limit is {}", job.most_palettes))
        .help("use fewer colours, or raise the limit with `-n`"))
}

pub(crate) fn from_given(job: &Job, given: &GivenPalette) -> Palette {
    std::array::from_fn(|place| {
        let colour = given.get(place).copied().flatten().map(|colour| Colour::new(colour, job.options.curve));
        colour.filter(|colour| colour.is_opaque() && place < job.palette_size).unwrap_or(Colour::UNUSED)
    })
}

pub(crate) fn to_bytes(job: &Job, palettes: &[Palette]) -> Vec<u8> {
    palettes
        .iter()
        .flat_map(|palette| &palette[..job.palette_size])
        .flat_map(|colour| colour.0.to_le_bytes())
        .collect()
}

/// In the order of the PNG's palette, or else lightest first.
fn sorted<'a>(
    job: &Job,
    source: &Source,
    members: impl Iterator<Item = &'a Colour>,
    is_indexed: bool,
) -> Palette {
    let mut colours = Vec::from_iter(source.has_transparency.then_some(Colour::TRANSPARENT));
    let first = colours.len();
    for colour in members {
        if !colours.contains(colour) {
            colours.push(*colour);
        }
    }
    if is_indexed {
        let index = |colour: &Colour| {
            source.embedded.iter().position(|&entry| Colour::new(entry, job.options.curve) == *colour)
        };
        colours[first..].sort_by_key(|colour| index(colour).unwrap_or(usize::MAX));
    } else {
        colours[first..].sort_by_key(|colour| Reverse(colour.luminance()));
    }
    std::array::from_fn(|place| colours.get(place).copied().unwrap_or(Colour::UNUSED))
}

/// The palette in which each grey has the place of its shade, or the reason that there is none.
fn grey_palette(job: &Job, source: &Source, capacity: usize) -> Result<Palette, String> {
    if source.has_transparency && matches!(job.spec, Spec::Dmg(_)) {
        return Err("it has transparent pixels".to_owned());
    }
    if source.colours.len() > capacity {
        return Err(format!("it has {} colours", source.colours.len()));
    }
    let mut palette = [Colour::TRANSPARENT; 4];
    for &(colour, pixel @ Rgba { r, g, b, .. }) in &source.colours {
        if r != g || g != b {
            return Err(format!("{pixel} is not grey"));
        }
        let darkness = usize::from(255 - r);
        let place = match job.spec {
            Spec::Dmg(numbers) => usize::from(numbers[darkness / 64]) * capacity / 4,
            _ => darkness * capacity / 256 + usize::from(source.has_transparency),
        };
        if std::mem::replace(&mut palette[place], colour).is_opaque() {
            return Err(format!("{pixel} falls in the same shade as another grey"));
        }
    }
    Ok(palette)
}

impl Sets {
    /// A set that lies within an earlier one counts as that one, and one that holds earlier ones replaces them.
    fn gather(job: &Job, source: &Source, capacity: usize) -> Result<Self, Diagnostics> {
        let background = job.options.background.map(|colour| Colour::new(colour, job.options.curve));
        let (mut sets, mut problems) = (Self::default(), Diagnostics::new());
        let mut known = FxHashMap::<Vec<Colour>, usize>::default();
        let mut colours = Vec::new();
        for square in &source.squares {
            distinct(square, &mut colours);
            let fail = |message: String| Diagnostic::error(message).at(source.file.region(square.rect));
            if let Some(background) = background.filter(|background| colours.contains(background)) {
                if colours.len() > 1 {
                    let message = format!("this tile has the background colour ({background}) among others");
                    problems.push(fail(message).help("use the colour of `-B` only in tiles that it fills"));
                }
                sets.needs.push(Need::Background);
                continue;
            }
            colours.retain(|colour| colour.is_opaque());
            if colours.len() > capacity {
                let mut error = fail(format!(
                    "this tile has {} opaque colours, but a palette holds {capacity}",
                    colours.len()
                ));
                if source.has_transparency {
                    error =
                        error.note("the image has transparent pixels, which take one place in every palette");
                }
                problems
                    .push(error.note(list(colours.iter().copied().take(8))).help("repaint it with fewer"));
            } else if colours.is_empty() {
                sets.needs.push(Need::AnyPalette);
            } else if let Some(&set) = known.get(&colours) {
                sets.needs.push(Need::Set(set));
            } else {
                let (set, grew) = sets.insert(&colours, square.rect);
                if grew {
                    known.clear();
                }
                known.insert(colours.clone(), set);
                sets.needs.push(Need::Set(set));
                if sets.colours.len() > MOST_SETS {
                    let message =
                        "by this tile, the image has more mixtures of colours than 256 palettes can hold";
                    return Err(fail(message.to_owned()).help("use fewer colours").into());
                }
            }
        }
        problems.into_result().map(|_| sets)
    }

    /// The set's number, and whether it replaced a smaller one.
    fn insert(&mut self, colours: &[Colour], square: PixelRect) -> (usize, bool) {
        let within = |small: &[Colour], large: &[Colour]| small.iter().all(|colour| large.contains(colour));
        match self.colours.iter().position(|old| within(old, colours) || within(colours, old)) {
            Some(set) if self.colours[set].len() < colours.len() => {
                (self.colours[set], self.squares[set]) = (colours.to_vec(), square);
                let absorbed: Vec<_> = (set + 1..self.colours.len())
                    .filter(|&other| within(&self.colours[other], colours))
                    .collect();
                absorbed.into_iter().rev().for_each(|other| self.absorb(other, set));
                (set, true)
            }
            Some(set) => (set, false),
            None => {
                self.colours.push(colours.to_vec());
                self.squares.push(square);
                (self.colours.len() - 1, false)
            }
        }
    }

    /// Removes a set, whose squares go to an earlier one.
    fn absorb(&mut self, removed: usize, into: usize) {
        self.colours.remove(removed);
        self.squares.remove(removed);
        for need in &mut self.needs {
            if let Need::Set(set) = need
                && *set >= removed
            {
                *set = if *set == removed { into } else { *set - 1 };
            }
        }
    }

    /// Gives each set the first palette that holds it. Transparency takes over place 0.
    fn fit(
        &self,
        job: &Job,
        source: &Source,
        given: &[GivenPalette],
    ) -> Result<(Vec<Palette>, Vec<usize>), Diagnostics> {
        let palettes: Vec<_> = given.iter().map(|given| from_given(job, given)).collect();
        let first = usize::from(source.has_transparency);
        let (mut of_set, mut problems) = (Vec::new(), Diagnostics::new());
        for (colours, &square) in self.colours.iter().zip(&self.squares) {
            match palettes
                .iter()
                .position(|palette| colours.iter().all(|colour| palette[first..].contains(colour)))
            {
                Some(palette) => of_set.push(palette),
                None => {
                    let mut error = Diagnostic::error(format!(
                        "no given palette holds {}",
                        list(colours.iter().copied())
                    ));
                    for palette in palettes.iter().take(8) {
                        error = error.note(format!(
                            "one is {}",
                            list(palette[first..job.palette_size].iter().copied())
                        ));
                    }
                    if source.has_transparency {
                        error = error
                            .note("the image has transparent pixels, which take each palette's first place");
                    }
                    problems
                        .push(error.at(source.file.region(square)).help("repaint the tile, or change `-c`"));
                }
            }
        }
        problems.into_result().map(|_| (palettes, of_set))
    }
}

fn distinct(square: &Square, colours: &mut Vec<Colour>) {
    colours.clear();
    for colour in square.pixels.chunk_by(Colour::eq).map(|run| run[0]) {
        if !colours.contains(&colour) {
            colours.push(colour);
        }
    }
    colours.sort_unstable();
}
