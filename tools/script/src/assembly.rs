//! The assembly that ties compiled scripts to the engine.

use std::collections::BTreeSet;

use cartwright_emit::Source;
use cartwright_interface::actor::{Field, Trait};
use cartwright_interface::layout::TEXT_TILE_COUNT;
use cartwright_interface::limits::SCREEN_BIAS;
use cartwright_interface::state::Variable;
use cartwright_interface::{Member, Terrain};

use crate::code::{Command, Operator, WordOperator};

pub(crate) struct Tables<'a> {
    pub commands: &'a BTreeSet<Command>,
    pub operators: &'a BTreeSet<Operator>,
    pub words: Option<&'a BTreeSet<WordOperator>>,
    pub natives: &'a [String],
    pub is_banked: bool,
}

impl Tables<'_> {
    pub fn constants(&self) -> Source {
        let mut source = Source::new();
        source.comment("How scripts and text are encoded.");
        source.define("USE_SCRIPT", !self.commands.is_empty());
        source.define("USE_TEXT", self.commands.iter().any(|command| command.shows_text()));
        for (name, first) in Command::GROUPS {
            source.define(name, self.commands.range(..first).count());
        }
        source.define("FIRST_BINARY_OPERATOR", self.operators.range(..Operator::Add).count());
        source.append(cartwright_interface::script::encoding());
        source
    }

    pub fn source(&self) -> Source {
        let mut source = Source::new();
        source.comment("The routines behind the commands, operators and `asm` labels that scripts use.");
        source.include("engine.inc");
        let mut table = |name: &str, routines: Vec<&str>| {
            source.section(&format!("engine/script/{name}"), None).label(&format!("Script_{name}"));
            for routine in routines {
                source.pointer(routine);
            }
        };
        table("Commands", self.commands.iter().map(|command| command.routine()).collect());
        table("Operators", self.operators.iter().map(|operator| operator.routine()).collect());
        if let Some(words) = self.words {
            table("WordOperators", words.iter().map(|operator| operator.routine()).collect());
        }
        table("Natives", self.natives.iter().map(String::as_str).collect());
        if self.is_banked {
            source.section("engine/script/NativeBanks", None).label("Script_NativeBanks");
            self.natives.iter().for_each(|label| _ = source.bank_of(label));
        }
        assert_addresses(source.blank());
        source
    }
}

fn assert_addresses(source: &mut Source) {
    source.comment("The bytecode holds these numbers, so an ejected module must keep them.");
    let fields = Field::ALL.iter().filter(|field| field.in_scripts().is_some());
    for field in fields.chain(&[Field::Flag, Field::Rounds]) {
        source.assert(&field.symbol(), None, field.low_byte());
    }
    let variables = Variable::ALL.iter().filter(|variable| variable.in_scripts().is_some());
    for variable in variables.chain(&[Variable::Counters]) {
        source.assert(&variable.symbol(), Some("wState"), variable.offset());
    }
    for terrain in Terrain::ALL {
        source.assert(&format!("TERRAIN_{}", terrain.name().to_uppercase()), None, terrain.mask());
    }
    for each in Trait::ALL {
        source.assert(&format!("TRAIT_{}", each.name().to_uppercase()), None, each.mask());
    }
    source.assert("SCREEN_BIAS", None, SCREEN_BIAS).assert("TEXT_TILE_COUNT", None, TEXT_TILE_COUNT as i64);
}
