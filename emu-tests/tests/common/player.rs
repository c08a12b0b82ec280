//! Playing a game, and reading it in the game's own terms.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use cartwright_emu::{Buttons, Console, Emulator, Frames, GameNumber, Model, Rom, Setup, mgba_available};
use cartwright_interface::state::Reload;
use cartwright_interface::wide::{self, ActorExtension, WIDE_AREA, WIDE_AREA_LABEL, WIDE_KIND};

/// Runs a test from the game's first tick on a DMG and a CGB, and in mGBA if it is installed. `cargo xtask soak engine`
/// adds the other three models. A breach of a hardware rule or a missed frame fails it.
pub fn on_every_console(rom: &Rom, test: impl Fn(&mut Console)) {
    let in_soak = std::env::var_os("CARTWRIGHT_EVERY_MODEL").is_some();
    let models: &[Model] = if in_soak { &Model::ALL } else { &[Model::Dmg, Model::Cgb] };
    let mgba = mgba_available().then(|| Setup::new(Model::Dmg).emulator(Emulator::Mgba));
    for (index, setup) in models.iter().copied().map(Setup::new).chain(mgba).enumerate() {
        let mut gb = start(rom, setup);
        println!("on {:?} in {}", gb.model(), if index < models.len() { "SameBoy" } else { "mGBA" });
        test(&mut gb);
        assert_eq!(gb.lag_frames(), 0, "frames were missed");
    }
}

/// mGBA runs five times as many frames a second, but checks no hardware rules.
pub fn fastest_emulator() -> Emulator {
    if mgba_available() { Emulator::Mgba } else { Emulator::SameBoy }
}

pub fn start(rom: &Rom, setup: Setup) -> Console {
    let mut gb = Console::start(rom, setup).unwrap();
    // HRAM is noise until the boot code has cleared it.
    gb.run(Frames(8));
    gb.run_until(Frames(300), |gb| gb.byte("hTick") != 0);
    gb
}

/// Enters a place with nothing of its area unpacked yet. Counts the frames from the end of the fade out to the start of
/// the fade in.
pub fn frames_to_enter(gb: &mut Console, area: u8, (x, y): (u8, u8)) -> u32 {
    gb.run_to("Frame_Tick", Frames(200));
    gb.poke("wArea", &[area, x, y]);
    gb.poke("wReload", &[Reload::Checkpoint as u8]);
    let began = gb.frame();
    gb.run_to("Game_Show", Frames(300));
    gb.frame() - began
}

/// An actor, by the page that it lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor(u16);

pub trait Player {
    fn play_for(&mut self, ticks: u32, buttons: Buttons);
    fn tap(&mut self, buttons: Buttons);
    fn hero(&self) -> Actor;
    /// Every actor but the hero.
    fn others(&self) -> Vec<Actor>;
    fn actors(&self, kind: &str) -> Vec<Actor>;
    fn field(&self, actor: Actor, name: &str) -> u8;
    /// In sixteenths of a pixel.
    fn exact_position(&self, actor: Actor) -> (i32, i32);
    fn counter(&self, name: &str) -> u8;
    fn set_counter(&mut self, name: &str, value: u8);
    /// A word, or an entry such as `bag[3]`.
    fn number(&self, name: &str) -> i64;
    fn flag(&self, name: &str) -> bool;
    fn set_flag(&mut self, name: &str);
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

/// The address of a flag's byte, and its mask.
fn flag_bit(gb: &Console, name: &str) -> (u16, u8) {
    wide::flag_bit(id(gb, "FLAG", name))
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

    fn others(&self) -> Vec<Actor> {
        let pages = self.rom().constant("FIRST_ACTOR")..self.rom().constant("HERO");
        pages.rev().map(|page| Actor(page << 8)).filter(|&actor| self.field(actor, "KIND") != 0).collect()
    }

    fn actors(&self, kind: &str) -> Vec<Actor> {
        let kind = id(self, "KIND_ID", kind);
        let kind_of = |actor: Actor| match self.field(actor, "KIND") {
            WIDE_KIND => self.word(ActorExtension::Kind.of((actor.0 >> 8) as u8)),
            narrow => narrow.into(),
        };
        self.others().into_iter().filter(|&actor| kind_of(actor) == kind).collect()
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

    fn set_counter(&mut self, name: &str, value: u8) {
        self.poke(self.rom().constant("wCounters") + id(self, "COUNTER", name), &[value]);
    }

    fn number(&self, name: &str) -> i64 {
        GameNumber::named(self.rom(), name).unwrap_or_else(|| panic!("no number {name}")).unwrap().read(self)
    }

    fn flag(&self, name: &str) -> bool {
        let (address, mask) = flag_bit(self, name);
        self.byte(address) & mask != 0
    }

    fn set_flag(&mut self, name: &str) {
        let (address, mask) = flag_bit(self, name);
        self.poke(address, &[self.byte(address) | mask]);
    }

    fn is_in(&self, area: &str) -> bool {
        id(self, "AREA_ID", area)
            == match self.byte("wArea") {
                WIDE_AREA => self.word(WIDE_AREA_LABEL),
                narrow => narrow.into(),
            }
    }
}
