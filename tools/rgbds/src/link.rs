//! The stand-in for `rgblink`.

use std::path::PathBuf;

use cartwright_base::Files;
use cartwright_link::LinkOptions;
use cartwright_object::Object;

use crate::console::{Console, Inputs};
use crate::getopt::Value;
use crate::job::Action::{Report, Set};
use crate::job::{Job, JobFlag, Outcome, backtrace, flag, set};

#[derive(Default)]
pub struct Link {
    options: LinkOptions,
    overlay: Option<PathBuf>,
    rom: Option<PathBuf>,
    sym: Option<PathBuf>,
    map: Option<PathBuf>,
}

impl Job for Link {
    const NAME: &str = "rgblink";
    const ABOUT: &str = "Link objects into a ROM";
    const OPERANDS: &str = "OBJECT...";
    #[rustfmt::skip]
    const FLAGS: &[JobFlag<Self>] = &[
        flag('o', "output", "FILE", "Write the ROM here",
            Set(|job, file| set(&mut job.rom, Some(file.path())))),
        flag('n', "sym", "FILE", "Write the labels' addresses here, for debuggers",
            Set(|job, file| set(&mut job.sym, Some(file.path())))),
        flag('m', "map", "FILE", "Write where each section went here",
            Set(|job, file| set(&mut job.map, Some(file.path())))),
        flag('M', "no-sym-in-map", "", "Leave labels out of the map",
            Set(|job, _| set(&mut job.options.map_sections_only, true))),
        flag('l', "linkerscript", "FILE", "Place sections as this script says",
            Set(|job, file| set(&mut job.options.script, Some(file.path())))),
        flag('O', "overlay", "ROM", "Write the sections over this ROM",
            Set(|job, file| set(&mut job.overlay, Some(file.path())))),
        flag('p', "pad", "BYTE", "What fills the gaps between sections",
            Set(|job, byte| set(&mut job.options.pad_byte, byte.number()?))),
        flag('t', "tiny", "", "ROM0 covers all 32 KB",
            Set(|job, _| set(&mut job.options.tiny, true))),
        flag('x', "nopad", "", "As -t, and the file ends with its last section",
            Set(|job, _| set(&mut job.options.unpadded, true))),
        flag('w', "wramx", "", "WRAM0 covers all 8 KB",
            Set(|job, _| set(&mut job.options.wide_wram0, true))),
        flag('d', "dmg", "", "As -w, and VRAM has one bank",
            Set(|job, _| set(&mut job.options.dmg, true))),
        flag('S', "scramble", "TYPE=N,...", "Spread sections over this many banks",
            Set(|job, spec| job.options.scramble(&spec.text()))),
        flag('W', "warning", "NAME", "Switch a warning: NAME, no-NAME, error=NAME, all, error",
            Set(|job, name| job.options.switch_warning(&name.text()))),
        flag('B', "backtrace", "N|all", "Accepted; a message shows up to eight calls",
            Set(|_, how| backtrace(how, &mut 0, &mut false))),
        flag('v', "verbose", "", "Say what is written",
            Report(|_, _, console| set(&mut console.verbose, true))),
    ];

    fn accepts(&self, operands: usize) -> bool {
        operands > 0
    }

    fn run(mut self, operands: &[Value], console: &mut Console) -> Outcome {
        let mut objects = Vec::new();
        for operand in operands {
            let object = Inputs.require(&operand.path(), None).and_then(|file| Object::read(&file));
            console.show(object.map(|object| objects.push(object)).err());
        }
        if console.failed {
            return Ok(());
        }
        self.options.overlay = self.overlay.map(|path| Inputs.require(&path, None)).transpose()?;
        let mut linked = match cartwright_link::link(&Inputs, &objects, &self.options) {
            Ok(linked) => linked,
            Err(failure) => {
                console.show(failure.diagnostics);
                return Ok(());
            }
        };
        console.show(std::mem::take(&mut linked.warnings));
        self.rom.map_or(Ok(()), |path| console.write(&path, &linked.rom))?;
        self.sym.map_or(Ok(()), |path| console.write(&path, linked.sym().as_bytes()))?;
        self.map.map_or(Ok(()), |path| console.write(&path, linked.map().as_bytes()))
    }
}
