//! Command lines as RGBDS's programs read them: `getopt_long_only`, with `@file` for more arguments.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, DiskFiles, Files};
use cartwright_object::parse_number;

const DEEPEST_AT_FILE: usize = 32;
const MOST_AT_FILES: usize = 4096;

pub struct Flag<Action> {
    pub short: Option<char>,
    /// Empty if it has none.
    pub long: &'static str,
    /// What the help calls its value; empty if it takes none.
    pub value: &'static str,
    pub help: &'static str,
    pub action: Action,
}

/// A flag's value, or an operand.
#[derive(Clone, Default)]
pub struct Value(pub OsString);

impl Value {
    pub fn text(&self) -> Cow<'_, str> {
        self.0.to_string_lossy()
    }

    pub fn path(&self) -> PathBuf {
        self.0.clone().into()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.as_encoded_bytes().to_vec()
    }

    pub fn number<T: TryFrom<u64>>(&self) -> Result<T, Diagnostic> {
        parse_number(&self.text()).and_then(|number| number.try_into().ok()).ok_or_else(|| {
            let most = u64::MAX >> (64 - 8 * size_of::<T>());
            Diagnostic::error(format!("`{}` is not a number from 0 to {most}", self.text()))
                .help("write it as `42`, `0x2A`, `0o52` or `0b101010`")
        })
    }
}

/// A flag, by its index, with its value; or else an operand.
pub type Argument = (Option<usize>, Value);

/// The short name, the long name and whether there is a value.
pub type Spelling = (Option<char>, &'static str, bool);

pub fn parse(flags: &[Spelling], words: Vec<OsString>) -> Result<Vec<Argument>, Diagnostic> {
    let mut parser = Parser { flags, found: Vec::new(), at_files: 0 };
    parser.words(words, 0).map(|()| parser.found)
}

struct Parser<'a> {
    flags: &'a [Spelling],
    found: Vec<Argument>,
    at_files: usize,
}

type Words = std::vec::IntoIter<OsString>;

impl Parser<'_> {
    fn words(&mut self, words: Vec<OsString>, depth: usize) -> Result<(), Diagnostic> {
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text == "-" || text == "--" {
                // Both end the flags, and a lone dash is an operand as well.
                let dash = (text == "-").then(|| word.clone());
                self.found.extend(dash.into_iter().chain(words.by_ref()).map(|word| (None, Value(word))));
            } else if let Some(rest) = text.strip_prefix('-') {
                if !self.long(rest, &mut words)? {
                    self.shorts(rest, &mut words)?;
                }
            } else if let Some(path) = text.strip_prefix('@') {
                self.at_file(Path::new(path), depth)?;
            } else {
                self.found.push((None, Value(word)));
            }
        }
        Ok(())
    }

    fn at_file(&mut self, path: &Path, depth: usize) -> Result<(), Diagnostic> {
        self.at_files += 1;
        if depth >= DEEPEST_AT_FILE || self.at_files > MOST_AT_FILES {
            let message = format!(
                "`@{}` is past the limit of {MOST_AT_FILES} argument files, {DEEPEST_AT_FILE} deep",
                path.display()
            );
            return Err(Diagnostic::error(message).help("look for one that names itself"));
        }
        let text = DiskFiles::default().require(path, None)?.text()?;
        let lines = text.as_str().split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
        self.words(lines.flat_map(str::split_ascii_whitespace).map(OsString::from).collect(), depth + 1)
    }

    /// A long name may follow one dash or two, and may be cut short. Returns false if this is short flags instead.
    fn long(&mut self, rest: &str, words: &mut Words) -> Result<bool, Diagnostic> {
        let (two_dashes, rest) = rest.strip_prefix('-').map_or((false, rest), |rest| (true, rest));
        let (name, attached) = rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
        let starting: Vec<usize> =
            (0..self.flags.len()).filter(|&index| self.flags[index].1.starts_with(name)).collect();
        let exact = starting.iter().copied().find(|&index| self.flags[index].1 == name);
        let is_short =
            !two_dashes && name.len() == 1 && self.flags.iter().any(|flag| flag.0 == name.chars().next());
        let index = match (exact, &starting[..]) {
            (Some(index), _) | (None, &[index]) if !is_short && !name.is_empty() => index,
            _ if !two_dashes => return Ok(false),
            (_, []) => {
                let known = self.flags.iter().map(|flag| format!("--{}", flag.1));
                return Err(Diagnostic::error(format!("there is no flag `--{name}`"))
                    .suggest(&format!("--{name}"), known));
            }
            _ => {
                let choices: Vec<_> =
                    starting.iter().map(|&index| format!("`--{}`", self.flags[index].1)).collect();
                return Err(Diagnostic::error(format!("`--{name}` is ambiguous"))
                    .help(format!("write {}", choices.join(" or "))));
            }
        };
        if attached.is_some() && !self.flags[index].2 {
            return Err(Diagnostic::error(format!("`--{name}` takes no value"))
                .help("remove the `=` and what follows"));
        }
        self.push(index, attached, words).map(|()| true)
    }

    fn shorts(&mut self, rest: &str, words: &mut Words) -> Result<(), Diagnostic> {
        let mut letters = rest.chars();
        while let Some(letter) = letters.next() {
            let index = self.flags.iter().position(|flag| flag.0 == Some(letter)).ok_or_else(|| {
                Diagnostic::error(format!("there is no flag `-{letter}`")).help("`--help` lists them all")
            })?;
            if self.flags[index].2 {
                return self.push(index, Some(letters.as_str()).filter(|value| !value.is_empty()), words);
            }
            self.push(index, None, words)?;
        }
        Ok(())
    }

    fn push(&mut self, index: usize, attached: Option<&str>, words: &mut Words) -> Result<(), Diagnostic> {
        let (short, long, takes_value) = self.flags[index];
        let value = if takes_value {
            attached.map(OsString::from).or_else(|| words.next())
        } else {
            Some(OsString::new())
        };
        let value = value.ok_or_else(|| {
            let name = short.map_or(long.to_owned(), String::from);
            Diagnostic::error(format!("`-{name}` needs a value")).help("write it after the flag")
        })?;
        self.found.push((Some(index), Value(value)));
        Ok(())
    }
}
