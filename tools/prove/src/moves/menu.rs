//! Moves for text, menus and cutscenes.

use std::ops::Range;

use cartwright_emu::Buttons;

use super::{Chooser, NONE};
use crate::steering::tap;

/// Enough presses for a long speech or scene. The move ends as soon as that does.
const PRESSES_THROUGH_TEXT: usize = 150;
/// These may stop at a question in the middle of a speech.
const SOME_PAGES: Range<usize> = 1..20;
const CURSOR_STEPS: Range<usize> = 1..4;
/// After this many tries from one state, every other try takes some option of a long menu in one move.
const TRIES_BEFORE_LONG_MENUS: u32 = 3;
const LONG_CURSOR_STEPS: Range<usize> = 1..12;
/// Enough for a prompt to be typed.
const PROMPT_TICKS: usize = 60;

#[derive(Clone, Copy)]
enum Answer {
    ConfirmAll,
    ConfirmSome,
    MoveCursor,
    CancelAll,
}

const ANSWERS: [(Answer, u8); 4] =
    [(Answer::ConfirmAll, 2), (Answer::ConfirmSome, 1), (Answer::MoveCursor, 2), (Answer::CancelAll, 1)];

#[derive(Clone, Copy)]
enum Aside {
    OpenMenu,
    ChangeTool,
}

/// A menu is the rarer, since the search then spends tries inside it.
const ASIDES: [(Aside, u8); 2] = [(Aside::OpenMenu, 1), (Aside::ChangeTool, 5)];

impl Chooser<'_> {
    /// For a world that waits, as it does for text and menus.
    pub(super) fn answer(&mut self) -> Vec<Buttons> {
        let controls = &self.assumed.controls;
        if self.tries >= TRIES_BEFORE_LONG_MENUS && self.tries % 2 == 1 {
            let steps = [self.any_of(&controls.cursor), NONE].repeat(self.rng.usize(LONG_CURSOR_STEPS));
            return [vec![NONE; PROMPT_TICKS], steps, tap(controls.confirm)].concat();
        }
        let (button, presses) = match if self.tries == 0 { Answer::ConfirmAll } else { self.pick(&ANSWERS) } {
            Answer::ConfirmAll => (controls.confirm, PRESSES_THROUGH_TEXT),
            Answer::ConfirmSome => (controls.confirm, self.rng.usize(SOME_PAGES)),
            Answer::MoveCursor => (self.any_of(&controls.cursor), self.rng.usize(CURSOR_STEPS)),
            Answer::CancelAll => (controls.cancel, PRESSES_THROUGH_TEXT),
        };
        [NONE, button].repeat(presses)
    }

    /// For a cutscene, or a title that waits for a button: tries each button in turn, and then none.
    pub(super) fn sit_through(&self) -> Vec<Buttons> {
        let skip = &self.assumed.controls.skip;
        let button = skip.get(self.tries as usize % (skip.len() + 1)).copied().unwrap_or(NONE);
        [NONE, button].repeat(PRESSES_THROUGH_TEXT)
    }

    /// A picture may be waiting for any of the buttons that end a title, or have a menu over it.
    pub(super) fn leave_picture(&mut self) -> Vec<Buttons> {
        let skip = &self.assumed.controls.skip;
        if self.tries as usize <= skip.len() {
            self.sit_through()
        } else if self.rng.bool() {
            self.answer()
        } else {
            let any = [Buttons::A, Buttons::B, Buttons::START, Buttons::SELECT];
            tap(self.any_of(&any))
        }
    }

    /// Opens a menu or changes the tool. None if the game has no button for the one that was picked.
    pub(super) fn open_menu(&mut self) -> Option<Vec<Buttons>> {
        let controls = &self.assumed.controls;
        let button = match if controls.next_tool == NONE { Aside::OpenMenu } else { self.pick(&ASIDES) } {
            Aside::OpenMenu => self.any_of(&controls.menus),
            Aside::ChangeTool => controls.next_tool,
        };
        // One more tick lets the button's script start, so that the next move sees the menu.
        (button != NONE).then(|| [tap(button), vec![NONE]].concat())
    }
}
