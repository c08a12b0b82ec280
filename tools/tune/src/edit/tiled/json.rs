//! The layout of a `.tmj` file.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{CELL, COLLISION_LAYER, Layout, Object, TileLayer, range_of};

/// A JSON object whose members are still slices of the file.
struct Node<'a> {
    text: &'a str,
    whole: Range<usize>,
    members: BTreeMap<String, &'a RawValue>,
}

impl<'a> Node<'a> {
    fn new(text: &'a str, part: &'a str) -> Option<Self> {
        Some(Self { text, whole: range_of(text, part), members: serde_json::from_str(part).ok()? })
    }

    fn get<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        self.members.get(name).and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }

    /// Without the quotation marks of a string.
    fn range(&self, name: &str) -> Option<Range<usize>> {
        Some(range_of(self.text, self.members.get(name)?.get().trim_matches('"')))
    }

    fn list(&self, name: &str) -> Vec<Self> {
        let items =
            self.members.get(name).and_then(|&raw| serde_json::from_str::<Vec<&'a RawValue>>(raw.get()).ok());
        items.into_iter().flatten().filter_map(|item| Self::new(self.text, item.get())).collect()
    }

    /// After the last item of a list.
    fn end_of(&self, name: &str) -> Option<usize> {
        Some(range_of(self.text, self.members.get(name)?.get().strip_suffix(']')?.trim_end()).end)
    }
}

pub(super) fn read(text: &str) -> Option<Layout> {
    let map = Node::new(text, text)?;
    let mut layout = Layout {
        tile_size: [map.get("tilewidth"), map.get("tileheight")],
        is_infinite: map.get("infinite"),
        end_of_layers: map.end_of("layers")?,
        next_object_id: map.range("nextobjectid"),
        next_layer_id: map.range("nextlayerid"),
        ..Layout::default()
    };
    add_layers(&map, false, &mut layout);
    Some(layout)
}

fn add_layers(group: &Node, is_offset: bool, layout: &mut Layout) {
    for layer in group.list("layers") {
        let is_offset = is_offset || layer.get::<f64>("offsetx") != 0.0 || layer.get::<f64>("offsety") != 0.0;
        layout.layers.extend(layer.range("data").map(|data| TileLayer {
            width: layer.get("width"),
            data,
            encoding: layer.get::<Option<String>>("encoding").unwrap_or_else(|| "csv".to_owned()),
            compression: layer.get("compression"),
            is_offset,
        }));
        if let Some(end) = layer.end_of("objects")
            && layer.get::<String>("name") == COLLISION_LAYER
            && !is_offset
        {
            layout.collision = Some((layer.whole.clone(), end));
        }
        layout.objects.extend(layer.list("objects").iter().map(|object| {
            Object {
                id: object.get("id"),
                name: object.get("name"),
                class: object.get::<String>("type") + &object.get::<String>("class"),
                whole: object.whole.clone(),
                position: [object.range("x"), object.range("y")],
                rectangle: (!["gid", "ellipse", "properties"]
                    .iter()
                    .any(|&name| object.members.contains_key(name)))
                .then(|| ["x", "y", "width", "height"].map(|name| object.get(name))),
            }
        }));
        add_layers(&layer, is_offset, layout);
    }
}

pub fn square(id: u64, kind: &str, x: usize, y: usize) -> String {
    format!(
        "\n  {{\"id\":{id}, \"name\":\"\", \"type\":\"{kind}\", \"x\":{x}, \"y\":{y}, \"width\":{CELL}, \
         \"height\":{CELL}, \"rotation\":0, \"visible\":true}}"
    )
}

pub fn object_layer(id: u64, objects: &[String]) -> String {
    format!(
        "\n {{\"id\":{id}, \"name\":\"{COLLISION_LAYER}\", \"type\":\"objectgroup\", \"x\":0, \"y\":0, \
         \"opacity\":1, \"visible\":true, \"objects\":[{}]}}",
        objects.join(",")
    )
}
