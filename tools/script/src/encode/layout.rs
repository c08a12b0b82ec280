//! Placing scripts one after another, with each jump in its shortest form.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::Diagnostic;
use cartwright_interface::script::{FIRST_OPERATOR, Hook};

use crate::Entry;
use crate::code::{Command, Label, Operator};

/// Half of the cartridge, and far more than fits beside the engine and a world.
const LARGEST_BYTECODE: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub(super) enum Atom {
    Byte(u8),
    Command(Command),
    Operator(Operator),
    /// An offset, as a word.
    Script(Entry),
    Label(Label),
    /// From the byte after this one; the command says which way.
    Distance(Label),
}

pub(super) enum Chunk {
    Fixed(Vec<Atom>),
    Label(Label),
    Jump { short: Vec<Atom>, long: Vec<Atom>, target: Label },
}

impl Chunk {
    pub fn jump([mut short, mut long]: [Vec<Atom>; 2], target: Label) -> Self {
        short.push(Atom::Distance(target));
        long.extend([Atom::Command(Command::Far), Atom::Label(target)]);
        Self::Jump { short, long, target }
    }

    fn atoms(&self) -> &[Atom] {
        match self {
            Self::Fixed(atoms) | Self::Jump { short: atoms, .. } => atoms,
            Self::Label(_) => &[],
        }
    }

    fn size(&self) -> usize {
        self.atoms()
            .iter()
            .map(|atom| 1 + usize::from(matches!(atom, Atom::Script(_) | Atom::Label(_))))
            .sum()
    }
}

/// The commands and operators in the ROM. Each one's opcode is its rank here.
#[derive(Default)]
pub(super) struct Opcodes {
    pub commands: BTreeSet<Command>,
    pub operators: BTreeSet<Operator>,
}

/// Turns each `Say` that is followed by `End` into one command, if there are enough of them to pay for its routine.
pub(super) fn join_last_says(scripts: &mut [(Entry, Vec<Chunk>)]) {
    const ROUTINE_BYTES: usize = 13;
    let is_last_say = |pair: &[Chunk]| {
        matches!(
            (pair[0].atoms(), pair[1].atoms()),
            ([Atom::Command(Command::Say), ..], [Atom::Command(Command::End)])
        )
    };
    let saved =
        scripts.iter().flat_map(|(_, chunks)| chunks.windows(2)).filter(|pair| is_last_say(pair)).count();
    for (_, chunks) in scripts.iter_mut().filter(|_| saved > ROUTINE_BYTES) {
        for index in 1..chunks.len() {
            if is_last_say(&chunks[index - 1..=index])
                && let [Chunk::Fixed(say), Chunk::Fixed(end)] = &mut chunks[index - 1..=index]
            {
                say[0] = Atom::Command(Command::SayAndEnd);
                end.clear();
            }
        }
    }
}

/// The bytecode starts with a word for each hook, then one for each script with a short call.
pub(super) fn lay_out(
    mut scripts: Vec<(Entry, Vec<Chunk>)>,
    hooks: &[(&str, Entry)],
    short_calls: &[Entry],
    opcodes: &mut Opcodes,
) -> Result<(Vec<u8>, BTreeMap<Entry, u16>), Diagnostic> {
    let mut offsets = BTreeMap::new();
    if scripts.is_empty() {
        return Ok((Vec::new(), offsets));
    }
    let mut size = 2 * (Hook::NAMES.len() + short_calls.len());
    for (entry, chunks) in &mut scripts {
        offsets.insert(*entry, size as u16);
        let fits = |chunks: &[Chunk]| {
            Some(size + chunks.iter().map(Chunk::size).sum::<usize>()).filter(|&end| end <= LARGEST_BYTECODE)
        };
        let too_large = || {
            Diagnostic::error(format!(
                "the scripts compile to more than the limit of {LARGEST_BYTECODE} bytes"
            ))
            .help("move what scripts have in common into scripts that they call")
        };
        fits(chunks).ok_or_else(too_large)?;
        while lengthen_jumps(chunks) {}
        size = fits(chunks).ok_or_else(too_large)?;
    }
    for atom in scripts.iter().flat_map(|(_, chunks)| chunks).flat_map(Chunk::atoms) {
        match atom {
            Atom::Command(command) => drop(opcodes.commands.insert(*command)),
            Atom::Operator(operator) => drop(opcodes.operators.insert(*operator)),
            _ => {}
        }
    }

    if opcodes.commands.contains(&Command::SayAndEnd) {
        opcodes.commands.insert(Command::End);
    }

    // Hooks move whenever a script grows, so their offsets are data. One that the game lacks is 0.
    let hook = |name: &&str| hooks.iter().find(|hook| hook.0 == *name).map_or(0, |hook| offsets[&hook.1]);
    let words = Hook::NAMES.iter().map(hook).chain(short_calls.iter().map(|entry| offsets[entry]));
    let mut bytes: Vec<u8> = words.flat_map(u16::to_le_bytes).collect();
    for (_, chunks) in &scripts {
        let labels = label_offsets(chunks, bytes.len());
        for atom in chunks.iter().flat_map(Chunk::atoms) {
            match *atom {
                Atom::Byte(byte) => bytes.push(byte),
                Atom::Command(command) => bytes.push(opcodes.commands.range(..command).count() as u8),
                Atom::Operator(operator) => {
                    bytes.push(FIRST_OPERATOR + opcodes.operators.range(..operator).count() as u8)
                }
                Atom::Script(entry) => bytes.extend(offsets[&entry].to_le_bytes()),
                Atom::Label(label) => bytes.extend((labels[&label.0] as u16).to_le_bytes()),
                Atom::Distance(label) => bytes.push(labels[&label.0].abs_diff(bytes.len() + 1) as u8),
            }
        }
    }
    Ok((bytes, offsets))
}

fn label_offsets(chunks: &[Chunk], start: usize) -> BTreeMap<usize, usize> {
    let mut offset = start;
    let mut labels = BTreeMap::new();
    for chunk in chunks {
        if let Chunk::Label(label) = chunk {
            labels.insert(label.0, offset);
        }
        offset += chunk.size();
    }
    labels
}

/// Gives the long form to jumps that cannot reach, and says whether there were any.
fn lengthen_jumps(chunks: &mut [Chunk]) -> bool {
    let labels = label_offsets(chunks, 0);
    let (mut end, mut changed) = (0, false);
    for chunk in chunks {
        end += chunk.size();
        if let Chunk::Jump { long, target, .. } = chunk
            && labels[&target.0].abs_diff(end) > u8::MAX.into()
        {
            *chunk = Chunk::Fixed(std::mem::take(long));
            changed = true;
        }
    }
    changed
}
