//! All the objects as one: sections merged by name, and exports gathered.

use std::collections::hash_map::Entry;

use cartwright_base::Diagnostic;
use cartwright_object::{Constraint, Definition, Merge, Object, Section, SectionType};
use rustc_hash::FxHashMap;

use crate::report::{Report, Site};

/// The sections of one name. Once placed, it has a bank and an address.
pub struct Group<'a> {
    pub name: &'a str,
    pub site: Site,
    pub kind: SectionType,
    pub merge: Merge,
    pub size: u32,
    pub bank: Option<u32>,
    pub constraint: Constraint,
    pieces: u32,
}

impl Group<'_> {
    pub fn address(&self) -> u32 {
        self.constraint.address.unwrap_or(self.kind.start())
    }

    pub fn bank(&self) -> u32 {
        self.bank.unwrap_or(*self.kind.banks().start())
    }
}

/// Where one object's section lies in its group.
#[derive(Clone, Copy)]
pub struct Piece {
    pub group: usize,
    pub offset: u32,
    /// How many pieces joined the group before it.
    pub rank: u32,
}

pub struct Program<'a> {
    pub objects: &'a [Object],
    pub groups: Vec<Group<'a>>,
    pub by_name: FxHashMap<&'a str, usize>,
    /// By object, then section.
    pub pieces: Vec<Vec<Piece>>,
    /// Each with its object.
    pub exports: FxHashMap<&'a str, (usize, Definition)>,
}

impl<'a> Program<'a> {
    pub fn merge(objects: &'a [Object], report: &mut Report<'_>) -> Self {
        let (by_name, exports) = (FxHashMap::default(), FxHashMap::default());
        let mut program = Self { objects, groups: Vec::new(), by_name, pieces: Vec::new(), exports };
        for (index, object) in objects.iter().enumerate() {
            for symbol in &object.symbols {
                if let Some(definition) = symbol.definition.filter(|definition| definition.exported) {
                    program.export(&symbol.name, index, definition, report);
                }
            }
            let pieces = object.sections.iter().map(|section| program.join(index, section, report)).collect();
            program.pieces.push(pieces);
        }
        program
    }

    fn export(&mut self, name: &'a str, object: usize, definition: Definition, report: &mut Report<'_>) {
        let Some((other_object, other)) = self.exports.insert(name, (object, definition)) else { return };
        if (definition.section, other.section, definition.value) != (None, None, other.value) {
            report.conflict(
                Diagnostic::error(format!("`{name}` is exported twice"))
                    .help("rename one of them, or end one label with a single colon"),
                Site { object, origin: definition.origin },
                "the other is here",
                Site { object: other_object, origin: other.origin },
            );
        }
    }

    fn join(&mut self, object: usize, section: &'a Section, report: &mut Report<'_>) -> Piece {
        let site = Site { object, origin: section.origin };
        let &Section { ref name, kind, merge, size, bank, .. } = section;
        let index = match self.by_name.entry(name) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                if merge == Merge::Union && kind.is_rom() {
                    report.error(site, format!("section \"{name}\" is a `UNION` in ROM"), "use `FRAGMENT`");
                }
                let group = *entry.insert(self.groups.len());
                self.groups.push(Group {
                    name,
                    site,
                    kind,
                    merge,
                    size,
                    bank,
                    constraint: section.constraint(),
                    pieces: 1,
                });
                return Piece { group, offset: 0, rank: 0 };
            }
        };
        let group = &mut self.groups[index];
        let offset = if merge == Merge::Fragment { group.size } else { 0 };
        let piece = Piece { group: index, offset, rank: group.pieces };
        let conflict = match (group.bank, bank, group.constraint.and(section.constraint(), offset)) {
            _ if group.merge != merge => " with another of `UNION`, `FRAGMENT` or neither".to_owned(),
            _ if merge == Merge::Never => String::new(),
            _ if group.kind != kind => format!(" in {}", group.kind),
            (Some(old), Some(new), _) if old != new => format!(" in bank {old}"),
            (_, _, None) => format!(" {}", group.constraint),
            (old, new, Some(combined)) => {
                (group.bank, group.constraint) = (old.or(new), combined);
                group.size = group.size.max(offset.saturating_add(size));
                group.pieces += 1;
                return piece;
            }
        };
        let error = Diagnostic::error(format!(
            "section \"{name}\" is also declared{conflict} in another object"
        ))
        .help(
            "rename one of them, or make both `SECTION FRAGMENT` or `SECTION UNION` with places that agree",
        );
        report.conflict(error, site, "the other is here", group.site);
        piece
    }

    pub fn group_of(&self, object: usize, section: u32) -> &Group<'a> {
        &self.groups[self.pieces[object][section as usize].group]
    }

    /// A constant's value, or a label's address.
    pub fn value_of(&self, object: usize, definition: Definition) -> i32 {
        let start = definition.section.map_or(0, |section| {
            self.group_of(object, section).address() + self.pieces[object][section as usize].offset
        });
        definition.value.wrapping_add(start as i32)
    }
}
