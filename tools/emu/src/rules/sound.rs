//! Rules about the APU.

use super::{Rule, StepContext};
use crate::Model;
use crate::cores::trace::Access;
use crate::hardware::{NR10, NR34, NR51};

const APU_ON: u8 = 0x80;
const WAVE_PLAYING: u8 = 0x04;
const WAVE_IN_MIX: u8 = 0x44;

pub fn after_access(context: &mut StepContext, access: &Access) {
    let (apu_on, wave_playing) = (access.status & APU_ON != 0, access.status & WAVE_PLAYING != 0);
    match access.address {
        0xFF30.. if wave_playing => {
            context.report(Rule::WaveRam, |_| format!("{} wave RAM while channel 3 plays", access.verb()))
        }
        _ if !access.is_write => {}
        0xFF30.. if apu_on && context.run.model == Model::Agb && context.core.io(NR51) & WAVE_IN_MIX != 0 => {
            context.report(Rule::WaveClick, |_| "a wave is loaded with channel 3 in the mix".into());
        }
        NR10..=NR51 if !apu_on => {
            let detail = |context: &StepContext| {
                format!("a write to {} while the APU is off", context.name(access.address))
            };
            // Switching the APU off has cleared the register already.
            if access.value == 0 {
                context.report_habit(Rule::ApuOff, detail);
            } else {
                context.report(Rule::ApuOff, detail);
            }
        }
        NR34 if wave_playing && access.value & 0x80 != 0 && context.is_mono() => {
            context.report(Rule::WaveRetrigger, |_| "channel 3 is triggered while it plays".into());
        }
        _ => {}
    }
}
