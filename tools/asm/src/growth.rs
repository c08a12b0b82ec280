//! Telling early that nested macro calls multiply until they pass a limit, since reaching it would take seconds.
//!
//! Calls multiply in two ways: each does more work than its caller did, or each makes several calls.

use crate::assembler::Assembler;
use crate::frames::{Frame, FrameKind};
use crate::limits::MOST_TEXT;
use crate::names::Name;

/// What counts as multiplying, from one level of calls to the next. Fibonacci's recursion has 1.6.
const LEAST_FACTOR: f64 = 1.5;
/// A level that grows by less than this only passes the work on, as a wrapper does. A trend survives so many in a row.
const WRAPPER_FACTOR: f64 = 1.1;
const MOST_WRAPPERS: u32 = 2;
/// The limit on the text that a call reads before it goes deeper, once that has multiplied at so many levels in a
/// row. Longer arguments, strings and loops all show in it. Nothing tells whether they will stop growing.
const MOST_GROWN_TEXT: u64 = 8 << 20;
const LEVELS_OF_GROWN_TEXT: u32 = 6;
/// The calls around a finished call are judged by it once it has read so much, and multiplied at so many levels.
const SMALLEST_SAMPLE: u64 = 1 << 20;
const LEVELS_OF_A_SAMPLE: u32 = 3;

/// A size at one level of calls, and how it has grown over the levels before.
#[derive(Clone, Copy, Default)]
struct Trend {
    size: u64,
    /// How many levels in a row have multiplied it.
    levels: u32,
    /// The smallest factor among those.
    factor: f64,
    /// How many levels have only passed the work on, since the last that multiplied it.
    wrappers: u32,
}

impl Trend {
    #[inline]
    fn continued_by(self, size: u64) -> Self {
        let factor = size as f64 / self.size.max(1) as f64;
        if self.size > 0 && factor >= LEAST_FACTOR {
            let factor = if self.levels == 0 { factor } else { factor.min(self.factor) };
            Self { size, levels: self.levels + 1, factor, wrappers: 0 }
        } else if self.size > 0 && factor < WRAPPER_FACTOR && self.wrappers < MOST_WRAPPERS {
            Self { size: size.max(self.size), wrappers: self.wrappers + 1, ..self }
        } else {
            Self { size, ..Self::default() }
        }
    }

    #[inline]
    fn is_past(self, size: u64, levels: u32) -> bool {
        self.levels >= levels && self.size > size
    }
}

/// What is kept about a macro call while it runs.
#[derive(Clone, Copy)]
pub struct Growth {
    /// The text that the caller had read when it made this call, from the outermost call inwards.
    lead_up: Trend,
    text_spent_before: u64,
    /// The text read by the costliest call that this one has finished, from the innermost call outwards.
    costliest_call: Trend,
}

impl Assembler<'_> {
    /// For a call that is about to start.
    #[inline]
    pub fn start_growth(&mut self) -> Growth {
        let lead_up = self.frames.calls.last().map_or_else(Trend::default, |caller| {
            caller.growth.lead_up.continued_by(self.spent.text - caller.growth.text_spent_before)
        });
        if lead_up.is_past(MOST_GROWN_TEXT, LEVELS_OF_GROWN_TEXT) {
            self.past_limit(&format!(
                "{} MiB of text for a macro that grows at each call",
                MOST_GROWN_TEXT >> 20
            ));
        }
        Growth { lead_up, text_spent_before: self.spent.text, costliest_call: Trend::default() }
    }

    /// For a call of `name` whose frame has just been left.
    #[inline]
    pub fn finish_growth(&mut self, name: Name, frame: &Frame, growth: Growth) {
        let Some(caller) = self.frames.calls.last_mut() else { return };
        let cost = growth.costliest_call.continued_by(self.spent.text - growth.text_spent_before);
        if cost.size > caller.growth.costliest_call.size {
            caller.growth.costliest_call = cost;
            if cost.is_past(SMALLEST_SAMPLE, LEVELS_OF_A_SAMPLE)
                && self.projected_text(name, frame, cost) > MOST_TEXT as f64
            {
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
            let mut calls = 1.0 + mentions(rest.unwrap_or_default(), &self.names.text(callee)) as f64;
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

/// How often `name` stands as a word in `text`, outside comments.
fn mentions(text: &[u8], name: &str) -> usize {
    let lines = text.split(|byte| b"\n\r".contains(byte));
    let code = lines.filter_map(|line| line.split(|&byte| byte == b';').next());
    let words = code.flat_map(|code| code.split(|&byte| byte.is_ascii_whitespace() || b":?".contains(&byte)));
    words.filter(|&word| word == name.as_bytes()).count()
}
