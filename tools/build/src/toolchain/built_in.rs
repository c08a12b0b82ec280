//! Our own assembler, linker and header fixer, run in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cartwright_base::{Diagnostics, Files, SourceFile};
use cartwright_cache::{Cache, Digest};
use cartwright_link::{FixOptions, LinkFailure, LinkOptions};
use cartwright_object::Object;

use super::{Assembled, Image, PAD_BYTE, Toolchain, failure, printed};
use crate::manifest::RomSize;
use crate::sources::{Sources, TRUNCATION_FLAG, Unit, digest_of};

/// The files that one run of the assembler looked for. One that was absent counts too: were it there now, it
/// would hide another further along the include path.
type Lookups = BTreeMap<PathBuf, Option<Digest>>;

pub(crate) struct BuiltIn<'a> {
    cache: &'a Cache,
}

impl<'a> BuiltIn<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self { cache }
    }

    /// The object of an earlier run that read the very bytes that this one would.
    fn remembered(&self, sources: &Sources, path: &Path, unit_key: Digest) -> Option<Object> {
        let paths: Vec<PathBuf> = postcard::from_bytes(&self.cache.get(unit_key)?).ok()?;
        let lookups: Lookups = paths.into_iter().map(|path| (path.clone(), sources.digest(&path))).collect();
        Object::read(&SourceFile::new(path, self.cache.get(Digest::of((unit_key, lookups)))?)).ok()
    }

    fn remember(&self, unit_key: Digest, lookups: Lookups, object: &Object) {
        if let Ok(paths) = postcard::to_allocvec(&lookups.keys().collect::<Vec<_>>()) {
            self.cache.insert(unit_key, paths);
            self.cache.insert(Digest::of((unit_key, lookups)), object.to_bytes());
        }
    }
}

impl Toolchain for BuiltIn<'_> {
    fn assemble(&self, sources: &Sources, Unit { path, options, refuses_truncation }: &Unit) -> Assembled {
        let unit_key =
            Digest::of(("assemble", path, &options.include_paths, &options.defines, refuses_truncation));
        if let Some(object) = self.remembered(sources, path, unit_key) {
            return Assembled { object: Some(object), diagnostics: Diagnostics::new() };
        }
        let noting = Noting { files: sources, lookups: Mutex::default() };
        let mut options = options.clone();
        if *refuses_truncation {
            options.settings.set('W', TRUNCATION_FLAG).expect("the assembler has this warning");
        }
        let assembly = cartwright_asm::assemble(&noting, path, &options);
        let mut diagnostics = assembly.diagnostics;
        diagnostics.extend(printed(path, &assembly.printed));
        // A file with warnings is assembled every time, so that they are shown every time. A large object is
        // mostly included bytes, which are quicker to include again than to store.
        let is_worth_keeping = |object: &&Object| {
            let bytes: usize = object.sections.iter().map(|section| section.data.len()).sum();
            diagnostics.is_empty() && bytes <= RomSize::SMALLEST.bytes()
        };
        if let Some(object) = assembly.object.as_ref().filter(is_worth_keeping) {
            self.remember(unit_key, noting.lookups.into_inner().expect("noting does not panic"), object);
        }
        Assembled { object: assembly.object, diagnostics }
    }

    fn link(
        &self,
        sources: &Sources,
        objects: &[Object],
        header: &FixOptions,
        size: RomSize,
    ) -> Result<Image, LinkFailure> {
        let options = LinkOptions {
            tiny: !size.is_banked(),
            wide_wram0: true,
            pad_byte: PAD_BYTE,
            ..LinkOptions::default()
        };
        let linked = cartwright_link::link(sources, objects, &options)?;
        let (sym, map) = (linked.sym(), linked.map());
        let (mut rom, mut warnings) = (linked.rom, linked.warnings);
        warnings.extend(cartwright_link::fix(&mut rom, header).map_err(failure)?);
        Ok(Image { rom, sym, map, warnings })
    }
}

/// Notes the bytes that the assembler was really given, which an editor may be replacing at this moment.
struct Noting<'a> {
    files: &'a dyn Files,
    lookups: Mutex<Lookups>,
}

impl Files for Noting<'_> {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        let file = self.files.read(path);
        let mut lookups = self.lookups.lock().expect("noting does not panic");
        lookups.entry(path.to_owned()).or_insert_with(|| digest_of(&file));
        file
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.folders(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }
}
