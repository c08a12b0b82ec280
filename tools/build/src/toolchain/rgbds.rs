//! The real RGBDS, run from `PATH` in the project's folder.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Files, SourceFile, write_atomically};
use cartwright_link::{ColourSupport, FixOptions, LinkFailure};
use cartwright_object::Object;
use tempfile::TempDir;

use super::{Assembled, Image, PAD_BYTE, Toolchain, failure, printed};
use crate::manifest::RomSize;
use crate::sources::{OUTPUT_FOLDER, Sources, TRUNCATION_FLAG, Unit, is_provided};

pub(crate) struct Rgbds<'a> {
    root: &'a Path,
    /// Stands in for the output folder, which a failed build must leave alone.
    stage: TempDir,
    files_named: AtomicUsize,
}

impl<'a> Rgbds<'a> {
    pub fn new(root: &'a Path) -> Result<Self, Diagnostic> {
        let stage = tempfile::tempdir().map_err(|error| {
            Diagnostic::error(format!("cannot make a temporary folder for RGBDS: {error}"))
        })?;
        Ok(Self { root, stage, files_named: AtomicUsize::new(0) })
    }

    /// Where a path of the build really is.
    fn located(&self, path: &Path) -> PathBuf {
        let inside = path.strip_prefix(OUTPUT_FOLDER).ok().filter(|_| is_provided(path));
        inside.map_or_else(|| path.to_owned(), |inside| self.stage.path().join(inside))
    }

    fn scratch_file(&self) -> PathBuf {
        self.stage.path().join(self.files_named.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// Returns the program's standard output.
    fn run(&self, command: &mut Command, warnings: &mut Diagnostics) -> Result<Vec<u8>, Diagnostic> {
        let program = command.get_program().display().to_string();
        let output = command.current_dir(self.root).stdin(Stdio::null()).output().map_err(|error| {
            install(match error.kind() {
                io::ErrorKind::NotFound => format!("`{program}` is not on `PATH`"),
                _ => format!("cannot run `{program}`: {error}"),
            })
        })?;
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said.trim_end().replace(&*self.stage.path().to_string_lossy(), OUTPUT_FOLDER);
        if !output.status.success() {
            let said = if said.is_empty() { output.status.to_string() } else { said };
            return Err(Diagnostic::error(format!("`{program}` failed")).note(said));
        }
        warnings
            .extend((!said.is_empty()).then(|| Diagnostic::warning(format!("`{program}` warns")).note(said)));
        Ok(output.stdout)
    }

    fn link_and_fix(
        &self,
        objects: &[Object],
        header: &FixOptions,
        size: RomSize,
    ) -> Result<Image, Diagnostic> {
        let [rom, sym, map] = [(); 3].map(|()| self.scratch_file());
        let mut link = Command::new("rgblink");
        link.args((!size.is_banked()).then_some("-t")).args(["-w", "-p", &PAD_BYTE.to_string()]);
        link.arg("-o").arg(&rom).arg("-n").arg(&sym).arg("-m").arg(&map);
        for object in objects {
            let path = self.scratch_file();
            write_atomically(&path, &object.to_bytes())?;
            link.arg(path);
        }
        let mut warnings = Diagnostics::new();
        self.run(&mut link, &mut warnings)?;
        self.run(Command::new("rgbfix").args(fix_flags(header)).arg(&rom), &mut warnings)?;
        let text = |path| read(path).map(|file| String::from_utf8_lossy(file.bytes()).into_owned());
        Ok(Image { rom: read(&rom)?.bytes().to_vec(), sym: text(&sym)?, map: text(&map)?, warnings })
    }
}

impl Toolchain for Rgbds<'_> {
    fn prepare(&self, sources: &Sources) -> Result<(), Diagnostic> {
        let version = self.run(Command::new("rgbasm").arg("--version"), &mut Diagnostics::new())?;
        let version = String::from_utf8_lossy(&version);
        if version.contains(" v0.") {
            return Err(install(format!("`PATH` has {}, which is too old", version.trim())));
        }
        let is_staged =
            |file: &SourceFile| fs::read(self.located(file.path())).is_ok_and(|old| old == file.bytes());
        let mut new = sources.provided.iter().filter(|file| !is_staged(file));
        new.try_for_each(|file| write_atomically(&self.located(file.path()), file.bytes()))
    }

    fn assemble(&self, sources: &Sources, Unit { path, options, refuses_truncation }: &Unit) -> Assembled {
        let [object, rules] = [(); 2].map(|()| self.scratch_file());
        let mut command = Command::new("rgbasm");
        command.arg("-o").arg(&object).arg("-M").arg(&rules).args(["-MT", "unit"]);
        for folder in &options.include_paths {
            command.arg("-I").arg(self.located(folder));
        }
        command.args(options.defines.iter().map(|(name, text)| format!("-D{name}={text}")));
        command.args(refuses_truncation.then(|| format!("-W{TRUNCATION_FLAG}")));
        command.arg("--").arg(self.located(path));

        let mut diagnostics = Diagnostics::new();
        let output = self.run(&mut command, &mut diagnostics);
        // Reading what RGBDS read makes those files inputs of the build.
        let rules = fs::read_to_string(rules).unwrap_or_default();
        let included = rules.lines().filter_map(|rule| rule.strip_prefix("unit: ")).map(Path::new);
        for input in included.chain([&**path]).filter(|input| !input.starts_with(self.stage.path())) {
            drop(sources.read(input));
        }
        let object = diagnostics.absorb(output).and_then(|output| {
            diagnostics.extend(printed(path, &output));
            diagnostics.absorb(read(&object).and_then(|file| Object::read(&file)))
        });
        Assembled { object, diagnostics }
    }

    fn link(
        &self,
        _sources: &Sources,
        objects: &[Object],
        header: &FixOptions,
        size: RomSize,
    ) -> Result<Image, LinkFailure> {
        self.link_and_fix(objects, header, size).map_err(failure)
    }
}

fn read(path: &Path) -> Result<SourceFile, Diagnostic> {
    DiskFiles::default().require(path, None)
}

fn install(problem: String) -> Diagnostic {
    Diagnostic::error(problem)
        .help("install RGBDS 1.0 or later from https://rgbds.gbdev.io")
        .help("or leave out `--assembler rgbds`: the built-in assembler gives the same ROM")
}

/// The flags for the fields that a manifest can set.
fn fix_flags(header: &FixOptions) -> Vec<String> {
    let switches = [
        ("-v", header.validate),
        ("-c", header.colour == Some(ColourSupport::Compatible)),
        ("-C", header.colour == Some(ColourSupport::Required)),
        ("-j", header.overseas),
    ];
    let numbers = [
        ("-p", header.pad_byte),
        ("-m", header.cartridge_type),
        ("-r", header.ram_size),
        ("-l", header.old_licensee),
        ("-n", header.version),
    ];
    (switches.iter().filter(|(_, set)| *set).map(|(flag, _)| flag.to_string()))
        .chain(numbers.iter().filter_map(|(flag, number)| Some(format!("{flag}{}", (*number)?))))
        .chain(header.title.iter().map(|title| format!("--title={}", String::from_utf8_lossy(title))))
        .collect()
}
