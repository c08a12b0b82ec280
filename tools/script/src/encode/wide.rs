//! The forms of commands and values that name a flag, a kind or an area whose id needs a word.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::actor::Field;
use cartwright_interface::limits::MOST_AREAS;
use cartwright_interface::wide::FIRST_WIDE_ID;

use super::layout::Atom;
use crate::builtins::own;
use crate::code::{Code, Command, Operand, Operator, Value, Variable};
use crate::{Entry, Namespace, Scale, World};

/// In place of a flag's id.
const OWN_FLAG: u16 = 0;

pub(super) fn with_word(instruction: Atom, word: u16) -> Vec<Atom> {
    std::iter::once(instruction).chain(word.to_le_bytes().map(Atom::Byte)).collect()
}

fn wide_id(world: &dyn World, value: &Value) -> Option<u16> {
    let Value::Id(reference) = value else { return None };
    world.wide_id(reference.namespace, &reference.name.text).filter(|&id| id >= FIRST_WIDE_ID)
}

fn wide_flag(world: &dyn World, flag: &Value) -> Option<u16> {
    let is_own = matches!(flag, &Value::Variable(Variable::Address(address)) if address == own(Field::Flag));
    if is_own { world.scale().has_wide_flags.then_some(OWN_FLAG) } else { wide_id(world, flag) }
}

/// `None` if the released form will do.
pub(super) fn command(world: &dyn World, command: Command, operands: &[Operand]) -> Option<Vec<Atom>> {
    let (command, id) = match (command, operands) {
        (Command::SetFlag, [Operand::Value(flag)]) => (Command::SetWideFlag, wide_flag(world, flag)?),
        (Command::ClearFlag, [Operand::Value(flag)]) => (Command::ClearWideFlag, wide_flag(world, flag)?),
        (Command::Spawn, [Operand::Value(kind @ Value::Id(name))]) => {
            let id = wide_id(world, kind)?;
            (
                if world.outranks_shots(&name.name.text) {
                    Command::SpawnNeededWide
                } else {
                    Command::SpawnWide
                },
                id,
            )
        }
        (Command::Warp, [Operand::Spot(place)]) => {
            let (area, cell) =
                world.wide_spot(&place.name.text).filter(|&(area, _)| area >= FIRST_WIDE_ID)?;
            return Some(
                [with_word(Atom::Command(Command::WarpWide), area), cell.map(Atom::Byte).into()].concat(),
            );
        }
        _ => return None,
    };
    Some(with_word(Atom::Command(command), id))
}

/// `None` if the released form will do.
pub(super) fn value(world: &dyn World, value: &Value) -> Option<Vec<Atom>> {
    let is_area = |side: &&Value| matches!(side, Value::Id(name) if name.namespace == Namespace::Area);
    let (operator, id) = match value {
        Value::Apply(Operator::Flag, flag) => (Operator::WideFlag, wide_flag(world, &flag[0])?),
        Value::Apply(Operator::Equal, sides) => {
            (Operator::InWideArea, wide_id(world, sides.iter().find(is_area)?)?)
        }
        _ => return None,
    };
    Some(with_word(Atom::Operator(operator), id))
}

/// `area` holds one byte, which is the same in all the areas that have wide ids.
pub(super) fn check_area_reads(scripts: &[(Entry, &Code)], scale: Scale) -> Result<(), Diagnostics> {
    let reads = scripts.iter().filter(|_| scale.has_wide_areas).flat_map(|(_, code)| &code.area_reads);
    let refuse = |place: &cartwright_base::Place| {
        Diagnostic::error(format!("`area` is not a number in a game of more than {MOST_AREAS} areas"))
            .at(place.clone())
            .help("compare it with an area's name, as in `area == cave`, and keep the answer in a flag")
    };
    reads.map(refuse).collect::<Diagnostics>().into_result().map(drop)
}
