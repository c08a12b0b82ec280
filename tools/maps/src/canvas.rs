//! The surface that importers put stamps on.
//!
//! A cell holds only the number of its stack of stamps, and equal stacks share a number. So pixels are
//! touched once for each different stack, however large the map is.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceFile};
use cartwright_gfx::Picture;
use rustc_hash::FxHashMap;

use crate::collision::Kinds;
use crate::read::Progress;
use crate::stamp::{Stamp, flatten};
use crate::{Frame, METATILE_SIDE, Map, Metatile};

const SIDE: i64 = METATILE_SIDE as i64;
const LONGEST_SIDE: u64 = 4096;
const MOST_CELLS: u64 = 1024 * 1024;
const MOST_PLACEMENTS: usize = 32 << 20;
const MOST_STACKS: usize = 1 << 19;
const DEEPEST_STACK: u16 = 256;
const MOST_METATILES: usize = 65_536;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StampId(u32);

/// The top of a stack. Stack 0 is the empty one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StackEntry {
    below: u32,
    depth: u16,
    stamp: StampId,
    x: i32,
    y: i32,
}

type MetatileKey = (Picture, [u8; 4], [bool; 4], Vec<Frame>, BTreeMap<String, String>);

pub(crate) struct Canvas {
    file: SourceFile,
    width: u32,
    height: u32,
    /// In pixels, without the padding.
    size: (u32, u32),
    cells: Vec<u32>,
    stamps: Vec<Stamp>,
    stamp_pixels: u64,
    tops: Vec<StackEntry>,
    stacks: FxHashMap<StackEntry, u32>,
    placements: usize,
    named: Vec<(String, u32)>,
    padding_warning: Option<Diagnostic>,
    pub warnings: Diagnostics,
}

impl Canvas {
    /// A canvas of this many pixels, padded to whole metatiles.
    pub fn new(file: &SourceFile, width: u64, height: u64) -> Result<Self, Diagnostic> {
        let (columns, rows) = (width.div_ceil(SIDE as u64), height.div_ceil(SIDE as u64));
        if columns.max(rows) > LONGEST_SIDE || !(1..=MOST_CELLS).contains(&(columns * rows)) {
            return Err(Diagnostic::error(format!("this map is {columns}x{rows} metatiles of 16x16 pixels"))
                .at(file.whole())
                .help(format!(
                    "resize it: a map has 1 to {MOST_CELLS}, and at most {LONGEST_SIDE} on a side"
                )));
        }
        let padded = (columns * SIDE as u64, rows * SIDE as u64);
        let padding_warning = (padded != (width, height)).then(|| {
            Diagnostic::warning(format!("{width}x{height} pixels is not a whole number of 16x16 metatiles"))
                .at(file.whole())
                .help(format!(
                    "resize the map: until then it is padded to {}x{}, by continuing its edge",
                    padded.0, padded.1
                ))
        });
        Ok(Self {
            file: file.clone(),
            width: columns as u32,
            height: rows as u32,
            size: (width as u32, height as u32),
            cells: vec![0; (columns * rows) as usize],
            stamps: Vec::new(),
            stamp_pixels: 0,
            tops: Vec::new(),
            stacks: FxHashMap::default(),
            placements: 0,
            named: Vec::new(),
            warnings: padding_warning.iter().cloned().collect(),
            padding_warning,
        })
    }

    /// In pixels, without the padding.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    fn too_complex(&self, limit: String) -> Diagnostic {
        Diagnostic::error(format!("this map is past the limit of {limit}"))
            .at(self.file.whole())
            .help("split it into smaller maps, or use fewer layers")
    }

    pub fn add(&mut self, stamp: Stamp) -> Result<StampId, Diagnostic> {
        const MOST_PIXELS: u64 = 4 * Picture::MOST_PIXELS;
        let area = u64::from(stamp.size.0) * u64::from(stamp.size.1);
        self.stamp_pixels += area * stamp.frames.len().max(1) as u64;
        if self.stamp_pixels > MOST_PIXELS {
            return Err(self.too_complex(format!("{MOST_PIXELS} pixels of different tiles and images")));
        }
        self.stamps.push(stamp);
        Ok(StampId(self.stamps.len() as u32 - 1))
    }

    /// Puts a stamp over all that is there, with its top-left corner at a pixel.
    pub fn put(&mut self, stamp: StampId, x: i64, y: i64) -> Result<(), Diagnostic> {
        let (width, height) = self.stamps[stamp.0 as usize].size;
        let touched = |start: i64, length: u32, cells: u32| {
            start.div_euclid(SIDE).max(0)
                ..((start + i64::from(length) - 1).div_euclid(SIDE) + 1).min(cells.into())
        };
        for row in touched(y, height, self.height) {
            for column in touched(x, width, self.width) {
                let cell = (row * i64::from(self.width) + column) as usize;
                self.cells[cell] = self.stack(self.cells[cell], stamp, x - column * SIDE, y - row * SIDE)?;
            }
        }
        Ok(())
    }

    /// Makes a metatile of stamps, at pixels within it, whether or not the map has one like it.
    pub fn name(&mut self, name: &str, stamps: &[(StampId, i64, i64)]) -> Result<(), Diagnostic> {
        let stack = stamps.iter().try_fold(0, |below, &(stamp, x, y)| self.stack(below, stamp, x, y))?;
        self.named.push((name.to_owned(), stack));
        Ok(())
    }

    fn top(&self, stack: u32) -> Option<&StackEntry> {
        Some(&self.tops[stack.checked_sub(1)? as usize])
    }

    fn stack(&mut self, below: u32, stamp: StampId, x: i64, y: i64) -> Result<u32, Diagnostic> {
        let depth = self.top(below).map_or(1, |top| top.depth + 1);
        let top = StackEntry { below, depth, stamp, x: x as i32, y: y as i32 };
        self.placements += 1;
        if self.placements > MOST_PLACEMENTS {
            return Err(self.too_complex(format!("{MOST_PLACEMENTS} placed tiles")));
        } else if let Some(&stack) = self.stacks.get(&top) {
            return Ok(stack);
        } else if depth > DEEPEST_STACK {
            return Err(self.too_complex(format!("{DEEPEST_STACK} tiles in one metatile")));
        } else if self.tops.len() == MOST_STACKS {
            return Err(self.too_complex(format!("{MOST_STACKS} different stacks of tiles")));
        }
        self.tops.push(top);
        self.stacks.insert(top, self.tops.len() as u32);
        Ok(self.tops.len() as u32)
    }

    /// `describe` names the place of a metatile's top-left pixel as the editor would.
    pub fn finish(
        self,
        kinds: Kinds,
        describe: &dyn Fn(u32, u32) -> Place,
        progress: Progress,
    ) -> Result<Map, Diagnostic> {
        let mut metatiles = Vec::new();
        // By whether the cell is padded on the right, and below.
        let mut of_stack = vec![[[None; 2]; 2]; self.tops.len() + 1];
        let mut by_key = FxHashMap::default();
        let mut first_rounded = None;
        let mut metatile = |stack: u32, in_map: (u32, u32), used_at: &dyn Fn() -> Place| {
            let is_padded = |side: u32| usize::from(side < METATILE_SIDE);
            let known = &mut of_stack[stack as usize][is_padded(in_map.0)][is_padded(in_map.1)];
            if let Some(index) = *known {
                return Ok(index);
            }
            let tops = std::iter::successors(self.top(stack), |top| self.top(top.below));
            let mut pieces: Vec<_> =
                tops.map(|top| (&self.stamps[top.stamp.0 as usize], top.x, top.y)).collect();
            pieces.reverse();
            let (made, is_rounded) = flatten(&pieces, in_map, used_at())?;
            if is_rounded {
                first_rounded.get_or_insert_with(|| made.collision_place.clone());
            }
            let index = intern(&mut metatiles, &mut by_key, made);
            if index == MOST_METATILES {
                return Err(self.too_complex(format!("{MOST_METATILES} different metatiles")));
            }
            Ok(*known.insert(index))
        };
        let mut cells = Vec::with_capacity(self.cells.len());
        for (y, row) in (0..).zip(self.cells.chunks(self.width as usize)) {
            for (x, &stack) in (0..).zip(row) {
                let (left, top) = (x * METATILE_SIDE, y * METATILE_SIDE);
                let in_map =
                    ((self.size.0 - left).min(METATILE_SIDE), (self.size.1 - top).min(METATILE_SIDE));
                cells.push(metatile(stack, in_map, &|| describe(left, top))?);
            }
            progress(y as usize + 1, self.height as usize);
        }
        let mut named = BTreeMap::new();
        for (name, stack) in &self.named {
            let place = || self.file.part(format!("tile \"{name}\""));
            named.insert(name.clone(), metatile(*stack, (METATILE_SIDE, METATILE_SIDE), &place)?);
        }
        let mut warnings = self.warnings;
        warnings.extend(first_rounded.map(|place| {
            Diagnostic::warning("collision is finer than 8x8 pixels here, and perhaps further on")
                .at(place)
                .help("check it in a preview: each 8x8 square takes the kind that covers most of it")
        }));
        Ok(Map {
            width: self.width,
            height: self.height,
            pixels: self.size,
            padding_warning: self.padding_warning,
            cells,
            metatiles,
            named,
            tile_names: Vec::new(),
            collision_kinds: kinds.names,
            properties: Vec::new(),
            objects: Vec::new(),
            origin: (0, 0),
            place: self.file.whole(),
            warnings,
            bands: Vec::new(),
        })
    }
}

/// The index of a metatile like `new`, which is added if there is none.
pub(crate) fn intern(
    all: &mut Vec<Metatile>,
    seen: &mut FxHashMap<MetatileKey, usize>,
    new: Metatile,
) -> usize {
    let key = (new.picture.clone(), new.collision, new.covers, new.frames.clone(), new.properties.clone());
    *seen.entry(key).or_insert_with(|| {
        all.push(new);
        all.len() - 1
    })
}
