//! Reading the engine's state from a console's memory.

use cartwright_base::Diagnostic;
use cartwright_emu::{Address, Console, Rom};

use crate::terrain::{Cell, Point, Terrain};

pub const CLOCK: &str = "hTick";

const FIRST_ACTOR: u16 = 0xCC;
const HERO: u16 = 0xDF;
const MAP_BYTES: usize = 2048;
const METATILES: usize = 128;

const TRAIT_PLATFORM: u8 = 0x02;
const TRAIT_WEAPON: u8 = 0x04;
const TRAIT_ATTACHED: u8 = 0x40;
const TRIGGER_TALK: u8 = 2;
const TRIGGER_PUSH: u8 = 3;
const TRIGGER_HIT: u8 = 4;
const AREA_SCROLLS: u8 = 0x02;
const LOOK_OPEN_QUARTERS: u8 = 0x78;

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: u8,
    pub at: Point,
    /// Half of its box.
    pub half: Point,
    /// What a weapon is made of, or what harms anything else.
    pub elements: u8,
    pub damage: u8,
    /// Ticks for which nothing harms it.
    pub flash: u8,
    pub is_weapon: bool,
    pub is_attached: bool,
    /// Above zero for a foe.
    pub health: u8,
    pub flag: u8,
    /// A platform or something to push: where it is decides where the hero can go.
    pub is_scenery: bool,
    pub talks: bool,
    /// Its event follows a hit, and its script has noted none in `a`.
    pub awaits_hit: bool,
}

impl Actor {
    /// It harms the hero on touch.
    pub fn is_threat(&self) -> bool {
        !self.is_weapon && self.damage > 0
    }
}

/// What the search knows after a tick.
#[derive(Clone, Copy, Default)]
pub struct Sight {
    pub area: u8,
    pub hero: Point,
    pub velocity: (i8, i8),
    pub health: u8,
    /// The kinds that A and B spawn.
    pub tools: [u8; 2],
    /// Ticks until a tool can be used.
    pub cooldown: u8,
    pub air_jumps: u8,
    pub grounded: bool,
    pub side_view: bool,
    pub scrolls: bool,
    /// A script has taken the buttons away.
    pub locked: bool,
    /// The hero has met a pit or a hazard, and is about to be put back.
    pub fallen: bool,
    /// The world waits, as it does for text and menus.
    pub paused: bool,
    /// A warp names the new area a tick before it moves the hero there.
    pub warping: bool,
    phase: u8,
}

impl Sight {
    /// Actors last as long as this stays the same.
    pub fn room(&self) -> (u8, Option<Point>) {
        (self.area, (!self.scrolls).then(|| self.hero.cell().screen()))
    }
}

/// Where an actor's fields are in its page.
#[derive(Clone, Copy)]
struct Fields {
    kind: u16,
    traits: u16,
    trigger: u16,
    blocked_by: u16,
    elements: u16,
    damage: u16,
    health: u16,
    flash: u16,
    grounded: u16,
    flag: u16,
    half_width: u16,
    half_height: u16,
    sub_x: u16,
    vx: u16,
    sub_y: u16,
    vy: u16,
    a: u16,
}

/// The addresses of the engine's variables in one ROM.
#[derive(Clone, Copy)]
pub struct Engine {
    pub clock: Address,
    pub flags: Address,
    fields: Fields,
    tools: Address,
    cooldown: Address,
    air_jumps: Address,
    area: Address,
    area_flags: Address,
    last_column: Address,
    last_row: Address,
    locked: Address,
    side_view: Address,
    phase: Address,
    map: Address,
    terrain: Address,
    look: Address,
    change: Address,
}

impl Engine {
    pub fn find(rom: &Rom) -> Result<Self, Diagnostic> {
        let at = |symbol: &str| {
            rom.locate(symbol).map_err(|_| {
                Diagnostic::error(format!("this ROM lacks the engine's symbol `{symbol}`"))
                    .help("the search needs a project with a `[game]` section; test others with scenarios")
            })
        };
        let field = |name: &str| at(&format!("ACTOR_{name}")).map(|address| address.offset);
        Ok(Self {
            clock: at(CLOCK)?,
            flags: at("wFlags")?,
            fields: Fields {
                kind: field("KIND")?,
                traits: field("TRAITS")?,
                trigger: field("TRIGGER")?,
                blocked_by: field("BLOCKED_BY")?,
                elements: field("ELEMENTS")?,
                damage: field("DAMAGE")?,
                health: field("HEALTH")?,
                flash: field("FLASH")?,
                grounded: field("GROUNDED")?,
                flag: field("FLAG")?,
                half_width: field("HALF_WIDTH")?,
                half_height: field("HALF_HEIGHT")?,
                sub_x: field("SUB_X")?,
                vx: field("VX")?,
                sub_y: field("SUB_Y")?,
                vy: field("VY")?,
                a: field("A")?,
            },
            tools: at("wToolA")?,
            cooldown: at("wCooldown")?,
            air_jumps: at("wAirJumps")?,
            area: at("wArea")?,
            area_flags: at("hArea")?,
            last_column: at("hLastColumn")?,
            last_row: at("hLastRow")?,
            locked: at("wLocked")?,
            side_view: at("wSideView")?,
            phase: at("hPhase")?,
            map: at("wMap")?,
            terrain: at("wMetatileTerrain")?,
            look: at("wMetatileLook")?,
            change: at("wMetatileChange")?,
        })
    }

    pub fn look(&self, console: &Console, before: &Sight) -> Sight {
        let hero = |field: u16| console.byte(HERO << 8 | field);
        let (area, phase, locked) =
            (console.byte(self.area), console.byte(self.phase), console.byte(self.locked));
        let at = self.position(console, HERO);
        let is_in_danger =
            || self.terrain(console).get(at.cell()).is_some_and(|cell| cell.has(Cell::HAZARD | Cell::PIT));
        Sight {
            area,
            hero: at,
            velocity: (hero(self.fields.vx).cast_signed(), hero(self.fields.vy).cast_signed()),
            health: hero(self.fields.health),
            tools: [console.byte(self.tools), console.byte(self.tools + 1)],
            cooldown: console.byte(self.cooldown),
            air_jumps: console.byte(self.air_jumps),
            grounded: hero(self.fields.grounded) != 0,
            side_view: console.byte(self.side_view) != 0,
            scrolls: console.byte(self.area_flags) & AREA_SCROLLS != 0,
            locked: locked != 0,
            fallen: locked != 0 && is_in_danger(),
            paused: phase == before.phase,
            warping: area != before.area,
            phase,
        }
    }

    pub fn actors(&self, console: &Console) -> Vec<Actor> {
        let actor = |page: u16| {
            let byte = |field: u16| console.byte(page << 8 | field);
            (byte(self.fields.kind) != 0).then(|| Actor {
                kind: byte(self.fields.kind),
                at: self.position(console, page),
                half: Point {
                    x: byte(self.fields.half_width).into(),
                    y: byte(self.fields.half_height).into(),
                },
                elements: byte(self.fields.elements),
                damage: byte(self.fields.damage),
                flash: byte(self.fields.flash),
                is_weapon: byte(self.fields.traits) & TRAIT_WEAPON != 0,
                is_attached: byte(self.fields.traits) & TRAIT_ATTACHED != 0,
                health: byte(self.fields.health),
                flag: byte(self.fields.flag),
                talks: byte(self.fields.trigger) == TRIGGER_TALK,
                awaits_hit: byte(self.fields.trigger) == TRIGGER_HIT
                    && byte(self.fields.a) == 0
                    && byte(self.fields.traits) & TRAIT_WEAPON == 0,
                is_scenery: byte(self.fields.traits) & TRAIT_PLATFORM != 0
                    || byte(self.fields.trigger) == TRIGGER_PUSH,
            })
        };
        (FIRST_ACTOR..HERO).filter_map(actor).collect()
    }

    /// The flags, the counters and the tools.
    pub fn belongings(&self, console: &Console) -> Vec<u8> {
        let mut bytes = console.peek(self.flags, usize::from(self.area.offset - self.flags.offset));
        bytes.extend(console.peek(self.tools, 2));
        bytes
    }

    pub fn terrain(&self, console: &Console) -> Terrain {
        let side = |last: Address| i32::from(console.byte(last)) + 1;
        let size = Point { x: side(self.last_column), y: side(self.last_row) };
        let [terrain, look, change] =
            [self.terrain, self.look, self.change].map(|at| console.peek(at, METATILES));
        let cell = |&metatile: &u8| {
            let metatile = usize::from(metatile) % METATILES;
            Cell {
                terrain: terrain[metatile],
                is_partly_open: look[metatile] & LOOK_OPEN_QUARTERS != 0,
                can_change: change[metatile] != 0,
            }
        };
        let map = console.peek(self.map, MAP_BYTES.min((size.x * size.y) as usize));
        Terrain {
            size: Point { y: map.len() as i32 / size.x, ..size },
            cells: map.iter().map(cell).collect(),
            blocked_by: console.byte(HERO << 8 | self.fields.blocked_by),
            side_view: console.byte(self.side_view) != 0,
        }
    }

    fn position(&self, console: &Console, page: u16) -> Point {
        let pixels = |field: u16| i32::from(console.word(page << 8 | field) >> 4);
        Point { x: pixels(self.fields.sub_x), y: pixels(self.fields.sub_y) }
    }
}
