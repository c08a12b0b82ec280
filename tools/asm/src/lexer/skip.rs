//! Passing over lines without reading them, to the next one that opens or closes a block.

use cartwright_base::SourceFile;

use super::{continues_name, is_blank, run_length};
use crate::assembler::Assembler;
use crate::frames::{Body, Source};
use crate::keyword::Block;

#[inline]
fn block_word(word: &[u8]) -> Option<Block> {
    let lower = |byte: u8| byte | 0x20;
    Some(match *word {
        [i, f] if [i, f].map(lower) == *b"if" => Block::If,
        [f, o, r] if [f, o, r].map(lower) == *b"for" => Block::For,
        [a, b, c, d] => match &[a, b, c, d].map(lower) {
            b"elif" => Block::Elif,
            b"else" => Block::Else,
            b"endc" => Block::EndC,
            b"rept" => Block::Rept,
            b"endr" => Block::EndR,
            b"endm" => Block::EndM,
            _ => return None,
        },
        _ => return None,
    })
}

impl Assembler<'_> {
    /// Stops just after the next block word that starts a line. What it passes in expansions goes to `passed`.
    pub fn next_block_word(&mut self, mut at_line_start: bool, passed: &mut Vec<u8>) -> Option<Block> {
        while self.input.peek().is_some() && self.input.in_expansion() {
            if let Some(block) = self.pass_line_bytewise(at_line_start, passed) {
                return Some(block);
            }
            at_line_start = true;
        }
        let cursor = &mut self.input.cursor;
        let text = &cursor.text[..cursor.end];
        let mut position = cursor.position.min(cursor.end);
        loop {
            if at_line_start {
                position += run_length(&text[position..], is_blank);
                let word = &text[position..text.len().min(position + 5)];
                let word = &word[..run_length(word, continues_name)];
                if let Some(block) = block_word(word) {
                    self.marks.token = position as u32;
                    cursor.position = position + word.len();
                    // In RGBDS, what touches a word that skipping stopped at is not expanded.
                    cursor.literal_until = cursor.position + 1;
                    return Some(block);
                }
            }
            let Some(length) = memchr::memchr2(b'\n', b'\r', &text[position..]) else {
                cursor.position = cursor.end;
                return None;
            };
            position += length + 1;
            position += usize::from(text[position - 1] == b'\r' && text.get(position) == Some(&b'\n'));
            self.input.line += 1;
            at_line_start = true;
        }
    }

    /// For a line that starts in an expansion, and may run on into the text around it.
    fn pass_line_bytewise(&mut self, at_line_start: bool, passed: &mut Vec<u8>) -> Option<Block> {
        let mut pass = |belongs: fn(u8) -> bool, passed: &mut Vec<u8>| {
            let start = passed.len();
            while let Some(byte) = self.input.peek().filter(|&byte| belongs(byte)) {
                passed.push(byte);
                self.input.advance();
            }
            start
        };
        if at_line_start {
            pass(is_blank, passed);
            let word = pass(continues_name, passed);
            if let Some(block) = block_word(&passed[word..]) {
                let cursor = &mut self.input.cursor;
                cursor.literal_until = cursor.literal_until.max(cursor.position + 1);
                return Some(block);
            }
        }
        pass(|byte| byte != b'\n' && byte != b'\r', passed);
        let newline = self.input.peek()?;
        self.input.pass_newline(newline);
        passed.push(b'\n');
        None
    }

    /// Takes the lines up to the `closer` of a macro or loop, which is taken too. `None` if there is none.
    pub fn capture(&mut self, closer: Block, quiet: bool) -> Option<Body> {
        self.input.peek();
        let (source, line) = (self.frames.top().body.source, self.input.line);
        let starts_in_expansion = self.input.in_expansion();
        let mut passed = Vec::new();
        let start = self.input.end_offset();
        // Where the frame's own text stops being copied to `passed`.
        let mut uncopied = start;
        let (mut depth, mut at_line_start) = (0usize, true);
        loop {
            let block = if self.input.peek().is_some() && self.input.in_expansion() {
                let block = self.pass_line_bytewise(at_line_start, &mut passed);
                uncopied = self.input.end_offset();
                block
            } else {
                Some(self.next_block_word(at_line_start, &mut passed)?)
            };
            at_line_start = block.is_none();
            match block {
                Some(Block::Rept | Block::For) if closer == Block::EndR => depth += 1,
                Some(block) if block == closer && depth == 0 => break,
                Some(block) if block == closer => depth -= 1,
                _ => {}
            }
        }
        const CLOSER: usize = "ENDM".len();
        let end = self.input.end_offset();
        if !starts_in_expansion {
            return Some(Body { source, start: start as u32, end: (end - CLOSER) as u32, line, quiet });
        }
        let around = &self.frames.sources[source as usize];
        passed.extend_from_slice(&around.text[uncopied..end]);
        passed.truncate(passed.len() - CLOSER);
        let end = passed.len() as u32;
        let file =
            SourceFile::new(format!("{} (string expanded on line {line})", around.path.display()), passed);
        self.keep(size_of::<Source>() + file.path().as_os_str().len());
        Some(Body { source: self.add_source(&file), start: 0, end, line: 1, quiet })
    }
}
