//! The layout of a `.uge` file, versions 1 to 6.

use std::collections::HashMap;
use std::io::{self, ErrorKind};

use byteorder::{LE, ReadBytesExt};
use cartwright_base::{Diagnostic, SourceFile};

use crate::model::{Channel, FRAMES_PER_SECOND, Wave, pack_wave};

pub const ROWS: usize = 64;
pub const NOTES: u32 = 72;
/// In a subpattern, this note stands for the one that is playing.
pub const SAME_NOTE: i32 = 36;
const NEWEST_VERSION: u32 = 6;
const NAME_SIZE: usize = 256;
const INSTRUMENTS: usize = 15;
const TIMER_HERTZ: f64 = 4096.0;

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

#[derive(Clone, Default)]
pub struct Instrument {
    pub length: Option<u8>,
    pub volume: u8,
    /// The low half of NRx2.
    pub slope: u8,
    pub sweep: u8,
    pub duty: u8,
    pub level: u8,
    pub wave: usize,
    pub is_metallic: bool,
    pub subpattern: Vec<Cell>,
}

pub struct Module<'a> {
    pub file: &'a SourceFile,
    pub version: u32,
    /// For pulse, wave and noise.
    instruments: [Vec<Instrument>; 3],
    pub waves: Vec<Wave>,
    pub speed: u8,
    pub ticks_per_second: f64,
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
        let mut ticks_per_second = FRAMES_PER_SECOND;
        if self.version >= 6 {
            let (uses_timer, divider) = (self.rest.read_u8()? != 0, self.number()? as u8);
            if uses_timer {
                ticks_per_second = TIMER_HERTZ / (256.0 - f64::from(divider));
            }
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
        Ok(Module {
            file,
            version: self.version,
            instruments,
            waves,
            speed,
            ticks_per_second,
            patterns,
            orders,
        })
    }

    fn instruments(&mut self) -> io::Result<[Vec<Instrument>; 3]> {
        let blank = |wave| Instrument { volume: 15, duty: 2, level: 1, wave, ..Default::default() };
        let mut banks = [(); 3].map(|()| (0..INSTRUMENTS).map(blank).collect::<Vec<_>>());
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
        let (duty, level, wave) = (self.rest.read_u8()?, self.number()? as u8, self.number()? as usize);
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
            wave: wave & 0x0F,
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
                    note: u8::try_from(SAME_NOTE + i32::from(offset as i8)).ok(),
                    ..Cell::default()
                };
                (offsets != [0; 6], [Cell::default()].into_iter().chain(offsets.iter().map(cell)).collect())
            }
            _ => (self.rest.read_u8()? != 0, self.many(ROWS, Self::cell)?),
        };
        // The tracker stores a whole pattern, and plays half.
        cells.truncate(if is_used { ROWS / 2 } else { 0 });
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
