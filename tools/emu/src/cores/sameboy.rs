//! The SameBoy core, through its C interface.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Once;

use cartwright_gfx::{Border, Picture, Rgba};
use sameboy_sys::*;

use super::trace::{Access, Action, Step};
use super::{Core, Region, sgb_state};
use crate::hardware::{self, BCPD, IE, IF, M_CYCLES_PER_FRAME, NR52, OCPD, P1, STAT};
use crate::header::Header;
use crate::screen::{GREYS, narrow, widen};
use crate::{Buttons, Model, Registers, SAMPLE_RATE, Screen};

/// A field of the C struct, for what the C interface does not offer, such as IME. Only sections that
/// save states hold are used: their layout is the same on every platform and in every configuration.
macro_rules! field {
    ($gb:expr, cpu.$($name:ident).+) => { field!($gb, __bindgen_anon_2, $($name).+) };
    ($gb:expr, dma.$name:ident) => { field!($gb, __bindgen_anon_3, $name) };
    ($gb:expr, mapper.$name:ident) => { field!($gb, __bindgen_anon_4, $name) };
    ($gb:expr, high.$name:ident) => { field!($gb, __bindgen_anon_5, $name) };
    ($gb:expr, timing.$name:ident) => { field!($gb, __bindgen_anon_6, $name) };
    ($gb:expr, video.$name:ident) => { field!($gb, __bindgen_anon_9, $name) };
    ($gb:expr, $section:ident, $($name:ident).+) => {
        (*$gb.cast::<GB_gameboy_internal_s>()).$section.__bindgen_anon_1.$($name).+
    };
}

/// What the callbacks write to.
struct Shared {
    drawing: Box<[u32]>,
    finished: Box<[u32]>,
    /// Whether those hold a Super Game Boy's whole picture, with the screen in its middle.
    is_bordered: bool,
    renders: bool,
    audio: Vec<[i16; 2]>,
    step: Step,
    traces_rom_reads: bool,
    /// Set while the harness itself goes through the bus.
    muted: bool,
}

impl Shared {
    /// Where each row of the screen lies in a frame.
    fn screen_rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (first, step) = match self.is_bordered {
            true => ((Border::WINDOW.y * Border::WIDTH + Border::WINDOW.x) as usize, Border::WIDTH as usize),
            false => (0, Screen::WIDTH),
        };
        (first..).step_by(step).take(Screen::HEIGHT).map(|start| start..start + Screen::WIDTH)
    }
}

/// SAFETY, for every block in this file: `gb` and `shared` are allocated in `new` and freed in `drop`.
/// The core calls back only from inside a call made here, and no reference into either is held across one.
pub struct SameBoy {
    gb: *mut GB_gameboy_t,
    shared: NonNull<Shared>,
    /// M-cycles of the CPU since `$0100`.
    pub cycles: u64,
    frame_began: u64,
}

// SAFETY: an instance shares nothing with another, and is tied to a thread only while it runs.
unsafe impl Send for SameBoy {}

/// Whether the CPU sleeps and takes interrupts.
#[derive(Clone, Copy, Default)]
pub struct CpuMode {
    pub ime: bool,
    pub ime_changes: bool,
    pub halted: bool,
}

/// What a DMA to VRAM has still to copy.
pub struct VramDma {
    pub source: u16,
    pub destination: u16,
    pub length: u16,
}

impl SameBoy {
    /// A console at power-on, about to run `boot_rom`.
    pub fn new(model: Model, rom: &[u8], boot_rom: &[u8]) -> Self {
        // The core's random numbers are shared by the process and seeded from the clock.
        static NO_RANDOMNESS: Once = Once::new();
        NO_RANDOMNESS.call_once(|| unsafe { GB_random_set_enabled(false) });
        let is_bordered = model == Model::Sgb && Header(rom).uses_sgb();
        let (border_mode, pixels) = match is_bordered {
            true => (GB_border_mode_t_GB_BORDER_SGB, (Border::WIDTH * Border::HEIGHT) as usize),
            false => (GB_border_mode_t_GB_BORDER_NEVER, Screen::PIXELS),
        };
        let model = match model {
            Model::Dmg => GB_model_t_GB_MODEL_DMG_B,
            Model::Mgb => GB_model_t_GB_MODEL_MGB,
            Model::Sgb => GB_model_t_GB_MODEL_SGB_NTSC,
            Model::Cgb => GB_model_t_GB_MODEL_CGB_E,
            Model::Agb => GB_model_t_GB_MODEL_AGB_A,
        };
        let white = || vec![u32::from(GREYS[0]); pixels].into_boxed_slice();
        let shared = NonNull::from(Box::leak(Box::new(Shared {
            drawing: white(),
            finished: white(),
            is_bordered,
            renders: true,
            audio: vec![],
            step: Step::default(),
            traces_rom_reads: false,
            muted: false,
        })));
        unsafe {
            let gb = GB_init(GB_alloc(), model);
            let oam = GB_get_direct_access(gb, GB_direct_access_t_GB_DIRECT_ACCESS_OAM, &mut 0, &mut 0);
            assert_eq!(
                oam,
                (&raw mut field!(gb, video.oam)).cast(),
                "SameBoy's layout differs from its bindings"
            );
            GB_set_user_data(gb, shared.as_ptr().cast::<c_void>());
            GB_set_log_callback(gb, Some(on_log));
            GB_set_border_mode(gb, border_mode);
            GB_set_pixels_output(gb, (*shared.as_ptr()).drawing.as_mut_ptr());
            GB_set_rgb_encode_callback(gb, Some(on_colour));
            GB_set_color_correction_mode(gb, GB_color_correction_mode_t_GB_COLOR_CORRECTION_DISABLED);
            GB_set_vblank_callback(gb, Some(on_vblank));
            GB_apu_set_sample_callback(gb, Some(on_sample));
            GB_set_highpass_filter_mode(gb, GB_highpass_mode_t_GB_HIGHPASS_ACCURATE);
            GB_set_turbo_mode(gb, true, true);
            GB_set_emulate_joypad_bouncing(gb, false);
            GB_set_rtc_mode(gb, GB_rtc_mode_t_GB_RTC_MODE_ACCURATE);
            GB_load_boot_rom_from_buffer(gb, boot_rom.as_ptr(), boot_rom.len());
            GB_load_rom_from_buffer(gb, rom.as_ptr(), rom.len());
            Self { gb, shared, cycles: 0, frame_began: 0 }
        }
    }

    #[inline]
    fn shared(&self) -> &Shared {
        unsafe { self.shared.as_ref() }
    }

    #[inline]
    fn shared_mut(&mut self) -> &mut Shared {
        unsafe { self.shared.as_mut() }
    }

    pub fn set_video(&mut self, on: bool) {
        self.shared_mut().renders = on;
        unsafe { GB_set_rendering_disabled(self.gb, !on) }
    }

    /// The last whole frame of a Super Game Boy, once the game has sent it a border.
    pub fn bordered_screen(&self) -> Option<Picture> {
        let pixel = |x, y| {
            let [red, green, blue] = widen(self.shared().finished[(y * Border::WIDTH + x) as usize] as u16);
            Rgba::rgb(red, green, blue)
        };
        (self.shared().is_bordered && sgb_state::has_border(&self.save()))
            .then(|| Picture::from_fn(Border::WIDTH, Border::HEIGHT, pixel))
    }

    pub fn record_audio(&mut self) {
        unsafe { GB_set_sample_rate(self.gb, SAMPLE_RATE) }
    }

    /// Makes [`step`](Self::step) fill in the action and the accesses.
    pub fn trace(&mut self, rom_reads: bool) {
        self.shared_mut().traces_rom_reads |= rom_reads;
        unsafe {
            GB_set_execution_callback(self.gb, Some(on_instruction));
            GB_set_read_memory_callback(self.gb, Some(on_read));
            GB_set_write_memory_callback(self.gb, Some(on_write));
        }
    }

    /// M-cycles since `$0100`: now, and when the frame began.
    pub fn time(&self) -> (u64, u64) {
        (self.cycles, self.frame_began)
    }

    pub fn set_time(&mut self, time: (u64, u64)) {
        (self.cycles, self.frame_began) = time;
    }

    pub fn is_in_mid_frame(&self) -> bool {
        self.cycles != self.frame_began
    }

    /// Runs one instruction, one entry to an interrupt, or one M-cycle of sleep.
    #[inline]
    pub fn step(&mut self) {
        let (before, enabled, requested) = (self.registers(), self.cpu_mode().ime, self.io(IF));
        let step = &mut self.shared_mut().step;
        (step.action, step.ended_frame, step.vram_dma_was_blocked) = (Action::Sleep, false, false);
        step.accesses.clear();
        let cycles = self.advance();
        let (after, ended_frame) = (self.registers(), self.frame_is_over());
        let step = &mut self.shared_mut().step;
        if step.action == Action::Sleep && after.sp() != before.sp() {
            step.action = Action::Interrupt;
        }
        (step.before, step.after, step.cycles, step.ended_frame) = (before, after, cycles, ended_frame);
        (step.interrupts_were_enabled, step.requested_before) = (enabled, requested);
    }

    #[inline]
    pub fn last_step(&self) -> &Step {
        &self.shared().step
    }

    #[inline]
    fn advance(&mut self) -> u32 {
        // The core counts in ticks of 8 MHz.
        let cycles = unsafe { GB_run(self.gb) } >> if self.is_double_speed() { 2 } else { 3 };
        self.cycles += u64::from(cycles);
        cycles
    }

    /// The limit ends the frame of a ROM that keeps the PPU from ever reaching VBlank.
    #[inline]
    fn frame_is_over(&mut self) -> bool {
        let over = self.shared().step.ended_frame || self.cycles - self.frame_began > 5 * M_CYCLES_PER_FRAME;
        if over {
            self.frame_began = self.cycles;
        }
        over
    }

    pub fn set_registers(&mut self, registers: Registers) {
        unsafe { field!(self.gb, cpu.__bindgen_anon_1.registers) = registers.0 }
    }

    #[inline]
    pub fn cpu_mode(&self) -> CpuMode {
        unsafe {
            CpuMode {
                ime: field!(self.gb, cpu.ime) != 0,
                ime_changes: field!(self.gb, cpu.ime_toggle),
                halted: field!(self.gb, cpu.halted),
            }
        }
    }

    pub fn set_cpu_mode(&mut self, mode: CpuMode) {
        unsafe {
            field!(self.gb, cpu.ime) = mode.ime.into();
            field!(self.gb, cpu.ime_toggle) = mode.ime_changes;
            field!(self.gb, cpu.halted) = mode.halted;
        }
    }

    pub fn set_divider(&mut self, counter: u16) {
        unsafe { field!(self.gb, timing.div_counter) = counter }
    }

    /// What a register from `$FF00` to `$FF7F` holds, without bringing the PPU up to date.
    #[inline]
    pub fn io(&self, address: u16) -> u8 {
        unsafe { field!(self.gb, high.io_registers)[usize::from(address & 0x7F)] }
    }

    /// Changes a register with none of the effects of a write.
    pub fn set_io(&mut self, address: u16, value: u8) {
        unsafe { field!(self.gb, high.io_registers)[usize::from(address & 0x7F)] = value }
    }

    #[inline]
    pub fn line(&self) -> u8 {
        unsafe { field!(self.gb, video.current_line) }
    }

    #[inline]
    pub fn is_double_speed(&self) -> bool {
        unsafe { field!(self.gb, cpu.cgb_double_speed) }
    }

    pub fn is_in_colour_mode(&self) -> bool {
        unsafe { field!(self.gb, cpu.cgb_mode) }
    }

    pub fn has_booted(&self) -> bool {
        unsafe { field!(self.gb, cpu.boot_rom_finished) }
    }

    pub fn cartridge_ram_is_enabled(&self) -> bool {
        unsafe { field!(self.gb, mapper.mbc_ram_enable) }
    }

    /// The general or HBlank DMA that has been started, if any.
    pub fn vram_dma(&self) -> Option<VramDma> {
        unsafe {
            (field!(self.gb, dma.hdma_on) || field!(self.gb, dma.hdma_on_hblank)).then(|| VramDma {
                source: field!(self.gb, dma.hdma_current_src),
                destination: 0x8000 | field!(self.gb, dma.hdma_current_dest) & 0x1FFF,
                length: u16::from(field!(self.gb, dma.hdma_steps_left)) * 16,
            })
        }
    }

    pub fn map_rom_bank(&mut self, bank: u16) {
        unsafe { field!(self.gb, mapper.mbc_rom_bank) = bank }
    }

    /// The core with no harness around it: the baseline of the benchmark.
    pub fn run_bare_frame(&mut self) {
        unsafe { GB_run_frame(self.gb) };
    }

    fn direct(&self, region: Region) -> *mut [u8] {
        let access = match region {
            Region::Rom => GB_direct_access_t_GB_DIRECT_ACCESS_ROM,
            Region::Vram => GB_direct_access_t_GB_DIRECT_ACCESS_VRAM,
            Region::CartridgeRam => GB_direct_access_t_GB_DIRECT_ACCESS_CART_RAM,
            Region::Wram => GB_direct_access_t_GB_DIRECT_ACCESS_RAM,
            Region::Oam => GB_direct_access_t_GB_DIRECT_ACCESS_OAM,
            Region::Hram => GB_direct_access_t_GB_DIRECT_ACCESS_HRAM,
        };
        let mut length = 0;
        let start = unsafe { GB_get_direct_access(self.gb, access, &mut length, &mut 0) };
        match NonNull::new(start.cast::<u8>()) {
            Some(start) => std::ptr::slice_from_raw_parts_mut(start.as_ptr(), length),
            None => std::ptr::slice_from_raw_parts_mut(NonNull::dangling().as_ptr(), 0),
        }
    }
}

impl Core for SameBoy {
    fn memory(&self, region: Region) -> &[u8] {
        unsafe { &*self.direct(region) }
    }

    fn memory_mut(&mut self, region: Region) -> &mut [u8] {
        unsafe { &mut *self.direct(region) }
    }

    #[inline]
    fn bank(&self, region: Region) -> u16 {
        let wrapped = |bank: u16, size: usize| bank % (self.memory(region).len() / size).max(1) as u16;
        unsafe {
            match region {
                Region::Rom => wrapped(field!(self.gb, mapper.mbc_rom_bank), 0x4000),
                Region::Vram => field!(self.gb, video.cgb_vram_bank).into(),
                Region::CartridgeRam => wrapped(field!(self.gb, mapper.mbc_ram_bank).into(), 0x2000),
                Region::Wram => field!(self.gb, cpu.cgb_ram_bank).into(),
                Region::Oam | Region::Hram => 0,
            }
        }
    }

    fn read_register(&self, address: u16) -> u8 {
        unsafe { read_quietly(self.gb, address) }
    }

    fn write_register(&mut self, address: u16, value: u8) {
        self.shared_mut().muted = true;
        unsafe { GB_write_memory(self.gb, address, value) };
        self.shared_mut().muted = false;
    }

    #[inline]
    fn registers(&self) -> Registers {
        Registers(unsafe { field!(self.gb, cpu.__bindgen_anon_1.registers) })
    }

    fn set_buttons(&mut self, buttons: Buttons) {
        unsafe { GB_set_key_mask(self.gb, buttons.bits().into()) }
    }

    fn run_frame(&mut self) {
        self.shared_mut().step.ended_frame = false;
        while !self.frame_is_over() {
            self.advance();
        }
    }

    fn locked_at(&self) -> Option<u16> {
        let at = self.registers().pc().wrapping_sub(1);
        let asleep_for_good = self.cpu_mode().halted && self.read_register(IE) == 0;
        (asleep_for_good && hardware::locks_the_cpu(self.peek(at.into()))).then_some(at)
    }

    fn screen(&self) -> Screen {
        let (shared, mut pixels) = (self.shared(), Vec::with_capacity(Screen::PIXELS));
        for row in shared.screen_rows() {
            pixels.extend(shared.finished[row].iter().map(|&pixel| pixel as u16));
        }
        Screen::new(pixels.into_iter())
    }

    fn take_audio(&mut self) -> Vec<[i16; 2]> {
        std::mem::take(&mut self.shared_mut().audio)
    }

    fn save(&self) -> Vec<u8> {
        let mut state = vec![0; unsafe { GB_get_save_state_size(self.gb) }];
        unsafe { GB_save_state_to_buffer(self.gb, state.as_mut_ptr()) };
        state
    }

    fn load(&mut self, state: &[u8], buttons: Buttons, screen: Option<&Screen>) {
        // A state holds neither the buttons nor the core's note that a change of joypad row is under
        // way. Changing rows here sets that note, so that such a change in the state completes.
        self.set_buttons(buttons);
        [0x10, 0x20, 0x10].into_iter().for_each(|row| self.write_register(P1, row));
        let failed = unsafe { GB_load_state_from_buffer(self.gb, state.as_ptr(), state.len()) };
        assert_eq!(failed, 0, "SameBoy refused a state of its own");
        if let Some(screen) = screen {
            let shared = self.shared_mut();
            for (row, pixels) in shared.screen_rows().zip(screen.pixels().chunks(Screen::WIDTH)) {
                shared.finished[row].iter_mut().zip(pixels).for_each(|(to, &from)| *to = from.into());
            }
            shared.drawing.copy_from_slice(&shared.finished);
        }
    }
}

impl Drop for SameBoy {
    fn drop(&mut self) {
        unsafe {
            GB_dealloc(self.gb);
            drop(Box::from_raw(self.shared.as_ptr()));
        }
    }
}

#[inline]
unsafe fn shared_of(gb: *mut GB_gameboy_t) -> *mut Shared {
    unsafe { GB_get_user_data(gb).cast() }
}

/// Reading a register also brings the PPU or the APU up to date, as they run in batches.
unsafe fn read_quietly(gb: *mut GB_gameboy_t, address: u16) -> u8 {
    unsafe {
        (*shared_of(gb)).muted = true;
        let value = GB_safe_read_memory(gb, address);
        (*shared_of(gb)).muted = false;
        value
    }
}

unsafe extern "C" fn on_log(_: *mut GB_gameboy_t, _: *const c_char, _: GB_log_attributes_t) {}

unsafe extern "C" fn on_colour(_: *mut GB_gameboy_t, red: u8, green: u8, blue: u8) -> u32 {
    narrow([red, green, blue]).into()
}

unsafe extern "C" fn on_vblank(gb: *mut GB_gameboy_t, kind: GB_vblank_type_t) {
    let shared = unsafe { &mut *shared_of(gb) };
    shared.step.ended_frame = true;
    if shared.renders && kind != GB_vblank_type_t_GB_VBLANK_TYPE_REPEAT {
        shared.finished.copy_from_slice(&shared.drawing);
    }
}

unsafe extern "C" fn on_sample(gb: *mut GB_gameboy_t, sample: *mut GB_sample_t) {
    unsafe { (*shared_of(gb)).audio.push([(*sample).left, (*sample).right]) }
}

unsafe extern "C" fn on_instruction(gb: *mut GB_gameboy_t, _: u16, opcode: u8) {
    unsafe { (*shared_of(gb)).step.action = Action::Instruction(opcode) }
}

unsafe extern "C" fn on_read(gb: *mut GB_gameboy_t, address: u16, value: u8) -> u8 {
    const DMA_IDLE: u8 = 0xA1;
    unsafe {
        // VRAM DMA's writes have no callback, so each is judged at the read before it.
        if field!(gb, dma.hdma_on)
            && !field!(gb, dma.hdma_on_hblank)
            && address == field!(gb, dma.hdma_current_src)
            && !(*shared_of(gb)).muted
        {
            read_quietly(gb, STAT);
            (*shared_of(gb)).step.vram_dma_was_blocked |= field!(gb, video.vram_write_blocked);
        }
        let wanted = if field!(gb, dma.dma_current_dest) == DMA_IDLE {
            address >= 0x8000 || (*shared_of(gb)).traces_rom_reads
        } else {
            // OAM DMA's own reads come through here too, from `$E000` up with bit 13 cleared.
            let source = field!(gb, dma.dma_current_src);
            address != if source < 0xE000 { source } else { source & !0x2000 }
        };
        if wanted {
            record(gb, address, value, false);
        }
    }
    value
}

unsafe extern "C" fn on_write(gb: *mut GB_gameboy_t, address: u16, value: u8) -> bool {
    unsafe { record(gb, address, value, true) };
    true
}

#[inline]
unsafe fn record(gb: *mut GB_gameboy_t, address: u16, value: u8, is_write: bool) {
    unsafe {
        if (*shared_of(gb)).muted {
            return;
        }
        let status = match address {
            0x8000..=0x9FFF | 0xFE00..=0xFE9F | BCPD | OCPD => read_quietly(gb, STAT),
            0xFF40..=0xFF46 if is_write => read_quietly(gb, STAT),
            0xFF10..=0xFF3F => read_quietly(gb, NR52),
            _ => 0,
        };
        let blocked = match (address, is_write) {
            (0x8000..=0x9FFF, true) => field!(gb, video.vram_write_blocked),
            (0x8000..=0x9FFF, false) => field!(gb, video.vram_read_blocked),
            (0xFE00..=0xFE9F, true) => field!(gb, video.oam_write_blocked) || status & 2 != 0,
            (0xFE00..=0xFE9F, false) => field!(gb, video.oam_read_blocked) || status & 2 != 0,
            (BCPD | OCPD, _) => field!(gb, video.cgb_palettes_blocked),
            _ => false,
        };
        let during_oam_dma = matches!(field!(gb, dma.dma_current_dest), 1..=0xA0);
        let previous = field!(gb, high.io_registers)[usize::from(address & 0x7F)];
        let accesses = &mut (*shared_of(gb)).step.accesses;
        match accesses.last_mut() {
            // The core models a write that races the PPU as several writes. The last has the value.
            Some(last) if is_write && last.is_write && last.address == address => last.value = value,
            _ => {
                accesses.push(Access { address, value, is_write, during_oam_dma, blocked, status, previous })
            }
        }
    }
}
