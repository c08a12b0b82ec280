//! Linker scripts, which fix the banks and addresses of sections.

mod words;

use std::path::Path;

use cartwright_base::{Diagnostic, Files, Place, closest};
use cartwright_object::{Constraint, SectionType};
use rustc_hash::FxHashMap;

use self::words::Word::{self, Comma, Keyword, Number, Text};
use crate::program::Program;
use crate::report::Report;
use crate::{LinkOptions, options};

const DEEPEST_INCLUDE: usize = 64;
const MOST_INCLUDES: usize = 10_000;
const DIRECTIVES: [&str; 5] = ["ORG", "ALIGN", "DS", "FLOATING", "INCLUDE"];

pub fn apply(
    files: &dyn Files,
    path: &Path,
    program: &mut Program<'_>,
    options: &LinkOptions,
    report: &mut Report<'_>,
) {
    let addresses = FxHashMap::default();
    let mut script = Script { files, program, options, region: None, floating: None, addresses, includes: 0 };
    script.read(path, None, 0, report);
}

struct Script<'a, 'b> {
    files: &'a dyn Files,
    program: &'a mut Program<'b>,
    options: &'a LinkOptions,
    /// The current type and, unless it floats, bank.
    region: Option<(SectionType, Option<u32>)>,
    /// The alignment of the next section, while the address floats.
    floating: Option<Constraint>,
    /// How far each bank has been filled.
    addresses: FxHashMap<(SectionType, u32), u32>,
    includes: usize,
}

type Outcome<T = ()> = Result<T, Diagnostic>;

fn refuse<T>(message: impl Into<String>, remedy: impl Into<String>) -> Outcome<T> {
    Err(Diagnostic::error(message).help(remedy))
}

impl Script<'_, '_> {
    fn read(&mut self, path: &Path, named_at: Option<&Place>, depth: usize, report: &mut Report<'_>) {
        let source = match self.files.require(path, named_at).and_then(|file| file.text()) {
            Ok(source) => source,
            Err(error) => return report.add(error, None),
        };
        let mut start = 0;
        for line in source.as_str().split(['\n', '\r']) {
            let place =
                source.span(start + line.len() - line.trim_start().len()..start + line.trim_end().len());
            start += line.len() + 1;
            let mut too_large = false;
            let outcome = words::words(line, &mut too_large).and_then(|words| match &words[..] {
                [Keyword(word), Text(path)] if word == "INCLUDE" => self.include(path, &place, depth, report),
                _ => self.line(&words),
            });
            let warn = || "this number does not fit in 32 bits, and counts as 0".to_owned();
            let warning =
                too_large.then(|| self.options.warnings.check(options::LARGE_CONSTANT, warn)).flatten();
            warning.into_iter().chain(outcome.err()).for_each(|it| report.add(it.at(place.clone()), None));
            if self.includes > MOST_INCLUDES {
                return;
            }
        }
    }

    fn include(&mut self, path: &str, place: &Place, depth: usize, report: &mut Report<'_>) -> Outcome {
        self.includes += 1;
        if depth >= DEEPEST_INCLUDE || self.includes > MOST_INCLUDES {
            self.includes = MOST_INCLUDES + 1;
            let message =
                format!("this goes past the limit of {MOST_INCLUDES} includes, {DEEPEST_INCLUDE} deep");
            return refuse(message, "look for a script that includes itself");
        }
        self.read(Path::new(path), Some(place), depth + 1, report);
        Ok(())
    }

    fn line(&mut self, words: &[Word]) -> Outcome {
        let (first, rest) = match words {
            [] => return Ok(()),
            [Text(name)] => return self.section(name, false),
            [Text(name), Keyword(word)] if word == "OPTIONAL" => return self.section(name, true),
            [Keyword(first), rest @ ..] => (first.as_str(), rest),
            _ => {
                return refuse(
                    "this line is not a directive",
                    "write one section's name in quotes, or a keyword",
                );
            }
        };
        match (SectionType::ALL.into_iter().find(|kind| kind.name() == first), first, rest) {
            (Some(kind), _, []) => self.select(kind, None, false),
            (Some(kind), _, &[Number(bank)]) => self.select(kind, Some(bank), false),
            (Some(kind), _, [Keyword(word)]) if word == "FLOATING" => self.select(kind, None, true),
            (_, "FLOATING", []) => self.region().map(|_| self.floating = Some(Constraint::default())),
            (_, "ORG", &[Number(address)]) => self.origin(address),
            (_, "ALIGN", &[Number(bits)]) => self.align(bits, 0),
            (_, "ALIGN", &[Number(bits), Comma, Number(offset)]) => self.align(bits, offset),
            (_, "DS", &[Number(length)]) => self.advance(length),
            (None, ..) if !DIRECTIVES.contains(&first) => {
                let known = SectionType::ALL.map(SectionType::name).into_iter().chain(DIRECTIVES);
                Err(Diagnostic::error(format!("`{first}` is not a directive")).suggest(first, known))
            }
            _ => refuse(
                format!("`{first}` cannot be followed by this"),
                "write `ROMX 2`, `ROMX FLOATING`, `ORG $150`, `ALIGN 8, 0`, `DS 16` or `INCLUDE \"file\"`",
            ),
        }
    }

    fn region(&self) -> Outcome<(SectionType, Option<u32>)> {
        self.region
            .map_or_else(|| refuse("no bank has been chosen yet", "start with one, such as `ROM0`"), Ok)
    }

    /// The current type, and the address reached in the current bank.
    fn address(&mut self) -> Outcome<(SectionType, &mut u32)> {
        let (kind, Some(bank)) = self.region()? else {
            return refuse("a floating bank has no addresses", "give the bank a number");
        };
        Ok((kind, self.addresses.entry((kind, bank)).or_insert(kind.start())))
    }

    fn select(&mut self, kind: SectionType, bank: Option<u32>, floats: bool) -> Outcome {
        let (first, last) = self.options.banks_of(kind).into_inner();
        let floats = floats && first != last;
        self.region = Some((kind, (!floats).then(|| bank.unwrap_or(first).clamp(first, last))));
        self.floating = floats.then(Constraint::default);
        let banks = format!("give a bank from {first} to {last}");
        match bank {
            None if first != last && !floats => refuse(format!("{kind} has several banks"), banks),
            Some(bank) if !(first..=last).contains(&bank) => {
                refuse(format!("{kind} has no bank {bank}"), banks)
            }
            _ => Ok(()),
        }
    }

    fn origin(&mut self, wanted: u32) -> Outcome {
        let options = self.options;
        let (kind, address) = self.address()?;
        if !(*address..options.end_of(kind)).contains(&wanted) {
            let remedy = format!(
                "it has reached ${address:04X}, and {kind} ends at ${:04X}",
                options.end_of(kind) - 1
            );
            return refuse(format!("the address cannot move to ${wanted:04X}"), remedy);
        }
        *address = wanted;
        self.floating = None;
        Ok(())
    }

    fn align(&mut self, bits: u32, offset: u32) -> Outcome {
        self.region()?;
        if let Some(floating) = self.floating.filter(|_| bits >= 16) {
            return self.origin(floating.align_offset);
        }
        if bits > 16 || (bits < 16 && offset >= 1 << bits) {
            return refuse(
                "there is no such alignment",
                "give up to 16 bits, and an offset that fits in them",
            );
        }
        let wanted = Constraint { address: None, align_bits: bits as u8, align_offset: offset };
        if let Some(floating) = &mut self.floating {
            *floating = wanted;
            return Ok(());
        }
        let address = *self.address()?.1;
        self.advance(offset.wrapping_sub(address) & wanted.mask())
    }

    fn advance(&mut self, length: u32) -> Outcome {
        if let Some(floating) = &mut self.floating {
            floating.align_offset = floating.align_offset.wrapping_add(length) & floating.mask();
            return Ok(());
        }
        let options = self.options;
        let (kind, address) = self.address()?;
        let (start, room) = (*address, options.end_of(kind) - *address);
        *address += length.min(room);
        if length <= room {
            return Ok(());
        }
        refuse(
            format!("this runs {} bytes past the end of {kind}", length - room),
            format!(
                "it needs {length} bytes from ${start:04X}; move it, or something before it, to another bank"
            ),
        )
    }

    fn section(&mut self, name: &str, optional: bool) -> Outcome {
        let (kind, bank) = self.region()?;
        let name = name.split('\0').next().unwrap_or_default();
        let Some(&index) = self.program.by_name.get(name) else {
            if optional {
                return Ok(());
            }
            let near = closest(name, self.program.groups.iter().map(|group| group.name));
            let remedy = near
                .map_or("link its object, or add `OPTIONAL`".into(), |it| format!("did you mean \"{it}\"?"));
            return refuse(format!("there is no section \"{name}\""), remedy);
        };
        let wanted = match self.floating {
            Some(floating) => floating,
            None => Constraint { address: Some(*self.address()?.1), ..Constraint::default() },
        };
        let group = &mut self.program.groups[index];
        let conflict = match (group.bank, bank, wanted.address) {
            _ if group.kind != kind => Some(format!("in {}, not {kind}", group.kind)),
            (Some(own), Some(bank), _) if own != bank => Some(format!("in bank {own}, not {bank}")),
            (.., Some(address)) if !group.constraint.allows(address) => {
                Some(format!("{}, not {wanted}", group.constraint))
            }
            _ => None,
        };
        (group.bank, group.constraint) = (bank, wanted);
        let size = group.size;
        self.advance(size)?;
        conflict.map_or(Ok(()), |conflict| {
            refuse(
                format!("section \"{name}\" is declared {conflict}"),
                "make the script and the source agree",
            )
        })
    }
}
