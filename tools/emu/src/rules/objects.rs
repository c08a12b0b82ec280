//! Rules about the objects that a frame has shown.

use super::memory::Written;
use super::{Rule, StepContext};
use crate::cores::{Core, Region};
use crate::hardware::{OBP0, OCPD, OCPS};
use crate::{Address, Screen};

const MOST_PER_LINE: usize = 10;

#[derive(Clone)]
pub struct Objects {
    /// The instruction that last started OAM DMA.
    pub copied_at: Option<Address>,
    /// The height of objects on each line of this frame, or 0 where they were off.
    heights: [u8; Screen::HEIGHT],
    /// A bit for each of OBP0 and OBP1, and for each byte of the colour palettes.
    shades_set: u8,
    colours_set: u64,
}

impl Default for Objects {
    fn default() -> Self {
        Self { copied_at: None, heights: [0; Screen::HEIGHT], shades_set: 0, colours_set: 0 }
    }
}

/// An entry of OAM, placed on the screen.
#[derive(Clone, Copy)]
struct Object {
    index: usize,
    top: i32,
    left: i32,
    tile: u8,
    attributes: u8,
}

impl Objects {
    pub fn write_palette(&mut self, context: &StepContext, register: u16) {
        if register == OCPD {
            let index = context.core.io(OCPS);
            self.colours_set |= 1 << (index.wrapping_sub(index >> 7) & 63);
        } else {
            self.shades_set |= 1 << (register - OBP0);
        }
    }

    pub fn assume_palettes_are_set(&mut self) {
        (self.shades_set, self.colours_set) = (u8::MAX, u64::MAX);
    }

    pub fn start_line(&mut self, line: u8, control: u8) {
        self.heights[usize::from(line)] = if control & 2 == 0 { 0 } else { 8 << (control >> 2 & 1) };
    }

    pub fn end_frame(&mut self, context: &mut StepContext, written: &Written) {
        if self.heights.iter().any(|&height| height != 0) {
            let at = self.copied_at.unwrap_or_else(|| context.core.mapped(0xFE00));
            match (0..40).find(|index| !written.has(Region::Oam, 4 * index)) {
                Some(index) => context.report_at(Rule::UninitialisedRead, at, |_| {
                    format!("objects are on, but object {index} in OAM has never been written")
                }),
                None => self.check_shown(context, at),
            }
        }
        self.heights.fill(0);
    }

    fn check_shown(&self, context: &mut StepContext, at: Address) {
        let entries = context.core.memory(Region::Oam).as_chunks().0.iter().enumerate();
        let place = |(index, &[y, x, tile, attributes]): (usize, &[u8; 4])| Object {
            index,
            top: i32::from(y) - 16,
            left: i32::from(x) - 8,
            tile,
            attributes,
        };
        let objects: Vec<_> = entries.map(place).filter(|object| (-15..144).contains(&object.top)).collect();

        let mut counts = [0; Screen::HEIGHT];
        objects.iter().flat_map(|&object| self.lines(object)).for_each(|line| counts[line as usize] += 1);
        if let Some(line) = counts.iter().position(|&count| count > MOST_PER_LINE) {
            context.report_at(Rule::ObjectsPerLine, at, |_| {
                format!("{} objects share line {line}", counts[line])
            });
        }
        if let Some(Object { index, .. }) =
            objects.iter().find(|&&object| self.shows_unset_colour(context, object))
        {
            context.report_at(Rule::UnsetPalette, at, |_| {
                format!("object {index} is shown with a palette that was never set")
            });
        }
        // A game for colour alone, or for shades alone, has one order on every console that runs it.
        let header = context.run.rom.header();
        if header.uses_colour() && !header.needs_colour() {
            let mut pairs = objects
                .iter()
                .enumerate()
                .flat_map(|(n, &early)| objects[n + 1..].iter().map(move |&late| (early, late)));
            if let Some((early, late)) = pairs.find(|&(early, late)| self.order_shows(context, early, late)) {
                context.report_at(Rule::ObjectOrder, at, |_| {
                    format!(
                        "objects {} and {} overlap, and models differ in which is in front",
                        early.index, late.index
                    )
                });
            }
        }
    }

    /// The lines that an object is on.
    fn lines(&self, object: Object) -> impl Iterator<Item = i32> {
        (object.top.max(0)..(object.top + 16).min(144))
            .filter(move |&line| line - object.top < self.heights[line as usize].into())
    }

    /// The places and colour numbers of an object's opaque pixels on the screen.
    fn pixels(&self, context: &StepContext, object: Object) -> impl Iterator<Item = (i32, i32, u8)> {
        let columns = object.left.max(0)..(object.left + 8).min(160);
        let places = self.lines(object).flat_map(move |y| columns.clone().map(move |x| (x, y)));
        places
            .map(move |(x, y)| (x, y, self.colour(context, object, x, y)))
            .filter(|&(.., colour)| colour != 0)
    }

    fn colour(&self, context: &StepContext, object: Object, x: i32, y: i32) -> u8 {
        let height = i32::from(self.heights[y as usize]);
        let (column, row) = (x - object.left, y - object.top);
        if !(0..8).contains(&column) || !(0..height).contains(&row) {
            return 0;
        }
        let row = if object.attributes & 0x40 == 0 { row } else { height - 1 - row };
        let bit = if object.attributes & 0x20 == 0 { 7 - column } else { column };
        let bank = usize::from(context.core.is_in_colour_mode() && object.attributes & 8 != 0);
        let tile = usize::from(if height == 16 { object.tile & 0xFE } else { object.tile });
        let planes = &context.core.memory(Region::Vram)[bank * 0x2000 + tile * 16 + row as usize * 2..];
        planes[0] >> bit & 1 | (planes[1] >> bit & 1) << 1
    }

    fn shows_unset_colour(&self, context: &StepContext, object: Object) -> bool {
        let is_unset = |colour: u8| match context.core.is_in_colour_mode() {
            true => self.colours_set >> ((object.attributes & 7) * 8 + colour * 2) & 3 != 3,
            false => self.shades_set >> (object.attributes >> 4 & 1) & 1 == 0,
        };
        (1..4).any(is_unset) && self.pixels(context, object).any(|(.., colour)| is_unset(colour))
    }

    fn order_shows(&self, context: &StepContext, early: Object, late: Object) -> bool {
        let same_palette = (early.attributes ^ late.attributes) & 0x17 == 0;
        (1..8).contains(&(early.left - late.left))
            && early.top.abs_diff(late.top) < 16
            && self.pixels(context, early).any(|(x, y, colour)| match self.colour(context, late, x, y) {
                0 => false,
                other => other != colour || !same_palette,
            })
    }
}
