//! A file's bytes or text, with the path that messages show for it.

use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::{Diagnostic, PixelRect, Place};

/// A file that has been read. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    path: Arc<Path>,
    bytes: Arc<[u8]>,
}

impl SourceFile {
    pub fn new(path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { path: path.as_ref().into(), bytes: bytes.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The extension in lower case, or an empty string.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark. The mark is dropped; line endings are kept.
    pub fn text(&self) -> Result<SourceText, Diagnostic> {
        String::from_utf8(self.utf8()?).map(|text| SourceText::new(&self.path, text)).map_err(|error| {
            let start = error.utf8_error().valid_up_to();
            let shown = SourceText::new(&self.path, String::from_utf8_lossy(error.as_bytes()));
            Diagnostic::error("this file is not UTF-8 text")
                .at(shown.span(start..start + 1))
                .help("save it again with the encoding UTF-8")
        })
    }

    /// The bytes of [`text`](Self::text), unchecked, for a reader that needs only some of them to be UTF-8.
    #[doc(hidden)]
    pub fn utf8(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut utf8 = Vec::with_capacity(self.bytes.len());
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.bytes())
            .read_to_end(&mut utf8)
            .map_err(|error| Diagnostic::error(format!("cannot read this text: {error}")).at(self.whole()))?;
        Ok(utf8)
    }

    /// The file with new text in place of some ranges of its [`utf8`](Self::utf8), which must not overlap.
    /// The new text takes the file's encoding and line endings.
    #[doc(hidden)]
    pub fn spliced(&self, mut splices: Vec<(Range<usize>, String)>) -> Result<Self, Diagnostic> {
        let old = self.utf8()?;
        let ending = match old.iter().position(|&byte| byte == b'\r') {
            Some(at) if old[at..].starts_with(b"\r\n") => "\r\n",
            Some(_) => "\r",
            None => "\n",
        };
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut new, mut copied) = (Vec::new(), 0);
        for (range, text) in splices {
            new.extend(&old[copied..range.start]);
            new.extend(text.replace("\r\n", "\n").replace('\n', ending).bytes());
            copied = range.end;
        }
        new.extend(&old[copied..]);
        let utf16 = |bytes_of: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", String::from_utf8_lossy(&new)).encode_utf16().flat_map(bytes_of).collect()
        };
        let bytes = match self.bytes() {
            [0xFF, 0xFE, ..] => utf16(u16::to_le_bytes),
            [0xFE, 0xFF, ..] => utf16(u16::to_be_bytes),
            [0xEF, 0xBB, 0xBF, ..] => ["\u{feff}".as_bytes(), &new].concat(),
            _ => new,
        };
        Ok(Self::new(&self.path, bytes))
    }

    pub fn whole(&self) -> Place {
        Place::File(self.path.clone())
    }

    pub fn region(&self, rect: PixelRect) -> Place {
        Place::Pixels(self.path.clone(), rect)
    }

    /// A spreadsheet cell. `row` and `column` count from 0 and are shown as `A1`.
    pub fn cell(&self, sheet: Option<&str>, row: u32, column: u32) -> Place {
        Place::Cell { path: self.path.clone(), sheet: sheet.map(Arc::from), row, column }
    }

    /// A place that its own editor knows by name, such as `object 12 "chest"` or `pattern 3, row 16`.
    pub fn part(&self, description: impl Into<Arc<str>>) -> Place {
        Place::Part(self.path.clone(), description.into())
    }
}

/// A decoded text file. Cloning it, and making a [`Place`] in it, is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceText {
    path: Arc<Path>,
    text: Arc<str>,
}

impl SourceText {
    pub fn new(path: impl AsRef<Path>, text: impl Into<Arc<str>>) -> Self {
        Self { path: path.as_ref().into(), text: text.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// A range of bytes, clamped to the text and widened to whole characters.
    pub fn span(&self, range: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end.clamp(start, self.text.len()));
        Place::Span(self.clone(), start..end)
    }

    /// The line and column, both from 1, of a byte offset on a character boundary.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
        (line + 1, self.text[self.line_start(offset)..offset].chars().count() + 1)
    }

    pub(crate) fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }
}
