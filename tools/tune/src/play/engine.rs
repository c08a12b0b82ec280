//! Where Cartwright's engine keeps its camera and its actors.

use cartwright_base::Diagnostic;
use cartwright_emu::{Address, Console, Register, Rom};
use serde::Serialize;

/// Two calls from the main loop to its `halt`, and the entry of an interrupt.
const MAIN_LOOP_STACK: u16 = 6;

/// What the engine is asked to do with the data in the ROM. Each does the work of those before it.
#[derive(Clone, Copy)]
pub enum Reload {
    Records = 1,
    Scenery = 2,
    AtCheckpoint = 3,
}

/// In pixels from the top left corner of an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Position {
    pub area: u8,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Serialize)]
pub struct Actor {
    /// The hero is 0.
    pub slot: u8,
    pub kind: u8,
    pub x: f32,
    pub y: f32,
    pub width: u16,
    pub height: u16,
    pub health: u8,
}

#[derive(Clone, Default, Serialize)]
pub struct Scene {
    pub camera: Position,
    pub actors: Vec<Actor>,
}

#[derive(Clone)]
pub struct Engine {
    pub tick_start: Address,
    pub reload: Address,
    area: Address,
    locked: Address,
    camera: [Address; 2],
    stack_end: u16,
    hero_page: u16,
    first_page: u16,
    kind: u16,
    health: u16,
    half_size: [u16; 2],
    position: [u16; 2],
}

impl Engine {
    /// Fails for a bare ROM.
    pub fn of(rom: &Rom) -> Result<Self, Diagnostic> {
        let number = |name| rom.locate(name).map(|address| address.offset);
        Ok(Self {
            tick_start: rom.locate("Frame_Tick")?,
            reload: rom.locate("wReload")?,
            area: rom.locate("wArea")?,
            locked: rom.locate("wLocked")?,
            camera: [rom.locate("hCameraX")?, rom.locate("hCameraY")?],
            stack_end: number("wStack.end")?,
            hero_page: number("HERO")?,
            first_page: number("FIRST_ACTOR")?,
            kind: number("ACTOR_KIND")?,
            health: number("ACTOR_HEALTH")?,
            half_size: [number("ACTOR_HALF_WIDTH")?, number("ACTOR_HALF_HEIGHT")?],
            position: [number("ACTOR_SUB_X")?, number("ACTOR_SUB_Y")?],
        })
    }

    /// Whether the player has the controls. Otherwise a script or a text box has them, which new data would end.
    pub fn is_free(&self, console: &Console) -> bool {
        console.byte(self.locked) == 0
            && self.stack_end.wrapping_sub(console.registers().get(Register::SP)) <= MAIN_LOOP_STACK
    }

    pub fn hero(&self, console: &Console) -> Position {
        self.position(console, self.position.map(|field| (self.hero_page << 8 | field).into()))
    }

    pub fn scene(&self, console: &Console) -> Scene {
        let actor = |page: u16| {
            let field = |offset: u16| console.byte(page << 8 | offset);
            let Position { x, y, .. } =
                self.position(console, self.position.map(|at| (page << 8 | at).into()));
            let [width, height] = self.half_size.map(|half| 2 * u16::from(field(half)));
            let slot = (self.hero_page - page) as u8;
            Actor { slot, kind: field(self.kind), x, y, width, height, health: field(self.health) }
        };
        // A free slot has kind 0, and a script with no body has kind 255.
        let actors = (self.first_page..=self.hero_page).rev().map(actor);
        let actors = actors.filter(|actor| !matches!(actor.kind, 0 | u8::MAX)).collect();
        Scene { camera: self.position(console, self.camera), actors }
    }

    fn position(&self, console: &Console, words: [Address; 2]) -> Position {
        let [x, y] = words.map(|at| f32::from(console.word(at)) / 16.0);
        Position { area: console.byte(self.area), x, y }
    }
}
