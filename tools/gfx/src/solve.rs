//! Choosing palettes, and each colour's number in them.
//!
//! A colour's number is also its DMG shade. So numbers are settled first, from the colours that are drawn
//! together, and palettes are merged only where that changes no number: adding art in other colours leaves
//! the shades of the rest alone. Only art that needs more than eight palettes that way is packed freely.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use cartwright_base::PixelRect;
use rustc_hash::{FxHashSet, FxHasher};

use crate::picture::points;
use crate::{MOST_PALETTES, Picture, Rgba};

/// The brightness that each place in a palette stands for.
pub(crate) const BACKGROUND_LEVELS: &[u8] = &[255, 170, 85, 0];
pub(crate) const SPRITE_LEVELS: &[u8] = &[255, 140, 0];

/// Steps of the search for a packing, which is exhaustive for all but contrived art.
const PACKING_STEPS: u32 = 200_000;

/// A piece of art that is shown in one palette.
pub(crate) struct Patch {
    /// Lightest first.
    pub colours: Vec<Rgba>,
    /// Equal for patches that differ only by a recolouring that keeps the order of brightness.
    shape: u64,
}

impl Patch {
    pub fn new(picture: &Picture, rect: PixelRect, colours: Vec<Rgba>) -> Self {
        let mut hasher = FxHasher::default();
        for (x, y) in points(rect) {
            let pixel = picture.get(x, y);
            colours.iter().position(|&colour| colour == pixel).hash(&mut hasher);
        }
        Self { colours, shape: hasher.finish() }
    }
}

/// A palette in which places may still be free.
pub(crate) type PartialPalette = Vec<Option<Rgba>>;

pub(crate) struct Solution {
    pub partials: Vec<PartialPalette>,
    choices: BTreeMap<Vec<Rgba>, Choice>,
}

/// A patch's palette, and the place in it of each of the patch's colours.
#[derive(Clone)]
pub(crate) struct Choice {
    pub palette: usize,
    pub places: Vec<u8>,
}

impl Solution {
    /// `None` for a patch that no palette can show.
    pub fn choice(&self, patch: &Patch) -> Option<&Choice> {
        self.choices.get(&patch.colours)
    }

    /// Gives each patch the first palette that holds its colours.
    pub fn with_palettes(patches: &[Patch], palettes: &[Vec<Rgba>]) -> Self {
        let partials: Vec<PartialPalette> =
            palettes.iter().map(|list| list.iter().copied().map(Some).collect()).collect();
        Self { choices: first_choices(patches, &partials), partials }
    }

    pub fn solve(patches: &[Patch], levels: &[u8]) -> Self {
        let mut shapes = BTreeMap::<&[Rgba], Vec<u64>>::new();
        for patch in patches {
            shapes.entry(&patch.colours).or_default().push(patch.shape);
        }
        let mut sets: Vec<_> = shapes.into_iter().collect();
        sets.sort_by_key(|(colours, shapes)| Reverse((colours.len(), shapes.len())));
        let all: BTreeSet<Rgba> = sets.iter().flat_map(|(colours, _)| *colours).copied().collect();

        let by_brightness = |colours| vec![partial_by_brightness(colours, levels)];
        let solved = (all.len() > levels.len()).then(|| number_then_merge(&sets, levels)).flatten();
        let (partials, choices) = solved.unwrap_or_else(|| {
            let partials = if all.len() <= levels.len() {
                by_brightness(all.into_iter().collect())
            } else {
                pack(&sets, levels.len()).into_iter().flat_map(by_brightness).collect()
            };
            let choices = first_choices(patches, &partials);
            (partials, choices)
        });
        Self { partials, choices }
    }

    pub fn colours(&self) -> Vec<Rgba> {
        self.partials.iter().flatten().flatten().copied().collect()
    }
}

/// A place that no colour needs takes its level's grey.
pub(crate) fn filled(partial: &PartialPalette, levels: &[u8]) -> Vec<Rgba> {
    partial.iter().zip(levels).map(|(colour, &level)| colour.unwrap_or(Rgba::grey(level))).collect()
}

type Choices = BTreeMap<Vec<Rgba>, Choice>;
type ColourSet<'a> = (&'a [Rgba], Vec<u64>);

fn first_choices(patches: &[Patch], partials: &[PartialPalette]) -> Choices {
    let sets: BTreeSet<_> = patches.iter().map(|patch| &patch.colours).collect();
    let first = |colours: &[Rgba]| {
        let mut partials = partials.iter().enumerate();
        partials.find_map(|(palette, partial)| Some(Choice { palette, places: places_in(partial, colours)? }))
    };
    sets.into_iter().filter_map(|colours| Some((colours.clone(), first(colours)?))).collect()
}

fn places_in(partial: &PartialPalette, colours: &[Rgba]) -> Option<Vec<u8>> {
    colours
        .iter()
        .map(|&colour| partial.iter().position(|&held| held == Some(colour)).map(|n| n as u8))
        .collect()
}

/// Every way to give `count` colours rising places out of `size`.
fn rising_places(count: usize, size: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..1u8 << size)
        .filter(move |mask| mask.count_ones() as usize == count)
        .map(move |mask| (0..size as u8).filter(|place| mask >> place & 1 == 1).collect())
}

fn misfit(brightness: impl Iterator<Item = u8>, places: &[u8], levels: &[u8]) -> u32 {
    brightness.zip(places).map(|(b, &place)| u32::from(b.abs_diff(levels[usize::from(place)])).pow(2)).sum()
}

/// Distinct places for colours (lightest first), each as near its brightness as their order allows.
pub(crate) fn places_by_brightness(colours: &[Rgba], levels: &[u8]) -> Vec<u8> {
    rising_places(colours.len(), levels.len())
        .min_by_key(|places| misfit(colours.iter().map(|colour| colour.brightness()), places, levels))
        .unwrap_or_default()
}

fn partial_by_brightness(mut colours: Vec<Rgba>, levels: &[u8]) -> PartialPalette {
    colours.sort_by_key(Rgba::lightest_first);
    partial(&colours, &places_by_brightness(&colours, levels), levels.len())
}

fn partial(colours: &[Rgba], places: &[u8], size: usize) -> PartialPalette {
    (0..size as u8).map(|place| places.iter().position(|&p| p == place).map(|n| colours[n])).collect()
}

/// `sets` has the largest first. `None` if the result needs too many palettes.
fn number_then_merge(sets: &[ColourSet], levels: &[u8]) -> Option<(Vec<PartialPalette>, Choices)> {
    let (mut partials, mut choices) = (Vec::<PartialPalette>::new(), Choices::new());
    let mut drawn = FxHashSet::<(u64, Vec<u8>)>::default();
    // Only sets that lie within no other take part in settling places; the others copy one of them.
    let mut roots = Vec::<(PartialPalette, usize)>::new();
    for (colours, shapes) in sets {
        let inherited: Vec<_> = roots
            .iter()
            .filter_map(|(root, palette)| Some((places_in(root, colours)?, Some(*palette))))
            .collect();
        let candidates = if inherited.is_empty() {
            rising_places(colours.len(), levels.len()).map(|places| (places, None)).collect()
        } else {
            inherited
        };
        let wanted: Vec<u8> =
            colours.iter().map(|&colour| settled_level(colour, &partials, levels)).collect();
        let error = |places: &[u8]| misfit(wanted.iter().copied(), places, levels);
        let truest = candidates.iter().map(|(places, _)| places).min_by_key(|places| error(places))?.clone();
        // A recoloured shape shares tiles with its twin, if no shade has to move by more than one for it.
        let (places, palette) = candidates.into_iter().min_by_key(|(places, _)| {
            let close = colours.len() > 1 && places.iter().zip(&truest).all(|(a, b)| a.abs_diff(*b) <= 1);
            let shared = shapes.iter().filter(|&&shape| close && drawn.contains(&(shape, places.clone())));
            (Reverse(shared.count()), error(places))
        })?;
        let palette = match palette {
            Some(palette) => palette,
            None => {
                let root = partial(colours, &places, levels.len());
                let palette = merge(&mut partials, &root)?;
                roots.push((root, palette));
                palette
            }
        };
        drawn.extend(shapes.iter().map(|&shape| (shape, places.clone())));
        choices.insert(colours.to_vec(), Choice { palette, places });
    }
    Some((partials, choices))
}

/// The level that a colour already has in some palette, or else its own brightness.
fn settled_level(colour: Rgba, partials: &[PartialPalette], levels: &[u8]) -> u8 {
    let held =
        partials.iter().flat_map(|partial| partial.iter().zip(levels)).filter(|(c, _)| **c == Some(colour));
    held.map(|(_, &level)| level)
        .min_by_key(|level| level.abs_diff(colour.brightness()))
        .unwrap_or(colour.brightness())
}

/// Puts `new` into the palette that agrees with it most, or into one of its own.
pub(crate) fn merge(partials: &mut Vec<PartialPalette>, new: &PartialPalette) -> Option<usize> {
    let agrees =
        |old: &PartialPalette| old.iter().zip(new).all(|(a, b)| a.is_none() || b.is_none() || a == b);
    let in_common = |old: &PartialPalette| old.iter().zip(new).filter(|(a, b)| a.is_some() && a == b).count();
    let best = (0..partials.len())
        .filter(|&n| agrees(&partials[n]))
        .min_by_key(|&n| Reverse(in_common(&partials[n])));
    let palette = best.or((partials.len() < MOST_PALETTES).then_some(partials.len()))?;
    partials.resize(partials.len().max(palette + 1), vec![None; new.len()]);
    partials[palette].iter_mut().zip(new).for_each(|(old, new)| *old = old.or(*new));
    Some(palette)
}

/// Packs sets into palettes with no regard to places. If they cannot all fit, serves the most used ones.
fn pack(sets: &[ColourSet], size: usize) -> Vec<Vec<Rgba>> {
    // More sets than this cannot be subsets of eight palettes, and the search recurses once for each.
    let possible = sets.len() <= MOST_PALETTES << size;
    let (mut bins, mut steps) = (Vec::new(), PACKING_STEPS);
    if possible && search(&mut sets.iter().map(|set| set.0).collect(), &mut bins, size, &mut steps) {
        return bins;
    }
    for (colours, _) in sets {
        if let Some(&bin) = bins_for(colours, &bins, size).first() {
            add(colours, &mut bins, bin);
        }
    }
    bins
}

/// Depth-first, always on the set that has the fewest bins left.
fn search(left: &mut Vec<&[Rgba]>, bins: &mut Vec<Vec<Rgba>>, size: usize, steps: &mut u32) -> bool {
    let options = left.iter().map(|colours| bins_for(colours, bins, size)).enumerate();
    let Some((next, options)) = options.min_by_key(|(_, bins)| bins.len()) else { return true };
    *steps = steps.saturating_sub(left.len() as u32);
    let colours = left.remove(next);
    for bin in options {
        let mut tried = bins.clone();
        add(colours, &mut tried, bin);
        if *steps > 0 && search(left, &mut tried, size, steps) {
            *bins = tried;
            return true;
        }
    }
    left.insert(next, colours);
    false
}

/// The bins that could take a set, best first. One past the last stands for a new bin.
fn bins_for(colours: &[Rgba], bins: &[Vec<Rgba>], size: usize) -> Vec<usize> {
    let added = |bin: usize| colours.iter().filter(|colour| !bins[bin].contains(colour)).count();
    let mut roomy: Vec<_> = (0..bins.len()).filter(|&bin| bins[bin].len() + added(bin) <= size).collect();
    roomy.sort_by_key(|&bin| added(bin));
    match roomy.first() {
        Some(&bin) if added(bin) == 0 => roomy.truncate(1),
        _ if bins.len() < MOST_PALETTES => roomy.push(bins.len()),
        _ => {}
    }
    roomy
}

fn add(colours: &[Rgba], bins: &mut Vec<Vec<Rgba>>, bin: usize) {
    bins.resize(bins.len().max(bin + 1), Vec::new());
    for colour in colours {
        if !bins[bin].contains(colour) {
            bins[bin].push(*colour);
        }
    }
}
