use cartwright_link::{LinkOptions, drop_unused, link};
use cartwright_object::Object;

use crate::harness::{Rgbds, build, in_memory};

const MAIN: &str = r#"
    ASSERT Dead != 0
SECTION "dead first", ROM0
    call Nowhere
SECTION "entry", ROM0[0]
    call Used
    dw SIZEOF("measured"), BANK(Banked)
    ASSERT Vouched != 0
SECTION FRAGMENT "pieces", ROM0
    db 1
"#;

const LIBRARY: &str = r#"
SECTION "dead", ROM0
Dead:: jp Ring
    ASSERT OnlyAsserted != 0
SECTION "ring", ROM0
Ring: jp Dead
SECTION "only asserted", ROM0
OnlyAsserted: ret
SECTION "used", ROM0
Used:: jp Piece
    LOAD "copy", HRAM
    jp @
    ENDL
SECTION FRAGMENT "pieces", ROM0
Piece: db 2
SECTION "measured", WRAM0
    ds 3
SECTION "banked", ROMX
Banked:: ret
SECTION "vouched", ROM0
Vouched:: ret
SECTION "kept", ROM0
    db 9
"#;

#[test]
fn only_what_a_fixed_section_leads_to_stays() {
    let options = LinkOptions::default();
    let mut objects = build(&[("main.asm", MAIN), ("library.asm", LIBRARY)], &options).objects;
    let dropped = drop_unused(&mut objects, &|name| name == "kept");
    let dropped: Vec<_> = dropped.iter().map(|section| (section.name.as_str(), section.size)).collect();
    assert_eq!(dropped, [("dead first", 3), ("dead", 3), ("ring", 3), ("only asserted", 1)]);
    let linked = link(&in_memory(&[]), &objects, &options).unwrap();
    assert_eq!(linked.rom[..17], [0xCD, 7, 0, 3, 0, 1, 0, 0xC3, 14, 0, 0xC3, 0x80, 0xFF, 1, 2, 9, 0xC9]);
    assert!(!linked.sym().contains("Dead"));
    rgbds_oracle::assert_agrees(&[MAIN, LIBRARY], &[&linked.rom, linked.sym().as_bytes()], || {
        let files: Vec<_> = objects.iter().map(Object::to_bytes).collect();
        assert!(Rgbds::with(&[]).link(&files, &[]) == Some((linked.rom.clone(), linked.sym())));
    });
}

#[test]
fn a_clash_is_not_hidden_by_dropping() {
    let sources = [("a.asm", "SECTION \"a\", ROM0\nSame::"), ("b.asm", "SECTION \"b\", ROM0\nSame::")];
    let mut objects = build(&sources, &LinkOptions::default()).objects;
    assert_eq!(drop_unused(&mut objects, &|_| false), []);
}
