//! Giving a small game wide ids. The tests of the `cartwright` program use this too.

use std::fmt::Write;

/// A lock file in which deleted things have taken all the ids that fit a byte.
pub fn wide_lock() -> String {
    let mut body = "game 1234\n".to_owned();
    for (what, ids) in [("flag", 1..=700), ("area", 0..=254), ("kind", 1..=127)] {
        ids.for_each(|id| writeln!(body, "{what} {id} deleted_{id}").unwrap());
    }
    let add = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let check = format!("version 1\n{body}").bytes().fold(0x811C_9DC5, add);
    format!("version 3\n{body}check {check:08x}\n")
}
