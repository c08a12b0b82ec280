//! Tags as animations. A tag plays the tags inside it, each with its own direction and repeats.

use std::cmp::Reverse;

use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use cartwright_base::{Diagnostic, SourceFile};

use crate::sprite::{Animation, DEFAULT_DELAY, Timeline};

const MOST_TAGS: usize = 1024;
const DEEPEST_TAG: usize = 32;
const MOST_STEPS: usize = 65_535;
const MOST_STEPS_IN_ALL: usize = 16 * MOST_STEPS;

/// What a tag plays as one: a frame, or a tag inside it.
#[derive(Clone, Copy)]
enum Part<'a> {
    Frame(usize),
    Tag(&'a Tag<'a>),
}

/// In the order of the file. A tag with a repeat count plays that many passes and stops.
pub(super) fn animations(
    file: &SourceFile,
    mut tags: Vec<&Tag>,
    timeline: &Timeline,
) -> Result<Vec<Animation>, Diagnostic> {
    // The editor does not show these, so nobody could delete them.
    tags.retain(|tag| usize::from(*tag.frames.start()) < timeline.frames.len());
    if tags.len() > MOST_TAGS {
        return Err(Diagnostic::error(format!("{} tags are more than the limit of {MOST_TAGS}", tags.len()))
            .at(file.whole())
            .help("delete those that the game does not use"));
    }
    let mut player = Player { tags: tags.clone(), last_frame: timeline.frames.len() - 1, played: 0 };
    player.tags.sort_by_key(|tag| (*tag.frames.start(), Reverse(*tag.frames.end())));
    let animation = |tag: &&Tag| {
        let mut frames = Vec::new();
        player
            .play(tag, false, 0, &mut frames)
            .map_err(|problem| problem.at(file.part(format!("tag \"{}\"", tag.name))))?;
        let steps = frames.into_iter().map(|frame| timeline.step(frame, DEFAULT_DELAY)).collect();
        Ok(Animation { name: tag.name.to_owned(), steps, loops: tag.animation_repeat == 0 })
    };
    tags.iter().map(animation).collect()
}

struct Player<'a> {
    /// By their first frames, and each before those inside it.
    tags: Vec<&'a Tag<'a>>,
    last_frame: usize,
    played: usize,
}

impl<'a> Player<'a> {
    fn bounds(&self, tag: &Tag) -> (usize, usize) {
        (usize::from(*tag.frames.start()), usize::from(*tag.frames.end()).min(self.last_frame))
    }

    /// From left to right. Two tags on the very same frames are two ways to play them, and neither is inside.
    fn parts(&self, tag: &Tag) -> Vec<Part<'a>> {
        let (first, last) = self.bounds(tag);
        let (mut parts, mut next) = (Vec::new(), first);
        for &inner in &self.tags {
            let (start, end) = self.bounds(inner);
            if start >= first && (next..=last).contains(&end) && (start, end) != (first, last) {
                parts.extend((next..start).map(Part::Frame).chain([Part::Tag(inner)]));
                next = end + 1;
            }
        }
        parts.extend((next..=last).map(Part::Frame));
        parts
    }

    /// `is_backwards` is the way in which the tag around this one is going. Each way of a ping-pong is one pass.
    fn play(
        &mut self,
        tag: &Tag,
        is_backwards: bool,
        depth: usize,
        frames: &mut Vec<usize>,
    ) -> Result<(), Diagnostic> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        if depth > DEEPEST_TAG {
            return Err(Diagnostic::error(format!(
                "tags are nested more than {DEEPEST_TAG} deep in this one"
            ))
            .help("delete some of them"));
        }
        let parts = self.parts(tag);
        let mut is_backwards = is_backwards != matches!(tag.animation_direction, Reverse | PingPongReverse);
        let bounces = matches!(tag.animation_direction, PingPong | PingPongReverse);
        let turns = bounces && parts.len() > 1;
        let loops = depth == 0 && tag.animation_repeat == 0;
        let passes = match tag.animation_repeat {
            0 if turns || (bounces && !loops) => 2,
            repeat => repeat.max(1),
        };
        for pass in 0..passes {
            // The part at which a ping-pong turns is played once, and so is the one at which it starts over.
            let has_turned = turns && pass > 0;
            for n in usize::from(has_turned)..parts.len() - usize::from(has_turned && loops) {
                match parts[if is_backwards { parts.len() - 1 - n } else { n }] {
                    Part::Tag(inner) => self.play(inner, is_backwards, depth + 1, frames)?,
                    Part::Frame(frame) => self.show(frame, frames)?,
                }
            }
            is_backwards ^= turns;
        }
        Ok(())
    }

    fn show(&mut self, frame: usize, frames: &mut Vec<usize>) -> Result<(), Diagnostic> {
        frames.push(frame);
        self.played += 1;
        let problem = if frames.len() > MOST_STEPS {
            format!("this tag repeats for more than {MOST_STEPS} steps")
        } else if self.played > MOST_STEPS_IN_ALL {
            format!("the tags up to this one have more than {MOST_STEPS_IN_ALL} steps")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(problem).help("lower its repeat count, or let it loop instead"))
    }
}
