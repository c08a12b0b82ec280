//! The `[publish]` table: what `cartwright export` says about the game. None of it reaches the ROM.

use std::fmt;
use std::path::Path;

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Files, SourceFile};
use cartwright_gfx::Picture;
use serde::Deserialize;
use toml::Spanned;

use super::{Manifest, project_path};
use crate::Project;

/// Where scenarios keep the screens that they expect.
const TESTED_SCREENS: &str = "tests/screens";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table `[publish]`")]
pub(super) struct Table {
    title: Option<String>,
    author: Option<String>,
    description: Option<String>,
    notices: Option<String>,
    id: Option<String>,
    background: Option<Rgb>,
    foreground: Option<Rgb>,
    accent: Option<Rgb>,
    screenshots: Option<Vec<Spanned<String>>>,
}

/// What the maker has chosen. Text that is blank counts as left out.
#[derive(Default)]
pub struct Publishing {
    pub title: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    pub notices: Option<String>,
    pub id: Option<String>,
    pub background: Option<Rgb>,
    pub foreground: Option<Rgb>,
    pub accent: Option<Rgb>,
}

/// Written `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = serde::de::value::Error;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let hex = written.trim().trim_start_matches('#');
        let digits: Option<Vec<_>> = hex.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit * 0x11))),
            Some(six) if six.len() == 6 => Ok(Self([0, 2, 4].map(|at| six[at] << 4 | six[at + 1]))),
            _ => Err(serde::de::Error::invalid_value(
                serde::de::Unexpected::Str(&written),
                &"a colour in hexadecimal, such as \"#20304a\"",
            )),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Project {
    #[doc(hidden)]
    pub fn publishing(&self) -> Result<Publishing, Diagnostics> {
        let Table { title, author, description, notices, id, background, foreground, accent, .. } =
            Manifest::read(&DiskFiles::new(self.root()))?.publish;
        Ok(Publishing { title, author, description, notices, id, background, foreground, accent })
    }

    /// The PNG files that the manifest lists. Without a list, those that the scenarios expect.
    #[doc(hidden)]
    pub fn screenshots(&self) -> Result<Vec<SourceFile>, Diagnostics> {
        let files = DiskFiles::new(self.root());
        let Manifest { text, publish, .. } = Manifest::read(&files)?;
        let named: Vec<_> = match publish.screenshots {
            Some(list) => {
                list.iter().map(|path| (project_path(path.get_ref()), Some(text.span(path.span())))).collect()
            }
            None => {
                files.search(Path::new(TESTED_SCREENS), "png").into_iter().map(|path| (path, None)).collect()
            }
        };
        let read = |(path, place): (std::path::PathBuf, Option<_>)| {
            let file = files.require(&path, place.as_ref())?;
            match Picture::png_size(&file) {
                Some(_) => Ok(file),
                None => Err(Diagnostic::error("this screenshot is not a PNG image")
                    .at(file.whole())
                    .help("save it as PNG; `cartwright run --screenshot` makes one")),
            }
        };
        let mut found = Diagnostics::new();
        let screenshots = named.into_iter().filter_map(|entry| found.absorb(read(entry))).collect();
        found.into_result().map(|_| screenshots)
    }
}
