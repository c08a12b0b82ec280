//! Random play that looks for crashes, hangs and breaches, and shortens the input that finds one.

use cartwright_base::Diagnostic;

use crate::console::ENGINE_CLOCK;
use crate::noise::Noise;
use crate::{Address, Buttons, Checks, Console, Frames, Input, Rom, Rule, Screen, Setup, State};

/// Without a clock, a game has hung when it shows no sign of life for this long and then ignores every
/// button, or when it has not looked at the buttons for that long.
const LONGEST_STILL: u32 = 300;
const LONGEST_WITHOUT_INPUT: u32 = 1800;
/// How many frames may be spent on shortening an input.
const SHORTENING_FRAMES: u64 = 60_000;

/// What random play found.
#[non_exhaustive]
pub struct Crash {
    pub report: Diagnostic,
    /// From power-on: the opening, then the shortest play found that ends the same way.
    pub input: Input,
}

/// Plays `opening`, then random buttons for `length` frames (ticks, if there is a clock), with the hardware
/// rules enforced. With no opening, a ROM with Cartwright's engine is played by its clock. `after_frame` is
/// told how far the random play has come.
pub fn monkey(
    rom: &Rom,
    setup: &Setup,
    opening: &Input,
    seed: u64,
    length: Frames,
    mut after_frame: impl FnMut(u32),
) -> Result<Option<Crash>, Diagnostic> {
    let mut input = opening.clone();
    if opening.clock().is_none() && opening.steps().is_empty() && rom.locate(ENGINE_CLOCK).is_ok() {
        input = Input::new(Some(ENGINE_CLOCK));
    }
    let clock = input.locate_clock(rom)?;
    let console = Console::start(rom, setup.clone().checks(Checks::Enforce).video(clock.is_none()))?;
    console.require_hooks("random play")?;
    let mut player = Player { console, clock, liveness: Liveness::default(), played: 0 };
    if let Some(fault) = player.play(opening.steps(), &mut |_| {}) {
        let mut input = Input::new(input.clock());
        cut(opening.steps(), fault.after).into_iter().for_each(|(count, buttons)| input.push(count, buttons));
        return Ok(Some(Crash { report: fault.report, input }));
    }
    let start = player.save();
    let steps = random_steps(seed, length.0);
    let Some(fault) = player.play(&steps, &mut after_frame) else { return Ok(None) };
    let (steps, fault) = player.shorten(&start, cut(&steps, fault.after), fault);
    steps.into_iter().for_each(|(count, buttons)| input.push(count, buttons));
    Ok(Some(Crash { report: fault.report, input }))
}

type Steps = Vec<(u32, Buttons)>;

/// Mostly walking with A and B; Start and Select now and then, so that menus open and close again.
pub fn random_steps(seed: u64, length: u32) -> Steps {
    const DIRECTIONS: [u8; 16] = [0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 8, 8, 5, 6, 9, 10];
    let mut noise = Noise(seed);
    let mut below = |limit: u64| noise.next() % limit;
    let (mut steps, mut left) = (vec![], length);
    while left > 0 {
        let mut buttons = Buttons::from_bits(DIRECTIONS[below(16) as usize]);
        for (button, one_in) in
            [(Buttons::A, 3), (Buttons::B, 4), (Buttons::START, 12), (Buttons::SELECT, 20)]
        {
            if below(one_in) == 0 {
                buttons = buttons | button;
            }
        }
        let longest = if below(4) == 0 { 64 } else { 12 };
        let count = left.min(1 + below(longest) as u32);
        steps.push((count, buttons));
        left -= count;
    }
    steps
}

/// The first `length` frames or ticks.
fn cut(steps: &[(u32, Buttons)], mut length: u32) -> Steps {
    let take = |&(count, buttons): &(u32, Buttons)| {
        let count = count.min(length);
        length -= count;
        (count > 0).then_some((count, buttons))
    };
    steps.iter().map_while(take).collect()
}

struct Fault {
    report: Diagnostic,
    /// The breach, or `None` for a hang: what a shorter input has to repeat.
    kind: Option<(Rule, Address)>,
    after: u32,
}

#[derive(Clone, Default)]
struct Liveness {
    screen: Option<Screen>,
    joypad_reads: u64,
    main_writes: u64,
    still: u32,
    frames_without_input: u32,
}

struct Player {
    console: Console,
    clock: Option<Address>,
    liveness: Liveness,
    played: u64,
}

impl Player {
    fn save(&self) -> (State, Liveness) {
        (self.console.save_state(), self.liveness.clone())
    }

    fn load(&mut self, (state, liveness): &(State, Liveness)) {
        self.console.load_state(state);
        self.liveness = liveness.clone();
    }

    fn play(&mut self, steps: &[(u32, Buttons)], after_frame: &mut dyn FnMut(u32)) -> Option<Fault> {
        let all = steps.iter().flat_map(|&(count, buttons)| std::iter::repeat_n(buttons, count as usize));
        for (after, buttons) in (1..).zip(all) {
            let began = self.console.frame();
            self.console.hold(buttons);
            let outcome = match self.clock {
                Some(clock) => self.console.try_tick(clock),
                None => self.console.try_run(Frames(1)).and_then(|()| self.check_for_hang()),
            };
            self.played += u64::from(self.console.frame() - began);
            after_frame(after);
            if let Err(report) = outcome {
                return Some(Fault { report, kind: self.console.take_ended_by(), after });
            }
        }
        None
    }

    /// Liveness is a changing screen, or a frame where the buttons are read and the main loop writes.
    fn update_liveness(&mut self) {
        let checker = &self.console.hooks.as_ref().expect("checks are on").checker;
        let (screen, joypad_reads, main_writes) =
            (Some(self.console.screen()), checker.joypad_reads(), checker.tracker.main_writes);
        let listens = joypad_reads != self.liveness.joypad_reads;
        let alive = screen != self.liveness.screen || listens && main_writes != self.liveness.main_writes;
        let (still, frames_without_input) = (
            if alive { 0 } else { self.liveness.still + 1 },
            if listens { 0 } else { self.liveness.frames_without_input + 1 },
        );
        self.liveness = Liveness { screen, joypad_reads, main_writes, still, frames_without_input };
    }

    fn check_for_hang(&mut self) -> Result<(), Diagnostic> {
        self.update_liveness();
        if self.liveness.frames_without_input >= LONGEST_WITHOUT_INPUT {
            return Err(self.console.overdue(
                "the game hangs: it did not read the buttons".into(),
                Frames(LONGEST_WITHOUT_INPUT),
            ));
        }
        if self.liveness.still < LONGEST_STILL {
            return Ok(());
        }
        // It may only be waiting for the right button.
        let before = self.save();
        let wakes = (0..64).any(|frame: u8| {
            self.console.hold(Buttons::from_bits(1 << (frame / 8)));
            let failed = self.console.try_run(Frames(1)).is_err();
            self.update_liveness();
            failed || self.liveness.still == 0
        });
        self.console.take_ended_by();
        self.load(&before);
        self.liveness.still = 0;
        if wakes {
            Ok(())
        } else {
            Err(self
                .console
                .overdue("the game hangs: it showed no sign of life".into(), Frames(LONGEST_STILL)))
        }
    }

    /// Drops runs of steps, long runs first, then shortens steps and lets go of buttons one by one. Each
    /// try starts from a state just before the change.
    fn shorten(&mut self, start: &(State, Liveness), mut steps: Steps, mut fault: Fault) -> (Steps, Fault) {
        let limit = self.played + SHORTENING_FRAMES;
        let mut run = steps.len().div_ceil(2).max(1);
        loop {
            let (mut at, mut checkpoint, mut improved) = (0, start.clone(), false);
            while at < steps.len() && self.played < limit {
                let rest = steps[at..].to_vec();
                let simpler = simpler_versions(&rest, run).find_map(|candidate| {
                    self.load(&checkpoint);
                    let again = (self.played < limit).then(|| self.play(&candidate, &mut |_| {}))??;
                    (again.kind == fault.kind).then_some((candidate, again))
                });
                if let Some((candidate, again)) = simpler {
                    steps.splice(at.., cut(&candidate, again.after));
                    (fault, improved) = (again, true);
                } else {
                    let kept = &rest[..run.min(rest.len())];
                    self.load(&checkpoint);
                    self.play(kept, &mut |_| {});
                    (checkpoint, at) = (self.save(), at + kept.len());
                }
            }
            if self.played >= limit || run == 1 && !improved {
                return (steps, fault);
            }
            run = run.div_ceil(2);
        }
    }
}

/// Simpler forms of the first `run` steps, each followed by the rest.
fn simpler_versions(steps: &[(u32, Buttons)], run: usize) -> impl Iterator<Item = Steps> {
    let (head, rest) = steps.split_at(run.min(steps.len()));
    let length = head.iter().map(|&(count, _)| count).sum();
    let mut heads = vec![vec![]];
    if head.len() > 1 || head[0].1 != Buttons::NONE {
        heads.push(vec![(length, Buttons::NONE)]);
    }
    if let (1, &[(count, buttons)]) = (run, head) {
        let mut counts = vec![1, count / 2, count - 1];
        counts.dedup();
        heads.extend(
            counts
                .into_iter()
                .filter(|shorter| (1..count).contains(shorter))
                .map(|count| vec![(count, buttons)]),
        );
        let fewer = (0..8).map(|bit| Buttons::from_bits(buttons.bits() & !(1 << bit)));
        heads.extend(
            fewer
                .filter(|&fewer| fewer != buttons && fewer != Buttons::NONE)
                .map(|fewer| vec![(count, fewer)]),
        );
    }
    heads.into_iter().map(move |head| [&head, rest].concat())
}
