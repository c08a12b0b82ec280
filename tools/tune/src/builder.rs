//! Builds the project whenever one of its files changes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Files, SourceFile};
use cartwright_build::{Build, Project};

use crate::play::Cartridge;
use crate::session::Message;

const POLL: Duration = Duration::from_millis(10);

pub struct Built {
    pub cartridge: Cartridge,
    /// The tables and maps, as the build read them.
    pub sources: Vec<SourceFile>,
    pub time: Duration,
}

pub fn watch(mut project: Project, session: &Sender<Message>, is_stopping: &AtomicBool) {
    let mut running: Option<Arc<Build>> = None;
    while !is_stopping.load(Ordering::Relaxed) {
        let outcome = catch_unwind(AssertUnwindSafe(|| build(&mut project, running.as_deref())))
            .unwrap_or_else(|_| Err(Diagnostic::error("the build has crashed: see the terminal").into()));
        // The file may have been half saved, and the sources may be newer than the build.
        if project.has_changed() {
            continue;
        }
        if let Ok(built) = &outcome {
            running = Some(built.cartridge.build.clone());
        }
        if session.send(Message::Built(outcome)).is_err() {
            return;
        }
        while !project.has_changed() && !is_stopping.load(Ordering::Relaxed) {
            std::thread::sleep(POLL);
        }
    }
}

fn build(project: &mut Project, running: Option<&Build>) -> Result<Built, Diagnostics> {
    let began = Instant::now();
    let build = match project.build_live(running) {
        // What was linked for the running game may be all that keeps this one from fitting.
        Err(problems) if running.is_some() => project.build_live(None).map_err(|_| problems),
        outcome => outcome,
    }?;
    let (outline, disk) = (&build.outline, DiskFiles::new(project.root()));
    let paths = crate::describe::sheets(outline).map(|sheet| &sheet.path);
    let paths = paths.chain(outline.areas.iter().map(|area| &area.map));
    let sources = paths.filter_map(|path| disk.read(path).ok()).collect();
    Ok(Built { cartridge: Cartridge::new(Arc::new(build))?, sources, time: began.elapsed() })
}
