//! The names of mappers, and their codes in the header.

use cartwright_base::Diagnostic;
use cartwright_object::parse_number;

const RAM: u8 = 0x10;
const SENSOR: u8 = 0x20;
// These four are the bits of TPP1's feature byte.
const BATTERY: u8 = 0x08;
const TIMER: u8 = 0x04;
const MULTIRUMBLE: u8 = 0x02;
const RUMBLE: u8 = 0x01;

/// In the order they are usually written.
const FEATURES: [(&str, u8); 6] = [
    ("TIMER", TIMER),
    ("SENSOR", SENSOR),
    ("MULTIRUMBLE", MULTIRUMBLE),
    ("RUMBLE", RUMBLE),
    ("RAM", RAM),
    ("BATTERY", BATTERY),
];

#[rustfmt::skip]
const CARTRIDGES: [(u8, &str, u8); 28] = [
    (0x00, "ROM", 0), (0x08, "ROM", RAM), (0x09, "ROM", RAM | BATTERY),
    (0x01, "MBC1", 0), (0x02, "MBC1", RAM), (0x03, "MBC1", RAM | BATTERY),
    (0x05, "MBC2", 0), (0x06, "MBC2", BATTERY),
    (0x0B, "MMM01", 0), (0x0C, "MMM01", RAM), (0x0D, "MMM01", RAM | BATTERY),
    (0x0F, "MBC3", TIMER | BATTERY), (0x10, "MBC3", TIMER | RAM | BATTERY),
    (0x11, "MBC3", 0), (0x12, "MBC3", RAM), (0x13, "MBC3", RAM | BATTERY),
    (0x19, "MBC5", 0), (0x1A, "MBC5", RAM), (0x1B, "MBC5", RAM | BATTERY),
    (0x1C, "MBC5", RUMBLE), (0x1D, "MBC5", RUMBLE | RAM), (0x1E, "MBC5", RUMBLE | RAM | BATTERY),
    (0x20, "MBC6", 0), (0x22, "MBC7", SENSOR | RUMBLE | RAM | BATTERY),
    (0xFC, "POCKET_CAMERA", 0), (0xFD, "BANDAI_TAMA5", 0), (0xFE, "HUC3", 0), (0xFF, "HUC1", RAM | BATTERY),
];

pub const TPP1: u8 = 0xBC;

/// What TPP1 adds to the header, after its usual end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tpp1 {
    pub(crate) minor_revision: u8,
    pub(crate) features: u8,
}

pub struct Cartridge {
    pub code: u8,
    pub tpp1: Option<Tpp1>,
    pub caveat: Option<&'static str>,
}

/// Every cartridge type but TPP1, with its code.
pub fn cartridge_names() -> impl Iterator<Item = (String, u8)> {
    CARTRIDGES.into_iter().map(|(code, mapper, features)| {
        let features = FEATURES.iter().filter(|(_, bit)| features & bit != 0);
        (features.fold(mapper.to_owned(), |name, (feature, _)| name + "+" + feature), code)
    })
}

/// The header's code for a name such as `MBC1+RAM+BATTERY`, or for a number.
pub fn cartridge_type(name: &str) -> Result<u8, Diagnostic> {
    parse(name).map(|cartridge| cartridge.code)
}

/// Whether the header's RAM size should be more than 0.
pub fn has_ram(code: u8) -> bool {
    let is_listed = CARTRIDGES.iter().any(|&(known, _, features)| known == code && features & RAM != 0);
    is_listed || matches!(code, 0x20 | 0xFC | 0xFE)
}

pub fn parse(name: &str) -> Result<Cartridge, Diagnostic> {
    let mut cartridge = match parse_number(name) {
        Some(number) => u8::try_from(number).ok().map(|code| Cartridge { code, tpp1: None, caveat: None }),
        None => by_name(name),
    }
    .ok_or_else(|| {
        Diagnostic::error(format!("there is no cartridge type `{name}`"))
            .suggest(name, cartridge_names().map(|(name, _)| name))
            .note("`cartwright fix -m list` shows them all")
    })?;
    if matches!(cartridge.code, 0x08 | 0x09) {
        cartridge.caveat = Some("no known cartridge has RAM without a mapper, and few emulators support it");
    }
    Ok(cartridge)
}

fn by_name(name: &str) -> Option<Cartridge> {
    let name = name.to_ascii_uppercase().replace([' ', '\t'], "_");
    let mut parts = name.split('+').map(|part| part.trim_matches('_'));
    let mapper = match parts.next()? {
        "TAMA5" => "BANDAI_TAMA5",
        rom if rom.replace('_', "") == "ROMONLY" => "ROM",
        other => other,
    };
    let bit = |part: &str| FEATURES.iter().find(|(feature, _)| *feature == part).map(|&(_, bit)| bit);
    // RGBDS passes over a plus sign with nothing after it.
    let mut features =
        parts.filter(|part| !part.is_empty()).try_fold(0, |all, part| Some(all | bit(part)?))?;
    if let Some(revision) = mapper.strip_prefix("TPP1") {
        let (major, minor) = revision.trim_start_matches('_').split_once('.')?;
        let implied = if features & MULTIRUMBLE != 0 { RUMBLE } else { 0 };
        let tpp1 = Some(Tpp1 { minor_revision: minor.parse().ok()?, features: (features & !RAM) | implied });
        let caveat = (features & RAM != 0).then_some("TPP1 has RAM whenever its RAM size is not 0");
        return (major.parse() == Ok(1) && features & SENSOR == 0).then_some(Cartridge {
            code: TPP1,
            tpp1,
            caveat,
        });
    }
    let caveat = (features & (TIMER | BATTERY) == TIMER).then_some("a timer comes with a battery");
    if caveat.is_some() {
        features |= BATTERY;
    }
    let &(code, ..) = CARTRIDGES.iter().find(|&&(_, known, has)| (known, has) == (mapper, features))?;
    Some(Cartridge { code, tpp1: None, caveat })
}
