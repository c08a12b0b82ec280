//! Objects, with what they take from their templates and tiles.

use std::collections::hash_map::{Entry as Slot, HashMap};
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, SourceFile};
use cartwright_records::Entry;

use super::data::Gid;
use super::layer::Layer;
use super::node::{Attribute, Node};
use super::project::Classes;
use super::shape::{Shape, nearest};
use super::tileset::{self, Tileset};
use crate::Object;

pub(super) struct Objects<'a> {
    pub file: &'a SourceFile,
    pub files: &'a dyn Files,
    pub classes: &'a Classes,
    pub tilesets: &'a [Tileset],
    pub templates: HashMap<PathBuf, (Node, Vec<Tileset>)>,
}

impl Objects<'_> {
    /// The object with its template filled in, and placed as Tiled lists it.
    pub fn complete(&mut self, object: &Node) -> Result<Node, Diagnostics> {
        let mut complete = object.clone();
        if let Some(path) = object.path("template") {
            let (template, _) = match self.templates.entry(path) {
                Slot::Occupied(known) => known.into_mut(),
                Slot::Vacant(new) => {
                    let mut root =
                        Node::read(&self.files.require(new.key(), Some(&object.place))?, "template")?;
                    self.classes.fill_in(&mut root)?;
                    let inner =
                        root.child("object").ok_or_else(|| root.damaged("this template has no object"))?;
                    new.insert((inner.clone(), Tileset::all_of(&root, self.files, self.classes)?))
                }
            };
            inherit(&mut complete, template)?;
        }
        let id = complete.number("id", 0..=u32::MAX)?.unwrap_or(0);
        complete.place = self.file.part(match complete.get("name").or(complete.class()) {
            Some(name) => format!("object {id} \"{name}\""),
            None => format!("object {id}"),
        });
        Ok(complete)
    }

    pub fn read(&mut self, written: &Node, layer: &Layer, origin: (i32, i32)) -> Result<Object, Diagnostics> {
        let node = self.complete(written)?;
        // A tile that comes from a template is numbered by the template's tileset.
        let template = written.path("template").filter(|_| written.get("gid").is_none());
        let tilesets = template.map_or(self.tilesets, |path| &self.templates[&path].1);
        let mut size = (node.coordinate("width")?, node.coordinate("height")?);
        let (mut anchor, mut tile) = ((0.0, 0.0), None);
        let mut offset =
            (layer.style.offset.0 - f64::from(origin.0), layer.style.offset.1 - f64::from(origin.1));
        if let Some(gid) = node.number("gid", 0..=u32::MAX)?.filter(|&gid| gid != 0) {
            let (tileset, id) = tileset::find(tilesets, Gid(gid))
                .ok_or_else(|| node.damaged("this object's tile is in no tileset"))?;
            (anchor, tile) = (alignment(&tileset.node)?, tileset.tile(id));
            let own_size = own_size(tileset, tile)?;
            size = if size.0 == 0.0 || size.1 == 0.0 { own_size } else { size };
            let shift = tileset.offset()?;
            offset = (offset.0 + shift.0 * size.0 / own_size.0, offset.1 + shift.1 * size.1 / own_size.1);
        }
        let mut shape = Shape::new(&node, size, anchor)?;
        shape.corners.iter_mut().for_each(|corner| *corner = (corner.0 + offset.0, corner.1 + offset.1));
        let ((x, y), (width, height)) = shape.bounds();
        if x.unsigned_abs().max(y.unsigned_abs()) > 1 << 28 {
            return Err(node
                .error("this object is very far from the map")
                .help("move it, or delete it")
                .into());
        }
        let points = shape.corners.iter().filter(|_| shape.is_path).map(|&(x, y)| (nearest(x), nearest(y)));
        let class = node.class().or(tile.and_then(Node::class)).unwrap_or_default();
        let defaults = self.classes.of_object(class)?.map_or(Vec::new(), |defaults| defaults.to_vec());
        // A tile's `name` names the tile, and not each object that shows it.
        let of_tile = tile.into_iter().flat_map(Node::own_properties).filter(|entry| entry.name != "name");
        let text = node.child("text").map(|text| (String::from("text"), text.text.clone()));
        let properties = defaults
            .into_iter()
            .chain(of_tile)
            .chain(node.own_properties())
            .map(|entry| (entry.name, entry.text));
        Ok(Object {
            id: node.number("id", 0..=u32::MAX)?.unwrap_or(0),
            name: node.name().to_owned(),
            class: class.to_owned(),
            layer: layer.node.name().to_owned(),
            x,
            y,
            width,
            height,
            points: points.collect(),
            properties: overridden(text.into_iter().chain(properties), &node.place),
            place: node.place,
        })
    }
}

/// What an object does not state, it takes from its template.
fn inherit(object: &mut Node, template: &Node) -> Result<(), Diagnostic> {
    let has_class = object.class().is_some();
    let has_size = object.coordinate("width")? != 0.0 || object.coordinate("height")? != 0.0;
    let has_shape = object.children.iter().any(|child| child.tag != "properties");
    object.attributes.retain(|own| match own.name.as_str() {
        "name" => true,
        "width" | "height" => has_size,
        _ => !own.value.is_empty(),
    });
    // The first attribute of a name stands, and the last property. A class goes by either of two names.
    let is_class = |attribute: &&Attribute| matches!(&*attribute.name, "class" | "type");
    object.attributes.extend(template.attributes.iter().filter(|new| !(has_class && is_class(new))).cloned());
    let children = template.children.iter().filter(|child| child.tag == "properties" || !has_shape);
    object.children.splice(..0, children.cloned());
    if !has_class {
        object.defaults = template.defaults.clone();
    }
    Ok(())
}

/// Sorted by name, keeping the last of each.
fn overridden(properties: impl Iterator<Item = (String, String)>, object: &Place) -> Vec<Entry> {
    let by_name: std::collections::BTreeMap<_, _> = properties
        .map(|(name, text)| (name.to_lowercase(), Entry { name, text, place: object.clone() }))
        .collect();
    by_name.into_values().collect()
}

fn own_size(tileset: &Tileset, tile: Option<&Node>) -> Result<(f64, f64), Diagnostic> {
    let usual = tileset.tile_size()?;
    let side = |name, usual: u32| {
        let stated = tile.into_iter().chain(tile.and_then(|tile| tile.child("image")));
        let side = stated.filter_map(|node| node.number(name, 1..=u32::MAX).ok()?).next();
        f64::from(side.unwrap_or(usual))
    };
    Ok((side("width", usual.0), side("height", usual.1)))
}

fn alignment(tileset: &Node) -> Result<(f64, f64), Diagnostic> {
    Ok(match tileset.get("objectalignment").unwrap_or("unspecified") {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottomleft" | "unspecified" => (0.0, 1.0),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        other => return Err(tileset.damaged(format!("`{other:.40}` is not an object alignment"))),
    })
}
