//! The reserved words.

use cartwright_object::{SectionType, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Mnemonic(Mnemonic),
    /// An 8-bit register, by its number in opcodes.
    Register(u8),
    Pair(Pair),
    /// By its number in opcodes. The carry condition is read as the register `c`.
    Condition(u8),
    /// `hli` or `hld`, by its number in opcodes.
    SteppedHl(u8),
    Region(SectionType),
    Function(Function),
    TextFunction(TextFunction),
    Block(Block),
    Directive(Directive),
    /// `DB`, `DW` or `DL`, by its width in bytes.
    Data(u8),
    Space,
}

pub const REGISTER_C: u8 = 1;
pub const AT_HL: u8 = 6;
pub const REGISTER_A: u8 = 7;
pub const CARRY: u8 = 3;
pub const HL_INCREMENTED: u8 = 2;
pub const HL_DECREMENTED: u8 = 3;
/// `RL` is both an instruction and the way to reserve four bytes of a structure.
pub const RL: Keyword = Keyword::Mnemonic(Mnemonic::Rotate(0x10));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Bc,
    De,
    Hl,
    Sp,
    Af,
}

/// Instructions that take the same operands share a variant, which holds the base opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mnemonic {
    Bare(u8),
    Arithmetic(u8),
    Rotate(u8),
    Bit(u8),
    Stack(u8),
    /// 0 for `inc`, 1 for `dec`.
    Step(u8),
    LoadStepped(u8),
    Load,
    LoadHigh,
    Jump,
    JumpRelative,
    Call,
    Return,
    Restart,
    Stop,
    Complement,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Unary(UnaryOp), Fixed(Fixed), IsConst, Bank, SizeOf, StartOf,
    StrLen, ByteLen, StrByte, StrCmp, StrFind, StrRFind, StrIn, StrRIn,
    CharLen, CharSize, CharVal, CharCmp, InCharmap,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixed { Round, Ceil, Floor, Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Div, Mul, Mod, Pow, Log }

/// Functions whose result is a string.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFunction { Cat, Upper, Lower, Slice, Sub, Char, CharSub, RevChar, Replace, Format, ReadFile }

/// Words that must start their line, where a search through skipped text can find them.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block { If, Elif, Else, EndC, Rept, For, EndR, Macro, EndM }

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Def, Redef, Equ, Equs, Rb, Rw, RsSet, RsReset, Export, Purge,
    Section, EndSection, PushS, PopS, Load, EndL, Union, NextU, EndU, Fragment, Align,
    Include, IncBin, Shift, Break, Print, PrintLn, Fail, Warn, Fatal, Assert, StaticAssert,
    Charmap, NewCharmap, SetCharmap, PushC, PopC, Opt, PushO, PopO,
}

const LONGEST: usize = "static_assert".len();

macro_rules! keywords {
    ($($spelling:literal => $keyword:expr),* $(,)?) => {
        pub const SPELLINGS: &[&[u8]] = &[$($spelling),*];

        impl Keyword {
            pub fn find(word: &[u8]) -> Option<Self> {
                use Keyword::{Block as B, Directive as D, Function as F, Mnemonic as M, TextFunction as T};
                use Mnemonic::*;
                let mut buffer = [0; LONGEST];
                let lower = buffer.get_mut(..word.len())?;
                lower.copy_from_slice(word);
                lower.make_ascii_lowercase();
                Some(match &*lower {
                    $($spelling => $keyword,)*
                    _ => return None,
                })
            }
        }
    };
}

keywords! {
    b"nop" => M(Bare(0x00)), b"rlca" => M(Bare(0x07)), b"rrca" => M(Bare(0x0F)), b"rla" => M(Bare(0x17)),
    b"rra" => M(Bare(0x1F)), b"daa" => M(Bare(0x27)), b"scf" => M(Bare(0x37)), b"ccf" => M(Bare(0x3F)),
    b"halt" => M(Bare(0x76)), b"reti" => M(Bare(0xD9)), b"di" => M(Bare(0xF3)), b"ei" => M(Bare(0xFB)),
    b"add" => M(Arithmetic(0x80)), b"adc" => M(Arithmetic(0x88)), b"sub" => M(Arithmetic(0x90)),
    b"sbc" => M(Arithmetic(0x98)), b"and" => M(Arithmetic(0xA0)), b"xor" => M(Arithmetic(0xA8)),
    b"or" => M(Arithmetic(0xB0)), b"cp" => M(Arithmetic(0xB8)),
    b"rlc" => M(Rotate(0x00)), b"rrc" => M(Rotate(0x08)), b"rl" => RL, b"rr" => M(Rotate(0x18)),
    b"sla" => M(Rotate(0x20)), b"sra" => M(Rotate(0x28)), b"swap" => M(Rotate(0x30)), b"srl" => M(Rotate(0x38)),
    b"bit" => M(Bit(0x40)), b"res" => M(Bit(0x80)), b"set" => M(Bit(0xC0)),
    b"pop" => M(Stack(0xC1)), b"push" => M(Stack(0xC5)), b"inc" => M(Step(0)), b"dec" => M(Step(1)),
    b"ld" => M(Load), b"ldh" => M(LoadHigh),
    b"ldi" => M(LoadStepped(HL_INCREMENTED)), b"ldd" => M(LoadStepped(HL_DECREMENTED)),
    b"jp" => M(Jump), b"jr" => M(JumpRelative), b"call" => M(Call), b"ret" => M(Return), b"rst" => M(Restart),
    b"stop" => M(Stop), b"cpl" => M(Complement),

    b"b" => Self::Register(0), b"c" => Self::Register(REGISTER_C), b"d" => Self::Register(2),
    b"e" => Self::Register(3), b"h" => Self::Register(4), b"l" => Self::Register(5),
    b"a" => Self::Register(REGISTER_A),
    b"bc" => Self::Pair(Pair::Bc), b"de" => Self::Pair(Pair::De), b"hl" => Self::Pair(Pair::Hl),
    b"sp" => Self::Pair(Pair::Sp), b"af" => Self::Pair(Pair::Af),
    b"hli" => Self::SteppedHl(HL_INCREMENTED), b"hld" => Self::SteppedHl(HL_DECREMENTED),
    b"nz" => Self::Condition(0), b"z" => Self::Condition(1), b"nc" => Self::Condition(2),

    b"rom0" => Self::Region(SectionType::Rom0), b"romx" => Self::Region(SectionType::Romx),
    b"vram" => Self::Region(SectionType::Vram), b"sram" => Self::Region(SectionType::Sram),
    b"wram0" => Self::Region(SectionType::Wram0), b"wramx" => Self::Region(SectionType::Wramx),
    b"oam" => Self::Region(SectionType::Oam), b"hram" => Self::Region(SectionType::Hram),

    b"high" => F(Function::Unary(UnaryOp::High)), b"low" => F(Function::Unary(UnaryOp::Low)),
    b"bitwidth" => F(Function::Unary(UnaryOp::BitWidth)), b"tzcount" => F(Function::Unary(UnaryOp::TrailingZeros)),
    b"round" => F(Function::Fixed(Fixed::Round)), b"ceil" => F(Function::Fixed(Fixed::Ceil)),
    b"floor" => F(Function::Fixed(Fixed::Floor)), b"sin" => F(Function::Fixed(Fixed::Sin)),
    b"cos" => F(Function::Fixed(Fixed::Cos)), b"tan" => F(Function::Fixed(Fixed::Tan)),
    b"asin" => F(Function::Fixed(Fixed::Asin)), b"acos" => F(Function::Fixed(Fixed::Acos)),
    b"atan" => F(Function::Fixed(Fixed::Atan)), b"atan2" => F(Function::Fixed(Fixed::Atan2)),
    b"div" => F(Function::Fixed(Fixed::Div)), b"mul" => F(Function::Fixed(Fixed::Mul)),
    b"fmod" => F(Function::Fixed(Fixed::Mod)), b"pow" => F(Function::Fixed(Fixed::Pow)),
    b"log" => F(Function::Fixed(Fixed::Log)),
    b"isconst" => F(Function::IsConst), b"bank" => F(Function::Bank), b"sizeof" => F(Function::SizeOf),
    b"startof" => F(Function::StartOf), b"strlen" => F(Function::StrLen), b"bytelen" => F(Function::ByteLen),
    b"strbyte" => F(Function::StrByte), b"strcmp" => F(Function::StrCmp), b"strfind" => F(Function::StrFind),
    b"strrfind" => F(Function::StrRFind), b"strin" => F(Function::StrIn), b"strrin" => F(Function::StrRIn),
    b"charlen" => F(Function::CharLen), b"charsize" => F(Function::CharSize), b"charval" => F(Function::CharVal),
    b"charcmp" => F(Function::CharCmp), b"incharmap" => F(Function::InCharmap),
    b"strcat" => T(TextFunction::Cat), b"strupr" => T(TextFunction::Upper), b"strlwr" => T(TextFunction::Lower),
    b"strslice" => T(TextFunction::Slice), b"strsub" => T(TextFunction::Sub), b"strchar" => T(TextFunction::Char),
    b"charsub" => T(TextFunction::CharSub), b"revchar" => T(TextFunction::RevChar),
    b"strrpl" => T(TextFunction::Replace), b"strfmt" => T(TextFunction::Format),
    b"readfile" => T(TextFunction::ReadFile),

    b"if" => B(Block::If), b"elif" => B(Block::Elif), b"else" => B(Block::Else), b"endc" => B(Block::EndC),
    b"rept" => B(Block::Rept), b"for" => B(Block::For), b"endr" => B(Block::EndR),
    b"macro" => B(Block::Macro), b"endm" => B(Block::EndM),
    b"db" => Self::Data(1), b"dw" => Self::Data(2), b"dl" => Self::Data(4), b"ds" => Self::Space,
    b"def" => D(Directive::Def), b"redef" => D(Directive::Redef), b"equ" => D(Directive::Equ),
    b"equs" => D(Directive::Equs), b"rb" => D(Directive::Rb), b"rw" => D(Directive::Rw),
    b"rsset" => D(Directive::RsSet), b"rsreset" => D(Directive::RsReset), b"export" => D(Directive::Export),
    b"purge" => D(Directive::Purge), b"section" => D(Directive::Section),
    b"endsection" => D(Directive::EndSection), b"pushs" => D(Directive::PushS), b"pops" => D(Directive::PopS),
    b"load" => D(Directive::Load), b"endl" => D(Directive::EndL), b"union" => D(Directive::Union),
    b"nextu" => D(Directive::NextU), b"endu" => D(Directive::EndU), b"fragment" => D(Directive::Fragment),
    b"align" => D(Directive::Align), b"include" => D(Directive::Include), b"incbin" => D(Directive::IncBin),
    b"shift" => D(Directive::Shift), b"break" => D(Directive::Break), b"print" => D(Directive::Print),
    b"println" => D(Directive::PrintLn), b"fail" => D(Directive::Fail), b"warn" => D(Directive::Warn),
    b"fatal" => D(Directive::Fatal), b"assert" => D(Directive::Assert),
    b"static_assert" => D(Directive::StaticAssert), b"charmap" => D(Directive::Charmap),
    b"newcharmap" => D(Directive::NewCharmap), b"setcharmap" => D(Directive::SetCharmap),
    b"pushc" => D(Directive::PushC), b"popc" => D(Directive::PopC), b"opt" => D(Directive::Opt),
    b"pusho" => D(Directive::PushO), b"popo" => D(Directive::PopO),
}
