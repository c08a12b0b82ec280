//! Rules about reading the buttons.

use super::{Rule, StepContext};
use crate::Address;
use crate::cores::trace::Access;
use crate::hardware::M_CYCLES_PER_LINE;

const NO_ROW: u8 = 0x30;
/// M-cycles from selecting a row to its last read. The lenient figure lets through any two reads, the
/// least that Pan Docs advises.
const STRICT_SETTLING: u64 = 16;
const LENIENT_SETTLING: u64 = 4;

#[derive(Clone, Default)]
pub struct Joypad {
    pub reads: u64,
    selection: Option<Selection>,
}

#[derive(Clone, Copy)]
struct Selection {
    rows: u8,
    /// When and where, for the write and for the last read since.
    written: (u64, Address),
    read: Option<(u64, Address)>,
}

impl Joypad {
    pub fn after_access(&mut self, context: &mut StepContext, access: &Access) {
        let now = (context.core.cycles, context.here());
        let rows = access.value & NO_ROW;
        if !access.is_write {
            self.reads += 1;
            self.selection.iter_mut().for_each(|selection| selection.read = Some(now));
        } else if self.selection.is_none_or(|selection| selection.rows != rows) {
            self.judge_last_read(context);
            self.selection = Some(Selection { rows, written: now, read: None });
            if rows == 0 && context.run.strict && !context.run.rom.header().uses_sgb() {
                context.report(Rule::JoypadRows, |_| "both rows of buttons are selected".into());
            }
        }
    }

    pub fn end_frame(&mut self, context: &mut StepContext) {
        let Some(Selection { rows, written, read }) = self.selection else { return };
        if rows != NO_ROW && context.core.cycles - read.unwrap_or(written).0 > 10 * M_CYCLES_PER_LINE {
            self.judge_last_read(context);
            if context.run.strict {
                context
                    .report_at(Rule::JoypadRows, written.1, |_| "a row of buttons is left selected".into());
            }
        }
    }

    fn judge_last_read(&mut self, context: &mut StepContext) {
        let Some(selection) = &mut self.selection else { return };
        let Some((read, at)) = selection.read.take() else { return };
        let needed = if context.run.strict {
            STRICT_SETTLING << u8::from(context.core.is_double_speed())
        } else {
            LENIENT_SETTLING
        };
        let waited = read - selection.written.0;
        if selection.rows != NO_ROW && waited < needed {
            context.report_at(Rule::JoypadSettle, at, |_| {
                format!("the last read of rP1 comes {waited} M-cycles after its row is selected, and needs {needed}")
            });
        }
    }
}
