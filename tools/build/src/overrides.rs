//! The files of a project that replace the engine's, and which engine they belong to.
//!
//! Each file of the engine says which engine it is from in a comment, so any copy of it does too. The files of the
//! first engine have no such comment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Files, Place, normalize};
use cartwright_interface::{EngineVersion, INCLUDE_FOLDER};

use crate::manifest::{Manifest, RomSize};

const MARK: &str = "; Cartwright ";

pub(crate) struct Overrides {
    pub engine: EngineVersion,
    /// Each file's path in the project, by its path in the engine.
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// A file for the sake of which the project has this engine.
    reason: Option<PathBuf>,
}

/// The line by which a file says which engine it is from.
pub(crate) fn mark(engine: EngineVersion) -> String {
    format!("{MARK}{engine}")
}

impl Overrides {
    pub fn find(project: &dyn Files, manifest: &Manifest) -> Result<Self, Diagnostic> {
        let originals: BTreeSet<_> = (EngineVersion::ALL.into_iter().flat_map(cartwright_rom::files_of))
            .map(|file| Path::new(file.path))
            .filter(|path| !path.starts_with(INCLUDE_FOLDER))
            .collect();
        let root = manifest.build.overrides();
        let mut files = BTreeMap::new();
        for folder in BTreeSet::from_iter(originals.iter().filter_map(|path| path.parent())) {
            for path in project.list(&normalize(&root.join(folder))).unwrap_or_default() {
                files.insert(folder.join(path.file_name().unwrap_or_default()), path);
            }
        }
        files.retain(|name, _| is_assembly(name) || originals.contains(&**name));

        let mut claims = BTreeMap::new();
        for (name, path) in &files {
            // A module that the project has added replaces nothing, so it ties the project to no engine.
            let unmarked = originals.contains(&**name).then_some(EngineVersion::V1);
            if let Some(engine) = marked_engine(project, path)?.or(unmarked) {
                claims.entry(engine).or_insert(path);
            }
        }
        let oldest = claims.pop_first();
        if let Some((old, new)) = oldest.zip(claims.pop_first()) {
            return Err(mixed_engines(old, new));
        }
        let (engine, reason) = oldest.map(|(engine, path)| (engine, path.clone())).unzip();
        Ok(Self { engine: engine.unwrap_or(EngineVersion::LATEST), files, reason })
    }

    pub fn any_engine_will_do(&self) -> bool {
        self.reason.is_none()
    }

    pub fn check_size(&self, manifest: &Manifest, size: RomSize) -> Result<(), Diagnostic> {
        let is_refused = size.is_banked() && self.engine == EngineVersion::V1;
        let Some((key, path)) =
            manifest.cartridge.size.as_ref().zip(self.reason.as_ref()).filter(|_| is_refused)
        else {
            return Ok(());
        };
        let message = format!("a cartridge of more than 32 KB needs {}", EngineVersion::V2);
        Err(Diagnostic::error(message)
            .at(manifest.text.span(key.span()))
            .related(format!("this file holds the project to {}", self.engine), Place::file(path))
            .help(EngineVersion::HOW_TO_MOVE_ON))
    }

    pub fn check_colour(&self, manifest: &Manifest) -> Result<(), Diagnostic> {
        let is_refused =
            manifest.cartridge.needs_colour() && !manifest.build.bare && self.engine == EngineVersion::V1;
        let Some(key) = manifest.cartridge.colour.as_ref().filter(|_| is_refused) else { return Ok(()) };
        let problem =
            Diagnostic::error(format!("a game for only the Game Boy Color needs {}", EngineVersion::V2))
                .at(manifest.text.span(key.span()));
        let holds = format!("this file holds the project to {}", self.engine);
        let problem =
            self.reason.iter().fold(problem, |problem, path| problem.related(&holds, Place::file(path)));
        Err(problem.help(EngineVersion::HOW_TO_MOVE_ON))
    }

    /// For a project that is held to an earlier engine, and has asked for something that this engine lacks.
    pub fn how_to_move_on(&self) -> Option<Diagnostic> {
        let path = self.reason.as_ref().filter(|_| self.engine < EngineVersion::LATEST)?;
        let (engine, latest) = (self.engine, EngineVersion::LATEST);
        let message = format!("this project is built with {engine}, because this file is from that engine");
        Some(
            Diagnostic::warning(message)
                .at(Place::file(path))
                .help(EngineVersion::HOW_TO_MOVE_ON)
                .help(format!("a file that you wrote for {latest} needs the line `{}`", mark(latest))),
        )
    }
}

pub(crate) fn is_assembly(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("asm"))
}

fn marked_engine(project: &dyn Files, path: &Path) -> Result<Option<EngineVersion>, Diagnostic> {
    let file = project.require(path, None)?;
    // Assembly need not be UTF-8.
    let text = String::from_utf8_lossy(file.bytes());
    let number = |line: &str| line.split_once(MARK)?.1.strip_prefix("engine ")?.trim().parse::<i64>().ok();
    let known = |number| {
        EngineVersion::numbered(number).ok_or_else(|| {
            Diagnostic::error(format!(
                "this file is from engine {number}, which this Cartwright does not have"
            ))
            .at(file.whole())
            .help("install a newer Cartwright")
        })
    };
    text.lines().find_map(number).map(known).transpose()
}

fn mixed_engines(
    (old, old_path): (EngineVersion, &PathBuf),
    (new, new_path): (EngineVersion, &PathBuf),
) -> Diagnostic {
    Diagnostic::error(format!("this file is from {old}, but `{}` is from {new}", new_path.display()))
        .at(Place::file(old_path))
        .help("move this file out of the project, run `cartwright eject` for it again, and make your changes in the new copy")
        .help(format!("or, if you wrote it for {new}, add the line `{}`", mark(new)))
}
