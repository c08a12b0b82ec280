use cartwright_records::Schema;

use crate::{bytes, read, refused};

fn one(kind: &str, cell: &str) -> Vec<u8> {
    bytes(&format!("value:{kind}, note:text"), format!("value;note\n{cell};x"))
}

#[test]
fn every_kind_of_field_gives_its_bytes() {
    let cases: &[(&str, &str, &[u8])] = &[
        ("u8", "255", &[255]),
        ("u8", "25.0", &[25]),
        ("u8", "25,000", &[25]),
        ("u8", "2.5E1", &[25]),
        ("u8", "007", &[7]),
        ("u8", "$1F", &[31]),
        ("u8", "%101", &[5]),
        ("u8", "3.0000000000000004", &[3]),
        ("i8", "-128", &[128]),
        ("i16", "\u{2212}2", &[254, 255]),
        ("u24", "1,000,000", &[0x40, 0x42, 0x0F]),
        ("u16", "1 000", &[0xE8, 3]),
        ("u32", "0xFFFFFFFF", &[255; 4]),
        ("i32", "-2147483648", &[0, 0, 0, 128]),
        ("u4.4", "1,25", &[0x14]),
        ("u4.4", "1,125", &[0x12]),
        ("i8.8", "-.5", &[0x80, 255]),
        ("u4.4 round", "1.3", &[0x15]),
        ("u8(1..20)=3", "", &[3]),
        ("bool", "TRUE", &[1]),
        ("bool=no", "", &[0]),
        ("enum(idle|run fast=4|fly)", "FLY", &[5]),
        ("enum(idle|run fast=4|fly)", "run_fast", &[4]),
        ("flags(a|b|c)", "c | A", &[5]),
        ("flags(a|b|c)", "b c", &[6]),
        ("flags(a|b|c)=a", "none", &[0]),
        ("flags(a|b|c|d|e|f|g|h|i)", "i", &[0, 1]),
        ("ref(sprites)", "big-bat", &[1]),
        ("u16 ref(sprites)", "far", &[44, 1]),
        ("ref(sprites)=none", "", &[255]),
        ("ref(sprites)=Big Bat", "", &[1]),
        ("ref(sprites)=9", "none", &[9]),
    ];
    for (kind, cell, expected) in cases {
        assert_eq!(one(kind, cell), *expected, "`{cell}` as {kind}");
    }
}

#[test]
fn nothing_is_wrapped_truncated_or_guessed() {
    for (kind, cell, expected) in [
        ("u8", "256", "holds 0 to 255"),
        ("u8", "-1", "holds 0 to 255"),
        ("i4", "8", "holds -8 to 7"),
        ("u32", "99999999999999999999999", "does not fit"),
        ("u8", "1e999", "does not fit"),
        ("u8", "25.5", "write 25 or 26"),
        ("u32", "4000000000.001", "not a whole number"),
        ("u4.4", "1.3", "write 1.25 or 1.3125"),
        ("u4.4 round", "15.99", "0 to 15.9375"),
        ("u8(1..20)", "0", "holds 1 to 20"),
        ("u16", "25.000", "could mean 25 or 25000"),
        ("u16", "1,250", "could mean 1.25 or 1250"),
        ("u8", "NaN", "not a number"),
        ("u8", "12px", "not a number"),
        ("u8", "-", "not a number"),
        ("u8", "--1", "not a number"),
        ("u8", "1 2", "not a number"),
        ("u8", "", "has no value"),
        ("u8=0", "#DIV/0!", "gives the error #DIV/0!"),
        ("bool", "2", "not a choice"),
        ("enum(chase|flee)", "chace", "did you mean `chase`"),
        ("flags(solid|heavy)", "solid|havy", "did you mean `heavy`"),
        ("ref(sprites)", "herro", "did you mean `hero`"),
        ("ref(sprites)", "far", "number 300"),
        ("ref(sprites)", "none", "nothing in `sprites`"),
        ("u1 ref(sprites)=none", "big bat", "does not fit"),
    ] {
        refused(&format!("value:{kind}, note:text"), format!("value;note\n{cell};x"), &[expected, "cell A2"]);
    }
}

#[test]
fn all_bad_cells_are_reported_where_a_spreadsheet_shows_them() {
    let file = "name,x,note\r\n\r\nbat,300,\"two\r\nlines\"\r\n\r\nBAT,y\r\n";
    let problems = read("name:name, x:u8", file.as_bytes(), None).unwrap_err();
    let places: Vec<_> = problems.iter().map(|problem| problem.place().unwrap().to_string()).collect();
    assert_eq!(places, ["own.csv, cell B3", "own.csv, cell B5", "own.csv, cell A5"]);
}

#[test]
fn bit_fields_pack_from_the_lowest_bit() {
    assert_eq!(bytes("a:u3,b:i3,c:u1 bool,d:u2,e:u8", "5,-1,yes,2,9"), [0b0111_1101, 2, 9]);
    assert_eq!(bytes("a:u4,b:u12,c:u4", "1,0xABC,2"), [0xC1, 0xAB, 2]);
}

#[test]
fn a_bad_schema_says_what_is_wrong() {
    for (fields, expected) in [
        ("", "0 fields"),
        ("x", "no type"),
        (":u8", "no name"),
        ("x:u33", "33 bits"),
        ("x:i0", "0 bits"),
        ("x:float", "unknown type"),
        ("x:u8 y:u8", "unknown type"),
        ("x:u8,X:u8", "twice"),
        ("x:u8=256", "does not fit"),
        ("x:u8(9..1)", "not a range"),
        ("x:u1 enum(a|b|c)", "no room for `c`"),
        ("x:enum(a|A)", "twice"),
        ("x:enum(a|b", "does not end"),
        ("a:name,b:name", "one name"),
    ] {
        refused(fields, "1", &[expected]);
    }
}

#[test]
fn a_manifest_gives_fields_as_a_string_or_a_list() {
    let read = toml::from_str::<std::collections::BTreeMap<String, Schema>>;
    let both = read("a = 'x:u8, k:enum(p,q)'\nb = ['x:u8', 'k:enum(p|q)']").unwrap();
    assert_eq!(both["a"], both["b"]);
    assert!(read("a = 'x:u99'").unwrap_err().to_string().contains("99 bits"));
}
