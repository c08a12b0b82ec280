//! An input file, cut into one leg for each goal.

use std::fmt;

use cartwright_base::{Diagnostic, Diagnostics, SourceFile};
use cartwright_emu::{Buttons, Input};
use cartwright_interface::state::CLOCK;

/// A comment to every other reader of input files.
const MARK: &str = "# goal:";

/// The buttons for each tick after the first, which is idle. `Display` writes the input file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// What comes before the first mark: all of a recording that has none.
    pub(crate) unmarked: Vec<Buttons>,
    pub(crate) legs: Vec<(String, Vec<Buttons>)>,
}

impl Route {
    pub fn parse(file: &SourceFile) -> Result<Self, Diagnostics> {
        let whole = Input::parse(file)?;
        if whole.clock() != Some(CLOCK) && !whole.steps().is_empty() {
            return Err(Diagnostic::error("this input is not counted in ticks")
                .at(file.whole())
                .help(format!("record it with `clock {CLOCK}`, or delete it to search afresh"))
                .into());
        }
        let (mut route, mut buttons) = (Self::default(), whole.buttons());
        for line in file.text()?.as_str().split(['\n', '\r']).map(str::trim) {
            if let Some(name) = line.strip_prefix(MARK) {
                route.legs.push((name.trim().to_owned(), vec![]));
            } else if let Some(Ok(count)) = line.split(|c: char| !c.is_ascii_digit()).next().map(str::parse) {
                let leg = route.legs.last_mut().map_or(&mut route.unmarked, |leg| &mut leg.1);
                leg.extend(buttons.by_ref().take(count));
            }
        }
        route.unmarked.drain(..route.unmarked.len().min(1));
        Ok(route)
    }

    pub fn ticks(&self) -> usize {
        1 + self.buttons().count()
    }

    pub(crate) fn buttons(&self) -> impl Iterator<Item = Buttons> + '_ {
        self.unmarked.iter().chain(self.legs.iter().flat_map(|leg| &leg.1)).copied()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = |f: &mut fmt::Formatter<'_>, buttons: &[Buttons]| {
            buttons.chunk_by(PartialEq::eq).try_for_each(|run| match run[0] {
                Buttons::NONE => writeln!(f, "{}", run.len()),
                held => writeln!(f, "{} {held}", run.len()),
            })
        };
        writeln!(f, "{}1", Input::new(Some(CLOCK)))?;
        steps(f, &self.unmarked)?;
        self.legs.iter().try_for_each(|(name, buttons)| {
            writeln!(f, "\n{MARK} {name}")?;
            steps(f, buttons)
        })
    }
}
