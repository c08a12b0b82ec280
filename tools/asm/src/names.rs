//! Every spelling is hashed once, where it is read. From then on it is a number, which also indexes its symbol.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::keyword::Keyword;
use crate::symbols::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub const PC: Self = Self(0);
    pub const GLOBAL_SCOPE: Self = Self(1);
    pub const LOCAL_SCOPE: Self = Self(2);
    pub const RS: Self = Self(3);
    pub const MAIN_CHARMAP: Self = Self(4);
    const FIRST: [&'static str; 5] = ["@", ".", "..", "_RS", "main"];
}

/// What a spelling is, whatever has been defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Keyword(Keyword),
    Plain,
    /// `.loop`
    Relative,
    /// `Function.loop`
    Qualified,
    /// `ld.loop`, which is an error unless it is marked with `#`.
    AfterKeyword,
    /// Ends with its dot, or has several.
    Malformed,
}

struct Entry {
    start: u32,
    end: u32,
    hash: u32,
    shape: Shape,
    symbol: Symbol,
}

pub struct Names {
    spellings: Vec<u8>,
    entries: Vec<Entry>,
    table: HashTable<Name>,
}

/// The table takes its bucket from the low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Names {
    pub fn new() -> Self {
        // Enough for a file and the usual hardware definitions; pages that stay untouched cost nothing.
        const EXPECTED: usize = 1700;
        let mut names = Self {
            spellings: Vec::with_capacity(EXPECTED * 16),
            entries: Vec::with_capacity(EXPECTED),
            table: HashTable::with_capacity(EXPECTED),
        };
        for spelling in Name::FIRST {
            names.intern(spelling.as_bytes());
        }
        names
    }

    #[inline]
    pub fn intern(&mut self, spelling: &[u8]) -> Name {
        let mut hasher = FxHasher::default();
        hasher.write(spelling);
        let hash = hasher.finish() as u32;
        match self.table.find(widen(hash), |&name| self.bytes(name) == spelling) {
            Some(&name) => name,
            None => self.insert(spelling, hash),
        }
    }

    #[inline(never)]
    fn insert(&mut self, spelling: &[u8], hash: u32) -> Name {
        let name = Name(self.entries.len() as u32);
        let start = self.spellings.len() as u32;
        self.spellings.extend_from_slice(spelling);
        let end = self.spellings.len() as u32;
        self.entries.push(Entry { start, end, hash, shape: shape_of(spelling), symbol: Symbol::default() });
        self.table.insert_unique(widen(hash), name, |other| widen(self.entries[other.0 as usize].hash));
        name
    }

    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        let entry = &self.entries[name.0 as usize];
        &self.spellings[entry.start as usize..entry.end as usize]
    }

    pub fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(name))
    }

    #[inline]
    pub fn shape(&self, name: Name) -> Shape {
        self.entries[name.0 as usize].shape
    }

    pub fn all(&self) -> impl Iterator<Item = Name> + use<> {
        (0..self.entries.len() as u32).map(Name)
    }

    pub fn memory(&self) -> usize {
        self.spellings.len() + self.entries.len() * size_of::<Entry>()
    }
}

impl std::ops::Index<Name> for Names {
    type Output = Symbol;

    #[inline]
    fn index(&self, name: Name) -> &Symbol {
        &self.entries[name.0 as usize].symbol
    }
}

impl std::ops::IndexMut<Name> for Names {
    #[inline]
    fn index_mut(&mut self, name: Name) -> &mut Symbol {
        &mut self.entries[name.0 as usize].symbol
    }
}

fn shape_of(spelling: &[u8]) -> Shape {
    let Some(dot) = spelling.iter().position(|&byte| byte == b'.') else {
        return Keyword::find(spelling).map_or(Shape::Plain, Shape::Keyword);
    };
    let local = &spelling[dot + 1..];
    match spelling {
        b"." | b".." => Shape::Plain,
        _ if local.is_empty() || local.contains(&b'.') => Shape::Malformed,
        _ if dot == 0 => Shape::Relative,
        _ if Keyword::find(&spelling[..dot]).is_some() => Shape::AfterKeyword,
        _ => Shape::Qualified,
    }
}
