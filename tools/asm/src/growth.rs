//! Telling early that nested macro calls multiply until they pass a limit, since reaching it would take seconds.
//!
//! Calls multiply in two ways: each passes on longer arguments than it was given, or each makes several calls.

use crate::assembler::Assembler;
use crate::frames::{Frame, FrameKind};
use crate::limits::MOST_TEXT;
use crate::names::Name;

/// What counts as multiplying, from one level of calls to the next. Fibonacci's recursion has 1.6.
const LEAST_FACTOR: f64 = 1.5;
/// So many levels in a row must multiply. One or two large macros are no trend.
const LEVELS_OF_A_TREND: u32 = 3;
/// Bytes of arguments that have multiplied at each of the last levels.
const LONGEST_GROWN_ARGUMENTS: u64 = 256 << 10;
/// Bytes of text that a call must have read before the calls around it are judged by it.
const SMALLEST_SAMPLE: u64 = 1 << 20;

/// A size at one level of calls, and how it has grown over the levels before.
#[derive(Clone, Copy, Default)]
struct Trend {
    size: u64,
    /// How many levels in a row have multiplied it.
    levels: u32,
    /// The smallest factor among those.
    factor: f64,
}

impl Trend {
    #[inline]
    fn continued_by(self, size: u64) -> Self {
        if self.size == 0 || (size as f64) < self.size as f64 * LEAST_FACTOR {
            return Self { size, ..Self::default() };
        }
        let factor = size as f64 / self.size as f64;
        Self {
            size,
            levels: self.levels + 1,
            factor: if self.levels == 0 { factor } else { factor.min(self.factor) },
        }
    }

    #[inline]
    fn is_past(self, size: u64) -> bool {
        self.levels >= LEVELS_OF_A_TREND && self.size > size
    }
}

/// What is kept about a macro call while it runs.
#[derive(Clone, Copy)]
pub struct Growth {
    /// Their length, from the outermost call inwards.
    arguments: Trend,
    text_spent_before: u64,
    /// The text read by the costliest call that this one has finished, from the innermost call outwards.
    costliest_call: Trend,
}

impl Assembler<'_> {
    /// For a call that is about to start.
    #[inline]
    pub fn start_growth(&mut self, argument_bytes: usize) -> Growth {
        let outer = self.frames.calls.last().map(|call| call.growth.arguments).unwrap_or_default();
        let arguments = outer.continued_by(argument_bytes as u64);
        if arguments.is_past(LONGEST_GROWN_ARGUMENTS) {
            self.past_limit(&format!(
                "{} KiB for macro arguments that multiply from call to call",
                LONGEST_GROWN_ARGUMENTS >> 10
            ));
        }
        Growth { arguments, text_spent_before: self.spent.text, costliest_call: Trend::default() }
    }

    /// For a call of `name` whose frame has just been left.
    #[inline]
    pub fn finish_growth(&mut self, name: Name, frame: &Frame, growth: Growth) {
        let Some(caller) = self.frames.calls.last_mut() else { return };
        let cost = growth.costliest_call.continued_by(self.spent.text - growth.text_spent_before);
        if cost.size > caller.growth.costliest_call.size {
            caller.growth.costliest_call = cost;
            if cost.is_past(SMALLEST_SAMPLE) && self.projected_text(name, frame, cost) > MOST_TEXT as f64 {
                self.too_much_text();
            }
        }
    }

    /// The text that the open macros and loops will read, if each goes on as its own text and the trend both say.
    #[cold]
    fn projected_text(&self, name: Name, frame: &Frame, cost: Trend) -> f64 {
        let (mut text, mut callee, mut call_end) = (cost.size as f64, name, frame.call.end);
        for outer in self.frames.stack.iter().rev() {
            let rest = self.body_text(outer.body).get(call_end.saturating_sub(outer.body.start) as usize..);
            let mut calls =
                1.0 + lines_starting_with(rest.unwrap_or_default(), &self.names.text(callee)) as f64;
            match outer.kind {
                FrameKind::File => break,
                FrameKind::Macro(name) => callee = name,
                FrameKind::Loop(state) => calls *= 1.0 + f64::from(state.turns.saturating_sub(state.turn)),
            }
            text *= calls.min(cost.factor);
            call_end = outer.call.end;
        }
        text
    }
}

fn lines_starting_with(text: &[u8], word: &str) -> usize {
    let starts = |line: &[u8]| {
        let after = line.trim_ascii_start().strip_prefix(word.as_bytes());
        after.is_some_and(|after| after.first().is_none_or(u8::is_ascii_whitespace))
    };
    text.split(|byte| b"\n\r".contains(byte)).filter(|line| starts(line)).count()
}
