//! Ids that need more than a byte.
//!
//! A game is *wide* once it has more flags, kinds, areas, assets or bytecode than the released layouts can number. Those
//! layouts stay as they are, so that a game's own assembly still reads them, and the wide ids go in extensions.

use cartwright_emit::Source;

use crate::actor::{FIRST_HOOK_SLOT, HERO};
use crate::declare::{constants, define_each, record};
use crate::limits::DEEPEST_CALLS;

record! {
    /// What an actor has no room for. The assembly calls each offset `EXTENSION_<NAME>`.
    ActorExtension {
        /// The bank of its script, for each depth of calls.
        Banks "banks" (DEEPEST_CALLS + 1),
        /// Counts while the actor's own field is 0.
        Flag "flag" 2,
        /// Counts while the actor's own field is [`WIDE_KIND`].
        Kind "kind" 2,
    }
}

record! {
    /// What an object's record has no room for. The assembly calls each offset `WIDE_OBJECT_<NAME>`.
    ObjectExtension {
        /// With the marks of its event in the top bits, if the scripts are in pages.
        Kind "kind" 2,
        Flag "flag" 2,
    }
}

constants! {
    define_numbers {
        /// In a byte, stands for a kind whose id is above 255.
        WIDE_KIND: u8 = 0xFE;
        /// In `wArea`, stands for the area in [`WIDE_AREA_LABEL`].
        WIDE_AREA: u8 = 0xFF;
        /// In the flags of an area whose objects have extensions.
        AREA_WIDE_OBJECTS_BIT: u8 = 4;
        /// The actors' extensions lie in the decoders' scratch space, from the start of this page.
        EXTENSION_PAGE: u8 = FIRST_HOOK_SLOT + 1;
        EXTENSION_SIZE: usize = ActorExtension::SIZE;
        WIDE_OBJECT_SIZE: usize = ObjectExtension::SIZE;
        /// Wide flags lie between the tables of metatiles and the actors, in as many pages from this one as they need.
        FIRST_FLAG_PAGE: u8 = 0xD0;
        FLAG_PAGE_START: u8 = 0x80;
        FLAG_PAGE_BYTES: usize = 64;
        MOST_FLAG_PAGES: usize = 8;
    }
}

const _: () =
    assert!((HERO - FIRST_HOOK_SLOT + 1) as usize * EXTENSION_SIZE <= 0xC0, "the extensions are full");

/// The label of a word: the id of the area that the hero is in, while `wArea` is [`WIDE_AREA`].
pub const WIDE_AREA_LABEL: &str = "wWideArea";
/// Ids from here up are wide. No area has the id before it, and no kind has either of the two before it.
pub const FIRST_WIDE_ID: u16 = 0x100;
pub const FLAGS_IN_A_PAGE: usize = 8 * FLAG_PAGE_BYTES;
pub const MOST_WIDE_FLAGS: usize = MOST_FLAG_PAGES * FLAGS_IN_A_PAGE - 1;
pub const MOST_WIDE_KINDS: usize = 4000;
pub const MOST_WIDE_AREAS: usize = 4000;
/// A page of assets, kinds, scripts or texts holds at most this many. An id's high byte picks the page.
pub const PAGE_ENTRIES: usize = 256;

impl ActorExtension {
    /// Its address for the actor with this page.
    pub const fn of(self, page: u8) -> u16 {
        u16::from_be_bytes([EXTENSION_PAGE, (page - FIRST_HOOK_SLOT) * EXTENSION_SIZE as u8 + self.offset()])
    }
}

/// The address of the byte that holds any flag, and the flag's mask in that byte.
pub const fn flag_bit(id: u16) -> (u16, u8) {
    if id < FIRST_WIDE_ID {
        return crate::state::flag_bit(id as u8);
    }
    let (page, byte) = (id as usize / FLAGS_IN_A_PAGE, id as usize % FLAGS_IN_A_PAGE / 8);
    (u16::from_be_bytes([FIRST_FLAG_PAGE + page as u8, FLAG_PAGE_START + byte as u8]), 1 << (id % 8))
}

pub(crate) fn define(source: &mut Source) {
    define_numbers(source);
    define_each(source, "EXTENSION", ActorExtension::offset);
    define_each(source, "WIDE_OBJECT", ObjectExtension::offset);
}
