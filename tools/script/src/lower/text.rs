//! Quoted text to characters, breaks and inserted numbers.

use cartwright_base::Diagnostic;

use super::{Lowered, Lowering};
use crate::builtins::Domain;
use crate::code::{Piece, Setting, Text, Value};
use crate::syntax::{Expression, Form, Quoted};

impl Lowering<'_> {
    pub(super) fn text(&mut self, quoted: &Quoted, setting: Setting) -> Lowered<Text> {
        let refuse =
            |message: String, help: &str| Diagnostic::error(message).at(quoted.place.clone()).help(help);
        let mut pieces = Vec::with_capacity(quoted.text.len());
        let mut characters = quoted.text.chars();
        while let Some(character) = characters.next() {
            let piece = match character {
                '\\' => match characters.next() {
                    Some('n') => Piece::NewLine,
                    Some('p') => Piece::NewPage,
                    Some(escaped @ ('\\' | '"' | '{' | '}')) => Piece::Character(escaped),
                    other => {
                        let message = format!("`\\{}` means nothing in text", other.unwrap_or(' '));
                        return Err(refuse(message, "use `\\n`, `\\p`, `\\\"`, `\\{` or `\\\\`"));
                    }
                },
                '{' => {
                    let Some((name, rest)) = characters.as_str().split_once('}') else {
                        return Err(refuse(
                            "a `{` in this text is never closed".into(),
                            "write `{NAME}`, or `\\{`",
                        ));
                    };
                    characters = rest.chars();
                    let form = Form::Name(name.trim().to_lowercase());
                    match self.value(&Expression { form, place: quoted.place.clone() }, Domain::Number)? {
                        Value::Variable(variable) => Piece::Number(variable),
                        Value::Byte(constant) => {
                            let digits = constant.to_string();
                            pieces.extend(digits.chars().map(Piece::Character));
                            continue;
                        }
                        _ => {
                            let message = format!("`{name}` cannot be shown in text");
                            return Err(refuse(message, "copy it to `a` first, and show `{a}`"));
                        }
                    }
                }
                _ => Piece::Character(character),
            };
            pieces.push(piece);
        }
        Ok(Text { setting, quotes: vec![(pieces, quoted.place.clone())] })
    }
}
