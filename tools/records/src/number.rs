//! Numbers as people and spreadsheets write them.

/// A number, and the other thing that it may mean: `1,250` is 1.25 or 1250.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    pub value: f64,
    pub if_grouped: Option<f64>,
}

/// A whole number in decimal, or after `0x` or `$` in hexadecimal, or after `0b` or `%` in binary.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let (sign, text) = split_sign(text);
    let prefixes = [("0x", 16), ("0X", 16), ("$", 16), ("0b", 2), ("0B", 2), ("%", 2), ("", 10)];
    let (digits, radix) =
        prefixes.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))?;
    let digits = Some(digits).filter(|digits| !digits.starts_with(['+', '-']))?;
    Some(sign * i64::from_str_radix(digits, radix).ok()?)
}

fn split_sign(text: &str) -> (i64, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(crate) fn read(text: &str) -> Option<Reading> {
    if let Some(whole) = integer(text) {
        return Some(Reading { value: whole as f64, if_grouped: None });
    }
    let (sign, text) = split_sign(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_decimal_mark = |&at: &usize| !mantissa[..at].contains(&mantissa[at..=at]);
    let (whole, fraction) = match mantissa.rfind(['.', ',']).filter(is_decimal_mark) {
        Some(at) => (&mantissa[..at], &mantissa[at + 1..]),
        None => (mantissa, ""),
    };
    let whole = if is_digits(whole) { whole.to_owned() } else { ungroup(whole)? };
    if !is_digits(fraction) {
        return None;
    }
    let signed = |digits: String| digits.parse::<f64>().ok().map(|size| size * sign as f64);
    let if_grouped = if fraction.is_empty() { None } else { ungroup(text).and_then(signed) };
    Some(Reading { value: signed(format!("{whole}.{fraction}e{exponent}"))?, if_grouped })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `12 345` or `1,234,567`.
fn ungroup(text: &str) -> Option<String> {
    let is_mark = |letter: &char| letter.is_whitespace() || ".,'’_".contains(*letter);
    let groups: Vec<_> = text.split(text.chars().find(is_mark)?).collect();
    let (first, rest) = groups.split_first()?;
    let well_formed = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.iter().all(|group| group.len() == 3);
    Some(groups.concat()).filter(|digits| well_formed && is_digits(digits))
}
