//! What TOML and serde refuse, as a message with a place and a remedy.
//!
//! Serde hands over its findings only as text, in forms that are the same for every table. Reading them here
//! gives suggestions for all keys of the manifest, whichever crate declares them.

use cartwright_base::{Diagnostic, Place, SourceText};

/// `more_keys` are valid beside the ones that the refusing table knows.
pub(super) fn explain(text: &SourceText, error: &toml::de::Error, more_keys: &[&str]) -> Diagnostic {
    let place = error.span().map_or_else(|| Place::file(text.path()), |span| text.span(span));
    let message = error.message();
    let diagnostic = if let Some((key, mut known)) = unknown_name(message, "unknown field `") {
        known.extend(more_keys);
        Diagnostic::error(format!("unknown key `{key}`")).suggest(key, known)
    } else if let Some((value, known)) = unknown_name(message, "unknown variant `") {
        Diagnostic::error(format!("unknown value `{value}`")).suggest(value, known)
    } else if let Some(key) = message.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'))
    {
        Diagnostic::error(format!("this table needs the key `{key}`"))
            .help(format!("add a line `{key} = ...`"))
    } else if let Some((found, expected)) = mismatch(message) {
        Diagnostic::error(format!("this cannot be {}", plainly(found)))
            .help(format!("give {}", plainly(expected)))
    } else if message.contains("escape") || message.contains("unicode") {
        Diagnostic::error(message).help("write a path with `/`, or put it in 'single quotes'")
    } else if message.contains("carriage return") {
        Diagnostic::error(message).help("save the file with Unix (LF) or Windows (CRLF) line endings")
    } else {
        Diagnostic::error(message)
    };
    diagnostic.at(place)
}

/// Splits ``unknown field `a`, expected one of `b`, `c` ``.
fn unknown_name<'a>(message: &'a str, prefix: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let rest = message.strip_prefix(prefix)?;
    let (name, choices) =
        rest.rsplit_once("`, expected ").or_else(|| rest.rsplit_once("`, there are no "))?;
    Some((name, choices.split('`').skip(1).step_by(2).collect()))
}

/// Splits `invalid type: string "3", expected u8`.
fn mismatch(message: &str) -> Option<(&str, &str)> {
    let rest = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "))?;
    rest.rsplit_once(", expected ")
}

/// Serde's name for a kind of value, in the words of someone who writes TOML.
fn plainly(kind: &str) -> String {
    let words = match kind {
        "u8" => "a whole number from 0 to 255",
        "i8" => "a whole number from -128 to 127",
        "u16" => "a whole number from 0 to 65535",
        "i16" => "a whole number from -32768 to 32767",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "`true` or `false`, without quotes",
        "a string" | "path string" => "text in quotes",
        "sequence" => "a list",
        "a sequence" => "a list in square brackets",
        "map" | "a map" => "a table",
        _ if kind.starts_with("struct ") => "a table",
        _ if kind.starts_with("a ") || kind.starts_with("an ") || kind.starts_with("the ") => kind,
        _ => return format!("the {kind}"),
    };
    words.to_owned()
}
