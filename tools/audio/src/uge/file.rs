//! The layout of a `.uge` file, versions 1 to 6.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, ErrorKind};

use byteorder::{LE, ReadBytesExt};
use cartwright_base::{Diagnostic, SourceFile};

use super::code;
use crate::model::{Channel, FRAMES_PER_SECOND, Wave, pack_wave};

pub const ROWS: usize = 64;
pub const NOTES: u32 = 72;
/// In a subpattern, this note stands for the one that is playing.
pub const SAME_NOTE: i8 = 36;
const NEWEST_VERSION: u32 = 6;
const NAME_SIZE: usize = 256;
const INSTRUMENTS: usize = 15;
const TIMER_HERTZ: f64 = 4096.0;
/// The timer counts from its divider up to this.
const TIMER_COUNTS: f64 = 256.0;

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub note: Option<u8>,
    /// Counts from 1.
    pub instrument: Option<usize>,
    /// In a subpattern, the row that comes next.
    pub jump: Option<usize>,
    pub effect: u8,
    pub value: u8,
}

impl Cell {
    /// The effect's x and y.
    pub fn digits(self) -> (u8, u8) {
        (self.value >> 4, self.value & 0x0F)
    }

    /// The semitones that `0xy` goes round.
    pub fn chord(self) -> [u8; 3] {
        let (high, low) = self.digits();
        [0, low, high]
    }

    /// Its effect moves the pitch to and fro. `40y` only raises it.
    pub fn wobbles(self) -> bool {
        (self.effect == code::ARPEGGIO && self.value > 0)
            || (self.effect == code::VIBRATO && self.digits().0 > 0)
    }

    pub fn is_idle(self) -> bool {
        self.note.is_none() && self.effect == code::ARPEGGIO && self.value == 0
    }
}

/// Its effect, as the tracker shows it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}{:02X}", self.effect, self.value)
    }
}

#[derive(Clone, Default)]
pub struct Instrument {
    pub length: Option<u8>,
    pub volume: u8,
    /// The low half of NRx2.
    pub slope: u8,
    pub sweep: u8,
    pub duty: u8,
    pub level: u8,
    pub wave: u8,
    pub is_metallic: bool,
    pub subpattern: Vec<Cell>,
}

impl Instrument {
    /// What the tracker writes to NRx2.
    pub fn envelope(&self, channel: Channel) -> u8 {
        if channel == Channel::Wave { self.level << 5 } else { self.volume << 4 | self.slope }
    }

    /// The subpattern's rows in the order that they are first played, and the one that follows the last.
    pub fn subpattern_order(&self) -> (Vec<usize>, usize) {
        let (mut rows, mut row) = (Vec::new(), 0);
        while row < self.subpattern.len() && !rows.contains(&row) {
            rows.push(row);
            row = self.subpattern[row].jump.unwrap_or((row + 1) % self.subpattern.len());
        }
        (rows, row)
    }
}

/// The highest divider at which the tracker's timer is no faster than this.
pub fn highest_timer_divider(ticks_per_second: f64) -> u8 {
    (TIMER_COUNTS - TIMER_HERTZ / ticks_per_second) as u8
}

pub struct Module<'a> {
    pub file: &'a SourceFile,
    pub version: u32,
    /// For pulse, wave and noise.
    instruments: [Vec<Instrument>; 3],
    waves: Vec<Wave>,
    pub speed: u8,
    /// None for a song that ticks once a frame.
    pub timer_divider: Option<u8>,
    patterns: HashMap<u32, Vec<Cell>>,
    /// The patterns that the four channels play together.
    pub orders: Vec<[u32; 4]>,
}

impl<'a> Module<'a> {
    pub fn read(file: &'a SourceFile) -> Result<Self, Diagnostic> {
        let refuse = |fault: &str, remedy: &str| Diagnostic::error(fault).at(file.whole()).help(remedy);
        let mut reader = Reader { rest: file.bytes(), version: 0 };
        match reader.number() {
            Ok(version @ 0..=NEWEST_VERSION) => reader.version = version,
            Ok(version @ ..100) => {
                let fault = format!(
                    "this is version {version} of the `.uge` format, but the newest known is {NEWEST_VERSION}"
                );
                return Err(refuse(&fault, "save it with hUGETracker 1.0"));
            }
            _ => {
                return Err(refuse(
                    "this is not a hUGETracker module",
                    "give the file that hUGETracker saves, not an export",
                ));
            }
        }
        let module = reader.module(file).map_err(|error| {
            let fault = if error.kind() == ErrorKind::UnexpectedEof {
                "it ends too soon".to_owned()
            } else {
                error.to_string()
            };
            refuse(&format!("this module is damaged: {fault}"), "save it again from hUGETracker")
        })?;
        Ok(module)
    }

    /// The tracker leaves out a pattern that was never written in.
    pub fn cell(&self, pattern: u32, row: usize) -> Cell {
        self.patterns.get(&pattern).map_or_else(Cell::default, |cells| cells[row])
    }

    pub fn instrument(&self, channel: Channel, number: usize) -> &Instrument {
        &self.instruments[(channel as usize).saturating_sub(1)][number - 1]
    }

    pub fn wave(&self, number: u8) -> Wave {
        self.waves[usize::from(number) % self.waves.len()]
    }

    pub fn ticks_per_second(&self) -> f64 {
        self.timer_divider
            .map_or(FRAMES_PER_SECOND, |divider| TIMER_HERTZ / (TIMER_COUNTS - f64::from(divider)))
    }

    pub fn error(&self, message: String, pattern: u32, row: usize) -> Diagnostic {
        Diagnostic::error(message).at(self.file.part(format!("pattern {pattern}, row {row}")))
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    version: u32,
}

fn damage(fault: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, fault)
}

impl<'a> Reader<'a> {
    fn number(&mut self) -> io::Result<u32> {
        self.rest.read_u32::<LE>()
    }

    fn bytes(&mut self, count: usize) -> io::Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or(ErrorKind::UnexpectedEof.into())
    }

    fn many<T>(&mut self, count: usize, read: fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    fn module(&mut self, file: &'a SourceFile) -> io::Result<Module<'a>> {
        // The title, the artist and a comment.
        self.bytes(3 * NAME_SIZE)?;
        let mut instruments = self.instruments()?;
        let waves = self.many(16, |reader| {
            let samples = reader.bytes(if reader.version < 3 { 33 } else { 32 })?;
            Ok(pack_wave(|at| samples[at] & 0x0F))
        })?;
        let speed = self.number()? as u8;
        let mut timer_divider = None;
        if self.version >= 6 {
            let (uses_timer, divider) = (self.rest.read_u8()? != 0, self.number()? as u8);
            timer_divider = uses_timer.then_some(divider);
        } else {
            // The noise macros of older versions stop at the end of their first row.
            instruments[2].iter_mut().for_each(|noise| noise.subpattern.truncate(speed.max(1).into()));
            for noise in &mut instruments[2] {
                let last_row = noise.subpattern.len().saturating_sub(1);
                noise.subpattern.iter_mut().skip(last_row).for_each(|cell| cell.jump = Some(last_row));
            }
        }

        let mut patterns = HashMap::new();
        for index in 0..self.number()? {
            let key = if self.version >= 5 { self.number()? } else { index };
            // GB Studio 3.0 saved the same few keys again and again, and meant the patterns' positions.
            let key = if patterns.contains_key(&key) { index } else { key };
            patterns.insert(key, self.many(ROWS, Self::cell)?);
        }
        let columns = self.many(4, |reader| {
            let count = reader.number()?;
            reader.many(count as usize, Self::number)
        })?;
        // Each column is stored with one entry too many.
        let count = columns[0].len().saturating_sub(1);
        if count == 0 || columns.iter().any(|column| column.len() < count) {
            return Err(damage("its table of orders is incomplete"));
        }
        let orders = (0..count).map(|order| std::array::from_fn(|channel| columns[channel][order])).collect();
        Ok(Module { file, version: self.version, instruments, waves, speed, timer_divider, patterns, orders })
    }

    fn instruments(&mut self) -> io::Result<[Vec<Instrument>; 3]> {
        let blank = |wave| Instrument { volume: 15, duty: 2, level: 1, wave, ..Default::default() };
        let mut banks = [(); 3].map(|()| (0..INSTRUMENTS as u8).map(blank).collect::<Vec<_>>());
        // At first one bank held instruments of all three sorts.
        let is_mixed = self.version < 3;
        for index in 0..if is_mixed { INSTRUMENTS } else { 3 * INSTRUMENTS } {
            let sort = self.number()? as usize;
            let bank = banks.get_mut(if is_mixed { sort } else { index / INSTRUMENTS });
            bank.ok_or_else(|| damage("an instrument is of no known sort"))?[index % INSTRUMENTS] =
                self.instrument()?;
        }
        banks
            .iter_mut()
            .take(if self.version < 6 { 2 } else { 0 })
            .flatten()
            .for_each(|it| it.subpattern.clear());
        Ok(banks)
    }

    fn instrument(&mut self) -> io::Result<Instrument> {
        self.bytes(NAME_SIZE)?;
        let (length, is_timed) = (self.number()? as u8, self.rest.read_u8()? != 0);
        let (volume, rises, pace) = (self.rest.read_u8()?, self.number()? == 0, self.rest.read_u8()?);
        let (sweep_pace, sweeps_down, sweep_shift) =
            (self.number()? as u8, self.number()? != 0, self.number()? as u8);
        let (duty, level, wave) = (self.rest.read_u8()?, self.number()? as u8, self.number()? as u8);
        let unused = if self.version < 6 { 4 } else { 0 };
        self.bytes(unused)?;
        let is_metallic = self.number()? != 0;
        self.bytes(unused)?;
        Ok(Instrument {
            length: is_timed.then_some(length),
            volume: volume & 0x0F,
            slope: u8::from(rises) << 3 | pace & 7,
            sweep: (sweep_pace & 7) << 4 | u8::from(sweeps_down) << 3 | sweep_shift & 7,
            duty: duty & 3,
            level: level & 3,
            wave,
            is_metallic,
            subpattern: self.subpattern()?,
        })
    }

    fn subpattern(&mut self) -> io::Result<Vec<Cell>> {
        let (is_used, mut cells) = match self.version {
            ..4 => (false, Vec::new()),
            4 | 5 => {
                let offsets = self.bytes(6)?;
                let cell = |&offset| Cell {
                    note: SAME_NOTE.cast_unsigned().checked_add_signed(u8::cast_signed(offset)),
                    ..Cell::default()
                };
                (offsets != [0; 6], [Cell::default()].into_iter().chain(offsets.iter().map(cell)).collect())
            }
            _ => (self.rest.read_u8()? != 0, self.many(ROWS, Self::cell)?),
        };
        // The tracker stores a whole pattern, and plays half.
        cells.truncate(if is_used { ROWS / 2 } else { 0 });
        // Its export has no room for a jump to the last row, and leaves it out.
        for cell in cells.iter_mut().take(ROWS / 2 - 1) {
            cell.jump.take_if(|row| *row == ROWS / 2 - 1);
        }
        Ok(cells)
    }

    fn cell(&mut self) -> io::Result<Cell> {
        let (note, instrument) = (self.number()?, self.number()? as usize);
        let jump = if self.version >= 6 { self.number()? as usize } else { 0 };
        Ok(Cell {
            note: (note < NOTES).then_some(note as u8),
            instrument: (1..=INSTRUMENTS).contains(&instrument).then_some(instrument),
            jump: jump.min(ROWS / 2).checked_sub(1),
            effect: self.number()? as u8 & 0x0F,
            value: self.rest.read_u8()?,
        })
    }
}
