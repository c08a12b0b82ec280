use cartwright_build::*;

use cartwright_build::Colour as _;
use cartwright_build::Diagnostic as _;
use cartwright_build::Diagnostics as _;
use cartwright_build::Files as _;
use cartwright_build::MemoryFiles as _;

fn Assembler_variants(this: &Assembler) { match this { Assembler::BuiltIn => {  } Assembler::Rgbds => {  } _ => {} } }
implements!(Assembler: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = &'static str>);

fn Build_fields(this: &Build) { let _: &Vec<u8> = &this.rom; let _: &String = &this.sym; let _: &String = &this.map; let _: &budget::Budget = &this.budget; let _: &cartwright_base::Diagnostics = &this.warnings; let _: &cartwright_content::Outline = &this.outline; let _: &Vec<cartwright_base::SourceFile> = &this.updated_sources; }
fn Build_has_same_code_as(this: &Build, other: &Build) -> bool { Build::has_same_code_as(this, other) }
fn Build_has_same_scenery_as(this: &Build, other: &Build) -> bool { Build::has_same_scenery_as(this, other) }
fn Build_heat_map_svg(this: &Build) -> String { Build::heat_map_svg(this) }
implements!(Build: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: &str = cartwright_build::MANIFEST_FILE;

fn Project_eject(this: &Project, module: &str) -> Result<Vec<std::path::PathBuf>, cartwright_base::Diagnostics> { Project::eject(this, module) }
fn Project_open(root: impl AsRef<std::path::Path>) -> Result<Project, cartwright_base::Diagnostic> { Project::open(root) }
fn Project_find(inside: impl AsRef<std::path::Path>) -> Result<Project, cartwright_base::Diagnostic> { Project::find(inside) }
fn Project_with_assembler(this: Project, assembler: Assembler) -> Project { Project::with_assembler(this, assembler) }
fn Project_root<'s>(this: &'s Project) -> &'s std::path::Path { Project::root(this) }
fn Project_rom_path(this: &Project) -> std::path::PathBuf { Project::rom_path(this) }
fn Project_build(this: &mut Project) -> Result<Build, cartwright_base::Diagnostics> { Project::build(this) }
fn Project_build_live(this: &mut Project, running: Option<&Build>) -> Result<Build, cartwright_base::Diagnostics> { Project::build_live(this, running) }
fn Project_has_changed(this: &Project) -> bool { Project::has_changed(this) }
implements!(Project: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Session_new() -> Session { Session::new() }
fn Session_build(this: &Session, files: &dyn cartwright_base::Files) -> Result<Build, cartwright_base::Diagnostics> { Session::build(this, files) }
fn Session_build_live(this: &Session, files: &dyn cartwright_base::Files, running: Option<&Build>) -> Result<Build, cartwright_base::Diagnostics> { Session::build_live(this, files, running) }
implements!(Session: Default + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Bank_fields(this: &budget::Bank) { let _: &usize = &this.address; let _: &usize = &this.bytes; let _: &usize = &this.slack; let _: &Vec<budget::Part> = &this.items; }
implements!(budget::Bank: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Budget_fields(this: &budget::Budget) { let _: &usize = &this.used; let _: &usize = &this.free; let _: &usize = &this.bank_size; let _: &usize = &this.bank_slack; let _: &usize = &this.screens; let _: &Vec<budget::Item> = &this.items; let _: &Vec<budget::Bank> = &this.banks; let _: &Vec<budget::Load> = &this.loads; let _: &budget::Memory = &this.wram; let _: &budget::Memory = &this.hram; let _: &budget::Memory = &this.sram; let _: &Vec<budget::Part> = &this.vram; let _: &Vec<budget::Part> = &this.dropped; let _: &Vec<budget::Part> = &this.dropped_ram; let _: &Vec<String> = &this.left_out; let _: &Vec<budget::Change> = &this.changes; }
fn budget_Budget_summary(this: &budget::Budget) -> String { budget::Budget::summary(this) }
fn budget_Budget_report(this: &budget::Budget, sections: bool) -> String { budget::Budget::report(this, sections) }
fn budget_Budget_treemap_svg(this: &budget::Budget) -> String { budget::Budget::treemap_svg(this) }
fn budget_Budget_to_json(this: &budget::Budget) -> String { budget::Budget::to_json(this) }
implements!(budget::Budget: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Change_fields(this: &budget::Change) { let _: &String = &this.name; let _: &Vec<String> = &this.sources; let _: &isize = &this.growth; }
implements!(budget::Change: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Item_fields(this: &budget::Item) { let _: &String = &this.name; let _: &usize = &this.bytes; let _: &budget::ItemKind = &this.kind; let _: &Vec<String> = &this.sources; let _: &Option<usize> = &this.raw; let _: &Option<String> = &this.codec; let _: &Vec<budget::Part> = &this.sections; }
implements!(budget::Item: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_ItemKind_variants(this: &budget::ItemKind) { match this { budget::ItemKind::Engine => {  } budget::ItemKind::Game => {  } budget::ItemKind::Tiles => {  } budget::ItemKind::Maps => {  } budget::ItemKind::Records => {  } budget::ItemKind::Text => {  } budget::ItemKind::Data => {  } budget::ItemKind::Banks => {  } _ => {} } }
implements!(budget::ItemKind: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Load_fields(this: &budget::Load) { let _: &String = &this.name; let _: &u64 = &this.frames; let _: &u64 = &this.limit; }
implements!(budget::Load: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Memory_fields(this: &budget::Memory) { let _: &usize = &this.used; let _: &usize = &this.size; let _: &Vec<budget::Part> = &this.items; }
implements!(budget::Memory: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn budget_Part_fields(this: &budget::Part) { let _: &String = &this.name; let _: &usize = &this.bytes; }
implements!(budget::Part: Clone + Eq + PartialEq + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_build_script(folder: impl AsRef<std::path::Path>, assembler: Assembler) -> Result<Build, cartwright_base::Diagnostics> { cartwright_build::build_script(folder, assembler) }
