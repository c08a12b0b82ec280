use cartwright_pack::*;

fn Asset_fields(this: &Asset) { let _: &String = &this.name; let _: &Kind = &this.kind; let _: &Vec<u8> = &this.bytes; }
fn Asset_literal(name: String, kind: Kind, bytes: Vec<u8>) -> Asset { Asset { name, kind, bytes } }
fn Asset_new(name: impl Into<String>, kind: Kind, bytes: impl Into<Vec<u8>>) -> Asset { Asset::new(name, kind, bytes) }
fn Asset_constant(this: &Asset) -> String { Asset::constant(this) }
implements!(Asset: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: &str = cartwright_pack::BANKS_FILE;

fn Bank_fields(this: &Bank) { let _: &usize = &this.address; let _: &Vec<u8> = &this.bytes; let _: &usize = &this.slack; }
implements!(Bank: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: u64 = cartwright_pack::CYCLES_PER_FRAME;

fn Cache_get<Implementor: Cache>(this: &Implementor, key: &[u8]) -> Option<Vec<u8>> { Cache::get(this, key) }
fn Cache_put<Implementor: Cache>(this: &Implementor, key: &[u8], value: &[u8]) { Cache::put(this, key, value) }
struct OwnCache;
impl Cache for OwnCache { fn get(self: &Self, key: &[u8]) -> Option<Vec<u8>> { loop {} } fn put(self: &Self, key: &[u8], value: &[u8]) { loop {} } }
fn Cache_as_object(_: &dyn Cache) {}

fn Codec_variants(this: &Codec) { match this { Codec::Stored => {  } Codec::Fast => {  } Codec::Tiles => {  } Codec::PrimedTiles => {  } Codec::Map => {  } Codec::Text => {  } _ => {} } }
implements!(Codec: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: &str = cartwright_pack::INCLUDE_FILE;

fn Kind_variants(this: &Kind) { match this { Kind::Tiles => {  } Kind::Map { width } => { let _: &usize = width; } Kind::Bytes => {  } Kind::Records { size } => { let _: &usize = size; } Kind::Stream => {  } Kind::Lines => {  } } }
fn Kind_is_unpacked(this: Kind) -> bool { Kind::is_unpacked(this) }
implements!(Kind: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn LoadGroup_fields(this: &LoadGroup) { let _: &String = &this.name; let _: &Vec<usize> = &this.assets; let _: &u64 = &this.cycle_limit; }
fn LoadGroup_literal(name: String, assets: Vec<usize>, cycle_limit: u64) -> LoadGroup { LoadGroup { name, assets, cycle_limit } }
implements!(LoadGroup: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Options_fields<'a>(this: &Options<'a>) { let _: &usize = &this.bank_size; let _: &Option<std::collections::BTreeSet<Codec>> = &this.pinned; let _: &Option<&'a dyn Cache> = &this.cache; }
fn Options_literal<'a>(bank_size: usize, pinned: Option<std::collections::BTreeSet<Codec>>, cache: Option<&'a dyn Cache>) -> Options<'a> { Options { bank_size, pinned, cache } }
implements!(Options<'static>: Clone + Default + Send + Sync);

fn PackedFile_pack(file: &cartwright_base::SourceFile, kind: Kind, codec: Option<Codec>) -> Result<PackedFile, cartwright_base::Diagnostic> { PackedFile::pack(file, kind, codec) }
fn PackedFile_read(file: &cartwright_base::SourceFile) -> Result<PackedFile, cartwright_base::Diagnostic> { PackedFile::read(file) }
fn PackedFile_to_bytes(this: &PackedFile) -> Vec<u8> { PackedFile::to_bytes(this) }
fn PackedFile_codec(this: &PackedFile) -> Codec { PackedFile::codec(this) }
fn PackedFile_asset<'s>(this: &'s PackedFile) -> &'s Asset { PackedFile::asset(this) }
fn PackedFile_contents(this: &PackedFile, decoded: &[u8]) -> Vec<u8> { PackedFile::contents(this, decoded) }
fn PackedFile_plan(this: &PackedFile) -> Plan { PackedFile::plan(this) }
implements!(PackedFile: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Placed_fields(this: &Placed) { let _: &String = &this.name; let _: &String = &this.constant; let _: &Kind = &this.kind; let _: &Codec = &this.codec; let _: &usize = &this.address; let _: &usize = &this.raw_size; let _: &usize = &this.packed_size; let _: &u64 = &this.cycles; let _: &Vec<f32> = &this.unit_bits; }
implements!(Placed: Clone + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Plan_fields(this: &Plan) { let _: &Vec<Placed> = &this.assets; let _: &Vec<Bank> = &this.banks; let _: &std::collections::BTreeSet<Codec> = &this.codecs; let _: &usize = &this.decoder_size; let _: &Vec<u64> = &this.load_cycles; let _: &usize = &this.directory_size; let _: &usize = &this.shared_size; }
fn Plan_include(this: &Plan) -> String { Plan::include(this) }
fn Plan_banks_source(this: &Plan) -> String { Plan::banks_source(this) }
fn Plan_size(this: &Plan) -> usize { Plan::size(this) }
fn Plan_slack(this: &Plan) -> usize { Plan::slack(this) }
fn Plan_fits(this: &Plan) -> bool { Plan::fits(this) }
implements!(Plan: Clone + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_order_cells<T: Copy + Ord>(maps: &[&[T]]) -> Vec<T> { cartwright_pack::order_cells(maps) }
fn call_order_tiles(tiles: &[u8]) -> Vec<usize> { cartwright_pack::order_tiles(tiles) }
fn call_plan(assets: &[Asset], groups: &[LoadGroup], options: &Options<'_>) -> Result<Plan, cartwright_base::Diagnostics> { cartwright_pack::plan(assets, groups, options) }
