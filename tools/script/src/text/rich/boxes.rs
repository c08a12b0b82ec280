//! Fitting a text, its speaker and its options into the tiles that text has.

use cartwright_base::Diagnostic;
use cartwright_interface::layout::TEXT_TILE_COUNT;
use cartwright_interface::limits::MOST_OPTIONS;
use cartwright_interface::text::{
    BOX_HAS_NAME_BIT, BOX_TALL_BIT, BOX_TOP_BIT, MOST_PAGE_TILES, RICH_HOME, RICH_PORTRAIT,
};

use super::wrap::{Item, Mark, Shaped, Wrapper};

const BOX_COLUMNS: usize = 18;
/// The cursor takes an option's first column, and a bubble may start part of the way into a tile.
const SHORT_COLUMNS: usize = BOX_COLUMNS - 1;
const USUAL_LINES: usize = 2;
const NARROWEST: usize = 6;
/// Of a menu that scrolls, so that some of the game still shows.
const MOST_SCROLLING_ROWS: usize = 5;

/// A text in one language, with all that shares its box.
pub(super) struct Page<'a> {
    pub quotes: &'a [Shaped],
    pub name: Option<&'a Shaped>,
    /// Its number, and its width and height in tiles.
    pub portrait: Option<(u8, [u8; 2])>,
    pub is_top: bool,
    pub is_tall: bool,
    pub lines: Option<usize>,
}

/// The columns that each of a menu's options takes, and how many options there can be.
pub(super) struct Options {
    pub columns: Vec<usize>,
    pub most: usize,
}

pub(super) struct Laid {
    pub marks: Vec<Mark>,
    pub tiles: usize,
    pub scrolls: bool,
}

/// What comes before the text in its box.
struct Head {
    marks: Vec<Mark>,
    indent: usize,
    lines: usize,
    tiles: usize,
    /// That the portrait needs.
    fewest_lines: usize,
}

/// One line with no break in it: an option, or a speaker's name.
pub(super) fn one_line(text: &Shaped, indent: usize, what: &str) -> Result<Wrapper, Diagnostic> {
    let mut wrapper = Wrapper::new(indent, BOX_COLUMNS - indent, 1);
    wrapper.add(text)?;
    if wrapper.has_broken {
        let message = format!("this {what} does not fit one line of {} pixels", 8 * (BOX_COLUMNS - indent));
        return Err(Diagnostic::error(message).at(text.place.clone()).help("shorten it to one line"));
    }
    Ok(wrapper)
}

impl Page<'_> {
    fn rows(&self) -> usize {
        1 + usize::from(self.is_tall)
    }

    fn heading(&self, size: usize) -> Mark {
        let bits = u8::from(self.is_tall) << BOX_TALL_BIT
            | u8::from(self.is_top) << BOX_TOP_BIT
            | u8::from(self.name.is_some()) << BOX_HAS_NAME_BIT;
        Mark::Code(size as u8 | bits)
    }

    fn too_full(&self, what: &str, remedy: &str) -> Diagnostic {
        let error =
            Diagnostic::error(format!("{what} needs more than the {MOST_PAGE_TILES} tiles that text has"));
        self.quotes.iter().take(1).fold(error, |error, quote| error.at(quote.place.clone())).help(remedy)
    }

    fn head(&self) -> Result<Head, Diagnostic> {
        let mut head = Head { marks: Vec::new(), indent: 0, lines: 0, tiles: 0, fewest_lines: 1 };
        if let Some((number, size)) = self.portrait {
            let [width, height] = size.map(usize::from);
            head.marks = vec![Mark::Code(RICH_PORTRAIT), Mark::Code(number)];
            // A box of short glyphs has no row after its last line.
            (head.indent, head.tiles, head.fewest_lines) =
                (width + 1, width * height, (height + 2 - self.rows()).div_ceil(2));
        }
        if let Some(name) = self.name {
            let line = one_line(name, head.indent, "speaker's name")?;
            (head.lines, head.tiles) = (1, head.tiles + self.rows() * line.last_page());
            head.marks.extend(line.marks.into_iter().chain([Mark::Code(RICH_HOME)]));
        }
        Ok(head)
    }

    /// In lines that are as long as `spare` tiles allow.
    fn wrap(&self, head: &Head, lines: usize, spare: usize) -> Result<Wrapper, Diagnostic> {
        let columns =
            (BOX_COLUMNS - head.indent).min(spare.saturating_sub(head.tiles) / (lines * self.rows()));
        if columns < NARROWEST {
            return Err(self.too_full("this box", "use a smaller portrait, a shorter name or fewer lines"));
        }
        self.fill(Wrapper::new(head.indent, columns, lines))
    }

    fn fill(&self, mut wrapper: Wrapper) -> Result<Wrapper, Diagnostic> {
        for (index, quote) in self.quotes.iter().enumerate() {
            if index > 0 {
                wrapper.break_line(true);
            }
            wrapper.add(quote)?;
        }
        Ok(wrapper)
    }

    fn text_lines(&self) -> usize {
        let lines = self.lines.unwrap_or(USUAL_LINES);
        if self.is_tall { lines.min(USUAL_LINES) } else { lines }
    }

    pub fn speech(&self) -> Result<Laid, Diagnostic> {
        let (head, lines) = (self.head()?, self.text_lines());
        let body = self.wrap(&head, lines, MOST_PAGE_TILES)?;
        let tiles = head.tiles + self.rows() * body.fullest_page();
        let heading = self.heading((head.lines + lines).max(head.fewest_lines));
        Ok(Laid { marks: [vec![heading], head.marks, body.marks].concat(), tiles, scrolls: false })
    }

    pub fn bubble(&self) -> Result<Laid, Diagnostic> {
        if let Some(quote) =
            self.quotes.iter().find(|quote| quote.items.iter().any(|item| matches!(item, Item::Tab)))
        {
            return Err(Diagnostic::error(
                "a bubble is only as wide as its text, so `\\t` means nothing in it",
            )
            .at(quote.place.clone())
            .help("use a space"));
        }
        let body = self.fill(Wrapper::new(0, SHORT_COLUMNS, 1))?;
        let (heading, tiles) = (self.heading(body.widest_line.max(1)), self.rows() * body.fullest_page());
        Ok(Laid { marks: [vec![heading], body.marks].concat(), tiles, scrolls: false })
    }

    /// `pixels` is the most that the name can take.
    pub fn spelling(&self, pixels: usize) -> Result<Laid, Diagnostic> {
        let head = self.head()?;
        // The cursor follows the name.
        let columns = pixels.div_ceil(8);
        if columns >= BOX_COLUMNS - head.indent {
            let error = Diagnostic::error(format!(
                "the name can be {pixels} pixels wide, which is more than a line here"
            ));
            return Err(self
                .quotes
                .iter()
                .fold(error, |error, quote| error.at(quote.place.clone()))
                .help("give it fewer letters"));
        }
        let entry = self.rows() * columns;
        let body = self.wrap(&head, if self.is_tall { 1 } else { USUAL_LINES }, MOST_PAGE_TILES - entry)?;
        let tiles = head.tiles + self.rows() * body.fullest_page() + entry;
        let heading = self.heading((head.lines + 1).max(head.fewest_lines));
        let marks = [vec![heading], head.marks, body.marks, vec![Mark::Code(RICH_HOME)]].concat();
        Ok(Laid { marks, tiles, scrolls: false })
    }

    pub fn menu(&self, options: &Options) -> Result<Laid, Diagnostic> {
        let head = self.head()?;
        let widest = self.rows() * options.columns.iter().copied().max().unwrap_or(0).max(1);
        let all = self.rows() * options.columns.iter().sum::<usize>();
        let is_listed_once = options.most == options.columns.len() && options.most <= MOST_OPTIONS;
        // A prompt in pages of one line leaves more tiles for the options.
        let mut best: Option<(usize, Laid)> = None;
        for lines in [self.text_lines(), 1] {
            let body = self.wrap(&head, lines, MOST_PAGE_TILES)?;
            let before = head.tiles + self.rows() * body.last_page();
            let is_empty = body.marks.is_empty() && head.marks.is_empty();
            let first_line = if is_empty { 0 } else { (head.lines + body.line + 1).max(head.fewest_lines) };
            let room = self.most_box_lines().saturating_sub(first_line);
            let (rows, row_tiles) =
                match is_listed_once && options.most <= room && before + all <= MOST_PAGE_TILES {
                    true => (options.most, 0),
                    false => {
                        let fitting = |tiles: usize| tiles.saturating_sub(before) / widest;
                        // Borrowing tiles costs code, and is not worth it for one more row of a long menu.
                        let rows = Some(fitting(TEXT_TILE_COUNT))
                            .filter(|&rows| rows >= 4)
                            .unwrap_or(fitting(MOST_PAGE_TILES));
                        (rows.min(options.most).min(room).min(MOST_SCROLLING_ROWS), widest)
                    }
                };
            if rows > best.as_ref().map_or(0, |best| best.0) {
                let taken = if row_tiles == 0 { all } else { rows * row_tiles };
                let tiles = (before + taken).max(head.tiles + self.rows() * body.fullest_page());
                let settings = [rows, row_tiles + 1, first_line + 1].map(|number| Mark::Code(number as u8));
                let heading = self.heading((head.lines + 1).max(head.fewest_lines));
                let marks = [vec![heading], settings.into(), head.marks.clone(), body.marks].concat();
                best = Some((rows, Laid { marks, tiles, scrolls: row_tiles > 0 }));
            }
            if rows >= options.most.min(2) {
                break;
            }
        }
        best.map(|(_, laid)| laid)
            .ok_or_else(|| self.too_full("this menu", "shorten the prompt or the options"))
    }

    /// One at the top must end above the status bar.
    fn most_box_lines(&self) -> usize {
        if self.is_top { 8 - self.rows() } else { 8 }
    }
}
