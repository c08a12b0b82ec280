//! The recording that plays the whole game. Other tests start from the checkpoints that it passes.

use std::collections::BTreeSet;

use cartwright_emu::{Buttons, Console, Emulator, Frames, Model, Setup};

use crate::game::{Game, Screen};
use crate::player::Player;

/// How far the game has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The part of the game's state that a save holds.
    saved: Vec<u8>,
    /// Where the checkpoint is.
    pub screen: Screen,
    /// Their flags.
    pub bosses_beaten: Vec<String>,
}

impl Progress {
    fn of(game: &Game, gb: &Console) -> Self {
        let length = game.rom.constant("wSavedLockId") - game.rom.constant("wState");
        Self {
            saved: gb.peek("wState", length.into()),
            screen: checkpoint_screen(gb),
            bosses_beaten: game.bosses().into_iter().filter(|boss| gb.flag(boss)).collect(),
        }
    }

    /// Switches a console on, and continues from a save of this point with full health.
    pub fn resume(&self, game: &Game, setup: Setup) -> Console {
        let mut saver = game.at_the_title();
        saver.poke("wState", &self.saved);
        saver.poke("wHeroHealth", &[saver.byte("wMaxHealth")]);
        saver.call("Save_Store", &[], Frames(2));

        let mut gb = Console::start(&game.rom, setup.battery(saver.battery()).video(false)).unwrap();
        for button in [Buttons::START, Buttons::A] {
            gb.run_ticks(20);
            gb.press(button);
        }
        assert_eq!(Screen::of_the_hero(&gb), self.screen, "the save was not continued");
        gb
    }
}

fn checkpoint_screen(gb: &Console) -> Screen {
    Screen::of_cell(gb.byte("wArea"), gb.byte("wCheckpointX"), gb.byte("wCheckpointY"))
}

#[derive(Default)]
pub struct Playthrough {
    /// One for each new checkpoint, and one for the end.
    points: Vec<Progress>,
    entered: BTreeSet<Screen>,
    /// Every screen of the areas that it came to.
    world: BTreeSet<Screen>,
    missed_frames: Vec<(u32, Screen)>,
    saw_the_credits: bool,
}

impl Playthrough {
    /// A hardware breach or a hang is a panic.
    pub fn play(game: &Game, emulator: Emulator, model: Model) -> Self {
        let mut gb = Console::start(&game.rom, Setup::new(model).emulator(emulator).video(false)).unwrap();
        let mut run = Self::default();
        let (mut checkpoint, mut last_area) = (vec![], None);
        for buttons in game.recording.buttons() {
            gb.hold(buttons);
            gb.run_ticks(1);
            if gb.lag_frames() != run.missed_frames.len() as u8 {
                run.missed_frames.push((gb.frame(), Screen::of_the_hero(&gb)));
            }
            // A warp names the new area a tick before its map is there.
            let area = gb.byte("wArea");
            if last_area.replace(area) != Some(area) {
                continue;
            }
            let camera = ["hCameraX", "hCameraY"].map(|axis| (gb.word(axis) >> 8) as u8);
            if run.entered.insert(Screen::of_cell(area, camera[0], camera[1])) {
                let size = Screen::of_cell(area, gb.byte("hLastColumn") + 1, gb.byte("hLastRow") + 1);
                let in_row = |row| (0..size.column).map(move |column| Screen { area, column, row });
                run.world.extend((0..size.row).flat_map(in_row));
            }
            if gb.peek("wArea", 3) != checkpoint && checkpoint_screen(&gb) == Screen::of_the_hero(&gb) {
                checkpoint = gb.peek("wArea", 3);
                run.points.push(Progress::of(game, &gb));
            }
        }
        run.points.push(Progress::of(game, &gb));
        run.saw_the_credits = gb.flag("seen_the_end");
        run
    }

    fn assert_is_whole(&self, game: &Game) {
        let (end, remedy) = (self.points.last().unwrap(), game.remedy);
        assert!(self.saw_the_credits, "it stops at {:?}; {remedy}", end.screen);
        assert_eq!(end.bosses_beaten, game.bosses(), "{remedy}");
        let left_out: Vec<_> = self.world.difference(&self.entered).collect();
        assert!(left_out.is_empty(), "it never enters {left_out:?}; {remedy}");
        assert_eq!(self.entered.len(), game.build.budget.screens);
        assert!(
            self.missed_frames.is_empty(),
            "it misses the frames {:?}, which `prove` sees best with `--emulator sameboy`; {remedy}",
            self.missed_frames
        );
    }
}

/// Every checkpoint from the first room to the last boss's, in order.
pub fn checkpoints(game: &Game) -> Vec<&Progress> {
    assert_wins(game);
    let title = game.rom.constant("AREA_ID_TITLE") as u8;
    game.playthrough().points.iter().filter(|point| point.screen.area != title).collect()
}

pub fn assert_wins(game: &Game) {
    game.playthrough().assert_is_whole(game);
}

/// On a DMG, with the hardware rules enforced.
pub fn assert_wins_in_sameboy(game: &Game) {
    let checked = Playthrough::play(game, Emulator::SameBoy, Model::Dmg);
    checked.assert_is_whole(game);
    assert!(checked.points == game.playthrough().points, "the emulators pass different checkpoints");
}

/// On a DMG, with the hardware rules enforced. It may miss frames.
pub fn assert_reaches_the_credits_in_sameboy(game: &Game) {
    let run = Playthrough::play(game, Emulator::SameBoy, Model::Dmg);
    println!("missed frames: {:?}", run.missed_frames);
    assert!(run.saw_the_credits, "{}", game.remedy);
}
