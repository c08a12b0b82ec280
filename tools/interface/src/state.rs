//! The game's state: what scripts, the status bar and saves see, and what tools use to steer the engine.

use cartwright_emit::Source;

use crate::Member;
use crate::actor::HERO;
use crate::declare::{define_each, members, record};
use crate::limits::{MOST_COUNTERS, MOST_FLAGS};

record! {
    /// These begin the hero's page. The assembly calls each `w<Name>`, as in `wToolA`.
    Variable {
        /// A bit for each flag, from the lowest of the first byte.
        Flags "flags" (MOST_FLAGS.div_ceil(8)),
        Counters "counters" MOST_COUNTERS,
        Area "area" 1 => Area ReadOnly,
        CheckpointX "checkpoint_x" 1,
        CheckpointY "checkpoint_y" 1,
        SavedHealth "saved_health" 1,
        ToolA "tool_a" 1 => Tool Writable,
        ToolB "tool_b" 1 => Tool Writable,
        MaxHealth "max_health" 1 => Amount Writable,
        AirJumps "air_jumps" 1 => Amount Writable,
        SavedLockId "saved_lock_id" 2,
        SavedLockLength "saved_lock_length" 2,
        SaveNumber "save_number" 1,
        /// A save holds all that comes before this.
        SavedEnd "saved_end" 0,
        Locked "locked" 1 => Number Writable,
        Signal "signal" 1 => Number Writable,
        Light "light" 1 => Number Writable,
        Shake "shake" 1 => Number Writable,
        Cooldown "cooldown" 1 => Number Writable,
        Held "held" 1 => Number ReadOnly,
        Pressed "pressed" 1 => Number ReadOnly,
        SideView "side_view" 1 => Number ReadOnly,
        ShowStatus "show_status" 1 => Number Writable,
    }
}

/// The offset of a byte that nothing writes, which the status bar reads where it needs a zero.
pub const ALWAYS_ZERO: u8 = crate::script::FIRST_OWN_FIELD - 1;
const _: () = assert!(Variable::SIZE <= ALWAYS_ZERO as usize, "the state is full");

/// The label of the byte that advances once a tick. Recordings count its changes.
pub const CLOCK: &str = "hTick";

impl Variable {
    pub const fn address(self) -> u16 {
        u16::from_be_bytes([HERO, self.offset()])
    }

    pub fn symbol(self) -> String {
        let words = self.name().split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        std::iter::once("w".to_owned()).chain(words).collect()
    }
}

/// The address of the byte that holds a flag, and the flag's mask in that byte.
pub const fn flag_bit(id: u8) -> (u16, u8) {
    (Variable::Flags.address() + id as u16 / 8, 1 << (id % 8))
}

members! {
    /// What the engine is doing, in the byte at [`Activity::LABEL`]. The assembly calls each `ACTIVITY_<NAME>`.
    Activity {
        /// A tick is under way. It lasts many frames when text, a menu, a fade or a slide has stopped the world.
        Busy "busy",
        /// The main loop has finished a tick, and waits for the next.
        Playing "playing",
        /// Something is being unpacked or saved.
        Loading "loading",
    }
}

impl Activity {
    /// The first engine lacks it.
    pub const LABEL: &str = "hEngineActivity";
}

/// What a debugger that has changed the ROM's data asks for, at [`Reload::LABEL`]. Each does the work of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reload {
    Records = 1,
    /// Tiles, metatiles and maps too.
    Everything,
    /// The hero starts again from the checkpoint.
    Checkpoint,
}

impl Reload {
    pub const LABEL: &str = "wReload";
}

pub(crate) fn define(source: &mut Source) {
    for reload in [Reload::Records, Reload::Everything, Reload::Checkpoint] {
        source.define(format!("RELOAD_{reload:?}").to_uppercase(), reload as u8);
    }
    define_each(source, "ACTIVITY", |activity: Activity| activity as u8);
}

pub(crate) fn reserve(source: &mut Source) {
    for variable in Variable::ALL {
        source.label(&variable.symbol()).space(variable.size());
    }
    source.space(usize::from(ALWAYS_ZERO) + 1 - Variable::SIZE);
}
