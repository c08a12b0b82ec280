//! Frames as a source gives them, and the changes that options make to them.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use cartwright_base::{Diagnostic, Diagnostics, Place};

use super::options::Delays;
use super::{Animation, AnimationOptions, Frame, FrameName, PerFrame, Point, Rect, Source, Step, Subframe};
use crate::Picture;
use crate::png_file::check_size;

pub(crate) const DEFAULT_DELAY: NonZeroU16 = NonZeroU16::new(8).unwrap();
const MOST_FRAMES: u64 = 16_384;
const MOST_FRAME_PIXELS: u64 = 2 * Picture::MOST_PIXELS;

/// Refuses a set of frames that would take too long or too much memory, before it is made.
pub(crate) fn check_frames(count: u64, pixels: u64, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    let message = if count > MOST_FRAMES {
        format!("{count} frames are more than the limit of {MOST_FRAMES}")
    } else if pixels > MOST_FRAME_PIXELS {
        format!("these frames hold {pixels} pixels, more than the limit of {MOST_FRAME_PIXELS}")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(message)
        .at(place())
        .help("check the frames' size, or split them among several files"))
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    pub frames: Vec<Frame>,
    /// Each frame's id and text, in a source that numbers its frames itself.
    pub labels: Option<Vec<(u32, String)>>,
    pub animations: Vec<Animation>,
    /// Each frame's own delay, in a source that has them.
    pub delays: Option<Vec<u16>>,
    /// Whether the source says where the origin is.
    pub has_origin: bool,
    /// For each name that several slices have, the error for using it.
    pub ambiguous_slices: BTreeMap<String, Diagnostic>,
    pub warnings: Diagnostics,
}

impl Timeline {
    pub fn of(frames: Vec<Frame>) -> Self {
        Self { frames, ..Self::default() }
    }

    fn find(&self, name: &FrameName, user: &str, place: &Place) -> Result<usize, Diagnostic> {
        let labels = self.labels.as_deref().unwrap_or_default();
        let (found, shown) = match name {
            FrameName::Number(n) if self.labels.is_some() => {
                (labels.iter().position(|l| l.0 == *n), n.to_string())
            }
            FrameName::Number(n) => (Some(*n as usize).filter(|&n| n < self.frames.len()), n.to_string()),
            FrameName::Text(text) => {
                (labels.iter().position(|l| l.1.eq_ignore_ascii_case(text)), text.clone())
            }
        };
        found.ok_or_else(|| {
            let error = Diagnostic::error(format!("{user} uses frame `{shown}`, which does not exist"))
                .at(place.clone());
            match name {
                _ if matches!(self.frames[0].source, Source::Aseprite(..)) => {
                    let count = self.frames.len();
                    error.help(format!(
                        "Aseprite's frames 1 to {count} are numbered from 0 to {} here",
                        count - 1
                    ))
                }
                _ if labels.is_empty() => {
                    error.help(format!("frames are numbered from 0 to {}", self.frames.len() - 1))
                }
                FrameName::Number(_) => error.suggest("", labels.iter().map(|label| label.0.to_string())),
                FrameName::Text(text) => error.suggest(text, labels.iter().map(|label| &label.1)),
            }
        })
    }

    /// Calls `set` on each frame with its value.
    pub fn set_each<T: Copy>(
        &mut self,
        values: &PerFrame<T>,
        what: &str,
        place: &Place,
        set: impl Fn(&mut Frame, T),
    ) -> Result<(), Diagnostic> {
        match values {
            PerFrame::All(value) => self.frames.iter_mut().for_each(|frame| set(frame, *value)),
            PerFrame::Each(values) if values.len() == self.frames.len() => {
                self.frames.iter_mut().zip(values).for_each(|(frame, value)| set(frame, *value));
            }
            PerFrame::Each(values) => {
                let message =
                    format!("`{what}` lists {} values for {} frames", values.len(), self.frames.len());
                let remedy = "give one value for all frames, or one for each";
                return Err(Diagnostic::error(message).at(place.clone()).help(remedy));
            }
        }
        Ok(())
    }

    pub fn set_box(&mut self, name: &str, values: &PerFrame<Rect>, place: &Place) -> Result<(), Diagnostic> {
        self.set_each(values, name, place, |frame, rect| _ = frame.boxes.insert(name.to_owned(), rect))
    }

    pub fn set_point(
        &mut self,
        name: &str,
        values: &PerFrame<Point>,
        place: &Place,
    ) -> Result<(), Diagnostic> {
        self.set_each(values, name, place, |frame, point| _ = frame.points.insert(name.to_owned(), point))
    }

    pub fn splice(&mut self, subframe: &Subframe, place: &Place) -> Result<(), Diagnostic> {
        let index = self.find(&subframe.frame, "a sub-frame", place)?;
        let mut whole = self.frames[self.find(&subframe.onto, "a sub-frame", place)?].clone();
        let part = &self.frames[index];
        let corner = Point { x: whole.cell.left + subframe.at.x, y: whole.cell.top + subframe.at.y };
        whole.cell = whole.cell.union(Rect::sized(corner, part.cell.width(), part.cell.height()));
        check_size(whole.cell.width().into(), whole.cell.height().into(), || place.clone())?;
        let mut picture = whole.view(whole.cell);
        picture.draw(&part.view(part.cell), corner.x - whole.cell.left, corner.y - whole.cell.top, 255);
        whole.repaint(&picture, whole.cell.corner());
        self.frames[index] = whole;
        Ok(())
    }

    pub fn step(&self, frame: usize, delay: NonZeroU16) -> Step {
        Step { frame, delay: self.delays.as_ref().map_or(delay.get(), |delays| delays[frame]) }
    }

    /// Adds an animation, or changes the one of that name.
    pub fn animate(
        &mut self,
        name: &str,
        AnimationOptions(options): &AnimationOptions,
        delay: NonZeroU16,
        place: &Place,
    ) -> Result<(), Diagnostic> {
        let fail =
            |problem: &str| Diagnostic::error(format!("the animation `{name}` {problem}")).at(place.clone());
        let existing = self.animations.iter().position(|animation| animation.name == name);
        let mut animation = match (&options.frames, existing) {
            (Some(frames), _) if !frames.is_empty() => {
                let user = format!("the animation `{name}`");
                let steps = frames.iter().map(|frame| Ok(self.step(self.find(frame, &user, place)?, delay)));
                Animation {
                    name: name.to_owned(),
                    steps: steps.collect::<Result<_, Diagnostic>>()?,
                    loops: true,
                }
            }
            (None, Some(index)) if self.animations[index + 1..].iter().any(|other| other.name == name) => {
                return Err(fail("could be either of two tags").help("rename one of them"));
            }
            (None, Some(index)) => self.animations[index].clone(),
            _ => {
                let error = fail("has no frames").help("list them, as in `frames = [0, 1]`");
                return Err(error.suggest(name, self.animations.iter().map(|animation| &animation.name)));
            }
        };
        animation.loops = options.once.map_or(animation.loops, |once| !once);
        match &options.delay {
            None => {}
            Some(Delays::All(delay)) => animation.steps.iter_mut().for_each(|step| step.delay = delay.get()),
            Some(Delays::Each(delays)) if delays.len() == animation.steps.len() => {
                animation.steps.iter_mut().zip(delays).for_each(|(step, delay)| step.delay = delay.get());
            }
            Some(Delays::Each(delays)) => {
                let problem = format!("has {} delays for {} frames", delays.len(), animation.steps.len());
                return Err(fail(&problem).help("give one delay for all its frames, or one for each"));
            }
        }
        self.animations.retain(|other| other.name != name);
        self.animations.insert(existing.unwrap_or(self.animations.len()), animation);
        Ok(())
    }
}
