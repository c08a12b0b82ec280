//! The assembly that ties compiled scripts to the engine.

use std::collections::BTreeSet;

use crate::builtins::{FIELDS, GLOBALS, HERO_FIELDS, HOOKS, OWN_FIELDS, SCREEN_BIAS, TERRAINS, TRAITS};
use crate::code::{Command, Operator};
use crate::encode::{FIRST_OPERATOR, FIRST_SHORT_CALL, FIRST_SHORT_WAIT};
use crate::text::{FIRST_GLYPH, NEW_LINE, NEW_PAGE, NUMBER, TEXT_TILES};

pub(crate) struct Tables<'a> {
    pub commands: &'a BTreeSet<Command>,
    pub operators: &'a BTreeSet<Operator>,
    pub natives: &'a [String],
}

impl Tables<'_> {
    pub fn include(&self) -> String {
        let mut lines = vec!["; How scripts and text are encoded.".to_owned()];
        let mut define = |name: &str, value: usize| lines.push(format!("DEF {name} EQU {value}"));
        define("USE_SCRIPT", (!self.commands.is_empty()).into());
        define("USE_TEXT", self.commands.iter().any(|command| command.shows_text()).into());
        for (name, first) in Command::GROUPS {
            define(name, self.commands.range(..first).count());
        }
        define("FIRST_BINARY_OPERATOR", self.operators.range(..Operator::Add).count());
        for (index, hook) in HOOKS.iter().enumerate() {
            define(&format!("HOOK_{}", hook.to_uppercase()), index);
        }
        define("HOOK_COUNT", HOOKS.len());
        for (name, value) in [
            ("FIRST_SHORT_CALL", FIRST_SHORT_CALL),
            ("FIRST_OWN_FIELD", OWN_FIELDS),
            ("FIRST_SHORT_WAIT", FIRST_SHORT_WAIT),
            ("FIRST_OPERATOR", FIRST_OPERATOR),
            ("TEXT_NEW_LINE", NEW_LINE),
            ("TEXT_NEW_PAGE", NEW_PAGE),
            ("TEXT_NUMBER", NUMBER),
            ("TEXT_FIRST_GLYPH", FIRST_GLYPH),
        ] {
            define(name, value.into());
        }
        lines.join("\n") + "\n"
    }

    pub fn source(&self) -> String {
        let mut lines = vec![
            "; The routines behind the commands, operators and `asm` labels that scripts use.".to_owned(),
        ];
        lines.push("INCLUDE \"engine.inc\"".to_owned());
        let mut table = |name: &str, routines: Vec<String>| {
            lines.push(format!("\nSECTION \"engine/script/{name}\", ROM0\nScript_{name}::"));
            lines.extend(routines.iter().map(|routine| format!("\tdw {routine}")));
        };
        table("Commands", self.commands.iter().map(|command| command.routine().to_owned()).collect());
        table("Operators", self.operators.iter().map(|operator| operator.routine().to_owned()).collect());
        // `#` makes a label of any word, even one that the assembler knows as an instruction.
        table("Natives", self.natives.iter().map(|label| format!("#{label}")).collect());

        lines.push("\n; The bytecode holds these numbers, so a changed engine must keep them.".to_owned());
        let mut assert =
            |engine: String, value: usize| lines.push(format!("ASSERT {engine} == ${value:02X}"));
        for field in FIELDS {
            assert(format!("ACTOR_{}", field.name.to_uppercase()), (HERO_FIELDS + field.offset).into());
        }
        for global in GLOBALS {
            let words = global.name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
            assert(format!("w{} - wState", words.collect::<String>()), global.offset.into());
        }
        for (prefix, names) in [("TERRAIN", TERRAINS), ("TRAIT", TRAITS)] {
            for (bit, name) in names.iter().enumerate() {
                assert(format!("{prefix}_{}", name.to_uppercase()), 1 << bit);
            }
        }
        assert("SCREEN_BIAS".to_owned(), SCREEN_BIAS.into());
        assert("TEXT_TILE_COUNT".to_owned(), TEXT_TILES);
        lines.join("\n") + "\n"
    }
}
