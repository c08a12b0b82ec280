//! Tiled's JSON, put into the shape of its XML.

use cartwright_base::{Diagnostic, Place, SourceFile, SourceText};
use serde_json::{Map, Value};

use super::node::{Node, offset_of};

pub(super) fn read(file: &SourceFile, source: &SourceText, expected: &str) -> Result<Node, Diagnostic> {
    let root: Map<String, Value> = serde_json::from_str(source.as_str()).map_err(|error| {
        let offset = offset_of(source.as_str(), error.line(), error.column());
        Diagnostic::error(format!("this is not well-formed JSON: {error}"))
            .at(source.span(offset..offset + 1))
            .help("correct it, or save the file again from Tiled")
    })?;
    convert(file, root.get("type").and_then(Value::as_str).unwrap_or(expected), &root, file.whole())
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn convert(
    file: &SourceFile,
    tag: &str,
    json: &Map<String, Value>,
    within: Place,
) -> Result<Node, Diagnostic> {
    let is_layer = matches!(tag, "layer" | "objectgroup" | "imagelayer" | "group");
    let place = match (json.get("name"), json.get("id")) {
        (Some(name), _) if is_layer => file.part(format!("layer {name}")),
        (Some(name), _) if tag == "tileset" => file.part(format!("tileset {name}")),
        (_, Some(id)) if matches!(tag, "tile" | "object") => file.part(format!("{tag} {id}")),
        _ => within,
    };
    let mut node = Node::new(tag, place.clone());
    let child = |tag: &str, value: &Value| match value {
        Value::Object(json) => convert(file, tag, json, place.clone()),
        _ => Err(Node::new(tag, place.clone())
            .damaged(format!("expected a {tag}, but found `{:.40}`", scalar(value)))),
    };
    let with = |tag: &str, keys: &[(&str, &str)]| {
        let pairs = keys.iter().filter_map(|&(key, name)| Some((name.to_owned(), scalar(json.get(key)?))));
        Node { attributes: pairs.collect(), ..Node::new(tag, place.clone()) }
    };
    let data = || with("data", &[("encoding", "encoding"), ("compression", "compression")]);
    for (key, value) in json {
        match (key.as_str(), value) {
            ("type", _) if !matches!(tag, "tile" | "object") => {}
            ("layers", Value::Array(layers)) => {
                for layer in layers {
                    let kind = layer["type"].as_str().filter(|&kind| kind != "tilelayer");
                    node.children.push(child(kind.unwrap_or("layer"), layer)?);
                }
            }
            ("tilesets" | "tiles" | "objects", Value::Array(items)) => {
                for item in items {
                    node.children.push(child(key.trim_end_matches('s'), item)?);
                }
            }
            ("chunks" | "animation", Value::Array(items)) => {
                let (list, item_tag) =
                    if key == "chunks" { (data(), "chunk") } else { (with(key, &[]), "frame") };
                let children = items.iter().map(|item| child(item_tag, item)).collect::<Result<_, _>>()?;
                node.children.push(Node { children, ..list });
            }
            // Before Tiled 1.2, these were keyed by the tile's number.
            ("tiles" | "tileproperties", Value::Object(tiles)) => {
                for (id, tile) in tiles {
                    let mut tile = match key.as_str() {
                        "tiles" => child("tile", tile)?,
                        _ => Node { children: vec![properties(tile, &place)], ..with("tile", &[]) },
                    };
                    tile.attributes.push(("id".to_owned(), id.clone()));
                    node.children.push(tile);
                }
            }
            ("data", _) => {
                let text = if let Value::String(text) = value { text.clone() } else { value.to_string() };
                let text = text.trim_matches(['[', ']']).to_owned();
                if tag == "chunk" { node.text = text } else { node.children.push(Node { text, ..data() }) }
            }
            ("image", _) => node.children.push(with(
                "image",
                &[
                    ("image", "source"),
                    ("transparentcolor", "trans"),
                    ("imagewidth", "width"),
                    ("imageheight", "height"),
                ],
            )),
            ("properties", _) => node.children.push(properties(value, &place)),
            ("polygon" | "polyline", Value::Array(points)) => {
                let points: Vec<_> =
                    points.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
                node.children.push(Node {
                    attributes: vec![("points".to_owned(), points.join(" "))],
                    ..with(key, &[])
                });
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => node.children.push(with(key, &[])),
            ("objectgroup" | "tileoffset" | "tileset" | "object", _) => {
                node.children.push(child(key, value)?)
            }
            ("text", Value::Object(text)) => {
                node.children
                    .push(Node { text: text.get("text").map(scalar).unwrap_or_default(), ..with(key, &[]) });
            }
            ("layers" | "tilesets" | "tiles" | "objects" | "chunks", _) => {
                return Err(node.damaged(format!("`{key}` must be a list")));
            }
            _ => node.attributes.push((key.clone(), scalar(value))),
        }
    }
    Ok(node)
}

/// From a list of names and values, or from an object, as in old files and for the members of a class.
fn properties(json: &Value, place: &Place) -> Node {
    let children = match json {
        Value::Array(list) => list
            .iter()
            .map(|item| property("property", &scalar(&item["name"]), &item["value"], place))
            .collect(),
        Value::Object(members) => {
            members.iter().map(|(name, value)| property("property", name, value, place)).collect()
        }
        _ => Vec::new(),
    };
    Node { children, ..Node::new("properties", place.clone()) }
}

fn property(tag: &str, name: &str, value: &Value, place: &Place) -> Node {
    let (key, text, children) = match value {
        Value::Object(_) => ("type", "class".to_owned(), vec![properties(value, place)]),
        Value::Array(items) => {
            let item = |item: &Value| property("item", "", item.get("value").unwrap_or(item), place);
            ("type", "list".to_owned(), items.iter().map(item).collect())
        }
        _ => ("value", scalar(value), Vec::new()),
    };
    let attributes = vec![("name".to_owned(), name.to_owned()), (key.to_owned(), text)];
    Node { attributes, children, ..Node::new(tag, place.clone()) }
}
