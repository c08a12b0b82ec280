//! One line of a linker script, as words.

use std::num::IntErrorKind;

use cartwright_base::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    /// In upper case.
    Keyword(String),
    Number(u32),
    Text(String),
    Comma,
}

/// `too_large` is set by a number past 32 bits, which counts as 0.
pub fn words(mut line: &str, too_large: &mut bool) -> Result<Vec<Word>, Diagnostic> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start_matches([' ', '\t']);
        let (word, rest) = match line.chars().next() {
            None | Some(';') => return Ok(words),
            Some(',') => (Word::Comma, &line[1..]),
            Some('"') => text(&line[1..])?,
            Some('0'..='9' | '$' | '%' | '&') => number(line, too_large)?,
            Some(first) if first.is_ascii_alphabetic() => {
                let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
                (Word::Keyword(line[..line.len() - rest.len()].to_ascii_uppercase()), rest)
            }
            Some(other) => {
                let error = Diagnostic::error(format!("`{}` has no meaning here", other.escape_debug()));
                return Err(error.help("put a section's name in double quotes, and start a comment with `;`"));
            }
        };
        words.push(word);
        line = rest;
    }
}

fn text(line: &str) -> Result<(Word, &str), Diagnostic> {
    let (mut text, mut characters) = (String::new(), line.chars());
    while let Some(character) = characters.next() {
        text.push(match character {
            '"' => return Ok((Word::Text(text), characters.as_str())),
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some('0') => '\0',
                Some(other @ ('\\' | '"' | '\'')) => other,
                _ => {
                    return Err(
                        Diagnostic::error("this string has an unknown escape").help("write `\\\\` for `\\`")
                    );
                }
            },
            other => other,
        });
    }
    Err(Diagnostic::error("this string never ends").help("close it with `\"`"))
}

fn number<'a>(line: &'a str, too_large: &mut bool) -> Result<(Word, &'a str), Diagnostic> {
    let prefixes = [("$", 16), ("0x", 16), ("&", 8), ("0o", 8), ("%", 2), ("0b", 2)];
    let has = |(prefix, _): &(&str, u32)| {
        line.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
    };
    let (prefix, radix) = prefixes.into_iter().find(has).unwrap_or(("", 10));
    let rest = line[prefix.len()..].trim_start_matches(|c: char| c.is_digit(radix) || c == '_');
    let digits = &line[prefix.len()..line.len() - rest.len()];
    match u32::from_str_radix(&digits.replace('_', ""), radix) {
        Ok(value) if !digits.contains("__") && !digits.ends_with('_') => Ok((Word::Number(value), rest)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            *too_large = true;
            Ok((Word::Number(0), rest))
        }
        _ => Err(Diagnostic::error(format!("`{prefix}{digits}` is not a number"))
            .help("write digits after the prefix, with only single underscores between them")),
    }
}
