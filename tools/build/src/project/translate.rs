//! Writing a project's PO files.

use cartwright_base::{Diagnostics, Files};
use cartwright_cache::Cache;
use cartwright_content::Translation;

use crate::Project;
use crate::manifest::Manifest;

impl Project {
    /// Writes or updates the file of this language, or those of all. If one cannot be updated, none is.
    #[doc(hidden)]
    pub fn update_translations(&self, language: Option<&str>) -> Result<Vec<Translation>, Diagnostics> {
        let (manifest, cache) = (Manifest::read(&self.inputs)?, Cache::default());
        let all = cartwright_content::translations(
            &manifest.content,
            language,
            &manifest.context(&self.inputs, &cache, false),
        )?;
        let is_changed = |file: &&cartwright_base::SourceFile| {
            !self.inputs.read(file.path()).is_ok_and(|old| old.bytes() == file.bytes())
        };
        let changed: Vec<_> =
            all.iter().map(|translation| &translation.file).filter(is_changed).cloned().collect();
        self.inputs.write_with(&changed, || Ok(()))?;
        Ok(all)
    }
}
