//! Layers, with what they inherit from the groups around them.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_gfx::{Picture, Rgba};

use super::data::{self, PlacedTile};
use super::hits::covers_sprites;
use super::node::Node;
use crate::{LayerBand, METATILE_SIDE};

const HIT_LAYER_NAMES: [&str; 6] = ["collision", "collisions", "collisionlayer", "hit", "hits", "hitlayer"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub offset: (f64, f64),
    pub is_visible: bool,
    /// A hit layer gives collision, even when it is hidden, and is never drawn.
    pub is_hit_layer: bool,
    pub covers_sprites: bool,
    /// What each of red, green, blue and alpha is multiplied by.
    tint: [f64; 4],
}

impl Style {
    pub const PLAIN: Self = Self {
        offset: (0.0, 0.0),
        is_visible: true,
        is_hit_layer: false,
        covers_sprites: false,
        tint: [1.0; 4],
    };

    fn within(self, node: &Node) -> Result<Self, Diagnostic> {
        let Rgba { r, g, b, a } = node.colour("tintcolor")?.unwrap_or(Rgba::WHITE);
        let mut tint = self.tint;
        tint.iter_mut().zip([r, g, b, a]).for_each(|(tint, level)| *tint *= f64::from(level) / 255.0);
        tint[3] *= node.number("opacity", 0.0..=1.0)?.unwrap_or(1.0);
        let names_hits =
            |name: &str| HIT_LAYER_NAMES.contains(&name.to_lowercase().replace([' ', '-', '_'], "").as_str());
        Ok(Self {
            offset: (
                self.offset.0 + node.coordinate("offsetx")?,
                self.offset.1 + node.coordinate("offsety")?,
            ),
            is_visible: self.is_visible && node.is_visible(),
            is_hit_layer: self.is_hit_layer
                || names_hits(node.name())
                || node.class().is_some_and(names_hits),
            covers_sprites: covers_sprites(node)?.unwrap_or(self.covers_sprites),
            tint,
        })
    }

    pub fn opacity(&self) -> f64 {
        self.tint[3]
    }

    pub fn changes_colours(&self) -> bool {
        self.tint != [1.0; 4]
    }

    pub fn tinted(&self, picture: Picture) -> Picture {
        if !self.changes_colours() {
            return picture;
        }
        let scaled = |level: u8, channel: usize| (f64::from(level) * self.tint[channel]).round() as u8;
        picture.map(|Rgba { r, g, b, a }| Rgba::new(scaled(r, 0), scaled(g, 1), scaled(b, 2), scaled(a, 3)))
    }
}

pub(super) struct Layer<'a> {
    pub node: &'a Node,
    pub style: Style,
    /// The groups around it, outermost first.
    pub groups: Vec<&'a Node>,
    pub tiles: Vec<PlacedTile>,
}

impl Layer<'_> {
    /// `None` unless it is drawn, and moves at another speed than the camera. `top` is the map's first pixel.
    pub fn band(&self, tile_height: u32, top: i32, map_rows: u32) -> Option<LayerBand> {
        let factor: f64 =
            self.groups.iter().chain([&self.node]).map(|node| parallax(node, "parallaxx")).product();
        let (height, rows) = (f64::from(tile_height), || self.tiles.iter().map(|tile| f64::from(tile.row)));
        let pixels = match self.node.child("image").and_then(|image| image.get("height")?.parse().ok()) {
            Some(height) => [0.0, height],
            None => [rows().reduce(f64::min)? * height, (rows().reduce(f64::max)? + 1.0) * height],
        };
        let [first, end] =
            pixels.map(|y| (y + self.style.offset.1 - f64::from(top)) / f64::from(METATILE_SIDE));
        let rows = first.floor() as u32..(end.ceil() as u32).min(map_rows);
        (factor != 1.0 && !self.style.is_hit_layer && !rows.is_empty()).then(|| LayerBand {
            rows,
            sixteenths: (factor * 16.0).round() as i32,
            place: self.node.place.clone(),
        })
    }
}

fn parallax(node: &Node, axis: &str) -> f64 {
    node.get(axis).and_then(|factor| factor.parse().ok()).unwrap_or(1.0)
}

/// Every layer and group, hidden or not, lowest first. Their tiles are not read yet.
pub(super) fn all(map: &Node) -> Vec<Result<Layer<'_>, Diagnostic>> {
    fn add<'a>(
        parent: &'a Node,
        groups: &[&'a Node],
        outer: Style,
        all: &mut Vec<Result<Layer<'a>, Diagnostic>>,
    ) {
        let is_layer = |node: &&Node| matches!(&*node.tag, "layer" | "imagelayer" | "objectgroup" | "group");
        for node in parent.children.iter().filter(is_layer) {
            let style = outer.within(node);
            all.push(style.clone().map(|style| Layer {
                node,
                style,
                groups: groups.to_vec(),
                tiles: Vec::new(),
            }));
            if let ("group", Ok(style)) = (&*node.tag, style) {
                add(node, &[groups, &[node]].concat(), style, all);
            }
        }
    }
    let mut all = Vec::new();
    add(map, &[], Style::PLAIN, &mut all);
    all
}

/// The layers that count, lowest first, with groups opened out.
pub(super) fn layers<'a>(map: &'a Node, has_parallax: bool, problems: &mut Diagnostics) -> Vec<Layer<'a>> {
    let mut walk =
        Walk { layers: Vec::new(), unpacked: 0, problems, has_parallax, is_infinite: map.is_set("infinite") };
    for layer in all(map) {
        let result = layer.and_then(|layer| walk.layer(layer));
        walk.problems.absorb(result);
    }
    walk.layers
}

struct Walk<'a, 'b> {
    layers: Vec<Layer<'a>>,
    unpacked: u64,
    problems: &'b mut Diagnostics,
    is_infinite: bool,
    has_parallax: bool,
}

impl<'a> Walk<'a, '_> {
    fn layer(&mut self, layer: Layer<'a>) -> Result<(), Diagnostic> {
        let Layer { node, style, .. } = layer;
        if style.is_visible && !style.is_hit_layer && node.tag != "objectgroup" {
            self.check_drawable(node)?;
        }
        let counts = style.is_visible || style.is_hit_layer;
        match node.tag.as_str() {
            "group" => {}
            "layer" if counts => {
                let is_blank = |data: &Node| data.children.is_empty() && data.text.trim().is_empty();
                if !self.is_infinite && node.child("data").is_some_and(is_blank) {
                    return Err(node.damaged("this tile layer has no data"));
                }
                self.layers.push(Layer { tiles: data::tiles(node, &mut self.unpacked)?, ..layer });
            }
            // Objects are hidden to get them out of the way while painting, and still belong to the game.
            tag if counts || tag == "objectgroup" => self.layers.push(layer),
            _ => {}
        }
        Ok(())
    }

    fn check_drawable(&mut self, node: &Node) -> Result<(), Diagnostic> {
        if let Some(mode) = node.get("mode").filter(|&mode| mode != "normal") {
            return Err(node
                .error(format!("the blend mode `{mode:.40}` is not supported"))
                .help("set the layer's blend mode to Normal"));
        }
        let moves = |axis| parallax(node, axis) != 1.0;
        if self.has_parallax {
            self.problems.extend(moves("parallaxy").then(|| {
                Diagnostic::warning("this layer's vertical parallax is ignored: a band only slides sideways")
                    .at(node.place.clone())
                    .help("set the y of its parallax factor to 1")
            }));
        } else if moves("parallaxx") || moves("parallaxy") {
            self.problems.push(
                Diagnostic::warning("this layer's parallax is ignored: the console has one background")
                    .at(node.place.clone())
                    .help("set its parallax factor to 1, or hide it")
                    .help("or give the area `tiled_parallax = true`, to scroll the layer's rows at their own speed"),
            );
        }
        Ok(())
    }
}
