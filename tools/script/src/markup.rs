//! The escapes and the braces in a text, as a script or a translation writes them.

use cartwright_base::{Diagnostic, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Character(char),
    NewLine,
    NewPage,
    /// The rest of the line stands at its right end.
    Tab,
    Pause(u8),
    /// In ticks for each glyph.
    Speed(u8),
    /// Empty for the font that the text began in.
    Font(Box<str>),
    /// What stands between the braces, in lower case and without spaces round its symbols.
    Value(Box<str>),
}

const SLOWEST: u8 = 60;

pub(crate) fn parse(text: &str, place: &Place) -> Result<Vec<Piece>, Diagnostic> {
    let refuse = |message: String, help: &str| Diagnostic::error(message).at(place.clone()).help(help);
    let mut pieces = Vec::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        pieces.push(match character {
            '\n' => Piece::NewLine,
            '\\' => match characters.next() {
                Some('n') => Piece::NewLine,
                Some('p') => Piece::NewPage,
                Some('t') => Piece::Tab,
                Some(escaped @ ('\\' | '"' | '{' | '}')) => Piece::Character(escaped),
                other => {
                    let message = format!("`\\{}` means nothing in text", other.unwrap_or(' '));
                    return Err(refuse(message, "use `\\n`, `\\p`, `\\t`, `\\\"`, `\\{` or `\\\\`"));
                }
            },
            '{' => {
                let Some((inner, rest)) = characters.as_str().split_once('}') else {
                    return Err(refuse(
                        "a `{` in this text is never closed".into(),
                        "write `{NAME}`, or `\\{`",
                    ));
                };
                characters = rest.chars();
                braced(&inner.to_lowercase())
                    .map_err(|help| refuse(format!("`{{{inner}}}` is out of range"), &help))?
            }
            _ => Piece::Character(character),
        });
    }
    Ok(pieces)
}

/// A table's cell has `\n` and `\p`, and every other character in it stands for itself.
pub(crate) fn parse_cell(text: &str) -> Vec<Piece> {
    let (mut pieces, mut characters) =
        (Vec::new(), text.chars().filter(|&character| character != '\r').peekable());
    while let Some(character) = characters.next() {
        pieces.push(match character {
            '\\' if characters.next_if_eq(&'p').is_some() => Piece::NewPage,
            '\\' if characters.next_if_eq(&'n').is_some() => Piece::NewLine,
            '\n' => Piece::NewLine,
            _ => Piece::Character(character),
        });
    }
    pieces
}

/// The error is its remedy.
fn braced(inner: &str) -> Result<Piece, String> {
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words: Vec<_> = inner.split_whitespace().collect();
    match words[..] {
        ["pause", ticks] if is_number(ticks) => {
            let ticks = ticks.parse().ok().filter(|&ticks| ticks > 0);
            ticks.map(Piece::Pause).ok_or_else(|| "pause for 1 to 255 ticks".to_owned())
        }
        ["speed", ticks] if is_number(ticks) => {
            let ticks = ticks.parse().ok().filter(|&ticks| ticks <= SLOWEST);
            ticks.map(Piece::Speed).ok_or_else(|| format!("give 0 to {SLOWEST} ticks for each letter"))
        }
        ["font", "none"] => Ok(Piece::Font("".into())),
        ["font", name] if name.chars().all(is_in_word) => Ok(Piece::Font(name.into())),
        _ => {
            let mut key = String::new();
            for word in words {
                key.extend((key.ends_with(is_in_word) && word.starts_with(is_in_word)).then_some(' '));
                key.push_str(word);
            }
            Ok(Piece::Value(key.into()))
        }
    }
}

/// A script's text as a translator sees it: with real quotation marks and line breaks.
pub(crate) fn message(written: &str) -> String {
    let (mut message, mut characters) = (String::with_capacity(written.len()), written.chars());
    while let Some(character) = characters.next() {
        match (character, (character == '\\').then(|| characters.next()).flatten()) {
            (_, Some('n')) => message.push('\n'),
            (_, Some('"')) => message.push('"'),
            (character, escaped) => message.extend(std::iter::once(character).chain(escaped)),
        }
    }
    message
}

pub(crate) fn values(pieces: &[Piece]) -> impl Iterator<Item = &str> {
    pieces.iter().filter_map(|piece| if let Piece::Value(key) = piece { Some(&**key) } else { None })
}

/// A text of only values and punctuation needs no translation, though it may have one.
pub(crate) fn has_words(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Character(letter) if letter.is_alphabetic()))
}
