//! Warnings about conditions and pokes that are valid, but do not do what they seem to.

use cartwright_base::Diagnostic;
use cartwright_interface::state::Variable;

use super::game_names::{COUNTER, FLAG, GameNames};
use super::subject::Subject;
use crate::Rom;
use crate::lines::Words;

/// `place` was read as `subject`, and `whole` is the comparison or the assignment that it is in.
pub fn warning(subject: Subject, place: Words, whole: Words, rom: &Rom) -> Option<Diagnostic> {
    let game = GameNames::of(rom)?;
    let warn = |message: String| Diagnostic::warning(message).at(place.place());
    let mentioned =
        |words, prefix| symbols_in(words).find_map(|symbol| Some((symbol, game.of_symbol(prefix, symbol)?)));
    let has_base = |base: Variable| symbols_in(place).any(|symbol| symbol == base.symbol());
    let (in_flags, in_counters) = (has_base(Variable::Flags), has_base(Variable::Counters));

    if matches!(subject, Subject::Flag(_) | Subject::Game(_)) {
        return None;
    }
    if game.declared(place.text).is_some() {
        let what = if matches!(subject, Subject::Memory { .. }) { "a symbol" } else { "the processor's" };
        let warning = warn(format!("`{}` is {what} here, not the game's flag or counter", place.text));
        return Some(warning.help("rename the flag or the counter"));
    }
    let Subject::Memory { at, .. } = subject else { return None };
    let reads_rom = at.in_rom().is_some() && at.bank.is_none();
    let flag = mentioned(if in_flags { whole } else { place }, FLAG);
    if let Some((symbol, name)) = flag.filter(|_| in_flags || in_counters || reads_rom) {
        let warning = warn(format!("`{symbol}` is the number of a bit, so this is not that flag"));
        return Some(warning.help(format!("write `{name}` or `not {name}`")));
    }
    if let Some((symbol, name)) = mentioned(place, COUNTER).filter(|_| in_flags || reads_rom) {
        return Some(
            warn(format!("`{symbol}` is the number of a counter, so this is not its value"))
                .help(format!("write `{name}`")),
        );
    }
    let constant = symbols_in(place).find(|symbol| reads_rom && rom.symbols().get(symbol).is_some())?;
    let warning = warn(format!("`{constant}` is a constant, so this is the byte of the ROM at {at}"));
    Some(warning.help("name a variable, such as `hero.x` or `area`"))
}

fn symbols_in(words: Words<'_>) -> impl Iterator<Item = &str> {
    words.text.split(|letter| !super::subject::is_in_name(letter))
}
