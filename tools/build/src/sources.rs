//! Which files are assembled, and where the assembler finds what they include.
//!
//! The embedded engine and the generated files are served from memory, under the paths that a successful build
//! then writes them to. Messages thus name files that a user can open.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cartwright_base::{Diagnostic, Diagnostics, Files, MemoryFiles, SourceFile, normalize};
use cartwright_cache::Digest;
use cartwright_pack::BANKS_FILE;
use toml::Spanned;

use crate::borrow::ActorSpeed;
use crate::manifest::{Manifest, project_path};
use crate::overrides::{Overrides, is_assembly};

pub(crate) const OUTPUT_FOLDER: &str = "target/rom";
pub(crate) const ENGINE_FOLDER: &str = "target/rom/engine";
pub(crate) const GENERATED_FOLDER: &str = "target/rom/generated";
/// The part of the engine that a bare project has too, for reaching its assets.
const DECODERS: &str = "unpack";
/// The module for a project with a border, bare or not. No module that a project has added is likely to have this name.
const BORDER: &str = "cartwright-border.asm";
/// The module that has faster forms for a cartridge with bytes to spare, and the symbol that asks for them.
const FASTER_DECODERS: (&str, &str) = ("unpack/asset.asm", "UNPACK_HAS_ROOM");
/// The same for drawing actors, and for moving them.
const FASTER_DRAWING: &[&str] = &["video/sprite.asm", "actor/direction.asm"];
const FASTER_MOVING: &[&str] = &["actor/actor.asm"];
const ACTORS_HAVE_ROOM: &str = "ACTORS_HAVE_ROOM";
pub(crate) const TRUNCATION_FLAG: &str = "error=truncation";

/// A file that is assembled on its own.
#[derive(Clone)]
pub(crate) struct Unit {
    pub path: PathBuf,
    pub options: cartwright_asm::Options,
    /// A number that is too large for its place is an error, since it may be a wide id given to a narrow routine.
    pub refuses_truncation: bool,
}

impl Unit {
    /// Adds what the assembler cannot know to its messages.
    pub fn explain(&self, found: Diagnostics) -> Diagnostics {
        let explain = |found: Diagnostic| {
            if !self.refuses_truncation || !found.to_string().contains(TRUNCATION_FLAG) {
                return found;
            }
            found.note("this game has ids above 255, which do not fit in `a`").help(
                "give such an id to the routine's wide twin, such as `Flag_SetWide` or `Actor_SpawnChildWide` in `bc`, \
                 or `Asset_FindWide` in `hl`",
            )
        };
        found.into_iter().map(explain).collect()
    }
}

pub(crate) struct Sources<'a> {
    project: &'a dyn Files,
    /// The engine and the generated files.
    pub provided: MemoryFiles,
    /// In the order of linking, which decides between sections of equal size.
    pub units: Vec<Unit>,
    /// The engine's module, or the project's copy of it.
    decoders: PathBuf,
    /// Every unit checks the same includes, so each is hashed once.
    digests: Mutex<HashMap<PathBuf, Option<Digest>>>,
}

impl<'a> Sources<'a> {
    /// Whether one of the project's own assembly files has this in its text.
    pub fn mention(&self, word: &str) -> bool {
        let own = self.units.iter().filter_map(|unit| self.project.read(&unit.path).ok());
        own.filter(|file| self.provided.read(file.path()).is_err())
            .any(|file| String::from_utf8_lossy(file.bytes()).contains(word))
    }

    pub fn gather(
        project: &'a dyn Files,
        manifest: &Manifest,
        overrides: &Overrides,
        generated: BTreeMap<String, Vec<u8>>,
        has_wide_ids: bool,
    ) -> Result<Self, Diagnostics> {
        let mut provided = MemoryFiles::new();
        let mut ours = engine_modules(overrides, manifest, &mut provided);
        for (name, bytes) in generated {
            let path = Path::new(GENERATED_FOLDER).join(name);
            provided.insert(&path, bytes);
            ours.extend(is_assembly(&path).then_some(path));
        }
        let our_folders = vec![manifest.build.overrides(), ENGINE_FOLDER.into(), GENERATED_FOLDER.into()];

        let mut found = Diagnostics::new();
        let listed =
            manifest.build.sources.iter().filter_map(|entry| found.absorb(expand(project, manifest, entry)));
        let users: Vec<PathBuf> = listed.flatten().collect();
        let mut user_folders = Vec::new();
        for entry in &manifest.build.include {
            user_folders.extend(found.absorb(include_folder(project, manifest, entry)));
        }
        found.into_result()?;

        let defines = manifest.build.defines();
        let unit = |path: PathBuf, include_paths| Unit {
            path,
            options: cartwright_asm::Options {
                include_paths,
                defines: defines.clone(),
                ..Default::default()
            },
            refuses_truncation: false,
        };
        // The engine is kept from the user's folders, where a file such as `hardware.inc` may be another one.
        let ours = ours.into_iter().map(|path| unit(path, our_folders.clone()));
        let users = users.into_iter().map(|path| {
            let beside = path.parent().filter(|folder| !folder.as_os_str().is_empty()).map(Path::to_path_buf);
            let folders = beside.iter().chain(&user_folders).chain(&our_folders).cloned().collect();
            Unit { refuses_truncation: has_wide_ids, ..unit(path, folders) }
        });
        let mut seen = BTreeSet::new();
        let units = ours.chain(users).filter(|unit| seen.insert(unit.path.clone())).collect();
        let module = Path::new(FASTER_DECODERS.0);
        let decoders =
            overrides.files.get(module).cloned().unwrap_or_else(|| Path::new(ENGINE_FOLDER).join(module));
        Ok(Self { project, provided, units, decoders, digests: Mutex::default() })
    }

    /// Adds the files of the banks, in place of any earlier ones, and returns the unit among them.
    pub fn provide_banks(&mut self, files: BTreeMap<String, Vec<u8>>) -> Unit {
        let digests = self.digests.get_mut().expect("hashing does not panic");
        for (name, bytes) in files {
            let path = Path::new(GENERATED_FOLDER).join(name);
            digests.remove(&path);
            self.provided.insert(&path, bytes);
        }
        let options =
            cartwright_asm::Options { include_paths: vec![GENERATED_FOLDER.into()], ..Default::default() };
        Unit { path: Path::new(GENERATED_FOLDER).join(BANKS_FILE), options, refuses_truncation: false }
    }

    /// The index of the decoders' unit, and the same with their faster forms. The first engine lacks those.
    pub fn faster_decoders(&self) -> Option<(usize, Unit)> {
        let symbol = FASTER_DECODERS.1;
        String::from_utf8_lossy(self.read(&self.decoders).ok()?.bytes()).find(symbol)?;
        let index = self.units.iter().position(|unit| unit.path == self.decoders)?;
        let mut unit = self.units[index].clone();
        unit.options.defines.push((symbol.to_owned(), "1".to_owned()));
        Some((index, unit))
    }

    /// As [`faster_decoders`](Self::faster_decoders), for the modules that give actors this speed. One that the project
    /// has ejected is left as it is.
    pub fn faster_actors(&self, speed: ActorSpeed) -> Vec<(usize, Unit)> {
        let modules = match speed {
            ActorSpeed::Usual => Vec::new(),
            ActorSpeed::FastDrawing => FASTER_DRAWING.to_vec(),
            ActorSpeed::Fastest => [FASTER_DRAWING, FASTER_MOVING].concat(),
        };
        let faster = |module: &str| {
            let index =
                self.units.iter().position(|unit| unit.path == Path::new(ENGINE_FOLDER).join(module))?;
            let mut unit = self.units[index].clone();
            unit.options.defines.push((ACTORS_HAVE_ROOM.to_owned(), "1".to_owned()));
            Some((index, unit))
        };
        modules.into_iter().filter_map(faster).collect()
    }

    /// Defines a symbol as 1 in every unit.
    pub fn define(&mut self, name: &str) {
        self.units.iter_mut().for_each(|unit| unit.options.defines.push((name.to_owned(), "1".to_owned())));
    }

    /// Defines a symbol as 1 for the engine alone, so that the game's own assembly may still use the name.
    pub fn define_in_engine(&mut self, name: &str) {
        for unit in self.units.iter_mut().filter(|unit| unit.path.starts_with(ENGINE_FOLDER)) {
            unit.options.defines.push((name.to_owned(), "1".to_owned()));
        }
    }

    /// Of a file's bytes, or `None` if it cannot be read.
    pub fn digest(&self, path: &Path) -> Option<Digest> {
        let mut digests = self.digests.lock().expect("hashing does not panic");
        *digests.entry(path.to_owned()).or_insert_with(|| digest_of(&self.read(path)))
    }

    /// What an earlier build left on disk in our folders is never read.
    fn owner(&self, path: &Path) -> &dyn Files {
        if is_provided(path) { &self.provided } else { self.project }
    }
}

impl Files for Sources<'_> {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        self.owner(path).read(path)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.owner(folder).folders(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.owner(folder).list(folder)
    }
}

pub(crate) fn digest_of(file: &io::Result<SourceFile>) -> Option<Digest> {
    file.as_ref().ok().map(|file| Digest::of_bytes(file.bytes()))
}

pub(crate) fn is_provided(path: &Path) -> bool {
    let path = normalize(path);
    path.starts_with(ENGINE_FOLDER) || path.starts_with(GENERATED_FOLDER)
}

/// The engine's modules in the order of their names, so that overriding one with a copy changes no byte.
fn engine_modules(overrides: &Overrides, manifest: &Manifest, provided: &mut MemoryFiles) -> Vec<PathBuf> {
    let mut modules = BTreeMap::new();
    for file in cartwright_rom::files_of(overrides.engine) {
        let path = Path::new(ENGINE_FOLDER).join(file.path);
        provided.insert(&path, file.bytes);
        modules.insert(PathBuf::from(file.path), path);
    }
    modules.extend(overrides.files.clone());
    let wanted = |name: &Path| match name == Path::new(BORDER) {
        true => manifest.cartridge.border.is_some(),
        false => is_assembly(name) && (!manifest.build.bare || name.starts_with(DECODERS)),
    };
    modules.into_iter().filter(|(name, _)| wanted(name)).map(|(_, path)| path).collect()
}

/// An entry of `sources` is a file, or a folder of `.asm` files.
pub(crate) fn expand(
    project: &dyn Files,
    manifest: &Manifest,
    entry: &Spanned<String>,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let (path, place) = (project_path(entry.get_ref()), manifest.text.span(entry.span()));
    let inside = project.list(&path).unwrap_or_default();
    if !inside.is_empty() {
        return Ok(inside.into_iter().filter(|path| is_assembly(path)).collect());
    }
    match project.require(&path, Some(&place)) {
        Ok(_) => Ok(vec![path]),
        Err(_) if entry.get_ref().contains('*') => Err(Diagnostic::error("`sources` takes no patterns")
            .at(place)
            .help("name the folder: every `.asm` file directly in it is assembled")),
        Err(_) if path.extension().is_none() => Err(no_folder(project, &path).at(place)),
        Err(missing) => Err(missing),
    }
}

fn include_folder(
    project: &dyn Files,
    manifest: &Manifest,
    entry: &Spanned<String>,
) -> Result<PathBuf, Diagnostic> {
    let path = project_path(entry.get_ref());
    project.list(&path).map_err(|_| no_folder(project, &path).at(manifest.text.span(entry.span())))?;
    Ok(if path.as_os_str().is_empty() { ".".into() } else { path })
}

fn no_folder(project: &dyn Files, path: &Path) -> Diagnostic {
    Diagnostic::error(format!("there is no folder `{}` with files in it", path.display())).help(
        project.hint(path).unwrap_or_else(|| {
            "create it, or correct its name; paths start at the manifest's folder".to_owned()
        }),
    )
}
