//! Adding, changing and removing objects. One is known by its index among those outside the hit layers.

use cartwright_base::{Diagnostic, SourceFile};

use super::TiledFile;
use super::syntax::{Scalar, Splice, Syntax, json_at};
use crate::tiled::json_tree::Json;
use crate::tiled::node::Node;

const NEW_LAYER: &str = "objects";
/// The property that the engine reads as true or false.
const TRUTH_PROPERTY: &str = "once";

pub(super) struct Rectangle<'a> {
    pub class: &'a str,
    /// A name and its text.
    pub property: Option<(&'a str, &'a str)>,
    pub bounds: [f64; 4],
}

impl Rectangle<'_> {
    fn written(&self, id: u64, syntax: Syntax) -> String {
        let mut attributes = vec![("id", Scalar::Number(id as f64)), ("type", Scalar::Text(self.class))];
        attributes.extend(["x", "y", "width", "height"].into_iter().zip(self.bounds.map(Scalar::Number)));
        if syntax == Syntax::Json {
            attributes.extend([
                ("name", Scalar::Text("")),
                ("rotation", Scalar::Number(0.0)),
                ("visible", Scalar::Truth(true)),
            ]);
        }
        let Some((name, text)) = self.property else { return syntax.element("object", &attributes) };
        let property = [("name", name), ("type", "string"), ("value", text)]
            .map(|(key, text)| (key, Scalar::Text(text)));
        let (attributes, property) = (syntax.attributes(&attributes), syntax.element("property", &property));
        match syntax {
            Syntax::Xml => format!("<object {attributes}><properties>{property}</properties></object>"),
            Syntax::Json => format!("{{{attributes}, \"properties\":[{property}]}}"),
        }
    }
}

impl TiledFile {
    /// Adds a rectangle: left, top, width and height, in pixels. Gives its index too.
    pub fn add_object(&self, class: &str, mut bounds: [f64; 4]) -> Result<(SourceFile, usize), Diagnostic> {
        let layer = self.layers("objectgroup").filter(|(_, style)| !style.is_hit_layer).last();
        let (left, top) = layer.map_or((0.0, 0.0), |(_, style)| style.offset);
        (bounds[0], bounds[1]) = (bounds[0] - left, bounds[1] - top);
        let file = self.add_rectangles(
            layer.map(|(layer, _)| layer),
            NEW_LAYER,
            &[Rectangle { class, property: None, bounds }],
        )?;
        Ok((file, self.game_objects().count()))
    }

    pub fn remove_object(&self, index: usize) -> Result<SourceFile, Diagnostic> {
        self.file.spliced(self.removals([self.object(index)?.spans.whole.clone()]))
    }

    /// By pixels.
    pub fn shift_object(&self, index: usize, by: (f64, f64)) -> Result<SourceFile, Diagnostic> {
        let object = self.object(index)?;
        let axes = [("x", by.0), ("y", by.1)].into_iter().filter(|&(_, pixels)| pixels != 0.0);
        let moved = axes.map(|(axis, pixels)| {
            Ok(self.set_attribute(object, axis, Scalar::Number(object.coordinate(axis)? + pixels)))
        });
        self.file.spliced(moved.collect::<Result<_, Diagnostic>>()?)
    }

    /// In pixels.
    pub fn resize_object(&self, index: usize, size: [Option<f64>; 2]) -> Result<SourceFile, Diagnostic> {
        let object = self.object(index)?;
        let sides = ["width", "height"].into_iter().zip(size);
        let set = sides
            .filter_map(|(side, pixels)| Some(self.set_attribute(object, side, Scalar::Number(pixels?))));
        self.file.spliced(set.collect())
    }

    pub fn name_object(&self, index: usize, name: &str) -> Result<SourceFile, Diagnostic> {
        self.file.spliced(vec![self.set_attribute(self.object(index)?, "name", Scalar::Text(name))])
    }

    pub fn set_class(&self, index: usize, class: &str) -> Result<SourceFile, Diagnostic> {
        let object = self.object(index)?;
        let key = if object.attribute("class").is_some() { "class" } else { "type" };
        self.file.spliced(vec![self.set_attribute(object, key, Scalar::Text(class))])
    }

    /// An empty text removes the property.
    pub fn set_property(&self, index: usize, name: &str, text: &str) -> Result<SourceFile, Diagnostic> {
        let object = self.object(index)?;
        let kind = if name.eq_ignore_ascii_case(TRUTH_PROPERTY) { "bool" } else { "string" };
        self.file.spliced(match self.syntax() {
            Syntax::Xml => self.set_xml_property(object, name, kind, text)?,
            Syntax::Json => self.set_json_property(object, name, kind, text)?,
        })
    }

    fn set_xml_property(
        &self,
        object: &Node,
        name: &str,
        kind: &str,
        text: &str,
    ) -> Result<Vec<Splice>, Diagnostic> {
        let list = object.child("properties");
        let is_it = |property: &&Node| property.name().trim().eq_ignore_ascii_case(name);
        let old = list.and_then(|list| list.all("property").filter(is_it).last());
        let mut attributes = vec![("name", Scalar::Text(name)), ("value", Scalar::Text(text))];
        if kind != "string" {
            attributes.insert(1, ("type", Scalar::Text(kind)));
        }
        let new = Syntax::Xml.element("property", &attributes);
        Ok(match (list, old) {
            (Some(list), Some(old)) if text.is_empty() => {
                self.removals([if list.children.len() == 1 { list } else { old }.spans.whole.clone()])
            }
            _ if text.is_empty() => Vec::new(),
            (_, Some(old)) if old.attribute("value").is_some() && suits(old.get("type"), text) => {
                vec![self.set_attribute(old, "value", Scalar::Text(text))]
            }
            (_, Some(old)) => vec![(old.spans.whole.clone(), new)],
            (Some(list), None) => vec![self.append(list, "", &[new])?],
            (None, None) => {
                let line = self.line_like(object.spans.whole.start);
                vec![self.append(object, "", &[format!("<properties>{line}  {new}{line} </properties>")])?]
            }
        })
    }

    fn set_json_property(
        &self,
        object: &Node,
        name: &str,
        kind: &str,
        text: &str,
    ) -> Result<Vec<Splice>, Diagnostic> {
        let root = Json::parse(&self.source)?;
        let list = json_at(&root, &object.spans.whole).and_then(|object| object.get("properties"));
        let is_it = |property: &&Json| property.string("name").trim().eq_ignore_ascii_case(name);
        let old = list.and_then(|list| list.items().iter().rfind(is_it));
        let value = |kind: &str| match (kind, text.parse(), text.parse()) {
            ("bool", Ok(truth), _) => Scalar::Truth(truth),
            ("int" | "float" | "object", _, Ok(number)) => Scalar::Number(number),
            _ => Scalar::Text(text),
        };
        let attributes = [("name", Scalar::Text(name)), ("type", Scalar::Text(kind)), ("value", value(kind))];
        let new = Syntax::Json.element("property", &attributes);
        Ok(match old {
            _ if text.is_empty() => self.removals(old.map(Json::span)),
            Some(old) => match old.get("value").filter(|_| suits(Some(old.string("type")), text)) {
                Some(written) => vec![(written.span(), Syntax::Json.value(value(old.string("type"))))],
                None => vec![(old.span(), new)],
            },
            None => vec![self.append(object, "properties", &[new])?],
        })
    }

    /// Without a layer, they get a new one of that name.
    pub(super) fn add_rectangles(
        &self,
        layer: Option<&Node>,
        layer_name: &str,
        rectangles: &[Rectangle],
    ) -> Result<SourceFile, Diagnostic> {
        let syntax = self.syntax();
        let (first, counted) = self.take_ids("nextobjectid", self.objects(), rectangles.len());
        let objects: Vec<_> =
            (first..).zip(rectangles).map(|(id, rectangle)| rectangle.written(id, syntax)).collect();
        let mut splices = Vec::from_iter(counted);
        if let Some(layer) = layer {
            splices.push(self.append(layer, "objects", &objects)?);
        } else {
            let (attributes, counted) = self.new_layer_attributes(layer_name, "objectgroup");
            let layer = match syntax {
                Syntax::Xml => {
                    format!("<objectgroup {attributes}>\n  {}\n </objectgroup>", objects.join("\n  "))
                }
                Syntax::Json => format!("{{{attributes}, \"objects\":[\n  {}]}}", objects.join(",\n  ")),
            };
            splices.extend(counted.into_iter().chain([self.append(&self.root, "layers", &[layer])?]));
        }
        self.file.spliced(splices)
    }

    fn game_objects(&self) -> impl Iterator<Item = &Node> {
        let layers = self.layers("objectgroup").filter(|(_, style)| !style.is_hit_layer);
        layers.flat_map(|(layer, _)| layer.all("object"))
    }

    fn object(&self, index: usize) -> Result<&Node, Diagnostic> {
        self.game_objects().nth(index).ok_or_else(|| self.root.error("this map has no such object"))
    }
}

/// Whether Tiled can keep the text in a property of this type.
fn suits(kind: Option<&str>, text: &str) -> bool {
    match kind {
        Some("bool") => text.parse::<bool>().is_ok(),
        Some("int" | "object") => text.parse::<i32>().is_ok(),
        Some("float") => text.parse().is_ok_and(f64::is_finite),
        Some("class" | "list") => false,
        _ => true,
    }
}
