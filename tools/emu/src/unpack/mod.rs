//! Running the engine's decoders on packed data.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, MemoryFiles};
use cartwright_interface::EngineVersion;
use cartwright_link::{FixOptions, LinkOptions};
use cartwright_pack::{BANKS_FILE, CYCLES_PER_FRAME, Format, INCLUDE_FILE, Kind, Placed, Plan};

use crate::{Checks, Console, Frames, Model, Register, Rom, Setup};

const DRIVER_FILE: &str = "driver.asm";
const SOURCES: [&str; 4] = [DRIVER_FILE, BANKS_FILE, "unpack/asset.asm", "unpack/line.asm"];
/// A larger asset is handed over as it is unpacked.
const LARGEST_IN_WRAM: usize = 5120;
/// The decoders, the driver and the header, generously.
const CODE_ROOM: usize = 1536;
/// Opening a line reads up to three others first.
const LINE_DEADLINE: Frames = Frames(2000);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unpacked {
    pub bytes: Vec<u8>,
    /// M-cycles in the decoder. For text, those of opening and reading every line alone.
    pub cycles: u64,
}

/// A DMG with a ROM that holds a plan's banks and the engine's decoders for them.
pub struct Unpacker {
    console: Console,
    assets: Vec<Placed>,
    decoder_size: usize,
}

impl Unpacker {
    pub fn new(plan: &Plan, checks: Checks) -> Result<Self, Diagnostics> {
        let room = 0x8000 - CODE_ROOM;
        if plan.size() > room {
            let message =
                format!("the packed data takes {} bytes, but a ROM has room for {room}", plan.size());
            return Err(Diagnostic::error(message).help("split the data in two").into());
        }
        let mut files = MemoryFiles::new()
            .with(DRIVER_FILE, include_str!("driver.asm"))
            .with(INCLUDE_FILE, plan.include())
            .with(BANKS_FILE, plan.banks_source());
        let engine = if plan.format == Format::V1 { EngineVersion::V1 } else { EngineVersion::LATEST };
        cartwright_rom::files_of(engine).iter().for_each(|file| files.insert(file.path, file.bytes));
        let mut options = cartwright_asm::Options::default();
        if plan.assets.iter().any(|asset| asset.raw_size > LARGEST_IN_WRAM) {
            options.defines.push(("UNPACK_HAND_OVER".to_owned(), "1".to_owned()));
        }
        let assemblies = cartwright_asm::assemble_all(&files, &SOURCES.map(PathBuf::from), &options);
        let objects: Result<Vec<_>, _> =
            assemblies.into_iter().map(|done| done.object.ok_or(done.diagnostics)).collect();
        let layout = LinkOptions { tiny: true, dmg: true, ..LinkOptions::default() };
        let mut linked = cartwright_link::link(&files, &objects?, &layout)?;
        let header = FixOptions { validate: true, pad_byte: Some(0xFF), ..FixOptions::default() };
        cartwright_link::fix(&mut linked.rom, &header)?;

        let decoders =
            linked.sections.iter().filter(|part| part.kind.is_rom() && part.name.starts_with("engine/"));
        let decoder_size = decoders.map(|part| part.size as usize).sum();
        let rom = Rom::new(&linked.rom, &linked.sym())?;
        let mut console = Console::start(&rom, Setup::new(Model::Dmg).checks(checks).video(false))?;
        console.try_run_to("Driver_Ready", Frames(1))?;
        Ok(Self { console, assets: plan.assets.clone(), decoder_size })
    }

    /// The bytes of ROM that the linked decoders take.
    pub fn decoder_size(&self) -> usize {
        self.decoder_size
    }

    pub fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Gets an asset's bytes in the way that a game does. Panics if the plan has no such asset.
    pub fn unpack(&mut self, id: u8) -> Result<Unpacked, Diagnostic> {
        let Placed { kind, raw_size, cycles, .. } = self.assets[usize::from(id)];
        match kind {
            Kind::Records { .. } | Kind::Stream => {
                let found = self.console.try_call("Asset_Find", &[(Register::A, id.into())], Frames(1))?;
                Ok(Unpacked {
                    bytes: self.console.peek(found.get(Register::HL), raw_size),
                    cycles: found.cycles,
                })
            }
            Kind::Lines => self.read_lines(raw_size),
            _ => self.run_decoder(id, raw_size, Frames((2 * cycles / CYCLES_PER_FRAME) as u32 + 10)),
        }
    }

    fn run_decoder(&mut self, id: u8, expected: usize, deadline: Frames) -> Result<Unpacked, Diagnostic> {
        let gb = &mut self.console;
        let [output, step] = ["wOutput", "DRIVER_STEP"].map(|name| gb.rom().constant(name));
        gb.try_poke("hAsset", &[id])?;
        gb.try_run_to("Driver_Unpack", Frames(1))?;
        let mut unpacked = Unpacked { bytes: Vec::new(), cycles: 0 };
        while unpacked.bytes.len() <= expected {
            let began = gb.cycles();
            gb.try_run_to("Driver_Report", deadline)?;
            unpacked.cycles += gb.cycles() - began;
            if gb.byte("hFinished") != 0 {
                const DRIVER_CYCLES: u64 = 11;
                unpacked.cycles -= DRIVER_CYCLES;
                let length = gb.registers().get(Register::DE).saturating_sub(output);
                unpacked.bytes.extend(gb.peek(output, length.into()));
                gb.try_run_to("Driver_Ready", Frames(1))?;
                return Ok(unpacked);
            }
            unpacked.bytes.extend(gb.peek(output, step.into()));
            gb.try_run_to("Driver_Resume", Frames(10))?;
        }
        Err(Diagnostic::error(format!("the decoder went on past {expected} bytes")))
    }

    fn read_lines(&mut self, expected: usize) -> Result<Unpacked, Diagnostic> {
        let mut unpacked = Unpacked { bytes: Vec::new(), cycles: 0 };
        for line in 0..=u16::MAX {
            if unpacked.bytes.len() >= expected {
                break;
            }
            unpacked.cycles +=
                self.console.try_call("Line_Open", &[(Register::DE, line)], LINE_DEADLINE)?.cycles;
            while unpacked.bytes.len() <= expected {
                let returned = self.console.try_call("Line_NextChar", &[], Frames(2))?;
                unpacked.cycles += returned.cycles;
                unpacked.bytes.push(returned.get(Register::A) as u8);
                if unpacked.bytes.ends_with(&[0]) {
                    break;
                }
            }
        }
        Ok(unpacked)
    }
}
