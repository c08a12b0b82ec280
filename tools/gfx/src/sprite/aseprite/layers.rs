//! Which layers are drawn, and how.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::raw_file::RawFile;
use cartwright_base::{Diagnostic, SourceFile};

use super::chunks;
use crate::Rgba;

/// The parser's own constant for this flag has the wrong value.
const REFERENCE_LAYER: u16 = 64;
const LAYER_OPACITY_IS_VALID: u32 = 1;
const GROUP_OPACITY_IS_VALID: u32 = 2;

/// One channel from those of the backdrop and the layer.
type Blend = fn(i32, i32) -> i32;

pub(super) struct Layer {
    pub opacity: u8,
    pub is_background: bool,
    pub tileset: Option<u32>,
    blend: Option<Blend>,
}

impl Layer {
    pub fn paint(&self, colour: Rgba, below: Rgba, opacity: u8) -> Rgba {
        let Some(blend) = self.blend else { return colour.over(below, opacity) };
        let channel = |below: u8, above: u8| blend(below.into(), above.into()).clamp(0, 255) as u8;
        let blended =
            Rgba::rgb(channel(below.r, colour.r), channel(below.g, colour.g), channel(below.b, colour.b));
        // Over transparency a layer shows its own colour, whatever its mode. Aseprite mixes twice in between.
        let (backdrop, strength) = (i32::from(below.a), multiply(colour.a.into(), opacity.into()));
        let weight = screen(backdrop, multiply(backdrop, strength)) as u8;
        Rgba { a: colour.a, ..blended.over(Rgba { a: 255, ..colour }, weight) }.over(below, opacity)
    }
}

pub(super) fn multiply(a: i32, b: i32) -> i32 {
    (a * b + 127) / 255
}

fn screen(a: i32, b: i32) -> i32 {
    a + b - multiply(a, b)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn blend_of(mode: BlendMode) -> Option<Blend> {
    Some(match mode {
        BlendMode::Multiply => multiply,
        BlendMode::Screen => screen,
        BlendMode::Overlay => |below, above| hard_light(above, below),
        BlendMode::HardLight => hard_light,
        BlendMode::Darken => i32::min,
        BlendMode::Lighten => i32::max,
        BlendMode::Difference => |below, above| (below - above).abs(),
        BlendMode::Addition => |below, above| below + above,
        BlendMode::Subtract => |below, above| below - above,
        _ => return None,
    })
}

/// For each layer of the file, bottom first, how to draw it if it is drawn.
pub(super) fn choose(
    file: &SourceFile,
    document: &RawFile,
    only: Option<&[String]>,
    without: &[String],
) -> Result<Vec<Option<Layer>>, Diagnostic> {
    let all: Vec<_> = chunks(document)
        .filter_map(|c| if let Chunk::Layer(layer) = c { Some(layer) } else { None })
        .collect();
    let same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    let mut named = only.unwrap_or_default().iter().chain(without);
    if let Some(name) = named.find(|name| !all.iter().any(|layer| same(layer.name, name))) {
        let error = Diagnostic::error(format!("this file has no layer `{name}`")).at(file.whole());
        return Err(error.suggest(name, all.iter().map(|layer| layer.name)));
    }
    // Whether each enclosing group is drawn, and at what opacity.
    let mut groups: Vec<(bool, u8)> = Vec::new();
    let mut layers = Vec::new();
    for layer in all {
        groups.truncate(layer.child_level.into());
        let (group_is_drawn, group_opacity) = groups.last().copied().unwrap_or((only.is_none(), 255));
        let is_in = |names: &[String]| names.iter().any(|name| same(layer.name, name));
        let is_visible =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let is_drawn = (only.is_some_and(is_in) || group_is_drawn && is_visible) && !is_in(without);
        let is_group = layer.layer_type == LayerType::Group;
        let is_valid =
            document.header.flags & if is_group { GROUP_OPACITY_IS_VALID } else { LAYER_OPACITY_IS_VALID };
        let opacity =
            multiply(group_opacity.into(), if is_valid == 0 { 255 } else { layer.opacity.into() }) as u8;
        if is_group {
            groups.push((is_drawn, opacity));
        }
        let blend = blend_of(layer.blend_mode);
        if is_drawn && !is_group && blend.is_none() && !matches!(layer.blend_mode, BlendMode::Normal) {
            return Err(Diagnostic::error(format!("the blend mode {:?} is not supported", layer.blend_mode))
                .at(file.part(format!("layer \"{}\"", layer.name)))
                .help("merge the layer down, hide it, or set its mode to Normal"));
        }
        let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
        layers.push((is_drawn && !is_group).then_some(Layer {
            opacity,
            is_background,
            tileset: layer.tileset_index,
            blend,
        }));
    }
    Ok(layers)
}
