//! Bounds that turn a runaway source into a quick error. They hold for each file, with what it includes.

use crate::assembler::Assembler;

/// Loop turns, macro calls and includes.
pub const MOST_FRAMES: u64 = 1 << 24;
/// A loop that cannot end within [`MOST_FRAMES`] is given this many turns to reach a `BREAK` that a string hides.
pub const TRIAL_TURNS: u32 = 1 << 16;
/// Bytes of text read or computed, counting every expansion.
pub const MOST_TEXT: u64 = 1 << 30;
/// Bytes held in symbols, sections, stacks and printed output.
const MOST_KEPT: u64 = 256 << 20;
/// Bytes in the strings of one line, and in its expansions.
pub const LONGEST_STRING: usize = 16 << 20;
/// Terms in the link-time expressions of one line.
pub const MOST_ITEMS: usize = 1 << 20;
/// What `-r` and `OPT r` are capped at.
pub const DEEPEST_RECURSION: usize = 1 << 16;
/// Brackets, operators, interpolations and fragment literals inside one another, which take native stack.
const DEEPEST_NESTING: u32 = 256;
/// Of errors, and of warnings.
pub const MOST_MESSAGES: usize = 1000;
/// Bytes in a ROM section, past which there is no point in finding out by how much it is too large.
pub const RUNAWAY_SECTION: usize = 8 << 20;

#[derive(Default)]
pub struct Spent {
    pub frames: u64,
    pub open_interpolations: usize,
    pub text: u64,
    kept: u64,
    nesting: u32,
    expanded_in_line: usize,
}

impl Spent {
    #[inline]
    pub fn start_line(&mut self) {
        self.expanded_in_line = 0;
    }
}

impl Assembler<'_> {
    #[inline]
    pub fn spend_text(&mut self, bytes: usize) {
        // Entering a text has a cost even if it is empty.
        self.spent.text += bytes as u64 + 16;
        if self.spent.text > MOST_TEXT {
            self.too_much_text();
        }
        // Names are made too often to count one by one, but never without text being spent.
        if self.spent.kept + self.names.memory() as u64 > MOST_KEPT {
            self.too_much_kept();
        }
    }

    #[inline]
    pub fn spend_expansion(&mut self, bytes: usize) {
        // All of an expansion is read, where much of a body is comments and skipped branches.
        self.spend_text(bytes * 4);
        self.spent.expanded_in_line += bytes;
        self.allow_string(self.spent.expanded_in_line);
    }

    #[inline]
    pub fn keep(&mut self, bytes: usize) {
        self.spent.kept += bytes as u64;
        if self.spent.kept > MOST_KEPT {
            self.too_much_kept();
        }
    }

    #[cold]
    pub fn too_much_text(&mut self) {
        self.past_limit(&format!("{} GiB of expanded text", MOST_TEXT >> 30));
    }

    #[cold]
    fn too_much_kept(&mut self) {
        self.past_limit(&format!("{} MiB of symbols, data and printed text", MOST_KEPT >> 20));
    }

    pub fn release(&mut self, bytes: usize) {
        self.spent.kept = self.spent.kept.saturating_sub(bytes as u64);
    }

    /// Whether a string of this length may be made.
    #[inline]
    pub fn allow_string(&mut self, length: usize) -> bool {
        if length > LONGEST_STRING {
            self.line_too_long();
        }
        !self.halted
    }

    #[cold]
    fn line_too_long(&mut self) {
        self.past_limit(&format!("{} MiB for the strings of one line", LONGEST_STRING >> 20));
    }

    /// Runs something that may call itself, unless it is already too deep.
    #[inline]
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.spent.nesting >= DEEPEST_NESTING {
            self.past_limit(&format!("{DEEPEST_NESTING} levels of nesting"));
            return None;
        }
        self.spent.nesting += 1;
        let result = inner(self);
        self.spent.nesting -= 1;
        Some(result)
    }

    #[cold]
    pub fn too_many_frames(&mut self) {
        self.past_limit(&format!("{MOST_FRAMES} loop turns and macro calls"));
    }

    #[cold]
    pub fn past_limit(&mut self, limit: &str) {
        self.fatal(
            format!("this goes past the limit of {limit}"),
            "look for a loop or a recursion that does not end, or split the work over several files",
        );
    }
}
