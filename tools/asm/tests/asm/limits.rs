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

/// Each macro counts its calls, and the source is refused long before the 16 million that the limits allow.
#[test]
fn macros_that_multiply_are_refused_early() {
    let counted = "DEF calls += 1\nIF calls > 300_000\nFAIL \"too late\"\nENDC";
    let refused = |macros: &str, call: &str, with: &str| {
        ends(&format!("DEF calls = 0\n{}\n{call}", macros.replace("COUNT", counted)), with);
    };
    for body in [
        r"m \1\1",
        "DEF v = \\1\nm (\\1)+(\\1)",
        r"m \#, \#",
        "REDEF s EQUS \"{s}+{s}\"\nDEF v = s\nm",
        "REPT \\1\nCOUNT\nENDR\nm \\1 * 2",
    ] {
        refused(
            &format!("DEF s EQUS \"1\"\nMACRO m\n{body}\nENDM"),
            "m 1",
            "a macro that grows at each call",
        );
    }
    for calls in ["m \\1 - 1\nm \\1 - 1", "m \\1 - 1\nAfter\\@: m \\1 - 2", "REPT 3\nm \\1 - 1\nENDR"] {
        refused(&format!("MACRO m\nCOUNT\nIF \\1 > 0\n{calls}\nENDC\nENDM"), "m 30", "GiB of expanded text");
    }
    let wrapper = "MACRO wrapper\nm \\1\nENDM\n";
    let twice = "MACRO m\nCOUNT\nIF \\1\nwrapper \\1-1\nwrapper \\1-1\nENDC\nENDM";
    refused(&format!("{wrapper}{twice}"), "m 30", "GiB of expanded text");
    refused(&format!("{wrapper}MACRO m\nwrapper \\1\\1\nENDM"), "m 1", "a macro that grows at each call");
    for (levels, calls) in [(40, 2), (9, 10)] {
        let level = |n: usize| format!("MACRO m{}\n{}ENDM\n", n + 1, format!("m{n}\n").repeat(calls));
        let macros = format!("MACRO m0\nCOUNT\nENDM\n{}", (0..levels).map(level).collect::<String>());
        refused(&macros, &format!("m{levels}"), "GiB of expanded text");
    }
}

#[test]
fn macros_that_multiply_within_the_limits_are_assembled() {
    let prints = |source: &str, expected: &str| {
        let built = build(&[("main.asm", &format!("DEF n = 0\n{source}\nPRINT \"{{d:n}}\""))], &unpadded());
        assert_eq!(built.printed, expected, "{}", built.messages);
    };
    let tree = "MACRO tree\nIF \\1\ntree \\1 - 1\ntree \\1 - 1\nELSE\nDEF n += 1\nENDC\nENDM\n";
    prints(&format!("{tree}tree 14"), "16384");
    // The thirty calls around the tree each make one call.
    let chain = "MACRO chain\nIF \\1\nchain \\1 - 1\nELSE\ntree 14\nENDC\nENDM\n";
    prints(&format!("{tree}{chain}chain 30"), "16384");
    // These seem to make two, but only one branch runs.
    let branches =
        "MACRO m\nIF \\1 == 0\nREPT 50000\nDEF n += 1\nENDR\nELIF 1\nm \\1 - 1\nELSE\nm 0\nENDC\nENDM\n";
    prints(&format!("{branches}m 30"), "50000");
    prints(&format!("MACRO m\nDEF n = _NARG\nENDM\nm {}1", "1, ".repeat(199_999)), "200000");
}
