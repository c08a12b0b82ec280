//! From an object to the bytes of its file.

use crate::{ContextKind, ExpressionRange, MAGIC, Merge, Object, Origin, ProgramCounter, REVISION, Section};

impl Object {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer { object: self, bytes: MAGIC.to_vec() };
        out.long(REVISION);
        for count in [self.symbols.len(), self.sections.len(), self.contexts.len()] {
            out.long(count as u32);
        }
        for context in self.contexts.iter().rev() {
            out.origin(context.parent.unwrap_or(Origin { context: u32::MAX, line: 0 }));
            let quiet = u8::from(context.quiet) << 7;
            match &context.kind {
                ContextKind::Loop(turns) => {
                    out.bytes.push(quiet);
                    out.long(turns.len() as u32);
                    turns.iter().for_each(|&turn| out.long(turn));
                }
                ContextKind::File(name) | ContextKind::Macro(name) => {
                    out.bytes.push(quiet | if matches!(context.kind, ContextKind::File(_)) { 1 } else { 2 });
                    out.string(name);
                }
            }
        }
        for symbol in &self.symbols {
            out.string(&symbol.name);
            let Some(definition) = symbol.definition else {
                out.bytes.push(1);
                continue;
            };
            out.bytes.push(if definition.exported { 2 } else { 0 });
            out.origin(definition.origin);
            out.optional(definition.section);
            out.long(definition.value as u32);
        }
        self.sections.iter().for_each(|section| out.section(section));
        out.long(self.assertions.len() as u32);
        for assertion in &self.assertions {
            out.patch(assertion.origin, 0, assertion.pc, assertion.level as u8, assertion.expression);
            out.string(&assertion.message);
        }
        out.bytes
    }
}

struct Writer<'a> {
    object: &'a Object,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn long(&mut self, value: u32) {
        self.bytes.extend_from_slice(&value.to_le_bytes());
    }

    fn optional(&mut self, value: Option<u32>) {
        self.long(value.unwrap_or(u32::MAX));
    }

    fn string(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.split('\0').next().unwrap_or_default().as_bytes());
        self.bytes.push(0);
    }

    fn origin(&mut self, origin: Origin) {
        self.long(origin.context);
        self.long(origin.line);
    }

    fn section(&mut self, section: &Section) {
        self.string(&section.name);
        self.origin(section.origin);
        self.long(section.size);
        let merge = match section.merge {
            Merge::Never => 0,
            Merge::Union => 0x80,
            Merge::Fragment => 0x40,
        };
        self.bytes.push(section.kind as u8 | merge);
        self.optional(section.address);
        self.optional(section.bank);
        self.bytes.push(section.align_bits);
        self.long(section.align_offset);
        if section.kind.is_rom() {
            self.bytes.extend_from_slice(&section.data);
            self.long(section.patches.len() as u32);
            for patch in &section.patches {
                self.patch(patch.origin, patch.offset, patch.pc, patch.kind as u8, patch.expression);
            }
        }
    }

    fn patch(&mut self, origin: Origin, offset: u32, pc: ProgramCounter, kind: u8, range: ExpressionRange) {
        self.origin(origin);
        self.long(offset);
        self.optional(pc.section);
        self.long(pc.offset);
        self.bytes.push(kind);
        self.long(range.end - range.start);
        self.bytes.extend_from_slice(self.object.expression(range));
    }
}
