//! Writing to the project's files: only the bytes that change, with undo, and never over someone else's change.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, DiskFiles, Files, Place, SourceFile, write_atomically};
use cartwright_content::{AreaOutline, Sheet, TERRAIN_NAMES, Tables};
use cartwright_maps::TiledFile;
use cartwright_records::DelimitedFile;
use serde_json::{Value, json};

use crate::command::{MapEdit, ObjectKey, TableCell};
use crate::describe;
use crate::editor::{self, RowEdit, Seen, sighting};

const MOST_UNDOS: usize = 500;

#[derive(Clone, Copy)]
pub enum Format {
    Delimited,
    Tiled,
}

/// A file as it was last read for a build or written here.
struct TrackedFile {
    file: SourceFile,
    /// Counts the changes that can move rows and columns under the page.
    edition: u32,
    /// The edition that the last good build had.
    built_edition: Option<u32>,
}

#[derive(Clone)]
pub struct Change {
    pub path: PathBuf,
    /// `None` where there is no such file.
    pub before: Option<SourceFile>,
    pub after: Option<SourceFile>,
}

/// One edit, which is undone as a whole.
#[derive(Clone)]
struct Step {
    changes: Vec<Change>,
    /// Whether every row stays where it was, so that what the page shows can still be edited.
    keeps_rows: bool,
}

impl Step {
    fn reversed(&self) -> Self {
        let reverse = |Change { path, before, after }| Change { path, before: after, after: before };
        Self { changes: self.changes.iter().cloned().rev().map(reverse).collect(), ..*self }
    }
}

pub struct Sources {
    root: PathBuf,
    tracked: BTreeMap<PathBuf, TrackedFile>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Those whose rows may have moved since [`Self::take_rewritten`].
    rewritten: Vec<PathBuf>,
}

impl Sources {
    pub fn new(root: PathBuf) -> Self {
        Self { root, tracked: BTreeMap::new(), done: Vec::new(), undone: Vec::new(), rewritten: Vec::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn take_rewritten(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.rewritten)
    }

    /// Takes the files of a new build, but for those that have changed again since. Returns whether none has.
    pub fn track(&mut self, files: Vec<SourceFile>, has_built: bool) -> bool {
        let mut is_current = true;
        for file in files {
            let is_on_disk = self.holds(file.path(), Some(&file));
            is_current &= is_on_disk;
            let first = || TrackedFile { file: file.clone(), edition: 0, built_edition: None };
            let tracked = self.tracked.entry(file.path().to_owned()).or_insert_with(first);
            if tracked.file != file && is_on_disk {
                (tracked.file, tracked.edition) = (file, tracked.edition + 1);
            }
            if has_built {
                tracked.built_edition = Some(tracked.edition);
            }
        }
        is_current
    }

    pub fn built_edition(&self, path: &Path) -> Option<u32> {
        self.tracked.get(path)?.built_edition
    }

    pub fn describe(&self, path: &Path, format: Format) -> Value {
        let edition = self.tracked.get(path).map(|tracked| tracked.edition);
        let refusal = self.editable(path, format).err();
        let refusal = refusal.map(|problem| format!("Read-only here: {}.", problem.message()));
        json!({ "path": path.to_string_lossy(), "edition": edition, "readOnly": refusal })
    }

    pub fn edit_table(
        &mut self,
        tables: &Tables,
        name: &str,
        edition: u32,
        cells: &[TableCell],
    ) -> Result<(), Diagnostic> {
        let sheet = find_sheet(tables, name)?;
        let movement = tables.movement.as_ref().filter(|_| name == "movement");
        self.edit(&sheet.path, Format::Delimited, edition, true, |file| {
            cells.iter().try_fold(file.clone(), |file, TableCell { row, row_number, field, text }| {
                let editable = DelimitedFile::read(&file, sheet.table.schema())?;
                if let Some(movement) = movement {
                    return editable.set_setting(&movement.schema, field, text);
                }
                let value =
                    sheet.table.rows().get(row_number.map_or(*row, |_| 0)).and_then(|row| row.get(field));
                let place = match (value.map(|value| &value.place), row_number) {
                    (Some(&Place::Cell { column, .. }), Some(number)) => {
                        file.cell(None, number.saturating_sub(1), column)
                    }
                    (place, _) => place.cloned().unwrap_or(file.whole()),
                };
                editable.set_cell(&place, field, text)
            })
        })
    }

    pub fn edit_rows(
        &mut self,
        tables: &Tables,
        name: &str,
        edition: u32,
        edit: &RowEdit,
    ) -> Result<(), Diagnostic> {
        let sheet = find_sheet(tables, name)?;
        self.edit(&sheet.path, Format::Delimited, edition, false, |file| {
            editor::edit_rows(file, sheet.table.schema(), edit)
        })
    }

    /// Writes an edit's files, if each is as the page has `seen` it. Returns how the page would see them now.
    pub fn commit(&mut self, changes: Vec<Change>, seen: &Seen) -> Result<Seen, Diagnostic> {
        for before in changes.iter().filter_map(|change| change.before.as_ref()) {
            let (path, digest) = sighting(before);
            if seen.get(&path) != Some(&digest) {
                return Err(changed_elsewhere(before.path()));
            }
        }
        let now = changes.iter().filter_map(|change| change.after.as_ref()).map(sighting).collect();
        self.take_step(Step { changes, keeps_rows: false }).map(|()| now)
    }

    pub fn edit_map(&mut self, area: &AreaOutline, edition: u32, edit: &MapEdit) -> Result<(), Diagnostic> {
        let cells = match edit {
            MapEdit::Move { .. } => Vec::new(),
            MapEdit::Tiles { from, to } => [&[*from], &to[..]].concat(),
            MapEdit::Collision { cells, .. } => cells.clone(),
        };
        cells.into_iter().try_for_each(|cell| describe::check_cell(area, cell))?;
        self.edit(&area.map, Format::Tiled, edition, true, |file| {
            let map = TiledFile::read(file)?;
            match edit {
                MapEdit::Move { object: ObjectKey::Id(wanted), by } => {
                    map.move_object(|id, _, _| id == *wanted, *by)
                }
                MapEdit::Move { object: ObjectKey::Place(wanted), by } => {
                    let is_place = |class: &str| class.is_empty() || class.eq_ignore_ascii_case("place");
                    map.move_object(
                        |_, name, class| name.eq_ignore_ascii_case(wanted) && is_place(class),
                        *by,
                    )
                }
                MapEdit::Tiles { from, to } => map.copy_cell(*from, to),
                MapEdit::Collision { kind, cells } => {
                    map.paint_collision(cells, kind.as_deref(), &TERRAIN_NAMES)
                }
            }
        })
    }

    pub fn can_undo_and_redo(&self) -> (bool, bool) {
        (!self.done.is_empty(), !self.undone.is_empty())
    }

    /// Returns the names of the files.
    pub fn undo(&mut self) -> Result<String, Diagnostic> {
        let step = self.done.last().cloned().ok_or_else(|| Diagnostic::error("there is nothing to undo"))?;
        let name = self.write(&step.reversed()).map_err(with_step_kept)?;
        self.undone.extend(self.done.pop());
        Ok(name)
    }

    pub fn redo(&mut self) -> Result<String, Diagnostic> {
        let step =
            self.undone.last().cloned().ok_or_else(|| Diagnostic::error("there is nothing to redo"))?;
        let name = self.write(&step).map_err(with_step_kept)?;
        self.done.extend(self.undone.pop());
        Ok(name)
    }

    /// The scenario's name, tidied, and a file for it that does not exist yet.
    pub fn scenario_path(&self, name: &str) -> Result<(String, PathBuf), Diagnostic> {
        let words: Vec<_> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() || name.len() > 100 {
            return Err(Diagnostic::error("a scenario needs a name of up to 100 letters and digits"));
        }
        let path = Path::new("tests").join(format!("{}.scenario", words.join("-").to_lowercase()));
        if self.root.join(&path).symlink_metadata().is_ok() {
            return Err(
                Diagnostic::error(format!("`{}` exists already", path.display())).help("choose another name")
            );
        }
        Ok((words.join(" "), path))
    }

    pub fn create(&self, path: &Path, text: &str) -> Result<(), Diagnostic> {
        self.check_inside(path)?;
        write_atomically(&self.root.join(path), text.as_bytes())
    }

    fn edit(
        &mut self,
        path: &Path,
        format: Format,
        edition: u32,
        keeps_rows: bool,
        change: impl FnOnce(&SourceFile) -> Result<SourceFile, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let tracked = self.editable(path, format)?;
        if tracked.edition != edition {
            return Err(changed_elsewhere(path));
        }
        let before = tracked.file.clone();
        let after = change(&before)?;
        let change = (after != before).then(|| Change {
            path: path.to_owned(),
            before: Some(before),
            after: Some(after),
        });
        self.take_step(Step { changes: Vec::from_iter(change), keeps_rows })
    }

    fn take_step(&mut self, step: Step) -> Result<(), Diagnostic> {
        if !step.changes.is_empty() {
            self.write(&step)?;
            self.undone.clear();
            self.done.drain(..self.done.len().saturating_sub(MOST_UNDOS - 1));
            self.done.push(step);
        }
        Ok(())
    }

    fn editable(&self, path: &Path, format: Format) -> Result<&TrackedFile, Diagnostic> {
        self.check_inside(path)?;
        let tracked = self.tracked.get(path).ok_or_else(|| changed_elsewhere(path))?;
        check_format(&tracked.file, format).map(|()| tracked)
    }

    /// Follows links, from the file or else from the nearest folder that exists.
    fn check_inside(&self, path: &Path) -> Result<(), Diagnostic> {
        let real = self.root.join(path).ancestors().find_map(|part| fs::canonicalize(part).ok());
        match real.zip(fs::canonicalize(&self.root).ok()) {
            Some((real, root)) if real.starts_with(&root) => Ok(()),
            _ => Err(Diagnostic::error(format!("`{}` is outside the project's folder", path.display()))),
        }
    }

    fn holds(&self, path: &Path, file: Option<&SourceFile>) -> bool {
        match file {
            Some(file) => DiskFiles::new(&self.root).read(path).is_ok_and(|now| now.bytes() == file.bytes()),
            None => self.root.join(path).symlink_metadata().is_err(),
        }
    }

    /// All of a step's files or, after a failure, none. Returns their names.
    fn write(&mut self, step: &Step) -> Result<String, Diagnostic> {
        for Change { path, before, .. } in &step.changes {
            self.check_inside(path)?;
            if !self.holds(path, before.as_ref()) {
                return Err(changed_elsewhere(path));
            }
        }
        for (written, change) in step.changes.iter().enumerate() {
            self.put(&change.path, change.after.as_ref()).inspect_err(|_| {
                step.changes[..written]
                    .iter()
                    .rev()
                    .for_each(|done| drop(self.put(&done.path, done.before.as_ref())));
            })?;
        }
        for Change { path, before, after } in &step.changes {
            if let Some((tracked, after)) = self.tracked.get_mut(path).zip(after.clone()) {
                // Another program may have put an older text back, which an undo then changes.
                tracked.edition += u32::from(!step.keeps_rows || Some(&tracked.file) != before.as_ref());
                tracked.file = after;
            }
            self.rewritten.extend((!step.keeps_rows).then(|| path.clone()));
        }
        Ok(step.changes.iter().map(|change| change.path.display().to_string()).collect::<Vec<_>>().join(", "))
    }

    fn put(&self, path: &Path, file: Option<&SourceFile>) -> Result<(), Diagnostic> {
        match file {
            Some(file) => write_atomically(&self.root.join(path), file.bytes()),
            None => fs::remove_file(self.root.join(path))
                .map_err(|error| Diagnostic::error(format!("cannot remove `{}`: {error}", path.display()))),
        }
    }
}

pub fn check_format(file: &SourceFile, format: Format) -> Result<(), Diagnostic> {
    match (format, &*file.extension()) {
        (Format::Delimited, "csv" | "tsv" | "txt" | "tab") => Ok(()),
        (Format::Tiled, "tmx" | "tmj" | "json" | "xml") => TiledFile::read(file).map(drop),
        _ => Err(Diagnostic::error(
            "only CSV and Tiled files are written. Save this one in its own editor, and the game follows",
        )),
    }
}

fn find_sheet<'a>(tables: &'a Tables, name: &str) -> Result<&'a Sheet, Diagnostic> {
    let sheet = tables.all_sheets().find(|sheet| sheet.name == name);
    sheet.ok_or_else(|| Diagnostic::error(format!("the game has no table `{name}`")))
}

fn with_step_kept(refusal: Diagnostic) -> Diagnostic {
    refusal.help("the step is kept: try it again once the file is back as the page left it")
}

fn changed_elsewhere(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("`{}` has changed on disk, so it was left as it is", path.display()))
        .help("the page shows the new file after the next build")
}
