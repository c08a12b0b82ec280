//! Noticing a sprite that is drawn on a colour which was meant to be transparent.

use cartwright_base::{Diagnostic, PixelRect};

use super::{Frame, Sprite, SpriteOptions};
use crate::Rgba;

/// GB Studio's sprites are all drawn on this.
const GB_STUDIO_KEY: Rgba = Rgba::rgb(0x65, 0xFF, 0x00);

pub(crate) struct ColourKey<'a> {
    colour: Rgba,
    /// One that has it.
    frame: &'a Frame,
}

impl<'a> ColourKey<'a> {
    /// GB Studio's green, or else the commonest colour on the edges of the frames that have no transparency.
    pub fn guess(sprite: &'a Sprite) -> Option<Self> {
        let is_filled = |frame: &&Frame| {
            frame.bounds() == Some(frame.cell) && frame.picture.pixels().iter().all(|colour| colour.a != 0)
        };
        let edges = |frame: &'a Frame| {
            let (right, bottom) = (frame.picture.width() - 1, frame.picture.height() - 1);
            let across = (0..=right).flat_map(move |x| [(x, 0), (x, bottom)]);
            let down = (0..=bottom).flat_map(move |y| [(0, y), (right, y)]);
            across.chain(down).map(|(x, y)| frame.picture.get(x, y))
        };
        Self::find(sprite, GB_STUDIO_KEY).or_else(|| {
            let mut colours: Vec<_> = sprite.all_frames().filter(is_filled).flat_map(edges).collect();
            colours.sort_unstable();
            Self::find(sprite, colours.chunk_by(Rgba::eq).max_by_key(|run| run.len())?[0])
        })
    }

    fn find(sprite: &'a Sprite, colour: Rgba) -> Option<Self> {
        let is_wanted = sprite.palette.iter().flatten().flatten().any(|&given| given == colour);
        let frame = sprite.all_frames().find(|frame| frame.picture.pixels().contains(&colour))?;
        (!is_wanted).then_some(Self { colour, frame })
    }

    pub fn removed_from(&self, sprite: &Sprite) -> Sprite {
        let mut sprite = sprite.clone();
        for frame in sprite.frames.iter_mut().chain(sprite.equipment.values_mut().flatten()) {
            let cleared =
                frame.picture.map(|colour| if colour == self.colour { Rgba::CLEAR } else { colour });
            frame.repaint(&cleared, frame.offset);
        }
        sprite
    }

    pub fn error(&self) -> Diagnostic {
        self.explain(Diagnostic::error(format!("{} is one colour too many for this sprite", self.colour)))
            .note("a sprite tile has three colours and transparency")
    }

    fn explain(&self, problem: Diagnostic) -> Diagnostic {
        let (width, height) = (self.frame.cell.width(), self.frame.cell.height());
        problem
            .at(self.frame.locate(PixelRect { x: 0, y: 0, width, height }))
            .help(format!("if {} is the background, give the sprite `transparent = \"{0}\"`", self.colour))
    }
}

/// With few enough colours, or with `reduce`, nothing else would tell of GB Studio's green.
pub(super) fn warning(sprite: &Sprite, options: &SpriteOptions) -> Option<Diagnostic> {
    let key = ColourKey::find(sprite, GB_STUDIO_KEY).filter(|_| options.transparent.is_none())?;
    let problem =
        Diagnostic::warning(format!("{GB_STUDIO_KEY} is transparent in GB Studio, but is drawn here"));
    Some(key.explain(problem).help("to keep it, list it in the sprite's `palette`"))
}
