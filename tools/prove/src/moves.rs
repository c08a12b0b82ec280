//! The short runs of buttons that the search chooses between.

use cartwright_emu::Buttons;
use fastrand::Rng;

use crate::engine::Sight;
use crate::guide::Judgement;
use crate::terrain::{CELL, Point};

const NONE: Buttons = Buttons::NONE;
const STRAIGHT: [Buttons; 4] = [Buttons::RIGHT, Buttons::LEFT, Buttons::UP, Buttons::DOWN];
/// Enough presses for a long speech or scene. The move ends as soon as that does.
const PRESSES_THROUGH_TEXT: usize = 150;
/// Longer lists of tools are reached over several moves.
const MOST_TOOLS: usize = 4;

/// The buttons for each tick of a move. The first try from a state is the obvious one, and later ones
/// are left ever more to chance.
pub fn choose(sight: &Sight, judgement: &Judgement, tries: u32, rng: &mut Rng) -> Vec<Buttons> {
    if sight.paused {
        return answer(tries, rng);
    }
    if sight.locked {
        // A scene to sit through, or a title that waits for a button.
        let button = [Buttons::A, Buttons::START, NONE][tries as usize % 3];
        return [NONE, button].repeat(PRESSES_THROUGH_TEXT);
    }
    if tries > 0 && rng.u8(..32) == 0 {
        let button = if rng.u8(..6) == 0 { Buttons::START } else { Buttons::SELECT };
        return held(&[(NONE, 1), (button, 1), (NONE, 2)]);
    }
    if judgement.heading.is_none() && tries == 0 && sight.tools[1] != 0 {
        // With nowhere to go, the goal may be a choice of tool.
        return next_tool();
    }
    let from_hero = |to: Point| sight.hero.way_to(to);
    let threat = judgement.threat.map(from_hero).filter(|way| way.x.abs().max(way.y.abs()) < 3 * CELL);
    if let Some(buttons) =
        judgement.fight.filter(|_| tries == 0).and_then(|fight| fight.obvious_move(sight, threat))
    {
        return buttons;
    }
    if let Some(threat) = threat.filter(|_| tries > 0 && !sight.side_view && rng.u8(..3) == 0) {
        return dodge(threat, rng);
    }
    let (way, quarry) = (judgement.heading.map(from_hero), judgement.quarry.map(from_hero));
    let is_at_hand =
        judgement.fight.is_none() && quarry.is_some_and(|way| way.x.abs() + way.y.abs() < 2 * CELL);
    if let Some(way) = quarry.filter(|way| tries == 1 && way.x.abs().min(way.y.abs()) < CELL / 2) {
        let face = across(way.x, CELL / 2) | down(way.y, CELL / 2);
        return held(&[
            (face, 1),
            (face | Buttons::B, 1),
            (NONE, 14 + (way.x + way.y).unsigned_abs() as usize / 4),
        ]);
    }
    if let Some(way) = way.filter(|_| judgement.must_push && (tries == 0 || rng.bool())) {
        return push(way, if tries == 0 { 0 } else { rng.usize(..16) });
    }
    if let Some(way) = way.filter(|_| judgement.needs_tool && !sight.side_view && tries > 0 && rng.bool()) {
        return use_any_tool(way, sight, rng);
    }
    let way = way.filter(|_| tries < 2 || rng.u8(..5) < 2);
    if sight.side_view {
        from_the_side(sight, way, is_at_hand, tries, rng)
    } else {
        from_above(way, is_at_hand, tries, rng)
    }
}

/// By custom, Select changes the tool on B.
pub fn next_tool() -> Vec<Buttons> {
    held(&[(NONE, 1), (Buttons::SELECT, 1), (NONE, 1)])
}

fn use_any_tool(way: Point, sight: &Sight, rng: &mut Rng) -> Vec<Buttons> {
    let face = if way.x.abs() > way.y.abs() { across(way.x, 0) } else { down(way.y, 0) };
    let mut buttons = next_tool().repeat(if rng.bool() { 0 } else { rng.usize(1..MOST_TOOLS) });
    let after = if rng.u8(..3) == 0 { 64 } else { 18 };
    buttons.extend(held(&[(NONE, sight.cooldown.into()), (face, 1), (face | Buttons::B, 1), (NONE, after)]));
    buttons
}

/// Any way but towards the threat.
fn dodge(threat: Point, rng: &mut Rng) -> Vec<Buttons> {
    loop {
        let (x, y) = (rng.i32(-1..=1), rng.i32(-1..=1));
        if (x, y) != (0, 0) && x * threat.x + y * threat.y <= 0 {
            return held(&[(across(x, 0) | down(y, 0), rng.usize(8..24))]);
        }
    }
}

/// Lines up first, since the push would otherwise miss or go askew.
fn push(way: Point, longer: usize) -> Vec<Buttons> {
    let (ahead, aside, off) = if way.x.abs() > way.y.abs() {
        (across(way.x, 0), down(way.y, 0), way.y)
    } else {
        (down(way.y, 0), across(way.x, 0), way.x)
    };
    held(&[
        (aside, off.unsigned_abs() as usize * 2 / 3),
        (ahead, way.x.abs().max(way.y.abs()) as usize + longer + 1),
        (NONE, 18),
    ])
}

fn answer(tries: u32, rng: &mut Rng) -> Vec<Buttons> {
    let (button, presses) = match if tries == 0 { 0 } else { rng.u8(..6) } {
        0 | 1 => (Buttons::A, PRESSES_THROUGH_TEXT),
        2 => (Buttons::A, rng.usize(1..20)),
        3 | 4 => (Buttons::DOWN, rng.usize(1..4)),
        _ => (Buttons::B, PRESSES_THROUGH_TEXT),
    };
    [NONE, button].repeat(presses)
}

fn from_above(way: Option<Point>, is_at_hand: bool, tries: u32, rng: &mut Rng) -> Vec<Buttons> {
    let (walk, face) = match way {
        Some(way) if way.x.abs() > way.y.abs() => (across(way.x, 0) | down(way.y, 4), across(way.x, 0)),
        Some(way) => (across(way.x, 4) | down(way.y, 0), down(way.y, 0)),
        None => {
            let face = STRAIGHT[rng.usize(..4)];
            let beside = STRAIGHT[rng.usize(..4)];
            (if rng.u8(..3) == 0 { face | beside } else { face }, face)
        }
    };
    let kind = match tries {
        0 if is_at_hand => 0,
        0 if way.is_some() => return held(&[(walk, 8)]),
        _ => rng.u8(..16),
    };
    match kind {
        0..=2 => held(&[(face, 1), (face | Buttons::A, 1), (NONE, 12)]),
        3 | 4 => held(&[(face, 1), (face | Buttons::B, 1), (face, 16)]),
        // A tool may take its time.
        5 => held(&[
            (face, 1),
            (face | Buttons::B, 1),
            (STRAIGHT[rng.usize(..4)], rng.usize(..24)),
            (NONE, 60),
        ]),
        6 => held(&[(NONE, rng.usize(4..24))]),
        // Long enough to count as pushing.
        7 | 8 => held(&[(face, 24)]),
        _ => held(&[(walk, rng.usize(4..14))]),
    }
}

fn from_the_side(
    sight: &Sight,
    way: Option<Point>,
    is_at_hand: bool,
    tries: u32,
    rng: &mut Rng,
) -> Vec<Buttons> {
    let any_run =
        |rng: &mut Rng| [Buttons::RIGHT, Buttons::LEFT, Buttons::RIGHT, Buttons::LEFT, NONE][rng.usize(..5)];
    let run = way.map_or_else(|| any_run(rng), |way| across(way.x, 2));
    let climb = way.map_or_else(|| [Buttons::UP, Buttons::DOWN][rng.usize(..2)], |way| down(way.y, 8));
    let is_rising = sight.velocity.1 < 0 && !sight.grounded;
    let rise = if is_rising { Buttons::A } else { NONE };
    let kind = match tries {
        0 if is_at_hand => 0,
        0 => return held(&[(run | climb | rise, 8)]),
        1 if sight.grounded => return held(&[(run, 1), (run | Buttons::A, 20)]),
        _ if sight.grounded => rng.u8(..if sight.air_jumps > 0 { 36 } else { 24 }),
        _ => rng.u8(..16),
    };
    match kind {
        30.. => held(&[
            (run, rng.usize(1..20)),
            (run | Buttons::A, rng.usize(16..22)),
            (run, 1),
            (run | Buttons::A, 32),
        ]),
        24.. => held(&[
            (run, rng.usize(1..20)),
            (run | Buttons::A, rng.usize(2..24)),
            (run, rng.usize(1..24)),
            (run | Buttons::A, rng.usize(2..24)),
            (run, rng.usize(8..32)),
        ]),
        // A whole hop, since states in the air that look alike can land far apart.
        16.. => {
            held(&[(run, rng.usize(1..24)), (run | Buttons::A, rng.usize(1..12)), (run, rng.usize(16..32))])
        }
        0 | 1 => held(&[(run | rise, 1), (run | rise | Buttons::B, 1), (run | rise, 10)]),
        2 | 3 => held(&[(climb, rng.usize(4..20))]),
        4 => held(&[(NONE, rng.usize(4..32))]),
        5..=8 => held(&[(run, rng.usize(1..8)), (run | Buttons::A, rng.usize(4..28))]),
        // Up first, and then over or under something.
        9 | 10 => held(&[(run, 1), (run | Buttons::A, rng.usize(4..16)), (any_run(rng) | Buttons::A, 12)]),
        11 | 12 => held(&[(run, rng.usize(2..12))]),
        _ => held(&[(run | rise, rng.usize(4..16))]),
    }
}

pub fn held(runs: &[(Buttons, usize)]) -> Vec<Buttons> {
    runs.iter().flat_map(|&(buttons, ticks)| std::iter::repeat_n(buttons, ticks)).collect()
}

pub fn across(pixels: i32, slack: i32) -> Buttons {
    towards(pixels, slack, Buttons::LEFT, Buttons::RIGHT)
}

pub fn down(pixels: i32, slack: i32) -> Buttons {
    towards(pixels, slack, Buttons::UP, Buttons::DOWN)
}

fn towards(pixels: i32, slack: i32, less: Buttons, more: Buttons) -> Buttons {
    match pixels {
        _ if pixels.abs() <= slack => NONE,
        ..0 => less,
        _ => more,
    }
}
