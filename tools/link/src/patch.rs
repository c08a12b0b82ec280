//! Laying the sections out as a ROM, and working out the expressions that waited for their addresses.

use cartwright_base::{Diagnostic, closest};
use cartwright_object::{
    AssertionLevel, BinaryOp, Caution, Definition, ExpressionRange, Patch, PatchKind, ProgramCounter,
    SectionType, Term,
};

use crate::LinkOptions;
use crate::options::{self, BANK_SIZE};
use crate::program::{Group, Program};
use crate::report::{Report, Site};

/// Looking for a near miss reads every symbol, so only the first errors get one.
const MOST_SUGGESTIONS: usize = 20;

pub fn build_rom(program: &Program<'_>, options: &LinkOptions, report: &mut Report<'_>) -> Vec<u8> {
    let mut rom = blank_rom(program, options, report);
    let mut evaluator = Evaluator { program, options, report, symbols: Vec::new(), stack: Vec::new() };
    for (index, object) in program.objects.iter().enumerate() {
        evaluator.symbols.clear();
        evaluator.symbols.extend(object.symbols.iter().map(|symbol| match symbol.definition {
            Some(definition) => Some((index, definition)),
            None => program.exports.get(symbol.name.as_str()).copied(),
        }));
        for assertion in &object.assertions {
            let site = Site { object: index, origin: assertion.origin };
            if evaluator.evaluate(site, assertion.expression, assertion.pc) != Some(0) {
                continue;
            }
            let colon = if assertion.message.is_empty() { "" } else { ": " };
            let message = format!("assertion failed{colon}{}", assertion.message);
            match assertion.level {
                AssertionLevel::Warning => evaluator.report.warn(options::ASSERT, site, || message),
                _ => evaluator.report.add(Diagnostic::error(message), Some(site)),
            }
            if assertion.level == AssertionLevel::Fatal {
                return rom;
            }
        }
        for (section, piece) in object.sections.iter().zip(&program.pieces[index]) {
            if section.data.is_empty() {
                continue;
            }
            let start = (rom_offset(&program.groups[piece.group]) + piece.offset) as usize;
            let bytes = &mut rom[start..][..section.data.len()];
            bytes.copy_from_slice(&section.data);
            for patch in &section.patches {
                // As in rgblink, `@` moves with the fragment that holds the bytes, even inside a `LOAD` block.
                let pc = ProgramCounter { offset: patch.pc.offset.wrapping_add(piece.offset), ..patch.pc };
                let value = evaluator.patch_value(index, &Patch { pc, ..*patch }).unwrap_or(0);
                let width = patch.kind.width() as usize;
                bytes[patch.offset as usize..][..width].copy_from_slice(&value.to_le_bytes()[..width]);
            }
        }
    }
    rom
}

fn rom_offset(group: &Group<'_>) -> u32 {
    group.bank() * BANK_SIZE + group.address() - group.kind.start()
}

fn blank_rom(program: &Program<'_>, options: &LinkOptions, report: &mut Report<'_>) -> Vec<u8> {
    let overlay = options.overlay.as_ref().map_or(&[][..], |file| file.bytes());
    if let Some(file) = &options.overlay
        && (overlay.len() < 0x8000 || !overlay.len().is_multiple_of(BANK_SIZE as usize))
    {
        let message = format!("this overlay has {} bytes, not two or more whole banks", overlay.len());
        report.add(Diagnostic::warning(message).at(file.whole()), None);
    }
    let in_rom = program.groups.iter().filter(|group| group.kind.is_rom());
    let size = if options.unpadded {
        in_rom.filter(|group| group.size > 0).map(|group| rom_offset(group) + group.size).max().unwrap_or(0)
    } else {
        let least =
            options.size_of(SectionType::Rom0).max((overlay.len() as u32).next_multiple_of(BANK_SIZE));
        in_rom.map(|group| (group.bank() + 1) * BANK_SIZE).fold(least, u32::max)
    };
    let mut rom = vec![options.pad_byte; size as usize];
    let covered = overlay.len().min(rom.len());
    rom[..covered].copy_from_slice(&overlay[..covered]);
    rom
}

struct Evaluator<'a, 'b> {
    program: &'a Program<'a>,
    options: &'a LinkOptions,
    report: &'a mut Report<'b>,
    /// What each symbol of the current object is, and in which object.
    symbols: Vec<Option<(usize, Definition)>>,
    /// `None` stands for a value whose error has been reported.
    stack: Vec<Option<i32>>,
}

impl<'a> Evaluator<'a, '_> {
    fn patch_value(&mut self, object: usize, patch: &Patch) -> Option<i32> {
        let site = Site { object, origin: patch.origin };
        let value = self.evaluate(site, patch.expression, patch.pc)?;
        let is_jump = patch.kind == PatchKind::RelativeJump;
        if let Some(caution) = Caution::of_storing(value, if is_jump { 16 } else { patch.kind.width() * 8 }) {
            self.caution(site, caution);
        }
        if !is_jump {
            return Some(value);
        }
        let from = self.pc_group(site, patch.pc)?.address().wrapping_add(patch.pc.offset).wrapping_add(2);
        let distance = value.wrapping_sub(from as i32) as i16;
        if i8::try_from(distance).is_err() {
            let message = format!("this target is {distance} bytes away, and `jr` reaches from -128 to 127");
            self.report.error(site, message, "use `jp`");
        }
        Some(distance.into())
    }

    fn evaluate(&mut self, site: Site, expression: ExpressionRange, pc: ProgramCounter) -> Option<i32> {
        self.stack.clear();
        for term in self.program.objects[site.object].terms(expression) {
            let operands = match term {
                Term::Binary(_) => 2,
                Term::Unary(_) | Term::HighPage | Term::Restart | Term::BitIndex(_) => 1,
                _ => 0,
            };
            let Some(first) = self.stack.len().checked_sub(operands) else { return self.unbalanced(site) };
            let value = match (term, &self.stack[first..]) {
                (_, []) => self.leaf(site, term, pc),
                (Term::Binary(op), &[Some(left), Some(right)]) => self.binary(site, op, left, right),
                (Term::Unary(op), &[Some(value)]) => Some(op.apply(value)),
                (_, &[Some(value)]) => {
                    term.encode_operand(value).map_err(|it| self.report.add(it, Some(site))).ok()
                }
                _ => None,
            };
            self.stack.truncate(first);
            self.stack.push(value);
        }
        if let [value] = self.stack[..] { value } else { self.unbalanced(site) }
    }

    fn unbalanced(&mut self, site: Site) -> Option<i32> {
        self.report.error(
            site,
            "the object holds a damaged expression for this line".into(),
            "assemble it again",
        );
        None
    }

    fn leaf(&mut self, site: Site, term: Term<'_>, pc: ProgramCounter) -> Option<i32> {
        Some(match term {
            Term::Number(value) => return Some(value),
            Term::Symbol(index) => {
                return self.symbol(site, index).map(|(at, it)| self.program.value_of(at, it));
            }
            Term::ProgramCounter => self.pc_group(site, pc)?.address().wrapping_add(pc.offset),
            Term::BankOfProgramCounter => self.pc_group(site, pc)?.bank(),
            Term::BankOfSymbol(index) => {
                let (object, definition) = self.symbol(site, index)?;
                if definition.section.is_none() {
                    let name = &self.program.objects[site.object].symbols[index as usize].name;
                    self.report.error(
                        site,
                        format!("`{name}` is a constant, so it has no bank"),
                        "give a label",
                    );
                }
                self.program.group_of(object, definition.section?).bank()
            }
            Term::BankOfSection(name) => self.group_named(site, name)?.bank(),
            Term::SizeOfSection(name) => self.group_named(site, name)?.size,
            Term::StartOfSection(name) => self.group_named(site, name)?.address(),
            Term::SizeOfType(kind) => self.options.size_of(kind),
            Term::StartOfType(kind) => kind.start(),
            _ => return self.unbalanced(site),
        } as i32)
    }

    fn binary(&mut self, site: Site, op: BinaryOp, left: i32, right: i32) -> Option<i32> {
        Caution::of_operation(op, left, right).into_iter().flatten().for_each(|it| self.caution(site, it));
        let value = op.apply(left, right);
        if value.is_none() {
            let fault = if op == BinaryOp::Power { "has a negative exponent" } else { "divides by zero" };
            self.report.error(
                site,
                format!("this {fault}"),
                "check it against the addresses in the map file",
            );
        }
        value
    }

    fn caution(&mut self, site: Site, caution: Caution) {
        let warning = match caution {
            Caution::DivisionOverflow => options::DIV,
            Caution::NegativeShifted(_) => options::SHIFT,
            Caution::ShiftAmount(_) => options::SHIFT_AMOUNT,
            Caution::Truncated(..) => options::TRUNCATED,
            Caution::SignLost(..) => options::SIGN_LOST,
        };
        self.report.warn(warning, site, || caution.to_string());
    }

    fn pc_group(&mut self, site: Site, pc: ProgramCounter) -> Option<&'a Group<'a>> {
        if pc.section.is_none() {
            self.report.error(site, "`@` has no value outside a section".into(), "move this line into one");
        }
        Some(self.program.group_of(site.object, pc.section?))
    }

    fn group_named(&mut self, site: Site, name: &[u8]) -> Option<&'a Group<'a>> {
        let (program, name) = (self.program, String::from_utf8_lossy(name));
        let found = program.by_name.get(&*name);
        if found.is_none() {
            let known = program.groups.iter().map(|group| group.name);
            let near = (self.report.errors() < MOST_SUGGESTIONS).then(|| closest(&name, known)).flatten();
            let remedy =
                near.map_or("link the object that has it".into(), |it| format!("did you mean \"{it}\"?"));
            self.report.error(site, format!("there is no section \"{name}\""), &remedy);
        }
        Some(&program.groups[*found?])
    }

    #[inline]
    fn symbol(&mut self, site: Site, index: u32) -> Option<(usize, Definition)> {
        let found = self.symbols[index as usize];
        if found.is_none() {
            self.undefined(site, &self.program.objects[site.object].symbols[index as usize].name);
        }
        found
    }

    #[cold]
    fn undefined(&mut self, site: Site, name: &str) {
        if name.starts_with('!') {
            let message = "there are not that many anonymous labels after this".to_owned();
            return self.report.error(site, message, "define one with `:` at the start of a line");
        }
        let error = Diagnostic::error(format!("`{name}` is not defined"));
        let searched = if self.report.errors() < MOST_SUGGESTIONS { self.program.objects } else { &[] };
        let defined = || {
            let symbols =
                searched.iter().enumerate().flat_map(|(at, it)| it.symbols.iter().map(move |it| (at, it)));
            symbols.filter_map(|(object, symbol)| Some((object, symbol.name.as_str(), symbol.definition?)))
        };
        if let Some((object, _, definition)) = defined().find(|&(_, other, _)| other == name) {
            let error = error.help("end that label with `::` to export it");
            let other = Site { object, origin: definition.origin };
            return self.report.conflict(error, site, "another file has one that it does not export", other);
        }
        let visible = defined().filter(|(object, _, it)| it.exported || *object == site.object);
        let remedy = match closest(name, visible.map(|(_, name, _)| name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "define it, include the file that does, or link the object that exports it".to_owned(),
        };
        self.report.add(error.help(remedy), Some(site));
    }
}
