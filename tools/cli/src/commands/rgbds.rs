//! The stand-ins for RGBDS's programs. They read their own flags by RGBDS's rules, so clap only lists them.

macro_rules! stand_in {
    ($(#[$help:meta])* $module:ident => $program:ident) => {
        pub mod $module {
            $(#[$help])*
            #[derive(clap::Args)]
            #[command(disable_help_flag = true)]
            pub struct Args {
                /// `--help` after the command lists them
                #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "FLAGS AND FILES")]
                words: Vec<std::ffi::OsString>,
            }

            pub fn run(args: Args) -> anyhow::Result<std::process::ExitCode> {
                Ok(cartwright_rgbds::$program.run_under(crate::NAME, args.words))
            }
        }
    };
}

stand_in! {
    /// Assemble a source file to an object, as rgbasm does
    asm => ASM
}
stand_in! {
    /// Link objects into a ROM, as rgblink does
    link => LINK
}
stand_in! {
    /// Write a ROM's header and checksums, as rgbfix does
    fix => FIX
}
stand_in! {
    /// Convert an image to tiles, maps and palettes, or back, as rgbgfx does
    gfx => GFX
}
