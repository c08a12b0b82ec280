//! Reading the engine's state from a console's memory.

use cartwright_base::Diagnostic;
use cartwright_emu::{Address, Console, GameIds, GameNumber, Rom};
use cartwright_interface::actor::{FIRST_ACTOR, Field, HERO, Trait, Trigger};
use cartwright_interface::layout::{AREA_SCROLLS_BIT, FORM_MAP_IN_ROM_BIT, LOOK_OPEN_QUARTERS};
use cartwright_interface::limits::{MOST_CELLS, MOST_METATILES};
use cartwright_interface::mapper::MAPPER_BANK_SIZE;
use cartwright_interface::movement::{ExtraField, Mode, SettingField};
use cartwright_interface::state::{CLOCK, Variable};
use cartwright_interface::terrain::without_one_way_walls;

use crate::map::{CELL, Cell, Map, Point};

/// The low byte of a position counts this many parts of a cell.
const PARTS_OF_A_CELL: i32 = 1 << u8::BITS;

#[derive(Clone, Copy)]
pub struct Actor {
    page: u8,
    pub kind: u16,
    pub at: Point,
    pub half_size: Point,
    /// What a weapon is made of, or what harms anything else.
    pub elements: u8,
    pub damage: u8,
    /// Ticks for which nothing harms it.
    pub flash: u8,
    pub health: u8,
    pub flag: u16,
    pub is_weapon: bool,
    pub is_attached: bool,
    /// Where it is decides where the hero can go.
    pub is_platform_or_pushable: bool,
    pub talks: bool,
    /// Its event follows a hit.
    pub is_switch: bool,
}

impl Actor {
    fn read(console: &Console, ids: GameIds, page: u8) -> Self {
        let byte = |field: Field| console.byte(field.of(page));
        let has = |wanted: Trait| wanted.is_in(byte(Field::Traits));
        let follows = |trigger: Trigger| byte(Field::Trigger) == trigger as u8;
        Self {
            page,
            kind: ids.kind(console, page),
            at: position(console, page),
            half_size: Point { x: byte(Field::HalfWidth).into(), y: byte(Field::HalfHeight).into() },
            elements: byte(Field::Elements),
            damage: byte(Field::Damage),
            flash: byte(Field::Flash),
            health: byte(Field::Health),
            flag: ids.flag(console, page),
            is_weapon: has(Trait::Weapon),
            is_attached: has(Trait::Attached),
            is_platform_or_pushable: has(Trait::Platform) || follows(Trigger::Push),
            talks: follows(Trigger::Talk),
            is_switch: follows(Trigger::Hit) && !has(Trait::Weapon),
        }
    }

    /// Any of its fields, from the console that it was read from.
    pub fn field(&self, console: &Console, field: Field) -> u8 {
        console.byte(field.of(self.page))
    }

    /// It harms the hero on touch.
    pub fn is_threat(&self) -> bool {
        !self.is_weapon && self.damage > 0
    }
}

fn position(console: &Console, page: u8) -> Point {
    let pixels = |field: Field| i32::from(console.word(field.of(page))) * CELL / PARTS_OF_A_CELL;
    Point { x: pixels(Field::SubX), y: pixels(Field::SubY) }
}

/// What the search knows after a tick.
#[derive(Clone, Copy, Default)]
pub struct Observation {
    pub area: u16,
    pub hero: Point,
    pub velocity: (i8, i8),
    pub health: u8,
    /// The kinds of the first and the second tool, or 0.
    pub tools: [u16; 2],
    /// Ticks until a tool can be used.
    pub cooldown: u8,
    pub air_jumps: u8,
    pub grounded: bool,
    pub side_view: bool,
    pub scrolls: bool,
    pub is_pointer: bool,
    pub is_shooter: bool,
    /// The pixels that the area has scrolled by itself.
    pub scrolled: i32,
    /// The area lets the hero dash, or drop through platforms.
    pub has_abilities: bool,
    /// A script has taken the buttons away.
    pub locked: bool,
    /// The hero has met a pit or a hazard, and is about to be put back.
    pub fallen: bool,
    /// The world waits, as it does for text and menus.
    pub paused: bool,
    /// A full-screen picture shows, so the world waits too.
    pub pictured: bool,
    /// A warp names the new area a tick before it moves the hero there.
    pub warping: bool,
    /// It changes in each tick in which the world moves.
    phase: u8,
}

/// Actors last as long as this stays the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Room {
    pub area: u16,
    /// None in an area that scrolls.
    screen: Option<Point>,
}

impl Observation {
    pub fn room(&self) -> Room {
        Room { area: self.area, screen: (!self.scrolls).then(|| self.hero.cell().screen()) }
    }
}

/// The addresses, in one ROM, of those of the engine's variables that the linker places.
#[derive(Clone)]
pub struct Engine {
    ids: GameIds,
    /// The address and the length of each part of what a save holds.
    saved: Vec<(u16, usize)>,
    pub clock: Address,
    area_flags: Address,
    last_column: Address,
    last_row: Address,
    phase: Address,
    /// Only a game with pictures has it.
    picture: Option<Address>,
    /// Only a game whose areas have settings has it, and the next only one that scrolls by itself.
    settings: Option<Address>,
    scrolled: Option<Address>,
    map: Address,
    rom_map: Option<RomMap>,
    metatile_terrain: Address,
    metatile_look: Address,
    metatile_change: Address,
}

impl Engine {
    pub fn find(rom: &Rom) -> Result<Self, Diagnostic> {
        let at = |symbol: &str| {
            rom.locate(symbol).map_err(|_| {
                Diagnostic::error(format!("this ROM lacks the engine's symbol `{symbol}`"))
                    .help("the search needs a project with a `[game]` section; test others with scenarios")
            })
        };
        let ids = GameIds::of(rom);
        let saved = [Variable::Flags, Variable::Counters, Variable::ToolA, Variable::ToolB]
            .map(|variable| (variable.address(), variable.size()));
        let mut saved: Vec<_> = saved.into_iter().chain(ids.wide_flag_pages(rom)).collect();
        let mut numbers = Vec::from_iter(
            GameNumber::all(rom).into_iter().map(|(_, number)| (number.at, number.kind.bytes())),
        );
        numbers.sort_unstable();
        for (at, bytes) in numbers {
            match saved.last_mut() {
                Some((first, length)) if usize::from(*first) + *length == usize::from(at) => *length += bytes,
                _ => saved.push((at, bytes)),
            }
        }
        Ok(Self {
            ids,
            saved,
            clock: at(CLOCK)?,
            area_flags: at("hArea")?,
            last_column: at("hLastColumn")?,
            last_row: at("hLastRow")?,
            phase: at("hPhase")?,
            picture: rom.locate("hPicture").ok(),
            settings: rom.locate("wSettings").ok(),
            scrolled: rom.locate("wScrolled").ok(),
            map: at("wMap")?,
            rom_map: RomMap::find(rom),
            metatile_terrain: at("wMetatileTerrain")?,
            metatile_look: at("wMetatileLook")?,
            metatile_change: at("wMetatileChange")?,
        })
    }

    /// The actors of the wanted kinds, other than the hero.
    pub fn actors(&self, console: &Console, is_wanted: impl Fn(u16) -> bool) -> Vec<Actor> {
        let is_there =
            |&page: &u8| Some(self.ids.kind(console, page)).is_some_and(|kind| kind != 0 && is_wanted(kind));
        (FIRST_ACTOR..HERO).filter(is_there).map(|page| Actor::read(console, self.ids, page)).collect()
    }

    /// The flags, the counters, the tools, the words and the lists.
    pub fn saved_state(&self, console: &Console) -> Vec<u8> {
        self.saved.iter().flat_map(|&(at, length)| console.peek(at, length)).collect()
    }

    pub fn observe(&self, console: &Console, before: &Observation) -> Observation {
        let hero = |field: Field| console.byte(field.of(HERO));
        let state = |variable: Variable| console.byte(variable.address());
        let (area, phase, locked) =
            (self.ids.area(console), console.byte(self.phase), state(Variable::Locked) != 0);
        let at = position(console, HERO);
        let setting = |offset: u8| self.settings.map_or(0, |at| console.byte(at.offset + u16::from(offset)));
        let modes = setting(ExtraField::SIZE as u8 + SettingField::Modes.offset());
        let scrolled = self.scrolled.filter(|_| Mode::AutoScroll.is_in(modes));
        Observation {
            is_pointer: Mode::Pointer.is_in(modes),
            is_shooter: Mode::Shooter.is_in(modes),
            scrolled: scrolled.map_or(0, |at| i32::from(console.word(at)) * CELL / PARTS_OF_A_CELL),
            has_abilities: [ExtraField::DashSpeed, ExtraField::DropTicks]
                .iter()
                .any(|field| setting(field.offset()) != 0),
            area,
            hero: at,
            velocity: (hero(Field::Vx).cast_signed(), hero(Field::Vy).cast_signed()),
            health: hero(Field::Health),
            tools: [Variable::ToolA, Variable::ToolB].map(|tool| state(tool).into()),
            cooldown: state(Variable::Cooldown),
            air_jumps: state(Variable::AirJumps),
            grounded: hero(Field::Grounded) != 0,
            side_view: state(Variable::SideView) != 0,
            scrolls: console.byte(self.area_flags) & 1 << AREA_SCROLLS_BIT != 0,
            locked,
            fallen: locked && self.map(console).get(at.cell()).is_some_and(Cell::is_dangerous),
            paused: phase == before.phase,
            pictured: self.picture.is_some_and(|picture| console.byte(picture) != 0),
            warping: area != before.area,
            phase,
        }
    }

    pub fn map(&self, console: &Console) -> Map {
        let side = |last: Address| i32::from(console.byte(last)) + 1;
        let size = Point { x: side(self.last_column), y: side(self.last_row) };
        let [terrain, look, change] = [self.metatile_terrain, self.metatile_look, self.metatile_change]
            .map(|at| console.peek(at, MOST_METATILES));
        let cell = |&metatile: &u8| {
            let metatile = usize::from(metatile) % MOST_METATILES;
            Cell {
                terrain: without_one_way_walls(terrain[metatile]),
                is_partly_open: look[metatile] & LOOK_OPEN_QUARTERS != 0,
                can_change: change[metatile] != 0,
            }
        };
        let cells = (size.x * size.y) as usize;
        let in_rom = self.rom_map.as_ref().and_then(|rom_map| rom_map.read(console, cells));
        let map = in_rom.unwrap_or_else(|| console.peek(self.map, MOST_CELLS.min(cells)));
        Map {
            size: Point { y: map.len() as i32 / size.x, ..size },
            cells: map.iter().map(cell).collect(),
            blocked_by: console.byte(Field::BlockedBy.of(HERO)),
            side_view: console.byte(Variable::SideView.address()) != 0,
        }
    }
}

/// Where the engine notes a map that is too large for WRAM.
#[derive(Clone)]
struct RomMap {
    form: Address,
    offset: Address,
    bank: Address,
    /// Of `wMap`, from which the offset is counted.
    origin: u16,
}

impl RomMap {
    fn find(rom: &Rom) -> Option<Self> {
        let at = |symbol| rom.locate(symbol).ok();
        let (form, offset, bank) = (at("wAreaForm")?, at("wRomMapOffset")?, at("wRomMapBank")?);
        Some(Self { form, offset, bank, origin: at("wMap")?.offset })
    }

    /// `None` if this area's map is in WRAM.
    fn read(&self, console: &Console, cells: usize) -> Option<Vec<u8>> {
        let address = usize::from(console.word(self.offset).wrapping_add(self.origin));
        // The engine notes bank 0 in a cartridge that has no mapper.
        let skipped = usize::from(console.word(self.bank).saturating_sub(1)) * MAPPER_BANK_SIZE;
        let start = if address < MAPPER_BANK_SIZE { address } else { address + skipped };
        let is_in_rom = console.byte(self.form) & 1 << FORM_MAP_IN_ROM_BIT != 0;
        console.rom().bytes().get(start..start + cells).filter(|_| is_in_rom).map(<[u8]>::to_vec)
    }
}
