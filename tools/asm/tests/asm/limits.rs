//! None of these goes to RGBDS, which would run some of them for hours.

use crate::harness::{build, unpadded};

#[track_caller]
fn ends(source: &str, with: &str) {
    let built = build(&[("main.asm", &format!("SECTION \"a\", ROM0\n{source}\n"))], &unpadded());
    built.is_refused_with(&[with]);
}

#[test]
fn recursion() {
    let deep = "more than 64 macros";
    ends("MACRO m\nm\nENDM\nm", deep);
    ends("DEF x EQUS \"x\"\nx", deep);
    ends("DEF x EQUS \"\\{x}\"\nPRINT {x}", deep);
    ends("ENDSECTION\nINCLUDE \"main.asm\"", "already declared");
    build(&[("main.asm", "INCLUDE \"main.asm\"")], &unpadded()).is_refused_with(&[deep]);
    ends("OPT r4000000000\nMACRO m\nm\nENDM\nm", "more than 65536 macros");
    build(&[("a.asm", ""), ("a.link", "INCLUDE \"a.link\"\nINCLUDE \"a.link\"")], &unpadded())
        .is_refused_with(&["64 deep"]);
}

#[test]
fn endless_loops() {
    ends("REPT 2000000000\nENDR", "16777216 loop turns");
    ends("REPT 2000000000\nnop\nENDR", "16777216 loop turns");
    ends("REPT 2000000000\nld a,\nENDR", "stopping here, at error number 1000");
}

#[test]
fn nesting() {
    for (open, close) in [
        ("(", ")"),
        ("-", ""),
        ("LOW(", ")"),
        ("2**", ""),
        ("1||2&&3==4+5|6<<7*(", ")"),
        ("STRLEN(STRFMT(\"%d\",", "))"),
    ] {
        ends(&format!("db {}1{}", open.repeat(50_000), close.repeat(50_000)), "256 levels of nesting");
    }
    ends(&"dw [[ ".repeat(50_000), "256 levels of nesting");
    ends(&"ld a, [ [[ ".repeat(50_000), "256 levels of nesting");
    ends(&format!("OPT r60000\ndb {}", "{".repeat(50_000)), "256 levels of nesting");
    ends(&format!("db {}", "\\<".repeat(50_000)), "256 levels of nesting");
    let within = format!("SECTION \"a\", ROM0\ndb {}7{}", "(".repeat(250), ")".repeat(250));
    assert_eq!(build(&[("main.asm", &within)], &unpadded()).linked.unwrap().rom, [7]);
}

#[test]
fn sizes() {
    ends("DEF s EQUS \"@\"\nREPT 20\nREDEF s EQUS \"{s}+{s}\"\nENDR\ndb s", "a million terms");
    ends("ds 2000000000", "past 8 MiB");
    ends("DEF s EQUS \"x\"\nREPT 40\nREDEF s EQUS #s ++ #s\nENDR", "16 MiB for the strings");
    ends("PRINT STRFMT(\"%2000000000d\", 1)", "16 MiB for the strings");
    ends("FOR i, 100\nSECTION \"{i}\", ROMX\nds 8000000\nENDR", "256 MiB of symbols, data");
}
