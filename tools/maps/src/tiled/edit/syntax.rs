//! The smallest changes to Tiled's XML and to its JSON.

use std::ops::Range;

use cartwright_base::Diagnostic;

use super::TiledFile;
use crate::tiled::json_tree::{Json, Value};
use crate::tiled::node::Node;

pub(super) type Splice = (Range<usize>, String);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Xml,
    Json,
}

#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    Text(&'a str),
    Number(f64),
    Truth(bool),
}

impl Syntax {
    /// In XML, this lacks the quotation marks.
    pub fn value(self, value: Scalar) -> String {
        match (self, value) {
            (_, Scalar::Number(number)) => ((number * 1e6).round() / 1e6 + 0.0).to_string(),
            (Self::Xml, Scalar::Truth(truth)) => u8::from(truth).to_string(),
            (Self::Json, Scalar::Truth(truth)) => truth.to_string(),
            (Self::Json, Scalar::Text(text)) => serde_json::Value::from(text).to_string(),
            (Self::Xml, Scalar::Text(text)) => {
                let entities = [
                    ('&', "&amp;"),
                    ('<', "&lt;"),
                    ('>', "&gt;"),
                    ('"', "&quot;"),
                    ('\n', "&#10;"),
                    ('\t', "&#9;"),
                ];
                entities.iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(*sign, entity))
            }
        }
    }

    /// As they stand in an element's tag, or between an object's braces.
    pub fn attributes(self, attributes: &[(&str, Scalar)]) -> String {
        let written = attributes.iter().map(|&(name, value)| match self {
            Self::Xml => format!("{name}=\"{}\"", self.value(value)),
            Self::Json => format!("\"{name}\":{}", self.value(value)),
        });
        written.collect::<Vec<_>>().join(if self == Self::Xml { " " } else { ", " })
    }

    /// One with no children.
    pub fn element(self, tag: &str, attributes: &[(&str, Scalar)]) -> String {
        match self {
            Self::Xml => format!("<{tag} {}/>", self.attributes(attributes)),
            Self::Json => format!("{{{}}}", self.attributes(attributes)),
        }
    }
}

/// The value that covers just this span.
pub(super) fn json_at<'a, 'b>(json: &'b Json<'a>, span: &Range<usize>) -> Option<&'b Json<'a>> {
    let holds_it = |inner: &&Json| inner.span().contains(&span.start);
    match &json.value {
        _ if json.span() == *span => Some(json),
        Value::Object(members) => json_at(members.values().find(holds_it)?, span),
        _ => json_at(json.items().iter().find(holds_it)?, span),
    }
}

impl TiledFile {
    pub(super) fn syntax(&self) -> Syntax {
        if self.source.as_str().trim_start().starts_with('{') { Syntax::Json } else { Syntax::Xml }
    }

    /// A line break, and the indentation of the line that holds an offset.
    pub(super) fn line_like(&self, offset: usize) -> String {
        let line = self.source.as_str()[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
        format!("\n{}", &line[..line.len() - line.trim_start().len()])
    }

    pub(super) fn set_attribute(&self, node: &Node, name: &str, value: Scalar) -> Splice {
        let (text, syntax, start) = (self.source.as_str(), self.syntax(), node.spans.whole.start);
        let (written, new) = (syntax.value(value), syntax.attributes(&[(name, value)]));
        match (node.attribute(name).and_then(|attribute| attribute.span.clone()), syntax) {
            (Some(span), Syntax::Xml) if text[..span.start].ends_with('\'') => {
                (span, written.replace('\'', "&apos;"))
            }
            (Some(span), Syntax::Json) if text[..span.start].ends_with('"') => {
                (span.start - 1..span.end + 1, written)
            }
            (Some(span), _) => (span, written),
            (None, Syntax::Xml) => {
                let last = node.attributes.iter().filter_map(|attribute| attribute.span.as_ref()).next_back();
                let at = last.map_or(start + 1 + node.tag.len(), |span| span.end + 1);
                (at..at, format!(" {new}"))
            }
            (None, Syntax::Json) => self.new_member(node, &new),
        }
    }

    fn new_member(&self, node: &Node, member: &str) -> Splice {
        let at = node.spans.whole.start + 1;
        let is_only = self.source.as_str()[at..].trim_start().starts_with('}');
        (at..at, format!("{member}{}", if is_only { "" } else { ", " }))
    }

    /// Adds children after the last. In JSON, they go into the parent's member `list`.
    pub(super) fn append(&self, parent: &Node, list: &str, items: &[String]) -> Result<Splice, Diagnostic> {
        let own_line = self.line_like(parent.spans.whole.start);
        let lines = items.iter().map(|item| format!("{own_line} {item}")).collect::<Vec<_>>();
        if self.syntax() == Syntax::Xml {
            let (end, lines) = (parent.spans.whole.end, lines.concat());
            return Ok(match parent.spans.end_of_children {
                Some(at) => (at..at, lines),
                None => (end - "/>".len()..end, format!(">{lines}{own_line}</{}>", parent.tag)),
            });
        }
        let (root, lines) = (Json::parse(&self.source)?, lines.join(","));
        match json_at(&root, &parent.spans.whole).and_then(|parent| parent.get(list)) {
            None => Ok(self.new_member(parent, &format!("\"{list}\":[{lines}]"))),
            Some(old @ Json { value: Value::List(others), .. }) => {
                let at = old.inner_span().end;
                Ok((at..at, if others.is_empty() { lines } else { format!(",{lines}") }))
            }
            Some(_) => Err(parent.damaged(format!("`{list}` is not a list"))),
        }
    }

    pub(super) fn insert_after(&self, sibling: &Node, item: &str) -> Splice {
        let Range { start, end } = sibling.spans.whole;
        let comma = if self.syntax() == Syntax::Json { "," } else { "" };
        (end..end, format!("{comma}{}{item}", self.line_like(start)))
    }

    /// Each of these, in the order of the file, takes its indentation with it and, in JSON, the comma before it or else
    /// the one after.
    pub(super) fn removals(&self, spans: impl IntoIterator<Item = Range<usize>>) -> Vec<Splice> {
        let text = self.source.as_str();
        let mut splices: Vec<Splice> = Vec::new();
        for Range { start, mut end } in spans {
            let mut start = text[..start].trim_end().len();
            if text[..start].ends_with(',') && splices.last().is_none_or(|(earlier, _)| earlier.end < start) {
                start -= 1;
            } else if let Some(rest) = text[end..].trim_start().strip_prefix(',') {
                end = text.len() - rest.len();
            }
            splices.push((start..end, String::new()));
        }
        splices
    }

    /// The first of `count` new ids, and what notes them in the map's `counter`.
    pub(super) fn take_ids<'a>(
        &self,
        counter: &str,
        owners: impl Iterator<Item = &'a Node>,
        count: usize,
    ) -> (u64, Option<Splice>) {
        let noted = self.root.number(counter, 0..=u64::from(u32::MAX)).ok().flatten();
        let first = noted.unwrap_or(0).max(u64::from(owners.map(super::id_of).max().unwrap_or(0)) + 1);
        let next = Scalar::Number((first + count as u64) as f64);
        (first, noted.map(|_| self.set_attribute(&self.root, counter, next)))
    }

    pub(super) fn with(&self, splices: impl IntoIterator<Item = Splice>) -> Result<Self, Diagnostic> {
        Self::read(&self.file.spliced(splices.into_iter().collect())?)
    }
}
