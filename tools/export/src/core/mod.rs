//! SameBoy's core as WebAssembly: inside the program, or else compiled once and kept.

mod compile;
mod sources;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use cartwright_base::{Diagnostic, write_atomically};
use indicatif::{ProgressBar, ProgressStyle};

use self::compile::Compiler;

const WASM_FILE: &str = "core.wasm";
const LICENCE_FILE: &str = "LICENSE";
const WASM_MAGIC: &[u8] = b"\0asm";

pub struct Core {
    pub(crate) wasm: Vec<u8>,
    pub(crate) licence: String,
}

#[cfg(embedded_core)]
const EMBEDDED: Option<(&[u8], &str)> = Some((
    include_bytes!(concat!(env!("CARTWRIGHT_EMBED_CORE"), "/core.wasm")),
    include_str!(concat!(env!("CARTWRIGHT_EMBED_CORE"), "/LICENSE")),
));
#[cfg(not(embedded_core))]
const EMBEDDED: Option<(&[u8], &str)> = None;

impl Core {
    /// If it has to compile the core, it shows its progress on standard error.
    pub fn obtain() -> Result<Self, Diagnostic> {
        if let Some((wasm, licence)) = EMBEDDED {
            return Ok(Self { wasm: wasm.to_vec(), licence: licence.to_owned() });
        }
        let folder = Self::folder()?;
        Self::read(&folder).map_or_else(|| Self::build(&folder), Ok)
    }

    /// Where a compiled core is kept. The name changes with all that the core is made from.
    pub fn folder() -> Result<PathBuf, Diagnostic> {
        let chosen = std::env::var_os("CARTWRIGHT_CACHE").filter(|path| !path.is_empty());
        let cache = chosen.and_then(|path| std::path::absolute(path).ok());
        let cache = cache.or_else(|| Some(dirs::cache_dir()?.join("cartwright"))).ok_or_else(|| {
            Diagnostic::error("there is no home folder in which to keep the web player's emulator")
                .help("set CARTWRIGHT_CACHE to a folder")
        })?;
        Ok(cache.join(format!("web-core-{}", compile::fingerprint())))
    }

    fn read(folder: &Path) -> Option<Self> {
        let wasm = fs::read(folder.join(WASM_FILE)).ok().filter(|wasm| wasm.starts_with(WASM_MAGIC))?;
        Some(Self { wasm, licence: fs::read_to_string(folder.join(LICENCE_FILE)).ok()? })
    }

    fn build(folder: &Path) -> Result<Self, Diagnostic> {
        let compiler = Compiler::find()?;
        eprintln!(
            "Compiling SameBoy for the web with {compiler}. This is done once, and kept in {}",
            folder.display()
        );
        let style =
            ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style);
        spinner.enable_steady_tick(Duration::from_millis(100));
        // A log gets a line for each step, where a terminal has the spinner.
        let show = |step: String| {
            if spinner.is_hidden() { eprintln!("  {step}") } else { spinner.set_message(step) }
        };

        let scratch = tempfile::tempdir().map_err(|error| failed("make a temporary folder", &error))?;
        show("finding SameBoy's sources".to_owned());
        let sameboy = sources::locate(scratch.path())?;
        let licence = fs::read_to_string(sameboy.join(LICENCE_FILE))
            .map_err(|error| failed("read SameBoy's licence", &error))?;
        let wasm = compiler.compile(&sameboy, scratch.path(), show)?;
        spinner.finish_and_clear();

        let kept = write_atomically(&folder.join(LICENCE_FILE), licence.as_bytes())
            .and_then(|()| write_atomically(&folder.join(WASM_FILE), &wasm));
        kept.map_err(|error| error.help("or set CARTWRIGHT_CACHE to another folder"))?;
        Ok(Self { wasm, licence })
    }
}

fn failed(what: &str, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot {what}: {error}"))
}

/// Returns what the program prints.
fn run(command: &mut Command) -> Result<Vec<u8>, Diagnostic> {
    const LINES_SHOWN: usize = 12;
    let program = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().map_err(|error| failed(&format!("run `{program}`"), &error))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let said: Vec<_> = said.lines().take(LINES_SHOWN).collect();
    Err(Diagnostic::error(format!("`{program}` could not build the web player's emulator"))
        .note(said.join("\n")))
}
