//! Game Boy Color palettes, solved or given.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::Rgba;
use crate::solve::{BACKGROUND_LEVELS, places_by_brightness};

/// The Game Boy Color has this many for backgrounds, and as many for sprites.
pub const MOST_PALETTES: usize = 8;

/// Colours by their number in a tile. In a sprite's palette, number 0 is [`Rgba::CLEAR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette(pub [Rgba; 4]);

impl Palette {
    /// The DMG's four shades.
    pub const GREYS: Self = Self([Rgba::WHITE, Rgba::grey(170), Rgba::grey(85), Rgba::BLACK]);

    /// The eight bytes that palette RAM holds.
    pub fn to_bytes(&self) -> [u8; 8] {
        std::array::from_fn(|byte| self.0[byte / 2].to_rgb555().to_le_bytes()[byte % 2])
    }

    /// For a sprite's palette, the value of OBP0 or OBP1 that shows its three colours in the nearest shades.
    pub fn to_obp(&self) -> u8 {
        let mut numbers = [1, 2, 3];
        numbers.sort_by_key(|&number| self.0[number].lightest_first());
        let shades = places_by_brightness(&numbers.map(|number| self.0[number]), BACKGROUND_LEVELS);
        numbers.iter().zip(shades).map(|(number, shade)| shade << (2 * number)).sum()
    }
}

/// The `palette` option: one list of colours, or a list of such lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GivenPalettes(pub Vec<Vec<Rgba>>);

impl<'de> Deserialize<'de> for GivenPalettes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut loose, mut lists) = (Vec::new(), Vec::new());
        for item in Vec::<Item>::deserialize(deserializer)? {
            match item {
                Item::Colour(colour) => loose.push(colour),
                Item::List(colours) => lists.push(colours),
            }
        }
        if lists.is_empty() {
            lists.push(loose);
        } else if !loose.is_empty() {
            return Err(de::Error::custom(
                "write one list of colours or a list of such lists, not a mixture",
            ));
        }
        if lists.len() > MOST_PALETTES {
            let count = lists.len();
            return Err(de::Error::custom(format!("{count} palettes, but the console has {MOST_PALETTES}")));
        }
        Ok(Self(lists))
    }
}

/// Not an untagged enum, which would hide the message about a misspelt colour.
enum Item {
    Colour(Rgba),
    List(Vec<Rgba>),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour such as \"#e0f8cf\", or a list of colours")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Item, E> {
        Rgba::deserialize(text.into_deserializer()).map(Item::Colour)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Item, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Item::List)
    }
}
