use cartwright_content::*;

fn Animation_fields(this: &Animation) { let _: &String = &this.pose; let _: &Option<Facing> = &this.facing; let _: &Vec<Step> = &this.steps; let _: &bool = &this.holds; }
implements!(Animation: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn AreaOutline_fields(this: &AreaOutline) { let _: &String = &this.name; let _: &u8 = &this.id; let _: &std::path::PathBuf = &this.map; let _: &View = &this.view; let _: &Camera = &this.camera; let _: &usize = &this.width; let _: &usize = &this.height; let _: &std::collections::BTreeMap<String, (u8, u8)> = &this.places; let _: &Vec<ObjectOutline> = &this.objects; }
fn AreaOutline_cells<'s>(this: &'s AreaOutline) -> &'s [usize] { AreaOutline::cells(this) }
fn AreaOutline_metatile_count(this: &AreaOutline) -> usize { AreaOutline::metatile_count(this) }
fn AreaOutline_terrain(this: &AreaOutline, column: usize, row: usize) -> u8 { AreaOutline::terrain(this, column, row) }
fn AreaOutline_metatile_picture(this: &AreaOutline, metatile: usize) -> cartwright_gfx::Picture { AreaOutline::metatile_picture(this, metatile) }
fn AreaOutline_picture(this: &AreaOutline) -> cartwright_gfx::Picture { AreaOutline::picture(this) }
implements!(AreaOutline: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Camera_variants(this: &Camera) { match this { Camera::Slide => {  } Camera::Scroll => {  } } }
implements!(Camera: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Content_fields(this: &Content) { let _: &Vec<SourcedAsset> = &this.assets; let _: &Vec<cartwright_pack::LoadGroup> = &this.load_groups; let _: &std::collections::BTreeMap<&'static str, bool> = &this.modules; let _: &String = &this.include; let _: &std::collections::BTreeMap<String, Vec<u8>> = &this.generated; let _: &usize = &this.screens; let _: &Vec<VramUse> = &this.vram; let _: &Vec<String> = &this.left_out; let _: &Vec<cartwright_base::SourceFile> = &this.updated_sources; let _: &Outline = &this.outline; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Content_literal(assets: Vec<SourcedAsset>, load_groups: Vec<cartwright_pack::LoadGroup>, modules: std::collections::BTreeMap<&'static str, bool>, include: String, generated: std::collections::BTreeMap<String, Vec<u8>>, screens: usize, vram: Vec<VramUse>, left_out: Vec<String>, updated_sources: Vec<cartwright_base::SourceFile>, outline: Outline, warnings: cartwright_base::Diagnostics) -> Content { Content { assets, load_groups, modules, include, generated, screens, vram, left_out, updated_sources, outline, warnings } }
implements!(Content: Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Context_fields<'a>(this: &Context<'a>) { let _: &&'a dyn cartwright_base::Files = &this.files; let _: &&'a cartwright_base::SourceText = &this.manifest; let _: &&'a cartwright_cache::Cache = &this.cache; let _: &bool = &this.engine; let _: &bool = &this.colour; let _: &bool = &this.saves; let _: &bool = &this.tuning; let _: &u64 = &this.load_cycles; let _: &usize = &this.bank_size; }
fn Context_literal<'a>(files: &'a dyn cartwright_base::Files, manifest: &'a cartwright_base::SourceText, cache: &'a cartwright_cache::Cache, engine: bool, colour: bool, saves: bool, tuning: bool, load_cycles: u64, bank_size: usize) -> Context<'a> { Context { files, manifest, cache, engine, colour, saves, tuning, load_cycles, bank_size } }
implements!(Context<'static>: Clone + Copy + Send + Sync);

fn Facing_variants(this: &Facing) { match this { Facing::Side => {  } Facing::Down => {  } Facing::Up => {  } } }
implements!(Facing: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Frames_picture(this: &Frames, frame: usize) -> Option<(cartwright_gfx::Picture, cartwright_gfx::Point)> { Frames::picture(this, frame) }
implements!(Frames: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(Manifest: Default + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Movement_fields(this: &Movement) { let _: &cartwright_records::Schema = &this.schema; let _: &cartwright_records::Row = &this.row; let _: &Option<Sheet> = &this.sheet; }
implements!(Movement: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ObjectOutline_fields(this: &ObjectOutline) { let _: &String = &this.kind; let _: &u8 = &this.x; let _: &u8 = &this.y; let _: &Option<u8> = &this.flag; let _: &Origin = &this.origin; }
implements!(ObjectOutline: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Origin_variants(this: &Origin) { match this { Origin::Map(field0, field1) => { let _: &u32 = field0; let _: &cartwright_base::Place = field1; } Origin::Table(field0) => { let _: &cartwright_records::Row = field0; } } }
fn Origin_place<'s>(this: &'s Origin) -> &'s cartwright_base::Place { Origin::place(this) }
implements!(Origin: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Outline_fields(this: &Outline) { let _: &Vec<AreaOutline> = &this.areas; let _: &Vec<SpriteOutline> = &this.sprites; let _: &Vec<Sheet> = &this.tables; let _: &Option<Movement> = &this.movement; let _: &std::collections::BTreeMap<String, u8> = &this.flags; let _: &std::collections::BTreeMap<String, u8> = &this.counters; let _: &std::collections::BTreeMap<String, u8> = &this.kinds; let _: &Vec<(Screen, Screen)> = &this.alike_screens; }
fn Outline_kind_picture<'s>(this: &'s Outline, kind: &str) -> Option<&'s (cartwright_gfx::Picture, cartwright_gfx::Point)> { Outline::kind_picture(this, kind) }
implements!(Outline: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Screen_fields(this: &Screen) { let _: &usize = &this.area; let _: &usize = &this.x; let _: &usize = &this.y; }
fn Screen_literal(area: usize, x: usize, y: usize) -> Screen { Screen { area, x, y } }
implements!(Screen: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Sheet_fields(this: &Sheet) { let _: &String = &this.name; let _: &std::path::PathBuf = &this.path; let _: &Option<String> = &this.sheet; let _: &cartwright_records::Table = &this.table; }
implements!(Sheet: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SourcedAsset_fields(this: &SourcedAsset) { let _: &cartwright_pack::Asset = &this.asset; let _: &Vec<std::path::PathBuf> = &this.sources; let _: &Vec<TileOrigin> = &this.tiles; let _: &Option<(usize, usize)> = &this.screen; }
fn SourcedAsset_literal(asset: cartwright_pack::Asset, sources: Vec<std::path::PathBuf>, tiles: Vec<TileOrigin>, screen: Option<(usize, usize)>) -> SourcedAsset { SourcedAsset { asset, sources, tiles, screen } }
fn SourcedAsset_new(asset: cartwright_pack::Asset, sources: Vec<std::path::PathBuf>) -> SourcedAsset { SourcedAsset::new(asset, sources) }
implements!(SourcedAsset: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SpriteOutline_fields(this: &SpriteOutline) { let _: &String = &this.name; let _: &u8 = &this.id; let _: &cartwright_base::Place = &this.place; let _: &Vec<Animation> = &this.animations; let _: &Vec<String> = &this.kinds; let _: &Frames = &this.frames; let _: &[u16; 2] = &this.box_size; }
implements!(SpriteOutline: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Step_fields(this: &Step) { let _: &usize = &this.frame; let _: &bool = &this.mirrored; let _: &u16 = &this.ticks; }
implements!(Step: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: [&str; 7] = cartwright_content::TERRAIN_NAMES;

fn TileOrigin_fields(this: &TileOrigin) { let _: &cartwright_base::Place = &this.place; let _: &usize = &this.uses; }
fn TileOrigin_literal(place: cartwright_base::Place, uses: usize) -> TileOrigin { TileOrigin { place, uses } }
implements!(TileOrigin: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn View_variants(this: &View) { match this { View::Top => {  } View::Side => {  } } }
implements!(View: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn VramUse_fields(this: &VramUse) { let _: &String = &this.name; let _: &usize = &this.tiles; }
fn VramUse_literal(name: String, tiles: usize) -> VramUse { VramUse { name, tiles } }
implements!(VramUse: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_compile(manifest: &Manifest, context: &Context<'_>) -> Result<Content, cartwright_base::Diagnostics> { cartwright_content::compile(manifest, context) }
