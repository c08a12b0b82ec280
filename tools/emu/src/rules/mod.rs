//! The hardware rules, checked after each step of SameBoy's CPU. Each module keeps the state of its own.

mod cartridge;
mod cpu;
mod findings;
mod joypad;
mod mapper;
mod memory;
mod objects;
mod pace;
mod rule;
mod sound;
mod video;
mod waiting;

use cartwright_base::Severity;

pub use findings::{Breach, Findings};
pub use pace::{Pace, Peak, Timing};
pub use rule::Rule;

use crate::cores::trace::{Action, Step};
use crate::cores::{Core, Region, SameBoy};
use crate::{Address, Model, Rom};

/// What the rules need to know that never changes during a run.
pub struct Facts {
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

impl Facts {
    pub fn new(rom: &Rom, model: Model, strict: bool) -> Self {
        let offset = |name| rom.symbols().get(name).map(|value| value.number as u16);
        let stack = offset("wStack").zip(offset("wStack.end"));
        let banks = offset("AssetBanks").filter(|_| strict).unwrap_or(0x8000)..0x8000;
        Self { rom: rom.clone(), model, strict, stack, lag_counter: offset("hLagFrames"), banks }
    }
}

/// The step that has just run, and where to report on it.
pub struct Scene<'a> {
    pub core: &'a SameBoy,
    pub step: &'a Step,
    pub facts: &'a Facts,
    pub frame: u32,
    pub findings: &'a mut Findings,
}

impl Scene<'_> {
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
        let severity = if self.facts.strict { rule.severity() } else { Severity::Warning };
        self.record((rule, severity, self.here()), detail);
    }

    /// `detail` runs only if the breach is news.
    fn record(&mut self, key: findings::BreachKey, detail: impl FnOnce(&Self) -> String) {
        if self.findings.count_or_want(key) {
            let ((rule, severity, address), moment) = (key, (self.frame, self.core.line()));
            let mut breach =
                Breach::new(rule, detail(self), &self.facts.rom, address, self.facts.model, moment);
            breach.severity = severity;
            self.findings.add(breach);
        }
    }

    fn name(&self, address: u16) -> String {
        self.facts.rom.describe(self.core.mapped(address))
    }

    fn is_mono(&self) -> bool {
        !self.facts.model.has_colour()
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
    pub pace: Pace,
}

impl Checker {
    pub fn new(scene: &mut Scene) -> Self {
        cartridge::check_header(scene);
        Self {
            cartridge: Default::default(),
            cpu: Default::default(),
            joypad: Default::default(),
            written: memory::Written::new(scene),
            video: Default::default(),
            pace: Pace::default(),
        }
    }

    #[inline]
    pub fn after_step(&mut self, scene: &mut Scene) {
        let step = scene.step;
        for access in &step.accesses {
            self.written.after_access(scene, access);
            match access.address {
                0xC000..=0xDFFF | 0xFF80.. => {}
                0x0000..=0x7FFF | 0xA000..=0xBFFF => self.cartridge.after_access(scene, access),
                0xFF00 => self.joypad.after_access(scene, access),
                0xFF10..=0xFF3F => sound::after_access(scene, access),
                _ => self.video.after_access(scene, access),
            }
        }
        if step.action != Action::Sleep {
            self.cpu.after_step(scene);
        }
        self.video.after_step(scene);
        self.pace.after_step(scene);
        if step.ended_frame {
            let waited = self.pace.end_frame(scene);
            self.video.end_frame(scene, &self.written);
            self.joypad.end_frame(scene);
            self.cartridge.end_frame(scene, waited);
        }
    }

    /// Notes that the harness has written a byte.
    pub fn poked(&mut self, region: Region, at: usize) {
        self.written.mark(region, at);
    }

    /// For a state that was saved with no checks, whose past is unknown.
    pub fn forget(&mut self, facts: &Facts, sp: u16) {
        self.written.mark_all();
        self.video.objects.assume_palettes_are_set();
        self.pace.forget_stack(facts.stack.map_or(sp, |(_, start)| start));
        self.joypad = Default::default();
    }

    pub fn joypad_reads(&self) -> u64 {
        self.joypad.reads
    }
}
