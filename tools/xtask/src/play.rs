//! Opening the ROM in an emulator that the user has installed.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail};

#[derive(Clone, Copy)]
pub enum Emulator {
    Sameboy,
    Mgba,
}

impl std::str::FromStr for Emulator {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "sameboy" => Ok(Self::Sameboy),
            "mgba" => Ok(Self::Mgba),
            _ => Err("use `sameboy` or `mgba`"),
        }
    }
}

impl Emulator {
    /// The names that its program goes by. Both emulators load the `.sym` file beside the ROM unasked.
    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Sameboy => &["sameboy", "sameboy_sdl", "SameBoy"],
            Self::Mgba => &["mgba-qt", "mgba", "mgba-sdl", "mGBA"],
        }
    }

    fn how_to_get(self) -> &'static str {
        match self {
            Self::Sameboy => "SameBoy: https://sameboy.github.io/downloads/",
            Self::Mgba => "mGBA: https://mgba.io/downloads.html, or `apt install mgba-qt`",
        }
    }

    fn find(self) -> Option<PathBuf> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let on_path = std::env::split_paths(&path).flat_map(|folder| {
            self.programs()
                .iter()
                .map(move |name| folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
        });
        let mac_apps =
            self.programs().iter().map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}"));
        on_path.chain(mac_apps.map(PathBuf::from)).find(|program| program.is_file())
    }
}

/// Waits until the emulator is closed.
pub fn open(rom: &Path, wanted: Option<Emulator>) -> anyhow::Result<()> {
    let choices = wanted.map_or(vec![Emulator::Sameboy, Emulator::Mgba], |emulator| vec![emulator]);
    let Some(program) = choices.iter().find_map(|emulator| emulator.find()) else {
        let sources: String =
            choices.iter().map(|emulator| format!("\n  {}", emulator.how_to_get())).collect();
        bail!(
            "found no emulator to play in. Install one, so that it is on PATH:{sources}\nor open {} in any other",
            rom.display()
        );
    };
    let status = Command::new(&program)
        .arg(rom)
        .status()
        .with_context(|| format!("cannot run {}", program.display()))?;
    if !status.success() {
        bail!("{} failed: {status}", program.display());
    }
    Ok(())
}
