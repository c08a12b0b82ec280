use cartwright_emu::*;

fn Address_fields(this: &Address) { let _: &Option<u16> = &this.bank; let _: &u16 = &this.offset; }
fn Address_literal(bank: Option<u16>, offset: u16) -> Address { Address { bank, offset } }
implements!(Address: Clone + Copy + Eq + From<u16> + Locate + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::ops::Add<u16, Output = Address> + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Breach_fields(this: &Breach) { let _: &Rule = &this.rule; let _: &Address = &this.address; let _: &u32 = &this.frame; let _: &u8 = &this.scanline; let _: &Vec<Model> = &this.models; let _: &u64 = &this.count; }
fn Breach_diagnostic(this: &Breach) -> cartwright_base::Diagnostic { Breach::diagnostic(this) }
implements!(Breach: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

const _: Buttons = Buttons::NONE;
const _: Buttons = Buttons::RIGHT;
const _: Buttons = Buttons::LEFT;
const _: Buttons = Buttons::UP;
const _: Buttons = Buttons::DOWN;
const _: Buttons = Buttons::A;
const _: Buttons = Buttons::B;
const _: Buttons = Buttons::SELECT;
const _: Buttons = Buttons::START;
const fn Buttons_from_bits(bits: u8) -> Buttons { Buttons::from_bits(bits) }
const fn Buttons_bits(this: Buttons) -> u8 { Buttons::bits(this) }
const fn Buttons_contains(this: Buttons, other: Buttons) -> bool { Buttons::contains(this, other) }
implements!(Buttons: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::ops::BitOr<Output = Buttons> + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);

fn CheckReport_fields(this: &CheckReport) { let _: &Vec<Breach> = &this.breaches; let _: &Option<cartwright_base::Diagnostic> = &this.failure; let _: &Timing = &this.timing; let _: &u32 = &this.frames; }
fn CheckReport_diagnostics(this: &CheckReport) -> cartwright_base::Diagnostics { CheckReport::diagnostics(this) }
implements!(CheckReport: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Checks_variants(this: &Checks) { match this { Checks::Off => {  } Checks::Collect => {  } Checks::Enforce => {  } } }
implements!(Checks: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Console_call(this: &mut Console, routine: impl Locate, given: &[(Register, u16)], deadline: Frames) -> Returned { Console::call(this, routine, given, deadline) }
fn Console_try_call(this: &mut Console, routine: impl Locate, given: &[(Register, u16)], deadline: Frames) -> Result<Returned, cartwright_base::Diagnostic> { Console::try_call(this, routine, given, deadline) }
fn Console_byte(this: &Console, at: impl Locate) -> u8 { Console::byte(this, at) }
fn Console_word(this: &Console, at: impl Locate) -> u16 { Console::word(this, at) }
fn Console_peek(this: &Console, at: impl Locate, length: usize) -> Vec<u8> { Console::peek(this, at, length) }
fn Console_poke(this: &mut Console, at: impl Locate, bytes: &[u8]) { Console::poke(this, at, bytes) }
fn Console_try_poke(this: &mut Console, at: impl Locate, bytes: &[u8]) -> Result<(), cartwright_base::Diagnostic> { Console::try_poke(this, at, bytes) }
fn Console_swap_rom(this: &mut Console, rom: &Rom) -> Result<(), cartwright_base::Diagnostic> { Console::swap_rom(this, rom) }
fn Console_run(this: &mut Console, frames: Frames) { Console::run(this, frames) }
fn Console_try_run(this: &mut Console, frames: Frames) -> Result<(), cartwright_base::Diagnostic> { Console::try_run(this, frames) }
fn Console_run_until(this: &mut Console, deadline: Frames, condition: impl FnMut(&Console) -> bool) { Console::run_until(this, deadline, condition) }
fn Console_try_run_until(this: &mut Console, deadline: Frames, condition: impl FnMut(&Console) -> bool) -> Result<(), cartwright_base::Diagnostic> { Console::try_run_until(this, deadline, condition) }
fn Console_run_to(this: &mut Console, label: impl Locate, deadline: Frames) { Console::run_to(this, label, deadline) }
fn Console_try_run_to(this: &mut Console, label: impl Locate, deadline: Frames) -> Result<(), cartwright_base::Diagnostic> { Console::try_run_to(this, label, deadline) }
fn Console_run_ticks(this: &mut Console, ticks: u32) { Console::run_ticks(this, ticks) }
fn Console_try_tick(this: &mut Console, clock: Address) -> Result<(), cartwright_base::Diagnostic> { Console::try_tick(this, clock) }
fn Console_press(this: &mut Console, buttons: Buttons) { Console::press(this, buttons) }
fn Console_play(this: &mut Console, input: &Input) { Console::play(this, input) }
fn Console_try_play(this: &mut Console, input: &Input, length: Option<Frames>, after_frame: impl FnMut(&mut Console)) -> Result<(), cartwright_base::Diagnostic> { Console::try_play(this, input, length, after_frame) }
fn Console_save_state(this: &Console) -> State { Console::save_state(this) }
fn Console_load_state(this: &mut Console, state: &State) { Console::load_state(this, state) }
fn Console_allow(this: &mut Console, rule: Rule) { Console::allow(this, rule) }
fn Console_breaches<'s>(this: &'s Console) -> &'s [Breach] { Console::breaches(this) }
fn Console_timing<'s>(this: &'s Console) -> &'s Timing { Console::timing(this) }
fn Console_power_cuts(this: &mut Console, save: impl FnOnce(&mut Console)) -> Vec<Vec<u8>> { Console::power_cuts(this, save) }
fn Console_boot(rom: &Rom, model: Model) -> Console { Console::boot(rom, model) }
fn Console_start(rom: &Rom, setup: Setup) -> Result<Console, cartwright_base::Diagnostic> { Console::start(rom, setup) }
fn Console_rom<'s>(this: &'s Console) -> &'s Rom { Console::rom(this) }
fn Console_model(this: &Console) -> Model { Console::model(this) }
fn Console_frame(this: &Console) -> u32 { Console::frame(this) }
fn Console_cycles(this: &Console) -> u64 { Console::cycles(this) }
fn Console_registers(this: &Console) -> Registers { Console::registers(this) }
fn Console_hold(this: &mut Console, buttons: Buttons) { Console::hold(this, buttons) }
fn Console_release(this: &mut Console) { Console::release(this) }
fn Console_screen(this: &Console) -> Screen { Console::screen(this) }
fn Console_set_video(this: &mut Console, on: bool) { Console::set_video(this, on) }
fn Console_take_audio(this: &mut Console) -> Vec<[i16; 2]> { Console::take_audio(this) }
fn Console_battery(this: &Console) -> Vec<u8> { Console::battery(this) }
fn Console_lag_frames(this: &Console) -> u8 { Console::lag_frames(this) }
implements!(Console: Send + std::panic::UnwindSafe);

fn Crash_fields(this: &Crash) { let _: &cartwright_base::Diagnostic = &this.report; let _: &Input = &this.input; }
implements!(Crash: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Emulator_variants(this: &Emulator) { match this { Emulator::SameBoy => {  } Emulator::Mgba => {  } } }
const _: [Emulator; 2] = Emulator::ALL;
fn Emulator_name(this: Emulator) -> &'static str { Emulator::name(this) }
implements!(Emulator: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);

fn Frames_fields(this: &Frames) { let _: &u32 = &this.0; }
fn Frames_literal(field0: u32) -> Frames { Frames { 0: field0 } }
const _: Frames = Frames::LONGEST_RUN;
implements!(Frames: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Gif_new(scale: std::num::NonZeroU8) -> Gif { Gif::new(scale) }
fn Gif_push(this: &mut Gif, screen: Screen) { Gif::push(this, screen) }
fn Gif_finish(this: Gif) -> Vec<u8> { Gif::finish(this) }
implements!(Gif: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Input_new(clock: Option<&str>) -> Input { Input::new(clock) }
fn Input_parse(file: &cartwright_base::SourceFile) -> Result<Input, cartwright_base::Diagnostics> { Input::parse(file) }
fn Input_push(this: &mut Input, count: u32, buttons: Buttons) { Input::push(this, count, buttons) }
fn Input_clock<'s>(this: &'s Input) -> Option<&'s str> { Input::clock(this) }
fn Input_steps<'s>(this: &'s Input) -> &'s [(u32, Buttons)] { Input::steps(this) }
fn Input_buttons<'s>(this: &'s Input) -> impl Iterator<Item = Buttons> + 's { Input::buttons(this) }
implements!(Input: Clone + Default + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Locate_locate<Implementor: Locate>(this: Implementor, rom: &Rom) -> Result<Address, cartwright_base::Diagnostic> { Locate::locate(this, rom) }
struct OwnLocate;
impl Locate for OwnLocate { fn locate(self: Self, rom: &Rom) -> Result<Address, cartwright_base::Diagnostic> { loop {} } }
fn Locate_as_object(_: &dyn Locate) {}

fn Model_variants(this: &Model) { match this { Model::Dmg => {  } Model::Mgb => {  } Model::Sgb => {  } Model::Cgb => {  } Model::Agb => {  } } }
const _: [Model; 5] = Model::ALL;
fn Model_name(this: Model) -> &'static str { Model::name(this) }
fn Model_has_colour(this: Model) -> bool { Model::has_colour(this) }
implements!(Model: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);

fn NeverRan_fields(this: &NeverRan) { let _: &String = &this.routine; let _: &usize = &this.bytes; let _: &Vec<std::ops::Range<usize>> = &this.ranges; }
implements!(NeverRan: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Outcome_fields(this: &Outcome) { let _: &String = &this.name; let _: &Verdict = &this.verdict; let _: &std::time::Duration = &this.time; }
implements!(Outcome: Clone + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Peak_fields(this: &Peak) { let _: &u64 = &this.value; let _: &u32 = &this.frame; }
fn Peak_literal(value: u64, frame: u32) -> Peak { Peak { value, frame } }
implements!(Peak: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Profile_fields(this: &Profile) { let _: &u32 = &this.frames; let _: &u64 = &this.cycles; let _: &u64 = &this.halted; let _: &Timing = &this.timing; let _: &Vec<Routine> = &this.routines; let _: &usize = &this.bytes_that_ran; let _: &Vec<NeverRan> = &this.never_ran; let _: &Option<cartwright_base::Diagnostic> = &this.failure; }
fn Profile_flame_graph(this: &Profile) -> String { Profile::flame_graph(this) }
fn Profile_report(this: &Profile, rows: usize) -> String { Profile::report(this, rows) }
implements!(Profile: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Register_variants(this: &Register) { match this { Register::A => {  } Register::F => {  } Register::B => {  } Register::C => {  } Register::D => {  } Register::E => {  } Register::H => {  } Register::L => {  } Register::AF => {  } Register::BC => {  } Register::DE => {  } Register::HL => {  } Register::SP => {  } Register::PC => {  } Register::Zero => {  } Register::Carry => {  } } }
const _: [Register; 16] = Register::ALL;
fn Register_name(this: Register) -> &'static str { Register::name(this) }
implements!(Register: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);

fn Registers_get(this: &Registers, register: Register) -> u16 { Registers::get(this, register) }
implements!(Registers: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Returned_fields(this: &Returned) { let _: &u64 = &this.cycles; let _: &Registers = &this.registers; }
fn Returned_literal(cycles: u64, registers: Registers) -> Returned { Returned { cycles, registers } }
fn Returned_get(this: &Returned, register: Register) -> u16 { Returned::get(this, register) }
implements!(Returned: Clone + Copy + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Rom_load(path: impl AsRef<std::path::Path>) -> Result<Rom, cartwright_base::Diagnostic> { Rom::load(path) }
fn Rom_new(bytes: &[u8], symbols: &str) -> Result<Rom, cartwright_base::Diagnostic> { Rom::new(bytes, symbols) }
fn Rom_bytes<'s>(this: &'s Rom) -> &'s [u8] { Rom::bytes(this) }
fn Rom_locate(this: &Rom, expression: &str) -> Result<Address, cartwright_base::Diagnostic> { Rom::locate(this, expression) }
fn Rom_value(this: &Rom, expression: &str) -> Result<i64, cartwright_base::Diagnostic> { Rom::value(this, expression) }
fn Rom_constant(this: &Rom, expression: &str) -> u16 { Rom::constant(this, expression) }
fn Rom_describe(this: &Rom, address: Address) -> String { Rom::describe(this, address) }
fn Rom_models(this: &Rom) -> &'static [Model] { Rom::models(this) }
implements!(Rom: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Routine_fields(this: &Routine) { let _: &String = &this.name; let _: &u64 = &this.calls; let _: &u64 = &this.own; let _: &u64 = &this.inclusive; let _: &u64 = &this.own_in_worst_frame; }
implements!(Routine: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Rule_variants(this: &Rule) { match this { Rule::VramAccess => {  } Rule::OamAccess => {  } Rule::PaletteAccess => {  } Rule::OamDma => {  } Rule::OamDmaTiming => {  } Rule::LcdOff => {  } Rule::OamCorruption => {  } Rule::ObjectsPerLine => {  } Rule::ObjectOrder => {  } Rule::StatWrite => {  } Rule::WindowPosition => {  } Rule::HaltBug => {  } Rule::HaltForever => {  } Rule::Stop => {  } Rule::IllegalOpcode => {  } Rule::PcInData => {  } Rule::UninitialisedRead => {  } Rule::UnsetPalette => {  } Rule::RamNoise => {  } Rule::Stack => {  } Rule::StackRoom => {  } Rule::EchoRam => {  } Rule::InterruptRegisters => {  } Rule::InterruptTime => {  } Rule::MissedFrame => {  } Rule::WaveRam => {  } Rule::WaveRetrigger => {  } Rule::WaveClick => {  } Rule::ApuOff => {  } Rule::JoypadSettle => {  } Rule::JoypadRows => {  } Rule::Header => {  } Rule::GlobalChecksum => {  } Rule::CgbRegister => {  } Rule::CartridgeRamDisabled => {  } Rule::CartridgeRamOpen => {  } Rule::RomWrite => {  } _ => {} } }
const _: [Rule; 37] = Rule::ALL;
fn Rule_name(this: Rule) -> &'static str { Rule::name(this) }
fn Rule_severity(this: Rule) -> cartwright_base::Severity { Rule::severity(this) }
implements!(Rule: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);
const _: u32 = cartwright_emu::SAMPLE_RATE;

const _: usize = Screen::WIDTH;
const _: usize = Screen::HEIGHT;
fn Screen_pixels<'s>(this: &'s Screen) -> &'s [u16] { Screen::pixels(this) }
fn Screen_rgb(this: &Screen, x: usize, y: usize) -> [u8; 3] { Screen::rgb(this, x, y) }
fn Screen_shade(this: &Screen, x: usize, y: usize) -> u8 { Screen::shade(this, x, y) }
fn Screen_to_png(this: &Screen) -> Vec<u8> { Screen::to_png(this) }
fn Screen_from_png(file: &cartwright_base::SourceFile) -> Result<Screen, cartwright_base::Diagnostic> { Screen::from_png(file) }
fn Screen_difference(this: &Screen, other: &Screen) -> usize { Screen::difference(this, other) }
implements!(Screen: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Setup_new(model: Model) -> Setup { Setup::new(model) }
fn Setup_emulator(this: Setup, emulator: Emulator) -> Setup { Setup::emulator(this, emulator) }
fn Setup_seed(this: Setup, seed: u64) -> Setup { Setup::seed(this, seed) }
fn Setup_checks(this: Setup, checks: Checks) -> Setup { Setup::checks(this, checks) }
fn Setup_allow(this: Setup, rule: Rule) -> Setup { Setup::allow(this, rule) }
fn Setup_strict(this: Setup, strict: bool) -> Setup { Setup::strict(this, strict) }
fn Setup_video(this: Setup, video: bool) -> Setup { Setup::video(this, video) }
fn Setup_audio(this: Setup, audio: bool) -> Setup { Setup::audio(this, audio) }
fn Setup_battery(this: Setup, save: impl Into<Vec<u8>>) -> Setup { Setup::battery(this, save) }
fn Setup_boot_rom(this: Setup, file: cartwright_base::SourceFile) -> Setup { Setup::boot_rom(this, file) }
fn Setup_mgba_core(this: Setup, path: impl Into<std::path::PathBuf>) -> Setup { Setup::mgba_core(this, path) }
implements!(Setup: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(State: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Suite_load(rom: &Rom, path: impl AsRef<std::path::Path>, options: TestOptions) -> Result<Suite, cartwright_base::Diagnostics> { Suite::load(rom, path, options) }
fn Suite_count(this: &Suite) -> usize { Suite::count(this) }
fn Suite_run(this: &Suite, finished: impl Fn(&Outcome) + Sync) -> Result<TestReport, cartwright_base::Diagnostic> { Suite::run(this, finished) }
implements!(Suite: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn TestOptions_fields(this: &TestOptions) { let _: &std::path::PathBuf = &this.failures; let _: &String = &this.filter; let _: &bool = &this.update; let _: &bool = &this.strict; let _: &Option<Vec<Model>> = &this.models; let _: &Vec<Emulator> = &this.emulators; let _: &Option<std::path::PathBuf> = &this.mgba_core; }
fn TestOptions_new(failures: impl Into<std::path::PathBuf>) -> TestOptions { TestOptions::new(failures) }
implements!(TestOptions: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn TestReport_fields(this: &TestReport) { let _: &Vec<Outcome> = &this.outcomes; let _: &usize = &this.filtered_out; let _: &std::time::Duration = &this.time; }
fn TestReport_passed(this: &TestReport) -> bool { TestReport::passed(this) }
fn TestReport_junit(this: &TestReport) -> String { TestReport::junit(this) }
implements!(TestReport: Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Timing_fields(this: &Timing) { let _: &Peak = &this.worst_frame; let _: &Peak = &this.worst_vblank; let _: &Peak = &this.deepest_stack; let _: &Vec<std::ops::RangeInclusive<u32>> = &this.missed_frames; let _: &u8 = &this.last_load; }
implements!(Timing: Clone + Default + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Unpacked_fields(this: &Unpacked) { let _: &Vec<u8> = &this.bytes; let _: &u64 = &this.cycles; }
fn Unpacked_literal(bytes: Vec<u8>, cycles: u64) -> Unpacked { Unpacked { bytes, cycles } }
implements!(Unpacked: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Unpacker_new(plan: &cartwright_pack::Plan, checks: Checks) -> Result<Unpacker, cartwright_base::Diagnostics> { Unpacker::new(plan, checks) }
fn Unpacker_decoder_size(this: &Unpacker) -> usize { Unpacker::decoder_size(this) }
fn Unpacker_console<'s>(this: &'s mut Unpacker) -> &'s mut Console { Unpacker::console(this) }
fn Unpacker_unpack(this: &mut Unpacker, id: u8) -> Result<Unpacked, cartwright_base::Diagnostic> { Unpacker::unpack(this, id) }
implements!(Unpacker: Send + std::panic::UnwindSafe);

fn Verdict_variants(this: &Verdict) { match this { Verdict::Passed => {  } Verdict::Failed(field0) => { let _: &cartwright_base::Diagnostic = field0; } Verdict::Skipped => {  } } }
implements!(Verdict: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_check(rom: &Rom, setup: &Setup, models: &[Model], input: &Input, length: Option<Frames>, after_frame: impl Fn() + Sync) -> Result<CheckReport, cartwright_base::Diagnostic> { cartwright_emu::check(rom, setup, models, input, length, after_frame) }
fn call_mgba_available() -> bool { cartwright_emu::mgba_available() }
fn call_monkey(rom: &Rom, setup: &Setup, opening: &Input, seed: u64, length: Frames, after_frame: impl FnMut(u32)) -> Result<Option<Crash>, cartwright_base::Diagnostic> { cartwright_emu::monkey(rom, setup, opening, seed, length, after_frame) }
fn call_profile(rom: &Rom, setup: &Setup, input: &Input, length: Option<Frames>, after_frame: impl FnMut()) -> Result<Profile, cartwright_base::Diagnostic> { cartwright_emu::profile(rom, setup, input, length, after_frame) }
fn call_wav(samples: &[[i16; 2]]) -> Vec<u8> { cartwright_emu::wav(samples) }
