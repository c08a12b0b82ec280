//! The finished translations in a PO file.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceText};

use crate::header::Header;
use crate::{PluralRule, parse};

type Forms = Vec<(String, Place)>;

#[derive(Clone, Debug)]
pub struct Catalogue {
    text: SourceText,
    rule: PluralRule,
    /// By source text and plural.
    translations: HashMap<(String, Option<String>), Forms>,
}

/// Every translation and place follows from the file.
impl Hash for Catalogue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.text.path(), self.text.as_str()).hash(state);
    }
}

impl Catalogue {
    pub fn read(text: &SourceText) -> Result<Self, Diagnostics> {
        let mut entries = parse::entries(text)?;
        let header = Header::take(&mut entries);
        header.check_charset(text)?;
        let rule = header.plural_rule(text)?;
        let mut translations = HashMap::new();
        for mut entry in entries.into_iter().filter(|entry| !entry.is_obsolete && !entry.is_fuzzy()) {
            let needed = entry.forms_needed(rule.forms());
            if let Some(extra) = entry.forms.iter().skip(needed).find(|form| !form.text.is_empty()) {
                return Err(Diagnostic::error(format!(
                    "this form is never used, since `nplurals` is {needed}"
                ))
                .at(text.span(extra.span.clone()))
                .help("remove it, or correct `Plural-Forms` at the top of the file")
                .into());
            }
            entry.forms.truncate(needed);
            if entry.is_finished(rule.forms()) {
                let forms = entry.forms.into_iter().map(|form| (form.text, text.span(form.span)));
                translations.insert((entry.source, entry.plural), forms.collect());
            }
        }
        Ok(Self { text: text.clone(), rule, translations })
    }

    /// One form for a plain message and `nplurals` for a plural one, each with the place of its `msgstr`.
    /// `None` if the message is missing, fuzzy or obsolete, or has an empty form.
    pub fn translation(&self, source: &str, plural: Option<&str>) -> Option<&[(String, Place)]> {
        self.translations.get(&(source.into(), plural.map(String::from))).map(Vec::as_slice)
    }

    /// From the `Plural-Forms` header, or English's if there is none.
    pub fn plural_rule(&self) -> &PluralRule {
        &self.rule
    }
}
