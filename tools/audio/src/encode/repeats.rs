//! Lays tracks out, and replaces what has been heard before, on any channel, by a three-byte repeat.

use std::collections::HashMap;

use cartwright_interface::sound::{REPEAT_DEPTH, REPEAT_SIZE, TRACK_LOOP, TRACK_SET, TRACK_STOP};

use super::commands::{Command, Commands};

/// The codes just below this one are repeats, and hold the high bits of a negative distance.
const REPEAT_END: u8 = TRACK_SET;
const FARTHEST: usize = 2047;
const LONGEST: usize = 254;
/// Bounds the driver's work in one frame: each repeat that it enters costs up to 170 M-cycles.
const MOST_IN_A_ROW: usize = 2;

/// A command or a repeat, as written.
#[derive(Clone, Copy)]
struct Item {
    address: usize,
    /// The first command that it plays, as an index into `Writer::played`.
    position: usize,
    repeat: Option<Repeat>,
}

#[derive(Clone, Copy)]
struct Repeat {
    item: usize,
    count: usize,
}

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    items: Vec<Item>,
    /// Every command in the order played. `None` is a track's end, which no repeat may cross.
    played: Vec<Option<Command>>,
    /// The items that start with each pair of commands. A shorter repeat would save nothing.
    openings: HashMap<[Option<Command>; 2], Vec<usize>>,
}

impl Writer {
    /// Gives the track's address.
    pub fn track(&mut self, commands: &Commands) -> usize {
        let start = self.bytes.len();
        self.write(&commands.intro);
        let cycle = self.bytes.len();
        self.write(&commands.cycle);
        self.played.push(None);
        if commands.cycle.is_empty() {
            self.bytes.push(TRACK_STOP);
        } else {
            let from_high_byte = cycle.wrapping_sub(self.bytes.len() + 2) as u16;
            self.bytes.push(TRACK_LOOP);
            self.bytes.extend(from_high_byte.to_le_bytes());
        }
        start
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn write(&mut self, commands: &[Command]) {
        let mut position = self.played.len();
        self.played.extend(commands.iter().copied().map(Some));
        while let Some(&Some(command)) = self.played.get(position) {
            let address = self.bytes.len();
            let found = self.best_repeat(position);
            if let Some(&opening) = self.played[position..].first_chunk() {
                self.openings.entry(opening).or_default().push(self.items.len());
            }
            self.items.push(Item { address, position, repeat: None });
            // Waiting for one command often finds a longer repeat, since a phrase's first interval depends on
            // what came before it.
            let found = found
                .filter(|&(_, saved)| self.best_repeat(position + 1).is_none_or(|(_, later)| later <= saved));
            match found {
                Some((repeat, _)) => {
                    let [low, high] =
                        (self.items[repeat.item].address.wrapping_sub(address + 1) as u16).to_le_bytes();
                    self.bytes.extend([REPEAT_END.wrapping_add(high), low, repeat.count as u8 + 1]);
                    self.items.pop();
                    self.items.push(Item { address, position, repeat: Some(repeat) });
                    position += repeat.count;
                }
                None => {
                    self.bytes.extend(command.bytes());
                    position += 1;
                }
            }
        }
    }

    /// The repeat that saves most here, and how many bytes that is.
    fn best_repeat(&self, position: usize) -> Option<(Repeat, usize)> {
        let wanted = &self.played[position..];
        let openings = self.openings.get(wanted.first_chunk()?)?;
        let near = openings.iter().rev().map(|&index| (index, &self.items[index]));
        let near = near.take_while(|(_, item)| self.bytes.len() - item.address < FARTHEST);
        let mut best: Option<(Repeat, usize)> = None;
        for (index, item) in near {
            let pairs = self.played[item.position..].iter().zip(wanted).take(LONGEST);
            let alike = pairs.take_while(|(earlier, later)| earlier == later).count();
            if best.is_some_and(|(best, _)| best.count > alike) {
                continue;
            }
            let count = self.playable(index, alike, 1, 1);
            let size: usize = wanted[..count].iter().flatten().map(Command::size).sum();
            // Of equals, the earliest is kept: it is nested least.
            if size > REPEAT_SIZE && best.is_none_or(|(best, _)| best.count <= count) {
                best = Some((Repeat { item: index, count }, size - REPEAT_SIZE));
            }
        }
        best
    }

    /// How many of `count` commands the driver can play from an item within its limits.
    fn playable(&self, first: usize, count: usize, depth: usize, in_a_row: usize) -> usize {
        let mut done = 0;
        for item in &self.items[first..] {
            let left = count - done;
            if left == 0 {
                break;
            }
            let Some(repeat) = item.repeat else {
                done += 1;
                continue;
            };
            let in_a_row = if done == 0 { in_a_row + 1 } else { 1 };
            let inner_depth = depth + usize::from(repeat.count < left);
            if in_a_row > MOST_IN_A_ROW {
                return done;
            }
            let wanted = repeat.count.min(left);
            if inner_depth > REPEAT_DEPTH {
                // As the last thing played it needs no depth of its own.
                return done + self.playable(repeat.item, wanted, depth, in_a_row);
            }
            let played = self.playable(repeat.item, wanted, inner_depth, in_a_row);
            done += played;
            if played < wanted {
                return done;
            }
        }
        // Past the last item comes the new repeat itself, which goes round the same items again.
        count
    }
}
