//! The commands that show text, in the released form or as rich text.

use cartwright_base::Diagnostic;
use cartwright_interface::layout::TEXT_TILE_COUNT;
use cartwright_interface::limits::MOST_OPTIONS;
use cartwright_interface::word::NumberType;

use super::columns::Column;
use super::layout::Atom;
use super::{Encoded, Encoder, address, literal, wide, words};
use crate::code::{
    Command, Instruction, Operand, Operator, Quote, Setting, Style, TableCell, Text, WordOperator,
};
use crate::text::{PAGE_TILES, RichTypesetter, SetInsert, Typesetter};

#[expect(clippy::large_enum_variant)]
pub(super) enum Texts<'a> {
    Plain(PlainTexts),
    Rich(RichTypesetter<'a>),
}

#[derive(Default)]
pub(super) struct PlainTexts {
    pub typesetter: Typesetter,
    /// Of the menu being encoded, if all of its options show.
    menu_tiles: usize,
    menu_options: usize,
    pub most_tiles: usize,
    /// Whether some menu is more than plain text can show.
    pub has_long_menu: bool,
}

impl PlainTexts {
    pub fn new(typesetter: Typesetter) -> Self {
        Self { typesetter, ..Self::default() }
    }

    fn add(&mut self, text: &Text, world: &dyn crate::World) -> Encoded {
        let typeset = self.typesetter.add(text, world, &|variable| address(world, variable))?;
        if let (Setting::Prompt | Setting::Option, Some(place)) = (text.setting, text.place()) {
            self.menu_tiles += typeset.tiles;
            self.menu_options += usize::from(text.setting == Setting::Option);
            let fault = if self.menu_options == MOST_OPTIONS + 1 {
                Some(format!("this menu has more than the limit of {MOST_OPTIONS} options"))
            } else {
                (self.menu_tiles > TEXT_TILE_COUNT).then(|| {
                    format!(
                        "this menu needs {} tiles of text by here, but the limit is {TEXT_TILE_COUNT}",
                        self.menu_tiles
                    )
                })
            };
            if let Some(fault) = fault {
                self.has_long_menu = true;
                return Err(Diagnostic::error(fault)
                    .at(place.clone())
                    .help("shorten the prompt or the options"));
            }
        }
        self.most_tiles = self.most_tiles.max(self.menu_tiles).max(PAGE_TILES);
        Ok(match u8::try_from(typeset.number) {
            Ok(number) => literal(number),
            Err(_) => wide::with_word(Atom::Operator(Operator::PagedText), typeset.number),
        })
    }
}

impl Encoder<'_> {
    /// `rest` is what follows the command in its script.
    pub(super) fn text_command(
        &mut self,
        command: Command,
        operands: &[Operand],
        rest: &[Instruction],
    ) -> Encoded {
        let Texts::Plain(plain) = &mut self.texts else { return self.rich_command(command, operands, rest) };
        if matches!(command, Command::Menu | Command::Prompt) {
            (plain.menu_tiles, plain.menu_options) = (0, 0);
        }
        let mut atoms = vec![Atom::Command(command)];
        for operand in operands {
            match operand {
                Operand::Text(text) => atoms.extend(plain.add(text, self.world)?),
                Operand::Label(label) if command == Command::Option => atoms.push(Atom::Label(*label)),
                _ => {}
            }
        }
        atoms.extend((command == Command::Menu).then_some(Atom::Byte(0)));
        Ok(atoms)
    }

    fn rich_command(&mut self, command: Command, operands: &[Operand], rest: &[Instruction]) -> Encoded {
        let rich = match command {
            Command::Say => Command::RichSay,
            Command::Float => Command::RichFloat,
            Command::Prompt | Command::Menu => Command::RichMenu,
            Command::Option => Command::RichOption,
            Command::Choose => Command::RichChoose,
            _ => command,
        };
        let options = if rich == Command::RichMenu { options(rest) } else { Vec::new() };
        let mut atoms = vec![Atom::Command(rich)];
        if let (Command::Menu, Some(place)) = (command, options.first().and_then(|option| option.place())) {
            let (message, pieces, plural, values) = Default::default();
            let quotes = vec![Quote { message, pieces, plural, values, place: place.clone() }];
            let prompt = Text { setting: Setting::Prompt, style: Style::default(), quotes, copies: None };
            atoms.extend(self.rich_text(&prompt, &options)?);
        }
        for operand in operands {
            atoms.extend(match operand {
                Operand::Text(text) => self.rich_text(text, &options)?,
                _ => self.operand(operand)?,
            });
        }
        Ok(atoms)
    }

    /// Its inserts, and then its number.
    fn rich_text(&mut self, text: &Text, options: &[&Text]) -> Encoded {
        let Texts::Rich(typesetter) = &mut self.texts else {
            unreachable!("plain text has commands of its own")
        };
        let set = typesetter.add(text, options)?;
        let mut atoms = Vec::new();
        for insert in set.inserts {
            let (operator, operand) = match insert {
                SetInsert::Number(value, NumberType::Signed) => {
                    (WordOperator::InsertSigned, self.word(value)?)
                }
                SetInsert::Number(value, _) => (WordOperator::InsertNumber, self.word(value)?),
                SetInsert::Name(value) => (WordOperator::InsertName, self.word(value)?),
                SetInsert::Cell(cell, texts) => (WordOperator::InsertText, self.text_of_row(cell, texts)?),
            };
            atoms.extend(std::iter::once(Atom::Word(operator)).chain(operand));
        }
        match (text.whole_cell(), set.plural, text.place()) {
            (Some(cell), ..) => atoms.extend(self.text_of_row(cell, set.variants)?),
            (_, Some((count, forms)), Some(place)) => {
                atoms.extend(self.with_column(WordOperator::Column, Column::Texts(set.variants), place)?);
                let forms = Column::of_answers((0..).zip(forms.into_iter().map(u16::from)));
                atoms.extend(self.with_column(WordOperator::Plural, forms, place)?);
                atoms.extend(self.word(count)?);
            }
            _ => atoms.push(Atom::Text(set.variants[0])),
        }
        Ok(atoms)
    }

    /// `texts` ends with the one for any row that the table lacks.
    fn text_of_row(&mut self, cell: &TableCell, texts: Vec<usize>) -> Encoded {
        if let Some(row) = self.known_row(cell)? {
            return Ok(vec![Atom::Text(texts[row])]);
        }
        let last = words::literal(texts.len() as u16 - 1);
        let column = self.with_column(WordOperator::Column, Column::Texts(texts), &cell.place)?;
        Ok([column, vec![Atom::Word(WordOperator::Min)], last, self.word(&cell.row)?].concat())
    }
}

/// Those that are listed before the next `Choose`.
fn options(rest: &[Instruction]) -> Vec<&Text> {
    let listing = rest.iter().take_while(|next| !matches!(next, Instruction::Command(Command::Choose, _)));
    let option = |instruction| match instruction {
        &Instruction::Command(Command::Option, ref operands) => match &operands[..] {
            [Operand::Text(text), _] => Some(&**text),
            _ => None,
        },
        _ => None,
    };
    listing.filter_map(option).collect()
}
