//! Moves for an area that is seen from the side.

use std::ops::Range;

use cartwright_emu::Buttons;

use super::{Chooser, NONE, Odds, STRIDE_TICKS};
use crate::map::Point;
use crate::steering::{Axis, held, turn_and_press};

#[derive(Clone, Copy)]
enum Move {
    UseTool,
    Climb,
    Wait,
    /// It ends with the button still down.
    Jump,
    /// Up first, and then over or under something.
    TurningJump,
    /// With the jump button up, which cuts a jump short.
    Step,
    /// It lets a jump go on rising.
    Run,
    /// A whole short jump, since states in the air that look alike can land far apart.
    Hop,
    DoubleJump,
    /// The second jump starts at the top of the first.
    HighestDoubleJump,
    /// With down held, a jump drops through a platform, and the tool's button dashes.
    PressWithDown,
}

const ANYWHERE: [(Move, u8); 7] = [
    (Move::UseTool, 2),
    (Move::Climb, 2),
    (Move::Wait, 1),
    (Move::Jump, 4),
    (Move::TurningJump, 2),
    (Move::Step, 2),
    (Move::Run, 3),
];
const ON_THE_GROUND: [(Move, u8); 1] = [(Move::Hop, 8)];
const WITH_AIR_JUMPS: [(Move, u8); 2] = [(Move::DoubleJump, 6), (Move::HighestDoubleJump, 6)];

const WITH_ABILITIES: Odds = Odds(1, 6);

/// Standing still is half as likely as either direction.
const RANDOM_RUNS: [Buttons; 5] = [Buttons::RIGHT, Buttons::LEFT, Buttons::RIGHT, Buttons::LEFT, NONE];
/// The pixels off the path that are not worth running, or climbing.
const RUN_SLACK: i32 = 2;
const CLIMB_SLACK: i32 = 8;

/// The second try from the ground is a jump that is held for this long.
const FULL_JUMP: usize = 20;
const AFTER_A_TOOL: usize = 10;
const CLIMBING: Range<usize> = 4..20;
const WAITING: Range<usize> = 4..32;
const STEPPING: Range<usize> = 2..12;
const RUNNING: Range<usize> = 4..16;
const BEFORE_TURNING: Range<usize> = 4..16;
const AFTER_TURNING: usize = 12;

/// The lengths of a run, a jump, and then a run and a jump by turns.
const JUMP: [Range<usize>; 2] = [1..8, 4..28];
const HOP: [Range<usize>; 3] = [1..24, 1..12, 16..32];
const DOUBLE_JUMP: [Range<usize>; 5] = [1..20, 2..24, 1..24, 2..24, 8..32];
const TO_THE_TOP: [Range<usize>; 2] = [1..20, 16..22];
const FROM_THE_TOP: usize = 32;

impl Chooser<'_> {
    /// `path` leads from the hero to the pixel to head for. Without it, the direction is random.
    pub(super) fn side_view(&mut self, path: Option<Point>, is_at_hand: bool) -> Vec<Buttons> {
        let (seen, controls) = (self.seen, &self.assumed.controls);
        let (run, climb) = match path {
            Some(path) => (Axis::X.towards(path, RUN_SLACK), Axis::Y.towards(path, CLIMB_SLACK)),
            None => (self.any_of(&RANDOM_RUNS), self.any_of(&[Buttons::UP, Buttons::DOWN])),
        };
        let leap = run | controls.jump;
        let is_rising = seen.velocity.1 < 0 && !seen.grounded;
        let carry_on = if is_rising { leap } else { run };
        let tries = self.tries;
        let chosen = match tries {
            0 if is_at_hand => Move::UseTool,
            0 => return held(&[(carry_on | climb, STRIDE_TICKS)]),
            1 if seen.grounded => return held(&[(run, 1), (leap, FULL_JUMP)]),
            _ if seen.has_abilities && self.happens(WITH_ABILITIES) => Move::PressWithDown,
            _ if !seen.grounded => self.pick(&ANYWHERE),
            _ if seen.air_jumps == 0 => self.pick(&[&ANYWHERE[..], &ON_THE_GROUND].concat()),
            _ => self.pick(&[&ANYWHERE[..], &ON_THE_GROUND, &WITH_AIR_JUMPS].concat()),
        };
        let mut by_turns = |lengths: &[Range<usize>]| {
            let ticks = lengths.iter().map(|length| self.rng.usize(length.clone()));
            held(&[run, leap].into_iter().cycle().zip(ticks).collect::<Vec<_>>())
        };
        match chosen {
            Move::Jump => by_turns(&JUMP),
            Move::Hop => by_turns(&HOP),
            Move::DoubleJump => by_turns(&DOUBLE_JUMP),
            Move::HighestDoubleJump => {
                [by_turns(&TO_THE_TOP), held(&[(run, 1), (leap, FROM_THE_TOP)])].concat()
            }
            Move::TurningJump => held(&[
                (run, 1),
                (leap, self.rng.usize(BEFORE_TURNING)),
                (self.any_of(&RANDOM_RUNS) | controls.jump, AFTER_TURNING),
            ]),
            Move::UseTool => {
                [turn_and_press(carry_on, controls.tool), held(&[(carry_on, AFTER_A_TOOL)])].concat()
            }
            Move::PressWithDown => {
                let button = self.any_of(&[controls.jump, controls.tool]);
                [turn_and_press(run | Buttons::DOWN, button), held(&[(run, AFTER_A_TOOL)])].concat()
            }
            Move::Climb => held(&[(climb, self.rng.usize(CLIMBING))]),
            Move::Wait => held(&[(NONE, self.rng.usize(WAITING))]),
            Move::Step => held(&[(run, self.rng.usize(STEPPING))]),
            Move::Run => held(&[(carry_on, self.rng.usize(RUNNING))]),
        }
    }
}
