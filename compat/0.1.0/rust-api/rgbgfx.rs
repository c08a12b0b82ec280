use cartwright_rgbgfx::*;

fn Converted_fields(this: &Converted) { let _: &Vec<(std::path::PathBuf, Vec<u8>)> = &this.files; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Converted_literal(files: Vec<(std::path::PathBuf, Vec<u8>)>, warnings: cartwright_base::Diagnostics) -> Converted { Converted { files, warnings } }
implements!(Converted: Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Options_set(this: &mut Options, flag: char, value: &std::ffi::OsStr) -> Result<(), cartwright_base::Diagnostic> { Options::set(this, flag, value) }
fn Options_set_image(this: &mut Options, path: std::path::PathBuf) { Options::set_image(this, path) }
fn Options_works_without_image(this: &Options) -> bool { Options::works_without_image(this) }
implements!(Options: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_convert(options: &Options, files: &dyn cartwright_base::Files) -> Result<Converted, cartwright_base::Diagnostics> { cartwright_rgbgfx::convert(options, files) }
