use cartwright_link::*;

fn ColourSupport_variants(this: &ColourSupport) { match this { ColourSupport::Compatible => {  } ColourSupport::Required => {  } } }
implements!(ColourSupport: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn FixOptions_fields(this: &FixOptions) { let _: &bool = &this.validate; let _: &[Option<Treatment>; 3] = &this.treatments; let _: &Option<[u8; 48]> = &this.logo; let _: &Option<u8> = &this.pad_byte; let _: &Option<Vec<u8>> = &this.title; let _: &Option<Vec<u8>> = &this.game_id; let _: &Option<Vec<u8>> = &this.new_licensee; let _: &Option<ColourSupport> = &this.colour; let _: &bool = &this.super_game_boy; let _: &bool = &this.overseas; let _: &Option<u8> = &this.cartridge_type; let _: &Option<Tpp1> = &this.tpp1; let _: &Option<u8> = &this.ram_size; let _: &Option<u8> = &this.old_licensee; let _: &Option<u8> = &this.version; let _: &cartwright_object::WarningFlags = &this.warnings; }
fn FixOptions_literal(validate: bool, treatments: [Option<Treatment>; 3], logo: Option<[u8; 48]>, pad_byte: Option<u8>, title: Option<Vec<u8>>, game_id: Option<Vec<u8>>, new_licensee: Option<Vec<u8>>, colour: Option<ColourSupport>, super_game_boy: bool, overseas: bool, cartridge_type: Option<u8>, tpp1: Option<Tpp1>, ram_size: Option<u8>, old_licensee: Option<u8>, version: Option<u8>, warnings: cartwright_object::WarningFlags) -> FixOptions { FixOptions { validate, treatments, logo, pad_byte, title, game_id, new_licensee, colour, super_game_boy, overseas, cartridge_type, tpp1, ram_size, old_licensee, version, warnings } }
fn FixOptions_switch_warning(this: &mut FixOptions, flag: &str) -> Result<(), cartwright_base::Diagnostic> { FixOptions::switch_warning(this, flag) }
fn FixOptions_allow_overwriting(this: &mut FixOptions) -> Option<cartwright_base::Diagnostic> { FixOptions::allow_overwriting(this) }
fn FixOptions_set_cartridge(this: &mut FixOptions, name: &str) -> Result<Option<cartwright_base::Diagnostic>, cartwright_base::Diagnostic> { FixOptions::set_cartridge(this, name) }
fn FixOptions_shorten_texts(this: &mut FixOptions) -> cartwright_base::Diagnostics { FixOptions::shorten_texts(this) }
implements!(FixOptions: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn LinkFailure_fields(this: &LinkFailure) { let _: &cartwright_base::Diagnostics = &this.diagnostics; let _: &Option<Overflow> = &this.overflow; }
fn LinkFailure_literal(diagnostics: cartwright_base::Diagnostics, overflow: Option<Overflow>) -> LinkFailure { LinkFailure { diagnostics, overflow } }
implements!(LinkFailure: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn LinkOptions_fields(this: &LinkOptions) { let _: &bool = &this.tiny; let _: &bool = &this.wide_wram0; let _: &bool = &this.dmg; let _: &u8 = &this.pad_byte; let _: &bool = &this.unpadded; let _: &Option<std::path::PathBuf> = &this.script; let _: &Option<cartwright_base::SourceFile> = &this.overlay; let _: &bool = &this.map_sections_only; let _: &[u32; 8] = &this.scrambled_banks; let _: &cartwright_object::WarningFlags = &this.warnings; }
fn LinkOptions_literal(tiny: bool, wide_wram0: bool, dmg: bool, pad_byte: u8, unpadded: bool, script: Option<std::path::PathBuf>, overlay: Option<cartwright_base::SourceFile>, map_sections_only: bool, scrambled_banks: [u32; 8], warnings: cartwright_object::WarningFlags) -> LinkOptions { LinkOptions { tiny, wide_wram0, dmg, pad_byte, unpadded, script, overlay, map_sections_only, scrambled_banks, warnings } }
fn LinkOptions_switch_warning(this: &mut LinkOptions, flag: &str) -> Result<(), cartwright_base::Diagnostic> { LinkOptions::switch_warning(this, flag) }
fn LinkOptions_scramble(this: &mut LinkOptions, spec: &str) -> Result<(), cartwright_base::Diagnostic> { LinkOptions::scramble(this, spec) }
implements!(LinkOptions: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Linked_fields(this: &Linked) { let _: &Vec<u8> = &this.rom; let _: &Vec<PlacedSection> = &this.sections; let _: &cartwright_base::Diagnostics = &this.warnings; }
fn Linked_sym(this: &Linked) -> String { Linked::sym(this) }
fn Linked_map(this: &Linked) -> String { Linked::map(this) }
implements!(Linked: Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Overflow_fields(this: &Overflow) { let _: &cartwright_object::SectionType = &this.kind; let _: &u32 = &this.missing; let _: &Vec<SectionSize> = &this.sections; }
fn Overflow_literal(kind: cartwright_object::SectionType, missing: u32, sections: Vec<SectionSize>) -> Overflow { Overflow { kind, missing, sections } }
implements!(Overflow: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn PlacedSection_fields(this: &PlacedSection) { let _: &String = &this.name; let _: &cartwright_object::SectionType = &this.kind; let _: &u32 = &this.bank; let _: &u16 = &this.address; let _: &u32 = &this.size; }
fn PlacedSection_literal(name: String, kind: cartwright_object::SectionType, bank: u32, address: u16, size: u32) -> PlacedSection { PlacedSection { name, kind, bank, address, size } }
implements!(PlacedSection: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SectionSize_fields(this: &SectionSize) { let _: &String = &this.name; let _: &cartwright_object::SectionType = &this.kind; let _: &u32 = &this.size; }
fn SectionSize_literal(name: String, kind: cartwright_object::SectionType, size: u32) -> SectionSize { SectionSize { name, kind, size } }
implements!(SectionSize: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

implements!(Tpp1: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Treatment_variants(this: &Treatment) { match this { Treatment::Fix => {  } Treatment::Spoil => {  } } }
implements!(Treatment: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_cartridge_names() -> impl Iterator<Item = (String, u8)> { cartwright_link::cartridge_names() }
fn call_cartridge_type(name: &str) -> Result<u8, cartwright_base::Diagnostic> { cartwright_link::cartridge_type(name) }
fn call_drop_unused(objects: &mut [cartwright_object::Object], keep: &dyn Fn(&str) -> bool) -> Vec<SectionSize> { cartwright_link::drop_unused(objects, keep) }
fn call_fix(rom: &mut Vec<u8>, options: &FixOptions) -> Result<cartwright_base::Diagnostics, cartwright_base::Diagnostics> { cartwright_link::fix(rom, options) }
fn call_link(files: &dyn cartwright_base::Files, objects: &[cartwright_object::Object], options: &LinkOptions) -> Result<Linked, LinkFailure> { cartwright_link::link(files, objects, options) }
