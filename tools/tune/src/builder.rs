//! Builds the project whenever one of its files changes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Files, SourceFile};
use cartwright_build::{Build, Project};
use cartwright_content::Tables;

use crate::play::Cartridge;
use crate::session::Message;

const POLL: Duration = Duration::from_millis(10);

/// What a build has led to, whether it succeeded or not.
pub struct Report {
    pub outcome: Result<Cartridge, Diagnostics>,
    pub time: Duration,
    /// `None` if the manifest is too wrong to tell where they are.
    pub tables: Option<Tables>,
    /// The files of those tables, and of the maps that were built.
    pub sources: Vec<SourceFile>,
}

pub fn watch(mut project: Project, session: &Sender<Message>, is_stopping: &AtomicBool) {
    let mut running: Option<Arc<Build>> = None;
    while !is_stopping.load(Ordering::Relaxed) {
        let began = Instant::now();
        let outcome = catch_unwind(AssertUnwindSafe(|| build(&mut project, running.as_deref())))
            .unwrap_or_else(|_| Err(Diagnostic::error("the build has crashed: see the terminal").into()));
        let time = began.elapsed();
        let outline = outcome.as_ref().ok().map(|cartridge| &cartridge.build.outline);
        let as_written = || catch_unwind(AssertUnwindSafe(|| project.tables_as_written())).ok().flatten();
        let tables = outline.map(Tables::as_built).or_else(as_written);
        let sheets = tables.iter().flat_map(Tables::all_sheets).map(|sheet| &sheet.path);
        let maps = outline.iter().flat_map(|outline| &outline.areas).map(|area| &area.map);
        let disk = DiskFiles::new(project.root());
        let sources = sheets.chain(maps).filter_map(|path| disk.read(path).ok()).collect();

        let Some(outcome) = project.if_current(outcome) else { continue };
        if let Ok(cartridge) = &outcome {
            running = Some(cartridge.build.clone());
        }
        if session.send(Message::Built(Box::new(Report { outcome, time, tables, sources }))).is_err() {
            return;
        }
        while !project.has_changed() && !is_stopping.load(Ordering::Relaxed) {
            std::thread::sleep(POLL);
        }
    }
}

fn build(project: &mut Project, running: Option<&Build>) -> Result<Cartridge, Diagnostics> {
    Ok(Cartridge::new(Arc::new(project.build_live(running)?))?)
}
