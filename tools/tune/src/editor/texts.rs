//! Scripts, scenarios and the other files that are edited as text.

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Files, SourceFile};
use cartwright_build::MANIFEST_FILE;
use cartwright_content::written::Project;

use super::request::TextKind;
use super::snapshot::{Snapshot, slashed};
use super::{folder_beside, manifest, new_name};

const SCENARIO_FOLDER: &str = "tests";
const NEW_SCENARIO: &str = "clock hTick\nwait 30\n";

/// Only these can be read and written as text.
pub fn list(files: &Snapshot) -> Vec<(PathBuf, TextKind)> {
    let project = files.project().ok();
    let scripts = project.iter().flat_map(Project::scripts).map(|path| (path, TextKind::Script));
    let is_text = |path: &PathBuf| path.extension().is_some_and(|own| own == "song" || own == "effect");
    let sounds = project.iter().flat_map(Project::sounds).filter(is_text).map(|path| (path, TextKind::Sound));
    let scenarios = files.search(Path::new(SCENARIO_FOLDER), "scenario");
    let scenarios = scenarios.into_iter().map(|path| (path, TextKind::Scenario));
    scripts.chain(scenarios).chain([(MANIFEST_FILE.into(), TextKind::Manifest)]).chain(sounds).collect()
}

pub fn find(files: &Snapshot, path: &Path) -> Result<(SourceFile, TextKind), Diagnostic> {
    match list(files).into_iter().find(|(listed, _)| listed == path) {
        Some((path, kind)) => Ok((files.file(path)?, kind)),
        None => Err(Diagnostic::error(format!("`{}` is not one of the project's texts", path.display()))),
    }
}

pub fn find_scenario(root: &Path, path: &Path) -> Result<PathBuf, Diagnostic> {
    match find(&Snapshot::new(root), path)? {
        (_, TextKind::Scenario) => Ok(root.join(path)),
        _ => Err(Diagnostic::error(format!("`{}` is not a scenario", path.display()))),
    }
}

pub fn set(files: &mut Snapshot, path: &Path, text: &str) -> Result<(), Diagnostic> {
    let (file, _) = find(files, path)?;
    files.write(with_text(&file, text)?);
    Ok(())
}

pub fn add(files: &mut Snapshot, project: &Project, kind: TextKind, name: &str) -> Result<(), Diagnostic> {
    let name = new_name(name, [].into_iter())?;
    match kind {
        TextKind::Script => {
            let path = folder_beside(project.scripts(), "assets/scripts").join(format!("{name}.script"));
            files.create(SourceFile::new(&path, []))?;
            manifest::change(files, |manifest| manifest.push(&["game", "scripts"], &slashed(&path)))
        }
        TextKind::Scenario => {
            let path = Path::new(SCENARIO_FOLDER).join(format!("{name}.scenario"));
            files.create(SourceFile::new(path, NEW_SCENARIO.as_bytes()))
        }
        TextKind::Sound | TextKind::Manifest => {
            Err(Diagnostic::error("only scripts and scenarios can be added"))
        }
    }
}

/// With `\n` for every line break, as a browser's text area has it.
pub fn plain_text(file: &SourceFile) -> Result<String, Diagnostic> {
    Ok(file.text()?.as_str().replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces only the stretch that differs, so the rest keeps its line endings even where they are mixed.
pub fn with_text(file: &SourceFile, new: &str) -> Result<SourceFile, Diagnostic> {
    let (source, old) = (file.text()?, plain_text(file)?);
    let same = |pair: &(char, char)| pair.0 == pair.1;
    let start: usize = old.chars().zip(new.chars()).take_while(same).map(|(sign, _)| sign.len_utf8()).sum();
    let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
    let kept: usize = ends.take_while(same).map(|(sign, _)| sign.len_utf8()).sum();
    let in_file = |offset: usize| {
        let breaks = source.as_str().match_indices("\r\n").enumerate();
        offset + breaks.take_while(|(earlier, (at, _))| at - earlier < offset).count()
    };
    file.spliced(vec![(in_file(start)..in_file(old.len() - kept), new[start..new.len() - kept].to_owned())])
}
