//! Every text of a game, for its translators.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::Place;
use cartwright_translation::Message;

use crate::code::{Insert, Operand, Quote, Setting};
use crate::{Program, Rows, markup};

#[doc(hidden)]
impl Program {
    /// In the order of the scripts, and then those in the columns of `tables` that scripts show.
    pub fn messages(&self, tables: &BTreeMap<String, Rows>) -> Vec<Message> {
        let (mut messages, mut columns) = (Vec::new(), BTreeSet::new());
        let operands = self.all_code().flat_map(|code| code.commands()).flat_map(|(_, operands)| operands);
        for text in
            operands.filter_map(|operand| if let Operand::Text(text) = operand { Some(text) } else { None })
        {
            let name = text.style.name.iter().map(|name| (name, Some("The name of a speaker.".to_owned())));
            let note = match (text.setting, &text.style.name) {
                (Setting::Option, _) => Some("An option of a menu: it must fit one line.".to_owned()),
                (_, Some(name)) => Some(format!("Said by {}.", name.message)),
                _ => None,
            };
            for (quote, note) in name.chain(text.quotes.iter().map(|quote| (quote, note.clone()))) {
                messages.extend(message(quote, note));
                columns.extend(quote.values.values().filter_map(|insert| match insert {
                    Insert::Text(cell) => Some((&cell.table, &cell.column)),
                    _ => None,
                }));
            }
        }
        for (table, column) in columns {
            let cells = tables.get(table).and_then(|rows| rows.columns.get(column)).into_iter().flatten();
            messages.extend(cells.filter(|cell| !cell.text.is_empty()).map(|cell| Message {
                source: cell.text.clone(),
                plural: None,
                references: vec![reference(&cell.place)],
                notes: vec![format!("From the column `{column}` of the table `{table}`.")],
            }));
        }
        messages
    }
}

fn message(quote: &Quote, note: Option<String>) -> Option<Message> {
    (!quote.pieces.is_empty() && (quote.plural.is_some() || markup::has_words(&quote.pieces))).then(|| {
        Message {
            source: quote.message.clone(),
            plural: quote.plural.as_ref().map(|plural| plural.message.clone()),
            references: vec![reference(&quote.place)],
            notes: note.into_iter().collect(),
        }
    })
}

/// A file and a line, as gettext's tools expect.
fn reference(place: &Place) -> String {
    let path = place.path().to_string_lossy().replace('\\', "/");
    match place {
        // A script in a table's cell or on a map is named after that place.
        Place::Span(..) if path.ends_with(", script") => {
            path.split(", ").next().unwrap_or_default().to_owned()
        }
        Place::Span(text, range) => {
            format!("{path}:{}", text.as_str()[..range.start].matches('\n').count() + 1)
        }
        Place::Cell { row, .. } => format!("{path}:{}", row + 1),
        _ => path,
    }
}
