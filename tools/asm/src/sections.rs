//! Which section is being written, and the rules for starting, merging and aligning one.

use cartwright_base::Diagnostic;
use cartwright_object::{Constraint, Merge, Section, SectionType};
use rustc_hash::FxHashMap;

use crate::assembler::Assembler;
use crate::names::Name;
use crate::report::Location;
use crate::symbols::{Label, Scope};
use crate::warnings;

pub struct Declaration {
    pub name: Name,
    pub kind: SectionType,
    pub merge: Merge,
    pub bank: Option<u32>,
    pub constraint: Constraint,
}

#[derive(Clone, Copy)]
struct Union {
    start: u32,
    end: u32,
}

/// What `PUSHS` saves.
#[derive(Default)]
pub struct Position {
    /// The section that receives the bytes.
    pub section: Option<u32>,
    /// The section that a `LOAD` block's labels belong to, and the scope around the block.
    pub load: Option<(u32, Scope)>,
    /// In the section that labels belong to.
    pub offset: u32,
    unions: Vec<Union>,
}

#[derive(Default)]
pub struct Sections {
    pub current: Position,
    pub saved: Vec<(Position, Scope)>,
    by_name: FxHashMap<Name, u32>,
    /// For each section of the object: its name, where it was declared, and how often `saved` holds that name.
    notes: Vec<(Name, Option<Location>, u32)>,
}

impl Sections {
    pub fn find(&self, name: Name) -> Option<u32> {
        self.by_name.get(&name).copied()
    }

    fn is_saved(&self, name: Name) -> bool {
        self.find(name).is_some_and(|index| self.notes[index as usize].2 > 0)
    }

    fn count_saved(&mut self, position: &Position, change: i32) {
        if let Some(first) = position.section.and_then(|index| self.find(self.notes[index as usize].0)) {
            let count = &mut self.notes[first as usize].2;
            *count = count.wrapping_add_signed(change);
        }
    }
}

const NEEDS_SECTION: &str = "start one first, as in `SECTION \"Name\", ROM0`";

impl Assembler<'_> {
    /// What `@` is.
    #[inline]
    pub fn here(&self) -> Option<Label> {
        let Position { section, load, offset, .. } = self.sections.current;
        Some(Label { section: load.map(|(section, _)| section).or(section)?, offset })
    }

    pub fn require_section(&mut self) -> Option<u32> {
        if self.sections.current.section.is_none() {
            self.error("this is outside any section", NEEDS_SECTION);
        }
        self.sections.current.section
    }

    /// The size of a section that can grow no more.
    pub fn final_size(&self, name: Name) -> Option<u32> {
        let index = self.sections.find(name)?;
        let open = self.sections.current.section == Some(index)
            || self.here().is_some_and(|here| here.section == index)
            || self.sections.is_saved(name);
        let section = &self.object.sections[index as usize];
        (section.merge == Merge::Never && !open).then_some(section.size)
    }

    pub fn start_section(&mut self, declaration: Declaration) {
        if self.sections.is_saved(declaration.name) {
            let message =
                format!("section \"{}\" is waiting for a `POPS`", self.names.text(declaration.name));
            return self.fatal(message, "return to it with `POPS`, or use another name");
        }
        if declaration.merge == Merge::Union && declaration.kind.is_rom() {
            return self.error("a ROM section cannot be a `UNION`", "use `FRAGMENT` to join pieces of ROM");
        }
        self.close_open_load("SECTION");
        let (index, offset) = self.declare(declaration);
        self.leave_scope();
        self.sections.current = Position { section: Some(index), offset, ..Position::default() };
    }

    pub fn end_section(&mut self) {
        if self.require_section().is_none() {
            return self.halt();
        }
        self.close_open_load("ENDSECTION");
        self.leave_scope();
        self.sections.current = Position::default();
    }

    fn leave_scope(&mut self) -> Scope {
        if !self.sections.current.unions.is_empty() {
            self.fatal("the section changes inside a `UNION`", "close the union with `ENDU` first");
        }
        std::mem::take(&mut self.labels.scope)
    }

    pub fn push_section(&mut self) {
        self.keep(size_of::<(Position, Scope)>());
        let position = std::mem::take(&mut self.sections.current);
        self.sections.count_saved(&position, 1);
        self.sections.saved.push((position, std::mem::take(&mut self.labels.scope)));
    }

    pub fn pop_section(&mut self) {
        let Some((position, scope)) = self.sections.saved.pop() else {
            return self.fatal("this `POPS` has no `PUSHS`", "remove it, or push the section first");
        };
        self.release(size_of::<(Position, Scope)>());
        self.close_open_load("POPS");
        self.leave_scope();
        self.sections.count_saved(&position, -1);
        (self.sections.current, self.labels.scope) = (position, scope);
    }

    pub fn start_load(&mut self, declaration: Declaration) {
        if self.rom_section().is_none() {
            return;
        }
        if declaration.kind.is_rom() {
            return self
                .error("a `LOAD` block cannot be in ROM", "name the kind of RAM that it is copied to");
        }
        self.close_open_load("LOAD");
        let (index, offset) = self.declare(declaration);
        let scope = self.leave_scope();
        (self.sections.current.load, self.sections.current.offset) = (Some((index, scope)), offset);
    }

    pub fn end_load(&mut self) {
        let (Some((_, scope)), Some(section)) =
            (self.sections.current.load.take(), self.sections.current.section)
        else {
            return self.error("this `ENDL` has no `LOAD`", "remove it");
        };
        self.labels.scope = scope;
        self.sections.current.offset = self.object.sections[section as usize].size;
    }

    fn close_open_load(&mut self, by: &str) {
        if self.sections.current.load.is_some() {
            self.warn(warnings::UNTERMINATED_LOAD, || format!("{by} ends a `LOAD` block that has no `ENDL`"));
            self.end_load();
        }
    }

    /// After `[[`: a nameless piece that the linker joins to the current section.
    pub fn start_fragment_literal(&mut self) {
        let Some(parent) = self.rom_section().filter(|_| self.sections.current.load.is_none()) else {
            if self.sections.current.load.is_some() {
                self.error("a fragment literal cannot be in a `LOAD` block", "move it out, under a label");
            }
            return self.halt();
        };
        let name = self.sections.notes[parent].0;
        let parent = &mut self.object.sections[parent];
        parent.merge = Merge::Fragment;
        let (kind, bank) = (parent.kind, parent.bank.filter(|&bank| bank != 0));
        self.push_section();
        let piece =
            Declaration { name, kind, merge: Merge::Fragment, bank, constraint: Constraint::default() };
        self.sections.current.section = Some(self.add_section(piece));
    }

    /// The section, new or merged with its namesake, and the offset at which to go on.
    fn declare(&mut self, mut declaration: Declaration) -> (u32, u32) {
        self.check_declaration(&mut declaration);
        let Some(index) = self.sections.find(declaration.name) else {
            let name = declaration.name;
            let index = self.add_section(declaration);
            self.sections.by_name.insert(name, index);
            return (index, 0);
        };
        let section = &mut self.object.sections[index as usize];
        let offset = if declaration.merge == Merge::Union { 0 } else { section.size };
        let combined = section.constraint().and(declaration.constraint, offset);
        let conflict = match (section.bank, declaration.bank, combined) {
            _ if section.merge == Merge::Never && declaration.merge == Merge::Never => String::new(),
            _ if section.merge != declaration.merge => {
                " with another of `UNION`, `FRAGMENT` or neither".into()
            }
            _ if section.kind != declaration.kind => format!(" in {}", section.kind),
            (Some(old), Some(new), _) if old != new => format!(" in bank {old}"),
            (_, _, None) => format!(" {}", section.constraint()),
            (old, new, Some(combined)) => {
                section.bank = old.or(new);
                section.constrain(combined);
                return (index, offset);
            }
        };
        let mut error = Diagnostic::error(format!(
            "section \"{}\" is already declared{conflict}",
            section.name
        ))
        .help(
            "rename one of them, or make both `SECTION FRAGMENT` or `SECTION UNION` with places that agree",
        );
        if let Some(location) = self.sections.notes[index as usize].1 {
            error = error.related("first declared here", self.place_of(location));
        }
        self.report(error);
        self.halt();
        (index, offset)
    }

    fn check_declaration(&mut self, Declaration { kind, bank, constraint, .. }: &mut Declaration) {
        let (first, last) = kind.banks().into_inner();
        match *bank {
            Some(_) if first == last => self.error(format!("{kind} has no banks"), "remove `BANK[...]`"),
            Some(bank) if !kind.banks().contains(&bank) => {
                self.error(format!("{kind} has no bank {bank}"), &format!("its banks are {first} to {last}"));
            }
            None if first == last => *bank = Some(first),
            _ => {}
        }
        let (start, end) = (kind.start(), kind.start() + kind.largest_size() - 1);
        if let Some(address) = constraint.address {
            if !(start..=end).contains(&address) {
                let remedy = format!("give an address from ${start:04X} to ${end:04X}");
                self.error(format!("${address:04X} is not in {kind}"), &remedy);
            } else if !constraint.allows(address) {
                self.error(
                    format!("${address:04X} does not have this alignment"),
                    "give only one of the two",
                );
            }
            constraint.align_bits = 0;
        } else if start & constraint.mask() != 0 {
            let remedy = format!("align to {} bits at the most", start.trailing_zeros());
            self.error(format!("nothing in {kind} has this alignment"), &remedy);
            *constraint = Constraint { address: Some(0), ..Constraint::default() };
        } else if constraint.align_bits == 16 {
            (constraint.address, constraint.align_bits) = (Some(constraint.align_offset), 0);
        }
    }

    fn add_section(&mut self, Declaration { name, kind, merge, bank, constraint }: Declaration) -> u32 {
        self.sections.notes.push((name, self.location(), 0));
        let (origin, name) = (self.origin(), self.names.text(name).into_owned());
        self.keep(size_of::<Section>() + name.len());
        self.object.sections.push(Section { bank, ..Section::new(name, origin, kind, merge, constraint) });
        self.object.sections.len() as u32 - 1
    }

    /// How many bytes `DS ALIGN` must skip, as far as the section's own alignment tells.
    pub fn distance_to(&self, wanted: Constraint) -> u32 {
        let Some(here) = self.here() else { return 0 };
        let own = self.object.sections[here.section as usize].constraint();
        let (start, settled) =
            own.address.map_or((own.align_offset, own.mask()), |address| (address, 0xFFFF));
        wanted.align_offset.wrapping_sub(here.offset).wrapping_sub(start) & settled & wanted.mask()
    }

    pub fn align(&mut self, wanted: Constraint) {
        let Some(here) = self.require_section().and(self.here()) else { return };
        let section = &mut self.object.sections[here.section as usize];
        match section.constraint().and(wanted, here.offset) {
            Some(Constraint { address: None, align_bits: 16, align_offset }) => {
                section.constrain(Constraint { address: Some(align_offset), ..Constraint::default() });
            }
            Some(combined) => section.constrain(combined),
            None => {
                let start = section.constraint();
                let message =
                    format!("this is {} bytes into a section {start}, so not {wanted}", here.offset);
                self.error(message, "use `DS ALIGN[...]` to skip to such an address");
            }
        }
    }

    pub fn start_union(&mut self) {
        let Some(index) = self.require_section() else { return };
        if self.object.sections[index as usize].kind.is_rom() {
            return self.error("a `UNION` cannot be in ROM", "use it in a RAM section");
        }
        self.keep(size_of::<Union>());
        let start = self.sections.current.offset;
        self.sections.current.unions.push(Union { start, end: start });
    }

    /// `NEXTU`, or `ENDU` if it is the `last`.
    pub fn end_union_member(&mut self, last: bool) {
        let Position { unions, offset, .. } = &mut self.sections.current;
        let Some(union) = unions.last_mut() else {
            return self.error("this is outside any `UNION`", "start one with `UNION` first");
        };
        union.end = union.end.max(*offset);
        *offset = if last { union.end } else { union.start };
        if last {
            unions.pop();
        }
    }

    pub fn check_sections_at_end(&mut self) {
        if !self.sections.current.unions.is_empty() {
            self.error("the file ends inside a `UNION`", "close it with `ENDU`");
        }
        self.close_open_load("the end of the file");
        for index in 0..self.object.sections.len() {
            let Section { name, kind, size, .. } = &self.object.sections[index];
            let (most, location) = (kind.largest_size(), self.sections.notes[index].1);
            if let Some(location) = location.filter(|_| *size > most) {
                let error =
                    Diagnostic::error(format!("section \"{name}\" is {} bytes too large", size - most))
                        .at(self.place_of(location))
                        .note(format!("it holds {size} bytes, and {kind} has room for {most}"))
                        .help("split it into several sections");
                self.report(error);
            }
        }
    }
}
