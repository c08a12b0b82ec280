//! What a ROM runs on, and for how long.

use cartwright_base::Diagnostic;

/// Gives an enum `ALL`, `name`, `Display` and a `FromStr` that ignores letter case.
macro_rules! named {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+ $(,)?) => {
        $crate::model::named!(pub ALL: $type, $what, $($variant = $name),+);
    };
    ($visibility:vis $list:ident: $type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $type {
            $visibility const $list: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// The name used on the command line and in scenario files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = Diagnostic;

            fn from_str(written: &str) -> Result<Self, Diagnostic> {
                Self::$list.into_iter().find(|known| known.name().eq_ignore_ascii_case(written)).ok_or_else(|| {
                    Diagnostic::error(format!("there is no {} `{written}`", $what))
                        .suggest(written, Self::$list.map(Self::name))
                })
            }
        }
    };
}
pub(crate) use named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Model {
    /// The original Game Boy.
    Dmg,
    /// Game Boy Pocket.
    Mgb,
    /// Super Game Boy.
    Sgb,
    /// Game Boy Color.
    Cgb,
    /// Game Boy Advance.
    Agb,
}
named!(Model, "model", Dmg = "dmg", Mgb = "mgb", Sgb = "sgb", Cgb = "cgb", Agb = "agb");

impl Model {
    pub fn has_colour(self) -> bool {
        matches!(self, Self::Cgb | Self::Agb)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Emulator {
    SameBoy,
    Mgba,
}
named!(Emulator, "emulator", SameBoy = "sameboy", Mgba = "mgba");

/// A length of time. A frame ends where VBlank begins, or after 17,556 M-cycles with the LCD off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frames(pub u32);

impl Frames {
    /// The limit on a count in a file or on the command line: a little over 46 hours of play.
    pub const LONGEST_RUN: Self = Self(10_000_000);
}
