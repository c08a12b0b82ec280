use cartwright_maps::*;

fn Frame_fields(this: &Frame) { let _: &cartwright_gfx::Picture = &this.picture; let _: &u32 = &this.milliseconds; }
fn Frame_literal(picture: cartwright_gfx::Picture, milliseconds: u32) -> Frame { Frame { picture, milliseconds } }
implements!(Frame: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: u32 = cartwright_maps::METATILE_SIDE;

fn Map_fields(this: &Map) { let _: &u32 = &this.width; let _: &u32 = &this.height; let _: &Vec<usize> = &this.cells; let _: &Vec<Metatile> = &this.metatiles; let _: &std::collections::BTreeMap<String, usize> = &this.named; let _: &Vec<String> = &this.tile_names; let _: &Vec<String> = &this.collision_kinds; let _: &Vec<cartwright_records::Entry> = &this.properties; let _: &Vec<Object> = &this.objects; let _: &(i32, i32) = &this.origin; let _: &cartwright_base::Place = &this.place; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Map_at<'s>(this: &'s Map, x: u32, y: u32) -> &'s Metatile { Map::at(this, x, y) }
fn Map_property<'s>(this: &'s Map, name: &str) -> Option<&'s cartwright_records::Entry> { Map::property(this, name) }
fn Map_picture(this: &Map) -> Result<cartwright_gfx::Picture, cartwright_base::Diagnostic> { Map::picture(this) }
fn Map_preview(this: &Map, preview: &Preview) -> Result<cartwright_gfx::Picture, cartwright_base::Diagnostics> { Map::preview(this, preview) }
fn Map_read(file: &cartwright_base::SourceFile, files: &dyn cartwright_base::Files, options: &MapOptions) -> Result<Map, cartwright_base::Diagnostics> { Map::read(file, files, options) }
fn Map_read_with_progress(file: &cartwright_base::SourceFile, files: &dyn cartwright_base::Files, options: &MapOptions, progress: &dyn Fn(usize, usize)) -> Result<Map, cartwright_base::Diagnostics> { Map::read_with_progress(file, files, options, progress) }
implements!(Map: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn MapOptions_fields(this: &MapOptions) { let _: &Vec<String> = &this.collision_kinds; let _: &Vec<String> = &this.named_tiles; let _: &Option<std::path::PathBuf> = &this.collision_image; let _: &std::collections::BTreeMap<cartwright_gfx::Rgba, String> = &this.collision_colours; let _: &Option<String> = &this.inner_map; }
fn MapOptions_literal(collision_kinds: Vec<String>, named_tiles: Vec<String>, collision_image: Option<std::path::PathBuf>, collision_colours: std::collections::BTreeMap<cartwright_gfx::Rgba, String>, inner_map: Option<String>) -> MapOptions { MapOptions { collision_kinds, named_tiles, collision_image, collision_colours, inner_map } }
implements!(MapOptions: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Metatile_fields(this: &Metatile) { let _: &cartwright_gfx::Picture = &this.picture; let _: &[u8; 4] = &this.collision; let _: &Vec<Frame> = &this.frames; let _: &std::collections::BTreeMap<String, String> = &this.properties; let _: &cartwright_base::Place = &this.place; }
implements!(Metatile: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Object_fields(this: &Object) { let _: &u32 = &this.id; let _: &String = &this.name; let _: &String = &this.class; let _: &String = &this.layer; let _: &i32 = &this.x; let _: &i32 = &this.y; let _: &u32 = &this.width; let _: &u32 = &this.height; let _: &Vec<(i32, i32)> = &this.points; let _: &Vec<cartwright_records::Entry> = &this.properties; let _: &cartwright_base::Place = &this.place; }
fn Object_property<'s>(this: &'s Object, name: &str) -> Option<&'s cartwright_records::Entry> { Object::property(this, name) }
fn Object_add_to(this: &Object, table: &mut cartwright_records::Draft) { Object::add_to(this, table) }
implements!(Object: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Preview_fields(this: &Preview) { let _: &bool = &this.colour; let _: &bool = &this.collision; let _: &bool = &this.objects; let _: &cartwright_gfx::ImageOptions = &this.image; }
fn Preview_literal(colour: bool, collision: bool, objects: bool, image: cartwright_gfx::ImageOptions) -> Preview { Preview { colour, collision, objects, image } }
implements!(Preview: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
