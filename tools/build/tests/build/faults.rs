//! A fault in the input is told with its place and remedy, and the last good output stays.

use std::fs;

use cartwright_build::{MemoryFiles, Project};
use cartwright_gfx::{Picture, Rgba};

use crate::fixture::*;

#[track_caller]
fn check(good: &MemoryFiles, (path, bytes): (&str, impl AsRef<[u8]>), phrases: &[&str]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    save(good, root.path());
    let mut project = Project::open(&root).unwrap();
    project.build().unwrap();
    let outputs = || {
        ["game.gb", "game.sym", "game.map", "budget.json", "generated/banks.asm"]
            .map(|name| fs::read(root.path().join("target/rom").join(name)).unwrap())
    };
    let before = outputs();
    fs::write(root.path().join(path), &bytes).unwrap();
    let text = project.build().unwrap_err().to_string();
    assert_says(&text, phrases);
    assert_says(&text, &["help: "]);
    assert!(outputs() == before, "a failed build changed the outputs");
    assert_eq!(fs::read(root.path().join(path)).unwrap(), bytes.as_ref());
    root
}

#[test]
fn a_tile_with_five_colours() {
    let grey = |x: u32, y: u32| if (x, y) == (12, 3) { 40 } else { (x % 4 * 85) as u8 };
    let image = Picture::from_fn(16, 8, |x, y| Rgba::grey(grey(x, y))).to_png();
    let phrases = ["5 colours", "logo.png, pixels (8, 0) to (15, 7)", "marked in a copy"];
    let root = check(&with_assets(""), ("assets/logo.png", image), &phrases);
    assert!(root.path().join("target/rom/faults/assets/logo.png").is_file());
}

#[test]
fn a_number_too_large_for_its_field() {
    check(
        &with_assets(""),
        ("assets/waves.csv", WAVES.replace("163", "256")),
        &["waves.csv, cell A3", "256", "255"],
    );
}

#[test]
fn an_unknown_object_name() {
    let game = "[game]\nstart = 'field.home'\nkinds = 'kinds.csv'\nobjects = 'objects.csv'\n\
                [areas.field]\nmap = 'field.png'\n";
    let files = bare("", "")
        .with("field.png", png(160, 128, |x, y| ((x / 4 + y / 4) % 4) as u8))
        .with("kinds.csv", "name,sprite\nhero,none\nslime,none\n")
        .with("objects.csv", "area,x,y,kind,name\nfield,1,1,place,home\nfield,4,4,silme,\n");
    let phrases = ["objects.csv, cell D3", "silme", "did you mean `slime`?"];
    check(&files, ("cartwright.toml", [HEAD, game].concat()), &phrases);
}

#[test]
fn a_title_that_does_not_fit() {
    let manifest = [&HEAD.replace("TEST", "THE LONGEST OF ALL TITLES"), BARE, ASSETS].concat();
    check(&with_assets(""), ("cartwright.toml", manifest), &["cartwright.toml:3:9", "shorten it to 16"]);
}

#[test]
fn a_missing_file() {
    let manifest = [HEAD, BARE, &ASSETS.replace("logo.png", "lgoo.png")].concat();
    let phrases = ["there is no file", "lgoo.png", "cartwright.toml:11:9", "logo.png`?"];
    check(&with_assets(""), ("cartwright.toml", manifest), &phrases);
}

#[test]
fn a_game_over_32_kb() {
    let phrases = [
        "bytes too large",
        "grown since the last good build",
        "+32,694  game/main",
        "src/main.asm",
        "size = \"64K\"",
    ];
    let root = check(&with_assets(""), ("src/main.asm", program("\tds 32700")), &phrases);
    let failed = root.path().join("target/rom/faults");
    assert_says(&fs::read_to_string(failed.join("budget.txt")).unwrap(), &["game/main/Start", "32,700"]);
    assert!(failed.join("heat-map.svg").is_file());

    save(&with_assets(""), root.path());
    Project::open(&root).unwrap().build().unwrap();
    assert!(!failed.exists());
}

#[test]
fn a_game_over_8_mb() {
    let manifest = [HEAD, "size = \"auto\"\n", BARE, "keep = [\"game/far\"]\n"].concat();
    let far =
        |count: usize| format!("FOR N, {count}\nSECTION \"game/far/{{d:N}}\", ROMX\n\tds 16000\nENDR\n");
    let files = bare("", "").with("cartwright.toml", manifest).with("src/far.asm", far(1));
    check(&files, ("src/far.asm", far(520)), &["8 MB is the limit", "8,320,000  game/far", "src/far.asm"]);
}

#[test]
fn a_bank_that_the_cartridge_lacks() {
    let files = bare("", "").with("cartwright.toml", [HEAD, "size = \"64K\"\n", BARE].concat());
    let code = program("\tdw Far\nSECTION \"game/far\", ROMX, BANK[9]\nFar: db 1");
    check(&files, ("src/main.asm", code), &["\"game/far\" asks for bank 9", "64K cartridge is 3"]);
}

#[test]
fn a_table_that_only_a_larger_cartridge_splits_is_pointed_out() {
    let table = "[tables.rows]\nfile = \"rows.csv\"\nfields = \"x:u16, y:u16\"\n";
    let warnings = |size: &str, code: &str| {
        let manifest = format!("{HEAD}size = \"{size}\"\n{BARE}{table}");
        let rows = format!("x,y\n{}", "1,2\n".repeat(4200));
        built(&bare("", code).with("cartwright.toml", manifest).with("rows.csv", rows)).warnings.to_string()
    };
    assert_says(&warnings("64K", ""), &["`rows` is in 2 parts", "ROWS_ROWS_PER_BANK"]);
    assert_eq!([warnings("32K", ""), warnings("64K", "\tld de, ROWS_ROWS_PER_BANK")], ["", ""]);
}

#[test]
fn a_size_that_no_cartridge_has() {
    for size in ["48K", "16M", ""] {
        let manifest = format!("{HEAD}size = \"{size}\"\n{BARE}");
        check(&bare("", ""), ("cartwright.toml", manifest), &["cartwright.toml:4:8", "\"8M\", or \"auto\""]);
    }
}

#[test]
fn a_misspelt_label() {
    check(
        &bare("", ""),
        ("src/main.asm", program("\tjp Strat")),
        &["main.asm:7", "Strat", "did you mean `Start`?"],
    );
}
