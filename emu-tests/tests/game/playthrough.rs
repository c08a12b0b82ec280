//! The stored input that plays the whole game. Other tests start from the points that it passes.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use cartwright_base::{DiskFiles, Files};
use cartwright_emu::{Buttons, Console, Emulator, Frames, Input, Model, Setup, mgba_available};

use crate::{BUILD, ROM, ROOT, Screen, at_the_title, fastest_emulator, symbols_after};

const REMEDY: &str =
    "after a change to the game, repair emu-tests/playthrough.input with `cargo xtask prove`";

static IN_SAMEBOY: LazyLock<Run> = LazyLock::new(|| Run::play(Emulator::SameBoy, Model::Dmg));
static IN_MGBA: LazyLock<Run> = LazyLock::new(|| Run::play(Emulator::Mgba, Model::Cgb));

/// How far the game has come: the part of its state that a save holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress(Vec<u8>);

impl Progress {
    fn of(gb: &Console) -> Self {
        Self(gb.peek("wState", (ROM.constant("wSavedLockId") - ROM.constant("wState")).into()))
    }

    fn byte(&self, symbol: &str) -> u8 {
        self.0[usize::from(ROM.constant(symbol) - ROM.constant("wState"))]
    }

    pub fn screen(&self) -> Screen {
        Screen::of_cell(self.byte("wArea"), self.byte("wCheckpointX"), self.byte("wCheckpointY"))
    }

    pub fn has_flag(&self, name: &str) -> bool {
        let flag = usize::from(ROM.constant(&format!("FLAG_{name}")));
        self.0[flag / 8] >> (flag % 8) & 1 == 1
    }

    /// Switches a console on, and continues from a save of this point with full health.
    pub fn resume(&self, setup: Setup) -> Console {
        let mut saver = at_the_title();
        saver.poke("wState", &self.0);
        saver.poke("wHeroHealth", &[self.byte("wMaxHealth")]);
        saver.call("Save_Store", &[], Frames(2));

        let mut gb = Console::start(&ROM, setup.battery(saver.battery()).video(false)).unwrap();
        for button in [Buttons::START, Buttons::A] {
            gb.run_ticks(20);
            gb.press(button);
        }
        assert_eq!(Screen::of_the_hero(&gb), self.screen(), "the save was not continued");
        gb
    }
}

struct Run {
    /// One for each new checkpoint, and one for the end.
    points: Vec<Progress>,
    entered: BTreeSet<Screen>,
    /// Every screen of the areas that it came to.
    world: BTreeSet<Screen>,
    missed_frames: Vec<(u32, Screen)>,
}

impl Run {
    /// A hardware breach or a hang is a panic.
    fn play(emulator: Emulator, model: Model) -> Self {
        let file = DiskFiles::new(&*ROOT).require("emu-tests/playthrough.input".as_ref(), None).unwrap();
        let mut gb = Console::start(&ROM, Setup::new(model).emulator(emulator).video(false)).unwrap();
        let mut run =
            Self { points: vec![], entered: BTreeSet::new(), world: BTreeSet::new(), missed_frames: vec![] };
        let (mut checkpoint, mut last_area) = (vec![], None);
        for buttons in Input::parse(&file).unwrap().buttons() {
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
            let progress = Progress::of(&gb);
            if gb.peek("wArea", 3) != checkpoint && progress.screen() == Screen::of_the_hero(&gb) {
                checkpoint = gb.peek("wArea", 3);
                run.points.push(progress);
            }
        }
        run.points.push(Progress::of(&gb));
        run
    }

    fn assert_is_whole(&self) {
        let end = self.points.last().unwrap();
        assert!(end.has_flag("SEEN_THE_END"), "it stops at {:?}; {REMEDY}", end.screen());
        for boss in bosses() {
            assert!(end.has_flag(&boss), "{boss} is false; {REMEDY}");
        }
        let left_out: Vec<_> = self.world.difference(&self.entered).collect();
        assert!(left_out.is_empty(), "it never enters {left_out:?}");
        assert_eq!(self.entered.len(), BUILD.budget.screens);
        assert!(
            self.missed_frames.is_empty(),
            "it misses the frames {:?}; {REMEDY} and `--emulator sameboy`",
            self.missed_frames
        );
    }
}

/// The flag of each.
pub fn bosses() -> Vec<String> {
    let names = symbols_after("FLAG_BEAT_");
    assert!(names.len() >= 5);
    names.iter().map(|name| format!("BEAT_{name}")).collect()
}

/// Every checkpoint from the first room to the last boss's, in order.
pub fn points() -> Vec<&'static Progress> {
    let run = if fastest_emulator() == Emulator::Mgba { &IN_MGBA } else { &IN_SAMEBOY };
    let title = ROM.constant("AREA_ID_TITLE") as u8;
    run.points.iter().filter(|point| point.screen().area != title).collect()
}

#[test]
fn it_enters_every_screen_and_beats_every_boss_in_both_emulators() {
    IN_SAMEBOY.assert_is_whole();
    if mgba_available() {
        IN_MGBA.assert_is_whole();
        assert!(IN_MGBA.points == IN_SAMEBOY.points, "the emulators pass different checkpoints");
    }
}
