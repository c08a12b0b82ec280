//! A cartridge of more than 32 KB. Its mapper, an MBC5, shows one bank of the ROM at a time after bank 0.

use crate::declare::constants;

constants! {
    define {
        MAPPER_BANK_SIZE: usize = 0x4000;
        /// Writing here chooses a bank's low byte, and then its ninth bit.
        MAPPER_ROM_BANK: usize = 0x2000;
        MAPPER_ROM_BANK_HIGH: usize = 0x3000;
        /// Every bank but 0 ends with its own number, as a word. So no variable has to follow the mapper, and a game's own
        /// code may switch banks too.
        MAPPED_BANK_NUMBER: usize = 2 * MAPPER_BANK_SIZE - 2;
        /// Mapped whenever the engine calls a game's own `ROM0` code. The game's tables are put there first.
        HOME_BANK: usize = 1;
        /// An entry of the directory is its bank's high byte, its bank's low byte, and its address.
        BANKED_ENTRY_SIZE: usize = 4;
    }
}

pub const MOST_BANKS: usize = 512;
/// The banks that one byte can number.
pub const LOW_BANKS: usize = 256;
/// The most bytes of an asset that lies in one bank. A decoder may read two bytes past its stream, and must not take the
/// bank's number for a sign that the stream goes on in the next bank.
pub const LARGEST_MAPPED_ASSET: usize = MAPPER_BANK_SIZE - 4;
/// Holds nothing. A change to or from it would map bank 0 between the writes of its two halves, and an interrupt at that
/// moment would find no number there.
pub const UNUSED_BANK: usize = LOW_BANKS;
