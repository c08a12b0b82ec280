//! Conditionals, loops, macros and includes: the lines that decide which lines come next.

use std::path::Path;
use std::rc::Rc;

use super::{Parsed, SyntaxError};
use crate::assembler::Assembler;
use crate::frames::{Arguments, Body, Conditional, Counter, FrameKind, Loop};
use crate::keyword::{Block, Keyword, SPELLINGS};
use crate::lexer::Token;
use crate::names::Name;
use crate::symbols::Value;
use crate::warnings;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SkipTo {
    NextBranch,
    EndOfConditional,
    EndOfFrame,
}

impl Assembler<'_> {
    pub fn block(&mut self, block: Block) -> Parsed {
        self.bump();
        match block {
            Block::If => {
                let opened_at = self.marks.start;
                let taken = self.condition()?;
                self.open_conditional(Conditional { taken, seen_else: false, opened_at });
                if !taken {
                    self.skip(SkipTo::NextBranch, true);
                }
            }
            Block::Elif | Block::Else => self.branch(block)?,
            Block::EndC => {
                self.end_line()?;
                self.close_conditional();
            }
            Block::Rept => self.repeat()?,
            Block::For => self.count()?,
            Block::Macro => self.macro_definition()?,
            Block::EndR | Block::EndM => {
                let opener = if block == Block::EndR { "`REPT` or `FOR`" } else { "`MACRO`" };
                self.error(format!("there is no {opener} for this to end"), "remove it");
                return Err(SyntaxError);
            }
        }
        Ok(())
    }

    fn newline(&mut self) -> Parsed {
        let Token::Newline = self.peek() else { return self.expected("a new line") };
        self.lookahead = None;
        Ok(())
    }

    fn condition(&mut self) -> Parsed<bool> {
        self.mark_next();
        let value = self.constant()?;
        self.newline().map(|()| value != 0)
    }

    fn open_conditional(&mut self, conditional: Conditional) {
        self.keep(size_of::<Conditional>());
        self.frames.conditionals.push(conditional);
    }

    fn close_conditional(&mut self) {
        if self.innermost_conditional().is_some() {
            self.release(size_of::<Conditional>());
            self.frames.conditionals.pop();
        }
    }

    fn innermost_conditional(&mut self) -> Option<Conditional> {
        let found = self.frames.conditional().copied();
        if found.is_none() {
            self.fatal("there is no `IF` for this to belong to", "open one in the same file, macro or loop");
        }
        found
    }

    fn branch_after_else(&mut self) {
        self.fatal("this branch comes after the `ELSE`", "make `ELSE` the last branch, and have only one");
    }

    fn branch(&mut self, block: Block) -> Parsed {
        let Some(Conditional { taken, seen_else, .. }) = self.innermost_conditional() else { return Ok(()) };
        if seen_else {
            self.branch_after_else();
            return Ok(());
        }
        let is_else = block == Block::Else;
        // Once a branch has been taken, a later `ELIF` is not even read.
        let holds = match is_else {
            true => self.newline().map(|()| true)?,
            false => !taken && self.condition()?,
        };
        if let Some(conditional) = self.frames.conditional() {
            (conditional.taken, conditional.seen_else) = (taken || holds, is_else && !taken);
        }
        if taken {
            self.skip(SkipTo::EndOfConditional, is_else);
        } else if !holds {
            self.skip(SkipTo::NextBranch, true);
        }
        Ok(())
    }

    /// Passes over lines, minding the conditionals in them. The word that it stops at becomes the lookahead.
    fn skip(&mut self, goal: SkipTo, mut at_line_start: bool) {
        let depth = self.frames.conditionals.len();
        while let Some(block) = self.next_block_word(std::mem::take(&mut at_line_start), &mut Vec::new()) {
            let at_depth = self.frames.conditionals.len() == depth;
            (self.marks.start, self.marks.end) = (self.marks.token, self.input.end_offset() as u32);
            let arrived = match block {
                Block::If => {
                    let opened_at = self.marks.token;
                    self.open_conditional(Conditional { taken: false, seen_else: false, opened_at });
                    false
                }
                Block::EndC if at_depth && goal != SkipTo::EndOfFrame => true,
                Block::EndC => {
                    self.close_conditional();
                    false
                }
                Block::Elif | Block::Else if at_depth && goal == SkipTo::NextBranch => true,
                Block::Elif | Block::Else if goal != SkipTo::EndOfFrame => {
                    let innermost = self.frames.conditional();
                    if innermost.is_some_and(|it| std::mem::replace(&mut it.seen_else, block == Block::Else))
                    {
                        self.branch_after_else();
                    }
                    false
                }
                _ => false,
            };
            if arrived {
                self.lookahead = Some(Token::Keyword(Keyword::Block(block)));
                return;
            }
        }
    }

    /// Takes the end of the opening line, the lines after it, and the closing one.
    fn body(&mut self, closer: Block, quiet: bool) -> Parsed<Option<Body>> {
        self.newline()?;
        let marks = self.marks;
        let body = self.capture(closer, quiet);
        self.marks = marks;
        if body.is_none() {
            let word = if closer == Block::EndR { "ENDR" } else { "ENDM" };
            self.error(
                format!("this has no `{word}`"),
                &format!("start the line that ends it with `{word}`"),
            );
        }
        self.end_line()?;
        Ok(body)
    }

    fn repeat(&mut self) -> Parsed {
        let quiet = self.eat(Token::Question);
        let turns = self.unsigned()?;
        if let Some(body) = self.body(Block::EndR, quiet)?.filter(|_| turns > 0) {
            self.enter(FrameKind::Loop(Loop { turn: 1, turns, counter: None }), body);
        }
        Ok(())
    }

    fn quiet_and_name(&mut self) -> Parsed<(bool, Name)> {
        self.unexpanded(|this| Ok((this.eat(Token::Question), this.plain_name()?)))
    }

    fn count(&mut self) -> Parsed {
        let (quiet, name) = self.quiet_and_name()?;
        self.expect(Token::Comma)?;
        let (mut start, mut stop, mut step) = (0, self.constant()?, 1);
        if self.eat(Token::Comma) {
            (start, stop) = (stop, self.constant()?);
            if self.eat(Token::Comma) {
                step = self.constant()?;
            }
        }
        let Some(body) = self.body(Block::EndR, quiet)? else { return Ok(()) };
        if !self.assign_variable(name, start) {
            return Ok(());
        }
        let distance = (i64::from(stop) - i64::from(start)) * i64::from(step.signum());
        if step == 0 {
            self.error("this loop's step is 0", "give a step that leads from the start to the stop");
        } else if distance < 0 {
            self.warn(warnings::BACKWARDS_FOR, || {
                format!("steps of {step} lead away from {stop}, from {start}")
            });
        } else if distance > 0 {
            let turns = (distance as u32).div_ceil(step.unsigned_abs());
            let counter = Some(Counter { name, value: start, step });
            self.enter(FrameKind::Loop(Loop { turn: 1, turns, counter }), body);
        }
        Ok(())
    }

    pub fn break_line(&mut self) -> Parsed {
        self.bump();
        self.end_line()?;
        match self.frames.stack.last_mut().map(|frame| &mut frame.kind) {
            Some(FrameKind::Loop(state)) => {
                state.turns = 0;
                self.skip(SkipTo::EndOfFrame, true);
            }
            _ => self
                .error("this `BREAK` is not directly in a loop", "use it between `REPT` or `FOR` and `ENDR`"),
        }
        Ok(())
    }

    pub fn include_line(&mut self) -> Parsed {
        self.bump();
        let quiet = self.eat(Token::Question);
        self.mark_next();
        let path = self.text()?;
        self.end_line()?;
        let path = self.shown(path).into_owned();
        self.include(Path::new(&path), quiet);
        Ok(())
    }

    fn macro_definition(&mut self) -> Parsed {
        let (quiet, name) = self.quiet_and_name()?;
        self.marks.start = self.marks.token;
        if let Some(body) = self.body(Block::EndM, quiet)? {
            self.define_macro(name, body);
        }
        Ok(())
    }

    pub fn macro_call(&mut self, name: Name, quiet: bool) -> Parsed {
        self.bump();
        let name_end = self.marks.end;
        let (start, first) = (self.strings.len(), self.frames.argument_ranges.len());
        // The ranges are set aside until all are read: the caller's arguments must still be the last.
        let mut ranges = std::mem::take(&mut self.frames.spare_ranges);
        while let Some(range) = self.raw_argument() {
            if range.is_empty() {
                self.warn(warnings::EMPTY_MACRO_ARG, || "this call has an empty argument".into());
            }
            ranges.push((range.start - start) as u32..(range.end - start) as u32);
            self.strings.push(b',');
        }
        self.lookahead = None;
        if let Value::Macro(index) = self.names[name].value {
            let text: Rc<[u8]> = self.strings[start..].into();
            self.keep(text.len() + ranges.len() * 8);
            self.frames.argument_ranges.append(&mut ranges);
            let growth = self.start_growth();
            self.frames.calls.push(Arguments { text, first, shifted: 0, growth });
            let body = self.frames.macros[index as usize];
            self.enter(FrameKind::Macro(name), Body { quiet: quiet || body.quiet, ..body });
        } else {
            self.marks.end = name_end;
            self.not_a_macro(name, start);
            ranges.clear();
        }
        self.frames.spare_ranges = ranges;
        Ok(())
    }

    #[cold]
    fn not_a_macro(&mut self, name: Name, arguments: usize) {
        let written = self.names.text(name).into_owned();
        let after = self.strings[arguments..].to_ascii_lowercase();
        let word = after.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
        let remedy = if after.starts_with(b"=")
            || matches!(word, b"equ" | b"equs" | b"rb" | b"rw" | b"rl" | b"set")
        {
            format!("to define a symbol, start the line with `DEF {written}`")
        } else if after.starts_with(b":") {
            "to make a label, remove the space before the colon".to_owned()
        } else {
            let keywords = |_: &Self| SPELLINGS.iter().map(|word| word.escape_ascii().to_string()).collect();
            self.similar_symbol(&written, |value| matches!(value, Value::Macro(_)))
                .or_else(|| self.near_miss(&written, keywords))
                .unwrap_or(format!("define the macro before this line, or write `{written}:` for a label"))
        };
        self.error(format!("`{written}` is not an instruction, a directive or a macro"), &remedy);
    }

    pub fn shift(&mut self) -> Parsed {
        let count = if self.at_line_end() { 1 } else { self.constant()? };
        let Some(call) = self.frames.calls.last_mut() else {
            self.error("this `SHIFT` is outside a macro", "use it only between `MACRO` and `ENDM`");
            return Ok(());
        };
        let wanted = call.shifted as i64 + i64::from(count);
        call.shifted = wanted.clamp(0, (self.frames.argument_ranges.len() - call.first) as i64) as usize;
        if call.shifted as i64 != wanted {
            self.warn(warnings::MACRO_SHIFT, || "this shifts past the end of the arguments".into());
        }
        Ok(())
    }
}
