//! The filter table: changes to every colour on the screen.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::Member;
use cartwright_interface::layout::FilterField;

use super::Sheet;
use crate::context::Context;
use crate::manifest::Text;
use crate::name_list::NameList;

pub(super) const SCHEMA: &str = "name:name, keep:u5.3 round(0..1)=1, grey:u5.3 round(0..1)=0, red:i8(-31..31)=0, \
                      green:i8(-31..31)=0, blue:i8(-31..31)=0, flicker:u8(0..7)=0, shade:i8(-32..32)=0";
const EIGHTHS: u8 = 8;

pub struct Filters {
    pub name_list: NameList,
    pub sheet: Option<Sheet>,
}

impl Filters {
    pub fn read(written: Option<&Text>, context: &Context) -> Result<Self, Diagnostics> {
        let Some(written) = written else {
            return Ok(Self { name_list: NameList::new("filter"), sheet: None });
        };
        let (sheet, mut found) = (Sheet::read("filters", written, SCHEMA, context)?, Diagnostics::new());
        for row in
            sheet.table.rows().iter().filter(|row| row["keep"].number + row["grey"].number > EIGHTHS.into())
        {
            let problem = Diagnostic::error("`keep` and `grey` add up to more than 1");
            found.push(problem.at(row["grey"].place.clone()).help("lower one of them; an empty `keep` is 1"));
        }
        let name_list = sheet.name_list("filter", &mut found);
        found.into_result().map(|_| Self { name_list, sheet: Some(sheet) })
    }

    /// The filter that changes nothing, and then these.
    pub fn records(&self, used: impl Iterator<Item = usize>) -> Vec<u8> {
        let rows = self.sheet.as_ref().map_or(&[][..], |sheet| sheet.table.rows());
        let unchanged =
            FilterField::encode(|field| if field == FilterField::Keep { EIGHTHS.into() } else { 0 });
        let record = |filter: usize| FilterField::encode(|field| rows[filter][field.name()].number as u16);
        unchanged.into_iter().chain(used.flat_map(record)).collect()
    }
}
