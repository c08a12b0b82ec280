//! Playing a game, and reading it in the game's own terms.

use cartwright_emu::{Buttons, Console, Emulator, Frames, Model, Rom, Setup, mgba_available};

/// Runs a test from the game's first tick on all five models, and in mGBA if it is installed. A breach of a
/// hardware rule or a missed frame fails it.
pub fn on_every_console(rom: &Rom, test: impl Fn(&mut Console)) {
    let mgba = mgba_available().then(|| Setup::new(Model::Dmg).emulator(Emulator::Mgba));
    for (index, setup) in Model::ALL.into_iter().map(Setup::new).chain(mgba).enumerate() {
        let mut gb = start(rom, setup);
        println!("on {:?} in {}", gb.model(), if index < Model::ALL.len() { "SameBoy" } else { "mGBA" });
        test(&mut gb);
        assert_eq!(gb.lag_frames(), 0, "frames were missed");
    }
}

pub fn start(rom: &Rom, setup: Setup) -> Console {
    let mut gb = Console::start(rom, setup).unwrap();
    // HRAM is noise until the boot code has cleared it.
    gb.run(Frames(8));
    gb.run_until(Frames(300), |gb| gb.byte("hTick") != 0);
    gb
}

/// An actor, by the page that it lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor(u16);

pub trait Player {
    fn play_for(&mut self, ticks: u32, buttons: Buttons);
    fn tap(&mut self, buttons: Buttons);
    fn hero(&self) -> Actor;
    fn actors(&self, kind: &str) -> Vec<Actor>;
    fn field(&self, actor: Actor, name: &str) -> u8;
    /// In sixteenths of a pixel.
    fn exact_position(&self, actor: Actor) -> (i32, i32);
    fn counter(&self, name: &str) -> u8;
    fn flag(&self, name: &str) -> bool;
    fn is_in(&self, area: &str) -> bool;

    /// In pixels.
    fn position(&self, actor: Actor) -> (i32, i32) {
        let (x, y) = self.exact_position(actor);
        (x / 16, y / 16)
    }

    fn hero_position(&self) -> (i32, i32) {
        self.position(self.hero())
    }

    fn health(&self) -> u8 {
        self.field(self.hero(), "HEALTH")
    }

    #[track_caller]
    fn only(&self, kind: &str) -> Actor {
        let actors = self.actors(kind);
        assert_eq!(actors.len(), 1, "actors of the kind {kind}");
        actors[0]
    }
}

fn id(gb: &Console, prefix: &str, name: &str) -> u16 {
    gb.rom().constant(&format!("{prefix}_{}", name.to_uppercase()))
}

impl Player for Console {
    fn play_for(&mut self, ticks: u32, buttons: Buttons) {
        self.hold(buttons);
        self.run_ticks(ticks);
        self.release();
    }

    fn tap(&mut self, buttons: Buttons) {
        self.play_for(1, buttons);
        self.run_ticks(1);
    }

    fn hero(&self) -> Actor {
        Actor(self.rom().constant("wHero"))
    }

    fn actors(&self, kind: &str) -> Vec<Actor> {
        let pages = self.rom().constant("FIRST_ACTOR")..self.rom().constant("HERO");
        let kind = id(self, "KIND_ID", kind);
        pages
            .rev()
            .map(|page| Actor(page << 8))
            .filter(|&actor| u16::from(self.field(actor, "KIND")) == kind)
            .collect()
    }

    fn field(&self, actor: Actor, name: &str) -> u8 {
        self.byte(actor.0 + id(self, "ACTOR", name))
    }

    fn exact_position(&self, actor: Actor) -> (i32, i32) {
        let axis = |name| i32::from(self.word(actor.0 + id(self, "ACTOR", name)));
        (axis("SUB_X"), axis("SUB_Y"))
    }

    fn counter(&self, name: &str) -> u8 {
        self.byte(self.rom().constant("wCounters") + id(self, "COUNTER", name))
    }

    fn flag(&self, name: &str) -> bool {
        let number = id(self, "FLAG", name);
        self.byte(self.rom().constant("wFlags") + number / 8) >> (number % 8) & 1 == 1
    }

    fn is_in(&self, area: &str) -> bool {
        u16::from(self.byte("wArea")) == id(self, "AREA_ID", area)
    }
}
