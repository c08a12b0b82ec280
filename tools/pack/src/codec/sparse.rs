//! The sparse codec: records as their differences from one of a few defaults. The engine expands one record at a time.

use std::ops::Range;

use super::{Corrupt, Decoded, EXPANDED_MARK};

/// A record's first byte has two bits of its mask, two that choose its default, and its count of values.
const FIRST_MASK_BITS: usize = 2;
const MOST_DEFAULTS: usize = 4;
const DEFAULT_SHIFT: u32 = 4;
const MOST_VALUES: usize = 15;
/// Records choose their defaults, and defaults fit their records, so they are worked out in turn.
const ROUNDS: usize = 3;

/// The columns that each byte of a record's mask is for.
fn column_groups(size: usize) -> impl Iterator<Item = Range<usize>> {
    let later = (FIRST_MASK_BITS..size).step_by(8).map(move |first| first..size.min(first + 8));
    std::iter::once(0..size.min(FIRST_MASK_BITS)).chain(later)
}

/// In how many columns a record differs from the nearest default, and which that is.
fn nearest(defaults: &[Vec<u8>], record: &[u8]) -> (usize, usize) {
    let differences = |default: &Vec<u8>| default.iter().zip(record).filter(|(a, b)| a != b).count();
    defaults.iter().map(differences).zip(0..).min().unwrap_or_default()
}

/// Gives each default the commonest bytes of the records that are nearest to it.
fn refit(defaults: &[Vec<u8>], records: &[&[u8]]) -> Vec<Vec<u8>> {
    let refit = |(index, default): (usize, &Vec<u8>)| {
        let own: Vec<_> = records.iter().filter(|record| nearest(defaults, record).1 == index).collect();
        let commonest = |(column, &byte): (usize, &u8)| {
            let bytes = || own.iter().map(move |record| record[column]);
            bytes().max_by_key(|&byte| bytes().filter(|&other| other == byte).count()).unwrap_or(byte)
        };
        default.iter().enumerate().map(commonest).collect()
    };
    defaults.iter().enumerate().map(refit).collect()
}

/// `None` if a record differs from every default in too many columns.
pub(super) fn encode(bytes: &[u8], size: usize) -> Option<Vec<u8>> {
    let records: Vec<_> = bytes.chunks(size).collect();
    let one_more = |defaults: &Vec<Vec<u8>>| {
        let with = |record: &&[u8]| [&defaults[..], &[record.to_vec()]].concat();
        let values =
            |defaults: &Vec<Vec<u8>>| records.iter().map(|record| nearest(defaults, record).0).sum::<usize>();
        let seeded = records.iter().map(with).min_by_key(values)?;
        Some((0..ROUNDS).fold(seeded, |defaults, _| refit(&defaults, &records)))
    };
    let choices = std::iter::successors(one_more(&Vec::new()), one_more).take(MOST_DEFAULTS);
    choices.filter_map(|defaults| write(&defaults, &records)).min_by_key(Vec::len)
}

fn write(defaults: &[Vec<u8>], records: &[&[u8]]) -> Option<Vec<u8>> {
    let mut stream = vec![EXPANDED_MARK, u8::try_from(defaults.concat().len()).ok()?];
    stream.extend(defaults.concat());
    for record in records {
        let (values, index) = Some(nearest(defaults, record)).filter(|&(values, _)| values <= MOST_VALUES)?;
        let start = stream.len();
        for columns in column_groups(record.len()) {
            let mask = stream.len();
            stream.push(0);
            for (column, bit) in
                columns.zip(0..).filter(|&(column, _)| record[column] != defaults[index][column])
            {
                stream[mask] |= 0x80 >> bit;
                stream.push(record[column]);
            }
        }
        stream[start] |= (index << DEFAULT_SHIFT | values) as u8;
    }
    Some(stream)
}

pub(super) fn decode(stream: &[u8], size: usize) -> Result<Decoded, Corrupt> {
    let [_, length, rest @ ..] = stream else { return Err(Corrupt::CutShort) };
    let (defaults, mut rest) = rest.split_at_checked(usize::from(*length)).ok_or(Corrupt::CutShort)?;
    let mut bytes = Vec::new();
    while let Some(&first) = rest.first() {
        let default = defaults.chunks_exact(size).nth(usize::from(first >> DEFAULT_SHIFT) % MOST_DEFAULTS);
        let default = default.ok_or(Corrupt::BadReference)?;
        let mut take = || rest.split_off_first().copied().ok_or(Corrupt::CutShort);
        for columns in column_groups(size) {
            let mask = take()?;
            for (column, bit) in columns.zip(0..) {
                bytes.push(if mask & 0x80 >> bit == 0 { default[column] } else { take()? });
            }
        }
    }
    Ok(Decoded { bytes, ..Decoded::default() })
}
