//! Brings a PO file into step with a game's texts.

use std::collections::{HashMap, HashSet};

use cartwright_base::{Diagnostics, SourceText};

use crate::entry::{Entry, Form};
use crate::header::Header;
use crate::parse;
use crate::similar::SimilarTexts;

/// A text of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    pub source: String,
    pub plural: Option<String>,
    /// Where it is said, such as `assets/a.script:12`.
    pub references: Vec<String>,
    /// Hints for the translator, written as `#.` lines.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Updated {
    pub text: String,
    /// The messages for which [`Catalogue::translation`](crate::Catalogue::translation) has an answer.
    pub translated: usize,
    /// The different messages. An empty text is not one.
    pub total: usize,
}

/// Writes a new PO file or updates one, with the messages in the order given and equal ones merged.
///
/// Translations, comments and flags are kept. Work on a message that has vanished becomes obsolete, and comes back
/// with the message. A slightly reworded message gets the old translation, marked fuzzy.
pub fn update(
    existing: Option<&SourceText>,
    language: &str,
    messages: &[Message],
) -> Result<Updated, Diagnostics> {
    let text = existing.cloned().unwrap_or_else(|| SourceText::new("", ""));
    let mut old = parse::entries(&text)?;
    let mut header = Header::take(&mut old);
    header.check_charset(&text)?;
    header.complete(language, old.iter().any(|entry| entry.plural.is_some() && entry.is_started()));
    let plural_forms = header.plural_rule(&text)?.forms();

    let mut entries = merged(messages);
    let obsolete = carry_over(&old, &mut entries);
    entries.iter_mut().for_each(|entry| fit_forms(entry, plural_forms));
    let total = entries.len();
    let translated = entries.iter().filter(|entry| entry.is_finished(plural_forms)).count();

    entries.insert(0, header.into_entry());
    entries.extend(obsolete);
    tell_apart(&mut entries);
    let mut written = entries.iter().map(Entry::to_string).collect::<Vec<_>>().join("\n");
    if text.as_str().split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r')) {
        written = written.replace('\n', "\r\n");
    }
    Ok(Updated { text: written, translated, total })
}

/// An untranslated entry for each different message.
fn merged(messages: &[Message]) -> Vec<Entry> {
    let (mut entries, mut positions) = (Vec::new(), HashMap::new());
    // An empty `msgid` is the header's.
    for message in messages.iter().filter(|message| !message.source.is_empty() || message.plural.is_some()) {
        let position = *positions.entry((&message.source, &message.plural)).or_insert_with(|| {
            entries.push(Entry {
                source: message.source.clone(),
                plural: message.plural.clone(),
                ..Entry::default()
            });
            entries.len() - 1
        });
        entries[position].references.extend_from_slice(&message.references);
        entries[position].notes.extend_from_slice(&message.notes);
    }
    for lines in entries.iter_mut().flat_map(|entry| [&mut entry.references, &mut entry.notes]) {
        let mut seen = HashSet::new();
        lines.retain(|line| seen.insert(line.clone()));
    }
    entries
}

/// Gives the new entries the work that was done on the old ones, and returns what is now obsolete.
fn carry_over(old: &[Entry], entries: &mut [Entry]) -> Vec<Entry> {
    // A text may be there both as live and as obsolete, and then the live one counts, unless it is blank.
    let rank = |entry: &Entry| (entry.is_started(), !entry.is_obsolete);
    let mut known = HashMap::new();
    for entry in old {
        let best = known.entry(entry.key()).or_insert(entry);
        if rank(entry) > rank(best) {
            *best = entry;
        }
    }
    let wanted: HashSet<_> = entries.iter().map(Entry::key).collect();
    let vanished: Vec<&Entry> = (old.iter())
        .filter(|&entry| std::ptr::eq(known[&entry.key()], entry) && !wanted.contains(&entry.key()))
        .filter(|entry| entry.key() != ("", None) && (entry.is_started() || !entry.comments.is_empty()))
        .collect();
    let started: Vec<_> = vanished.iter().filter(|entry| entry.is_started()).collect();
    let similar = SimilarTexts::new(started.iter().map(|entry| entry.source.as_str()));

    for entry in entries {
        let same = known.get(&entry.key()).copied();
        if let Some(same) = same {
            copy_work(same, entry);
        } else if let Some(position) = similar.closest(&entry.source) {
            copy_reworded(started[position], entry);
        }
    }
    vanished.into_iter().map(|entry| Entry { is_obsolete: true, ..entry.clone() }).collect()
}

fn copy_work(old: &Entry, new: &mut Entry) {
    new.comments.clone_from(&old.comments);
    new.flags.clone_from(&old.flags);
    new.forms.clone_from(&old.forms);
    if old.is_fuzzy() {
        new.previous.clone_from(&old.previous);
    }
}

fn copy_reworded(old: &Entry, new: &mut Entry) {
    copy_work(old, new);
    new.mark_fuzzy();
    if new.previous.is_empty() {
        new.previous = old.source_lines();
    }
    if new.plural.is_none() {
        new.forms.truncate(1);
    }
}

/// Gives an entry as many forms as it needs. Extra ones that hold work stay, for the translator to sort out.
fn fit_forms(entry: &mut Entry, plural_forms: usize) {
    let needed = entry.forms_needed(plural_forms);
    let written = entry.forms.iter().rposition(|form| !form.text.is_empty()).map_or(0, |last| last + 1);
    entry.forms.resize(needed.max(written), Form::default());
    if written > needed {
        entry.mark_fuzzy();
    }
}

/// gettext knows an entry by its `msgctxt` and `msgid` alone, so a plural that shares its singular needs a context.
fn tell_apart(entries: &mut [Entry]) {
    let mut uses = HashMap::<String, usize>::new();
    entries.iter().for_each(|entry| *uses.entry(entry.source.clone()).or_default() += 1);
    for entry in entries {
        let plural = entry.plural.as_ref().filter(|_| uses[&entry.source] > 1);
        entry.context = plural.map(|plural| format!("plural: {plural}"));
    }
}
