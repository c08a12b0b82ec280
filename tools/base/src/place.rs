//! Where in a user's file something is, in the terms of the editor that made the file.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::SourceText;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// Made by the methods of [`SourceFile`](crate::SourceFile) and [`SourceText`].
#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    File(Arc<Path>),
    Span(SourceText, Range<usize>),
    Pixels(Arc<Path>, PixelRect),
    Cell { path: Arc<Path>, sheet: Option<Arc<str>>, row: u32, column: u32 },
    Part(Arc<Path>, Arc<str>),
}

impl Place {
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::File(path.as_ref().into())
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Span(text, _) => text.path(),
            Self::File(path) | Self::Pixels(path, _) | Self::Cell { path, .. } | Self::Part(path, _) => path,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path().display())?;
        match self {
            Self::File(_) => Ok(()),
            Self::Span(text, range) => {
                let (line, column) = text.position(range.start);
                write!(f, ":{line}:{column}")
            }
            Self::Pixels(_, PixelRect { x, y, width: ..=1, height: ..=1 }) => write!(f, ", pixel ({x}, {y})"),
            Self::Pixels(_, PixelRect { x, y, width, height }) => {
                let last = |start: u32, length: u32| start.saturating_add(length.saturating_sub(1));
                write!(f, ", pixels ({x}, {y}) to ({}, {})", last(*x, *width), last(*y, *height))
            }
            Self::Cell { sheet, row, column, .. } => {
                if let Some(sheet) = sheet {
                    write!(f, ", sheet \"{sheet}\"")?;
                }
                write!(f, ", cell {}{}", column_letters(*column), u64::from(*row) + 1)
            }
            Self::Part(_, description) => write!(f, ", {description}"),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn column_letters(column: u32) -> String {
    let mut letters = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    letters.push(char::from(b'A' + (column % 26) as u8));
    letters
}
