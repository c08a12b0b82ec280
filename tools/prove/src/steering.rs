//! Turns offsets into direction buttons, and runs of buttons into ticks.

use cartwright_emu::Buttons;

use crate::map::Point;

/// The buttons for each tick, from buttons and the ticks for which they are held.
pub fn held(runs: &[(Buttons, usize)]) -> Vec<Buttons> {
    runs.iter().flat_map(|&(buttons, ticks)| std::iter::repeat_n(buttons, ticks)).collect()
}

/// One press, with nothing held before or after it.
pub fn tap(button: Buttons) -> Vec<Buttons> {
    vec![Buttons::NONE, button, Buttons::NONE]
}

/// Turns, and presses the button a tick later.
pub fn turn_and_press(face: Buttons, button: Buttons) -> Vec<Buttons> {
    vec![face, face | button]
}

/// The one direction that comes nearest to the offset.
pub fn facing(offset: Point) -> Buttons {
    Axis::longer(offset).towards(offset, 0)
}

#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn longer(offset: Point) -> Self {
        if offset.x.abs() > offset.y.abs() { Self::X } else { Self::Y }
    }

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// How far the offset goes along this axis, in either direction.
    pub fn length(self, offset: Point) -> i32 {
        self.of(offset).abs()
    }

    /// No button if the offset along this axis is within `slack` pixels.
    pub fn towards(self, offset: Point, slack: i32) -> Buttons {
        match (self, self.of(offset)) {
            (_, pixels) if pixels.abs() <= slack => Buttons::NONE,
            (Self::X, ..0) => Buttons::LEFT,
            (Self::X, _) => Buttons::RIGHT,
            (Self::Y, ..0) => Buttons::UP,
            (Self::Y, _) => Buttons::DOWN,
        }
    }

    fn of(self, point: Point) -> i32 {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }
}
