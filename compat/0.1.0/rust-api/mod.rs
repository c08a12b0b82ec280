//! A program that uses every public item of release 0.1.0, generated from its rustdoc JSON. It only has to compile.
//!
//! It calls each function with the released types, reads each field, writes each struct literal and exhaustive match
//! that the release allowed, implements each trait, and needs each trait that a type had.

macro_rules! implements {
    ($type:ty: $($traits:tt)*) => {
        const _: () = {
            fn needs<T: $($traits)*>() {}
            let _ = needs::<$type>;
        };
    };
}

mod asm;
mod audio;
mod base;
mod build;
mod cache;
mod content;
mod emu;
mod gfx;
mod link;
mod maps;
mod object;
mod pack;
mod prove;
mod records;
mod rgbgfx;
mod rom;
mod script;
mod tune;
