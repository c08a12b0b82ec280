//! Reading the ids of areas, kinds and flags from a running game, in which they may need more than a byte.

use cartwright_interface::actor::Field;
use cartwright_interface::state::Variable;
use cartwright_interface::wide::{
    ActorExtension, FIRST_WIDE_ID, FLAG_PAGE_BYTES, FLAGS_IN_A_PAGE, MOST_WIDE_FLAGS, WIDE_AREA,
    WIDE_AREA_LABEL, WIDE_KIND, flag_bit,
};

use crate::scenario::game_names::FLAG;
use crate::{Address, Console, Rom};

/// Where one ROM keeps its ids.
#[derive(Clone, Copy)]
pub struct GameIds {
    /// Only a game with wide ids has it.
    wide_area: Option<Address>,
}

impl GameIds {
    pub fn of(rom: &Rom) -> Self {
        Self { wide_area: rom.symbols().get(WIDE_AREA_LABEL).and_then(|_| rom.locate(WIDE_AREA_LABEL).ok()) }
    }

    pub fn is_wide(self) -> bool {
        self.wide_area.is_some()
    }

    /// A number as the id of a flag, if the game can have such a flag.
    pub fn as_flag(self, number: i64) -> Option<u16> {
        let most = if self.is_wide() { MOST_WIDE_FLAGS } else { u8::MAX.into() };
        u16::try_from(number).ok().filter(|&id| usize::from(id) <= most)
    }

    /// The area that the hero is in.
    pub fn area(self, console: &Console) -> u16 {
        match (console.byte(Variable::Area.address()), self.wide_area) {
            (WIDE_AREA, Some(at)) => console.word(at),
            (narrow, _) => narrow.into(),
        }
    }

    /// The labels and the bytes that make this the hero's area.
    pub fn area_bytes(area: u16) -> Vec<(String, Vec<u8>)> {
        let wide = (area >= FIRST_WIDE_ID).then(|| (WIDE_AREA_LABEL.to_owned(), area.to_le_bytes().into()));
        let narrow = (Variable::Area.symbol(), vec![area.try_into().unwrap_or(WIDE_AREA)]);
        wide.into_iter().chain([narrow]).collect()
    }

    /// Of the actor in a page.
    pub fn kind(self, console: &Console, page: u8) -> u16 {
        match console.byte(Field::Kind.of(page)) {
            WIDE_KIND if self.is_wide() => console.word(ActorExtension::Kind.of(page)),
            narrow => narrow.into(),
        }
    }

    /// Of the actor in a page, or 0.
    pub fn flag(self, console: &Console, page: u8) -> u16 {
        match console.byte(Field::Flag.of(page)) {
            0 if self.is_wide() => console.word(ActorExtension::Flag.of(page)),
            narrow => narrow.into(),
        }
    }

    /// The address and the length of each page of wide flags, up to the last that has a flag with a name.
    pub fn wide_flag_pages(self, rom: &Rom) -> Vec<(u16, usize)> {
        let symbols = rom.symbols();
        let flags = symbols.names().filter(|name| name.starts_with(FLAG));
        let last = flags.filter_map(|name| self.as_flag(symbols.get(name)?.number)).max().unwrap_or(0);
        let page = |first: u16| {
            let first = first.max(FIRST_WIDE_ID);
            (flag_bit(first).0, FLAG_PAGE_BYTES - usize::from(first) % FLAGS_IN_A_PAGE / 8)
        };
        (0..=last).step_by(FLAGS_IN_A_PAGE).filter(|_| last >= FIRST_WIDE_ID).map(page).collect()
    }
}
