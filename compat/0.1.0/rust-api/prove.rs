use cartwright_prove::*;

fn Failure_fields(this: &Failure) { let _: &cartwright_base::Diagnostic = &this.error; let _: &Route = &this.route; let _: &Option<Vec<u8>> = &this.picture; }
implements!(Failure: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Goals_parse(file: &cartwright_base::SourceFile, rom: &cartwright_emu::Rom) -> Result<Goals, cartwright_base::Diagnostics> { Goals::parse(file, rom) }
fn Goals_input_path<'s>(this: &'s Goals) -> &'s std::path::Path { Goals::input_path(this) }
fn Goals_count(this: &Goals) -> usize { Goals::count(this) }
implements!(Goals: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Options_fields(this: &Options) { let _: &u32 = &this.effort; let _: &u64 = &this.seed; let _: &Route = &this.resume; let _: &Option<cartwright_emu::Emulator> = &this.emulator; let _: &Option<std::path::PathBuf> = &this.mgba_core; }
implements!(Options: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Progress_variants<'a>(this: &Progress<'a>) { match this { Progress::Searching { goal, frames } => { let _: &&'a str = goal; let _: &u64 = frames; } Progress::Met { goal, frames, ticks, was_stored, so_far } => { let _: &&'a str = goal; let _: &u64 = frames; let _: &usize = ticks; let _: &bool = was_stored; let _: &&'a Route = so_far; } Progress::Checking => {  } _ => {} } }
implements!(Progress<'static>: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Proof_fields(this: &Proof) { let _: &Route = &this.route; let _: &usize = &this.searched; let _: &u64 = &this.frames; }
implements!(Proof: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Route_parse(file: &cartwright_base::SourceFile) -> Result<Route, cartwright_base::Diagnostics> { Route::parse(file) }
fn Route_ticks(this: &Route) -> usize { Route::ticks(this) }
implements!(Route: Clone + Default + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_prove(rom: &cartwright_emu::Rom, goals: &Goals, stored: &Route, options: &Options, report: impl FnMut(Progress<'_>)) -> Result<Proof, Box<Failure>> { cartwright_prove::prove(rom, goals, stored, options, report) }
