//! Changing keys of the manifest, and keeping its comments and its layout.

use cartwright_base::Diagnostic;
use cartwright_build::MANIFEST_FILE;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::snapshot::Snapshot;
use super::texts::{plain_text, with_text};

pub struct Manifest(DocumentMut);

pub fn change(
    files: &mut Snapshot,
    change: impl FnOnce(&mut Manifest) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let file = files.file(MANIFEST_FILE)?;
    let written = plain_text(&file)?;
    let mut manifest =
        Manifest(written.parse().map_err(|error| Diagnostic::error(format!("{error}")).at(file.whole()))?);
    let before = manifest.0.to_string();
    change(&mut manifest)?;
    let after = manifest.0.to_string();
    files.write(with_text(&file, &in_written_order(&written, &before, &after).unwrap_or(after))?);
    Ok(())
}

/// `toml_edit` gathers the dotted keys of a table wherever they were written. This makes only the change from `before`
/// to `after` in the text as it is `written`, at the place where that gives the same manifest.
fn in_written_order(written: &str, before: &str, after: &str) -> Option<String> {
    let [old, new] = [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let same = |(one, other): &(&&str, &&str)| one == other;
    let start = old.iter().zip(&new).take_while(same).count();
    let kept = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    // New lines are placed by the line above them.
    let start = if start + kept == old.len() { start.saturating_sub(1) } else { start };
    let [old, new] = [old, new].map(|lines| lines[start..lines.len() - kept].concat());
    let mut candidates = written
        .match_indices(&old)
        .map(|(at, _)| [&written[..at], &new, &written[at + old.len()..]].concat());
    let is_same =
        |text: &String| text.parse::<DocumentMut>().is_ok_and(|manifest| manifest.to_string() == after);
    (written != before).then(|| candidates.find(is_same)).flatten()
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    items.into_iter().collect::<Array>().into()
}

impl Manifest {
    pub fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.0.as_item(), |item, key| item.get(key))
    }

    /// Makes the tables on the way: a `[section.name]`, and inline ones within that. `None` removes the key.
    pub fn set(&mut self, path: &[&str], value: Option<Value>) -> Result<(), Diagnostic> {
        let (last, tables) = path.split_last().expect("a path has a key");
        if value.is_none() && self.get(path).is_none() {
            return Ok(());
        }
        let no_table = || Diagnostic::error(format!("`{}` is not a table in the manifest", tables.join(".")));
        let mut table = self.0.as_item_mut();
        for (depth, key) in tables.iter().enumerate() {
            if table.get(key).is_none() {
                let mut section = Table::new();
                section.set_implicit(true);
                let is_inline = depth > 1 || table.is_inline_table();
                let new =
                    if is_inline { Item::Value(InlineTable::new().into()) } else { Item::Table(section) };
                keeping_braces(table, |table| table.as_table_like_mut().map(|table| table.insert(key, new)))
                    .ok_or_else(no_table)?;
            }
            table = table.get_mut(key).ok_or_else(no_table)?;
        }
        keeping_braces(table, |table| {
            let table = table.as_table_like_mut()?;
            match (table.get_mut(last).and_then(Item::as_value_mut), value) {
                (Some(old), Some(mut new)) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
                (None, Some(new)) => drop(table.insert(last, Item::Value(new))),
                (_, None) => remove_key(table, last),
            }
            Some(())
        })
        .ok_or_else(no_table)
    }

    /// Adds to a list, on a line of its own if the last item has one.
    pub fn push(&mut self, path: &[&str], text: &str) -> Result<(), Diagnostic> {
        let mut list = self.get(path).and_then(Item::as_array).cloned().unwrap_or_default();
        let mut new = Value::from(text);
        if let Some(last) = list.iter_mut().last().map(Value::decor_mut) {
            let before = last.prefix().and_then(|raw| raw.as_str()).unwrap_or_default();
            new.decor_mut().set_prefix(before.rfind('\n').map_or(" ", |at| &before[at..]));
            if let Some(after) =
                last.suffix().and_then(|raw| raw.as_str()).filter(|after| after.trim().is_empty())
            {
                new.decor_mut().set_suffix(after);
                last.set_suffix("");
            }
        }
        list.push_formatted(new);
        self.set(path, Some(list.into()))
    }
}

/// The comments above a key may head the keys below it too, so the next one takes them.
fn remove_key(table: &mut dyn TableLike, name: &str) {
    let above =
        |decor: &toml_edit::Decor| decor.prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    let comments = table.key(name).map(|key| above(key.leaf_decor())).filter(|above| above.contains('#'));
    let next = table.iter().skip_while(|(key, _)| *key != name).nth(1).filter(|(_, item)| item.is_value());
    let next = next.map(|(key, _)| key.to_owned());
    if let Some((comments, mut next)) = comments.zip(next.and_then(|next| table.key_mut(&next))) {
        let own = above(next.leaf_decor());
        next.leaf_decor_mut().set_prefix(comments + &own);
    }
    table.remove(name);
}

/// The space before the closing brace of an inline table belongs to its last value, and must stay with whichever that is.
fn keeping_braces<T>(table: &mut Item, change: impl FnOnce(&mut Item) -> T) -> T {
    fn last(table: &mut Item) -> Option<&mut toml_edit::Decor> {
        Some(table.as_inline_table_mut()?.iter_mut().last()?.1.decor_mut())
    }
    let space = last(table).and_then(|decor| {
        let space = decor.suffix().map_or(Some(" "), |raw| raw.as_str())?.to_owned();
        decor.set_suffix("");
        Some(space)
    });
    let outcome = change(table);
    if let Some((decor, space)) = last(table).zip(space) {
        decor.set_suffix(space);
    }
    outcome
}
