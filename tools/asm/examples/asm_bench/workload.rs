//! The projects that are measured.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::generator;

/// Every `.asm` under some folders, with each of those folders as an include path.
pub struct Workload {
    pub root: PathBuf,
    pub sources: Vec<PathBuf>,
    pub include_paths: Vec<PathBuf>,
    /// A Cartwright project: 32 KB, once its unused sections are dropped.
    pub is_ours: bool,
    /// `-E`, which some Makefiles count on.
    pub export_all: bool,
}

const OUR_FOLDERS: [&str; 3] = ["target/rom/engine", "target/rom/generated", "rom/game"];

impl Workload {
    pub fn open(root: &Path, export_all: bool) -> Result<Self> {
        let is_ours = root.join("cartwright.toml").is_file();
        let mut workload =
            Self { root: root.into(), sources: Vec::new(), include_paths: Vec::new(), is_ours, export_all };
        for folder in if is_ours { &OUR_FOLDERS[..] } else { &["."] } {
            workload.search(Path::new(folder))?;
        }
        if is_ours {
            workload.include_paths = OUR_FOLDERS.map(PathBuf::from).into();
        }
        Ok(workload)
    }

    fn search(&mut self, folder: &Path) -> Result<()> {
        let mut names = fs::read_dir(self.root.join(folder))?
            .map(|it| Ok(it?.file_name()))
            .collect::<Result<Vec<_>>>()?;
        names.sort();
        self.include_paths.extend((folder != Path::new(".")).then(|| folder.into()));
        for path in
            names.iter().filter(|name| !name.to_string_lossy().starts_with('.')).map(|name| folder.join(name))
        {
            if self.root.join(&path).is_dir() {
                self.search(&path)?;
            } else if path.extension().is_some_and(|extension| extension == "asm") {
                self.sources.push(path);
            }
        }
        Ok(())
    }

    pub fn lines(&self) -> Result<usize> {
        let lines = |path| Ok(fs::read(self.root.join(path))?.iter().filter(|&&byte| byte == b'\n').count());
        self.sources.iter().map(lines).sum()
    }
}

pub fn generate(root: &Path, files: usize, routines: usize) -> Result<()> {
    fs::create_dir_all(root)?;
    generator::project(1, files, routines)
        .into_iter()
        .try_for_each(|(name, text)| Ok(fs::write(root.join(name), text)?))
}
