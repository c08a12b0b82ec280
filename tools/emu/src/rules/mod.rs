//! The hardware rules, checked after each step of SameBoy's CPU. Each module keeps the state of its own.

mod banks;
mod cartridge;
mod cpu;
mod findings;
mod joypad;
mod mapper;
mod memory;
mod objects;
mod pointers;
mod rule;
mod sound;
mod timing;
mod video;
mod waiting;

use cartwright_base::Severity;

pub use findings::{Breach, Findings};
pub use mapper::Mapper;
pub use pointers::RegisterTags;
pub use rule::Rule;
pub use timing::{Peak, Timing, TimingTracker};

use crate::cores::trace::{Action, Step};
use crate::cores::{Core, Region, SameBoy};
use crate::{Address, Model, Rom};

/// What the rules need to know that never changes during a run.
pub struct RunInfo {
    pub rom: Rom,
    pub model: Model,
    /// Whether Cartwright's own, stricter rules apply.
    pub strict: bool,
    /// The lowest and the starting value of SP, from `wStack` and `wStack.end`.
    stack: Option<(u16, u16)>,
    lag_counter: Option<u16>,
    /// Where a Cartwright ROM of 32 KB keeps its assets.
    banks: std::ops::Range<u16>,
}

impl RunInfo {
    pub fn new(rom: &Rom, model: Model, strict: bool) -> Self {
        let offset = |name| rom.symbols().get(name).map(|value| value.number as u16);
        let stack = offset("wStack").zip(offset("wStack.end"));
        let banks = offset("AssetBanks").filter(|_| strict).unwrap_or(0x8000)..0x8000;
        Self { rom: rom.clone(), model, strict, stack, lag_counter: offset("hLagFrames"), banks }
    }
}

/// The step that has just run, and where to report on it.
pub struct StepContext<'a> {
    pub core: &'a SameBoy,
    pub step: &'a Step,
    pub run: &'a RunInfo,
    pub frame: u32,
    pub findings: &'a mut Findings,
}

impl StepContext<'_> {
    /// The instruction that has just run.
    fn here(&self) -> Address {
        self.core.mapped(self.step.before.pc())
    }

    #[cold]
    fn report(&mut self, rule: Rule, detail: impl FnOnce(&Self) -> String) {
        self.report_at(rule, self.here(), detail);
    }

    #[cold]
    fn report_at(&mut self, rule: Rule, address: Address, detail: impl FnOnce(&Self) -> String) {
        self.record((rule, rule.severity(), address), None, detail);
    }

    /// For what many finished games do, with no harm on a genuine cartridge. Only the strict rules make it an error.
    #[cold]
    fn report_habit(&mut self, rule: Rule, detail: impl FnOnce(&Self) -> String) {
        let severity = if self.run.strict { rule.severity() } else { Severity::Warning };
        self.record((rule, severity, self.here()), None, detail);
    }

    /// `detail` runs only if the breach is news. `remedy` takes the place of the rule's own.
    fn record(
        &mut self,
        key: findings::BreachKey,
        remedy: Option<&'static str>,
        detail: impl FnOnce(&Self) -> String,
    ) {
        if self.findings.count_or_want(key) {
            let ((rule, severity, address), moment) = (key, (self.frame, self.core.line()));
            let mut breach = Breach::new(rule, detail(self), &self.run.rom, address, self.run.model, moment);
            breach.severity = severity;
            breach.remedy = remedy.unwrap_or(breach.remedy);
            self.findings.add(breach);
        }
    }

    fn name(&self, address: u16) -> String {
        self.run.rom.describe(self.core.mapped(address))
    }

    fn is_mono(&self) -> bool {
        !self.run.model.has_colour()
    }
}

/// What the rules remember. It is part of a save state.
#[derive(Clone)]
pub struct Checker {
    /// `None` for a ROM of 32 KB.
    banks: Option<banks::Banks>,
    cartridge: cartridge::Cartridge,
    cpu: cpu::Cpu,
    joypad: joypad::Joypad,
    written: memory::Written,
    video: video::Video,
    pub tracker: TimingTracker,
}

impl Checker {
    pub fn new(context: &mut StepContext) -> Self {
        cartridge::check_header(context);
        Self {
            banks: context.run.rom.banking().map(|_| banks::Banks::new(context.core)),
            cartridge: Default::default(),
            cpu: Default::default(),
            joypad: Default::default(),
            written: memory::Written::new(context),
            video: Default::default(),
            tracker: TimingTracker::default(),
        }
    }

    #[inline]
    pub fn after_step(&mut self, context: &mut StepContext) {
        let step = context.step;
        for access in &step.accesses {
            self.written.after_access(context, access);
            match access.address {
                0xC000..=0xDFFF | 0xFF80.. => {}
                0x0000..=0x7FFF | 0xA000..=0xBFFF => self.cartridge.after_access(context, access),
                0xFF00 => self.joypad.after_access(context, access),
                0xFF10..=0xFF3F => sound::after_access(context, access),
                _ => self.video.after_access(context, access),
            }
        }
        if step.action != Action::Sleep {
            if let Some(banks) = &mut self.banks
                && let Some(banking) = context.run.rom.banking()
            {
                banks.after_step(context, banking);
            }
            self.cpu.after_step(context);
        }
        self.video.after_step(context);
        self.tracker.after_step(context);
        if step.ended_frame {
            let waited = self.tracker.end_frame(context);
            self.video.end_frame(context, &self.written);
            self.joypad.end_frame(context);
            self.cartridge.end_frame(context, waited);
        }
    }

    /// Notes that the harness has written a byte.
    pub fn poked(&mut self, region: Region, at: usize) {
        self.written.mark(region, at);
        if let Some(banks) = &mut self.banks {
            banks.pointers.forget_byte(region, at);
        }
    }

    /// Notes that the harness has mapped a ROM bank.
    pub fn remapped(&mut self, bank: u16) {
        if let Some(banks) = &mut self.banks {
            banks.remapped(bank);
        }
    }

    /// Notes that the harness has replaced the registers. Returns what was known of the old ones.
    pub fn replace_registers(&mut self, tags: RegisterTags) -> RegisterTags {
        self.banks.as_mut().map_or(tags, |banks| std::mem::replace(&mut banks.pointers.registers, tags))
    }

    /// For a new ROM, in which the old pointers may mean other banks.
    pub fn forget_pointers(&mut self, core: &dyn Core) {
        if let Some(banks) = &mut self.banks {
            banks.forget(core.bank(Region::Rom));
        }
    }

    /// For a state that was saved with no checks, whose past is unknown.
    pub fn forget(&mut self, run: &RunInfo, core: &dyn Core) {
        let sp = core.registers().sp();
        self.forget_pointers(core);
        self.written.mark_all();
        self.video.objects.assume_palettes_are_set();
        self.tracker.forget_stack(run.stack.map_or(sp, |(_, start)| start));
        self.joypad = Default::default();
    }

    pub fn joypad_reads(&self) -> u64 {
        self.joypad.reads
    }
}
