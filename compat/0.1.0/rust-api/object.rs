use cartwright_object::*;

fn Assertion_fields(this: &Assertion) { let _: &Origin = &this.origin; let _: &ProgramCounter = &this.pc; let _: &AssertionLevel = &this.level; let _: &ExpressionRange = &this.expression; let _: &String = &this.message; }
fn Assertion_literal(origin: Origin, pc: ProgramCounter, level: AssertionLevel, expression: ExpressionRange, message: String) -> Assertion { Assertion { origin, pc, level, expression, message } }
implements!(Assertion: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn AssertionLevel_variants(this: &AssertionLevel) { match this { AssertionLevel::Warning => {  } AssertionLevel::Error => {  } AssertionLevel::Fatal => {  } } }
implements!(AssertionLevel: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn BinaryOp_variants(this: &BinaryOp) { match this { BinaryOp::Add => {  } BinaryOp::Subtract => {  } BinaryOp::Multiply => {  } BinaryOp::Divide => {  } BinaryOp::Modulo => {  } BinaryOp::Power => {  } BinaryOp::Or => {  } BinaryOp::And => {  } BinaryOp::Xor => {  } BinaryOp::LogicalAnd => {  } BinaryOp::LogicalOr => {  } BinaryOp::Equal => {  } BinaryOp::NotEqual => {  } BinaryOp::Greater => {  } BinaryOp::Less => {  } BinaryOp::GreaterOrEqual => {  } BinaryOp::LessOrEqual => {  } BinaryOp::ShiftLeft => {  } BinaryOp::ShiftRight => {  } BinaryOp::ShiftRightUnsigned => {  } } }
fn BinaryOp_apply(this: BinaryOp, left: i32, right: i32) -> Option<i32> { BinaryOp::apply(this, left, right) }
implements!(BinaryOp: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Caution_variants(this: &Caution) { match this { Caution::DivisionOverflow => {  } Caution::NegativeShifted(field0) => { let _: &i32 = field0; } Caution::ShiftAmount(field0) => { let _: &i32 = field0; } Caution::Truncated(field0, field1) => { let _: &i32 = field0; let _: &u32 = field1; } Caution::SignLost(field0, field1) => { let _: &i32 = field0; let _: &u32 = field1; } } }
fn Caution_of_operation(op: BinaryOp, left: i32, right: i32) -> [Option<Caution>; 2] { Caution::of_operation(op, left, right) }
fn Caution_of_storing(value: i32, bits: u32) -> Option<Caution> { Caution::of_storing(value, bits) }
implements!(Caution: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Constraint_fields(this: &Constraint) { let _: &Option<u32> = &this.address; let _: &u8 = &this.align_bits; let _: &u32 = &this.align_offset; }
fn Constraint_literal(address: Option<u32>, align_bits: u8, align_offset: u32) -> Constraint { Constraint { address, align_bits, align_offset } }
fn Constraint_mask(this: Constraint) -> u32 { Constraint::mask(this) }
fn Constraint_allows(this: Constraint, address: u32) -> bool { Constraint::allows(this, address) }
fn Constraint_and(this: Constraint, other: Constraint, distance: u32) -> Option<Constraint> { Constraint::and(this, other, distance) }
implements!(Constraint: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Context_fields(this: &Context) { let _: &ContextKind = &this.kind; let _: &Option<Origin> = &this.parent; let _: &bool = &this.quiet; }
fn Context_literal(kind: ContextKind, parent: Option<Origin>, quiet: bool) -> Context { Context { kind, parent, quiet } }
implements!(Context: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ContextKind_variants(this: &ContextKind) { match this { ContextKind::File(field0) => { let _: &String = field0; } ContextKind::Macro(field0) => { let _: &String = field0; } ContextKind::Loop(field0) => { let _: &Vec<u32> = field0; } } }
implements!(ContextKind: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Definition_fields(this: &Definition) { let _: &bool = &this.exported; let _: &Origin = &this.origin; let _: &Option<u32> = &this.section; let _: &i32 = &this.value; }
fn Definition_literal(exported: bool, origin: Origin, section: Option<u32>, value: i32) -> Definition { Definition { exported, origin, section, value } }
implements!(Definition: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ExpressionRange_fields(this: &ExpressionRange) { let _: &u32 = &this.start; let _: &u32 = &this.end; }
fn ExpressionRange_literal(start: u32, end: u32) -> ExpressionRange { ExpressionRange { start, end } }
implements!(ExpressionRange: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Merge_variants(this: &Merge) { match this { Merge::Never => {  } Merge::Union => {  } Merge::Fragment => {  } } }
implements!(Merge: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Object_fields(this: &Object) { let _: &Vec<Context> = &this.contexts; let _: &Vec<Symbol> = &this.symbols; let _: &Vec<Section> = &this.sections; let _: &Vec<Assertion> = &this.assertions; let _: &Vec<u8> = &this.expressions; }
fn Object_literal(contexts: Vec<Context>, symbols: Vec<Symbol>, sections: Vec<Section>, assertions: Vec<Assertion>, expressions: Vec<u8>) -> Object { Object { contexts, symbols, sections, assertions, expressions } }
fn Object_expression<'s>(this: &'s Object, range: ExpressionRange) -> &'s [u8] { Object::expression(this, range) }
fn Object_terms<'s>(this: &'s Object, range: ExpressionRange) -> Terms<'s> { Object::terms(this, range) }
fn Object_read(file: &cartwright_base::SourceFile) -> Result<Object, cartwright_base::Diagnostic> { Object::read(file) }
fn Object_to_bytes(this: &Object) -> Vec<u8> { Object::to_bytes(this) }
implements!(Object: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Origin_fields(this: &Origin) { let _: &u32 = &this.context; let _: &u32 = &this.line; }
fn Origin_literal(context: u32, line: u32) -> Origin { Origin { context, line } }
implements!(Origin: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Patch_fields(this: &Patch) { let _: &Origin = &this.origin; let _: &u32 = &this.offset; let _: &ProgramCounter = &this.pc; let _: &PatchKind = &this.kind; let _: &ExpressionRange = &this.expression; }
fn Patch_literal(origin: Origin, offset: u32, pc: ProgramCounter, kind: PatchKind, expression: ExpressionRange) -> Patch { Patch { origin, offset, pc, kind, expression } }
implements!(Patch: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn PatchKind_variants(this: &PatchKind) { match this { PatchKind::Byte => {  } PatchKind::Word => {  } PatchKind::Long => {  } PatchKind::RelativeJump => {  } } }
fn PatchKind_width(this: PatchKind) -> u32 { PatchKind::width(this) }
implements!(PatchKind: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn ProgramCounter_fields(this: &ProgramCounter) { let _: &Option<u32> = &this.section; let _: &u32 = &this.offset; }
fn ProgramCounter_literal(section: Option<u32>, offset: u32) -> ProgramCounter { ProgramCounter { section, offset } }
implements!(ProgramCounter: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
const _: [u8; 3] = cartwright_object::RGBDS_VERSION;

fn Section_fields(this: &Section) { let _: &String = &this.name; let _: &Origin = &this.origin; let _: &SectionType = &this.kind; let _: &Merge = &this.merge; let _: &u32 = &this.size; let _: &Option<u32> = &this.address; let _: &Option<u32> = &this.bank; let _: &u8 = &this.align_bits; let _: &u32 = &this.align_offset; let _: &Vec<u8> = &this.data; let _: &Vec<Patch> = &this.patches; }
fn Section_literal(name: String, origin: Origin, kind: SectionType, merge: Merge, size: u32, address: Option<u32>, bank: Option<u32>, align_bits: u8, align_offset: u32, data: Vec<u8>, patches: Vec<Patch>) -> Section { Section { name, origin, kind, merge, size, address, bank, align_bits, align_offset, data, patches } }
fn Section_new(name: String, origin: Origin, kind: SectionType, merge: Merge, at: Constraint) -> Section { Section::new(name, origin, kind, merge, at) }
fn Section_constraint(this: &Section) -> Constraint { Section::constraint(this) }
fn Section_constrain(this: &mut Section, to: Constraint) { Section::constrain(this, to) }
implements!(Section: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn SectionType_variants(this: &SectionType) { match this { SectionType::Wram0 => {  } SectionType::Vram => {  } SectionType::Romx => {  } SectionType::Rom0 => {  } SectionType::Hram => {  } SectionType::Wramx => {  } SectionType::Sram => {  } SectionType::Oam => {  } } }
const _: [SectionType; 8] = SectionType::ALL;
fn SectionType_name(this: SectionType) -> &'static str { SectionType::name(this) }
fn SectionType_is_rom(this: SectionType) -> bool { SectionType::is_rom(this) }
fn SectionType_start(this: SectionType) -> u32 { SectionType::start(this) }
fn SectionType_largest_size(this: SectionType) -> u32 { SectionType::largest_size(this) }
fn SectionType_banks(this: SectionType) -> std::ops::RangeInclusive<u32> { SectionType::banks(this) }
implements!(SectionType: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Symbol_fields(this: &Symbol) { let _: &String = &this.name; let _: &Option<Definition> = &this.definition; }
fn Symbol_literal(name: String, definition: Option<Definition>) -> Symbol { Symbol { name, definition } }
implements!(Symbol: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Term_variants<'a>(this: &Term<'a>) { match this { Term::Number(field0) => { let _: &i32 = field0; } Term::Symbol(field0) => { let _: &u32 = field0; } Term::ProgramCounter => {  } Term::Unary(field0) => { let _: &UnaryOp = field0; } Term::Binary(field0) => { let _: &BinaryOp = field0; } Term::BankOfSymbol(field0) => { let _: &u32 = field0; } Term::BankOfSection(field0) => { let _: &&'a [u8] = field0; } Term::BankOfProgramCounter => {  } Term::SizeOfSection(field0) => { let _: &&'a [u8] = field0; } Term::StartOfSection(field0) => { let _: &&'a [u8] = field0; } Term::SizeOfType(field0) => { let _: &SectionType = field0; } Term::StartOfType(field0) => { let _: &SectionType = field0; } Term::HighPage => {  } Term::Restart => {  } Term::BitIndex(field0) => { let _: &u8 = field0; } } }
fn Term_encode_operand<'a>(this: Term<'a>, value: i32) -> Result<i32, cartwright_base::Diagnostic> { Term::encode_operand(this, value) }
fn Term_encode<'a>(this: Term<'a>, out: &mut Vec<u8>) { Term::encode(this, out) }
implements!(Term<'static>: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Terms_new<'a>(encoded: &'a [u8]) -> Terms<'a> { Terms::new(encoded) }
fn Terms_finished<'a>(this: &Terms<'a>) -> bool { Terms::finished(this) }
implements!(Terms<'static>: Clone + Iterator<Item = Term<'static>> + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn UnaryOp_variants(this: &UnaryOp) { match this { UnaryOp::Negate => {  } UnaryOp::Complement => {  } UnaryOp::LogicalNot => {  } UnaryOp::High => {  } UnaryOp::Low => {  } UnaryOp::BitWidth => {  } UnaryOp::TrailingZeros => {  } } }
fn UnaryOp_apply(this: UnaryOp, value: i32) -> i32 { UnaryOp::apply(this, value) }
implements!(UnaryOp: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

const fn Warning_new(name: &'static str, group: WarningGroup) -> Warning { Warning::new(name, group) }
const fn Warning_at_level(this: Warning, level: u32, usual_level: u32) -> Warning { Warning::at_level(this, level, usual_level) }
implements!(Warning: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn WarningFlags_silence(this: &mut WarningFlags) { WarningFlags::silence(this) }
fn WarningFlags_add(this: &mut WarningFlags, flag: &str, known: &[Warning]) -> Result<(), cartwright_base::Diagnostic> { WarningFlags::add(this, flag, known) }
fn WarningFlags_check(this: &WarningFlags, warning: Warning, message: impl FnOnce() -> String) -> Option<cartwright_base::Diagnostic> { WarningFlags::check(this, warning, message) }
implements!(WarningFlags: Clone + Default + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn WarningGroup_variants(this: &WarningGroup) { match this { WarningGroup::Default => {  } WarningGroup::All => {  } WarningGroup::Extra => {  } WarningGroup::Everything => {  } } }
implements!(WarningGroup: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
fn call_parse_number(text: &str) -> Option<u64> { cartwright_object::parse_number(text) }
