//! Writing bytes to the current section, with patches for those that only the linker can know.

use cartwright_object::{
    Assertion, AssertionLevel, Caution, ExpressionRange, Patch, PatchKind, ProgramCounter, Term,
};

use crate::assembler::Assembler;
use crate::limits::RUNAWAY_SECTION;
use crate::names::Name;
use crate::value::{Item, Number, SectionFact};

impl Assembler<'_> {
    /// The current section, if it can hold bytes.
    #[inline]
    pub fn rom_section(&mut self) -> Option<usize> {
        let section = self.sections.current.section.map(|index| index as usize);
        let rom = section.filter(|&index| self.object.sections[index].kind.is_rom());
        if rom.is_none() {
            self.not_in_rom();
        }
        rom
    }

    #[cold]
    fn not_in_rom(&mut self) {
        if let Some(index) = self.require_section() {
            let section = &self.object.sections[index as usize];
            let message =
                format!("section \"{}\" is in {}, which holds no code or data", section.name, section.kind);
            self.error(message, "reserve room with `DS`, or use a `LOAD` block in a ROM section");
        }
    }

    #[inline]
    pub fn emit(&mut self, bytes: &[u8]) {
        if let Some(index) = self.rom_section() {
            self.object.sections[index].data.extend_from_slice(bytes);
            self.grow_rom(index, bytes.len());
        }
    }

    #[inline]
    fn grow_rom(&mut self, index: usize, length: usize) {
        let section = &mut self.object.sections[index];
        let size = section.data.len();
        section.size = size as u32;
        let position = &mut self.sections.current;
        position.offset = position.offset.wrapping_add(length as u32);
        if let Some((load, _)) = position.load {
            let load = &mut self.object.sections[load as usize];
            load.size = load.size.max(position.offset);
        }
        self.keep(length);
        if size > RUNAWAY_SECTION {
            self.runaway_section();
        }
    }

    #[cold]
    fn runaway_section(&mut self) {
        self.fatal(
            format!("this section has grown past {} MiB, and a bank holds 16 KiB", RUNAWAY_SECTION >> 20),
            "check the count of this `DS` or of the loop around it",
        );
    }

    /// `DS` without values.
    pub fn reserve(&mut self, length: u32) {
        let Some(index) = self.require_section() else { return };
        let section = &mut self.object.sections[index as usize];
        if section.kind.is_rom() {
            return self.fill(length, &[Number::Known(self.settings.pad_byte.into())]);
        }
        let Some(end) = self.sections.current.offset.checked_add(length) else {
            return self.runaway_section();
        };
        section.size = section.size.max(end);
        self.sections.current.offset = end;
    }

    /// `DS` with values, which repeat.
    pub fn fill(&mut self, length: u32, pattern: &[Number]) {
        let Some(index) = self.rom_section() else { return };
        if length as usize > RUNAWAY_SECTION {
            return self.runaway_section();
        }
        if let [Number::Known(byte)] = *pattern {
            let data = &mut self.object.sections[index].data;
            data.resize(data.len() + length as usize, byte as u8);
            return self.grow_rom(index, length as usize);
        }
        for (&number, written) in pattern.iter().cycle().zip(0..length) {
            if !self.halted {
                self.emit_number(PatchKind::Byte, number, written);
            }
        }
    }

    #[inline]
    pub fn check_fits(&mut self, number: Number, bits: u32) {
        if let Number::Known(value) = number
            && let Some(caution) = Caution::of_storing(value, bits)
        {
            self.caution(caution);
        }
    }

    /// `@` in the number means the address `behind` bytes before it.
    #[inline]
    pub fn emit_number(&mut self, kind: PatchKind, number: Number, behind: u32) {
        match (kind, number) {
            (PatchKind::Byte, Number::Known(value)) => self.emit(&[value as u8]),
            (PatchKind::Word, Number::Known(value)) => self.emit(&(value as u16).to_le_bytes()),
            (PatchKind::Long, Number::Known(value)) => self.emit(&value.to_le_bytes()),
            _ => self.emit_patch(kind, number, behind),
        }
    }

    /// An instruction with a byte or a word after its opcode.
    #[inline]
    pub fn emit_with_operand(&mut self, opcode: u8, kind: PatchKind, operand: Number) {
        self.check_fits(operand, kind.width() * 8);
        if self.rom_section().is_some() {
            self.emit(&[opcode]);
            self.emit_number(kind, operand, 1);
        }
    }

    pub fn emit_relative_jump(&mut self, opcode: u8, target: Number) {
        self.check_fits(target, 16);
        let Some(here) = self.rom_section().and(self.here()) else { return };
        let Some(label) = self.lone_label(target).filter(|label| label.section == here.section) else {
            self.emit(&[opcode]);
            return self.emit_patch(PatchKind::RelativeJump, target, 1);
        };
        let distance = label.offset.wrapping_sub(here.offset).wrapping_sub(2) as i16;
        if i8::try_from(distance).is_err() {
            let message = format!("this target is {distance} bytes away, and `jr` reaches from -128 to 127");
            self.error(message, "use `jp`");
        }
        self.emit(&[opcode, distance as u8]);
    }

    fn emit_patch(&mut self, kind: PatchKind, number: Number, behind: u32) {
        let Some(index) = self.rom_section() else { return };
        let (origin, pc, expression) = (self.origin(), self.program_counter(behind), self.encode(number));
        self.keep(size_of::<Patch>());
        let section = &mut self.object.sections[index];
        section.patches.push(Patch { origin, offset: section.size, pc, kind, expression });
        self.emit(&[0; 4][..kind.width() as usize]);
    }

    pub fn defer_assertion(&mut self, level: AssertionLevel, condition: Number, message: String) {
        let (origin, pc, expression) = (self.origin(), self.program_counter(0), self.encode(condition));
        self.keep(size_of::<Assertion>() + message.len());
        self.object.assertions.push(Assertion { origin, pc, level, expression, message });
    }

    fn program_counter(&self, behind: u32) -> ProgramCounter {
        let offset = self.sections.current.offset.wrapping_sub(behind);
        ProgramCounter { section: self.here().map(|here| here.section), offset }
    }

    fn encode(&mut self, number: Number) -> ExpressionRange {
        let first = self.object.expressions.len();
        let items = match number {
            Number::Known(value) => {
                Term::Number(value).encode(&mut self.object.expressions);
                0..0
            }
            Number::Deferred { start, end } => start as usize..end as usize,
        };
        for item in items {
            let term = match self.items[item] {
                Item::Plain(term) => term,
                Item::Symbol(Name::PC) => Term::ProgramCounter,
                Item::Symbol(name) => Term::Symbol(self.symbol_index(name)),
                Item::BankOfSymbol(name) => Term::BankOfSymbol(self.symbol_index(name)),
                Item::OfSection(SectionFact::Bank, name) => Term::BankOfSection(self.names.bytes(name)),
                Item::OfSection(SectionFact::Size, name) => Term::SizeOfSection(self.names.bytes(name)),
                Item::OfSection(SectionFact::Start, name) => Term::StartOfSection(self.names.bytes(name)),
            };
            term.encode(&mut self.object.expressions);
        }
        let end = self.object.expressions.len();
        self.keep(end - first);
        ExpressionRange { start: first as u32, end: end as u32 }
    }

    fn symbol_index(&mut self, name: Name) -> u32 {
        *self.names[name].index.get_or_insert_with(|| {
            self.referenced.push(name);
            self.referenced.len() as u32 - 1
        })
    }
}
