//! The tracker's instruments, and the effects that change how they sound.

use std::sync::Arc;

use super::code;
use super::file::{Cell, Module, SAME_NOTE};
use super::pitch::wrapped_noise;
use super::vibrato::Vibrato;
use crate::model::{Channel, HIGHEST_NOISE, METALLIC, Setting, Sound, Step, TIMED, Table};

/// Without its subpattern.
pub fn plain_sound(module: &Module, channel: Channel, number: usize) -> Sound {
    let instrument = module.instrument(channel, number);
    let length = instrument.length.unwrap_or(0);
    let mut sound = Sound {
        shape: length & 0x3F,
        envelope: channel.envelope_from_register(instrument.envelope(channel)),
        mode: instrument.length.map_or(0, |_| TIMED),
        ..Sound::default()
    };
    match channel {
        Channel::Pulse1 => {
            (sound.sweep, sound.shape) = (instrument.sweep, sound.shape | instrument.duty << 6)
        }
        Channel::Pulse2 => sound.shape |= instrument.duty << 6,
        Channel::Wave => (sound.wave, sound.shape) = (Some(module.wave(instrument.wave)), length),
        Channel::Noise => sound.mode |= if instrument.is_metallic { METALLIC } else { 0 },
    }
    sound
}

/// Only noise depends on the note, since its subpattern may wrap round the end of the scale.
pub fn sound(module: &Module, channel: Channel, number: usize, note: u8) -> Sound {
    let (instrument, sound) = (module.instrument(channel, number), plain_sound(module, channel, number));
    let (rows, loop_row) = instrument.subpattern_order();
    let (mut steps, mut loop_start, mut envelope) = (Vec::new(), 0, instrument.envelope(channel));
    let mut is_off_the_note = false;
    for row in rows {
        if row == loop_row {
            loop_start = steps.len();
        }
        let cell = instrument.subpattern[row];
        let setting = setting(cell, module, channel, sound.mode, &mut envelope);
        steps.extend(setting.map(Step::Set));
        let pitch = SubpatternPitch::of(cell, row);
        steps.push(match (channel, setting, pitch) {
            // A new volume puts noise back on the written note.
            (Channel::Noise, Some(Setting::Envelope(_)), _) => {
                if std::mem::take(&mut is_off_the_note) {
                    Step::Interval(0)
                } else {
                    Step::Wait(1)
                }
            }
            (Channel::Noise, _, Some(pitch)) => {
                is_off_the_note = pitch.semitones != 0;
                noise_step(note, pitch.semitones)
            }
            _ => tone_step(cell, pitch),
        });
    }
    // A loop that only holds what is there need not run.
    let cycle = &steps[loop_start..];
    let holds =
        matches!(cycle, [Step::Interval(_)]) || cycle.iter().all(|step| matches!(step, Step::Wait(_)));
    while holds && steps.pop_if(|step| matches!(step, Step::Wait(_))).is_some() {}
    let table = (!steps.is_empty()).then_some(Table { steps, loop_start: (!holds).then_some(loop_start) });
    Sound { table: table.map(Arc::new), ..sound }
}

fn tone_step(cell: Cell, pitch: Option<SubpatternPitch>) -> Step {
    let bend = match cell.effect {
        code::SLIDE_UP => Some(i16::from(cell.value)),
        code::SLIDE_DOWN => Some(-i16::from(cell.value)),
        _ => pitch.map(|pitch| pitch.bend.into()).filter(|&bend| bend != 0),
    };
    match (pitch.map(|pitch| pitch.semitones.min(*Step::INTERVALS.end())), bend) {
        (Some(semitones), Some(amount)) => Step::BentInterval(semitones, amount),
        (Some(semitones), None) => Step::Interval(semitones),
        (None, Some(amount)) => Step::Bend(amount),
        (None, None) => Step::Wait(1),
    }
}

/// The tracker wraps round the ends of the noise scale, where our driver stops at them.
fn noise_step(note: u8, semitones: i8) -> Step {
    let from = wrapped_noise(note).cast_signed();
    let to = wrapped_noise(note.wrapping_add_signed(semitones)).cast_signed();
    let stops_there = from.saturating_add(semitones).clamp(0, HIGHEST_NOISE.cast_signed()) == to;
    match if stops_there { semitones } else { to - from } {
        semitones if Step::INTERVALS.contains(&semitones) => Step::Interval(semitones),
        semitones => Step::BentInterval(semitones, 0),
    }
}

/// Where a row of a subpattern puts the pitch, from the written note.
#[derive(Clone, Copy)]
pub struct SubpatternPitch {
    pub semitones: i8,
    pub bend: u8,
    /// An effect on the pitch switches the length timer off, and the note column does not.
    pub keeps_length: bool,
}

impl SubpatternPitch {
    /// The row's number takes the place of the song's count of ticks in an arpeggio or a vibrato.
    pub fn of(cell: Cell, row: usize) -> Option<Self> {
        let (chord, vibrato) = (cell.chord(), Vibrato::of(cell));
        let (semitones, bend) = match cell.effect {
            code::ARPEGGIO if cell.value > 0 => (chord[row % chord.len()].cast_signed(), 0),
            code::VIBRATO => (0, if vibrato.is_raised(row as u32) { vibrato.depth } else { 0 }),
            _ => {
                let semitones = cell.note?.cast_signed().wrapping_sub(SAME_NOTE);
                return Some(Self { semitones, bend: 0, keeps_length: true });
            }
        };
        Some(Self { semitones, bend, keeps_length: false })
    }
}

/// What the cell's effect sets, if it is one that takes no time. `envelope` is NRx2 as it reads back.
pub fn setting(
    cell: Cell,
    module: &Module,
    channel: Channel,
    mode: u8,
    envelope: &mut u8,
) -> Option<Setting> {
    Some(match (cell.effect, channel) {
        (code::MASTER_VOLUME, _) => Setting::MasterVolume(cell.value),
        (code::PANNING, _) => Setting::Panning(cell.value),
        (code::TIMBRE, Channel::Wave) => Setting::Wave(module.wave(cell.value)),
        (code::TIMBRE, Channel::Noise) => Setting::Mode(mode & !METALLIC | cell.value & METALLIC),
        (code::TIMBRE, _) => Setting::Shape(cell.value),
        _ => {
            *envelope = envelope_after(cell, channel, *envelope)?;
            Setting::Envelope(channel.envelope_from_register(*envelope))
        }
    })
}

/// What the tracker writes to NRx2, from what it last wrote there. None if the effect is not on the volume.
pub fn envelope_after(cell: Cell, channel: Channel, envelope: u8) -> Option<u8> {
    let (high, low) = cell.digits();
    let stepped = |envelope: u8| ((envelope >> 4).saturating_sub(low) + high).min(15) << 4;
    Some(match (cell.effect, channel) {
        // Only `C00` is silent.
        (code::VOLUME, Channel::Wave) => channel.envelope(low.max(high.min(1)), 0),
        (code::VOLUME, Channel::Noise) => low << 4 | high,
        (code::VOLUME, _) => low << 4 | high | envelope & 0x0F,
        // The tracker steps NR32's top half as it reads back, with its unused bits set.
        (code::VOLUME_STEP, Channel::Wave) => stepped(envelope | 0x90) & 0x60,
        (code::VOLUME_STEP, _) => stepped(envelope),
        _ => return None,
    })
}
