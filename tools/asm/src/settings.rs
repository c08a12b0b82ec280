//! What both a flag and `OPT` can set.

use cartwright_base::Diagnostic;
use cartwright_object::{WarningFlags, parse_number};

use crate::limits::DEEPEST_RECURSION;
use crate::warnings;

#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) binary_digits: [u8; 2],
    pub(crate) pixel_digits: [u8; 4],
    pub(crate) pad_byte: u8,
    pub(crate) precision: u32,
    pub(crate) recursion_limit: usize,
    pub(crate) warnings: WarningFlags,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            binary_digits: *b"01",
            pixel_digits: *b"0123",
            pad_byte: 0,
            precision: 16,
            recursion_limit: 64,
            warnings: WarningFlags::default(),
        }
    }
}

impl Settings {
    /// Sets the option `b`, `g`, `p`, `Q`, `r` or `W`. An unknown warning's name gives only a warning.
    pub fn set(&mut self, option: char, value: &str) -> Result<(), Diagnostic> {
        let number = |text: &str, least: u64, most: u64| {
            parse_number(text).filter(|number| (least..=most).contains(number)).ok_or_else(|| {
                Diagnostic::error(format!("option `{option}` cannot be `{value}`"))
                    .help(format!("give a number from {least} to {most}"))
            })
        };
        match option {
            'b' => self.binary_digits = digits(option, value)?,
            'g' => self.pixel_digits = digits(option, value)?,
            'p' => self.pad_byte = number(value, 0, 255)? as u8,
            'Q' => self.precision = number(value.strip_prefix('.').unwrap_or(value), 1, 31)? as u32,
            'r' => self.recursion_limit = number(value, 0, u64::MAX)?.min(DEEPEST_RECURSION as u64) as usize,
            'W' if value.is_empty() => {
                return Err(Diagnostic::error("option `W` needs the name of a warning"));
            }
            'W' => self.warnings.add(value, warnings::ALL)?,
            _ => {
                let unknown = Diagnostic::error(format!("there is no option `{}`", option.escape_debug()));
                return Err(unknown.help("use one of `b`, `g`, `p`, `Q`, `r`, `W`"));
            }
        }
        Ok(())
    }

    /// `-w`
    pub fn silence_warnings(&mut self) {
        self.warnings.silence();
    }
}

fn digits<const N: usize>(option: char, value: &str) -> Result<[u8; N], Diagnostic> {
    let usable = |digits: &[u8; N]| {
        digits.iter().enumerate().all(|(index, digit)| {
            let usual_value = usize::from(digit.wrapping_sub(b'0'));
            (digit.is_ascii_alphanumeric() || b".#@".contains(digit))
                && (usual_value >= N || usual_value == index)
                && !digits[..index].contains(digit)
        })
    };
    value.as_bytes().try_into().ok().filter(usable).ok_or_else(|| {
        Diagnostic::error(format!("option `{option}` cannot be `{value}`")).help(format!(
            "give {N} different letters, digits, `.`, `#` or `@`; the digits below {N} keep their own values"
        ))
    })
}
