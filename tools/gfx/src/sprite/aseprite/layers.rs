//! Which layers are drawn, and how.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use cartwright_base::{Diagnostic, SourceFile};

use super::blend::Blend;
use super::document::Document;

/// The parser's own constant for this flag has the wrong value.
const REFERENCE_LAYER: u16 = 64;
const LAYER_OPACITY_IS_VALID: u32 = 1;
/// Each group is flattened by itself, and then drawn with its own opacity and blend mode.
const GROUPS_ARE_COMPOSED: u32 = 2;
const DEEPEST_GROUP: usize = 64;

/// A layer or a group.
pub(super) struct Layer {
    pub is_drawn: bool,
    pub opacity: u8,
    pub blend: Blend,
    pub is_background: bool,
    pub tileset: Option<u32>,
    /// The groups around it that are flattened by themselves, outermost first, as indices of layers.
    pub composed_in: Vec<usize>,
    /// Its place among those that it is drawn with. A cel's z-index is added to it.
    pub order: i32,
}

/// Every layer of the file, bottom first.
pub(super) fn choose(
    file: &SourceFile,
    document: &Document,
    only: Option<&[String]>,
    without: &[String],
) -> Result<Vec<Layer>, Diagnostic> {
    let all: Vec<_> = document
        .chunks()
        .filter_map(|c| if let Chunk::Layer(layer) = c { Some(layer) } else { None })
        .collect();
    let same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    let mut named = only.unwrap_or_default().iter().chain(without);
    if let Some(name) = named.find(|name| !all.iter().any(|layer| same(layer.name, name))) {
        let error = Diagnostic::error(format!("this file has no layer `{name}`")).at(file.whole());
        return Err(error.suggest(name, all.iter().map(|layer| layer.name)));
    }
    let has = |flag| document.header.flags & flag != 0;
    let is_greyscale = document.header.color_depth == ColorDepth::Grayscale;
    let (mut layers, mut groups) = (Vec::<Layer>::new(), Vec::<usize>::new());
    // How many layers each level of composed groups has so far.
    let mut counts = Vec::new();
    for layer in all {
        let fail =
            |problem: String| Diagnostic::error(problem).at(file.part(format!("layer \"{}\"", layer.name)));
        groups.truncate(layer.child_level.into());
        if groups.len() > DEEPEST_GROUP {
            return Err(fail(format!("this layer is inside more than {DEEPEST_GROUP} groups"))
                .help("move it out of some"));
        }
        let group_is_drawn = groups.last().map_or(only.is_none(), |&group| layers[group].is_drawn);
        let is_in = |names: &[String]| names.iter().any(|name| same(layer.name, name));
        let is_visible =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let is_drawn = (only.is_some_and(is_in) || group_is_drawn && is_visible) && !is_in(without);
        let is_group = layer.layer_type == LayerType::Group;
        let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
        let is_plain = is_background || is_group && !has(GROUPS_ARE_COMPOSED);
        let blend = match Blend::of(if is_plain { BlendMode::Normal } else { layer.blend_mode }, is_greyscale)
        {
            None if is_drawn => {
                return Err(fail("this layer's blend mode is not known".to_owned())
                    .help("merge the layer down, hide it, or set its mode to Normal"));
            }
            blend => blend.unwrap_or(Blend::Normal),
        };
        let composed_in = if has(GROUPS_ARE_COMPOSED) { groups.clone() } else { Vec::new() };
        counts.resize(composed_in.len() + 1, 0);
        counts[composed_in.len()] += 1;
        groups.extend(is_group.then_some(layers.len()));
        layers.push(Layer {
            is_drawn,
            opacity: if is_plain || !has(LAYER_OPACITY_IS_VALID) { 255 } else { layer.opacity },
            blend,
            is_background,
            tileset: layer.tileset_index,
            order: counts[composed_in.len()],
            composed_in,
        });
    }
    Ok(layers)
}
