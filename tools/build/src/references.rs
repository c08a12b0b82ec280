//! Comments for the `.sym` file of a banked ROM, which tell the hardware rules what labels alone cannot.
//!
//! - `; pointer 00:1234 02`: the ROM's byte at `00:1234` is the high byte of an address in bank 2.
//! - `; data 03:4000 1f00`: that many bytes from `03:4000` are assets.
//!
//! Only the objects and the linker's `.sym` file are read, so that any linker will do.

use std::collections::HashMap;

use cartwright_object::{BinaryOp, Merge, Object, Patch, PatchKind, Section, SectionType, Term, UnaryOp};

/// Says that the list is there, even if it is empty.
const HEADING: &str = "; pointers and data, for the hardware rules\n";

/// A bank and an address.
type Place = (u32, u32);

/// As much as matters here of an expression's value.
#[derive(Clone, Copy)]
enum Value {
    Number(Option<i32>),
    /// An address in this switchable bank.
    Pointer(u32),
    HighByte(u32),
    Other,
}

/// The lines to append to `sym`, which the linker made from exactly these objects.
pub(crate) fn comments(objects: &[Object], sym: &str) -> String {
    let labels = labels(sym);
    let starts: Vec<_> = objects.iter().map(|object| section_starts(object, &labels)).collect();
    let mut exports = HashMap::new();
    for (object, starts) in objects.iter().zip(&starts) {
        for symbol in &object.symbols {
            if let Some(definition) = symbol.definition.filter(|definition| definition.exported) {
                exports.insert(symbol.name.as_str(), value_in(definition.section, starts));
            }
        }
    }

    let mut text = HEADING.to_owned();
    for (object, starts) in objects.iter().zip(&starts) {
        for (section, &start) in object.sections.iter().zip(starts) {
            let Some((bank, address)) = start else { continue };
            if section.name.starts_with("banks/") {
                text += &format!("; data {bank:02x}:{address:04x} {:04x}\n", section.size);
            }
            for patch in &section.patches {
                let (offset, target) = match (patch.kind, evaluate(object, patch, starts, &exports)) {
                    (PatchKind::Word, Some(Value::Pointer(target))) => (patch.offset + 1, target),
                    (PatchKind::Byte, Some(Value::HighByte(target))) => (patch.offset, target),
                    _ => continue,
                };
                text += &format!("; pointer {bank:02x}:{:04x} {target:02x}\n", address + offset);
            }
        }
    }
    text
}

/// Several files may each have a label of one name.
fn labels(sym: &str) -> HashMap<&str, Vec<Place>> {
    let hex = |digits| u32::from_str_radix(digits, 16).ok();
    let mut labels = HashMap::<_, Vec<_>>::new();
    for (place, name) in sym.lines().filter_map(|line| line.split_once(' ')) {
        if let Some(place) = place.split_once(':').and_then(|(bank, address)| hex(bank).zip(hex(address))) {
            labels.entry(name).or_default().push(place);
        }
    }
    labels
}

/// Where each ROM section begins, if its declaration and its labels leave only one answer.
fn section_starts(object: &Object, labels: &HashMap<&str, Vec<Place>>) -> Vec<Option<Place>> {
    let mut candidates: Vec<Option<Vec<Place>>> =
        object.sections.iter().map(|section| declared_start(section).map(|start| vec![start])).collect();
    for symbol in &object.symbols {
        if let Some(definition) = symbol.definition
            && let (Some(section), Some(places)) = (definition.section, labels.get(symbol.name.as_str()))
        {
            let start = |&(bank, address): &Place| (bank, address.wrapping_sub(definition.value as u32));
            let starts: Vec<_> = places.iter().map(start).collect();
            let known = candidates[section as usize].get_or_insert_with(|| starts.clone());
            known.retain(|start| starts.contains(start));
        }
    }
    let only = |(section, candidates): (&Section, Option<Vec<Place>>)| {
        let mut suitable = candidates?.into_iter().filter(|&(bank, address)| {
            section.kind.is_rom()
                && address < 0x8000
                && (bank == 0) == (section.kind == SectionType::Rom0)
                && section.bank.is_none_or(|declared| declared == bank)
        });
        suitable.next().filter(|_| suitable.next().is_none())
    };
    object.sections.iter().zip(candidates).map(only).collect()
}

fn declared_start(section: &Section) -> Option<Place> {
    let bank = if section.kind == SectionType::Rom0 { Some(0) } else { section.bank };
    bank.zip(section.address).filter(|_| section.merge != Merge::Fragment)
}

/// The value of a label in a section, or of a constant.
fn value_in(section: Option<u32>, starts: &[Option<Place>]) -> Value {
    match section.map(|section| starts[section as usize]) {
        None => Value::Number(None),
        Some(Some((bank @ 1.., _))) => Value::Pointer(bank),
        Some(_) => Value::Other,
    }
}

fn evaluate(
    object: &Object,
    patch: &Patch,
    starts: &[Option<Place>],
    exports: &HashMap<&str, Value>,
) -> Option<Value> {
    let mut stack = vec![];
    for term in object.terms(patch.expression) {
        let value = match term {
            Term::Number(number) => Value::Number(Some(number)),
            Term::Symbol(index) => {
                let symbol = &object.symbols[index as usize];
                match symbol.definition {
                    Some(definition) => value_in(definition.section, starts),
                    None => *exports.get(symbol.name.as_str())?,
                }
            }
            Term::ProgramCounter => value_in(patch.pc.section, starts),
            Term::SizeOfSection(_) => Value::Number(None),
            Term::Unary(operator) => match (operator, stack.pop()?) {
                (UnaryOp::High, Value::Pointer(bank)) => Value::HighByte(bank),
                (_, Value::Number(_)) => Value::Number(None),
                _ => Value::Other,
            },
            Term::Binary(operator) => {
                let right = stack.pop()?;
                combine(stack.pop()?, operator, right)
            }
            _ => return None,
        };
        stack.push(value);
    }
    stack.pop()
}

fn combine(left: Value, operator: BinaryOp, right: Value) -> Value {
    use {BinaryOp::*, Value::*};
    match (left, operator, right) {
        (Number(_), _, Number(_)) => Number(None),
        (Pointer(one), Subtract, Pointer(other)) if one == other => Number(None),
        (value, Add | Subtract, Number(_)) | (Number(_), Add, value) => value,
        (Pointer(bank), ShiftRight | ShiftRightUnsigned, Number(Some(8))) => HighByte(bank),
        _ => Other,
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use cartwright_base::MemoryFiles;

    #[test]
    fn pointers_name_their_bank_where_labels_share_an_address_or_a_name() {
        let sources = [
            "SECTION \"start\", ROM0[0]\ncall Two\nld hl, Three + 1\nld a, HIGH(Two)\nld a, LOW(Two)
             dw TwoEnd - Two, BANK(Two), Near\nNear:
             SECTION \"banks/0\", ROMX[$5000], BANK[3]\nds 16",
            "SECTION \"two\", ROMX, BANK[2]\nTwo::\nOwn: jp Own\nTwoEnd::",
            "SECTION \"three\", ROMX, BANK[3]\nThree::\nOwn: dw Two, Own",
        ];
        let files = MemoryFiles::new();
        let objects = sources.map(|source| {
            let files = MemoryFiles::new().with("a.asm", format!("{source}\n"));
            cartwright_asm::assemble(&files, Path::new("a.asm"), &Default::default()).object.unwrap()
        });
        let sym = cartwright_link::link(&files, &objects, &Default::default()).unwrap().sym();
        let comments = super::comments(&objects, &sym);
        let mut lines: Vec<_> = comments.lines().skip(1).collect();
        lines.sort_unstable();
        assert_eq!(
            lines,
            [
                "; data 03:5000 0010",
                "; pointer 00:0002 02",
                "; pointer 00:0005 03",
                "; pointer 00:0007 02",
                "; pointer 02:4002 02",
                "; pointer 03:4001 02",
                "; pointer 03:4003 03",
            ]
        );
    }
}
