//! One tree for both of Tiled's syntaxes, in the shape of the XML one.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;

use cartwright_base::{Diagnostic, Place, SourceFile, SourceText, sibling};
use cartwright_gfx::Rgba;
use cartwright_records::Entry;

use super::json;

const LARGEST_FILE_MIB: usize = 64;
const DEEPEST: usize = 64;
/// No coordinate, in pixels or in tiles, is further from 0. That keeps all sums of them in range.
pub(super) const FURTHEST: f64 = (1 << 24) as f64;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub tag: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
    pub text: String,
    pub place: Place,
    pub spans: Spans,
    /// The properties that it has from its class.
    pub defaults: Option<Rc<[Entry]>>,
}

#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub name: String,
    pub value: String,
    /// Where the file has the value, without quotation marks.
    pub span: Option<Range<usize>>,
}

impl Attribute {
    /// One that is not written in the file as it is here.
    pub fn derived(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.to_owned(), value: value.into(), span: None }
    }
}

/// Where the parts of a node are in its file, for edits.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub whole: Range<usize>,
    /// Its `text`, if that is written in one piece.
    pub text: Option<Range<usize>>,
    /// The place for one more layer or object. An element that closes itself has none.
    pub end_of_children: Option<usize>,
}

impl Node {
    /// Reads a file whose root must be `tag`.
    pub fn read(file: &SourceFile, tag: &str) -> Result<Self, Diagnostic> {
        if file.bytes().len() > LARGEST_FILE_MIB << 20 {
            return Err(Diagnostic::error(format!("this file is past the limit of {LARGEST_FILE_MIB} MiB"))
                .at(file.whole())
                .help("split the map, or choose a compressed tile layer format in its properties"));
        }
        let source = file.text()?;
        let wrong = |found: &str| {
            Diagnostic::error(format!("expected a Tiled {tag}, but this is {found}")).at(file.whole()).help(
                match tag {
                    "map" => "give a map saved by Tiled (.tmx, .tmj or .json), a .memap or a .png".to_owned(),
                    _ => format!("refer to a {tag} saved by Tiled"),
                },
            )
        };
        let root = match source.as_str().trim_start().chars().next() {
            Some('<') => from_xml(&source)?,
            Some('{') => json::read(file, &source, tag)?,
            Some(_) => return Err(wrong("neither XML nor a JSON object")),
            None => return Err(wrong("an empty file")),
        };
        if root.tag == tag { Ok(root) } else { Err(wrong(&format!("a `{}`", root.tag))) }
    }

    pub fn new(tag: &str, place: Place) -> Self {
        Self {
            tag: tag.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            place,
            spans: Spans::default(),
            defaults: None,
        }
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// The value of an attribute that is there and not empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.attribute(name)?.value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn is_visible(&self) -> bool {
        !matches!(self.get("visible"), Some("0" | "false"))
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.get(name), Some("1" | "true"))
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place.clone())
    }

    pub fn damaged(&self, message: impl Into<String>) -> Diagnostic {
        self.error(message).help("correct it, or save the file again from Tiled")
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Diagnostic>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let Some(text) = self.get(name) else { return Ok(None) };
        let plain = text.trim().strip_suffix(".0").unwrap_or(text.trim());
        plain.parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            let (low, high) = (range.start(), range.end());
            self.damaged(format!("`{name}` is `{text:.40}`, but must be a number from {low} to {high}"))
        })
    }

    pub fn required(&self, name: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
        self.number(name, range)?.ok_or_else(|| self.damaged(format!("this {} has no `{name}`", self.tag)))
    }

    /// A position or a length, which is 0 if it is left out.
    pub fn coordinate(&self, name: &str) -> Result<f64, Diagnostic> {
        Ok(self.number(name, -FURTHEST..=FURTHEST)?.unwrap_or(0.0))
    }

    /// `#RRGGBB` or `#AARRGGBB`.
    pub fn colour(&self, name: &str) -> Result<Option<Rgba>, Diagnostic> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let digits = text.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, r, g, b])) => Ok(Some(Rgba::rgb(r, g, b))),
            (8, Ok([a, r, g, b])) => Ok(Some(Rgba::new(r, g, b, a))),
            _ => Err(self.damaged(format!("`{name}` is `{text:.40}`, which is not a colour"))),
        }
    }

    /// The file that an attribute names.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(sibling(self.place.path(), self.get(name)?))
    }

    /// Its class's properties and then its own, keeping the last of each name.
    pub fn properties(&self) -> Vec<Entry> {
        let mut entries = [self.defaults.as_deref().unwrap_or_default(), &self.own_properties()].concat();
        let mut seen = HashSet::new();
        entries.reverse();
        entries.retain(|entry| seen.insert(entry.name.to_lowercase()));
        entries.reverse();
        entries
    }

    /// A member of a class is named `outer.inner`, and a list's items are joined by `|`.
    pub fn own_properties(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for property in self.all("properties").flat_map(|list| list.all("property")) {
            let name = property.name().trim();
            if property.get("type") == Some("class") {
                let members = property.own_properties().into_iter();
                entries.extend(
                    members.map(|member| Entry { name: format!("{name}.{}", member.name), ..member }),
                );
            } else {
                entries.push(Entry {
                    name: name.to_owned(),
                    text: property.value(),
                    place: property.place.clone(),
                });
            }
        }
        entries
    }

    fn value(&self) -> String {
        match self.get("type") {
            Some("list") => self.all("item").map(Self::value).collect::<Vec<_>>().join("|"),
            _ => self.get("value").unwrap_or(&self.text).to_owned(),
        }
    }
}

fn from_xml(source: &SourceText) -> Result<Node, Diagnostic> {
    check_depth(source)?;
    let text = source.as_str().trim_start();
    let skipped = source.as_str().len() - text.len();
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let (row, column) = (error.pos().row as usize, error.pos().col as usize);
        let is_cut_short =
            matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let offset = if is_cut_short { text.trim_end().len() } else { offset_of(text, row, column) };
        Diagnostic::error(format!("this is not well-formed XML: {error}"))
            .at(source.span(skipped + offset..skipped + offset + 1))
            .help("correct it, or save the file again from Tiled")
    })?;
    Ok(convert(document.root_element(), source, skipped))
}

/// The offset of a line and column, both from 1.
pub(super) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start + text[start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(super) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The XML parser recurses, so depth is bounded before it runs.
fn check_depth(source: &SourceText) -> Result<(), Diagnostic> {
    let text = source.as_str();
    let mut depth = 0usize;
    for (start, _) in text.match_indices('<') {
        let tag = text[start + 1..].split('<').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(Diagnostic::error(format!("this element is nested more than {DEEPEST} deep"))
                .at(source.span(start..start + 1))
                .help("put fewer groups inside each other"));
        }
    }
    Ok(())
}

fn convert(element: roxmltree::Node, source: &SourceText, skipped: usize) -> Node {
    let in_file = |range: Range<usize>| skipped + range.start..skipped + range.end;
    let (tag, whole) = (element.tag_name().name(), in_file(element.range()));
    let mut node = Node::new(tag, source.span(whole.clone()));
    let attribute = |pair: roxmltree::Attribute| Attribute {
        span: Some(in_file(pair.range_value())),
        ..Attribute::derived(pair.name(), pair.value())
    };
    node.attributes = element.attributes().map(attribute).collect();
    let written = source.as_str().get(whole.clone()).filter(|written| !written.ends_with("/>"));
    let only_child = element.first_child().filter(|child| child.next_sibling().is_none());
    node.spans = Spans {
        text: only_child.filter(roxmltree::Node::is_text).map(|text| in_file(text.range())),
        end_of_children: written
            .and_then(|written| Some(whole.start + written.rsplit_once("</")?.0.trim_end().len())),
        whole,
    };
    let children = element.children().filter(roxmltree::Node::is_element);
    if matches!(tag, "data" | "chunk") && children.clone().any(|child| child.has_tag_name("tile")) {
        // An element for each tile would cost a hundred times the memory of its number.
        node.text = children.map(|tile| tile.attribute("gid").unwrap_or("0")).collect::<Vec<_>>().join(",");
    } else {
        node.text =
            element.children().filter(roxmltree::Node::is_text).filter_map(|child| child.text()).collect();
        node.children = children.map(|child| convert(child, source, skipped)).collect();
    }
    node
}
