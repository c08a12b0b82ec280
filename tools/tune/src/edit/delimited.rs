//! Where each cell of a CSV file is, so that one can be changed and the rest kept byte for byte.

use std::ops::Range;

use super::{line_ending, spliced};

pub const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];

pub struct Grid<'a> {
    text: &'a str,
    pub separator: char,
    /// Numbered as a spreadsheet shows them, empty lines included.
    rows: Vec<Vec<Range<usize>>>,
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        let (mut rows, mut row, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
        let mut letters = text.char_indices().peekable();
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' if is_quoted => is_quoted = letters.next_if(|&(_, next)| next == '"').is_some(),
                '"' => is_quoted = at == start,
                _ if is_quoted => {}
                '\r' | '\n' => {
                    row.push(start..at);
                    rows.push(std::mem::take(&mut row));
                    let second = letters.next_if(|&(_, next)| (letter, next) == ('\r', '\n'));
                    start = second.map_or(at, |(at, _)| at) + 1;
                }
                _ if letter == separator => {
                    row.push(start..at);
                    start = at + 1;
                }
                _ => {}
            }
        }
        if start < text.len() || !row.is_empty() {
            row.push(start..text.len());
            rows.push(row);
        }
        Self { text, separator, rows }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Without the spaces and quotation marks around it.
    pub fn get(&self, row: usize, column: usize) -> &str {
        let cell = self.rows.get(row).and_then(|cells| cells.get(column));
        cell.map_or("", |cell| self.text[cell.clone()].trim().trim_matches('"').trim())
    }

    /// The whole text with one cell changed. The row after the last is added.
    pub fn with(&self, row: usize, column: usize, value: &str) -> String {
        let Some(cells) = self.rows.get(row) else {
            let ending = line_ending(self.text);
            let closed = if self.text.ends_with(['\n', '\r']) { "" } else { ending };
            return Grid::new(&[self.text, closed, ending].concat(), self.separator).with(
                self.height(),
                column,
                value,
            );
        };
        let quoted = || format!("\"{}\"", value.replace('"', "\"\""));
        let needs_quotes = value.contains([self.separator, '"', '\n', '\r']);
        let splice = match cells.get(column) {
            Some(cell) if needs_quotes || self.text[cell.clone()].starts_with('"') => {
                (cell.clone(), quoted())
            }
            Some(cell) => {
                let padded = &self.text[cell.clone()];
                let start = cell.end - padded.trim_start().len();
                (start..start + padded.trim().len(), value.to_owned())
            }
            None if value.is_empty() => return self.text.to_owned(),
            None => {
                let end = cells.last().map_or(0, |last| last.end);
                let gap = self.separator.to_string().repeat(column + 1 - cells.len());
                (end..end, gap + &if needs_quotes { quoted() } else { value.to_owned() })
            }
        };
        spliced(self.text, vec![splice])
    }
}

#[cfg(test)]
mod tests {
    use super::Grid;

    #[test]
    fn one_cell_changes_and_nothing_else() {
        for (text, separator, (row, column), value, expected) in [
            ("a,b\r\n\r\n1,2\r\n", ',', (2, 1), "7", "a,b\r\n\r\n1,7\r\n"),
            ("a;b\r1,5;  2 ;x", ';', (1, 1), "30", "a;b\r1,5;  30 ;x"),
            ("\"x\n\"\"y,\",1\n\"2\",3", ',', (1, 0), "4", "\"x\n\"\"y,\",1\n\"4\",3"),
            ("a,b,c\n1\n", ',', (1, 2), "say \"hi\", go", "a,b,c\n1,,\"say \"\"hi\"\", go\"\n"),
            ("5\" nail,é\n1,", ',', (1, 1), "2", "5\" nail,é\n1,2"),
            ("a\tb\r\n1\t2", '\t', (2, 1), "3", "a\tb\r\n1\t2\r\n\t3\r\n"),
        ] {
            assert_eq!(Grid::new(text, separator).with(row, column, value), expected);
        }
    }
}
