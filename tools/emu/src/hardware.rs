//! Addresses and figures of the console.

pub const M_CYCLES_PER_LINE: u64 = 114;
pub const M_CYCLES_PER_FRAME: u64 = 154 * M_CYCLES_PER_LINE;

/// M-cycles from an interrupt being taken to the first instruction of its handler.
pub const INTERRUPT_ENTRY: u64 = 5;

macro_rules! registers {
    ($($name:ident = $address:literal),+ $(,)?) => {
        $(pub const $name: u16 = $address;)+
        const REGISTERS: &[(&str, u16)] = &[$((stringify!($name), $name)),+];
    };
}

#[rustfmt::skip]
registers! {
    P1 = 0xFF00, SB = 0xFF01, SC = 0xFF02, DIV = 0xFF04, TIMA = 0xFF05, TMA = 0xFF06, TAC = 0xFF07, IF = 0xFF0F,
    NR10 = 0xFF10, NR11 = 0xFF11, NR12 = 0xFF12, NR13 = 0xFF13, NR14 = 0xFF14,
    NR21 = 0xFF16, NR22 = 0xFF17, NR23 = 0xFF18, NR24 = 0xFF19,
    NR30 = 0xFF1A, NR31 = 0xFF1B, NR32 = 0xFF1C, NR33 = 0xFF1D, NR34 = 0xFF1E,
    NR41 = 0xFF20, NR42 = 0xFF21, NR43 = 0xFF22, NR44 = 0xFF23, NR50 = 0xFF24, NR51 = 0xFF25, NR52 = 0xFF26,
    LCDC = 0xFF40, STAT = 0xFF41, SCY = 0xFF42, SCX = 0xFF43, LY = 0xFF44, LYC = 0xFF45, DMA = 0xFF46,
    BGP = 0xFF47, OBP0 = 0xFF48, OBP1 = 0xFF49, WY = 0xFF4A, WX = 0xFF4B,
    KEY0 = 0xFF4C, KEY1 = 0xFF4D, VBK = 0xFF4F, BANK = 0xFF50,
    HDMA1 = 0xFF51, HDMA2 = 0xFF52, HDMA3 = 0xFF53, HDMA4 = 0xFF54, HDMA5 = 0xFF55, RP = 0xFF56,
    BCPS = 0xFF68, BCPD = 0xFF69, OCPS = 0xFF6A, OCPD = 0xFF6B, OPRI = 0xFF6C, SVBK = 0xFF70, IE = 0xFFFF,
}

/// Whether only the colour mode has this register.
pub fn is_colour_register(address: u16) -> bool {
    matches!(address, KEY1 | VBK | HDMA1..=RP | BCPS..=OPRI | SVBK)
}

/// The bits of a register that the CPU always reads as 1, since they are absent or can only be written.
pub fn unreadable_bits(address: u16) -> u8 {
    match address {
        NR13 | NR23 | NR31 | NR33 | NR41 | HDMA1..=HDMA4 => 0xFF,
        NR14 | NR24 | NR34 | NR44 => 0xBF,
        NR11 | NR21 => 0x3F,
        NR10 | STAT => 0x80,
        NR30 => 0x7F,
        NR32 => 0x9F,
        NR52 => 0x70,
        P1 => 0xC0,
        SC => 0x7C,
        TAC | SVBK => 0xF8,
        IF => 0xE0,
        KEY1 => 0x7E,
        VBK => 0xFE,
        _ => 0,
    }
}

/// The address of a register named as in assembly, such as `rLCDC`.
pub fn register_address(name: &str) -> Option<u16> {
    let name = name.strip_prefix('r')?;
    REGISTERS.iter().find(|(known, _)| *known == name).map(|&(_, address)| address)
}

pub fn register_name(address: u16) -> Option<String> {
    REGISTERS.iter().find(|(_, known)| *known == address).map(|(name, _)| format!("r{name}"))
}

#[inline]
pub fn locks_the_cpu(opcode: u8) -> bool {
    crate::opcodes::flow(opcode) == crate::opcodes::Flow::Lock
}
