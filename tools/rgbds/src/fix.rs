//! The stand-in for `rgbfix`.

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Files};
use cartwright_link::{ColourSupport, FixOptions, Treatment};

use crate::console::{Console, Inputs};
use crate::getopt::Value;
use crate::job::Action::{Answer, Report, Set};
use crate::job::{Job, JobFlag, Outcome, flag, set};

#[derive(Default)]
pub struct Fix {
    options: FixOptions,
    logo: Option<PathBuf>,
    output: Option<PathBuf>,
}

impl Job for Fix {
    const NAME: &str = "rgbfix";
    const ABOUT: &str = "Write a ROM's header and checksums";
    const OPERANDS: &str = "ROM...";
    #[rustfmt::skip]
    const FLAGS: &[JobFlag<Self>] = &[
        flag('v', "validate", "", "Write the logo and both checksums",
            Set(|job, _| set(&mut job.options.treatments, [Some(Treatment::Fix); 3]))),
        flag('f', "fix-spec", "LETTERS", "Write the logo (l), header sum (h) or global sum (g); capitals spoil",
            Set(Self::choose_treatments)),
        flag('p', "pad-value", "BYTE", "Pad to a valid size with this, and write the size",
            Set(|job, byte| set(&mut job.options.pad_byte, Some(byte.number()?)))),
        flag('t', "title", "TEXT", "Up to 16 bytes; 15 with -c or -C, 11 with -i",
            Report(|job, text, console| job.retitle(console, |it| it.title = Some(text.bytes())))),
        flag('i', "game-id", "TEXT", "Four bytes",
            Report(|job, text, console| job.retitle(console, |it| it.game_id = Some(text.bytes())))),
        flag('k', "new-licensee", "TEXT", "Two bytes",
            Report(|job, text, console| job.retitle(console, |it| it.new_licensee = Some(text.bytes())))),
        flag('l', "old-licensee", "BYTE", "0x33 for anything new",
            Set(|job, byte| set(&mut job.options.old_licensee, Some(byte.number()?)))),
        flag('c', "color-compatible", "", "It uses colour on a Game Boy Color",
            Report(|job, _, console| job.retitle(console, |it| it.colour = Some(ColourSupport::Compatible)))),
        flag('C', "color-only", "", "It needs a Game Boy Color",
            Report(|job, _, console| job.retitle(console, |it| it.colour = Some(ColourSupport::Required)))),
        flag('s', "sgb-compatible", "", "It uses the Super Game Boy",
            Set(|job, _| set(&mut job.options.super_game_boy, true))),
        flag('j', "non-japanese", "", "It is for outside Japan",
            Set(|job, _| set(&mut job.options.overseas, true))),
        flag('m', "mbc-type", "NAME", "The mapper, such as MBC5+RAM+BATTERY; `list` shows all",
            Answer(Self::choose_cartridge)),
        flag('r', "ram-size", "CODE", "The header's code for the cartridge's RAM",
            Set(|job, code| set(&mut job.options.ram_size, Some(code.number()?)))),
        flag('n', "rom-version", "BYTE", "The game's revision",
            Set(|job, byte| set(&mut job.options.version, Some(byte.number()?)))),
        flag('L', "logo", "FILE", "Another logo: 48 by 8 pixels, as 1bpp tiles",
            Set(|job, file| set(&mut job.logo, Some(file.path())))),
        flag('o', "output", "FILE", "Write here, and leave the one input as it is",
            Set(|job, file| set(&mut job.output, Some(file.path())))),
        flag('W', "warning", "NAME", "Switch a warning: NAME, no-NAME, error=NAME, error",
            Set(|job, name| job.options.switch_warning(&name.text()))),
        flag('w', "", "", "Show no warnings",
            Set(|job, _| { job.options.warnings.silence(); Ok(()) })),
        flag('O', "overwrite", "", "Obsolete: -Wno-overwrite",
            Report(|job, _, console| { console.show(job.options.allow_overwriting()); Ok(()) })),
    ];

    fn accepts(&self, operands: usize) -> bool {
        operands == 1 || operands > 1 && self.output.is_none()
    }

    fn run(mut self, operands: &[Value], console: &mut Console) -> Outcome {
        if let Some(path) = &self.logo {
            let file = Inputs.require(path, None)?;
            self.options.logo = Some(file.bytes().try_into().map_err(|_| {
                Diagnostic::error(format!("this logo has {} bytes, not 48", file.bytes().len()))
                    .at(file.whole())
                    .help("convert a picture of 48 by 8 pixels to 1bpp tiles")
            })?);
        }
        let flags_failed = console.failed;
        for operand in operands {
            let outcome = self.fix_file(&operand.path(), !flags_failed, console);
            console.show(outcome.err());
        }
        Ok(())
    }
}

impl Fix {
    /// The warnings in force at each flag decide what becomes of a text that is too long.
    fn retitle(&mut self, console: &mut Console, change: impl FnOnce(&mut FixOptions)) -> Outcome {
        change(&mut self.options);
        console.show(self.options.shorten_texts());
        Ok(())
    }

    fn choose_treatments(&mut self, letters: &Value) -> Outcome {
        self.options.treatments = [None; 3];
        for letter in letters.text().chars() {
            let index = "lhg".find(letter.to_ascii_lowercase()).ok_or_else(|| {
                Diagnostic::error(format!("`{letter}` is nothing that can be fixed"))
                    .help("use `l`, `h` and `g`")
            })?;
            self.options.treatments[index] =
                Some(if letter.is_lowercase() { Treatment::Fix } else { Treatment::Spoil });
        }
        Ok(())
    }

    fn choose_cartridge(
        &mut self,
        name: &Value,
        console: &mut Console,
    ) -> Result<Option<String>, Diagnostic> {
        if let "help" | "list" = name.text().trim_start().to_lowercase().as_str() {
            let names =
                cartwright_link::cartridge_names().map(|(name, code)| format!("${code:02X}  {name}\n"));
            return Ok(Some(
                names.collect::<String>()
                    + "$BC  TPP1_1.0, with any of +BATTERY +TIMER +RUMBLE +MULTIRUMBLE\n",
            ));
        }
        console.show(self.options.set_cartridge(&name.text())?);
        Ok(None)
    }

    fn fix_file(&self, path: &Path, may_write: bool, console: &mut Console) -> Outcome {
        let file = Inputs.require(path, None)?;
        let mut rom = file.bytes().to_vec();
        let result = cartwright_link::fix(&mut rom, &self.options);
        let may_write = may_write && result.is_ok();
        console.show(result.unwrap_or_else(|errors| errors).into_iter().map(|found| found.at(file.whole())));
        if may_write { console.write(self.output.as_deref().unwrap_or(path), &rom) } else { Ok(()) }
    }
}
