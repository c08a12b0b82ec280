//! From power-on to `$0100`, leaving what each model's boot ROM is documented to leave.

use std::ops::Range;

use cartwright_base::Diagnostic;

use super::sgb_state::{self, COMMANDS_DISABLED, INTRO_FROM_END, PALETTES_FROM_END};
use super::{Core, Region, SameBoy};
use crate::hardware::*;
use crate::header::{self, Header};
use crate::screen::GREYS;
use crate::{Buttons, Model, Registers};

/// `jr @`: the CPU idles while the hardware is set up through the bus.
const IDLE: [u8; 2] = [0x18, 0xFE];
const ENTRY: u16 = 0x100;

/// `prepare` runs before the first instruction. With a boot ROM of the user's, that runs instead of the stub.
pub fn power_on(
    model: Model,
    rom: &[u8],
    boot_rom: Option<&[u8]>,
    prepare: impl FnOnce(&mut SameBoy),
) -> Result<SameBoy, Diagnostic> {
    let mut core = SameBoy::new(model, rom, boot_rom.unwrap_or(&IDLE));
    core.set_video(false);
    if model == Model::Sgb {
        skip_sgb_intro(&mut core, Header(rom).uses_sgb());
    }
    prepare(&mut core);
    match boot_rom {
        Some(boot_rom) => run_boot_rom(&mut core, model, boot_rom.len())?,
        None => stand_in_for_boot_rom(&mut core, model, Header(rom)),
    }
    core.set_time((0, 0));
    Ok(core)
}

fn run_boot_rom(core: &mut SameBoy, model: Model, length: usize) -> Result<(), Diagnostic> {
    const LONGEST_BOOT: u64 = 1200 * M_CYCLES_PER_FRAME;
    let expected = if model.has_colour() { 0x900 } else { 0x100 };
    if length != expected {
        return Err(Diagnostic::error(format!(
            "this boot ROM has {length} bytes, but one for the {model} model has {expected}"
        ))
        .help("choose the model that the boot ROM is from"));
    }
    while !core.has_booted() {
        core.step();
        if core.cycles > LONGEST_BOOT {
            return Err(Diagnostic::error("the boot ROM did not start the cartridge within 20 seconds")
                .help("`cartwright check` says whether the logo and the header checksum are right"));
        }
    }
    Ok(())
}

fn stand_in_for_boot_rom(core: &mut SameBoy, model: Model, header: Header) {
    if model.has_colour() {
        set_up_colour(core, header);
    } else {
        draw_logo(core.memory_mut(Region::Vram), &header.0[header::LOGO_AT]);
    }
    // Channel 1 is left running after the chime, faded to silence. The SGB plays no chime.
    let chime = [(NR12, 0x08), (NR14, if model == Model::Sgb { 0 } else { 0x87 })];
    for (register, value) in [(NR52, 0x80), (NR11, 0x80), (NR51, 0xF3), (NR50, 0x77)].into_iter().chain(chime)
    {
        core.write_register(register, value);
    }
    core.set_io(NR12, 0xF3);
    core.write_register(BGP, 0xFC);
    core.write_register(LCDC, 0x91);
    // The mono models hand over at the very end of VBlank, the colour ones near its start.
    let line = if model.has_colour() { 145 } else { 153 };
    while core.line() != line {
        core.step();
    }
    (0..30).for_each(|_| core.step());
    core.set_divider(if model.has_colour() { 0x1EA0 } else { 0xABCC });
    core.write_register(P1, if model == Model::Sgb { 0x30 } else { 0 });
    core.write_register(IF, 0x01);
    core.write_register(BANK, 1);
    core.set_registers(registers_at_entry(model, header));
}

fn registers_at_entry(model: Model, header: Header) -> Registers {
    let flags = if header.0[header::CHECKSUM] == 0 { 0x80 } else { 0xB0 };
    // The colour consoles choose the palettes of Nintendo's own mono games by the sum of the title.
    let sum = if header.is_by_nintendo() && !header.uses_colour() { header.title_sum() } else { 0 };
    let (de, hl) = match sum {
        _ if header.uses_colour() => (0xFF56, 0x000D),
        0x43 | 0x58 => (0x0008, 0x991A),
        _ => (0x0008, 0x007C),
    };
    // The AGB's boot ROM ends with `inc b`.
    let next = sum.wrapping_add(1);
    let flags_of_inc = u16::from(next == 0) << 7 | u16::from(next & 0x0F == 0) << 5;
    let [af, bc, de, hl] = match model {
        Model::Dmg => [0x0100 | flags, 0x0013, 0x00D8, 0x014D],
        Model::Mgb => [0xFF00 | flags, 0x0013, 0x00D8, 0x014D],
        Model::Sgb => [0x0100, 0x0014, 0x0000, 0xC060],
        Model::Cgb => [0x1180, u16::from(sum) << 8, de, hl],
        Model::Agb => [0x1100 | flags_of_inc, u16::from(next) << 8, de, hl],
    };
    Registers([af, bc, de, hl, 0xFFFE, ENTRY])
}

/// A game for colour gets white background palettes. Any other is shown in the four greys.
fn set_up_colour(core: &mut SameBoy, header: Header) {
    let mut load = |index: u16, colours: &[u16]| {
        core.write_register(index, 0x80);
        colours
            .iter()
            .flat_map(|colour| colour.to_le_bytes())
            .for_each(|byte| core.write_register(index + 1, byte));
    };
    if header.uses_colour() {
        load(BCPS, &[GREYS[0]; 32]);
        core.write_register(KEY0, header.0[header::CGB_FLAG]);
        core.write_register(SVBK, 0);
        core.set_io(SC, 0x7F);
    } else {
        load(BCPS, &GREYS);
        load(OCPS, &[GREYS, GREYS].concat());
        core.write_register(OPRI, 1);
        core.write_register(KEY0, 0x04);
    }
}

/// The logo stays in VRAM at twice its size, so a game that forgets to clear VRAM shows it here too.
fn draw_logo(vram: &mut [u8], logo: &[u8]) {
    let rows = logo.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    for (row, bits) in rows.enumerate() {
        let doubled = (0..4).fold(0, |wide, bit| wide | ((bits >> bit & 1) * 3) << (2 * bit));
        vram[0x10 + 4 * row] = doubled;
        vram[0x12 + 4 * row] = doubled;
    }
    for tile in 0..24 {
        vram[0x1904 + tile / 12 * 32 + tile % 12] = tile as u8 + 1;
    }
}

/// SameBoy plays an animation of 200 frames before an SGB game, and learns from the boot ROM whether the
/// game may send commands. It has no calls for either, so this edits the SGB's section of a save state.
/// It also replaces the SGB's default colours with the four greys.
fn skip_sgb_intro(core: &mut SameBoy, takes_commands: bool) {
    let mut state = core.save();
    let Range { start, end } = sgb_state::section(&state);
    let intro = &mut state[end - INTRO_FROM_END..][..2];
    assert_eq!(intro, (-10i16).to_ne_bytes(), "SameBoy's SGB state has another layout");
    intro.copy_from_slice(&200i16.to_ne_bytes());
    state[start + COMMANDS_DISABLED] = (!takes_commands).into();
    state[end - PALETTES_FROM_END..][..8].copy_from_slice(GREYS.map(u16::to_le_bytes).as_flattened());
    core.load(&state, Buttons::NONE, None);
}
