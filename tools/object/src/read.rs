//! From the bytes of a file to an object whose every index is in range.

use byteorder::{LittleEndian, ReadBytesExt};
use cartwright_base::{Diagnostic, SourceFile};

use crate::{
    Assertion, AssertionLevel, Constraint, Context, ContextKind, Definition, ExpressionRange, MAGIC, Merge,
    Object, Origin, Patch, PatchKind, ProgramCounter, REVISION, Section, SectionType, Symbol, Term, Terms,
};

impl Object {
    pub fn read(file: &SourceFile) -> Result<Self, Diagnostic> {
        let refuse = |message: String, remedy: &str| Diagnostic::error(message).at(file.whole()).help(remedy);
        let Some(rest) = file.bytes().strip_prefix(MAGIC) else {
            return Err(if matches!(file.bytes(), [b'X' | b'D' | b'Q', b'H' | b'L', b'2'..=b'4', ..]) {
                refuse("SDCC objects cannot be linked".into(), "link this project with RGBDS's rgblink")
            } else {
                refuse(
                    "this is not an object file".into(),
                    "give the file that the assembler wrote with `-o`",
                )
            });
        };
        let mut reader = Reader { rest, contexts: 0, symbols: 0, sections: 0, expressions: Vec::new() };
        match reader.long() {
            Ok(revision) if revision != REVISION => Err(refuse(
                format!("this object has format revision {revision}, not {REVISION}"),
                "assemble it again, with Cartwright or RGBDS 1.0",
            )),
            _ => reader.object().map_err(|fault| {
                let offset = file.bytes().len() - reader.rest.len();
                refuse(format!("this object is damaged near byte {offset}: {fault}"), "assemble it again")
            }),
        }
    }
}

type Read<T> = Result<T, &'static str>;

const CUT_SHORT: &str = "it ends too early";

struct Reader<'a> {
    rest: &'a [u8],
    contexts: u32,
    symbols: u32,
    sections: u32,
    expressions: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn object(&mut self) -> Read<Object> {
        (self.symbols, self.sections, self.contexts) = (self.long()?, self.long()?, self.long()?);
        let mut contexts = self.list(self.contexts, Self::context)?;
        contexts.reverse();
        let symbols = self.list(self.symbols, Self::symbol)?;
        let sections = self.list(self.sections, Self::section)?;
        let count = self.long()?;
        let assertions = self.list(count, Self::assertion)?;
        Ok(Object {
            contexts,
            symbols,
            sections,
            assertions,
            expressions: std::mem::take(&mut self.expressions),
        })
    }

    fn list<T>(&mut self, count: u32, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        // The count is not trusted with more memory than the rest of the file could need.
        let mut items = Vec::with_capacity((count as usize).min(self.rest.len() / 8));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn byte(&mut self) -> Read<u8> {
        self.rest.read_u8().map_err(|_| CUT_SHORT)
    }

    fn long(&mut self) -> Read<u32> {
        self.rest.read_u32::<LittleEndian>().map_err(|_| CUT_SHORT)
    }

    fn optional(&mut self) -> Read<Option<u32>> {
        Ok(Some(self.long()?).filter(|&value| value != u32::MAX))
    }

    fn bytes(&mut self, length: usize) -> Read<&'a [u8]> {
        self.rest.split_off(..length).ok_or(CUT_SHORT)
    }

    fn string(&mut self) -> Read<String> {
        let length = self.rest.iter().position(|&byte| byte == 0).ok_or(CUT_SHORT)?;
        Ok(String::from_utf8_lossy(&self.bytes(length + 1)?[..length]).into_owned())
    }

    fn optional_origin(&mut self) -> Read<Option<Origin>> {
        match (self.optional()?, self.long()?) {
            (Some(context), _) if context >= self.contexts => Err("it names a source that it does not list"),
            (context, line) => Ok(context.map(|context| Origin { context, line })),
        }
    }

    fn origin(&mut self) -> Read<Origin> {
        self.optional_origin()?.ok_or("something in it has no source")
    }

    fn section_index(&mut self) -> Read<Option<u32>> {
        match self.optional()? {
            Some(index) if index >= self.sections => Err("it names a section that it does not hold"),
            index => Ok(index),
        }
    }

    fn context(&mut self) -> Read<Context> {
        let parent = self.optional_origin()?;
        let code = self.byte()?;
        let kind = match code & 0x7F {
            0 if parent.is_some() => {
                let depth = self.long()?;
                ContextKind::Loop(self.list(depth, Self::long)?)
            }
            1 => ContextKind::File(self.string()?),
            2 => ContextKind::Macro(self.string()?),
            _ => return Err("a source is of no known kind"),
        };
        Ok(Context { kind, parent, quiet: code & 0x80 != 0 })
    }

    fn symbol(&mut self) -> Read<Symbol> {
        let name = self.string()?;
        let definition = match self.byte()? {
            1 => None,
            code @ (0 | 2) => Some(Definition {
                exported: code == 2,
                origin: self.origin()?,
                section: self.section_index()?,
                value: self.long()? as i32,
            }),
            _ => return Err("a symbol is of no known kind"),
        };
        Ok(Symbol { name, definition })
    }

    fn section(&mut self) -> Read<Section> {
        let (name, origin, size, code) = (self.string()?, self.origin()?, self.long()?, self.byte()?);
        let kind = *SectionType::ALL.get(usize::from(code & 0x3F)).ok_or("a section is of no known type")?;
        let merge = match code >> 6 {
            0 => Merge::Never,
            1 => Merge::Fragment,
            _ => Merge::Union,
        };
        let (address, bank) = (self.optional()?, self.optional()?);
        let (align_bits, align_offset) = (self.byte()?.min(16), self.long()?);
        if size > 0xFFFF || address.is_some_and(|address| address > 0xFFFF) || align_offset > 0xFFFF {
            return Err("a section reaches outside the address space");
        }
        let (mut data, mut patches) = (Vec::new(), Vec::new());
        if kind.is_rom() {
            data = self.bytes(size as usize)?.to_vec();
            let count = self.long()?;
            patches = self.list(count, |reader| reader.patch(size))?;
        }
        let constraint = Constraint { address, align_bits, align_offset };
        Ok(Section { size, bank, data, patches, ..Section::new(name, origin, kind, merge, constraint) })
    }

    fn program_counter(&mut self) -> Read<ProgramCounter> {
        Ok(ProgramCounter { section: self.section_index()?, offset: self.long()? })
    }

    fn patch(&mut self, section_size: u32) -> Read<Patch> {
        use PatchKind::{Byte, Long, RelativeJump, Word};
        let (origin, offset, pc) = (self.origin()?, self.long()?, self.program_counter()?);
        let kind = *[Byte, Word, Long, RelativeJump]
            .get(usize::from(self.byte()?))
            .ok_or("a patch is of no known kind")?;
        if offset.saturating_add(kind.width()) > section_size {
            return Err("a patch lies outside its section");
        }
        Ok(Patch { origin, offset, pc, kind, expression: self.expression()? })
    }

    fn assertion(&mut self) -> Read<Assertion> {
        use AssertionLevel::{Error, Fatal, Warning};
        let (origin, _unused_offset, pc) = (self.origin()?, self.long()?, self.program_counter()?);
        let level = *[Warning, Error, Fatal]
            .get(usize::from(self.byte()?))
            .ok_or("an assertion is of no known kind")?;
        Ok(Assertion { origin, pc, level, expression: self.expression()?, message: self.string()? })
    }

    fn expression(&mut self) -> Read<ExpressionRange> {
        let length = self.long()?;
        let encoded = self.bytes(length as usize)?;
        let mut terms = Terms::new(encoded);
        let is_stray =
            |term| matches!(term, Term::Symbol(index) | Term::BankOfSymbol(index) if index >= self.symbols);
        if terms.any(is_stray) || !terms.finished() {
            return Err("an expression cannot be decoded");
        }
        let start = self.expressions.len() as u32;
        self.expressions.extend_from_slice(encoded);
        Ok(ExpressionRange { start, end: start + length })
    }
}
