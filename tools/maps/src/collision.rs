//! Kinds of collision, and grids of them.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Place};

use crate::{AreaOptions, MapOptions};

const USUAL_KINDS: [&str; 6] = ["empty", "solid", "water", "hazard", "ladder", "platform"];

pub(crate) const EMPTY: u8 = 0;
/// In pixels. A quarter of a metatile has one kind of collision.
pub(crate) const QUARTER_SIDE: u32 = 8;

pub(crate) struct Kinds {
    pub names: Vec<String>,
    accepts_new: bool,
    pub area: AreaOptions,
}

impl Kinds {
    pub fn new(options: &MapOptions) -> Self {
        let area = AreaOptions::default();
        match options.collision_kinds.as_slice() {
            [] => Self { names: USUAL_KINDS.map(String::from).into(), accepts_new: true, area },
            names => Self { names: names.to_vec(), accepts_new: false, area },
        }
    }

    pub fn for_area(self, area: &AreaOptions) -> Self {
        Self { area: area.clone(), ..self }
    }

    /// The kinds that a class or a ticked box of the same name gives.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        let names = self.names.iter().enumerate();
        names.filter(|(index, _)| !self.area.surfaces.contains(index)).map(|(_, name)| name.as_str())
    }

    pub fn find_class(&self, name: &str) -> Option<u8> {
        self.find(name).filter(|&kind| !self.area.surfaces.contains(&kind.into()))
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        let index = self.names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))?;
        index.try_into().ok()
    }

    /// What a `collision` property says: one kind, or one for each quarter.
    pub fn hits(&mut self, text: &str, place: &Place) -> Result<Option<CollisionGrid>, Diagnostic> {
        let joined = text.split(['|', '+']).map(str::trim).collect::<Vec<_>>().join("|");
        let words: Vec<_> = joined.split([',', ' ', '\n']).filter(|word| !word.is_empty()).collect();
        let listed = words.iter().map(|word| self.combine(word, place)).collect::<Result<Vec<_>, _>>()?;
        // Tiled saves a set of ticked flags with commas, and never repeats one.
        let is_set = !joined.contains([' ', '\n', '|'])
            && listed.iter().enumerate().all(|(n, kind)| *kind != EMPTY && !listed[..n].contains(kind));
        match listed.len() {
            0 => Ok(None),
            4 if !is_set => Ok(Some(CollisionGrid::from_fn(2, 2, |x, y| Some(listed[(y * 2 + x) as usize])))),
            _ => Ok(Some(CollisionGrid::uniform(self.combine(&words.join("|"), place)?))),
        }
    }

    /// The kind that is all of `solid|soft`, which is added to the list when it is first met.
    pub fn combine(&mut self, names: &str, place: &Place) -> Result<u8, Diagnostic> {
        let parts = names.split('|').map(|name| self.require(name, place));
        let mut parts = parts.collect::<Result<BTreeSet<_>, _>>()?;
        parts.remove(&EMPTY);
        let name = parts.iter().map(|&part| &*self.names[usize::from(part)]).collect::<Vec<_>>().join("|");
        if !parts.is_empty() && self.find(&name).is_none() {
            self.names.push(name.clone());
        }
        if parts.is_empty() { Ok(EMPTY) } else { self.find(&name).ok_or_else(|| too_many(place)) }
    }

    /// A kind by name. A ticked box is `solid`, and an unticked one is no collision.
    pub fn require(&mut self, name: &str, place: &Place) -> Result<u8, Diagnostic> {
        let name = match name.trim().to_lowercase().as_str() {
            "true" | "1" => "solid".to_owned(),
            "false" | "0" | "none" => return Ok(self.find(name).unwrap_or(EMPTY)),
            other => other.to_owned(),
        };
        if self.accepts_new && self.names.len() < 256 && self.find(&name).is_none() {
            self.names.push(name.clone());
        }
        self.find(&name).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` is not a kind of collision"))
                .at(place.clone())
                .suggest(&name, &self.names)
        })
    }
}

fn too_many(place: &Place) -> Diagnostic {
    Diagnostic::error("this map has more than 256 kinds of collision")
        .at(place.clone())
        .help("use fewer combinations of kinds")
}

/// Collision kinds on a grid, which is stretched over whatever it belongs to. `None` leaves what is below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CollisionGrid {
    width: u32,
    height: u32,
    kinds: Vec<Option<u8>>,
}

impl CollisionGrid {
    pub fn from_fn(width: u32, height: u32, mut kind: impl FnMut(u32, u32) -> Option<u8>) -> Self {
        let squares = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, kinds: squares.map(|(x, y)| kind(x, y)).collect() }
    }

    pub fn uniform(kind: u8) -> Self {
        Self::from_fn(1, 1, |_, _| Some(kind))
    }

    pub fn blank((width, height): (u32, u32)) -> Self {
        Self { width, height, kinds: vec![None; width as usize * height as usize] }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn set(&mut self, x: u32, y: u32, kind: Option<u8>) {
        self.kinds[y as usize * self.width as usize + x as usize] = kind;
    }

    fn get(&self, x: u32, y: u32) -> Option<u8> {
        self.kinds[y as usize * self.width as usize + x as usize]
    }

    /// The kind at the centre of a pixel, with the grid stretched to `size`.
    pub fn sample(&self, (x, y): (u32, u32), size: (u32, u32)) -> Option<u8> {
        let scaled = |at: u32, squares: u32, side: u32| {
            ((2 * u64::from(at) + 1) * u64::from(squares) / (2 * u64::from(side))) as u32
        };
        self.get(scaled(x, self.width, size.0), scaled(y, self.height, size.1))
    }

    pub fn map(mut self, change: impl Fn(u8) -> u8) -> Self {
        self.kinds.iter_mut().flatten().for_each(|kind| *kind = change(*kind));
        self
    }

    pub fn turned(&self, turn: crate::stamp::Orientation) -> Self {
        let (width, height) = turn.size((self.width, self.height));
        Self::from_fn(width, height, |x, y| {
            let (x, y) = turn.source((x, y), (width, height));
            self.get(x, y)
        })
    }
}

/// The kind that covers most of each quarter of a metatile, and whether any quarter is mixed. Of kinds that
/// cover as much, the later in the list wins, so that a wall half as thick as a quarter is kept.
pub(crate) fn quarters(pixels: &[[u8; 16]; 16]) -> ([u8; 4], bool) {
    let mut is_mixed = false;
    let kinds = [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(x, y)| {
        let mut kinds = pixels[y..y + 8].iter().map(|row| &row[x..x + 8]).collect::<Vec<_>>().concat();
        if kinds == [kinds[0]; 64] {
            return kinds[0];
        }
        is_mixed = true;
        kinds.sort_unstable();
        kinds.chunk_by(u8::eq).max_by_key(|run| run.len()).map_or(EMPTY, |run| run[0])
    });
    (kinds, is_mixed)
}
