//! Blend modes. All but Addition, Subtract and Divide are those of the W3C's "Compositing and Blending".

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::Rgba;

/// Red, green and blue, from 0 to 1.
type Colour = [f64; 3];

/// Each function takes the backdrop and then the layer.
#[derive(Clone, Copy)]
pub(super) enum Blend {
    Normal,
    /// Of one channel, from 0 to 255.
    Separable(fn(i32, i32) -> i32),
    NonSeparable(fn(Colour, Colour) -> Colour),
}

impl Blend {
    /// `None` for a mode that Aseprite did not have when this was written.
    pub fn of(mode: BlendMode, is_greyscale: bool) -> Option<Self> {
        use Blend::{NonSeparable, Normal, Separable};
        let blend = match mode {
            BlendMode::Normal => Normal,
            BlendMode::Multiply => Separable(multiply),
            BlendMode::Screen => Separable(screen),
            BlendMode::Overlay => Separable(|below, above| hard_light(above, below)),
            BlendMode::HardLight => Separable(hard_light),
            BlendMode::SoftLight => Separable(soft_light),
            BlendMode::Darken => Separable(i32::min),
            BlendMode::Lighten => Separable(i32::max),
            BlendMode::ColorDodge => Separable(|below, above| divide(below, 255 - above)),
            BlendMode::ColorBurn => Separable(|below, above| 255 - divide(255 - below, above)),
            BlendMode::Difference => Separable(|below, above| (below - above).abs()),
            BlendMode::Exclusion => Separable(|below, above| below + above - 2 * multiply(below, above)),
            BlendMode::Addition => Separable(|below, above| below + above),
            BlendMode::Subtract => Separable(|below, above| below - above),
            BlendMode::Divide => Separable(divide),
            BlendMode::Hue => NonSeparable(|below, above| lit_like(saturated_like(above, below), below)),
            BlendMode::Saturation => {
                NonSeparable(|below, above| lit_like(saturated_like(below, above), below))
            }
            BlendMode::Color => NonSeparable(|below, above| lit_like(above, below)),
            BlendMode::Luminosity => NonSeparable(lit_like),
            BlendMode::Unknown(_) => return None,
        };
        Some(if is_greyscale && matches!(blend, NonSeparable(_)) { Normal } else { blend })
    }

    pub fn paint(self, colour: Rgba, below: Rgba, opacity: u8) -> Rgba {
        let [lower, upper] = [below, colour].map(|Rgba { r, g, b, .. }| [r, g, b]);
        let [r, g, b] = match self {
            Self::Normal => return colour.over(below, opacity),
            Self::Separable(blend) => {
                std::array::from_fn(|n| blend(lower[n].into(), upper[n].into()).clamp(0, 255) as u8)
            }
            // Aseprite rounds these down.
            Self::NonSeparable(blend) => {
                let [lower, upper] =
                    [lower, upper].map(|levels| levels.map(|level| f64::from(level) / 255.0));
                blend(lower, upper).map(|level| (255.0 * level) as u8)
            }
        };
        // Over transparency a layer shows its own colour, whatever its mode. Aseprite mixes twice in between.
        let (backdrop, strength) = (i32::from(below.a), multiply(colour.a.into(), opacity.into()));
        let weight = screen(backdrop, multiply(backdrop, strength)) as u8;
        Rgba { a: colour.a, ..Rgba::rgb(r, g, b).over(Rgba { a: 255, ..colour }, weight) }
            .over(below, opacity)
    }
}

pub(super) fn multiply(a: i32, b: i32) -> i32 {
    (a * b + 127) / 255
}

fn divide(a: i32, b: i32) -> i32 {
    if b == 0 { 255 * a.signum() } else { ((255 * a + b / 2) / b).min(255) }
}

fn screen(a: i32, b: i32) -> i32 {
    a + b - multiply(a, b)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, strength) = (f64::from(below) / 255.0, f64::from(above) / 127.5 - 1.0);
    let furthest = match below {
        _ if strength <= 0.0 => below * below,
        ..=0.25 => below * (4.0 + below * (16.0 * below - 12.0)),
        _ => below.sqrt(),
    };
    (255.0 * (below + strength.abs() * (furthest - below))).round() as i32
}

fn luminosity([r, g, b]: Colour) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// The lowest channel and the highest.
fn extremes([r, g, b]: Colour) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturated_like(colour: Colour, model: Colour) -> Colour {
    let ((low, high), (model_low, model_high)) = (extremes(colour), extremes(model));
    colour.map(|level| if high > low { (level - low) * (model_high - model_low) / (high - low) } else { 0.0 })
}

/// A colour that would leave the range is drawn towards the grey of its luminosity.
fn lit_like(colour: Colour, model: Colour) -> Colour {
    let shift = luminosity(model) - luminosity(colour);
    let shifted = colour.map(|level| level + shift);
    let (grey, (low, high)) = (luminosity(shifted), extremes(shifted));
    shifted.map(|level| match (low < 0.0, high > 1.0) {
        (true, _) => grey + (level - grey) * grey / (grey - low),
        (_, true) => grey + (level - grey) * (1.0 - grey) / (high - grey),
        _ => level,
    })
}
