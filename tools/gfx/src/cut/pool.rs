//! The tiles that a plan has paid for.

use std::collections::BTreeMap;

use super::ObjectSize;
use super::piece::Placed;
use super::shape::Shape;

/// How many objects use each shape, by its canonical form.
#[derive(Clone)]
pub(super) struct Pool {
    size: ObjectSize,
    uses: BTreeMap<Shape, usize>,
}

impl Pool {
    pub fn new(size: ObjectSize) -> Self {
        Self { size, uses: BTreeMap::new() }
    }

    pub fn len(&self) -> usize {
        self.uses.len()
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.uses.keys().copied()
    }

    pub fn holds(&self, canonical: &Shape) -> bool {
        self.uses.contains_key(canonical)
    }

    pub fn add(&mut self, cover: &[Placed]) {
        for placed in cover {
            *self.uses.entry(placed.shape.canonical(self.size)).or_default() += 1;
        }
    }

    pub fn remove(&mut self, cover: &[Placed]) {
        for shape in cover.iter().map(|placed| placed.shape.canonical(self.size)) {
            if let Some(uses) = self.uses.remove(&shape).filter(|&uses| uses > 1) {
                self.uses.insert(shape, uses - 1);
            }
        }
    }

    /// How many shapes a cover would add.
    pub fn missing(&self, cover: &[Placed]) -> usize {
        let mut shapes: Vec<_> = cover.iter().map(|placed| placed.shape.canonical(self.size)).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes.iter().filter(|shape| !self.holds(shape)).count()
    }
}
