use cartwright_rom::*;

fn EngineFile_fields(this: &EngineFile) { let _: &&'static str = &this.path; let _: &&'static [u8] = &this.bytes; }
fn EngineFile_literal(path: &'static str, bytes: &'static [u8]) -> EngineFile { EngineFile { path, bytes } }
implements!(EngineFile: Clone + Copy + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_engine_files() -> Vec<EngineFile> { cartwright_rom::engine_files() }
