//! The formats of `{format:symbol}` and `STRFMT`.

use std::io::Write;

use crate::assembler::Assembler;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format {
    sign: Option<u8>,
    exact: bool,
    left: bool,
    zeros: bool,
    width: usize,
    decimals: Option<usize>,
    precision: Option<usize>,
    /// `None` in a plain `{symbol}`.
    kind: Option<u8>,
}

impl Format {
    pub const REMEDY: &str =
        "write sign, `#`, `-`, `0`, width, `.decimals`, `qN` in that order, then one of `duxXbofs`";

    /// The format that `text` starts with, and how many bytes were read.
    pub fn parse(text: &[u8]) -> (Option<Self>, usize) {
        fn one_of(rest: &mut &[u8], bytes: &[u8]) -> Option<u8> {
            let first = *rest.first().filter(|first| bytes.contains(first))?;
            *rest = &rest[1..];
            Some(first)
        }
        fn number(rest: &mut &[u8]) -> usize {
            std::iter::from_fn(|| one_of(rest, b"0123456789"))
                .fold(0, |sum, digit| sum.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
        }
        let rest = &mut &*text;
        let format = Self {
            sign: one_of(rest, b"+ "),
            exact: one_of(rest, b"#").is_some(),
            left: one_of(rest, b"-").is_some(),
            zeros: one_of(rest, b"0").is_some(),
            width: number(rest),
            decimals: one_of(rest, b".").map(|_| number(rest)),
            precision: one_of(rest, b"q").map(|_| number(rest)),
            kind: one_of(rest, b"duxXbofs"),
        };
        (format.kind.map(|_| format), text.len() - rest.len())
    }

    /// Pads what `out` holds from `start` on; zeros go after its first `prefix` bytes.
    fn pad(self, out: &mut Vec<u8>, start: usize, prefix: usize) {
        let missing = self.width.saturating_sub(out.len() - start);
        let (at, filler) = match self {
            _ if missing == 0 => return,
            Self { left: true, .. } => (out.len(), b' '),
            Self { zeros: true, .. } => (start + prefix, b'0'),
            _ => (start, b' '),
        };
        out.splice(at..at, std::iter::repeat_n(filler, missing));
    }
}

/// Spells `text` as the inside of a string literal, with a backslash before each of `also` as well.
pub fn escape(text: &[u8], also: &[u8], out: &mut Vec<u8>) {
    for &byte in text {
        match byte {
            b'\n' => out.extend(b"\\n"),
            b'\r' => out.extend(b"\\r"),
            b'\t' => out.extend(b"\\t"),
            0 => out.extend(b"\\0"),
            _ if b"\\\"{".contains(&byte) || also.contains(&byte) => out.extend([b'\\', byte]),
            _ => out.push(byte),
        }
    }
}

impl Assembler<'_> {
    pub fn format_text(&mut self, format: Format, text: &[u8], out: &mut Vec<u8>) {
        let Format { exact, left, width, kind, .. } = format;
        let usable = Format { exact, left, width, kind: kind.map(|_| b's'), ..Format::default() };
        if format != usable {
            self.error(
                "this format is for a number, not a string",
                "use only `#`, `-` and a width before `s`",
            );
        }
        if self.allow_string(width.saturating_add(out.len())) {
            let start = out.len();
            if exact {
                escape(text, b"", out)
            } else {
                out.extend_from_slice(text)
            }
            usable.pad(out, start, 0);
        }
    }

    pub fn format_number(&mut self, format: Format, value: i32, out: &mut Vec<u8>) {
        let (kind, exact) = format.kind.map_or((b'X', true), |kind| (kind, format.exact));
        if kind == b's' {
            self.error("this format is for a string, not a number", "end it with one of `duxXbof`");
        } else if exact && matches!(kind, b'd' | b'u') {
            self.error("a decimal number has no prefix for `#` to add", "remove the `#`");
        } else if kind != b'f' && (format.decimals.is_some() || format.precision.is_some()) {
            self.error("only the format `f` has decimals and a precision", "remove them, or end it with `f`");
        }
        if !self.allow_string(format.width.saturating_add(out.len())) {
            return;
        }
        let start = out.len();
        let negative = value < 0 && matches!(kind, b'd' | b'f');
        let magnitude = if negative { value.unsigned_abs() } else { value as u32 };
        out.extend(if negative { Some(b'-') } else { format.sign });
        match kind {
            b'x' | b'X' if exact => out.push(b'$'),
            b'b' if exact => out.push(b'%'),
            b'o' if exact => out.push(b'&'),
            _ => {}
        }
        let prefix = out.len() - start;
        // Writing to a vector cannot fail.
        let _ = match kind {
            b'x' => write!(out, "{magnitude:x}"),
            b'X' => write!(out, "{magnitude:X}"),
            b'b' => write!(out, "{magnitude:b}"),
            b'o' => write!(out, "{magnitude:o}"),
            b'f' => {
                let (decimals, precision) = self.fixed_point_layout(format);
                let suffix = if exact { format!("q{precision}") } else { String::new() };
                write!(out, "{:.decimals$}{suffix}", f64::from(magnitude) / f64::from(1u32 << precision))
            }
            _ => write!(out, "{magnitude}"),
        };
        format.pad(out, start, prefix);
    }

    fn fixed_point_layout(&mut self, format: Format) -> (usize, usize) {
        let decimals = format.decimals.unwrap_or(5);
        if decimals > 255 {
            self.error("this format has too many decimals", "ask for 255 at the most");
        }
        let precision = format.precision.filter(|precision| (1..=31).contains(precision));
        if precision != format.precision {
            self.error("this format's precision is out of range", "follow `q` with a number from 1 to 31");
        }
        (decimals.min(255), precision.unwrap_or(self.settings.precision as usize))
    }
}
