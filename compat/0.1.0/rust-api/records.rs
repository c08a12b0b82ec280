use cartwright_records::*;

fn Draft_new(schema: &Schema) -> Draft { Draft::new(schema) }
fn Draft_schema<'s>(this: &'s Draft) -> &'s Schema { Draft::schema(this) }
fn Draft_other_columns<'s>(this: &'s Draft) -> &'s [(String, cartwright_base::Place)] { Draft::other_columns(this) }
fn Draft_read(file: &cartwright_base::SourceFile, schema: &Schema, sheet: Option<&str>) -> Result<Draft, cartwright_base::Diagnostics> { Draft::read(file, schema, sheet) }
fn Draft_push(this: &mut Draft, place: cartwright_base::Place, entries: impl IntoIterator<Item = Entry>) { Draft::push(this, place, entries) }
fn Draft_names<'s>(this: &'s Draft) -> impl Iterator<Item = &'s str> { Draft::names(this) }
fn Draft_group_by(this: &mut Draft, field: &str, names: &Names) -> Result<(), cartwright_base::Diagnostic> { Draft::group_by(this, field, names) }
fn Draft_resolve(this: &Draft, names: &Names) -> Result<Table, cartwright_base::Diagnostics> { Draft::resolve(this, names) }
fn Draft_resolve_with_progress(this: &Draft, names: &Names, progress: &dyn Fn(usize, usize)) -> Result<Table, cartwright_base::Diagnostics> { Draft::resolve_with_progress(this, names, progress) }
implements!(Draft: Clone + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Endian_variants(this: &Endian) { match this { Endian::Little => {  } Endian::Big => {  } } }
implements!(Endian: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Entry_fields(this: &Entry) { let _: &String = &this.name; let _: &String = &this.text; let _: &cartwright_base::Place = &this.place; }
fn Entry_literal(name: String, text: String, place: cartwright_base::Place) -> Entry { Entry { name, text, place } }
implements!(Entry: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Field_fields(this: &Field) { let _: &String = &this.name; let _: &Kind = &this.kind; let _: &u32 = &this.bits; let _: &bool = &this.signed; let _: &std::ops::RangeInclusive<i64> = &this.range; let _: &Option<String> = &this.default; }
fn Field_show(this: &Field, stored: i64) -> String { Field::show(this, stored) }
implements!(Field: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Kind_variants(this: &Kind) { match this { Kind::Number { fraction_bits, rounds } => { let _: &u32 = fraction_bits; let _: &bool = rounds; } Kind::Bool => {  } Kind::Enum(field0) => { let _: &Vec<(String, i64)> = field0; } Kind::Flags(field0) => { let _: &Vec<String> = field0; } Kind::Reference(field0) => { let _: &String = field0; } Kind::Name => {  } Kind::Text => {  } _ => {} } }
implements!(Kind: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Layout_variants(this: &Layout) { match this { Layout::Rows => {  } Layout::Columns => {  } } }
implements!(Layout: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Names_new() -> Names { Names::new() }
fn Names_define(this: &mut Names, namespace: &str, name: &str, number: u32) { Names::define(this, namespace, name, number) }
fn Names_define_all(this: &mut Names, namespace: &str, names: impl IntoIterator<Item = impl AsRef<str>>) { Names::define_all(this, namespace, names) }
fn Names_get<'s>(this: &'s Names, namespace: &str, name: &str) -> Option<(&'s str, u32)> { Names::get(this, namespace, name) }
implements!(Names: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Row_name<'s>(this: &'s Row) -> Option<&'s str> { Row::name(this) }
fn Row_place<'s>(this: &'s Row) -> &'s cartwright_base::Place { Row::place(this) }
fn Row_values<'s>(this: &'s Row) -> &'s [Value] { Row::values(this) }
fn Row_get<'s>(this: &'s Row, field: &str) -> Option<&'s Value> { Row::get(this, field) }
fn Row_bytes(this: &Row, endian: Endian) -> Vec<u8> { Row::bytes(this, endian) }
implements!(Row: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::ops::Index<&'static str, Output = Value> + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Schema_constants(this: &Schema, name: &str) -> Result<String, cartwright_base::Diagnostics> { Schema::constants(this, name) }
fn Schema_fields<'s>(this: &'s Schema) -> &'s [Field] { Schema::fields(this) }
fn Schema_slots<'s>(this: &'s Schema) -> &'s [Slot] { Schema::slots(this) }
fn Schema_size(this: &Schema) -> usize { Schema::size(this) }
fn Schema_position(this: &Schema, heading: &str) -> Option<usize> { Schema::position(this, heading) }
fn Schema_fixed(this: Schema) -> Schema { Schema::fixed(this) }
implements!(Schema: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = cartwright_base::Diagnostic>);

fn Slot_fields(this: &Slot) { let _: &usize = &this.offset; let _: &usize = &this.bytes; let _: &u32 = &this.shift; }
fn Slot_literal(offset: usize, bytes: usize, shift: u32) -> Slot { Slot { offset, bytes, shift } }
implements!(Slot: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Table_constants(this: &Table, name: &str, layout: Layout) -> Result<String, cartwright_base::Diagnostics> { Table::constants(this, name, layout) }
fn Table_schema<'s>(this: &'s Table) -> &'s Schema { Table::schema(this) }
fn Table_rows<'s>(this: &'s Table) -> &'s [Row] { Table::rows(this) }
fn Table_bytes(this: &Table, endian: Endian, layout: Layout) -> Vec<u8> { Table::bytes(this, endian, layout) }
fn Table_index<'s>(this: &'s Table) -> Option<&'s [u16]> { Table::index(this) }
fn Table_index_bytes(this: &Table, endian: Endian) -> Option<Vec<u8>> { Table::index_bytes(this, endian) }
implements!(Table: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Value_fields(this: &Value) { let _: &i64 = &this.number; let _: &String = &this.text; let _: &cartwright_base::Place = &this.place; let _: &bool = &this.is_default; }
implements!(Value: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_symbol(name: &str) -> String { cartwright_records::symbol(name) }
