use cartwright_audio::*;

fn Effect_encode_all(effects: &[&Effect]) -> Result<Option<Encoded>, cartwright_base::Diagnostic> { Effect::encode_all(effects) }
fn Effect_read(file: &cartwright_base::SourceFile) -> Result<Effect, cartwright_base::Diagnostics> { Effect::read(file) }
implements!(Effect: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Encoded_fields(this: &Encoded) { let _: &Vec<u8> = &this.bytes; let _: &Features = &this.features; }
fn Encoded_literal(bytes: Vec<u8>, features: Features) -> Encoded { Encoded { bytes, features } }
implements!(Encoded: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: usize = cartwright_audio::FORMAT_VERSION;

const _: Features = Features::ALL;
fn Features_constants(this: Features) -> impl Iterator<Item = (String, bool)> { Features::constants(this) }
implements!(Features: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::ops::BitOrAssign + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Song_encode(this: &Song) -> Result<Encoded, cartwright_base::Diagnostic> { Song::encode(this) }
fn Song_read(file: &cartwright_base::SourceFile) -> Result<Song, cartwright_base::Diagnostics> { Song::read(file) }
implements!(Song: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
