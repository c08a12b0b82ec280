//! Numbers as flags and options spell them.

/// Reads decimal, or hexadecimal, octal or binary after `$`, `&`, `%`, `0x`, `0o` or `0b`.
pub fn parse_number(text: &str) -> Option<u64> {
    let text = text.trim_start_matches([' ', '\t']).to_ascii_lowercase();
    let (digits, radix) = [("$", 16), ("0x", 16), ("&", 8), ("0o", 8), ("%", 2), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))
        .unwrap_or((&text, 10));
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}
