//! The boxes `hit` and `hurt` of a sprite's frames: where it does harm, and where it can be harmed.

use cartwright_base::{Diagnostic, Place};
use cartwright_gfx::Frame;
use cartwright_interface::movement::{BODY_BOX, FRAME_BOX_SIZE};
use serde::{Deserialize, Serialize};

use super::REACH;
use crate::name_list::key;

const NAMES: [&str; 2] = ["hit", "hurt"];

/// Left, top, right and bottom, from the origin.
type Edges = [i32; 4];

/// For each name, the box of each frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Boxes([Vec<Option<Edges>>; NAMES.len()]);

impl Boxes {
    pub fn of(frames: &[Frame]) -> Self {
        Self(NAMES.map(|wanted| {
            let edges = |frame: &Frame| {
                let (_, at) = frame.boxes.iter().find(|(name, _)| key(name) == wanted)?;
                (at.left < at.right && at.top < at.bottom).then_some([at.left, at.top, at.right, at.bottom])
            };
            frames.iter().map(edges).collect()
        }))
    }

    pub fn check(&self, (sprite, place): &(String, Place)) -> Result<(), Diagnostic> {
        let is_far =
            |boxes: &[Option<Edges>]| boxes.iter().flatten().flatten().any(|edge| edge.abs() > REACH);
        NAMES.iter().zip(&self.0).find(|(_, boxes)| is_far(boxes)).map_or(Ok(()), |(name, _)| {
            let message = format!(
                "a `{name}` box of the sprite `{sprite}` reaches more than {REACH} pixels from its origin"
            );
            Err(Diagnostic::error(message).at(place.clone()).help("make it smaller, or move it closer"))
        })
    }

    /// What ends the shape of a frame.
    pub fn encode(&self, frame: usize, mirrored: bool) -> Vec<u8> {
        let is_drawn = |boxes: &Vec<Option<Edges>>| boxes.iter().any(Option::is_some);
        if !self.0.iter().any(is_drawn) {
            return vec![0];
        }
        let encode = |boxes: &Vec<Option<Edges>>| match boxes.get(frame).copied().flatten() {
            Some([left, top, right, bottom]) => {
                [right - left, if mirrored { -right } else { left }, bottom - top, top]
                    .map(|number| number as u8)
            }
            None if is_drawn(boxes) => [0; FRAME_BOX_SIZE],
            None => [BODY_BOX, 0, 0, 0],
        };
        [1].into_iter().chain(self.0.iter().flat_map(encode)).collect()
    }
}
