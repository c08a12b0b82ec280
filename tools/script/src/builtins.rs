//! The names that every script knows, and where the engine keeps what they stand for.
//!
//! A variable's address is one byte: below `$80` the game's state, then this actor's fields, then the hero's.
//! The generated assembly asserts each address against the engine's own definition.

use crate::Namespace;
use crate::code::{Command, Operator};

pub(crate) const OWN_FIELDS: u8 = 0x80;
pub(crate) const HERO_FIELDS: u8 = 0xC0;
pub(crate) const FIRST_COUNTER: u8 = 0x20;
/// The engine stores screen positions with this added, so that actors near the screen fit a byte too.
pub(crate) const SCREEN_BIAS: u8 = 48;

/// What a value means, which decides how numbers and bare names in it are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Number,
    /// A number that stops at 0 and 255.
    Amount,
    Speed,
    Terrain,
    Traits,
    Named(Namespace),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Writable,
    ReadOnly,
    /// Read only, and stored with [`SCREEN_BIAS`].
    OnScreen,
    /// Used by compiled code alone.
    Hidden,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub name: &'static str,
    pub offset: u8,
    pub domain: Domain,
    pub access: Access,
}

const fn slot(name: &'static str, offset: u8, domain: Domain, access: Access) -> Slot {
    Slot { name, offset, domain, access }
}

pub(crate) const FLAG_FIELD: u8 = 0x1C;
pub(crate) const ROUNDS_FIELD: u8 = 0x34;

/// The engine calls each `ACTOR_<NAME>`.
pub(crate) const FIELDS: &[Slot] = {
    use {Access::*, Domain::*};
    &[
        slot("sprite", 0x00, Named(Namespace::Sprite), Writable),
        slot("tint", 0x01, Number, Writable),
        slot("half_width", 0x02, Number, Writable),
        slot("half_height", 0x03, Number, Writable),
        slot("traits", 0x04, Traits, Writable),
        slot("blocked_by", 0x06, Terrain, Writable),
        slot("elements", 0x07, Named(Namespace::Element), Writable),
        slot("damage", 0x08, Amount, Writable),
        slot("speed", 0x09, Speed, Writable),
        slot("acceleration", 0x0A, Speed, Writable),
        slot("gravity", 0x0B, Speed, Writable),
        slot("drop", 0x0C, Named(Namespace::Kind), Writable),
        slot("health", 0x11, Amount, Writable),
        slot("dir", 0x13, Number, Writable),
        slot("pose", 0x16, Named(Namespace::Pose), Writable),
        slot("busy", 0x17, Number, Writable),
        slot("flash", 0x18, Number, Writable),
        slot("bumped", 0x19, Number, ReadOnly),
        slot("grounded", 0x1A, Number, ReadOnly),
        slot("flag", FLAG_FIELD, Number, Hidden),
        slot("x", 0x21, Number, Writable),
        slot("vx", 0x22, Speed, Writable),
        slot("screen_x", 0x24, Number, OnScreen),
        slot("y", 0x26, Number, Writable),
        slot("vy", 0x27, Speed, Writable),
        slot("screen_y", 0x29, Number, OnScreen),
        slot("rounds", ROUNDS_FIELD, Number, Hidden),
        slot("a", 0x36, Number, Writable),
        slot("b", 0x37, Number, Writable),
    ]
};

pub(crate) const LOCKED: u8 = 0x6D;

/// The engine calls each `w<Name>`, as in `wToolA`.
pub(crate) const GLOBALS: &[Slot] = {
    use {Access::*, Domain::*};
    &[
        slot("counters", FIRST_COUNTER, Amount, Hidden),
        slot("area", 0x60, Named(Namespace::Area), ReadOnly),
        slot("tool_a", 0x64, Named(Namespace::Tool), Writable),
        slot("tool_b", 0x65, Named(Namespace::Tool), Writable),
        slot("max_health", 0x66, Amount, Writable),
        slot("air_jumps", 0x67, Amount, Writable),
        slot("locked", LOCKED, Number, Writable),
        slot("signal", 0x6E, Number, Writable),
        slot("light", 0x6F, Number, Writable),
        slot("shake", 0x70, Number, Writable),
        slot("cooldown", 0x71, Number, Writable),
        slot("held", 0x72, Number, ReadOnly),
        slot("pressed", 0x73, Number, ReadOnly),
        slot("side_view", 0x74, Number, ReadOnly),
        slot("show_status", 0x75, Number, Writable),
    ]
};

pub(crate) const CONSTANTS: &[(&str, u8)] = &[
    ("false", 0),
    ("true", 1),
    ("none", 0),
    ("auto", 0),
    ("right", 0),
    ("down", 4),
    ("left", 8),
    ("up", 12),
    ("button_a", 0x01),
    ("button_b", 0x02),
    ("button_select", 0x04),
    ("button_start", 0x08),
    ("button_right", 0x10),
    ("button_left", 0x20),
    ("button_up", 0x40),
    ("button_down", 0x80),
];

/// In the order of their bits.
pub(crate) const TERRAINS: &[&str] = &["solid", "water", "hazard", "ladder", "platform", "pit", "soft"];
pub(crate) const TRAITS: &[&str] =
    &["solid", "platform", "weapon", "fragile", "bounce", "heavy", "attached", "tile"];

/// Functions without arguments.
pub(crate) const SENSES: &[(&str, Operator, Domain)] = &[
    ("distance", Operator::Distance, Domain::Number),
    ("foes", Operator::Foes, Domain::Number),
    ("terrain", Operator::Terrain, Domain::Terrain),
    ("ahead", Operator::Ahead, Domain::Terrain),
    ("saved", Operator::Saved, Domain::Number),
];

/// Commands that are one instruction, with what each argument means.
pub(crate) const SIMPLE_COMMANDS: &[(&str, Command, &[Domain])] = &[
    ("return", Command::End, &[]),
    ("wait", Command::Wait, &[Domain::Amount]),
    ("go", Command::Go, &[]),
    ("stop", Command::Stop, &[]),
    ("face", Command::Face, &[]),
    ("aim", Command::Aim, &[]),
    ("jump", Command::Jump, &[Domain::Speed]),
    ("nudge", Command::Nudge, &[Domain::Number, Domain::Number]),
    ("spawn", Command::Spawn, &[Domain::Named(Namespace::Kind)]),
    ("vanish", Command::Vanish, &[]),
    ("finish", Command::Finish, &[]),
    ("change", Command::Change, &[]),
    ("hurt", Command::Hurt, &[Domain::Amount]),
    ("checkpoint", Command::Checkpoint, &[]),
    ("retry", Command::Retry, &[]),
    ("save", Command::Save, &[]),
    ("load", Command::Load, &[]),
    ("restart", Command::Restart, &[]),
    ("sound", Command::Sound, &[Domain::Named(Namespace::Effect)]),
    ("music", Command::Music, &[Domain::Named(Namespace::Song)]),
    ("fade", Command::Fade, &[Domain::Number]),
    ("flash_screen", Command::Flash, &[]),
    ("filter", Command::Filter, &[Domain::Named(Namespace::Filter)]),
];

/// Those of [`SIMPLE_COMMANDS`] that may follow `hero.`.
pub(crate) const HERO_COMMANDS: &[&str] = &["go", "stop", "face", "jump", "nudge"];

pub(crate) const OTHER_STATEMENTS: &[&str] = &[
    "if", "else", "loop", "while", "repeat", "break", "say", "float", "choose", "walk", "goto", "start",
    "asm", "warp",
];

/// Scripts that the engine starts. It knows each as `SCRIPT_<NAME>`.
pub(crate) const HOOKS: &[&str] = &["on_boot", "on_screen", "on_hazard", "on_start", "on_select"];

/// A built-in variable's address and description.
pub(crate) fn variable(name: &str) -> Option<(u8, Slot)> {
    let find = |slots: &[Slot], name: &str, base: u8| {
        let slot = slots.iter().find(|slot| slot.name == name && slot.access != Access::Hidden)?;
        Some((base + slot.offset, *slot))
    };
    match name.strip_prefix("hero.") {
        Some(field) => find(FIELDS, field, HERO_FIELDS),
        None => find(FIELDS, name, OWN_FIELDS).or_else(|| find(GLOBALS, name, 0)),
    }
}

pub(crate) fn value_names() -> Vec<String> {
    let visible = |slots: &'static [Slot]| {
        slots.iter().filter(|slot| slot.access != Access::Hidden).map(|slot| slot.name)
    };
    let plain = visible(FIELDS)
        .chain(visible(GLOBALS))
        .chain(CONSTANTS.iter().map(|constant| constant.0))
        .chain(SENSES.iter().map(|sense| sense.0))
        .chain(["done"]);
    plain.map(str::to_owned).chain(visible(FIELDS).map(|name| format!("hero.{name}"))).collect()
}

pub(crate) fn statement_names() -> impl Iterator<Item = &'static str> {
    SIMPLE_COMMANDS.iter().map(|command| command.0).chain(OTHER_STATEMENTS.iter().copied())
}

/// Where a variable of the game or the hero, such as `max_health` or `hero.health`, lies in the engine's
/// state page.
pub fn variable_address(name: &str) -> Option<u8> {
    variable(name).map(|(address, _)| address).filter(|address| !(OWN_FIELDS..HERO_FIELDS).contains(address))
}

/// Where a counter lies in the engine's state page.
pub fn counter_address(id: u8) -> u8 {
    FIRST_COUNTER + id
}
