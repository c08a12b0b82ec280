//! Which form of a text goes with a number.

use crate::expression::Expression;

const MOST_FORMS: usize = 6;
const TABLE_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PluralRule {
    forms: usize,
    table: [u8; TABLE_LENGTH],
}

impl PluralRule {
    pub fn english() -> Self {
        Self { forms: 2, table: std::array::from_fn(|count| u8::from(count != 1)) }
    }

    /// From 1 to 6.
    pub fn forms(&self) -> usize {
        self.forms
    }

    /// The form for each number below 200. Any `n` from 200 to 65,535 has the form of `100 + n % 100`.
    pub fn table(&self) -> &[u8; 200] {
        &self.table
    }

    /// Reads the value of a `Plural-Forms` header. An error completes the sentence "the plural rule …".
    pub(crate) fn parse(header: &str) -> Result<Self, String> {
        let setting = |name: &str| {
            let mut settings = header.split(';').filter_map(|setting| setting.split_once('='));
            let found = settings.find(|(key, _)| key.trim() == name);
            found.map(|(_, value)| value.trim()).ok_or_else(|| format!("has no `{name}=`"))
        };
        let forms = setting("nplurals")?.parse().ok().filter(|forms| (1..=MOST_FORMS).contains(forms));
        let forms = forms.ok_or_else(|| format!("needs an `nplurals` from 1 to {MOST_FORMS}"))?;
        let expression = Expression::parse(setting("plural")?)?;

        let mut table = [0; TABLE_LENGTH];
        for count in 0..=usize::from(u16::MAX) {
            let form = match expression.value(count as u64) {
                None => return Err(format!("divides by zero when n is {count}")),
                Some(form) if form < forms as u64 => form as u8,
                Some(form) => {
                    return Err(format!("gives form {form} for {count}, but `nplurals` is {forms}"));
                }
            };
            let stand_in = 100 + count % 100;
            if count < TABLE_LENGTH {
                table[count] = form;
            } else if form != table[stand_in] {
                return Err(format!(
                    "gives {count} and {stand_in} different forms, but above 99 only the last two digits may matter"
                ));
            }
        }
        Ok(Self { forms, table })
    }
}
