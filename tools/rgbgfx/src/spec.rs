//! The value of `-c`.

use std::path::PathBuf;
use std::str::FromStr;

use cartwright_gfx::Rgba;

use crate::palette_file::Format;

/// Up to four places, any of which may be a gap.
pub(crate) type GivenPalette = Vec<Option<Rgba>>;

#[derive(Clone, Debug, Default)]
pub(crate) enum Spec {
    #[default]
    Automatic,
    Embedded,
    /// The colour number of each shade, lightest first.
    Dmg([u8; 4]),
    Given(Vec<GivenPalette>),
    File(Format, PathBuf),
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        match lower.as_str() {
            "auto" => Ok(Self::Automatic),
            "embedded" => Ok(Self::Embedded),
            "dmg" => Ok(Self::Dmg([0, 1, 2, 3])),
            _ if text.starts_with('#') => {
                items(text, &[';', ':']).map(inline).collect::<Result<_, _>>().map(Self::Given)
            }
            _ if lower.starts_with("dmg=") => dmg(&lower["dmg=".len()..]).map(Self::Dmg),
            // Only the last `-c` counts, so a file's name and format are not judged yet.
            _ => Ok(match text.split_once(':') {
                Some((format, path)) => Self::File(Format(format.to_ascii_lowercase()), path.into()),
                None => Self::File(Format(String::new()), text.into()),
            }),
        }
    }
}

/// The items of a list, which may end in a separator.
fn items<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    let text = text.trim_end();
    text.strip_suffix(separators).unwrap_or(text).split(separators).map(str::trim)
}

fn inline(text: &str) -> Result<GivenPalette, String> {
    let colour = |text: &str| match text.strip_prefix('#') {
        Some(word) if word.eq_ignore_ascii_case("none") => Ok(None),
        Some(_) => text.parse().map(Some),
        None => {
            Err("write colours as #rgb, #rrggbb or #none, with `,` between them and `;` between palettes"
                .to_owned())
        }
    };
    let palette = items(text, &[',']).map(colour).collect::<Result<GivenPalette, _>>()?;
    if palette.len() > 4 {
        Err("a palette holds four colours; start another with `;`".to_owned())
    } else {
        Ok(palette)
    }
}

fn dmg(digits: &str) -> Result<[u8; 4], String> {
    let register = u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
    let register = register.ok_or("write two hex digits, as in dmg=E4")?;
    let number = |shade: u8| {
        (0..4).find(|number| register >> (2 * number) & 3 == shade).ok_or("use each of the four shades once")
    };
    Ok([number(0)?, number(1)?, number(2)?, number(3)?])
}
