//! Standard input, output and error, and files, where `-` stands for the first two.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use cartwright_base::{Colour, Diagnostic, DiskFiles, Files, Severity, SourceFile, write_atomically};

const LARGEST_INPUT: u64 = 256 << 20;

#[derive(Default)]
pub struct Console {
    /// How the program was started, for its usage line.
    pub command: String,
    pub colour: Option<Colour>,
    pub verbose: bool,
    pub failed: bool,
}

impl Console {
    pub fn show(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            let forced =
                || std::env::var_os("FORCE_COLOR").is_some_and(|value| !value.is_empty() && value != "0");
            let colour = *self
                .colour
                .get_or_insert_with(|| if forced() { Colour::Ansi } else { Colour::for_stderr() });
            self.failed |= diagnostic.severity() == Severity::Error;
            // With standard error closed there is nowhere left to complain.
            let _ = io::stderr().write_all((diagnostic.render(colour) + "\n\n").as_bytes());
        }
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        if path == Path::new("-") {
            return print(bytes);
        }
        if self.verbose {
            eprintln!("writing {} ({} bytes)", path.display(), bytes.len());
        }
        write_atomically(path, bytes)
    }
}

pub fn print(bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The disk, and standard input under the name `-`.
pub struct Inputs;

impl Files for Inputs {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        if path != Path::new("-") {
            return DiskFiles::default().read(path);
        }
        let mut bytes = Vec::new();
        if io::stdin().take(LARGEST_INPUT + 1).read_to_end(&mut bytes)? as u64 > LARGEST_INPUT {
            return Err(io::Error::other(format!(
                "it is larger than the limit of {} MiB",
                LARGEST_INPUT >> 20
            )));
        }
        Ok(SourceFile::new("<stdin>", bytes))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles::default().list(folder)
    }
}
