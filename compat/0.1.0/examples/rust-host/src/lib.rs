//! A crate that holds the ROM built from its `game` folder. Cargo builds it again when a file there changes.

pub static ROM: &[u8; 32_768] = include_bytes!(concat!(env!("OUT_DIR"), "/rom/game.gb"));

#[test]
fn the_rom_has_the_manifests_title_and_the_tables_records() {
    assert_eq!(&ROM[0x134..0x13D], b"RUST HOST");
    let records = [0xFC, 30, 0xFD, 10, 0xFE, 10, 0xFF, 45];
    assert!(ROM.windows(records.len()).any(|bytes| bytes == records));
}
