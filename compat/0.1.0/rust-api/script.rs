use cartwright_script::*;

fn Compiled_fields(this: &Compiled) { let _: &Vec<u8> = &this.bytecode; let _: &Vec<u8> = &this.lines; let _: &Vec<u8> = &this.font; let _: &String = &this.include; let _: &String = &this.source; }
fn Compiled_offset(this: &Compiled, entry: Entry) -> u16 { Compiled::offset(this, entry) }
implements!(Compiled: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Constant_fields(this: &Constant) { let _: &Name = &this.name; let _: &f64 = &this.value; let _: &cartwright_base::Place = &this.place; }
fn Constant_literal(name: Name, value: f64, place: cartwright_base::Place) -> Constant { Constant { name, value, place } }
implements!(Constant: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(Entry: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Linking_variants(this: &Linking) { match this { Linking::Used => {  } Linking::All => {  } } }
implements!(Linking: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Name_fields(this: &Name) { let _: &String = &this.text; let _: &cartwright_base::Place = &this.place; }
fn Name_literal(text: String, place: cartwright_base::Place) -> Name { Name { text, place } }
implements!(Name: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Namespace_variants(this: &Namespace) { match this { Namespace::Flag => {  } Namespace::Counter => {  } Namespace::Kind => {  } Namespace::Tool => {  } Namespace::Sprite => {  } Namespace::Song => {  } Namespace::Filter => {  } Namespace::Effect => {  } Namespace::Pose => {  } Namespace::Area => {  } Namespace::Place => {  } Namespace::Element => {  } } }
implements!(Namespace: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Program_new(files: &[cartwright_base::SourceText], constants: &[Constant]) -> Result<Program, cartwright_base::Diagnostics> { Program::new(files, constants) }
fn Program_add_inline(this: &mut Program, text: &str, place: &cartwright_base::Place) -> Result<Entry, cartwright_base::Diagnostics> { Program::add_inline(this, text, place) }
fn Program_flags<'s>(this: &'s Program) -> &'s [Name] { Program::flags(this) }
fn Program_counters<'s>(this: &'s Program) -> &'s [Name] { Program::counters(this) }
fn Program_unused_constants<'s>(this: &'s Program) -> impl Iterator<Item = &'s Constant> { Program::unused_constants(this) }
fn Program_saves<'s>(this: &'s Program) -> impl Iterator<Item = &'s cartwright_base::Place> { Program::saves(this) }
fn Program_hooks<'s>(this: &'s Program) -> impl Iterator<Item = (&'static str, Entry)> { Program::hooks(this) }
fn Program_references<'s>(this: &'s Program, entry: Entry) -> Vec<&'s Reference> { Program::references(this, entry) }
fn Program_compile(this: &Program, entries: &[Entry], world: &dyn World, linking: Linking) -> Result<Compiled, cartwright_base::Diagnostics> { Program::compile(this, entries, world, linking) }
implements!(Program: Default + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Reference_fields(this: &Reference) { let _: &Namespace = &this.namespace; let _: &Name = &this.name; }
fn Reference_literal(namespace: Namespace, name: Name) -> Reference { Reference { namespace, name } }
implements!(Reference: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Spot_fields(this: &Spot) { let _: &u8 = &this.area; let _: &u8 = &this.x; let _: &u8 = &this.y; }
fn Spot_literal(area: u8, x: u8, y: u8) -> Spot { Spot { area, x, y } }
implements!(Spot: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn World_id<Implementor: World>(this: &Implementor, namespace: Namespace, name: &str) -> Option<u8> { World::id(this, namespace, name) }
fn World_names<Implementor: World>(this: &Implementor, namespace: Namespace) -> Vec<String> { World::names(this, namespace) }
fn World_spot<Implementor: World>(this: &Implementor, area_dot_place: &str) -> Option<Spot> { World::spot(this, area_dot_place) }
fn World_glyph<Implementor: World>(this: &Implementor, character: char) -> Option<Vec<u8>> { World::glyph(this, character) }
struct OwnWorld;
impl World for OwnWorld { fn id(self: &Self, namespace: Namespace, name: &str) -> Option<u8> { loop {} } fn names(self: &Self, namespace: Namespace) -> Vec<String> { loop {} } fn spot(self: &Self, area_dot_place: &str) -> Option<Spot> { loop {} } fn glyph(self: &Self, character: char) -> Option<Vec<u8>> { loop {} } }
fn World_as_object(_: &dyn World) {}
fn call_counter_address(id: u8) -> u8 { cartwright_script::counter_address(id) }
fn call_variable_address(name: &str) -> Option<u8> { cartwright_script::variable_address(name) }
