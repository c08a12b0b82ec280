//! What a quotation or a table's cell says in one language.

use std::borrow::Cow;
use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Place};

use crate::code::{Piece, Quote};
use crate::{Cell, Language, markup};

pub(super) struct Said<'a> {
    pub pieces: Cow<'a, [Piece]>,
    pub place: &'a Place,
    pub is_translated: bool,
}

/// The English forms of a text that has no translation, whatever the language's own rule.
const SOURCE_FORMS: usize = 2;

pub(super) struct Translator<'a> {
    pub language: Option<&'a Language>,
    /// The messages that fall back to the script's own words.
    pub untranslated: BTreeSet<String>,
}

impl<'a> Translator<'a> {
    pub fn code(&self) -> Option<&'a str> {
        self.language.map(|language| language.code.as_str())
    }

    fn translation(
        &mut self,
        message: &str,
        plural: Option<&str>,
        is_wanted: bool,
    ) -> Option<&'a [(String, Place)]> {
        let found = self.language?.catalogue.as_ref()?.translation(message, plural);
        if found.is_none() && is_wanted {
            self.untranslated.insert(message.to_owned());
        }
        found
    }

    /// For each count that plural rules tell apart, the form in which this language says the quotation.
    pub fn forms_by_count(&mut self, quote: &Quote) -> Vec<u8> {
        let plural = quote.plural.as_ref().map(|plural| plural.message.as_str());
        let rule = self.translation(&quote.message, plural, true).and(self.language);
        match rule.and_then(|language| language.catalogue.as_ref()) {
            Some(catalogue) => catalogue.plural_rule().table().into(),
            None => cartwright_translation::PluralRule::english().table().into(),
        }
    }

    /// A form that the language lacks is its last.
    pub fn quote<'q>(&mut self, quote: &'q Quote, form: usize) -> Result<Said<'q>, Diagnostic>
    where
        'a: 'q,
    {
        let plural = quote.plural.as_ref();
        let is_wanted = plural.is_some() || markup::has_words(&quote.pieces);
        let Some(forms) =
            self.translation(&quote.message, plural.map(|plural| plural.message.as_str()), is_wanted)
        else {
            let pieces =
                plural.filter(|_| form + 1 >= SOURCE_FORMS).map_or(&quote.pieces, |plural| &plural.pieces);
            return Ok(Said { pieces: Cow::Borrowed(pieces), place: &quote.place, is_translated: false });
        };
        let (text, place) = &forms[form.min(forms.len() - 1)];
        let pieces = markup::parse(text, place)?;
        let refuse = |fault: String, remedy: &str| {
            Err(Diagnostic::error(fault)
                .at(place.clone())
                .related("it translates this", quote.place.clone())
                .help(remedy))
        };
        if let Some(added) = markup::values(&pieces).find(|&key| !quote.values.contains_key(key)) {
            return refuse(
                format!("this translation has `{{{added}}}`, which the text lacks"),
                "keep what is between braces as it is",
            );
        }
        // A form for one count, such as "a coin", need not show the count.
        let rule = self
            .language
            .and_then(|language| language.catalogue.as_ref())
            .map(|catalogue| catalogue.plural_rule());
        let counts = rule.map_or(0, |rule| {
            rule.table().iter().filter(|&&each| usize::from(each) == form.min(forms.len() - 1)).count()
        });
        let may_lack =
            |key: &str| plural.is_some_and(|plural| *plural.count == *key && counts <= SOURCE_FORMS);
        let mut needed = markup::values(plural.map_or(&quote.pieces, |plural| &plural.pieces));
        if let Some(lost) =
            needed.find(|&key| !may_lack(key) && !markup::values(&pieces).any(|kept| kept == key))
        {
            return refuse(
                format!("this translation has lost `{{{lost}}}`"),
                "put it back, exactly as the text has it",
            );
        }
        Ok(Said { pieces: Cow::Owned(pieces), place, is_translated: true })
    }

    pub fn cell(&mut self, cell: &'a Cell) -> Said<'a> {
        let translation = self.translation(&cell.text, None, cell.text.contains(char::is_alphabetic));
        let (text, place) = translation.map_or((&cell.text, &cell.place), |forms| (&forms[0].0, &forms[0].1));
        Said { pieces: Cow::Owned(markup::parse_cell(text)), place, is_translated: translation.is_some() }
    }
}
