use std::path::Path;

use cartwright_asm::{MissingFiles, Options, StateFeature, assemble};

use crate::harness::{build_both, gives, in_memory, lines, prints, refuses, unpadded};

#[test]
fn literals() {
    gives("db 1_0, $f_F, 0x10, &17, 0o7, %1_01, 0b11, 'A', -1", "0A FF 10 0F 07 05 03 41 FF");
    gives("dw `01012323, 1.5q8\ndl 1.5", "55 0F 80 01 00 80 01 00");
    gives("OPT b.X, g.oO#, Q4, p$AA\ndb %X..X, 1.5\ndw `.oO#\nds 1", "09 18 05 03 AA");
    gives("PUSHO Q8\nPOPO\ndl 1.0", "00 00 01 00");
    for malformed in ["1__0", "$", "1_", "1._5", "1.0q32", "'ab'", "\"open", "\"\\q\""] {
        refuses(&format!("db {malformed}"), &["error"]);
    }
}

#[test]
fn arithmetic() {
    gives("db 1 + 2 * 3, 1 + 2 & 4, 1 << 2 + 1, -2 ** 2, 2 ** 2 ** 0, 1 || 0 && 0", "07 01 05 FC 02 01");
    gives("db -7 / 2, -7 % 2, 7 % -2, -1 >> 40, -1 >>> 28, 8 << -2", "FC 01 FF FF 0F 02");
    gives("db BITWIDTH(255), TZCOUNT(0), HIGH($1234), SIZEOF(hl), SIZEOF([hl+])", "08 20 12 02 01");
    prints(
        "PRINT STRFMT(\"%f %f %f %.1f %d\", SIN(0.25), MUL(1.5, 3.0), LOG(8.0, 2.0), ROUND(-2.5), DIV(1.0, 0))",
        "1.00000 4.50000 3.00000 -3.0 2147483647",
    );
    refuses("db 1 / 0", &["divides by zero"]);
    refuses("db 1 / Here\nPUSHS \"other\", ROM0[0]\nHere:\nPOPS", &["divides by zero"]);
}

#[test]
fn what_is_known_before_linking() {
    prints("One: db 1\nTwo: PRINT Two - One, ISCONST(One), One & 0, One || 1", "$1$0$0$1");
    prints("ALIGN 8, 3\nHere: PRINT LOW(Here), Here & 15, !Here", "$3$3$0");
    prints("db 0\nSECTION \"b\", ROM0[$20]\nPRINT @, SIZEOF(\"main\"), BANK(@), SECTION(@)", "$20$1$0b");
    refuses("Here: IF Here\nENDC", &["must start its line"]);
    refuses("Here:\nIF Here\nENDC", &["no address until"]);
}

#[test]
fn strings() {
    prints(r#"PRINT STRSLICE("héllo", 1, -1), STRUPR("é" ++ "a"), STRRPL("aXbX", "X", "--")"#, "élléAa--b--");
    prints(r#"PRINT STRLEN("é"), BYTELEN("é"), STRRFIND("abab", "ab"), STRBYTE("ab", -1)"#, "$1$2$2$62");
    prints(r#"PRINT "a" === "a", "a" !== "a", #"\n{x}", """two "" lines""""#, r#"$1$0\n{x}two "" lines"#);
    prints(
        r#"PRINT STRFMT("[%+05d|%-4x|%#o|%5s|%#s|%%]", 42, 255, 8, "é", "\n")"#,
        r"[+0042|ff  |&10|   é|\n|%]",
    );
    prints("DEF n = -3\nDEF which EQUS \"n\"\nPRINT \"{n} {d:{which}} {u:n}\"", "$FFFFFFFD -3 4294967293");
    refuses(r#"PRINT STRFMT("%d %d", 1)"#, &["2 formats and 1 values"]);
}

#[test]
fn charmaps() {
    let map = "CHARMAP \"a\", 1\nCHARMAP \"ab\", 2, 3\nCHARMAP \"abcd\", $104\nOPT Wno-unmapped-char\n";
    gives(&format!("{map}db \"aabc\"\ndw \"abcd\""), "01 02 03 63 04 01");
    gives(
        &format!("{map}NEWCHARMAP copy, main\nCHARMAP 'a', 9\nPUSHC main\ndb \"a\"\nPOPC\ndb \"aab\""),
        "01 09 02 03",
    );
    prints(
        &format!(
            r#"{map}PRINT CHARLEN("abx"), STRCHAR("aab", 1), REVCHAR(2, 3), CHARVAL("ab", -1), INCHARMAP("abc")"#
        ),
        "$2abab$3$0",
    );
    gives("dw \"é\"", "C3 FF A9 FF");
}

#[test]
fn symbols() {
    gives("RSSET 2\nDEF one RB\nDEF two RW 2\nDEF three RL\ndb one, two, three, _RS", "02 03 07 0B");
    gives("DEF v = 3\nDEF v <<= 2\nDEF k EQU v\nREDEF k EQU k + 1\nDEF #ld = 7\ndb v, k, #ld", "0C 0D 07");
    gives("DEF two EQUS \"db 1\\ndb 2\"\ntwo, 3", "01 02 03");
    gives("One:\n.in db Two.in\nTwo:\n.in db One.in, .in", "01 00 01");
    prints("One:\n.in PRINT \"{.} {..} {__SCOPE__} {d:__RGBDS_MAJOR__}\"", "One One.in .. 1");
    prints("DEF s EQUS \"t\"\nDEF t = 1\nPURGE s, {s}\nPRINT DEF(s), DEF(t)", "$0$0");
    refuses("dw Here\nHere:\nPURGE Here", &["cannot be purged"]);
    refuses(".orphan", &["no label to belong to"]);
}

#[test]
fn macros() {
    let show = "MACRO show\nPRINTLN _NARG, \"[\\#]\"\nENDM\n";
    prints(
        &format!("{show}show a , (b, c), d\\, e /* f */, ; g\nshow\nshow ,,"),
        "$3[a,(b, c),d, e]\n$0[]\n$2[,,]",
    );
    prints(
        "MACRO m\nSHIFT 2\nPRINT \\1, \\<-1>\nSHIFT -1\nPRINT \\<_NARG>, \\1\nENDM\nm 1, 2, 3, 4",
        "$3$4$4$2",
    );
    gives("MACRO m\nAt\\1\\@: db At\\1\\@, 1\\1\nENDM\nm 0\nm 0", "00 0A 02 0A");
    gives("MACRO down\nIF \\1\ndb \\1\ndown \\1 - 1\nENDC\nENDM\ndown 3", "03 02 01");
    gives("DEF make EQUS \"MACRO inner\\ndb \\\\1\\nENDM\"\nmake\ninner 5", "05");
    prints("MACRO m\nPRINT \\1\nENDM\nDEF q EQUS \"\\\"\"\nm \"a{q}\\n,b\"", "a\"\n,b");
    refuses("MACRO m\ndb \\2\nENDM\nm 1", &["no argument 2"]);
    refuses("MACRO m\nnop", &["no `ENDM`"]);
}

#[test]
fn loops_and_conditionals() {
    gives("FOR i, 7, 0, -3\nREPT 2\ndb i\nENDR\nENDR\ndb i", "07 07 04 04 01 01 FE");
    gives("FOR i, $7FFFFFFF\nIF i == 2\nBREAK\nENDC\ndb i\nENDR\ndb i", "00 01 02");
    gives("IF 0\nIF 1\n{never} read\nELSE\nENDC\nELIF 1\ndb 1\nELIF {never}\ndb 2\nELSE\ndb 3\nENDC", "01");
    refuses("IF 1\nnop", &["no `ENDC`", "main.asm:2:1"]);
    refuses("IF 0\nELSE\nELIF 1\nENDC", &["after the `ELSE`"]);
    refuses("IF 0\nELSE\nELSE\nENDC", &["after the `ELSE`"]);
    refuses("BREAK", &["not directly in a loop"]);
}

#[test]
fn sections() {
    gives("dw [[ REPT 2\ndb 7\nENDR ]], 5", "06 00 05 00 07 07");
    gives("LOAD \"ram\", HRAM\nnop\nIn: jp In\nENDL\nAfter: dw After", "00 C3 81 FF 04 00");
    gives("PUSHS \"v\", WRAM0\nUNION\nds 3\nNEXTU\nOne: db\nENDU\nTwo:\nPOPS\ndw One, Two", "00 C0 03 C0");
    gives("ALIGN 2\ndb 1\nDS ALIGN[2, 3], 9\nds 3, 4, @", "01 09 09 04 03 04");
    gives("dw [[ db 1\ndw [[ db 2 ]] ]]\ndb 3", "03 00 03 01 06 00 02");
    refuses("SECTION \"v\", WRAM0\ndb 1", &["holds no code or data"]);
    refuses("SECTION \"v\", HRAM\nds 200", &["73 bytes too large"]);
    refuses("ENDSECTION\nnop", &["outside any section"]);
    refuses("SECTION \"x\", ROM0[1]\nALIGN 1", &["DS ALIGN"]);
}

#[test]
fn assertions_and_warning_flags() {
    refuses("ASSERT @ == 1, \"why\"", &["assertion failed: why"]);
    refuses("STATIC_ASSERT @ == 0", &["no address until"]);
    refuses("OPT Werror\ndb 256", &["-Werror=truncation"]);
    let warnings = |source: &str| lines(source).messages.len();
    assert_eq!(warnings("db -200"), 0);
    assert_eq!(warnings("OPT Wextra\ndb -200"), 1);
    assert_eq!(warnings("OPT Wno-truncation, Weverything\ndb 256"), 0);
    assert_eq!(warnings("OPT Wtruncation=2\ndb -200\nOPT Wtruncation=1\ndb -200"), 1);
    gives("OPT Werror, Wno-error=user\nWARN \"only that\"\nnop", "00");
}

#[test]
fn files_and_line_endings() {
    let main =
        "SECTION \"a\", ROM0\nINCLUDE \"i.inc\"\nINCBIN \"d.bin\", 1, 2\ndb READFILE(\"d.bin\", 1), \\\n 7";
    for ending in ["\n", "\r\n", "\r"] {
        let (main, include) = (main.replace('\n', ending), "IF 0\nnop\nENDC\ndb 9 ; é".replace('\n', ending));
        let built = build_both(&[("main.asm", &main), ("i.inc", &include), ("d.bin", "wxyz")], &unpadded());
        assert_eq!(built.linked.unwrap().rom, b"\x09xyw\x07");
    }
    build_both(&[("main.asm", "\u{FEFF}; text")], &unpadded()).is_refused_with(&["byte order mark"]);
}

#[test]
fn options() {
    let files = in_memory(&[
        (
            "main.asm",
            "PRINT \"{WHO} {d:first} {d:__UTC_YEAR__} \", __ISO_8601_UTC__\nINCLUDE \"made.inc\"\nPRINT 1",
        ),
        ("inc/first.inc", "DEF first = 2"),
    ]);
    let mut options = Options {
        include_paths: vec!["inc".into()],
        defines: vec![("WHO".into(), "me".into())],
        preincludes: vec!["first.inc".into()],
        missing_files: MissingFiles::Stop,
        timestamp: 609_165_296,
        state_dumps: vec![vec![StateFeature::Variables]],
        ..Options::default()
    };
    let stopped = assemble(&files, Path::new("main.asm"), &options);
    assert_eq!(stopped.printed, b"me 2 1989 1989-04-21T12:34:56Z");
    assert_eq!(stopped.dependencies, ["main.asm", "inc/first.inc", "made.inc"].map(Path::new));
    assert!(stopped.object.is_none() && stopped.diagnostics.is_empty());
    options.missing_files = MissingFiles::Continue;
    assert!(assemble(&files, Path::new("main.asm"), &options).printed.ends_with(b"Z$1"));
    let whole = assemble(&files.with("made.inc", ""), Path::new("main.asm"), &options);
    assert!(whole.state_dumps[0].ends_with(b"; Variables\ndef first = $2\n"));
}
