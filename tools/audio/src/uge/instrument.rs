//! The tracker's instruments, and the effects that change how they sound.

use std::sync::Arc;

use cartwright_base::Diagnostic;

use super::code;
use super::file::{Cell, Module, SAME_NOTE};
use crate::model::{Channel, METALLIC, Setting, Sound, Step, TIMED, Table};

pub fn sound(module: &Module, channel: Channel, number: usize) -> Result<Sound, Diagnostic> {
    let instrument = module.instrument(channel, number);
    let length = instrument.length.unwrap_or(0);
    let mut sound = Sound {
        shape: length & 0x3F,
        envelope: channel.envelope(instrument.volume, instrument.slope),
        mode: instrument.length.map_or(0, |_| TIMED),
        ..Sound::default()
    };
    match channel {
        Channel::Pulse1 => {
            (sound.sweep, sound.shape) = (instrument.sweep, sound.shape | instrument.duty << 6)
        }
        Channel::Pulse2 => sound.shape |= instrument.duty << 6,
        Channel::Wave => {
            (sound.wave, sound.shape) = (Some(module.waves[instrument.wave]), length);
            sound.envelope = instrument.level << 5;
        }
        Channel::Noise => sound.mode |= if instrument.is_metallic { METALLIC } else { 0 },
    }
    let table = subpattern(&instrument.subpattern, module, channel, &sound).map_err(|(row, cell)| {
        let sort = ["pulse", "pulse", "wave", "noise"][channel as usize];
        Diagnostic::error(format!(
            "`{:X}{:02X}` cannot be played in this subpattern",
            cell.effect, cell.value
        ))
        .at(module.file.part(format!("{sort} instrument {number}, row {row}")))
        .help("a subpattern may use `5xx`, `8xx`, `9xx`, `Cxx` and, except for noise, `1xx` and `2xx`")
    })?;
    Ok(Sound { table: table.map(Arc::new), ..sound })
}

/// What the cell's effect sets, if it is one that takes no time.
pub fn setting(cell: Cell, module: &Module, channel: Channel, sound: &Sound) -> Option<Setting> {
    let (high, low) = (cell.value >> 4, cell.value & 0x0F);
    Some(match (cell.effect, channel) {
        (code::MASTER_VOLUME, _) => Setting::MasterVolume(cell.value),
        (code::PANNING, _) => Setting::Panning(cell.value),
        (code::TIMBRE, Channel::Wave) => Setting::Wave(module.waves[usize::from(low)]),
        (code::TIMBRE, Channel::Noise) => Setting::Mode(sound.mode & !METALLIC | cell.value & METALLIC),
        (code::TIMBRE, _) => Setting::Shape(cell.value),
        (code::VOLUME, Channel::Noise) => Setting::Envelope(channel.envelope(low, high)),
        (code::VOLUME, _) => Setting::Envelope(channel.envelope(low, high | sound.envelope & 0x0F)),
        // The tracker steps NR32's top half as it reads back, with its unused bits set.
        (code::VOLUME_STEP, Channel::Wave) => {
            Setting::Envelope(stepped(sound.envelope | 0x90, high, low) << 4 & 0x60)
        }
        (code::VOLUME_STEP, _) => Setting::Envelope(channel.envelope(stepped(sound.envelope, high, low), 0)),
        _ => return None,
    })
}

fn stepped(envelope: u8, up: u8, down: u8) -> u8 {
    ((envelope >> 4).saturating_sub(down) + up).min(15)
}

/// Fails with the row that cannot be played.
fn subpattern(
    cells: &[Cell],
    module: &Module,
    channel: Channel,
    sound: &Sound,
) -> Result<Option<Table>, (usize, Cell)> {
    let (mut steps, mut starts, mut row) = (Vec::new(), vec![None; cells.len()], 0);
    while let Some(&cell) = cells.get(row).filter(|_| starts[row].is_none()) {
        starts[row] = Some(steps.len());
        let interval = cell.note.map(|note| i8::try_from(i32::from(note) - SAME_NOTE).unwrap_or(i8::MAX));
        let interval = interval.map(|semitones| semitones.min(*Step::INTERVALS.end()));
        let bend = match (cell.effect, cell.value, channel) {
            (code::ARPEGGIO, 0, _) => None,
            (code::SLIDE_UP | code::SLIDE_DOWN, _, Channel::Noise) | (code::VOLUME_STEP, ..) => {
                return Err((row, cell));
            }
            (code::SLIDE_UP, amount, _) => Some(i16::from(amount)),
            (code::SLIDE_DOWN, amount, _) => Some(-i16::from(amount)),
            _ => {
                steps.push(Step::Set(setting(cell, module, channel, sound).ok_or((row, cell))?));
                None
            }
        };
        steps.push(match (interval, bend) {
            (Some(semitones), Some(amount)) => Step::BentInterval(semitones, amount),
            (Some(semitones), None) => Step::Interval(semitones),
            (None, Some(amount)) => Step::Bend(amount),
            (None, None) => Step::Wait(1),
        });
        row = cell.jump.unwrap_or((row + 1) % cells.len());
    }
    let Some(&Some(loop_start)) = starts.get(row) else { return Ok(None) };
    // A loop that only holds what is there need not run.
    let cycle = &steps[loop_start..];
    let holds =
        matches!(cycle, [Step::Interval(_)]) || cycle.iter().all(|step| matches!(step, Step::Wait(_)));
    while holds && steps.pop_if(|step| matches!(step, Step::Wait(_))).is_some() {}
    Ok((!steps.is_empty()).then_some(Table { steps, loop_start: (!holds).then_some(loop_start) }))
}
