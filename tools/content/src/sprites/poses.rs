//! Which animation a sprite shows for each pose and view.

use cartwright_base::closest;
use cartwright_interface::actor::Motion;
pub use cartwright_interface::limits::MOST_POSES;

use super::source::{Animation, Facing, Summary, pose_and_facing};

/// The poses that the engine shows by itself, in the order of their numbers.
pub const ENGINE_POSES: [&str; Motion::NAMES.len()] = Motion::NAMES;

/// The values are those that the engine reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Views {
    One = 0,
    Mirrored = 1,
    Three = 3,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PoseTable {
    pub views: Views,
    /// For each pose, for each view. Poses past the last show the first.
    pub poses: Vec<Vec<Animation>>,
}

impl PoseTable {
    /// `poses` are the game's, by number: `None` for one that this sprite is never asked for.
    pub fn new(summary: &Summary, poses: &[Option<&str>]) -> Self {
        let faces = |facing| summary.animations.iter().any(|animation| animation.facing == Some(facing));
        let (views, facings) = match (faces(Facing::Down) || faces(Facing::Up), faces(Facing::Side)) {
            (true, _) => (Views::Three, &[Facing::Side, Facing::Down, Facing::Up][..]),
            (false, true) => (Views::Mirrored, &[Facing::Side][..]),
            (false, false) => (Views::One, &[Facing::Side][..]),
        };
        let row = |pose: &Option<&str>| -> Vec<_> {
            facings.iter().map(|&facing| shown(&summary.animations, pose.unwrap_or("idle"), facing)).collect()
        };
        let mut poses: Vec<_> = poses.iter().map(row).collect();
        let is_same = |(a, b): (&Animation, &Animation)| (&a.steps, a.holds) == (&b.steps, b.holds);
        let last = poses.iter().rposition(|row| !row.iter().zip(&poses[0]).all(is_same));
        poses.truncate(last.unwrap_or(0) + 1);
        Self { views, poses }
    }

    /// Without repeats, in order.
    pub fn frames(&self) -> Vec<usize> {
        let steps = self.poses.iter().flatten().flat_map(|animation| &animation.steps);
        steps.map(|step| step.frame).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

/// The engine's name that an animation's is a slip for, if the sprite has nothing of that name.
pub fn probably_meant(animation: &Animation, all: &[Animation]) -> Option<String> {
    /// A letter away from an engine's pose, but a pose in its own right.
    const WORDS: [&str; 4] = ["talk", "wall", "bump", "pump"];
    const VIEWS: [&str; 5] = ["side", "right", "left", "down", "up"];
    let meant = match animation.pose.split_once('_') {
        Some((pose, view)) if ENGINE_POSES.contains(&pose) => format!("{pose}_{}", closest(view, VIEWS)?),
        _ if WORDS.contains(&&*animation.pose) => return None,
        _ => closest(&animation.pose, ENGINE_POSES)?.to_owned(),
    };
    let (pose, facing) = pose_and_facing(&meant);
    let exists = all.iter().any(|other| other.pose == pose && other.facing == facing.or(animation.facing));
    (!exists && meant != animation.pose).then_some(meant)
}

fn shown(animations: &[Animation], pose: &str, facing: Facing) -> Animation {
    let exactly = |pose: &str, facing: Option<Facing>| {
        animations.iter().find(|animation| animation.pose == pose && animation.facing == facing)
    };
    let in_view = |pose: &str| exactly(pose, Some(facing)).or_else(|| exactly(pose, None));
    let any_view = |pose: &str| {
        let others = [Facing::Side, Facing::Down, Facing::Up].into_iter();
        in_view(pose).or_else(|| others.filter_map(|other| exactly(pose, Some(other))).next())
    };
    let first_step = |walk: &Animation| Animation { steps: walk.steps[..1].to_vec(), ..walk.clone() };
    let found = match pose {
        // Standing the right way round matters more than standing in the drawing made for it.
        "idle" => (in_view("idle").cloned())
            .or_else(|| in_view("walk").map(first_step))
            .or_else(|| any_view("idle").cloned())
            .or_else(|| any_view("walk").map(first_step))
            .or_else(|| any_view(&animations[0].pose).cloned()),
        "jump" | "climb" => any_view(pose).or_else(|| any_view("walk")).cloned(),
        _ => any_view(pose).cloned(),
    };
    found.unwrap_or_else(|| shown(animations, "idle", facing))
}
