//! Packing rectangles into a small area.
//!
//! The lowest gap in the skyline takes the first waiting rectangle that fits it. That is tried for a range
//! of widths, with the tallest waiting first and with the widest, and the least area wins.

use std::cmp::Reverse;

pub(super) type Size = (u32, u32);

pub(super) struct Packing {
    pub size: Size,
    pub corners: Vec<(u32, u32)>,
}

/// `finish` turns the extent of the rectangles into the size of the atlas. `widths` are extents to try.
pub(super) fn pack(sizes: &[Size], widths: &[u32], finish: impl Fn(Size) -> Size) -> Option<Packing> {
    let mut tallest: Vec<_> = (0..sizes.len()).collect();
    let mut widest = tallest.clone();
    tallest.sort_by_key(|&n| Reverse((sizes[n].1, sizes[n].0)));
    widest.sort_by_key(|&n| Reverse(sizes[n]));
    let tries = widths.iter().flat_map(|&width| [&tallest, &widest].map(|order| fill(sizes, order, width)));
    // Each doubling of the ratio of the sides counts as a hundredth more area, which keeps atlases squarish.
    let cost = |&Packing { size: (width, height), .. }: &Packing| {
        let ratio = width.max(height) / width.min(height).max(1);
        u64::from(width) * u64::from(height) * u64::from(100 + ratio.max(1).ilog2())
    };
    tries.flatten().map(|packing| Packing { size: finish(packing.size), ..packing }).min_by_key(cost)
}

/// Widths from half to twice the side of a square of the same area, and fewer for many rectangles.
pub(super) fn likely_widths(sizes: &[Size]) -> Vec<u32> {
    let side = sizes.iter().map(|&(width, height)| u64::from(width) * u64::from(height)).sum::<u64>().isqrt();
    let widest = sizes.iter().map(|size| size.0).max().unwrap_or(1);
    let count = (20_000 / sizes.len().max(1) as u64).clamp(6, 100);
    let mut widths: Vec<_> =
        (0..=count).map(|n| widest.max((side * (count + 3 * n) / (2 * count)) as u32)).collect();
    widths.dedup();
    widths
}

#[derive(Clone, Copy)]
struct Roof {
    x: u32,
    y: u32,
    width: u32,
}

/// `None` if a rectangle is wider than `width`.
fn fill(sizes: &[Size], order: &[usize], width: u32) -> Option<Packing> {
    let mut packing = Packing { size: (0, 0), corners: vec![(0, 0); sizes.len()] };
    let mut waiting: Vec<_> = order.iter().rev().map(|&n| (sizes[n].0, n)).collect();
    let mut skyline = vec![Roof { x: 0, y: 0, width }];
    while !waiting.is_empty() {
        let lowest = (0..skyline.len()).min_by_key(|&n| skyline[n].y)?;
        let gap = skyline[lowest];
        let walls = [lowest.wrapping_sub(1), lowest + 1].map(|n| skyline.get(n).map(|roof| roof.y));
        match waiting.iter().rposition(|&(width, _)| width <= gap.width) {
            None => skyline[lowest].y = walls.into_iter().flatten().min()?,
            Some(position) => {
                let (_, n) = waiting.remove(position);
                let (width, height) = sizes[n];
                // Against the higher wall, so that what is left of the gap can join the lower one.
                let on_left = walls[0].unwrap_or(u32::MAX) >= walls[1].unwrap_or(0);
                let (x, rest) =
                    if on_left { (gap.x, gap.x + width) } else { (gap.x + gap.width - width, gap.x) };
                let mut roofs =
                    [Roof { x, y: gap.y + height, width }, Roof { x: rest, width: gap.width - width, ..gap }];
                roofs.sort_by_key(|roof| roof.x);
                skyline.splice(lowest..=lowest, roofs.into_iter().filter(|roof| roof.width > 0));
                packing.corners[n] = (x, gap.y);
                packing.size = (packing.size.0.max(x + width), packing.size.1.max(gap.y + height));
            }
        }
        skyline.dedup_by(|right, left| {
            left.width += if left.y == right.y { right.width } else { 0 };
            left.y == right.y
        });
    }
    Some(packing)
}
