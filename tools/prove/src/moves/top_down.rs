//! Moves for an area that is seen from above.

use std::ops::Range;

use cartwright_emu::Buttons;

use super::{Chooser, NONE, Odds, STRIDE_TICKS, next_tool};
use crate::map::Point;
use crate::steering::{Axis, facing, held, turn_and_press};

pub const DIRECTIONS: [Buttons; 4] = [Buttons::RIGHT, Buttons::LEFT, Buttons::UP, Buttons::DOWN];

#[derive(Clone, Copy)]
enum Move {
    /// Talks, or uses the first tool.
    Act,
    /// Uses the second tool, and follows it.
    UseTool,
    /// Uses the second tool, steps away and waits, as for a bomb.
    DropTool,
    Wait,
    Push,
    Walk,
}

const MOVES: [(Move, u8); 6] = [
    (Move::Act, 3),
    (Move::UseTool, 2),
    (Move::DropTool, 1),
    (Move::Wait, 1),
    (Move::Push, 2),
    (Move::Walk, 7),
];

const AFTER_ACTING: usize = 12;
const FOLLOWING_A_TOOL: usize = 16;
const STEPPING_AWAY: Range<usize> = 0..24;
const WAITING: Range<usize> = 4..24;
const WALKING: Range<usize> = 4..14;
const DODGING: Range<usize> = 8..24;
/// For a tool that acts at once.
const AFTER_A_TOOL: usize = 18;
/// From the end of a fuse until the wall has gone.
const BLAST: usize = 4;
const PUSHING_LONGER: Range<usize> = 0..16;
/// For what was pushed to come to rest.
const AFTER_A_PUSH: usize = 18;

/// The pixels off the path's line that a walk puts up with.
const SIDEWAYS_SLACK: i32 = 4;
/// In pixels a tick. It is on the fast side, since stopping short does less harm than overshooting.
const LINING_UP_SPEED: f32 = 1.5;

const WALK_DIAGONALLY: Odds = Odds(1, 3);
const WAIT_FOR_A_FUSE: Odds = Odds(1, 3);

impl Chooser<'_> {
    /// `path` leads from the hero to the pixel to head for. Without it, the direction is random.
    pub(super) fn top_down(&mut self, path: Option<Point>, is_at_hand: bool) -> Vec<Buttons> {
        let (face, beside) = match path {
            Some(path) => (facing(path), Axis::longer(path).other().towards(path, SIDEWAYS_SLACK)),
            None => {
                let (face, beside) = (self.any_of(&DIRECTIONS), self.any_of(&DIRECTIONS));
                (face, if self.happens(WALK_DIAGONALLY) { beside } else { NONE })
            }
        };
        let chosen = match self.tries {
            0 if is_at_hand => Move::Act,
            0 if path.is_some() => return held(&[(face | beside, STRIDE_TICKS)]),
            _ => self.pick(&MOVES),
        };
        let (assumed, controls) = (self.assumed, &self.assumed.controls);
        let press = |button, then: &[(Buttons, usize)]| [turn_and_press(face, button), held(then)].concat();
        match chosen {
            Move::Act => press(controls.action, &[(NONE, AFTER_ACTING)]),
            Move::UseTool => press(controls.tool, &[(face, FOLLOWING_A_TOOL)]),
            Move::DropTool => {
                let away = (self.any_of(&DIRECTIONS), self.rng.usize(STEPPING_AWAY));
                press(controls.tool, &[away, (NONE, assumed.fuse_ticks)])
            }
            Move::Wait => held(&[(NONE, self.rng.usize(WAITING))]),
            Move::Push => held(&[(face, assumed.push_ticks)]),
            Move::Walk => held(&[(face | beside, self.rng.usize(WALKING))]),
        }
    }

    /// Half of the time it changes the tool first.
    pub(super) fn use_any_tool(&mut self, path: Point) -> Vec<Buttons> {
        let changes = if self.rng.bool() { 0 } else { self.rng.usize(1..self.assumed.tools) };
        let after =
            if self.happens(WAIT_FOR_A_FUSE) { self.assumed.fuse_ticks + BLAST } else { AFTER_A_TOOL };
        [
            next_tool(self.assumed).unwrap_or_default().repeat(changes),
            held(&[(NONE, self.seen.cooldown.into())]),
            turn_and_press(facing(path), self.assumed.controls.tool),
            held(&[(NONE, after)]),
        ]
        .concat()
    }

    /// Any way but towards the threat.
    pub(super) fn dodge(&mut self, threat: Point) -> Vec<Buttons> {
        loop {
            let step = Point { x: self.rng.i32(-1..=1), y: self.rng.i32(-1..=1) };
            if step != Point::default() && step.x * threat.x + step.y * threat.y <= 0 {
                let away = Axis::X.towards(step, 0) | Axis::Y.towards(step, 0);
                return held(&[(away, self.rng.usize(DODGING))]);
            }
        }
    }

    /// Lines up first, since the push would otherwise miss or go askew.
    pub(super) fn push(&mut self, thing: Point) -> Vec<Buttons> {
        let (ahead, aside) = (Axis::longer(thing), Axis::longer(thing).other());
        let longer = if self.tries == 0 { 0 } else { self.rng.usize(PUSHING_LONGER) };
        held(&[
            (aside.towards(thing, 0), (aside.length(thing) as f32 / LINING_UP_SPEED) as usize),
            (facing(thing), ahead.length(thing) as usize + longer + 1),
            (NONE, AFTER_A_PUSH),
        ])
    }
}
