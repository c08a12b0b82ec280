//! The words of a pattern or a channel.

use std::collections::BTreeMap;
use std::rc::Rc;

use cartwright_base::Diagnostic;

use super::instrument::Instrument;
use super::{Form, WHOLE_NOTE, Word};

/// In one channel or pattern, with its repeats written out.
const MOST_ITEMS: usize = 20_000;
const DEEPEST: usize = 32;

pub enum Named {
    Instrument(Rc<Instrument>),
    Pattern(Rc<Group>),
}

/// A pattern, or what is between brackets.
pub struct Group {
    pub items: Vec<Item>,
    size: usize,
    depth: usize,
}

pub struct Item {
    pub word: Word,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Pitch {
    /// Semitones above C0.
    Tone(i32),
    Noise(i32),
}

pub enum Action {
    Note { pitch: Pitch, is_slurred: bool, length: u32 },
    Drum { instrument: Rc<Instrument>, pitch: Pitch, length: u32 },
    Rest(u32),
    Hold(u32),
    Choose(Rc<Instrument>),
    Play { group: Rc<Group>, semitones: i32, times: usize },
    BarLine,
    Loop,
}

pub struct Phrase {
    form: Form,
    /// A note that gives no octave or length takes the last one written.
    octave: i32,
    length: u32,
    items: Vec<Item>,
    /// Each open bracket, with what came before it.
    brackets: Vec<(Word, Vec<Item>)>,
}

pub fn is_reserved(name: &str) -> bool {
    matches!(name, "r" | "loop") || pitch(name, &mut 0).is_some()
}

/// Reads `c`, `f#5`, `bb3` or `n40`.
pub fn pitch(text: &str, octave: &mut i32) -> Option<Pitch> {
    let mut letters = text.chars();
    let letter = letters.next()?;
    if letter == 'n' {
        return letters.as_str().parse::<u8>().ok().map(|number| Pitch::Noise(number.into()));
    }
    let natural = "c d ef g a b".find(letter)? as i32;
    let (accidental, digits) = match (letters.as_str(), letters.next()) {
        (_, Some('#' | '♯')) => (1, letters.as_str()),
        (_, Some('b' | '♭')) => (-1, letters.as_str()),
        (digits, _) => (0, digits),
    };
    match digits.as_bytes() {
        [] => {}
        [digit @ b'0'..=b'9'] => *octave = i32::from(digit - b'0'),
        _ => return None,
    }
    Some(Pitch::Tone(12 * *octave + natural + accidental))
}

impl Group {
    fn new(items: Vec<Item>) -> Result<Self, Diagnostic> {
        let (mut size, mut depth) = (0, 0);
        for item in &items {
            size += 1;
            if let Action::Play { group, times, .. } = &item.action {
                size += group.size.max(1) * times;
                depth = depth.max(group.depth + 1);
            }
            if size > MOST_ITEMS {
                return Err(item
                    .word
                    .error(format!("with its repeats, this makes more than {MOST_ITEMS} notes"))
                    .help("repeat less: a song loops by itself"));
            }
            if depth > DEEPEST {
                return Err(too_deep(&item.word));
            }
        }
        Ok(Self { items, size, depth })
    }
}

fn too_deep(word: &Word) -> Diagnostic {
    word.error(format!("patterns and brackets are nested more than {DEEPEST} deep"))
        .help("write some of them out")
}

impl Phrase {
    pub fn new(form: Form) -> Self {
        let length = if form == Form::Song { WHOLE_NOTE / 4 } else { 4 };
        Self { form, octave: 4, length, items: Vec::new(), brackets: Vec::new() }
    }

    pub fn finish(self) -> Result<Vec<Item>, Diagnostic> {
        self.into_group().map(|group| group.items)
    }

    pub fn into_pattern(self) -> Result<Rc<Group>, Diagnostic> {
        self.into_group().map(Rc::new)
    }

    fn into_group(self) -> Result<Group, Diagnostic> {
        match self.brackets.last() {
            Some((bracket, _)) => Err(bracket.error("this bracket is never closed").help("add `)`")),
            None => Group::new(self.items),
        }
    }

    pub fn add(&mut self, word: &Word, names: &BTreeMap<String, Named>) -> Result<(), Diagnostic> {
        let action = match word.text.as_str() {
            "(" if self.brackets.len() == DEEPEST => return Err(too_deep(word)),
            "(" => {
                self.brackets.push((word.clone(), std::mem::take(&mut self.items)));
                return Ok(());
            }
            "|" => Action::BarLine,
            "loop" => Action::Loop,
            text => match text.strip_prefix(')') {
                Some(suffix) => {
                    let (_, before) = self
                        .brackets
                        .pop()
                        .ok_or_else(|| word.error("no bracket is open here").help("add `(`"))?;
                    play(word, Rc::new(Group::new(std::mem::replace(&mut self.items, before))?), suffix)?
                }
                None => self.sound(word, names)?,
            },
        };
        self.items.push(Item { word: word.clone(), action });
        Ok(())
    }

    fn sound(&mut self, word: &Word, names: &BTreeMap<String, Named>) -> Result<Action, Diagnostic> {
        let text = word.text.as_str();
        let (name, suffix) = text.split_at(text.find(['+', '-', '*', ':']).unwrap_or(text.len()));
        match names.get(name) {
            Some(Named::Pattern(group)) => return play(word, group.clone(), suffix),
            Some(Named::Instrument(instrument)) if instrument.pitch.is_none() => {
                return match suffix {
                    "" => Ok(Action::Choose(instrument.clone())),
                    _ => Err(word
                        .error(format!("`{name}` has no pitch of its own, so it cannot be played as a note"))
                        .help("give it a `pitch`, or put notes after its name")),
                };
            }
            _ => {}
        }
        let (head, length) = text.split_once(':').map_or((text, None), |(head, length)| (head, Some(length)));
        let slurred = head.strip_prefix('~');
        let pitch = pitch(slurred.unwrap_or(head), &mut self.octave);
        let drum = match names.get(head) {
            Some(Named::Instrument(instrument)) => instrument.pitch.map(|pitch| (instrument.clone(), pitch)),
            _ => None,
        };
        if pitch.is_none() && drum.is_none() && !matches!(head, "r" | "-") {
            let unknown =
                word.error(format!("`{head}` is not a note, or a pattern or an instrument from above"));
            return Err(match cartwright_base::closest(name, names.keys().map(String::as_str)) {
                Some(near) if near != name => unknown.help(format!("did you mean `{near}`?")),
                _ => unknown.help("notes look like `c4`, `f#5:8` and `bb:4.`, and `r` is a rest"),
            });
        }
        if let Some(length) = length {
            self.length = self.read_length(word, length)?;
        }
        let length = self.length;
        Ok(match (pitch, drum) {
            (Some(pitch), _) => Action::Note { pitch, is_slurred: slurred.is_some(), length },
            (_, Some((instrument, pitch))) => Action::Drum { instrument, pitch, length },
            _ if head == "r" => Action::Rest(length),
            _ => Action::Hold(length),
        })
    }

    fn read_length(&self, word: &Word, text: &str) -> Result<u32, Diagnostic> {
        if self.form == Form::Effect {
            return word.number("a length in frames", text, 1..=255);
        }
        let digits = text.trim_end_matches(['.', 't']);
        let (times, over) = match &text[digits.len()..] {
            "" => (1, 1),
            "." => (3, 2),
            ".." => (7, 4),
            "t" => (2, 3),
            _ => (0, 1),
        };
        let part = digits.parse::<u32>().ok().filter(|part| part.is_power_of_two() && *part <= 64);
        let exact = part.filter(|part| times > 0 && (WHOLE_NOTE * times).is_multiple_of(part * over));
        exact.map(|part| WHOLE_NOTE * times / (part * over)).ok_or_else(|| {
            word.error(format!("`{text}` is not a length"))
                .help("use 1, 2, 4, 8, 16, 32 or 64, with `.` for a dotted note or `t` for a triplet")
        })
    }
}

/// Reads what follows a pattern's name or a closing bracket: `+5`, `*2` or both, in either order.
fn play(word: &Word, group: Rc<Group>, mut suffix: &str) -> Result<Action, Diagnostic> {
    let (mut semitones, mut times) = (None, None);
    while let Some(sign) = suffix.chars().next() {
        let digits = suffix[sign.len_utf8()..].chars().take_while(char::is_ascii_digit).count();
        let (part, rest) = suffix.split_at(sign.len_utf8() + digits);
        match sign {
            '+' | '-' if semitones.is_none() => {
                semitones = Some(word.number("a transposition", part, -72..=72)?)
            }
            '*' if times.is_none() => times = Some(word.number("a count", &part[1..], 1..=255)?),
            _ => {
                return Err(word
                    .error(format!("`{suffix}` cannot follow a pattern or a bracket"))
                    .help("use `+5` or `-5` to transpose, and `*2` to repeat"));
            }
        }
        suffix = rest;
    }
    Ok(Action::Play { group, semitones: semitones.unwrap_or(0), times: times.unwrap_or(1) })
}
