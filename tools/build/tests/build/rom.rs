//! What ends up in the ROM.

use cartwright_build::Session;

use crate::fixture::*;

#[test]
fn the_header_and_the_switches_follow_the_cartridge() {
    for (keys, flag, board, revision, switches) in [
        ("", 0x00, [0x00, 0x00, 0x00], 0, [0, 0]),
        ("save = 'battery'\nrevision = 3\n", 0x00, [0x03, 0x00, 0x02], 3, [1, 0]),
        ("color = true\n", 0x80, [0x00, 0x00, 0x00], 0, [0, 1]),
    ] {
        let build =
            built(&bare("", "\tdb USE_SAVE, USE_COLOR").with("cartwright.toml", [HEAD, keys, BARE].concat()));
        let rom = &build.rom;
        assert_eq!(rom.len(), 32_768);
        assert_eq!((&rom[0x134..0x139], rom[0x143]), (&b"TEST\0"[..], flag));
        assert_eq!((&rom[0x147..0x14A], rom[0x14C]), (&board[..], revision));
        assert_eq!(rom[0x104..0x108], [0xCE, 0xED, 0x66, 0x66]);
        assert_eq!(
            rom[0x14D],
            rom[0x134..0x14D].iter().fold(0u8, |sum, byte| sum.wrapping_sub(*byte).wrapping_sub(1))
        );
        assert_eq!(from(&build, "Start")[..2], switches);
    }
}

#[test]
fn defines_and_include_folders_reach_the_source() {
    let settings = "include = ['lib']\ndefines = { LIVES = 7, CHEAT = true, NAME = '\"A\"' }\n";
    let code = "INCLUDE \"near.inc\"\nINCLUDE \"far.inc\"\n\tdb LIVES, CHEAT, NAME";
    let build = built(&bare(settings, code).with("src/near.inc", "db 10").with("lib/far.inc", "db 20"));
    assert_eq!(from(&build, "Start")[..5], [10, 20, 7, 1, b'A']);
}

#[test]
fn unused_sections_are_dropped_and_listed_unless_kept() {
    let code = "\tjp Used\nSECTION \"game/a/Used\", ROM0\nUsed: ret\nSECTION \"game/a/Idle\", ROM0\nIdle: ds 99\n\
                SECTION \"game/debug/Probe\", ROM0\nProbe: ret";
    let build = built(&bare("keep = ['game/debug/']\n", code));
    assert_eq!(["Used", "Idle", "Probe"].map(|label| address(&build, label).is_some()), [true, false, true]);
    let dropped = build.budget.dropped.iter().filter(|part| part.name.starts_with("game/"));
    assert_eq!(dropped.map(|part| (&*part.name, part.bytes)).collect::<Vec<_>>(), [("game/a/Idle", 99)]);
    assert_eq!(build.budget.used, 80 + 3 + 1 + 1, "a bare project with no assets pays for no decoder");

    let warnings = built(&bare("keep = ['game/debug/Prboe']\n", code)).warnings.to_string();
    assert_says(&warnings, &["no section's name begins with", "did you mean `game/debug/Probe`?"]);
}

#[test]
fn a_file_of_the_project_overrides_the_engines() {
    let own = "SECTION \"engine/unpack/Find\", ROM0\nAsset_Find:: db 1, 2, 3\n";
    let mut files = bare("overrides = 'mine'\n", "\tcall Asset_Find");
    for file in cartwright_rom::engine_files().iter().filter(|file| file.path.ends_with(".asm")) {
        files.insert(format!("mine/{}", file.path), if file.path == "unpack/asset.asm" { own } else { "" });
    }
    assert_eq!(from(&built(&files), "Asset_Find")[..3], [1, 2, 3]);
}

#[test]
fn a_rom_with_no_room_for_its_header_is_refused() {
    let entry_only = "SECTION \"entry\", ROM0[$100]\n\tnop\n\tjp $100\n";
    assert_says(
        &refused(&bare("", "").with("src/main.asm", entry_only)),
        &["header at $0104", "ds $150 - @"],
    );
}

#[test]
fn save_ram_without_a_battery_is_pointed_out() {
    let build = built(&bare("", "\tld a, [sBest]\nSECTION \"best\", SRAM\nsBest: db"));
    assert_says(&build.warnings.to_string(), &["\"best\" is in SRAM", "save = \"battery\""]);
}

#[test]
fn a_fault_in_a_shared_include_is_told_once() {
    let include = "INCLUDE \"shared.inc\"";
    let text =
        refused(&bare("", include).with("src/more.asm", include).with("src/shared.inc", "FAIL \"broken\"\n"));
    assert_eq!(text.matches("error").count(), 1, "{text}");
}

#[test]
fn a_pinned_build_moves_no_code_for_new_data() {
    let session = Session::new();
    let files = with_assets("IF NUM_WAVES == 2\n\tdw Pair\nELSE\n\tdw Pair2\nENDC\n").with(
        "src/pair.asm",
        "SECTION \"pair\", ROM0\nPair:: ds 50\nSECTION \"pair 2\", ROM0\nPair2:: ret\n",
    );
    let running = session.build_live(&files, None).unwrap();

    let noisy = files.clone().with("assets/logo.png", png(64, 16, |x, y| noise(x + 64 * y) & 3));
    let next = session
        .build_live(&noisy.with("assets/waves.csv", WAVES.replace("161", "7")), Some(&running))
        .unwrap();
    assert!(next.has_same_code_as(&running));
    assert!(holds(&next.rom, &[7, 0xB2, 0xB2]));

    let longer = files.with("assets/waves.csv", format!("{WAVES}1,1\n"));
    let next = session.build_live(&longer, Some(&running)).unwrap();
    assert!(!next.has_same_code_as(&running));
    assert!(address(&next, "Pair").is_some() && address(&built(&longer), "Pair").is_none());
}

#[test]
fn every_row_of_a_long_table_lies_within_a_bank() {
    let sheet: String = (0..500).map(|row| format!("{},4,{row},400\n", row / 2)).collect();
    let table =
        "[tables.t]\nfile = 't.csv'\nfields = 'level:u8,id:u8,x:u16,y:u16'\nendian = 'big'\ngroup = 'level'";
    for (setting, bank_size) in [("", 1024), ("bank_size = 101\n", 101)] {
        let code = "\tdw ASSET_T, T_ROWS_PER_BANK, ASSET_T_INDEX, T_INDEX_ROWS_PER_BANK\n\tcall Asset_Find";
        let build = built(&bare(&format!("{setting}{table}"), code).with("t.csv", &sheet));
        let word = |at: usize| usize::from(u16::from_le_bytes([build.rom[at], build.rom[at + 1]]));
        let start = address(&build, "Start").unwrap();
        let record = |constants: usize, row: usize, size: usize| {
            let (first, rows) = (word(constants), word(constants + 2));
            let at = word(0x7FFE - 2 * (first + row / rows)) + row % rows * size;
            assert_eq!((0x7FFF - at) / bank_size, (0x8000 - at - size) / bank_size, "row {row}");
            &build.rom[at..at + size]
        };
        for row in 0..500 {
            assert_eq!(record(start, row, 6), [(row / 2) as u8, 4, (row >> 8) as u8, row as u8, 0x01, 0x90]);
        }
        for level in 0..=250 {
            assert_eq!(record(start + 4, level, 2), (2 * level as u16).to_be_bytes());
        }
    }
}
