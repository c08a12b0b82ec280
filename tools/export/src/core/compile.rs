//! Compiling SameBoy and the files in `core/` to one WebAssembly module.

use std::path::Path;
use std::process::Command;
use std::{fmt, fs};

use cartwright_base::{Diagnostic, write_atomically};
use cartwright_cache::Digest;

use super::{failed, run, sources};

const OUR_FILES: [(&str, &str); 3] = [
    ("libc.h", include_str!("../../core/libc.h")),
    ("libc.c", include_str!("../../core/libc.c")),
    ("player.c", include_str!("../../core/player.c")),
];
/// SameBoy includes these. They are left empty, and `libc.h` comes before every file.
const LIBC_HEADERS: &str = "assert errno math stdio stdlib string time unistd sys/select sys/time sys/types";
const SAMEBOY_FILES: &str =
    "apu camera display gb joypad mbc memory random rumble save_state sgb sm83_cpu timing";

const CODE_FLAGS: &str = "-O3 -flto -g0 -nostdlib -mbulk-memory -msign-ext -mnontrapping-fptoint";
const COMPILE_FLAGS: &str = "-c -std=gnu11 -ffreestanding -w -I. -include libc.h -DGB_INTERNAL -DGB_VERSION=\"web\" \
    -DGB_DISABLE_DEBUGGER -DGB_DISABLE_CHEATS -DGB_DISABLE_REWIND -DGB_DISABLE_TIMEKEEPING";
/// SameBoy loads a state into a copy of the whole console, on the stack.
const LINK_FLAGS: &str = "-Wl,--no-entry -Wl,--strip-all -Wl,-z,stack-size=1048576";

pub fn fingerprint() -> Digest {
    Digest::of((
        sources::VERSION,
        OUR_FILES,
        LIBC_HEADERS,
        SAMEBOY_FILES,
        CODE_FLAGS,
        COMPILE_FLAGS,
        LINK_FLAGS,
    ))
}

#[derive(Clone, Copy)]
pub struct Compiler {
    program: &'static str,
    arguments: &'static [&'static str],
}

const ZIG_ARGUMENTS: &[&str] = &["cc", "--target=wasm32-freestanding"];
/// Zig comes first, since it always has a linker for WebAssembly. `python-zig` is its name when pip installs it.
const COMPILERS: [Compiler; 3] = [
    Compiler { program: "zig", arguments: ZIG_ARGUMENTS },
    Compiler { program: "python-zig", arguments: ZIG_ARGUMENTS },
    Compiler { program: "clang", arguments: &["--target=wasm32-unknown-unknown"] },
];

impl Compiler {
    pub fn find() -> Result<Self, Diagnostic> {
        let is_installed = |compiler: &Self| Command::new(compiler.program).arg("--help").output().is_ok();
        COMPILERS.into_iter().find(is_installed).ok_or_else(|| {
            with_remedy(Diagnostic::error("the first export needs `clang` or `zig`, and neither is on PATH"))
                .note("it compiles the SameBoy emulator for the web, and keeps the result")
        })
    }

    /// `show` is told of each step.
    pub fn compile(
        self,
        sameboy: &Path,
        scratch: &Path,
        show: impl Fn(String),
    ) -> Result<Vec<u8>, Diagnostic> {
        let headers = LIBC_HEADERS.split(' ').map(|name| (format!("{name}.h"), ""));
        for (name, text) in headers.chain(OUR_FILES.map(|(name, text)| (name.to_owned(), text))) {
            write_atomically(&scratch.join(name), text.as_bytes())?;
        }
        let core = sameboy.join("Core");
        let theirs = SAMEBOY_FILES.split(' ').map(|name| core.join(name).with_extension("c"));
        let ours = OUR_FILES.iter().filter(|(name, _)| name.ends_with(".c")).map(|(name, _)| name.into());
        let files: Vec<_> = theirs.chain(ours).collect();
        let objects: Vec<_> = (0..files.len()).map(|number| format!("{number}.o")).collect();
        let command = |flags: &str| {
            let mut command = Command::new(self.program);
            command
                .current_dir(scratch)
                .args(self.arguments)
                .args(CODE_FLAGS.split(' '))
                .args(flags.split(' '));
            command
        };

        let steps = files.len() + 1;
        for (step, (file, object)) in (1..).zip(files.iter().zip(&objects)) {
            show(format!("[{step}/{steps}] {}", file.file_name().unwrap_or_default().display()));
            run(command(COMPILE_FLAGS).arg("-I").arg(&core).arg(file).args(["-o", object]))
                .map_err(with_remedy)?;
        }
        show(format!("[{steps}/{steps}] linking"));
        run(command(LINK_FLAGS).args(&objects).args(["-o", "core.wasm"])).map_err(with_remedy)?;
        fs::read(scratch.join("core.wasm")).map_err(|error| failed("read the compiled core", &error))
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.program)
    }
}

fn with_remedy(error: Diagnostic) -> Diagnostic {
    error
        .help("on Debian or Ubuntu, install Clang with its linker: `sudo apt install clang lld`")
        .help("on any system, install Zig: from ziglang.org, or with `pip install ziglang`")
}
