//! Input files: which buttons are held, and for how long.

use std::fmt;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceFile};

use crate::lines::{Words, statements};
use crate::{Address, Buttons, Frames, Rom};

const LONGEST: u64 = Frames::LONGEST_RUN.0 as u64;
pub(crate) const MOST_ERRORS: usize = 20;

/// Steps count frames or, with a clock, changes of that byte. `Display` writes the file.
#[derive(Clone, Debug, Default)]
pub struct Input {
    clock: Option<(String, Option<Place>)>,
    steps: Vec<(u32, Buttons)>,
}

impl Input {
    /// An empty input. `clock` is a symbol, such as `hTick`.
    pub fn new(clock: Option<&str>) -> Self {
        Self { clock: clock.map(|symbol| (symbol.to_owned(), None)), steps: vec![] }
    }

    pub fn parse(file: &SourceFile) -> Result<Self, Diagnostics> {
        let text = file.text()?;
        let mut input = Self::default();
        let mut total = 0;
        let errors = statements(&text).filter_map(|line| input.read_line(line, &mut total).err());
        errors.take(MOST_ERRORS).collect::<Diagnostics>().into_result()?;
        Ok(input)
    }

    fn read_line(&mut self, line: Words, total: &mut u64) -> Result<(), Diagnostic> {
        let (first, rest) = line.first_and_rest();
        if first.is("version") {
            return rest.expect_version_1();
        }
        if first.is("clock") {
            if self.clock.is_some() || !self.steps.is_empty() || rest.text.is_empty() {
                return Err(line
                    .error("a file names one clock, before its first step")
                    .help("begin the file with a line such as `clock hTick`"));
            }
            self.clock = Some((rest.text.to_owned(), Some(rest.place())));
            return Ok(());
        }
        if !first.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(first
                .error(format!("expected a number of frames, found `{}`", first.shown()))
                .help("a step is a count and then buttons, as in `30 right+a`, or `10` alone for none"));
        }
        let count = first.text.parse::<u32>().ok().filter(|&count| *total + u64::from(count) <= LONGEST);
        let count = count.ok_or_else(|| {
            first
                .error(format!("this makes the input longer than the limit of {LONGEST} frames"))
                .help("use a smaller count")
        })?;
        *total += u64::from(count);
        self.push(count, rest.read(str::parse)?);
        Ok(())
    }

    /// Adds a step, joining it to the last one if that holds the same buttons.
    pub fn push(&mut self, count: u32, buttons: Buttons) {
        match self.steps.last_mut() {
            _ if count == 0 => {}
            Some((last, held)) if *held == buttons && last.checked_add(count).is_some() => *last += count,
            _ => self.steps.push((count, buttons)),
        }
    }

    pub fn clock(&self) -> Option<&str> {
        self.clock.as_ref().map(|(symbol, _)| symbol.as_str())
    }

    pub fn steps(&self) -> &[(u32, Buttons)] {
        &self.steps
    }

    /// The buttons for each frame or tick in turn.
    pub fn buttons(&self) -> impl Iterator<Item = Buttons> + '_ {
        self.steps.iter().flat_map(|&(count, buttons)| std::iter::repeat_n(buttons, count as usize))
    }

    pub(crate) fn locate_clock(&self, rom: &Rom) -> Result<Option<Address>, Diagnostic> {
        let Some((symbol, place)) = &self.clock else { return Ok(None) };
        rom.locate(symbol).map(Some).map_err(|error| place.iter().cloned().fold(error, Diagnostic::at))
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.clock() == other.clock() && self.steps == other.steps
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version 1")?;
        if let Some(clock) = self.clock() {
            writeln!(f, "clock {clock}")?;
        }
        self.steps.iter().try_for_each(|&(count, buttons)| match buttons {
            Buttons::NONE => writeln!(f, "{count}"),
            _ => writeln!(f, "{count} {buttons}"),
        })
    }
}
