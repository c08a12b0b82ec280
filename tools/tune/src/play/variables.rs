//! Memory by name: a counter, a flag, an actor's field, or a symbol.

use cartwright_base::Diagnostic;
use cartwright_emu::{Address, Console};

use super::machine::{Cartridge, Poke};

pub struct Variable {
    /// As a scenario would write it.
    place: String,
    address: Address,
    width: Width,
}

#[derive(Clone, Copy)]
enum Width {
    Bit(u8),
    Bytes(usize),
}

impl Variable {
    /// Takes `coins`, `met_miller`, `hero.health`, `actor3.x`, `wLight` or `hCameraX:2`.
    pub fn named(name: &str, cartridge: &Cartridge) -> Result<Self, Diagnostic> {
        let (outline, name) = (&cartridge.build.outline, name.trim());
        let key = name.to_lowercase();
        let (place, width) = if outline.counters.contains_key(&key) {
            (format!("wCounters + COUNTER_{}", key.to_uppercase()), Width::Bytes(1))
        } else if let Some(flag) = outline.flags.get(&key) {
            (format!("wFlags + {}", flag / 8), Width::Bit(flag % 8))
        } else if let Some((slot, field)) = actor_field(&key) {
            let actor = if slot == 0 { "wHero".to_owned() } else { format!("wHero - {slot} * 256") };
            (format!("{actor} + ACTOR_{}", field.to_uppercase()), Width::Bytes(1))
        } else if let Some((place, length)) = name.rsplit_once(':').filter(|(_, length)| length.len() == 1) {
            let length = length.parse().ok().filter(|length| (1..=4).contains(length));
            let length = length.ok_or_else(|| Diagnostic::error("a variable has 1 to 4 bytes"))?;
            (place.to_owned(), Width::Bytes(length))
        } else {
            (name.to_owned(), Width::Bytes(1))
        };
        // A recording must hold it on one line.
        let place = place.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { address: cartridge.rom.locate(&place)?, place, width })
    }

    pub fn read(&self, console: &Console) -> i64 {
        match self.width {
            Width::Bit(bit) => (console.byte(self.address) >> bit & 1).into(),
            Width::Bytes(length) => console
                .peek(self.address, length)
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | i64::from(byte)),
        }
    }

    pub fn poke(&self, value: i64, console: &Console) -> Result<Poke, Diagnostic> {
        let wraps =
            matches!(self.width, Width::Bytes(length) if usize::from(self.address.offset) + length > 1 << 16);
        if self.address.offset < 0x8000 || wraps {
            return Err(Diagnostic::error(format!("`{}` is not all in RAM", self.place))
                .help("to change the ROM, save its source, and the game takes the new build"));
        }
        let (range, bytes) = match self.width {
            Width::Bit(bit) => {
                (0..=1, vec![console.byte(self.address) & !(1 << bit) | (value as u8 & 1) << bit])
            }
            Width::Bytes(length) => {
                (-(1 << (8 * length - 1))..=(1 << (8 * length)) - 1, value.to_le_bytes()[..length].to_vec())
            }
        };
        if !range.contains(&value) {
            return Err(Diagnostic::error(format!("{value} does not fit there")).help(format!(
                "use a number from {} to {}",
                range.start(),
                range.end()
            )));
        }
        Ok(Poke { place: self.place.clone(), bytes })
    }
}

fn actor_field(name: &str) -> Option<(u8, &str)> {
    let (actor, field) = name.split_once('.')?;
    Some((if actor == "hero" { 0 } else { actor.strip_prefix("actor")?.parse().ok()? }, field))
}
