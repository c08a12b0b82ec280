//! Instructions to bytecode.
//!
//! | Statement byte | Meaning | Value byte | Meaning |
//! |---|---|---|---|
//! | `$00` to `$3F` | a command | `$00` to `$67`, `$C0` to `$FF` | itself |
//! | `$40` to `$7F` | call a script listed at the start | `$68` to `$7F` | an operator |
//! | `$80` to `$BF` | set this field to a value | `$80` to `$BF` | this field |
//! | `$C0` to `$FF` | wait 1 to 64 ticks | | |
//!
//! Commands and operators are numbered as the game uses them, so that unused ones cost nothing.

mod layout;
mod wide;

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_emit::Source;
use cartwright_interface::layout::TEXT_TILE_COUNT;
use cartwright_interface::script::{
    FIRST_HERO_FIELD, FIRST_OPERATOR, FIRST_OWN_FIELD, FIRST_SHORT_CALL, FIRST_SHORT_WAIT,
};
use serde::{Deserialize, Serialize};

use self::layout::{Atom, Bytecode, Chunk, Opcodes, join_last_says, lay_out};
use crate::assembly::Tables;
use crate::builtins::counter_address;
use crate::code::{Code, Command, Instruction, Jump, Operand, Operator, Setting, Value, Variable};
use crate::pictures::Pictures;
use crate::text::{PAGE_TILES, Typesetter};
use crate::{Entry, Namespace, Reference, World};

const MOST_NATIVES: usize = 128;
const SHORT_FORMS: u8 = 0x40;

/// Which of the engine's commands a ROM holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Linking {
    /// Those that the scripts use.
    #[default]
    Used,
    /// All, so that editing a script changes data alone. Text commands still need some text.
    All,
}

#[derive(Serialize, Deserialize)]
pub struct Compiled {
    /// For `ASSET_SCRIPTS`. Empty if no script is in use.
    pub bytecode: Vec<u8>,
    /// The game's texts, each ended by a zero. Empty if there are none.
    pub lines: Vec<u8>,
    /// For `ASSET_FONT`. Empty if there is no text.
    pub font: Vec<u8>,
    /// Constants, for `game.inc`.
    pub include: String,
    /// The tables of commands in use, to be assembled as a file of its own.
    pub source: String,
    /// If the scripts are in pages, `bytecode` has only the list of hooks and short calls.
    #[doc(hidden)]
    pub script_pages: Vec<Vec<u8>>,
    /// The texts that follow `lines`, if they are in pages.
    #[doc(hidden)]
    pub later_text_pages: Vec<Vec<u8>>,
    /// The most tiles of text that are ever shown at once.
    #[doc(hidden)]
    pub text_tiles: usize,
    constants: Source,
    offsets: BTreeMap<Entry, u16>,
}

impl Compiled {
    /// What [`include`](Self::include) is the text of.
    #[doc(hidden)]
    pub fn constants(&self) -> &Source {
        &self.constants
    }

    /// Where a script starts in the bytecode, never 0; or 0 if it was not compiled.
    // If the scripts are in pages: its page, from 1, and its place in that page's table of offsets.
    pub fn offset(&self, entry: Entry) -> u16 {
        self.offsets.get(&entry).copied().unwrap_or(0)
    }
}

pub(crate) fn encode(
    scripts: &[(Entry, &Code)],
    hooks: &[(&str, Entry)],
    world: &dyn World,
    linking: Linking,
) -> Result<Compiled, Diagnostics> {
    let (short_calls, scale) = (short_calls(scripts), world.scale());
    wide::check_area_reads(scripts, scale)?;
    let pictures = Pictures::of(scripts.iter().map(|&(_, code)| code));
    let encode_with = |typesetter| {
        let mut encoder = Encoder {
            world,
            short_calls: &short_calls,
            pictures: &pictures,
            typesetter,
            natives: Vec::new(),
            menu_tiles: 0,
            text_tiles: 0,
            errors: Diagnostics::new(),
        };
        let chunks: Vec<_> = scripts.iter().map(|&(entry, code)| (entry, encoder.script(code))).collect();
        let Encoder { typesetter, natives, text_tiles, mut errors, .. } = encoder;
        errors.extend(typesetter.faults(scale));
        errors.into_result().map(|_| (chunks, typesetter, natives, text_tiles))
    };
    let mut encoded = encode_with(Typesetter::default())?;
    if let Some(reordered) = encoded.1.reordered(scale) {
        encoded = encode_with(reordered)?;
    }
    let (mut chunks, typesetter, natives, text_tiles) = encoded;
    if world.engine() >= Command::SayAndEnd.since() {
        join_last_says(&mut chunks);
    }
    let (mut text_pages, font) = typesetter.finish();
    let later_text_pages = text_pages.split_off(1);
    let lines = text_pages.concat();

    let mut opcodes = Opcodes::default();
    if linking == Linking::All && !scripts.is_empty() {
        opcodes.commands = Command::ALL
            .iter()
            .copied()
            .filter(|command| command.since() <= world.engine())
            .filter(|command| !command.shows_text() || !lines.is_empty())
            // The engine has this one only if a script uses it.
            .filter(|&command| command != Command::Picture)
            .filter(|command| !command.is_wide() || scale.has_wide_ids)
            .collect();
        opcodes.operators = (Operator::ALL.iter().copied())
            .filter(|operator| !operator.is_wide() || scale.has_wide_ids)
            .filter(|&operator| operator != Operator::PagedText || !later_text_pages.is_empty())
            .collect::<BTreeSet<_>>();
    }
    let Bytecode { list, pages, offsets } = lay_out(chunks, hooks, &short_calls, &mut opcodes, scale)
        .map_err(|(entry, problem)| at_script(problem, scripts, entry))?;
    let Opcodes { commands, operators } = &opcodes;
    let tables = Tables { commands, operators, natives: &natives, is_banked: scale.is_banked };
    let constants = tables.constants();
    let (include, source) = (constants.to_string(), tables.source().to_string());
    Ok(Compiled {
        bytecode: list,
        lines,
        font,
        include,
        source,
        script_pages: pages,
        later_text_pages,
        text_tiles,
        constants,
        offsets,
    })
}

fn at_script(problem: Diagnostic, scripts: &[(Entry, &Code)], entry: Entry) -> Diagnostic {
    let place = scripts.iter().find(|script| script.0 == entry).and_then(|(_, code)| code.place.clone());
    place.into_iter().fold(problem, Diagnostic::at)
}

/// The scripts called most. A listed script costs two bytes, and each call to it saves two.
fn short_calls(scripts: &[(Entry, &Code)]) -> Vec<Entry> {
    let mut calls: BTreeMap<Entry, usize> = BTreeMap::new();
    for (command, callee) in scripts.iter().flat_map(|(_, code)| code.scripts()) {
        *calls.entry(callee).or_default() += usize::from(command == Command::Call);
    }
    let mut called: Vec<_> = calls.iter().filter(|(_, count)| **count > 0).map(|(entry, _)| *entry).collect();
    called.sort_by_key(|entry| std::cmp::Reverse(calls[entry]));
    called.truncate(SHORT_FORMS.into());
    called
}

struct Encoder<'a> {
    world: &'a dyn World,
    short_calls: &'a [Entry],
    pictures: &'a Pictures<'a>,
    typesetter: Typesetter,
    natives: Vec<String>,
    /// Taken by the menu being encoded, if all of its options show.
    menu_tiles: usize,
    text_tiles: usize,
    errors: Diagnostics,
}

type Encoded<T = Vec<Atom>> = Result<T, Diagnostic>;

impl Encoder<'_> {
    fn script(&mut self, code: &Code) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for instruction in &code.instructions {
            let chunk = match instruction {
                Instruction::Label(label) => Ok(Chunk::Label(*label)),
                Instruction::Command(command, operands) => self.command(*command, operands).map(Chunk::Fixed),
                Instruction::Jump(jump, label) => self.jump(jump).map(|forms| Chunk::jump(forms, *label)),
            };
            chunks.extend(self.errors.absorb(chunk));
        }
        chunks
    }

    /// What comes before a one-byte distance, and what comes before a far jump that does the same.
    fn jump(&self, jump: &Jump) -> Encoded<[Vec<Atom>; 2]> {
        const PAST_FAR_JUMP: Atom = Atom::Byte(3);
        let test =
            |command, value| Ok::<_, Diagnostic>([vec![Atom::Command(command)], self.value(value)?].concat());
        Ok(match jump {
            Jump::Forward => [vec![Atom::Command(Command::Skip)], vec![]],
            Jump::Loop => [vec![Atom::Command(Command::Loop)], vec![Atom::Byte(FIRST_SHORT_WAIT)]],
            Jump::ForwardUnless(condition) => {
                let (short, long, value) = match condition {
                    Value::Apply(Operator::Not, inner) => (Command::If, Command::Unless, &inner[0]),
                    _ => (Command::Unless, Command::If, condition),
                };
                [test(short, value)?, [test(long, value)?, vec![PAST_FAR_JUMP]].concat()]
            }
            &Jump::Repeat(field) => {
                let count_down = [Atom::Command(Command::Add), Atom::Byte(field), Atom::Byte(0xFF)];
                let leave = [Atom::Command(Command::Unless), Atom::Byte(field), PAST_FAR_JUMP];
                [vec![Atom::Command(Command::Repeat), Atom::Byte(field)], [count_down, leave].concat()]
            }
        })
    }

    fn command(&mut self, command: Command, operands: &[Operand]) -> Encoded {
        if let Some(atoms) = wide::command(self.world, command, operands) {
            return Ok(atoms);
        }
        match (command, operands) {
            (Command::Wait, &[Operand::Value(Value::Byte(ticks @ 1..=SHORT_FORMS))]) => {
                return Ok(vec![Atom::Byte(FIRST_SHORT_WAIT + (ticks - 1))]);
            }
            (
                Command::Set,
                [
                    Operand::Variable(Variable::Address(field @ FIRST_OWN_FIELD..FIRST_HERO_FIELD)),
                    Operand::Value(value),
                ],
            ) => {
                return Ok([vec![Atom::Byte(*field)], self.value(value)?].concat());
            }
            (Command::Call, [Operand::Script(callee)]) => {
                if let Some(index) = self.short_calls.iter().position(|listed| listed == callee) {
                    return Ok(vec![Atom::Byte(FIRST_SHORT_CALL + index as u8)]);
                }
            }
            (Command::Spawn, [Operand::Value(Value::Id(kind))])
                if self.world.outranks_shots(&kind.name.text) =>
            {
                return self.command(Command::SpawnNeeded, operands);
            }
            (Command::Menu | Command::Prompt, _) => self.menu_tiles = 0,
            _ => {}
        }
        let mut atoms = vec![Atom::Command(command)];
        for operand in operands {
            atoms.extend(self.operand(operand)?);
        }
        if command.takes_value() && operands.is_empty() {
            atoms.push(Atom::Byte(0));
        }
        Ok(atoms)
    }

    fn operand(&mut self, operand: &Operand) -> Encoded {
        Ok(match operand {
            Operand::Value(value) => self.value(value)?,
            Operand::Variable(variable) => vec![Atom::Byte(address(self.world, variable)?)],
            Operand::Script(entry) => vec![Atom::Script(*entry)],
            Operand::Label(label) => vec![Atom::Label(*label)],
            Operand::Spot(reference) => {
                let spot =
                    self.world.spot(&reference.name.text).ok_or_else(|| unknown(self.world, reference))?;
                [spot.area, spot.x, spot.y].map(Atom::Byte).into()
            }
            Operand::Text(text) => {
                let world = self.world;
                let typeset = self.typesetter.add(text, world, &|variable| address(world, variable))?;
                if let (Setting::Prompt | Setting::Option, Some(place)) = (text.setting, text.place()) {
                    self.menu_tiles += typeset.tiles;
                    if self.menu_tiles > TEXT_TILE_COUNT {
                        let message = format!(
                            "this menu needs {} tiles of text by here, but the limit is {TEXT_TILE_COUNT}",
                            self.menu_tiles
                        );
                        return Err(Diagnostic::error(message)
                            .at(place.clone())
                            .help("shorten the prompt or the options"));
                    }
                }
                self.text_tiles = self.text_tiles.max(self.menu_tiles).max(PAGE_TILES);
                match u8::try_from(typeset.number) {
                    Ok(number) => literal(number),
                    Err(_) => wide::with_word(Atom::Operator(Operator::PagedText), typeset.number),
                }
            }
            Operand::Picture(name) => vec![Atom::Byte(self.pictures.number(name)?)],
            Operand::Native(label) => {
                let known = self.natives.iter().position(|known| *known == label.text);
                let index = known.unwrap_or(self.natives.len());
                self.natives.extend(known.is_none().then(|| label.text.clone()));
                // Only the first one past the limit is reported.
                if index == MOST_NATIVES && known.is_none() {
                    let message =
                        format!("scripts call more than the limit of {MOST_NATIVES} assembly routines");
                    let error = Diagnostic::error(message).at(label.place.clone());
                    return Err(error.help("let one routine do several jobs, chosen by `a`"));
                }
                literal(index as u8)
            }
        })
    }

    fn value(&self, value: &Value) -> Encoded {
        if let Some(atoms) = wide::value(self.world, value) {
            return Ok(atoms);
        }
        Ok(match value {
            Value::Byte(byte) => literal(*byte),
            // A pose is stored one higher, since 0 is `auto`.
            Value::Id(reference) => literal(
                id(self.world, reference)?.wrapping_add((reference.namespace == Namespace::Pose).into()),
            ),
            Value::Variable(variable) => match address(self.world, variable)? {
                field @ FIRST_OWN_FIELD..FIRST_HERO_FIELD => vec![Atom::Byte(field)],
                other => vec![Atom::Operator(Operator::Variable), Atom::Byte(other)],
            },
            Value::Apply(operator, operands) => {
                let mut atoms = vec![Atom::Operator(*operator)];
                for operand in operands {
                    atoms.extend(self.value(operand)?);
                }
                atoms
            }
        })
    }
}

fn literal(byte: u8) -> Vec<Atom> {
    match byte {
        FIRST_OPERATOR..FIRST_HERO_FIELD => vec![Atom::Operator(Operator::Byte), Atom::Byte(byte)],
        _ => vec![Atom::Byte(byte)],
    }
}

fn address(world: &dyn World, variable: &Variable) -> Encoded<u8> {
    match variable {
        Variable::Address(address) => Ok(*address),
        Variable::Counter(reference) => id(world, reference).map(counter_address),
    }
}

fn id(world: &dyn World, reference: &Reference) -> Encoded<u8> {
    world.id(reference.namespace, &reference.name.text).ok_or_else(|| unknown(world, reference))
}

fn unknown(world: &dyn World, Reference { namespace, name }: &Reference) -> Diagnostic {
    let noun = namespace.noun();
    let error =
        Diagnostic::error(format!("there is no {noun} called `{}`", name.text)).at(name.place.clone());
    match world.names(*namespace) {
        known if known.is_empty() => {
            error.help(format!("the game has no {noun} yet: add one, or remove this"))
        }
        known => error.suggest(&name.text, known),
    }
}
