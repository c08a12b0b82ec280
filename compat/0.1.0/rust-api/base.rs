use cartwright_base::*;

fn Colour_variants(this: &Colour) { match this { Colour::Plain => {  } Colour::Ansi => {  } } }
fn Colour_for_stderr() -> Colour { Colour::for_stderr() }
implements!(Colour: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Diagnostic_new(severity: Severity, message: impl Into<String>) -> Diagnostic { Diagnostic::new(severity, message) }
fn Diagnostic_error(message: impl Into<String>) -> Diagnostic { Diagnostic::error(message) }
fn Diagnostic_warning(message: impl Into<String>) -> Diagnostic { Diagnostic::warning(message) }
fn Diagnostic_at(this: Diagnostic, place: Place) -> Diagnostic { Diagnostic::at(this, place) }
fn Diagnostic_related(this: Diagnostic, message: impl Into<String>, place: Place) -> Diagnostic { Diagnostic::related(this, message, place) }
fn Diagnostic_note(this: Diagnostic, note: impl Into<String>) -> Diagnostic { Diagnostic::note(this, note) }
fn Diagnostic_help(this: Diagnostic, help: impl Into<String>) -> Diagnostic { Diagnostic::help(this, help) }
fn Diagnostic_suggest<S: AsRef<str>>(this: Diagnostic, written: &str, known: impl IntoIterator<Item = S>) -> Diagnostic { Diagnostic::suggest(this, written, known) }
fn Diagnostic_severity(this: &Diagnostic) -> Severity { Diagnostic::severity(this) }
fn Diagnostic_message<'s>(this: &'s Diagnostic) -> &'s str { Diagnostic::message(this) }
fn Diagnostic_place<'s>(this: &'s Diagnostic) -> Option<&'s Place> { Diagnostic::place(this) }
fn Diagnostic_render(this: &Diagnostic, colour: Colour) -> String { Diagnostic::render(this, colour) }
implements!(Diagnostic: Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Diagnostics_new() -> Diagnostics { Diagnostics::new() }
fn Diagnostics_push(this: &mut Diagnostics, diagnostic: Diagnostic) { Diagnostics::push(this, diagnostic) }
fn Diagnostics_absorb<T>(this: &mut Diagnostics, result: Result<T, impl Into<Diagnostics>>) -> Option<T> { Diagnostics::absorb(this, result) }
fn Diagnostics_has_errors(this: &Diagnostics) -> bool { Diagnostics::has_errors(this) }
fn Diagnostics_into_result(this: Diagnostics) -> Result<Diagnostics, Diagnostics> { Diagnostics::into_result(this) }
fn Diagnostics_render(this: &Diagnostics, colour: Colour) -> String { Diagnostics::render(this, colour) }
implements!(Diagnostics: Clone + Default + Eq + Extend<Diagnostic> + From<Diagnostic> + FromIterator<Diagnostic> + IntoIterator<Item = Diagnostic> + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display + std::ops::Deref<Target = [Diagnostic]> + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn DiskFiles_new(root: impl Into<std::path::PathBuf>) -> DiskFiles { DiskFiles::new(root) }
implements!(DiskFiles: Clone + Default + Files + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Files_read<Implementor: Files>(this: &Implementor, path: &std::path::Path) -> std::io::Result<SourceFile> { Files::read(this, path) }
fn Files_list<Implementor: Files>(this: &Implementor, folder: &std::path::Path) -> std::io::Result<Vec<std::path::PathBuf>> { Files::list(this, folder) }
fn Files_require<Implementor: Files>(this: &Implementor, path: &std::path::Path, named_at: Option<&Place>) -> Result<SourceFile, Diagnostic> { Files::require(this, path, named_at) }
struct OwnFiles;
impl Files for OwnFiles { fn read(self: &Self, path: &std::path::Path) -> std::io::Result<SourceFile> { loop {} } fn list(self: &Self, folder: &std::path::Path) -> std::io::Result<Vec<std::path::PathBuf>> { loop {} } }
fn Files_as_object(_: &dyn Files) {}

fn MemoryFiles_new() -> MemoryFiles { MemoryFiles::new() }
fn MemoryFiles_insert(this: &mut MemoryFiles, path: impl AsRef<std::path::Path>, bytes: impl AsRef<[u8]>) { MemoryFiles::insert(this, path, bytes) }
fn MemoryFiles_with(this: MemoryFiles, path: impl AsRef<std::path::Path>, bytes: impl AsRef<[u8]>) -> MemoryFiles { MemoryFiles::with(this, path, bytes) }
fn MemoryFiles_iter<'s>(this: &'s MemoryFiles) -> impl Iterator<Item = &'s SourceFile> { MemoryFiles::iter(this) }
implements!(MemoryFiles: Clone + Default + Files + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn PixelRect_fields(this: &PixelRect) { let _: &u32 = &this.x; let _: &u32 = &this.y; let _: &u32 = &this.width; let _: &u32 = &this.height; }
fn PixelRect_literal(x: u32, y: u32, width: u32, height: u32) -> PixelRect { PixelRect { x, y, width, height } }
implements!(PixelRect: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Place_variants(this: &Place) { match this { Place::File(field0) => { let _: &std::sync::Arc<std::path::Path> = field0; } Place::Span(field0, field1) => { let _: &SourceText = field0; let _: &std::ops::Range<usize> = field1; } Place::Pixels(field0, field1) => { let _: &std::sync::Arc<std::path::Path> = field0; let _: &PixelRect = field1; } Place::Cell { path, sheet, row, column } => { let _: &std::sync::Arc<std::path::Path> = path; let _: &Option<std::sync::Arc<str>> = sheet; let _: &u32 = row; let _: &u32 = column; } Place::Part(field0, field1) => { let _: &std::sync::Arc<std::path::Path> = field0; let _: &std::sync::Arc<str> = field1; } } }
fn Place_file(path: impl AsRef<std::path::Path>) -> Place { Place::file(path) }
fn Place_path<'s>(this: &'s Place) -> &'s std::path::Path { Place::path(this) }
implements!(Place: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Severity_variants(this: &Severity) { match this { Severity::Error => {  } Severity::Warning => {  } } }
implements!(Severity: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SourceFile_new(path: impl AsRef<std::path::Path>, bytes: impl Into<std::sync::Arc<[u8]>>) -> SourceFile { SourceFile::new(path, bytes) }
fn SourceFile_path<'s>(this: &'s SourceFile) -> &'s std::path::Path { SourceFile::path(this) }
fn SourceFile_bytes<'s>(this: &'s SourceFile) -> &'s [u8] { SourceFile::bytes(this) }
fn SourceFile_extension(this: &SourceFile) -> String { SourceFile::extension(this) }
fn SourceFile_text(this: &SourceFile) -> Result<SourceText, Diagnostic> { SourceFile::text(this) }
fn SourceFile_whole(this: &SourceFile) -> Place { SourceFile::whole(this) }
fn SourceFile_region(this: &SourceFile, rect: PixelRect) -> Place { SourceFile::region(this, rect) }
fn SourceFile_cell(this: &SourceFile, sheet: Option<&str>, row: u32, column: u32) -> Place { SourceFile::cell(this, sheet, row, column) }
fn SourceFile_part(this: &SourceFile, description: impl Into<std::sync::Arc<str>>) -> Place { SourceFile::part(this, description) }
implements!(SourceFile: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SourceText_new(path: impl AsRef<std::path::Path>, text: impl Into<std::sync::Arc<str>>) -> SourceText { SourceText::new(path, text) }
fn SourceText_path<'s>(this: &'s SourceText) -> &'s std::path::Path { SourceText::path(this) }
fn SourceText_as_str<'s>(this: &'s SourceText) -> &'s str { SourceText::as_str(this) }
fn SourceText_span(this: &SourceText, range: std::ops::Range<usize>) -> Place { SourceText::span(this, range) }
implements!(SourceText: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> { cartwright_base::closest(written, known) }
fn call_normalize(path: &std::path::Path) -> std::path::PathBuf { cartwright_base::normalize(path) }
fn call_sibling(from: &std::path::Path, relative: &str) -> std::path::PathBuf { cartwright_base::sibling(from, relative) }
fn call_write_atomically(path: &std::path::Path, bytes: &[u8]) -> Result<(), Diagnostic> { cartwright_base::write_atomically(path, bytes) }
