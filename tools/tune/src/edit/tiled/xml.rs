//! The layout of a `.tmx` file.

use roxmltree::{Document, Node, ParsingOptions};

use super::{CELL, COLLISION_LAYER, Layout, Object, TileLayer};

pub(super) fn read(text: &str) -> Option<Layout> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).ok()?;
    let map = Some(document.root_element()).filter(|root| root.has_tag_name("map"))?;
    let number =
        |node: Node, name: &str| node.attribute(name).and_then(|value| value.trim().parse::<f64>().ok());
    let word = |node: Node, name: &str| node.attribute(name).unwrap_or_default().to_owned();
    let range = |node: Node, name: &str| node.attribute_node(name).map(|attribute| attribute.range_value());
    let is_offset = |node: Node| {
        node.ancestors()
            .any(|node| ["offsetx", "offsety"].iter().any(|name| number(node, name).unwrap_or(0.0) != 0.0))
    };
    // After the last thing in an element. One that closes itself has no such place.
    let inner_end = |node: Node| {
        let whole = Some(&text[node.range()]).filter(|whole| !whole.ends_with("/>"))?;
        Some(node.range().start + whole[..whole.rfind("</")?].trim_end().len())
    };
    let mut layout = Layout {
        tile_size: [number(map, "tilewidth")? as usize, number(map, "tileheight")? as usize],
        is_infinite: map.attribute("infinite") == Some("1"),
        end_of_layers: inner_end(map)?,
        next_object_id: range(map, "nextobjectid"),
        next_layer_id: range(map, "nextlayerid"),
        ..Layout::default()
    };
    let outside_tilesets = map.children().filter(|node| !node.has_tag_name("tileset"));
    for node in outside_tilesets.flat_map(|node| node.descendants()) {
        match node.tag_name().name() {
            "data" if node.parent()?.has_tag_name("layer") => layout.layers.push(TileLayer {
                width: number(node.parent()?, "width").or(number(map, "width"))? as usize,
                data: node.first_child().map_or(0..0, |content| content.range()),
                encoding: word(node, "encoding"),
                compression: word(node, "compression"),
                is_offset: is_offset(node),
            }),
            "objectgroup" if node.attribute("name") == Some(COLLISION_LAYER) && !is_offset(node) => {
                layout.collision = inner_end(node).map(|end| (node.range(), end));
            }
            "object" => layout.objects.push(Object {
                id: number(node, "id").unwrap_or(0.0) as u32,
                name: word(node, "name"),
                class: word(node, "type") + &word(node, "class"),
                whole: node.range(),
                position: [range(node, "x"), range(node, "y")],
                rectangle: (!node.has_children() && !node.has_attribute("gid"))
                    .then(|| ["x", "y", "width", "height"].map(|name| number(node, name).unwrap_or(0.0))),
            }),
            _ => {}
        }
    }
    Some(layout)
}

pub fn square(id: u64, kind: &str, x: usize, y: usize) -> String {
    format!(
        "\n  <object id=\"{id}\" type=\"{kind}\" x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\"/>"
    )
}

pub fn object_layer(id: u64, objects: &[String]) -> String {
    format!("\n <objectgroup id=\"{id}\" name=\"{COLLISION_LAYER}\">{}\n </objectgroup>", objects.concat())
}
