//! Rich text: the form of text in a game that has portraits, tall glyphs, long menus, several languages or the like.
//!
//! A text that opens a box begins with a heading byte, and a menu's with three more: how many options show at once, the
//! tiles of each plus 1 (or 1 if they just follow each other), and the line of the first plus 1. No byte is 0, which ends
//! a text.

use crate::declare::constants;
use crate::layout::TEXT_TILE_COUNT;

constants! {
    define {
        /// Of the heading byte: a box's lines, or a bubble's width in tiles.
        BOX_SIZE_MASK: u8 = 0x1F;
        BOX_TALL_BIT: u8 = 5;
        BOX_TOP_BIT: u8 = 6;
        BOX_HAS_NAME_BIT: u8 = 7;

        /// The row of the window's map at which a box for the top of the screen begins.
        TOP_BOX_ROW: u8 = 2;

        RICH_NEW_LINE: u8 = 1;
        RICH_NEW_PAGE: u8 = 2;
        /// Begins a new line, at which later pages start.
        RICH_HOME: u8 = 3;
        /// This and the later codes have an operand, from 1.
        RICH_INSERT: u8 = 4;
        RICH_PORTRAIT: u8 = 5;
        RICH_PAUSE: u8 = 6;
        RICH_SPEED: u8 = 7;
        RICH_TAB: u8 = 8;
        /// The font's first page has the codes from here up. The last codes each choose a later page, and are followed by
        /// a glyph's place in it.
        RICH_FIRST_GLYPH: u8 = 9;

        /// A glyph's first byte has these bits, and the number of bytes that follow.
        GLYPH_TALL_BIT: u8 = 7;
        GLYPH_GAP_BIT: u8 = 6;
        GLYPH_BYTES_MASK: u8 = 0x3F;
        /// The font begins with the digits, and then the minus sign.
        MINUS_GLYPH: u8 = RICH_FIRST_GLYPH + 10;

        /// A page that needs more tiles than text has of its own takes this many from the digits and the first icons.
        BORROWED_TILES: usize = 14;
        /// Plural rules repeat in hundreds from this count on.
        PLURAL_COUNTS: usize = 200;
    }
}

pub const MOST_PAGE_TILES: usize = TEXT_TILE_COUNT + BORROWED_TILES;
/// For all that is put into one text as it shows.
pub const MOST_INSERT_BYTES: usize = 128;
pub const MOST_LETTERS: usize = 160;
pub const LONGEST_NAME: usize = 16;
pub const LONGEST_MENU: usize = 255;
/// In tiles.
pub const LARGEST_PORTRAIT: usize = 4;
