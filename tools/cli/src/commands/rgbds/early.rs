//! Getting ahead of SameBoy's C constructor.
//!
//! That constructor fills an audio table before `main`, in every process of this binary. It takes about 5 ms, twice
//! what assembling a usual file does, and a Makefile would pay it for each. These programs need no emulator, so they
//! run from a constructor of their own, which the loader calls first, and exit there.

use crate::commands::{asm, fix, gfx, link};

// SAFETY: the loader calls each pointer in this section as a C function. A numbered entry comes before SameBoy's,
// which has no number, and after number 99, in which the standard library notes the arguments.
#[allow(unsafe_code)]
#[unsafe(link_section = ".init_array.00200")]
#[used]
static BEFORE_SAMEBOY: extern "C" fn() = run_if_named;

extern "C" fn run_if_named() {
    let mut words = crate::command_line().into_iter().skip(1);
    let run = match words.next().as_ref().and_then(|word| word.to_str()) {
        Some("asm") => super::status::<asm::Assemble>,
        Some("link") => super::status::<link::Link>,
        Some("fix") => super::status::<fix::Fix>,
        Some("gfx") => super::status::<gfx::Gfx>,
        _ => return,
    };
    std::process::exit(run(words.collect()).into());
}
