//! What a typewriter has for the characters that word processors put in.

/// `None` if the character has no plain form, and an empty text if it does not show.
pub(super) fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' | '´' => "'",
        '“' | '”' | '„' | '‟' | '″' => "\"",
        '…' => "...",
        '‐'..='―' | '−' => "-",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        // A soft hyphen, a space of no width, a word joiner and a byte order mark.
        '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => "",
        _ if character != ' ' && character.is_whitespace() => " ",
        _ => return None,
    })
}

/// Whether a line must not be broken at this space.
pub(super) fn is_no_break(space: char) -> bool {
    matches!(space, '\u{A0}' | '\u{2007}' | '\u{202F}')
}
