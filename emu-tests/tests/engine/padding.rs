//! Taking a small game past the released limits, without changing what it does.

use std::fmt::Write;

use crate::fixture::Game;

impl Game {
    /// A lock file in which deleted things have taken all the ids that fit a byte, unless the game has one already.
    pub fn with_wide_ids(self) -> Self {
        if cartwright_base::Files::read(&self.files, "cartwright.lock".as_ref()).is_ok() {
            return self;
        }
        let mut body = "game 1234\n".to_owned();
        for (what, ids) in [("flag", 1..=700), ("area", 0..=254), ("kind", 1..=127)] {
            ids.for_each(|id| writeln!(body, "{what} {id} deleted_{id}").unwrap());
        }
        let add = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let check = format!("version 1\n{body}").bytes().fold(0x811C_9DC5, add);
        self.file("cartwright.lock", format!("version 3\n{body}check {check:08x}\n"))
    }

    /// Scripts that never run, and texts too if the game has a font. The game's own come in a later page than those.
    pub fn with_pages(mut self) -> Self {
        if cartwright_base::Files::read(&self.files, "unused.script".as_ref()).is_ok() {
            return self;
        }
        let say = |number| format!("if a == 1 {{ say \"{number} a\" }}\n");
        let texts =
            if self.sections.contains_key("font") { (0..300).map(say).collect() } else { String::new() };
        let filler = "b += 1\n".repeat(16_370 / 3);
        let script =
            format!("script unused_texts {{ {texts} unused_sums }}\nscript unused_sums {{ {filler} }}");
        let lines = self.sections.entry("game".to_owned()).or_default();
        *lines = match lines.contains("scripts = [") {
            true => lines.replace("scripts = [", "scripts = ['unused.script', "),
            false => format!("{lines}scripts = ['unused.script']\n"),
        };
        *lines = match lines.contains("keep = [") {
            true => lines.replace("keep = [", "keep = ['unused', "),
            false => format!("{lines}keep = ['unused']\n"),
        };
        self.file("unused.script", script).kind("name=unused, sprite=none, script=unused_texts")
    }
}
