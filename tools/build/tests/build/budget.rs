use cartwright_build::Session;
use cartwright_build::budget::Item;

use crate::fixture::*;

fn item<'a>(items: &'a [Item], name: &str) -> &'a Item {
    items.iter().find(|item| item.name == name).unwrap_or_else(|| panic!("no `{name}` in {items:#?}"))
}

#[test]
fn every_byte_is_accounted_for_as_the_linker_placed_it() {
    let shared = |size: usize| {
        format!(
            "SECTION FRAGMENT \"game/list/all\", ROM0\n\tds {size}\nSECTION UNION \"game/list/scratch\", WRAM0\n\tds {size}\n"
        )
    };
    let code =
        format!("\tdw STARTOF(\"game/list/all\"), STARTOF(\"game/list/scratch\"), hFlag\n{}", shared(10));
    let build =
        built(&with_assets(&code).with("src/more.asm", shared(30) + "SECTION \"flag\", HRAM\nhFlag:: db\n"));
    let budget = &build.budget;

    assert_eq!(budget.items.iter().map(|item| item.bytes).sum::<usize>(), budget.used);
    assert_eq!(budget.used + budget.free, 32_768);
    // The budget tells what the game needs. The fast decoder is there only on borrowed bytes, with two of HRAM.
    let (placed, hram) = (budget.used + budget.borrowed, budget.hram.used + 2);
    for (memory, used) in [("ROM0", placed), ("WRAM0", budget.wram.used), ("HRAM", hram)] {
        assert_says(&build.map, &[&format!("{memory}: {used} byte")]);
    }
    let list = item(&budget.items, "game/list");
    assert_eq!((list.bytes, list.sources.join(" ")), (40, "src/main.asm src/more.asm".to_owned()));
    assert!(budget.wram.items.iter().any(|part| part.name == "game/list" && part.bytes == 30));
    assert!(budget.hram.items.iter().any(|part| part.name == "game/more" && part.bytes == 1));
    assert!(item(&budget.items, "engine/unpack").bytes > 0);

    let waves = item(&budget.items, "assets/waves");
    assert_eq!((waves.bytes, waves.raw, &*waves.sources[0]), (6, Some(6), "assets/waves.csv"));
    let bank =
        budget.banks.iter().find(|bank| bank.items.iter().any(|part| part.name == waves.name)).unwrap();
    assert!(holds(&build.rom[bank.address..][..bank.bytes], &WAVES_BYTES));
}

#[test]
fn the_rom_can_be_filled_to_the_last_byte_and_no_further() {
    let filled = |extra: usize| {
        let code =
            format!("\tdw Rest\n\tds $100 - 2\nSECTION \"game/rest\", ROM0\nRest: ds $8000 - $150 + {extra}");
        bare("", &code)
    };
    assert_eq!(built(&filled(0)).budget.free, 0);
    assert_says(&refused(&filled(1)), &["1 byte too large", "it needs 32,769", "32,433  game/rest"]);
}

#[test]
fn free_bytes_that_cannot_be_reached_are_explained() {
    assert_says(
        &refused(&bare("", "\tds $8000 - $150 + 20")),
        &["too large, as some of the free bytes lie in small gaps"],
    );
}

#[test]
fn a_game_that_outgrows_the_rom_is_told_what_grew_and_what_to_do() {
    let session = Session::new();
    let files = with_assets("\tds 30400");
    let before = session.build(&files).unwrap();
    // The lower half repeats the upper one, but for one pixel in each tile.
    let twin = |x: u32, y: u32| u8::from(y >= 56 && x % 8 == 3 && y % 8 == 3);
    let files =
        files.with("assets/logo.png", png(128, 112, |x, y| (noise(x + 128 * (y % 56)) & 3) ^ twin(x, y)));
    let text = session.build_live(&files, Some(&before)).unwrap_err().to_string();

    assert_says(
        &text,
        &["bytes too large", "redraw 112 near-duplicate tiles", "224 tiles", "assets/logo.png, pixels ("],
    );
    let grown = text.lines().skip_while(|line| !line.contains("grown since")).nth(1).unwrap();
    assert_says(grown, &["+", "assets/logo.png"]);
    let savings =
        text.split("to save about ").skip(1).map(|rest| rest.split(' ').next().unwrap().replace(',', ""));
    let savings: Vec<usize> = savings.map(|bytes| bytes.parse().unwrap()).collect();
    assert!(savings.len() >= 2 && savings.is_sorted_by(|a, b| a >= b), "{text}");
}

#[test]
fn data_alone_can_be_too_large() {
    let rows: String = (0..9000).map(|row| format!("{row}\n")).collect();
    let files = bare("[tables.big]\nfile = 'big.csv'\nfields = 'n:u32'\n", "\tret")
        .with("big.csv", format!("n\n{rows}"));
    assert_says(&refused(&files), &["bytes too large", "36,000  assets/big", "big.csv"]);
}

#[test]
fn a_ram_overflow_names_the_limit_and_the_users() {
    let code = "\tdw wBig, hBig\nSECTION \"game/big/w\", WRAM0\nwBig: ds 8000\n\
                SECTION \"game/fixed\", WRAM0[$C000]\n\tds 200\nSECTION \"game/big/h\", HRAM\nhBig: ds 100\n\
                SECTION \"game/fixed/h\", HRAM[$FF80]\n\tds 30";
    assert_says(
        &refused(&bare("", code)),
        &[
            "WRAM is 8 bytes over",
            "there are 8,192",
            "8,000  game/big",
            "HRAM is 3 bytes over",
            "there are 127",
        ],
    );
}

#[test]
fn the_pictures_are_well_formed_whatever_the_names() {
    let build = built(&with_assets("\tdw Odd\nSECTION \"game/<b>&\\t\", ROM0\nOdd: ds 5000"));
    let tips = |svg: String| -> Vec<String> {
        let document = roxmltree::Document::parse(&svg).unwrap();
        let titles = document.descendants().filter(|node| node.has_tag_name("title"));
        titles.map(|node| node.text().unwrap().to_owned()).collect()
    };
    assert!(tips(build.budget.treemap_svg()).contains(&"game/<b>&?: 5,000 bytes".to_owned()));
    let tiles = tips(build.heat_map_svg());
    assert_eq!(tiles.len(), 8);
    assert!(tiles.iter().all(|tip| tip.starts_with("assets/logo.png, pixels")), "{tiles:?}");
}

#[test]
fn growth_is_traced_to_the_file_that_was_edited() {
    let part = |name: &str, size: usize| format!("SECTION \"game/parts/{name}\", ROM0\n\tds {size}\n");
    let files =
        bare("keep = ['game/parts']\n", "").with("src/a.asm", part("a", 5)).with("src/b.asm", part("b", 5));
    let before = built(&files);
    let after = Session::new().build_live(&files.with("src/b.asm", part("b", 9)), Some(&before)).unwrap();
    let changes: Vec<_> =
        after.budget.changes.iter().map(|change| (change.sources.join(" "), change.growth)).collect();
    assert_eq!(changes, [("src/b.asm".to_owned(), 4)]);
}

#[test]
fn the_load_limit_that_is_advised_makes_the_game_fit() {
    let project = |frames: &str, filler: usize| {
        let image = png(128, 64, |x, y| ((x * x + 2 * y * y) / 97 % 4) as u8);
        let manifest = format!("{HEAD}{BARE}load_frames = {frames}\n{ASSETS}");
        // The vectors' page is filled, so that no byte is lost to a gap.
        let code = format!("\tds {filler}\nSECTION \"game/low\", ROM0[0]\n\tds $100");
        with_assets(&code).with("cartwright.toml", manifest).with("assets/logo.png", image)
    };
    let filler = built(&project("2", 0)).budget.free + 1;
    let text = refused(&project("2", filler));
    let advice = text.lines().find(|line| line.contains("allow slower loading")).expect(&text);
    let frames = advice.split_once("load_frames = ").unwrap().1.split('`').next().unwrap();
    let promised: usize =
        advice.split_once("about ").unwrap().1.split(' ').next().unwrap().replace(',', "").parse().unwrap();

    let budget = built(&project(frames, filler)).budget;
    assert!((budget.free + 1).abs_diff(promised) <= 16, "{} free after: {advice}", budget.free);
    assert!(budget.loads.iter().all(|load| load.frames > 2 && load.frames <= load.limit));
}
