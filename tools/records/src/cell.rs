//! The text of one cell to the number that is stored for it.

use cartwright_base::Diagnostic;

use crate::names::key;
use crate::{Field, Kind, number};

/// What is known about the marks in a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A point is a decimal point.
    Point,
    /// A point may also separate thousands, as in files from countries with a decimal comma.
    Unknown,
}

/// The stored number of any cell but a reference or text, which give 0.
pub(crate) fn literal(field: &Field, text: &str, notation: Notation) -> Result<i64, Diagnostic> {
    let unknown =
        |word: &str| Diagnostic::error(format!("`{}` is not a choice for `{}`", shortened(word), field.name));
    match &field.kind {
        Kind::Number { fraction_bits, rounds } => scaled(field, text, notation, *fraction_bits, *rounds),
        Kind::Bool => match (key(text).as_str(), number::read(text).map(|reading| reading.value)) {
            ("true" | "yes" | "y" | "on" | "x", _) | (_, Some(1.0)) => Ok(1),
            ("false" | "no" | "n" | "off", _) | (_, Some(0.0)) => Ok(0),
            _ => Err(unknown(text).help("write `yes` or `no`, `true` or `false`, or 1 or 0")),
        },
        Kind::Enum(choices) => {
            let written = key(text);
            let choice = choices.iter().find(|(name, _)| key(name) == written);
            let names = choices.iter().map(|(name, _)| name);
            choice.map(|&(_, number)| number).ok_or_else(|| unknown(text).suggest(text, names))
        }
        Kind::Flags(flags) => {
            let bit = |word: &str| flags.iter().position(|flag| key(flag) == key(word));
            let parts = text.split(['|', ',', ';', '+']).map(str::trim);
            let mut words = parts.flat_map(|part| match bit(part) {
                Some(_) => vec![part],
                None => part.split_whitespace().collect(),
            });
            words.try_fold(0, |mask, word| match bit(word) {
                Some(bit) => Ok(mask | 1 << bit),
                None if is_none(word) || word == "0" => Ok(mask),
                None => Err(unknown(word).suggest(word, flags)),
            })
        }
        Kind::Reference(_) | Kind::Name | Kind::Text => Ok(0),
    }
}

pub(crate) fn is_none(text: &str) -> bool {
    text == "-" || text.eq_ignore_ascii_case("none")
}

fn scaled(
    field: &Field,
    text: &str,
    notation: Notation,
    fraction_bits: u32,
    rounds: bool,
) -> Result<i64, Diagnostic> {
    let name = &field.name;
    let wrong = |what: String| Diagnostic::error(format!("`{}` {what}", shortened(text)));
    let allowed = || format!("{} to {}", field.show(*field.range.start()), field.show(*field.range.end()));
    let reading = number::read(text).ok_or_else(|| {
        wrong(format!("is not a number, which `{name}` must be"))
            .help(format!("write a plain number from {}", allowed()))
    })?;
    let scale = (1u64 << fraction_bits) as f64;
    let fits = |stored: f64| (*field.range.start() as f64..=*field.range.end() as f64).contains(&stored);
    if let Some(grouped) = reading.if_grouped.filter(|grouped| fits(grouped * scale))
        && (notation == Notation::Unknown || text.contains(','))
    {
        return Err(wrong(format!("could mean {} or {grouped}", reading.value))
            .help("write the number with no separator between thousands, and without three decimals"));
    }
    let exact = reading.value * scale;
    let nearest = exact.round();
    if !fits(nearest) {
        return Err(wrong(format!("does not fit `{name}`, which holds {}", allowed()))
            .help(field.remedy("change the value", "widen the field in the schema")));
    }
    // Spreadsheets show 15 digits. What a formula leaves beyond them is noise, and not the author's.
    if !rounds && (exact - nearest).abs() > exact.abs().max(100.0) * 1e-14 {
        let (below, above) = (field.show(exact.floor() as i64), field.show(exact.ceil() as i64));
        let step = match fraction_bits {
            0 => "a whole number".to_owned(),
            _ => format!("a multiple of 1/{scale}"),
        };
        return Err(wrong(format!("is not {step}, which `{name}` must be"))
            .help(field.remedy(&format!("write {below} or {above}"), "put `round` after the field's type")));
    }
    Ok(nearest as i64)
}

/// Users' text, cut to a length that suits a message.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut short: String = text.chars().take(LONGEST).map(visible).collect();
    short.extend(text.chars().nth(LONGEST).map(|_| '…'));
    short
}
