//! Stands the glyphs of a BDF font on one baseline, in a line of at most 16 rows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::bdf::{BdfFont, BdfGlyph};
use super::{SHORT_SIDE, Typeface};
use crate::font::WideGlyph;

const SIDE: i32 = super::SIDE as i32;

pub(super) fn arrange(font: BdfFont) -> Typeface {
    let line = choose_rows(&font);
    let (mut glyphs, mut too_large) = (BTreeMap::new(), BTreeSet::new());
    for (character, glyph) in font.glyphs {
        match glyph.and_then(|glyph| place(&glyph, &line)) {
            Some(glyph) => _ = glyphs.insert(character, glyph),
            None => _ = too_large.insert(character),
        }
    }
    // A font of kanji alone has no space, and an image need not draw one either.
    glyphs.entry(' ').or_insert(WideGlyph { rows: [0; 16], width: (line.len() as u8 / 2).max(1) });
    Typeface::new(&glyphs, too_large, line.len() > SHORT_SIDE as usize)
}

/// The font's own line, widened to hold all its ink. Where that is too high, the rows that hold the most glyphs.
fn choose_rows(font: &BdfFont) -> Range<i32> {
    let mut counts = BTreeMap::<(i32, i32), usize>::new();
    for glyph in font.glyphs.values().flatten().filter(|glyph| !glyph.y.is_empty()) {
        *counts.entry((glyph.y.start, glyph.y.end)).or_default() += 1;
    }
    let union = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
    let declared = font.line.clone().filter(|line| !line.is_empty());
    let all = counts.keys().map(|&(top, bottom)| top..bottom).chain(declared).reduce(union).unwrap_or(0..0);
    if all.len() <= SIDE as usize {
        return all;
    }
    let held =
        |top: i32| counts.range((top, top)..(top + SIDE, top)).filter(move |(rows, _)| rows.1 <= top + SIDE);
    let tops: BTreeSet<i32> = counts.keys().map(|&(top, _)| top).collect();
    let best = tops.into_iter().max_by_key(|&top| held(top).map(|(_, count)| count).sum::<usize>());
    best.into_iter().flat_map(held).map(|(&(top, bottom), _)| top..bottom).reduce(union).unwrap_or(0..0)
}

/// `None` if it does not fit.
fn place(glyph: &BdfGlyph, line: &Range<i32>) -> Option<WideGlyph> {
    // Glyphs cannot overlap, so ink that overhangs on either side makes its glyph wider.
    let left = glyph.x.start.max(0);
    let right = left + glyph.x.len() as i32;
    if right > SIDE || (!glyph.y.is_empty() && (glyph.y.start < line.start || glyph.y.end > line.end)) {
        return None;
    }
    let mut rows = [0; 16];
    for (y, row) in glyph.y.clone().zip(glyph.rows) {
        rows[(y - line.start) as usize] = row >> left;
    }
    Some(WideGlyph { rows, width: glyph.advance.max(right).clamp(1, SIDE + 1) as u8 })
}
