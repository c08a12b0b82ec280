//! What the harness needs to know about SM83 opcodes.

/// How an instruction hands on control. A conditional one may also go on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Jump {
        conditional: bool,
    },
    /// `call` or `rst`.
    Call,
    Return {
        conditional: bool,
    },
    /// The opcode is illegal.
    Lock,
}

pub const CALL: u8 = 0xCD;
pub const HALT: u8 = 0x76;
pub const STOP: u8 = 0x10;
pub const JP_HL: u8 = 0xE9;
pub const LD_SP_N16: u8 = 0x31;
pub const LD_SP_HL: u8 = 0xF9;
pub const RST_38: u8 = 0xFF;

#[inline]
pub fn flow(opcode: u8) -> Flow {
    match opcode {
        0x18 | 0xC3 | JP_HL => Flow::Jump { conditional: false },
        0x20 | 0x28 | 0x30 | 0x38 | 0xC2 | 0xCA | 0xD2 | 0xDA => Flow::Jump { conditional: true },
        0xCD | 0xC4 | 0xCC | 0xD4 | 0xDC => Flow::Call,
        0xC9 | 0xD9 => Flow::Return { conditional: false },
        0xC0 | 0xC8 | 0xD0 | 0xD8 => Flow::Return { conditional: true },
        0xD3 | 0xDB | 0xDD | 0xE3 | 0xE4 | 0xEB | 0xEC | 0xED | 0xF4 | 0xFC | 0xFD => Flow::Lock,
        _ if opcode & 0xC7 == 0xC7 => Flow::Call,
        _ => Flow::Next,
    }
}

/// Whether it pushes or pops when it runs to completion.
#[inline]
pub fn uses_stack(opcode: u8) -> bool {
    opcode & 0xCB == 0xC1 || matches!(flow(opcode), Flow::Call | Flow::Return { .. })
}

/// In bytes.
#[inline]
pub fn length(opcode: u8) -> usize {
    match opcode {
        0x08 | 0xC2 | 0xC3 | 0xC4 | 0xCA | 0xCC | 0xCD | 0xD2 | 0xD4 | 0xDA | 0xDC | 0xEA | 0xFA => 3,
        0x01 | 0x11 | 0x21 | 0x31 => 3,
        STOP | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xCB | 0xE0 | 0xE8 | 0xF0 | 0xF8 => 2,
        _ if matches!(opcode & 0xC7, 0x06 | 0xC6) => 2,
        _ => 1,
    }
}

/// Where the whole instruction `bytes`, at `address`, jumps or calls to, if its bytes say.
pub fn target(bytes: &[u8], address: u16) -> Option<u16> {
    match (flow(bytes[0]), bytes) {
        (Flow::Call, &[rst]) => Some((rst & 0x38).into()),
        (Flow::Jump { .. }, &[_, distance]) => {
            Some(address.wrapping_add(2).wrapping_add_signed(distance.cast_signed().into()))
        }
        (Flow::Jump { .. } | Flow::Call, &[_, low, high]) => Some(u16::from_le_bytes([low, high])),
        _ => None,
    }
}
