use cartwright_asm::*;

fn Assembly_fields(this: &Assembly) { let _: &Option<cartwright_object::Object> = &this.object; let _: &cartwright_base::Diagnostics = &this.diagnostics; let _: &Vec<u8> = &this.printed; let _: &Vec<std::path::PathBuf> = &this.dependencies; let _: &Vec<Vec<u8>> = &this.state_dumps; }
fn Assembly_literal(object: Option<cartwright_object::Object>, diagnostics: cartwright_base::Diagnostics, printed: Vec<u8>, dependencies: Vec<std::path::PathBuf>, state_dumps: Vec<Vec<u8>>) -> Assembly { Assembly { object, diagnostics, printed, dependencies, state_dumps } }
implements!(Assembly: Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn MissingFiles_variants(this: &MissingFiles) { match this { MissingFiles::Fail => {  } MissingFiles::Stop => {  } MissingFiles::Continue => {  } } }
implements!(MissingFiles: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Options_fields(this: &Options) { let _: &Vec<std::path::PathBuf> = &this.include_paths; let _: &Vec<(String, String)> = &this.defines; let _: &Vec<std::path::PathBuf> = &this.preincludes; let _: &bool = &this.export_all; let _: &Settings = &this.settings; let _: &MissingFiles = &this.missing_files; let _: &Option<std::num::NonZeroUsize> = &this.max_errors; let _: &Option<std::num::NonZeroUsize> = &this.shown_calls; let _: &bool = &this.show_quiet_calls; let _: &i64 = &this.timestamp; let _: &bool = &this.local_time; let _: &Vec<Vec<StateFeature>> = &this.state_dumps; }
fn Options_literal(include_paths: Vec<std::path::PathBuf>, defines: Vec<(String, String)>, preincludes: Vec<std::path::PathBuf>, export_all: bool, settings: Settings, missing_files: MissingFiles, max_errors: Option<std::num::NonZeroUsize>, shown_calls: Option<std::num::NonZeroUsize>, show_quiet_calls: bool, timestamp: i64, local_time: bool, state_dumps: Vec<Vec<StateFeature>>) -> Options { Options { include_paths, defines, preincludes, export_all, settings, missing_files, max_errors, shown_calls, show_quiet_calls, timestamp, local_time, state_dumps } }
implements!(Options: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Settings_set(this: &mut Settings, option: char, value: &str) -> Result<(), cartwright_base::Diagnostic> { Settings::set(this, option, value) }
fn Settings_silence_warnings(this: &mut Settings) { Settings::silence_warnings(this) }
implements!(Settings: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn StateFeature_variants(this: &StateFeature) { match this { StateFeature::Constants => {  } StateFeature::Variables => {  } StateFeature::Strings => {  } StateFeature::Charmaps => {  } StateFeature::Macros => {  } } }
implements!(StateFeature: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_assemble(files: &dyn cartwright_base::Files, path: &std::path::Path, options: &Options) -> Assembly { cartwright_asm::assemble(files, path, options) }
fn call_assemble_all(files: &dyn cartwright_base::Files, paths: &[std::path::PathBuf], options: &Options) -> Vec<Assembly> { cartwright_asm::assemble_all(files, paths, options) }
