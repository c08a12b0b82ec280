//! The hardware rules, checked after each step of SameBoy's CPU. Each module keeps the state of its own.

mod cartridge;
mod cpu;
mod findings;
mod joypad;
mod mapper;
mod memory;
mod objects;
mod rule;
mod sound;
mod timing;
mod video;
mod waiting;

use cartwright_base::Severity;

pub use findings::{Breach, Findings};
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
    /// Where a Cartwright ROM keeps its assets.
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
        self.record((rule, rule.severity(), address), detail);
    }

    /// For what many finished games do, with no harm on a genuine cartridge. Only the strict rules make it an error.
    #[cold]
    fn report_habit(&mut self, rule: Rule, detail: impl FnOnce(&Self) -> String) {
        let severity = if self.run.strict { rule.severity() } else { Severity::Warning };
        self.record((rule, severity, self.here()), detail);
    }

    /// `detail` runs only if the breach is news.
    fn record(&mut self, key: findings::BreachKey, detail: impl FnOnce(&Self) -> String) {
        if self.findings.count_or_want(key) {
            let ((rule, severity, address), moment) = (key, (self.frame, self.core.line()));
            let mut breach = Breach::new(rule, detail(self), &self.run.rom, address, self.run.model, moment);
            breach.severity = severity;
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
    }

    /// For a state that was saved with no checks, whose past is unknown.
    pub fn forget(&mut self, run: &RunInfo, sp: u16) {
        self.written.mark_all();
        self.video.objects.assume_palettes_are_set();
        self.tracker.forget_stack(run.stack.map_or(sp, |(_, start)| start));
        self.joypad = Default::default();
    }

    pub fn joypad_reads(&self) -> u64 {
        self.joypad.reads
    }
}
