//! How a console is set up before it starts.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, SourceFile};

use crate::cores::{Core, Region};
use crate::noise::Noise;
use crate::{Emulator, Model, Rom, Rule};

/// What happens when a ROM breaks a hardware rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Nothing is checked and no hook runs. This is the fastest.
    Off,
    /// The run goes on, and `Console::breaches` lists what was found.
    Collect,
    /// The run ends with an error. Warnings are only collected.
    Enforce,
}

/// What RAM holds at power-on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fill {
    Noise,
    Byte(u8),
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    pub(crate) model: Model,
    pub(crate) emulator: Emulator,
    pub(crate) seed: u64,
    pub(crate) fill: Fill,
    pub(crate) checks: Checks,
    pub(crate) allowed: Vec<Rule>,
    pub(crate) strict: Option<bool>,
    pub(crate) video: bool,
    pub(crate) audio: bool,
    pub(crate) battery: Option<Vec<u8>>,
    pub(crate) boot_rom: Option<SourceFile>,
    pub(crate) mgba_core: Option<PathBuf>,
}

impl Setup {
    /// SameBoy with seed 0, the hardware rules enforced, video on and audio off.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            emulator: Emulator::SameBoy,
            seed: 0,
            fill: Fill::Noise,
            checks: Checks::Enforce,
            allowed: vec![],
            strict: None,
            video: true,
            audio: false,
            battery: None,
            boot_rom: None,
            mgba_core: None,
        }
    }

    pub fn emulator(self, emulator: Emulator) -> Self {
        Self { emulator, ..self }
    }

    /// Chooses the noise that RAM holds at power-on.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn checks(self, checks: Checks) -> Self {
        Self { checks, ..self }
    }

    pub fn allow(mut self, rule: Rule) -> Self {
        self.allowed.push(rule);
        self
    }

    /// Whether Cartwright's own rules apply too. By default they do to a ROM that has its engine's
    /// symbols `wStack`, `wStack.end` and `hTick`.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict: Some(strict), ..self }
    }

    /// Without video, an emulator runs faster and keeps the same time, and the screen is out of date.
    pub fn video(self, video: bool) -> Self {
        Self { video, ..self }
    }

    /// Keeps samples for `Console::take_audio`.
    pub fn audio(self, audio: bool) -> Self {
        Self { audio, ..self }
    }

    /// Starts with the contents of a `.sav` file in cartridge RAM.
    pub fn battery(self, save: impl Into<Vec<u8>>) -> Self {
        Self { battery: Some(save.into()), ..self }
    }

    /// Runs a real boot ROM before frame 0, in SameBoy.
    pub fn boot_rom(self, file: SourceFile) -> Self {
        Self { boot_rom: Some(file), ..self }
    }

    /// The path of mGBA's libretro core, when it is in none of the usual places.
    pub fn mgba_core(self, path: impl Into<PathBuf>) -> Self {
        Self { mgba_core: Some(path.into()), ..self }
    }

    pub(crate) fn is_strict_for(&self, rom: &Rom) -> bool {
        self.strict.unwrap_or_else(|| rom.has_engine())
    }

    /// Each memory has its own sequence, so that a byte starts the same on every model and emulator.
    pub(crate) fn fill_ram(&self, core: &mut dyn Core) {
        let mut seeds = Noise(self.seed);
        // The colour models' boot ROM clears OAM.
        let oam = (!self.model.has_colour()).then_some(Region::Oam);
        for region in [Region::Wram, Region::Hram, Region::CartridgeRam].into_iter().chain(oam) {
            match self.fill {
                Fill::Noise => Noise(seeds.next()).fill(core.memory_mut(region)),
                Fill::Byte(byte) => core.memory_mut(region).fill(byte),
            }
        }
    }

    pub(crate) fn insert_battery(&self, core: &mut dyn Core) -> Result<(), Diagnostic> {
        let Some(save) = &self.battery else { return Ok(()) };
        let ram = core.memory_mut(Region::CartridgeRam);
        if ram.is_empty() {
            return Err(Diagnostic::error("this cartridge has no RAM to load a battery file into")
                .help("leave out the battery file, or give the header a cartridge type with RAM"));
        }
        // Emulators append a clock's state, and flash carts pad the file.
        let Some(save) = save.get(..ram.len()) else {
            return Err(Diagnostic::error(format!(
                "the battery file has {} bytes, but this cartridge has {} of RAM",
                save.len(),
                ram.len()
            ))
            .help("use a `.sav` file that this game wrote"));
        };
        ram.copy_from_slice(save);
        Ok(())
    }
}
