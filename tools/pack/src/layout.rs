//! Placing data in fixed-size banks.
//!
//! Banks are counted down from the end of the ROM, so that the directory has a fixed address and the code, which
//! fills the ROM from its start, stays put whatever the data does. A *depth* is a distance below that end.

use cartwright_base::Diagnostic;

pub(crate) const ROM_END: usize = 0x8000;

pub(crate) struct Piece<'a> {
    pub name: &'a str,
    pub length: usize,
    /// A bank may end only at a multiple of this within the piece.
    pub record_size: usize,
}

impl Piece<'_> {
    /// Whether the piece can lie just below `depth` with no record straddling two banks.
    fn fits(&self, depth: usize, bank_size: usize) -> bool {
        let first_boundary = (depth / bank_size + 1) * bank_size;
        let mut boundaries = (first_boundary..depth + self.length).step_by(bank_size);
        self.record_size <= 1
            || boundaries.all(|boundary| (boundary - depth).is_multiple_of(self.record_size))
    }

    /// The bytes to skip at `depth` before the piece fits.
    pub fn gap(&self, depth: usize, bank_size: usize) -> Option<usize> {
        (0..bank_size).find(|gap| self.fits(depth + gap, bank_size))
    }

    pub fn check(&self, bank_size: usize) -> Result<(), Diagnostic> {
        let Self { name, length, record_size } = *self;
        if length > 0 && record_size > bank_size {
            return Err(Diagnostic::error(format!(
                "a record of `{name}` takes {record_size} bytes, but a bank holds {bank_size}"
            ))
            .help(format!("set `bank_size` to {} or more", record_size.next_power_of_two())));
        }
        if self.gap(0, bank_size).is_none() {
            return Err(Diagnostic::error(format!(
                "the {length} bytes of `{name}` cannot lie in banks of {bank_size} without splitting one of its \
                 {record_size}-byte records"
            ))
            .help(format!("set `bank_size` to {} or more, or split the table", length.next_power_of_two())));
        }
        Ok(())
    }
}

/// The depth of each piece's first byte. The first `reserved` bytes of depth are the directory's.
///
/// Tables go in as soon as they fit, longest first. Streams may cross a boundary anywhere, so they are kept for
/// getting past the places where no table fits; only when none is left are bytes skipped.
pub(crate) fn place(pieces: &[Piece], reserved: usize, bank_size: usize) -> Vec<usize> {
    let (mut tables, mut streams): (Vec<usize>, Vec<usize>) =
        (0..pieces.len()).partition(|&index| pieces[index].record_size > 1);
    tables.sort_by_key(|&index| std::cmp::Reverse(pieces[index].length));
    let mut depths = vec![0; pieces.len()];
    let mut depth = reserved;
    while !tables.is_empty() {
        let nearest_table = |depth: usize| {
            let gaps = tables.iter().map(|&index| pieces[index].gap(depth, bank_size).unwrap_or(0));
            gaps.zip(0..).min().unwrap_or_default()
        };
        let (gap, table) = nearest_table(depth);
        let helpful_stream = || {
            let outcome = |&at: &usize| {
                let length = pieces[streams[at]].length;
                let fitting = tables.iter().any(|&index| pieces[index].fits(depth + length, bank_size));
                (!fitting, length)
            };
            (0..streams.len()).min_by_key(outcome)
        };
        let index = match (gap > 0).then(helpful_stream).flatten() {
            Some(stream) => streams.remove(stream),
            None => {
                depth += gap;
                tables.remove(table)
            }
        };
        depth += pieces[index].length;
        depths[index] = depth;
    }
    for index in streams {
        depth += pieces[index].length;
        depths[index] = depth;
    }
    depths
}
