//! From what a text says to glyphs and inserts with their widths.

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::text::{RICH_INSERT, RICH_PAUSE, RICH_SPEED};
use cartwright_interface::word::NumberType;

use super::glyphs::{Choice, Glyph};
use super::translate::Said;
use super::wrap::{Item, Mark, Shaped, Unit};
use super::{RichTypesetter, Set, SetInsert};
use crate::code::{Insert, Lookup, Piece, Quote, TableCell, Text, Value};
use crate::text::plain::plain_form;

const USUAL_SPEED: u8 = 1;

/// The most that an insert can take, in one language.
#[derive(Clone, Copy, Default)]
pub(super) struct Inserted {
    pub pixels: usize,
    pub is_tall: bool,
    /// Those of the font's first page, and those that may be of any.
    first_glyphs: usize,
    other_glyphs: usize,
}

/// A table's column, as texts to be put into others.
pub(super) struct InsertedColumn {
    /// For each row, and then an empty one.
    texts: Vec<usize>,
    /// For each language: the most that a row takes, and where the widest is written.
    most: Vec<(Inserted, Option<Place>)>,
}

impl Inserted {
    fn of(glyphs: &[Glyph], count: usize) -> Self {
        let pixels = count * glyphs.iter().map(|glyph| glyph.width).max().unwrap_or(0);
        Self {
            pixels,
            is_tall: glyphs.iter().any(|glyph| glyph.is_tall),
            first_glyphs: count,
            other_glyphs: 0,
        }
    }
}

/// The values that the engine spells out for a text, in order, each with its quotation's place among the text's.
fn spelt_out(text: &Text) -> impl Iterator<Item = (usize, &str, &Insert, &Place)> {
    let quotes =
        text.style.name.iter().chain(text.quotes.iter().filter(|_| text.whole_cell().is_none())).enumerate();
    let all = quotes.flat_map(|(index, quote)| {
        quote.values.iter().map(move |(key, insert)| (index, &**key, insert, &quote.place))
    });
    all.filter(|(_, _, insert, _)| !matches!(insert, Insert::Constant(_)))
}

impl<'a> RichTypesetter<'a> {
    pub(super) fn inserts<'t>(&mut self, text: &'t Text) -> Set<Vec<SetInsert<'t>>> {
        for language in 0..self.translators.len() {
            let mut bytes = [0; 2];
            for (_, _, insert, place) in spelt_out(text) {
                let Inserted { first_glyphs, other_glyphs, .. } = self.measure(insert, language, place)?;
                bytes = [0, 1].map(|extra| bytes[extra] + first_glyphs + (1 + extra) * other_glyphs + 1);
            }
            for (most, bytes) in
                self.most_inserted.iter_mut().zip(bytes).filter(|(most, bytes)| *bytes > most.0)
            {
                *most = (bytes, text.place().cloned());
            }
        }
        let set = |(_, _, insert, _): (_, _, &'t Insert, _)| match insert {
            Insert::Number(value, kind) => Some(SetInsert::Number(value, *kind)),
            Insert::Name(value, _) => Some(SetInsert::Name(value)),
            Insert::Text(cell) => {
                Some(SetInsert::Cell(cell, self.inserted_columns[&key_of(cell)].texts.clone()))
            }
            Insert::Constant(_) => None,
        };
        Ok(spelt_out(text).filter_map(set).collect())
    }

    pub(super) fn name(&mut self, length: usize, place: &Place) -> Inserted {
        Inserted::of(self.glyphs.letters(self.letters, place), length)
    }

    fn measure(&mut self, insert: &Insert, language: usize, place: &Place) -> Set<Inserted> {
        Ok(match insert {
            Insert::Constant(_) => Inserted::default(),
            Insert::Name(_, length) => self.name(*length, place),
            Insert::Text(cell) => {
                if !self.inserted_columns.contains_key(&key_of(cell)) {
                    let column = self.insert_column(cell)?;
                    self.inserted_columns.insert(key_of(cell), column);
                }
                self.inserted_columns[&key_of(cell)].most[language].0
            }
            Insert::Number(value, kind) => {
                let in_table = if let Value::Lookup(lookup) = value
                    && let Lookup::Cell(cell) = &**lookup
                {
                    self.cells(cell).iter().map(|cell| cell.number.abs()).max()
                } else {
                    None
                };
                let digits = in_table.unwrap_or(*kind.range().end()).to_string().len();
                let mut inserted = Inserted::of(self.glyphs.digits(place), digits);
                if let Some(minus) = (*kind == NumberType::Signed).then(|| self.glyphs.minus(place)).flatten()
                {
                    (inserted.pixels, inserted.first_glyphs) = (inserted.pixels + minus.width, digits + 1);
                }
                inserted
            }
        })
    }

    /// A text may be too wide only because of one row that is put into it.
    pub(super) fn cite_widest(&self, problem: Diagnostic, text: &Text, language: usize) -> Diagnostic {
        let widest = spelt_out(text).filter(|_| problem.message().contains("pixels")).filter_map(
            |(_, _, insert, _)| match insert {
                Insert::Text(cell) => self.inserted_columns.get(&key_of(cell))?.most[language].1.clone(),
                _ => None,
            },
        );
        Vec::from_iter(widest)
            .into_iter()
            .fold(problem, |problem, place| problem.related("the widest text that is put into it", place))
    }

    fn insert_column(&mut self, column: &TableCell) -> Set<InsertedColumn> {
        let (mut indices, mut most) = (Vec::new(), vec![(Inserted::default(), None); self.translators.len()]);
        for cell in self.cells(column) {
            let mut versions = Vec::new();
            for (language, (most, widest)) in most.iter_mut().enumerate() {
                let said = self.translators[language].cell(cell);
                let shaped = self.shape_said(&said, language, None, None)?;
                if shaped.units().count() < shaped.items.len() {
                    return Err(Diagnostic::error(
                        "this text has a line break, but it is put into a line of another",
                    )
                    .at(said.place.clone())
                    .related("here", column.place.clone())
                    .help("remove the break, or `say` the cell with nothing round it"));
                }
                let marks: Vec<_> = shaped.units().flat_map(|unit| unit.marks.clone()).collect();
                let pixels = shaped.units().map(|unit| unit.width).sum();
                if pixels > most.pixels {
                    (most.pixels, *widest) = (pixels, Some(said.place.clone()));
                }
                most.is_tall |= shaped.units().any(|unit| unit.is_tall);
                most.other_glyphs = most.other_glyphs.max(marks.len());
                versions.push(marks);
            }
            indices.push(self.index(versions, Some(&cell.place)));
        }
        indices.push(self.index(vec![Vec::new(); most.len()], None));
        Ok(InsertedColumn { texts: indices, most })
    }

    /// The speaker's name, and the quotations. `variant` is a plural form, or the row of a text that is one cell.
    pub(super) fn shape(
        &mut self,
        text: &Text,
        variant: usize,
        language: usize,
        font: Option<&'a str>,
    ) -> Set<(Option<Shaped>, Vec<Shaped>)> {
        let mut numbered = Vec::new();
        for ((index, key, insert, place), number) in spelt_out(text).zip(1..=u8::MAX) {
            numbered.push((index, key, number, self.measure(insert, language, place)?));
        }
        let mut all = Vec::new();
        for (index, quote) in text.style.name.iter().chain(&text.quotes).enumerate() {
            let is_name = index == 0 && text.style.name.is_some();
            let said = match text.whole_cell().filter(|_| !is_name).map(|cell| self.cells(cell).get(variant))
            {
                Some(Some(cell)) => self.translators[language].cell(cell),
                Some(None) => Said { pieces: Vec::new().into(), place: &quote.place, is_translated: false },
                None => self.translators[language].quote(quote, variant)?,
            };
            let own: Vec<_> =
                numbered.iter().filter(|each| each.0 == index).map(|each| (each.1, each.2, each.3)).collect();
            let mut shaped = self.shape_said(&said, language, font, Some((quote, &own)))?;
            let is_last = index + 1 == text.quotes.len() + usize::from(text.style.name.is_some());
            if !is_last && said.pieces.iter().any(|piece| matches!(piece, Piece::Speed(_))) {
                shaped.items.push(code(RICH_SPEED, USUAL_SPEED + 1));
            }
            all.push(shaped);
        }
        Ok((text.style.name.as_ref().map(|_| all.remove(0)), all))
    }

    /// `values` has the quotation, and the key, the number and the size of each of its inserts.
    #[expect(clippy::type_complexity)]
    fn shape_said(
        &mut self,
        said: &Said,
        language: usize,
        font: Option<&'a str>,
        values: Option<(&Quote, &[(&str, u8, Inserted)])>,
    ) -> Set<Shaped> {
        let (mut items, mut choice) = (Vec::new(), [font, self.translators[language].code()]);
        for piece in said.pieces.iter() {
            self.needs.text_pace |= matches!(piece, Piece::Pause(_) | Piece::Speed(_));
            match piece {
                &Piece::Character(character) => self.add_character(character, choice, said.place, &mut items),
                Piece::NewLine => items.push(Item::NewLine),
                Piece::NewPage => items.push(Item::NewPage),
                Piece::Tab => items.push(Item::Tab),
                &Piece::Pause(ticks) => items.push(code(RICH_PAUSE, ticks)),
                &Piece::Speed(ticks) => items.push(code(RICH_SPEED, ticks + 1)),
                Piece::Font(name) if name.is_empty() => choice[0] = font,
                Piece::Font(name) => {
                    let fonts = &self.resources.fonts;
                    choice[0] = Some(
                        fonts.get_key_value(&**name).map(|(name, _)| name.as_str()).ok_or_else(|| {
                            let error = Diagnostic::error(format!("there is no font called `{name}`"))
                                .at(said.place.clone());
                            match fonts.is_empty() {
                                true => error.help(format!("add `[fonts.{name}]` to the manifest")),
                                false => error.suggest(name, fonts.keys()),
                            }
                        })?,
                    );
                }
                Piece::Value(key) => {
                    let Some((quote, numbered)) = values else { continue };
                    if let Insert::Constant(digits) = &quote.values[key] {
                        digits
                            .chars()
                            .for_each(|digit| self.add_character(digit, choice, said.place, &mut items));
                    }
                    items.extend(numbered.iter().find(|each| each.0 == &**key).map(|&(_, number, most)| {
                        let marks = vec![Mark::Code(RICH_INSERT), Mark::Code(number)];
                        Item::Unit(Unit {
                            marks,
                            width: most.pixels,
                            character: Some('0'),
                            is_tall: most.is_tall,
                        })
                    }));
                }
            }
        }
        Ok(Shaped { items, place: said.place.clone(), is_translated: said.is_translated })
    }

    fn add_character(&mut self, written: char, choice: Choice<'a>, place: &Place, items: &mut Vec<Item>) {
        let own = self.glyphs.find(choice, written).map(|glyph| vec![glyph]);
        let plain = || {
            plain_form(written)?
                .chars()
                .map(|plain| self.glyphs.find(choice, plain))
                .collect::<Option<Vec<_>>>()
        };
        let Some(glyphs) = own.or_else(plain) else { return self.glyphs.note_missing(written, place) };
        items.push(Item::Unit(Unit {
            marks: glyphs.iter().copied().map(Mark::Glyph).collect(),
            width: glyphs.iter().map(|glyph| glyph.width).sum(),
            // A soft hyphen would allow a break, at which no hyphen would show.
            character: Some(written).filter(|&written| written != '\u{AD}'),
            is_tall: glyphs.iter().any(|glyph| glyph.is_tall),
        }));
    }
}

fn key_of(cell: &TableCell) -> (String, String) {
    (cell.table.clone(), cell.column.clone())
}

fn code(code: u8, operand: u8) -> Item {
    Item::Unit(Unit { marks: vec![Mark::Code(code), Mark::Code(operand)], ..Unit::default() })
}
