//! Character maps: from pieces of text to the numbers that stand for them in the ROM.

use rustc_hash::FxHashMap;

use crate::assembler::Assembler;
use crate::names::Name;
use crate::value::Text;
use crate::warnings;

#[derive(Clone, Default)]
struct Node {
    values: Box<[i32]>,
    parent: u32,
    byte: u8,
    has_children: bool,
}

/// A trie, whose root is node 0.
#[derive(Clone)]
pub struct Charmap {
    pub name: Name,
    nodes: Vec<Node>,
    edges: FxHashMap<(u32, u8), u32>,

    /// Roughly the bytes that it takes.
    pub size: usize,
}

impl Charmap {
    fn new(name: Name) -> Self {
        Self { name, nodes: vec![Node::default()], edges: FxHashMap::default(), size: 0 }
    }

    /// The values of exactly this text; none if it has no entry.
    pub fn get(&self, text: &[u8]) -> &[i32] {
        let node = text.iter().try_fold(0, |node, &byte| self.edges.get(&(node, byte)).copied());
        node.map_or(&[], |node| &self.nodes[node as usize].values)
    }

    /// The length and values of the longest entry that `text` starts with.
    #[inline]
    fn longest(&self, text: &[u8]) -> Option<(usize, &[i32])> {
        let (mut node, mut found) = (0, None);
        for (index, &byte) in text.iter().enumerate() {
            if !self.nodes[node as usize].has_children {
                break;
            }
            let Some(&child) = self.edges.get(&(node, byte)) else { break };
            node = child;
            let values = &*self.nodes[node as usize].values;
            if !values.is_empty() {
                found = Some((index + 1, values));
            }
        }
        found
    }

    /// Returns whether the text had an entry already.
    fn insert(&mut self, text: &[u8], values: Box<[i32]>) -> bool {
        let mut node = 0;
        for &byte in text {
            self.nodes[node as usize].has_children = true;
            node = *self.edges.entry((node, byte)).or_insert_with(|| {
                self.nodes.push(Node { parent: node, byte, ..Node::default() });
                self.size += 2 * size_of::<Node>();
                self.nodes.len() as u32 - 1
            });
        }
        self.size += size_of_val(&*values);
        !std::mem::replace(&mut self.nodes[node as usize].values, values).is_empty()
    }

    pub fn entries(&self, wanted: impl Fn(&[i32]) -> bool) -> impl Iterator<Item = (Vec<u8>, &[i32])> {
        self.nodes.iter().filter(move |node| !node.values.is_empty() && wanted(&node.values)).map(|last| {
            let parent = |node: &&Node| (node.parent != 0).then(|| &self.nodes[node.parent as usize]);
            let mut text: Vec<u8> = std::iter::successors(Some(last), parent).map(|node| node.byte).collect();
            text.reverse();
            (text, &*last.values)
        })
    }
}

pub struct Charmaps {
    pub all: Vec<Charmap>,
    pub saved: Vec<usize>,
    by_name: FxHashMap<Name, usize>,
    current: usize,
    /// The result of the last conversion.
    pub values: Vec<i32>,
}

impl Charmaps {
    pub fn new() -> Self {
        let (all, by_name) = (vec![Charmap::new(Name::MAIN_CHARMAP)], [(Name::MAIN_CHARMAP, 0)]);
        Self {
            all,
            saved: Vec::new(),
            by_name: by_name.into_iter().collect(),
            current: 0,
            values: Vec::new(),
        }
    }

    #[inline]
    pub fn current(&self) -> &Charmap {
        &self.all[self.current]
    }
}

/// The length of the UTF-8 character that `text` starts with, or `Err` with that of a broken one.
#[inline]
pub fn character_length(text: &[u8]) -> Result<usize, usize> {
    if text[0].is_ascii() {
        return Ok(1);
    }
    let chunk = text[..text.len().min(4)].utf8_chunks().next().ok_or(1usize)?;
    // A broken character takes in the byte that broke it.
    let broken = || text.len().min(chunk.invalid().len() + usize::from((0xC2..=0xF4).contains(&text[0])));
    chunk.valid().chars().next().map(char::len_utf8).ok_or_else(broken)
}

impl Assembler<'_> {
    fn find_charmap(&mut self, name: Name) -> Option<usize> {
        let found = self.charmaps.by_name.get(&name).copied();
        if found.is_none() {
            let written = self.names.text(name).into_owned();
            let known =
                |this: &Self| this.charmaps.all.iter().map(|it| this.names.text(it.name).into()).collect();
            let remedy = self.near_miss(&written, known).unwrap_or("make it with `NEWCHARMAP` first".into());
            self.error(format!("there is no charmap `{written}`"), &remedy);
        }
        found
    }

    pub fn new_charmap(&mut self, name: Name, base: Option<Name>) {
        let base = base.and_then(|base| self.find_charmap(base));
        if self.charmaps.by_name.contains_key(&name) {
            let message = format!("there is already a charmap `{}`", self.names.text(name));
            return self.error(message, "switch to it with `SETCHARMAP`");
        }
        let charmap =
            base.map_or(Charmap::new(name), |base| Charmap { name, ..self.charmaps.all[base].clone() });
        self.keep(charmap.size + size_of::<Charmap>());
        self.charmaps.current = self.charmaps.all.len();
        self.charmaps.by_name.insert(name, self.charmaps.current);
        self.charmaps.all.push(charmap);
    }

    pub fn set_charmap(&mut self, name: Name) {
        self.charmaps.current = self.find_charmap(name).unwrap_or(self.charmaps.current);
    }

    pub fn push_charmap(&mut self) {
        self.keep(size_of::<usize>());
        self.charmaps.saved.push(self.charmaps.current);
    }

    pub fn pop_charmap(&mut self) {
        match self.charmaps.saved.pop() {
            Some(index) => self.charmaps.current = index,
            None => self.error("this `POPC` has no `PUSHC`", "remove it, or push the charmap first"),
        }
    }

    pub fn map_text(&mut self, text: Text, values: Vec<i32>) {
        const LONGEST_ENTRY: usize = 1 << 12;
        match text.range().len() {
            0 => return self.error("an empty string cannot be mapped", "give at least one character"),
            LONGEST_ENTRY.. => return self.past_limit(&format!("{LONGEST_ENTRY} bytes for a charmap entry")),
            _ => {}
        }
        let charmap = &mut self.charmaps.all[self.charmaps.current];
        let before = charmap.size;
        let replaced = charmap.insert(&self.strings[text.range()], values.into());
        let growth = charmap.size - before;
        self.keep(growth);
        if replaced {
            let shown = self.shown(text).into_owned();
            self.warn(warnings::CHARMAP_REDEF, || format!("{shown:?} was already mapped"));
        }
    }

    /// Leaves the values of a text in `charmaps.values`.
    #[inline]
    pub fn convert(&mut self, text: Text) {
        self.convert_pieces(text, |_| {});
    }

    /// As `convert`, showing `each` each piece that has been matched.
    pub fn convert_pieces(&mut self, mut text: Text, mut each: impl FnMut(Text)) {
        self.charmaps.values.clear();
        self.spend_text(text.range().len());
        while text.start < text.end && self.allow_string(self.charmaps.values.len()) {
            let rest = &self.strings[text.range()];
            let length = match self.charmaps.all[self.charmaps.current].longest(rest) {
                Some((length, values)) => {
                    self.charmaps.values.extend_from_slice(values);
                    length
                }
                None => self.convert_unmapped(text),
            };
            let piece = Text { start: text.start, end: text.start + length as u32 };
            text.start = piece.end;
            each(piece);
        }
    }

    /// A character without an entry stands for its own bytes.
    #[inline]
    fn convert_unmapped(&mut self, text: Text) -> usize {
        let rest = self.bytes(text);
        let length = match character_length(rest) {
            Ok(length) => length,
            // RGBDS lets a string end in the middle of a character.
            Err(_) if rest.len() < 4 && str::from_utf8(rest).is_err_and(|it| it.error_len().is_none()) => {
                rest.len()
            }
            Err(_) => {
                self.error(
                    "this string is not UTF-8",
                    "save the file as UTF-8, or map these bytes with `CHARMAP`",
                );
                1
            }
        };
        let character = Text { start: text.start, end: text.start + length as u32 };
        // The bytes are signed, which shows in `DW` and `DL`.
        self.charmaps
            .values
            .extend(self.strings[character.range()].iter().map(|&byte| i32::from(byte as i8)));
        let charmap = self.charmaps.current();
        if charmap.nodes.len() > 1 || charmap.name != Name::MAIN_CHARMAP {
            let warning =
                if charmap.nodes.len() > 1 { warnings::UNMAPPED_CHAR } else { warnings::EMPTY_CHARMAP };
            let message = || {
                format!("{:?} is not in charmap `{}`", self.shown(character), self.names.text(charmap.name))
            };
            if let Some(diagnostic) = self.settings.warnings.check(warning, message) {
                self.report(diagnostic);
            }
        }
        length
    }
}
