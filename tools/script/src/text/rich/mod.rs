//! Rich text: each text in each of the game's languages, with its speaker, its fonts and what is put into it.

mod boxes;
mod glyphs;
mod shape;
mod translate;
mod wrap;

use std::collections::{BTreeSet, HashMap};

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::layout::TEXT_TILE_COUNT;
use cartwright_interface::text::MOST_INSERT_BYTES;
use cartwright_interface::word::NumberType;

use self::boxes::{Laid, Options, Page, one_line};
use self::glyphs::Glyphs;
use self::shape::{Inserted, InsertedColumn};
use self::translate::Translator;
use self::wrap::{Mark, Shaped};
use super::pages::{self, LONGEST_LINE, MOST_LINES, MOST_PAGES};
use crate::code::{Insert, Setting, Style, TableCell, Text, Value};
use crate::{Cell, Needs, Resources};

const MOST_PORTRAITS: usize = u8::MAX as usize;

/// A text in each language.
type Versions = Vec<Vec<Mark>>;
type Set<T> = Result<T, Diagnostic>;

pub(crate) struct RichTypesetter<'a> {
    resources: &'a Resources,
    letters: &'a [char],
    translators: Vec<Translator<'a>>,
    glyphs: Glyphs<'a>,
    texts: Vec<(Versions, Option<Place>)>,
    indices: HashMap<Versions, usize>,
    /// The columns of tables that are put into texts.
    inserted_columns: HashMap<(String, String), InsertedColumn>,
    portraits: Vec<&'a str>,
    most_tiles: usize,
    /// The most that one text takes of the engine's buffer: if every glyph has one byte, and if some have two.
    most_inserted: [(usize, Option<Place>); 2],
    needs: Needs,
}

/// Texts are named by their indices until [`RichTypesetter::finish`] numbers them.
pub(crate) struct SetText<'t> {
    /// In the order in which they must be spelt out.
    pub inserts: Vec<SetInsert<'t>>,
    /// One text; or one for each plural form; or one for each row of a table, and then an empty one.
    pub variants: Vec<usize>,
    /// For a plural: its count, and its form for each count in each language.
    pub plural: Option<(&'t Value, Vec<u8>)>,
}

pub(crate) enum SetInsert<'t> {
    Number(&'t Value, NumberType),
    Name(&'t Value),
    /// With a text for each row, and then an empty one.
    Cell(&'t TableCell, Vec<usize>),
}

pub(crate) struct RichTexts {
    /// By index.
    pub numbers: Vec<u16>,
    /// Each is followed by its translations.
    pub pages: Vec<Vec<u8>>,
    pub font_pages: Vec<Vec<u8>>,
    pub portraits: Vec<String>,
    pub most_tiles: usize,
    /// Each language's code, and how many of its texts are not translated.
    pub untranslated: Vec<(String, usize)>,
    pub needs: Needs,
}

impl<'a> RichTypesetter<'a> {
    pub fn new(resources: &'a Resources, letters: &'a [char]) -> Self {
        let translator = |language| Translator { language, untranslated: BTreeSet::new() };
        let mut translators: Vec<_> = resources.languages.iter().map(Some).map(translator).collect();
        translators.extend(translators.is_empty().then(|| translator(None)));
        let (texts, indices, inserted_columns, portraits, most_inserted, needs) = Default::default();
        let glyphs = Glyphs::new(resources);
        Self {
            resources,
            letters,
            translators,
            glyphs,
            texts,
            indices,
            inserted_columns,
            portraits,
            most_tiles: 0,
            most_inserted,
            needs,
        }
    }

    /// `options` are those of the menu that the text opens.
    pub fn add<'t>(&mut self, text: &'t Text, options: &[&Text]) -> Set<SetText<'t>> {
        let inserts = self.inserts(text)?;
        let plural =
            text.quotes.first().and_then(|quote| match &quote.values[&quote.plural.as_ref()?.count] {
                Insert::Number(count, _) => Some((
                    count,
                    self.translators
                        .iter_mut()
                        .flat_map(|each| each.forms_by_count(quote))
                        .collect::<Vec<_>>(),
                )),
                _ => None,
            });
        let count = match (text.whole_cell(), &plural) {
            (Some(cell), _) => self.cells(cell).len() + 1,
            (_, Some((_, forms))) => usize::from(forms.iter().copied().max().unwrap_or(0)) + 1,
            _ => 1,
        };
        let languages = self.translators.len();
        let variant = |variant| {
            let version = |language| {
                self.lay_out(text, variant, language, options)
                    .map_err(|problem| self.cite_widest(problem, text, language))
            };
            let versions = (0..languages).map(version).collect::<Set<_>>()?;
            Ok(self.index(versions, text.place()))
        };
        Ok(SetText { inserts, variants: (0..count).map(variant).collect::<Set<_>>()?, plural })
    }

    fn cells(&self, cell: &TableCell) -> &'a [Cell] {
        &self.resources.tables[&cell.table].columns[&cell.column]
    }

    fn index(&mut self, versions: Versions, place: Option<&Place>) -> usize {
        *self.indices.entry(versions).or_insert_with_key(|versions| {
            self.texts.push((versions.clone(), place.cloned()));
            self.texts.len() - 1
        })
    }

    fn lay_out(&mut self, text: &Text, variant: usize, language: usize, options: &[&Text]) -> Set<Vec<Mark>> {
        let (font, portrait) = self.look(&text.style)?;
        let (name, quotes) = self.shape(text, variant, language, font)?;
        if text.setting == Setting::Option {
            return Ok(one_line(&quotes[0], 1, "option")?.marks);
        }
        let (options, has_tall_option) = self.measure_options(options, language);
        let spelt = if let Setting::Spelling(length) = text.setting {
            self.name(length, &quotes[0].place)
        } else {
            Inserted::default()
        };
        let is_tall = has_tall_option
            || spelt.is_tall
            || name.iter().chain(&quotes).flat_map(Shaped::units).any(|unit| unit.is_tall);
        let Style { is_top, lines, .. } = text.style;
        let page = Page { quotes: &quotes, name: name.as_ref(), portrait, is_top, is_tall, lines };
        let Laid { marks, tiles, scrolls } = match text.setting {
            Setting::Bubble => page.bubble(),
            Setting::Prompt => page.menu(&options),
            Setting::Spelling(_) => page.spelling(spelt.pixels),
            Setting::Box | Setting::Option => page.speech(),
        }?;
        self.most_tiles = self.most_tiles.max(tiles);
        self.needs.long_menus |= scrolls;
        self.needs.tall_text |= is_tall;
        self.needs.top_box |= is_top;
        Ok(marks)
    }

    /// What is wrong with an option is reported when its own turn comes.
    fn measure_options(&mut self, options: &[&Text], language: usize) -> (Options, bool) {
        const MOST_PLURAL_FORMS: usize = 6;
        let (mut columns, mut is_tall) = (Vec::new(), false);
        for option in options {
            let forms = if option.quotes[0].plural.is_some() { MOST_PLURAL_FORMS } else { 1 };
            let shaped = (0..forms).filter_map(|form| self.shape(option, form, language, None).ok()?.1.pop());
            let shaped: Vec<_> = shaped.collect();
            is_tall |= shaped.iter().flat_map(Shaped::units).any(|unit| unit.is_tall);
            let widths = shaped.iter().filter_map(|form| Some(one_line(form, 1, "option").ok()?.last_page()));
            columns.push(widths.max().unwrap_or(0));
        }
        (
            Options {
                columns,
                most: options.iter().map(|option| option.copies.unwrap_or(1)).sum::<usize>().max(1),
            },
            is_tall,
        )
    }

    /// The font and the portrait that a style asks for.
    #[expect(clippy::type_complexity)]
    fn look(&mut self, style: &Style) -> Set<(Option<&'a str>, Option<(u8, [u8; 2])>)> {
        let Resources { fonts, portraits, .. } = self.resources;
        let (mut font, mut portrait) =
            (None, style.speaker.as_ref().and_then(|name| portraits.get_key_value(name)));
        for word in &style.words {
            let found = (fonts.get_key_value(&word.text), portraits.get_key_value(&word.text));
            if found.0.is_none() && found.1.is_none() {
                let error = Diagnostic::error(format!(
                    "there is no speaker, portrait or font called `{}`",
                    word.text
                ));
                let known = fonts.keys().chain(portraits.keys()).map(String::as_str).chain(["top", "bottom"]);
                return Err(error
                    .at(word.place.clone())
                    .suggest(&word.text, known)
                    .help(format!("a script file declares a speaker, as `speaker {} \"Name\"`", word.text)));
            }
            (font, portrait) = (found.0.map(|(name, _)| name.as_str()).or(font), found.1.or(portrait));
        }
        let Some((name, &size)) = portrait else { return Ok((font, None)) };
        let index = self.portraits.iter().position(|known| known == name).unwrap_or(self.portraits.len());
        if index == MOST_PORTRAITS {
            let error = Diagnostic::error(format!(
                "with `{name}`, texts show more than the limit of {MOST_PORTRAITS} portraits"
            ));
            return Err(error.help("do without some"));
        }
        self.portraits.extend((index == self.portraits.len()).then_some(name.as_str()));
        Ok((font, Some((index as u8 + 1, size))))
    }

    pub fn faults(&self) -> Option<Diagnostic> {
        self.glyphs.faults()
    }

    pub fn finish(self) -> Set<RichTexts> {
        let at =
            |problem: Diagnostic, place: &Option<Place>| place.iter().cloned().fold(problem, Diagnostic::at);
        let marks = self.texts.iter().flat_map(|(versions, _)| versions).flatten();
        let font = self.glyphs.finish(
            marks.filter_map(|mark| if let &Mark::Glyph(glyph) = mark { Some(glyph) } else { None }),
        )?;
        let (insert_bytes, place) = &self.most_inserted[usize::from(font.pages.len() > 1)];
        if *insert_bytes > MOST_INSERT_BYTES {
            let message = format!(
                "the values in this text can take {insert_bytes} bytes, but the limit is {MOST_INSERT_BYTES}"
            );
            return Err(at(Diagnostic::error(message), place)
                .help("put `wait 1` between two texts, each with some of them"));
        }
        let encode = |marks: &Vec<Mark>| -> Vec<u8> {
            let bytes = marks.iter().flat_map(|mark| match mark {
                Mark::Glyph(glyph) => font.code(*glyph),
                Mark::Code(code) => std::slice::from_ref(code),
            });
            bytes.copied().collect()
        };
        let texts: Vec<Vec<_>> =
            self.texts.iter().map(|(versions, _)| versions.iter().map(encode).collect()).collect();

        // A text has one number in all languages, so each is placed by its longest version.
        let longest = |versions: &Vec<Vec<u8>>| versions.iter().map(Vec::len).max().unwrap_or(0).max(1);
        if let Some(index) = texts.iter().position(|versions| longest(versions) > LONGEST_LINE) {
            let message = format!("this text has more than the limit of {LONGEST_LINE} characters");
            let remedy = "texts that follow each other are joined, so put `wait 1` between two of them";
            return Err(at(Diagnostic::error(message), &self.texts[index].1).help(remedy));
        }
        let placed = pages::fill(
            texts.iter().enumerate().map(|(index, versions)| vec![index; longest(versions)]).collect(),
        );
        let languages = self.translators.len();
        if placed.len() * languages > MOST_PAGES {
            let message =
                format!("the texts of {languages} languages fill more than the limit of {MOST_PAGES} pages");
            return Err(Diagnostic::error(message)
                .help("shorten some texts, or build one language at a time, with `--language`"));
        }
        let (mut numbers, mut pages) = (vec![0; texts.len()], Vec::new());
        for (page, lines) in placed.iter().enumerate() {
            let indices = || lines.iter().map(|line| line.first().copied());
            (page * MOST_LINES..).zip(indices()).for_each(|(number, index)| {
                index.into_iter().for_each(|index| numbers[index] = number as u16)
            });
            pages.extend((0..languages).map(|language| {
                let line = |index: Option<usize>| {
                    index.map_or(&[][..], |index| &texts[index][language]).iter().copied().chain([0])
                };
                indices().flat_map(line).collect::<Vec<_>>()
            }));
        }

        let count = |each: &Translator| {
            Some((each.code()?.to_owned(), each.untranslated.len())).filter(|(_, count)| *count > 0)
        };
        let needs = Needs {
            rich_text: true,
            borrows_tiles: self.most_tiles > TEXT_TILE_COUNT,
            insert_bytes: *insert_bytes,
            letters: font.letters,
            first_letter: font.first_letter,
            font_pages: font.pages.len(),
            languages,
            ..self.needs
        };
        Ok(RichTexts {
            numbers,
            pages,
            font_pages: font.pages,
            portraits: self.portraits.into_iter().map(str::to_owned).collect(),
            most_tiles: self.most_tiles,
            untranslated: self.translators.iter().filter_map(count).collect(),
            needs,
        })
    }
}
