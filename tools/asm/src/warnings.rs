//! The assembler's named warnings.

use cartwright_object::Warning;
use cartwright_object::WarningGroup::{All, Default, Everything, Extra};

macro_rules! warnings {
    ($($constant:ident = $warning:expr;)*) => {
        $(pub const $constant: Warning = $warning;)*
        pub const ALL: &[Warning] = &[$($constant),*];
    };
}

warnings! {
    ASSERT = Warning::new("assert", Default);
    BACKWARDS_FOR = Warning::new("backwards-for", All);
    BUILTIN_ARGS = Warning::new("builtin-args", All);
    CHARMAP_REDEF = Warning::new("charmap-redef", All);
    DIV = Warning::new("div", Everything);
    EMPTY_DATA = Warning::new("empty-data-directive", All);
    EMPTY_MACRO_ARG = Warning::new("empty-macro-arg", Extra);
    EMPTY_STRRPL = Warning::new("empty-strrpl", All);
    EXPORT_UNDEFINED = Warning::new("export-undefined", All);
    LARGE_CONSTANT = Warning::new("large-constant", Default);
    MACRO_SHIFT = Warning::new("macro-shift", Extra);
    NESTED_COMMENT = Warning::new("nested-comment", Default);
    NUMERIC_STRING = Warning::new("numeric-string", Everything).at_level(1, 1);
    OBSOLETE = Warning::new("obsolete", Default);
    PURGE_EXPORTED = Warning::new("purge", Default).at_level(1, 2);
    PURGE_LABEL = Warning::new("purge", All).at_level(2, 2);
    SHIFT = Warning::new("shift", Everything);
    SHIFT_AMOUNT = Warning::new("shift-amount", Everything);
    TRUNCATED = Warning::new("truncation", Default).at_level(1, 1);
    SIGN_LOST = Warning::new("truncation", Extra).at_level(2, 1);
    UNMAPPED_CHAR = Warning::new("unmapped-char", Default).at_level(1, 1);
    EMPTY_CHARMAP = Warning::new("unmapped-char", All).at_level(2, 1);
    UNMATCHED_DIRECTIVE = Warning::new("unmatched-directive", Extra);
    UNTERMINATED_LOAD = Warning::new("unterminated-load", Extra);
    USER = Warning::new("user", Default);
}
