//! The program, with its commands and under RGBDS's names.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cartwright-rgbds");

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        // Beside the binary, so that it can be hard-linked under other names.
        let folder = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    fn run(&self, line: &str, input: &str) -> Output {
        let mut words = line.split(' ');
        let name = words.next().unwrap();
        let program = self.0.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
        if !program.exists() {
            fs::hard_link(PROGRAM, &program).unwrap();
        }
        let mut command = Command::new(program);
        command.args(words).current_dir(self.0.path()).env("SOURCE_DATE_EPOCH", "609165296");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    fn prints(&self, line: &str) -> String {
        let output = self.run(line, "");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, saying: &str) {
        let output = self.run(line, "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && said.contains(saying),
            "{line}: {}\n{said}",
            output.status
        );
    }

    fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_three_programs_make_a_rom() {
    let folder = Folder::with(&[("a.asm", "SECTION \"a\", ROM0[$100]\nStart: jp Start\nds $4D\nds 1")]);
    folder.prints("rgbasm -p0 -oa.o a.asm");
    folder.prints("rgblink -tp 0xFF -o a.gb --sym=a.sym a.o");
    folder.prints("rgbfix -vcjt GAME -m MBC1+RAM -r2 -p0 a.gb");
    let rom = folder.read("a.gb");
    assert_eq!((rom.len(), rom[0], &rom[0x100..0x105]), (0x8000, 0xFF, &[0xC3, 0, 1, 0, 0xCE][..]));
    assert_eq!(&rom[0x134..0x14B], b"GAME\0\0\0\0\0\0\0\0\0\0\0\x80\0\0\0\x02\0\x02\x01");
    assert!(folder.read("a.sym").ends_with(b"00:0100 Start\n"));
    assert_eq!(folder.prints("rgblink -V"), "rgblink v1.0.3\n");
}

#[test]
fn flags_are_read_as_getopt_reads_them() {
    let folder = Folder::with(&[
        ("a.asm", "PRINT \"{X}\", __UTC_YEAR__"),
        ("-odd.asm", "PRINT 1"),
        ("outer", "# a comment\r\n  @inner -- \r\n"),
        ("inner", "\u{FEFF}-D\tX=y\n"),
        ("ring", "@ring"),
    ]);
    for flags in ["-DX=y", "-ED X=y", "--define X=y", "--def=X=y", "-define X=y", "@outer"] {
        assert_eq!(folder.prints(&format!("cartwright-rgbds asm {flags} a.asm")), "y$7C5");
    }
    assert_eq!(folder.prints("cartwright-rgbds asm a.asm -DX"), "1$7C5");
    assert_eq!(folder.prints("cartwright-rgbds asm -- -odd.asm"), "$1");
    assert_eq!(folder.run("rgbasm -", "PRINT __RGBDS_MAJOR__").stdout, b"$1");
    assert!(folder.prints("cartwright-rgbds fix --help").contains("--mbc-type"));
    folder.fails("cartwright-rgbds asm --ver a.asm", 2, "ambiguous");
    folder.fails("cartwright-rgbds asm --outptu x a.asm", 2, "did you mean `--output`?");
    folder.fails("cartwright-rgbds link -p 256 a.o", 2, "from 0 to 255");
    folder.fails("cartwright-rgbds asm @ring", 2, "names itself");
    folder.fails("rgbasm a.asm -o", 1, "needs a value");
}

#[test]
fn rules_for_make() {
    let folder = Folder::with(&[("a.asm", "INCLUDE \"b.inc\"\nINCLUDE \"made.inc\""), ("b.inc", "")]);
    assert_eq!(
        folder.prints("rgbasm -M - -MG -MP -MQ $a -o a.o a.asm"),
        "$$a: a.asm\n$$a: b.inc\nb.inc:\n$$a: made.inc\n"
    );
    assert!(!folder.0.path().join("a.o").exists());
}

#[test]
fn a_failure_leaves_the_last_output() {
    let folder =
        Folder::with(&[("a.asm", "WARN \"careful\""), ("a.o", "old"), ("c.rel", "XL3\n"), ("a.gb", "short")]);
    folder.fails("cartwright-rgbds asm -Werror -o a.o a.asm", 1, "careful");
    folder.fails("cartwright-rgbds link -o a.gb a.o c.rel", 1, "SDCC");
    folder.fails("cartwright-rgbds fix -v a.gb", 1, "header ends at");
    assert_eq!([folder.read("a.o"), folder.read("a.gb")], [&b"old"[..], b"short"]);
}

#[test]
fn help_names_the_command_as_it_was_typed() {
    let folder = Folder::with(&[]);
    assert!(folder.prints("rgbgfx --help").contains("Usage: rgbgfx [FLAGS] IMAGE.png"));
    assert!(folder.prints("cartwright-rgbds link -h").contains("Usage: cartwright-rgbds link [FLAGS]"));
    assert!(folder.prints("cartwright-rgbds --help").contains("  fix   Write a ROM's header"));
    assert!(folder.prints("cartwright-rgbds -V").contains(env!("CARGO_PKG_VERSION")));
    folder.fails("cartwright-rgbds a.asm", 2, "must be a command");
}
