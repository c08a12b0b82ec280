//! mGBA, the second opinion. Its libretro core runs whole frames and has no hooks.

use std::env;
use std::ffi::CStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cartwright_base::Diagnostic;

use super::libretro::Libretro;
use super::{Core, Region};
use crate::hardware::{self, IE, SVBK, VBK};
use crate::header::Header;
use crate::{Buttons, Model, Registers, Screen};

const PATH_VARIABLE: &str = "CARTWRIGHT_MGBA";
const REQUIRE_VARIABLE: &str = "CARTWRIGHT_REQUIRE_MGBA";
/// Without video, this many frames go undrawn for each that is drawn.
const FRAMES_SKIPPED: &CStr = c"10";

/// Offsets in mGBA's documented save state for the Game Boy.
mod state {
    pub const REGISTERS: usize = 0x20;
    pub const ROM_BANK: usize = 0x168;
    pub const RAM_BANK: usize = 0x16B;
    pub const IO: usize = 0x300;
    pub const IE: usize = 0x3FF;
    /// What follows is optional, and includes cartridge RAM.
    pub const END: usize = 0x11800;
}

pub struct Mgba {
    core: Libretro,
    model: Model,
    rom_length: usize,
    /// The picture of a loaded state, until the next frame.
    restored: Option<Screen>,
    in_colour_mode: bool,
}

/// Whether tests can use mGBA. If not, this says once on standard error that they are skipped, and how
/// to install it.
///
/// # Panics
/// If it is missing and `CARTWRIGHT_REQUIRE_MGBA` is set.
pub fn mgba_available() -> bool {
    static FOUND: OnceLock<Result<(), Diagnostic>> = OnceLock::new();
    let found = FOUND.get_or_init(|| {
        // Written directly, because the test runner hides what `eprintln!` prints in a passing test.
        Mgba::probe(None)
            .inspect_err(|error| drop(writeln!(std::io::stderr(), "mGBA tests are skipped:\n{error}")))
    });
    assert!(
        found.is_ok() || !Mgba::is_required(),
        "{REQUIRE_VARIABLE} is set, so mGBA tests may not be skipped"
    );
    found.is_ok()
}

fn usual_places() -> Vec<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu/libretro", env::consts::ARCH);
    let system = [
        &multiarch,
        "/usr/lib/libretro",
        "/usr/lib64/libretro",
        "/usr/local/lib/libretro",
        "C:/RetroArch-Win64/cores",
    ];
    let personal = [
        ".config/retroarch/cores",
        ".var/app/org.libretro.RetroArch/config/retroarch/cores",
        "Library/Application Support/RetroArch/cores",
        "AppData/Roaming/RetroArch/cores",
    ];
    let personal = personal.into_iter().filter_map(|folder| Some(env::home_dir()?.join(folder)));
    let file = format!("mgba_libretro{}", env::consts::DLL_SUFFIX);
    system.into_iter().map(PathBuf::from).chain(personal).map(|folder| folder.join(&file)).collect()
}

fn open(given: Option<&Path>, model: Model) -> Result<Libretro, Diagnostic> {
    let install = |error: Diagnostic| {
        error
            .help("install it with `apt install libretro-mgba`, or with RetroArch's core downloader")
            .help(format!("or give the path of `mgba_libretro` in {PATH_VARIABLE} or with `--mgba-core`"))
    };
    let path = given
        .map(PathBuf::from)
        .or_else(|| env::var_os(PATH_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from))
        .or_else(|| usual_places().into_iter().find(|path| path.is_file()))
        .ok_or_else(|| install(Diagnostic::error("mGBA's libretro core is not installed")))?;
    let model = match model {
        Model::Dmg | Model::Mgb => c"Game Boy",
        Model::Sgb => c"Super Game Boy",
        Model::Cgb => c"Game Boy Color",
        Model::Agb => c"Game Boy Advance",
    };
    let options = vec![
        (c"mgba_gb_model", model),
        (c"mgba_use_bios", c"OFF"),
        (c"mgba_sgb_borders", c"OFF"),
        (c"mgba_gb_colors_preset", c"0"),
        (c"mgba_frameskip_interval", FRAMES_SKIPPED),
    ];
    Libretro::open(&path, options).map_err(|why| {
        install(Diagnostic::error(format!("cannot load mGBA from `{}`: {why}", path.display())))
    })
}

/// Whether a message is about something that SameBoy's rules only warn of.
fn is_harmless_habit(complaint: &str) -> bool {
    let register = complaint.split_once(" register ").and_then(|(_, rest)| rest.get(..4));
    register.and_then(|digits| u16::from_str_radix(digits, 16).ok()).is_some_and(hardware::is_colour_register)
        || complaint.ends_with("Wrote to invalid MBC")
        || complaint.contains("write to unusable memory") && complaint.ends_with(":00")
}

impl Mgba {
    pub fn probe(path: Option<&Path>) -> Result<(), Diagnostic> {
        open(path, Model::Dmg).map(drop)
    }

    pub fn is_required() -> bool {
        env::var_os(REQUIRE_VARIABLE).is_some_and(|value| !value.is_empty() && value != "0")
    }

    /// A console at `$0100`. `prepare` fills its memory.
    pub fn new(
        path: Option<&Path>,
        model: Model,
        rom: &[u8],
        prepare: impl FnOnce(&mut Self),
    ) -> Result<Self, Diagnostic> {
        let mut core = open(path, model)?;
        if !core.load_game(rom) || core.memory(0xFF80, None).is_empty() {
            return Err(Diagnostic::error("mGBA does not take this file for a Game Boy ROM")
                .help("`cartwright fix -v` writes the logo that it looks for"));
        }
        let mut mgba = Self {
            core,
            model,
            rom_length: rom.len(),
            restored: Some(Screen::blank()),
            in_colour_mode: model.has_colour() && Header(rom).uses_colour(),
        };
        prepare(&mut mgba);
        if model == Model::Mgb {
            // The core has no setting for the Pocket, which a game can tell from the DMG by A alone.
            mgba.edit_state(|bytes| bytes[state::REGISTERS] = 0xFF);
        }
        Ok(mgba)
    }

    pub fn record_audio(&mut self) {
        self.core.frontend_mut().audio = Some(Default::default());
    }

    pub fn set_video(&mut self, on: bool) {
        self.core.set_option(c"mgba_frameskip", if on { c"disabled" } else { c"fixed_interval" });
    }

    /// What mGBA has logged about the game since the last call. Harmless habits count only if `strict`.
    pub fn take_complaints(&mut self, strict: bool) -> Vec<String> {
        let mut log = std::mem::take(&mut self.core.frontend_mut().log);
        log.retain(|complaint| strict || !is_harmless_habit(complaint));
        log
    }

    fn edit_state(&mut self, edit: impl FnOnce(&mut [u8])) {
        let mut state = self.save();
        edit(&mut state);
        self.restore(&state);
    }

    fn restore(&mut self, state: &[u8]) {
        let (machine, cartridge_ram) = state.split_at(state::END);
        let logged = self.core.frontend().log.len();
        assert!(self.core.unserialize(machine), "mGBA refused a state of its own");
        // Loading selects banks that the cartridge may lack, and mGBA blames the game.
        self.core.frontend_mut().log.truncate(logged);
        self.memory_mut(Region::CartridgeRam).copy_from_slice(cartridge_ram);
    }

    fn span(&self, region: Region) -> (usize, Option<usize>) {
        let colour = self.model.has_colour();
        match region {
            Region::Rom => (0, Some(self.rom_length)),
            Region::Vram => (0x8000, colour.then_some(0x4000)),
            Region::CartridgeRam => (0xA000, None),
            Region::Wram => (0xC000, Some(if colour { 0x8000 } else { 0x2000 })),
            Region::Oam => (0xFE00, None),
            Region::Hram => (0xFF80, None),
        }
    }
}

impl Core for Mgba {
    fn memory(&self, region: Region) -> &[u8] {
        let (start, length) = self.span(region);
        self.core.memory(start, length)
    }

    fn memory_mut(&mut self, region: Region) -> &mut [u8] {
        let (start, length) = self.span(region);
        self.core.memory_mut(start, length)
    }

    fn bank(&self, region: Region) -> u16 {
        match region {
            Region::Rom if self.rom_length <= 0x8000 => 1,
            Region::Rom => {
                let bytes = self.save();
                u16::from_le_bytes([bytes[state::ROM_BANK], bytes[state::ROM_BANK + 1]])
            }
            Region::CartridgeRam if self.memory(region).len() > 0x2000 => self.save()[state::RAM_BANK].into(),
            Region::Vram if self.in_colour_mode => (self.read_register(VBK) & 1).into(),
            Region::Wram if self.in_colour_mode => (self.read_register(SVBK) & 7).into(),
            _ => 0,
        }
    }

    fn read_register(&self, address: u16) -> u8 {
        let (start, at) = if address == IE { (IE, 0) } else { (0xFF00, address & 0x7F) };
        // The core keeps what was written, and adds the other bits only when its CPU reads.
        self.core.memory(start.into(), None)[usize::from(at)] | hardware::unreadable_bits(address)
    }

    /// Through a state, since loading one replays the writes to video and sound registers.
    fn write_register(&mut self, address: u16, value: u8) {
        let at = if address == IE { state::IE } else { state::IO + usize::from(address & 0x7F) };
        self.edit_state(|bytes| bytes[at] = value);
    }

    fn registers(&self) -> Registers {
        let bytes = &self.save()[state::REGISTERS..];
        let pair = |index: usize| [bytes[2 * index], bytes[2 * index + 1]];
        Registers([0, 1, 2, 3, 4, 5].map(|index| {
            if index < 4 { u16::from_be_bytes(pair(index)) } else { u16::from_le_bytes(pair(index)) }
        }))
    }

    fn set_buttons(&mut self, buttons: Buttons) {
        const LIBRETRO_BITS: [u16; 8] = [7, 6, 4, 5, 8, 0, 2, 3];
        let pressed = (0..8).filter(|bit| buttons.bits() >> bit & 1 == 1);
        self.core.frontend_mut().joypad = pressed.map(|bit| 1 << LIBRETRO_BITS[bit]).sum();
    }

    fn run_frame(&mut self) {
        self.restored = None;
        self.core.run();
    }

    fn locked_at(&self) -> Option<u16> {
        let at = self.registers().pc();
        hardware::locks_the_cpu(self.peek(at.into())).then_some(at)
    }

    fn screen(&self) -> Screen {
        let from_565 = |&pixel: &u16| pixel >> 11 | (pixel >> 6 & 31) << 5 | (pixel & 31) << 10;
        self.restored
            .clone()
            .unwrap_or_else(|| Screen::new(self.core.frontend().picture.iter().map(from_565)))
    }

    fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.core
            .frontend_mut()
            .audio
            .as_mut()
            .map(|audio| std::mem::take(&mut audio.samples))
            .unwrap_or_default()
    }

    /// Cartridge RAM is kept apart: if mGBA loads it from a state, it moves to where no frontend can reach it.
    fn save(&self) -> Vec<u8> {
        let mut bytes = self.core.serialize();
        bytes.truncate(state::END);
        bytes.extend(self.memory(Region::CartridgeRam));
        bytes
    }

    fn load(&mut self, state: &[u8], buttons: Buttons, screen: Option<&Screen>) {
        self.set_buttons(buttons);
        self.core.frontend_mut().log.clear();
        self.restored = Some(screen.cloned().unwrap_or_else(|| self.screen()));
        self.restore(state);
    }
}
