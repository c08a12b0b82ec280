//! The numbers that a BDF font gives its glyphs, to characters.

use encoding_rs::Encoding;

#[derive(Clone, Copy)]
pub(super) enum Charset {
    Unicode,
    /// A number is the one or two bytes of its character in this encoding.
    Bytes(&'static Encoding),
    /// As `Bytes`, once the top bit of both bytes is set.
    Rows(&'static Encoding),
}

impl Charset {
    /// From X11's name, such as `ISO10646-1` or `JISX0208.1983-0`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Some(match name.split(['.', '-']).next()? {
            "" | "iso10646" | "unicode" | "iso646" | "ascii" => Self::Unicode,
            _ if name == "iso8859-1" => Self::Unicode,
            "jisx0208" => Self::Rows(encoding_rs::EUC_JP),
            "gb2312" => Self::Rows(encoding_rs::GBK),
            "ksc5601" | "ksx1001" => Self::Rows(encoding_rs::EUC_KR),
            "jisx0201" => Self::Bytes(encoding_rs::SHIFT_JIS),
            "big5" => Self::Bytes(encoding_rs::BIG5),
            _ => {
                let encoding = Encoding::for_label(name.trim_start_matches("microsoft-").as_bytes());
                Self::Bytes(encoding.filter(|encoding| encoding.is_single_byte())?)
            }
        })
    }

    pub fn character(self, number: u32) -> Option<char> {
        let (encoding, number) = match self {
            Self::Unicode => return char::from_u32(number),
            Self::Bytes(encoding) => (encoding, number),
            Self::Rows(encoding) => (encoding, number | 0x8080),
        };
        let bytes = u16::try_from(number).ok()?.to_be_bytes();
        let text = encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[usize::from(bytes[0] == 0)..])?;
        text.parse().ok()
    }

    /// What macOS and Linux type for the same JIS glyph. `encoding_rs` gives what Windows types.
    pub fn twin(self, character: char) -> Option<char> {
        const TWINS: [(char, char); 4] = [
            ('\u{FF5E}', '\u{301C}'),
            ('\u{FF0D}', '\u{2212}'),
            ('\u{2015}', '\u{2014}'),
            ('\u{2225}', '\u{2016}'),
        ];
        let is_jis = matches!(self, Self::Rows(encoding) if encoding == encoding_rs::EUC_JP);
        TWINS.iter().find(|(windows, _)| is_jis && *windows == character).map(|&(_, twin)| twin)
    }
}
