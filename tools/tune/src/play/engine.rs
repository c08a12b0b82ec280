//! Where Cartwright's engine keeps its camera and its actors.

use cartwright_base::Diagnostic;
use cartwright_emu::{Address, Console, GameIds, Register, Rom};
use cartwright_interface::actor::{FIRST_ACTOR, Field, HERO, UNSEEN_KIND};
pub use cartwright_interface::state::Reload;
use cartwright_interface::state::{Activity, Variable};
use serde::Serialize;

/// The first engine does not say what it is doing. Between ticks its stack holds two calls from the main loop to its
/// `halt`, and the entry of an interrupt.
const FIRST_ENGINE_IDLE_STACK: u16 = 6;

/// The label of the byte that takes a [`Reload`].
pub const RELOAD: &str = Reload::LABEL;

/// In pixels from the top left corner of an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Position {
    pub area: u16,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Serialize)]
pub struct Actor {
    /// The hero is 0.
    pub slot: u8,
    pub kind: u16,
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
    camera: [Address; 2],
    idleness: Idleness,
    ids: GameIds,
}

/// How to tell that the main loop is between two ticks.
#[derive(Clone, Copy)]
enum Idleness {
    Activity(Address),
    StackEnd(u16),
}

impl Engine {
    /// Fails for a bare ROM.
    pub fn of(rom: &Rom) -> Result<Self, Diagnostic> {
        Ok(Self {
            tick_start: rom.locate("Frame_Tick")?,
            reload: rom.locate(RELOAD)?,
            camera: [rom.locate("hCameraX")?, rom.locate("hCameraY")?],
            ids: GameIds::of(rom),
            idleness: match rom.locate(Activity::LABEL) {
                Ok(activity) => Idleness::Activity(activity),
                Err(_) => Idleness::StackEnd(rom.locate("wStack.end")?.offset),
            },
        })
    }

    /// Whether the player has the controls. Otherwise a script or a text box has them, which new data would end.
    pub fn is_in_control(&self, console: &Console) -> bool {
        console.byte(Variable::Locked.address()) == 0
            && match self.idleness {
                Idleness::Activity(at) => console.byte(at) == Activity::Playing as u8,
                Idleness::StackEnd(end) => {
                    end.wrapping_sub(console.registers().get(Register::SP)) <= FIRST_ENGINE_IDLE_STACK
                }
            }
    }

    pub fn hero(&self, console: &Console) -> Position {
        self.actor_position(console, HERO)
    }

    pub fn scene(&self, console: &Console) -> Scene {
        let actor = |page: u8| {
            let field = |field: Field| console.byte(field.of(page));
            let Position { x, y, .. } = self.actor_position(console, page);
            let [width, height] =
                [Field::HalfWidth, Field::HalfHeight].map(|half| 2 * u16::from(field(half)));
            Actor {
                slot: HERO - page,
                kind: self.ids.kind(console, page),
                x,
                y,
                width,
                height,
                health: field(Field::Health),
            }
        };
        let actors = (FIRST_ACTOR..=HERO).rev().map(actor);
        let actors = actors.filter(|actor| actor.kind != 0 && actor.kind != u16::from(UNSEEN_KIND)).collect();
        Scene { camera: self.position(console, self.camera), actors }
    }

    fn actor_position(&self, console: &Console, page: u8) -> Position {
        self.position(console, [Field::SubX, Field::SubY].map(|axis| axis.of(page).into()))
    }

    fn position(&self, console: &Console, words: [Address; 2]) -> Position {
        let [x, y] = words.map(|at| f32::from(console.word(at)) / 16.0);
        Position { area: self.ids.area(console), x, y }
    }
}
