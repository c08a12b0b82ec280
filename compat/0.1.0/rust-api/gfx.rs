use cartwright_gfx::*;

fn AngleSheet_fields(this: &AngleSheet) { let _: &Vec<u8> = &this.png; let _: &String = &this.json; }
fn AngleSheet_literal(png: Vec<u8>, json: String) -> AngleSheet { AngleSheet { png, json } }
implements!(AngleSheet: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Animation_fields(this: &Animation) { let _: &String = &this.name; let _: &Vec<Step> = &this.steps; let _: &bool = &this.loops; }
fn Animation_literal(name: String, steps: Vec<Step>, loops: bool) -> Animation { Animation { name, steps, loops } }
implements!(Animation: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(AnimationOptions: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = String>);

fn Atlas_fields(this: &Atlas) { let _: &Picture = &this.picture; let _: &Vec<u8> = &this.dat; let _: &Vec<u8> = &this.anm; let _: &usize = &this.frames; let _: &u64 = &this.pixels_used; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Atlas_literal(picture: Picture, dat: Vec<u8>, anm: Vec<u8>, frames: usize, pixels_used: u64, warnings: cartwright_base::Diagnostics) -> Atlas { Atlas { picture, dat, anm, frames, pixels_used, warnings } }
fn Atlas_build(files: &dyn cartwright_base::Files, grids: &[std::path::PathBuf], options: AtlasOptions) -> Result<Atlas, cartwright_base::Diagnostics> { Atlas::build(files, grids, options) }
implements!(Atlas: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn AtlasOptions_fields(this: &AtlasOptions) { let _: &bool = &this.little_endian; let _: &bool = &this.power_of_two; let _: &u8 = &this.padding; let _: &u8 = &this.border; }
fn AtlasOptions_literal(little_endian: bool, power_of_two: bool, padding: u8, border: u8) -> AtlasOptions { AtlasOptions { little_endian, power_of_two, padding, border } }
implements!(AtlasOptions: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Background_fields(this: &Background) { let _: &u32 = &this.width; let _: &u32 = &this.height; let _: &TileSet = &this.tiles; let _: &Vec<usize> = &this.map; let _: &Vec<u8> = &this.attributes; let _: &Vec<Palette> = &this.palettes; }
fn Background_literal(width: u32, height: u32, tiles: TileSet, map: Vec<usize>, attributes: Vec<u8>, palettes: Vec<Palette>) -> Background { Background { width, height, tiles, map, attributes, palettes } }
fn Background_from_png(png: &cartwright_base::SourceFile, cell: CellSize, options: &ImageOptions) -> Result<Background, cartwright_base::Diagnostics> { Background::from_png(png, cell, options) }
fn Background_from_picture(picture: &Picture, cell: CellSize, options: &ImageOptions, locate: &dyn Fn(cartwright_base::PixelRect) -> cartwright_base::Place) -> Result<Background, cartwright_base::Diagnostics> { Background::from_picture(picture, cell, options, locate) }
fn Background_in_colour(this: &Background) -> Picture { Background::in_colour(this) }
fn Background_in_shades(this: &Background) -> Picture { Background::in_shades(this) }
implements!(Background: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn CellSize_variants(this: &CellSize) { match this { CellSize::Tile => {  } CellSize::Metatile => {  } } }
implements!(CellSize: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Fewest_variants(this: &Fewest) { match this { Fewest::Objects => {  } Fewest::Bytes => {  } } }
implements!(Fewest: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Flip_fields(this: &Flip) { let _: &bool = &this.x; let _: &bool = &this.y; }
fn Flip_literal(x: bool, y: bool) -> Flip { Flip { x, y } }
const _: Flip = Flip::NONE;
const _: Flip = Flip::X;
const _: Flip = Flip::Y;
const _: Flip = Flip::BOTH;
implements!(Flip: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Font_from_png(png: &cartwright_base::SourceFile, options: &FontOptions, place: &cartwright_base::Place) -> Result<Font, cartwright_base::Diagnostics> { Font::from_png(png, options, place) }
fn Font_characters(text: &str) -> impl Iterator<Item = char> { Font::characters(text) }
fn Font_glyph(this: &Font, character: char) -> Option<Glyph> { Font::glyph(this, character) }
fn Font_used_by<'a>(this: &Font, lines: impl IntoIterator<Item = (&'a str, cartwright_base::Place)>) -> Result<std::collections::BTreeMap<char, Glyph>, cartwright_base::Diagnostics> { Font::used_by(this, lines) }
implements!(Font: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn FontOptions_fields(this: &FontOptions) { let _: &Option<String> = &this.characters; let _: &[std::num::NonZeroU8; 2] = &this.cell; let _: &u8 = &this.spacing; let _: &u8 = &this.space; let _: &bool = &this.monospace; let _: &Option<Rgba> = &this.ink; }
fn FontOptions_literal(characters: Option<String>, cell: [std::num::NonZeroU8; 2], spacing: u8, space: u8, monospace: bool, ink: Option<Rgba>) -> FontOptions { FontOptions { characters, cell, spacing, space, monospace, ink } }
implements!(FontOptions: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Frame_fields(this: &Frame) { let _: &Picture = &this.picture; let _: &Point = &this.offset; let _: &Rect = &this.cell; let _: &std::collections::BTreeMap<String, Rect> = &this.boxes; let _: &std::collections::BTreeMap<String, Point> = &this.points; }
fn Frame_view(this: &Frame, area: Rect) -> Picture { Frame::view(this, area) }
implements!(Frame: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn FrameName_variants(this: &FrameName) { match this { FrameName::Number(field0) => { let _: &u32 = field0; } FrameName::Text(field0) => { let _: &String = field0; } } }
implements!(FrameName: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn GivenPalettes_fields(this: &GivenPalettes) { let _: &Vec<Vec<Rgba>> = &this.0; }
fn GivenPalettes_literal(field0: Vec<Vec<Rgba>>) -> GivenPalettes { GivenPalettes { 0: field0 } }
implements!(GivenPalettes: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Glyph_fields(this: &Glyph) { let _: &[u8; 8] = &this.rows; let _: &u8 = &this.width; }
fn Glyph_literal(rows: [u8; 8], width: u8) -> Glyph { Glyph { rows, width } }
implements!(Glyph: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ImageOptions_fields(this: &ImageOptions) { let _: &Option<GivenPalettes> = &this.palette; let _: &Option<Rgba> = &this.transparent; let _: &Option<Reduce> = &this.reduce; let _: &Scale = &this.scale; }
fn ImageOptions_literal(palette: Option<GivenPalettes>, transparent: Option<Rgba>, reduce: Option<Reduce>, scale: Scale) -> ImageOptions { ImageOptions { palette, transparent, reduce, scale } }
implements!(ImageOptions: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: usize = cartwright_gfx::MOST_PALETTES;

fn Metasprites_fields(this: &Metasprites) { let _: &ObjectSize = &this.size; let _: &Vec<Tile> = &this.tiles; let _: &Vec<Vec<Object>> = &this.frames; }
fn Metasprites_literal(size: ObjectSize, tiles: Vec<Tile>, frames: Vec<Vec<Object>>) -> Metasprites { Metasprites { size, tiles, frames } }
fn Metasprites_cut(frames: &[PaintedFrame], size: ObjectSize, fewest: Fewest) -> Metasprites { Metasprites::cut(frames, size, fewest) }
fn Metasprites_on_grid(frames: &[PaintedFrame], size: ObjectSize) -> Metasprites { Metasprites::on_grid(frames, size) }
fn Metasprites_render(this: &Metasprites, frame: usize, palettes: &[Palette], area: Rect) -> Picture { Metasprites::render(this, frame, palettes, area) }
implements!(Metasprites: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Object_fields(this: &Object) { let _: &i32 = &this.x; let _: &i32 = &this.y; let _: &usize = &this.tile; let _: &Flip = &this.flip; let _: &u8 = &this.palette; }
fn Object_literal(x: i32, y: i32, tile: usize, flip: Flip, palette: u8) -> Object { Object { x, y, tile, flip, palette } }
implements!(Object: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ObjectSize_variants(this: &ObjectSize) { match this { ObjectSize::Small => {  } ObjectSize::Tall => {  } } }
fn ObjectSize_height(this: ObjectSize) -> u32 { ObjectSize::height(this) }
implements!(ObjectSize: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Painted_fields(this: &Painted) { let _: &Vec<Palette> = &this.palettes; let _: &Vec<Vec<PaintedFrame>> = &this.sprites; }
fn Painted_literal(palettes: Vec<Palette>, sprites: Vec<Vec<PaintedFrame>>) -> Painted { Painted { palettes, sprites } }
fn Painted_new(sprites: &[&Sprite], size: ObjectSize) -> Result<Painted, cartwright_base::Diagnostics> { Painted::new(sprites, size) }
implements!(Painted: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(PaintedFrame: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Palette_fields(this: &Palette) { let _: &[Rgba; 4] = &this.0; }
fn Palette_literal(field0: [Rgba; 4]) -> Palette { Palette { 0: field0 } }
const _: Palette = Palette::GREYS;
fn Palette_to_bytes(this: &Palette) -> [u8; 8] { Palette::to_bytes(this) }
fn Palette_to_obp(this: &Palette) -> u8 { Palette::to_obp(this) }
implements!(Palette: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn PerFrame_variants<T>(this: &PerFrame<T>) { match this { PerFrame::All(field0) => { let _: &T = field0; } PerFrame::Each(field0) => { let _: &Vec<T> = field0; } } }

fn Picture_collage(pictures: &[Picture], place: &cartwright_base::Place) -> Result<Picture, cartwright_base::Diagnostic> { Picture::collage(pictures, place) }
const _: u32 = Picture::LONGEST_SIDE;
const _: u64 = Picture::MOST_PIXELS;
fn Picture_size_is_allowed(width: u64, height: u64) -> bool { Picture::size_is_allowed(width, height) }
fn Picture_new(width: u32, height: u32) -> Picture { Picture::new(width, height) }
fn Picture_from_fn(width: u32, height: u32, pixel: impl FnMut(u32, u32) -> Rgba) -> Picture { Picture::from_fn(width, height, pixel) }
fn Picture_width(this: &Picture) -> u32 { Picture::width(this) }
fn Picture_height(this: &Picture) -> u32 { Picture::height(this) }
fn Picture_pixels<'s>(this: &'s Picture) -> &'s [Rgba] { Picture::pixels(this) }
fn Picture_get(this: &Picture, x: u32, y: u32) -> Rgba { Picture::get(this, x, y) }
fn Picture_set(this: &mut Picture, x: u32, y: u32, colour: Rgba) { Picture::set(this, x, y, colour) }
fn Picture_contains(this: &Picture, rect: cartwright_base::PixelRect) -> bool { Picture::contains(this, rect) }
fn Picture_crop(this: &Picture, rect: cartwright_base::PixelRect) -> Picture { Picture::crop(this, rect) }
fn Picture_draw(this: &mut Picture, top: &Picture, x: i32, y: i32, opacity: u8) { Picture::draw(this, top, x, y, opacity) }
fn Picture_map(this: &Picture, change: impl FnMut(Rgba) -> Rgba) -> Picture { Picture::map(this, change) }
fn Picture_flipped(this: &Picture, flip: Flip) -> Picture { Picture::flipped(this, flip) }
fn Picture_transposed(this: &Picture) -> Picture { Picture::transposed(this) }
fn Picture_resized(this: &Picture, width: u32, height: u32) -> Picture { Picture::resized(this, width, height) }
fn Picture_bounds(this: &Picture) -> Option<cartwright_base::PixelRect> { Picture::bounds(this) }
fn Picture_from_png(file: &cartwright_base::SourceFile) -> Result<Picture, cartwright_base::Diagnostic> { Picture::from_png(file) }
fn Picture_to_png(this: &Picture) -> Vec<u8> { Picture::to_png(this) }
implements!(Picture: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Point_fields(this: &Point) { let _: &i32 = &this.x; let _: &i32 = &this.y; }
fn Point_literal(x: i32, y: i32) -> Point { Point { x, y } }
implements!(Point: Clone + Copy + Default + Eq + From<[i16; 2]> + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Rect_fields(this: &Rect) { let _: &i32 = &this.left; let _: &i32 = &this.top; let _: &i32 = &this.right; let _: &i32 = &this.bottom; }
fn Rect_literal(left: i32, top: i32, right: i32, bottom: i32) -> Rect { Rect { left, top, right, bottom } }
fn Rect_width(this: Rect) -> u32 { Rect::width(this) }
fn Rect_height(this: Rect) -> u32 { Rect::height(this) }
implements!(Rect: Clone + Copy + Default + Eq + PartialEq + Send + Sync + TryFrom<[i16; 4], Error = String> + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Reduce_variants(this: &Reduce) { match this { Reduce::Nearest => {  } Reduce::Dither => {  } } }
implements!(Reduce: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Rgba_fields(this: &Rgba) { let _: &u8 = &this.r; let _: &u8 = &this.g; let _: &u8 = &this.b; let _: &u8 = &this.a; }
fn Rgba_literal(r: u8, g: u8, b: u8, a: u8) -> Rgba { Rgba { r, g, b, a } }
const _: Rgba = Rgba::CLEAR;
const _: Rgba = Rgba::WHITE;
const _: Rgba = Rgba::BLACK;
const fn Rgba_rgb(r: u8, g: u8, b: u8) -> Rgba { Rgba::rgb(r, g, b) }
const fn Rgba_grey(level: u8) -> Rgba { Rgba::grey(level) }
const fn Rgba_new(r: u8, g: u8, b: u8, a: u8) -> Rgba { Rgba::new(r, g, b, a) }
fn Rgba_solid(this: Rgba) -> Option<Rgba> { Rgba::solid(this) }
fn Rgba_brightness(this: Rgba) -> u8 { Rgba::brightness(this) }
fn Rgba_to_rgb555(this: Rgba) -> u16 { Rgba::to_rgb555(this) }
fn Rgba_over(this: Rgba, below: Rgba, opacity: u8) -> Rgba { Rgba::over(this, below, opacity) }
implements!(Rgba: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<String, Error = String> + serde::Deserialize<'static> + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = String>);

implements!(Scale: Clone + Copy + Default + Eq + PartialEq + Send + Sync + TryFrom<f64, Error = String> + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Sequence_read(files: &dyn cartwright_base::Files, folder: &std::path::Path, angles: std::num::NonZeroU16, marker: Option<&std::path::Path>, progress: &(dyn Fn(u64) + Sync)) -> Result<Sequence, cartwright_base::Diagnostics> { Sequence::read(files, folder, angles, marker, progress) }
fn Sequence_sheets(this: &Sequence, delay: std::num::NonZeroU16) -> Result<Vec<AngleSheet>, cartwright_base::Diagnostic> { Sequence::sheets(this, delay) }
implements!(Sequence: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Sprite_fields(this: &Sprite) { let _: &Vec<Frame> = &this.frames; let _: &Vec<Animation> = &this.animations; let _: &std::collections::BTreeMap<String, Vec<Frame>> = &this.equipment; let _: &bool = &this.has_origin; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Sprite_import(files: &dyn cartwright_base::Files, path: &std::path::Path, options: &SpriteOptions, place: &cartwright_base::Place) -> Result<Sprite, cartwright_base::Diagnostics> { Sprite::import(files, path, options, place) }
fn Sprite_all_frames<'s>(this: &'s Sprite) -> impl Iterator<Item = &'s Frame> { Sprite::all_frames(this) }
implements!(Sprite: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SpriteOptions_fields(this: &SpriteOptions) { let _: &Option<[std::num::NonZeroU32; 2]> = &this.frame; let _: &u16 = &this.margin; let _: &u16 = &this.spacing; let _: &bool = &this.grid; let _: &Option<Vec<String>> = &this.layers; let _: &Option<std::num::NonZeroU16> = &this.angles; let _: &Option<String> = &this.marker; let _: &Option<PerFrame<Point>> = &this.origin; let _: &Option<PerFrame<Rect>> = &this.body; let _: &std::collections::BTreeMap<String, PerFrame<Rect>> = &this.boxes; let _: &std::collections::BTreeMap<String, PerFrame<Point>> = &this.points; let _: &std::collections::BTreeMap<String, AnimationOptions> = &this.animations; let _: &Option<std::num::NonZeroU16> = &this.delay; let _: &Vec<Subframe> = &this.subframes; let _: &std::collections::BTreeMap<String, String> = &this.equipment; let _: &Option<GivenPalettes> = &this.palette; let _: &Option<Rgba> = &this.transparent; let _: &Option<Reduce> = &this.reduce; let _: &Scale = &this.scale; }
fn SpriteOptions_literal(frame: Option<[std::num::NonZeroU32; 2]>, margin: u16, spacing: u16, grid: bool, layers: Option<Vec<String>>, angles: Option<std::num::NonZeroU16>, marker: Option<String>, origin: Option<PerFrame<Point>>, body: Option<PerFrame<Rect>>, boxes: std::collections::BTreeMap<String, PerFrame<Rect>>, points: std::collections::BTreeMap<String, PerFrame<Point>>, animations: std::collections::BTreeMap<String, AnimationOptions>, delay: Option<std::num::NonZeroU16>, subframes: Vec<Subframe>, equipment: std::collections::BTreeMap<String, String>, palette: Option<GivenPalettes>, transparent: Option<Rgba>, reduce: Option<Reduce>, scale: Scale) -> SpriteOptions { SpriteOptions { frame, margin, spacing, grid, layers, angles, marker, origin, body, boxes, points, animations, delay, subframes, equipment, palette, transparent, reduce, scale } }
implements!(SpriteOptions: Clone + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Step_fields(this: &Step) { let _: &usize = &this.frame; let _: &u16 = &this.delay; }
fn Step_literal(frame: usize, delay: u16) -> Step { Step { frame, delay } }
implements!(Step: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Subframe_fields(this: &Subframe) { let _: &FrameName = &this.frame; let _: &FrameName = &this.onto; let _: &Point = &this.at; }
fn Subframe_literal(frame: FrameName, onto: FrameName, at: Point) -> Subframe { Subframe { frame, onto, at } }
implements!(Subframe: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Tile_fields(this: &Tile) { let _: &[u8; 16] = &this.0; }
fn Tile_literal(field0: [u8; 16]) -> Tile { Tile { 0: field0 } }
fn Tile_from_fn(pixel: impl FnMut(u32, u32) -> u8) -> Tile { Tile::from_fn(pixel) }
fn Tile_get(this: &Tile, x: u32, y: u32) -> u8 { Tile::get(this, x, y) }
fn Tile_flipped(this: Tile, flip: Flip) -> Tile { Tile::flipped(this, flip) }
implements!(Tile: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn TileSet_new() -> TileSet { TileSet::new() }
fn TileSet_insert(this: &mut TileSet, tile: Tile) -> usize { TileSet::insert(this, tile) }
fn TileSet_to_bytes(this: &TileSet) -> Vec<u8> { TileSet::to_bytes(this) }
implements!(TileSet: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::ops::Deref<Target = [Tile]> + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_marked_copies(problems: &cartwright_base::Diagnostics, files: &dyn cartwright_base::Files) -> Vec<(std::path::PathBuf, Vec<u8>)> { cartwright_gfx::marked_copies(problems, files) }
