//! The Super Game Boy's border.

use cartwright_base::SourceFile;
use cartwright_build::{MemoryFiles, Session};
use cartwright_emu::{Buttons, Checks, Console, Frames, Model, Setup};
use cartwright_gfx::{Picture, Rgba};

use crate::fixture::{Game, ROOM, assert_says, png, rom_of};
use crate::player::{Player, start};

/// SameBoy fades the console's own border out, and the game's in.
const FADE: Frames = Frames(106);

fn is_in_window(x: u32, y: u32) -> bool {
    (48..208).contains(&x) && (40..184).contains(&y)
}

/// A different colour for each number below 256, even in 15 bits.
fn colour(number: u32) -> Rgba {
    Rgba::rgb((number % 8 * 36) as u8, (number / 8 % 8 * 36) as u8, (number / 64 * 64 + 40) as u8)
}

/// One of 15 colours, for a pixel of a tile that is like no other tile, mirrored or not.
fn pattern(tile: u32, x: u32, y: u32) -> u32 {
    match (x % 8, y % 8) {
        (1, 1) => tile % 15,
        (2, 1) => tile / 15 % 15,
        (3, 1) => tile / 225,
        (x, y) => (x + 8 * y) % 15,
    }
}

/// This many different tiles, in all 45 colours and mirrored in every way. The window holds more of both.
fn art(tiles: u32) -> Picture {
    Picture::from_fn(256, 224, |x, y| {
        if is_in_window(x, y) {
            return colour((x * y) % 256);
        }
        let before = (0..y / 8 * 32 + x / 8).filter(|cell| !is_in_window(cell % 32 * 8, cell / 32 * 8));
        let cell = before.count() as u32;
        let (tile, mirroring) = (cell % tiles, cell / tiles + cell % 2 * 2);
        let (x, y) = (x ^ (7 * (mirroring & 1)), y ^ (7 * (mirroring >> 1 & 1)));
        colour(tile % 3 * 15 + pattern(tile, x, y))
    })
}

fn with_border(png: Vec<u8>) -> Game {
    Game::top_down(ROOM).set("cartridge", "border = 'border.png'").file("border.png", png)
}

#[track_caller]
fn assert_shows(gb: &Console, art: &Picture) {
    let (shown, screen) = (gb.bordered_screen().expect("a border was sent"), gb.screen());
    for (x, y) in (0..224).flat_map(|y| (0..256).map(move |x| (x, y))) {
        let expected = match is_in_window(x, y) {
            true => screen.pixels()[(y as usize - 40) * 160 + x as usize - 48],
            false => art.get(x, y).to_rgb555(),
        };
        assert_eq!(shown.get(x, y).to_rgb555(), expected, "pixel ({x}, {y})");
    }
}

#[test]
fn the_fullest_border_matches_its_source_and_the_game_plays_inside_it() {
    let art = art(255);
    let build = with_border(art.to_png()).with_wide_ids().sized("128K").try_build().unwrap();
    assert_eq!((build.rom[0x146], build.rom[0x14B]), (0x03, 0x33));
    let names: Vec<_> = build.budget.items.iter().map(|item| item.name.as_str()).collect();
    assert_says(&names.join(" "), &["engine/border", "assets/sgb_border/more_tiles"]);

    let [sgb, dmg] = [Model::Sgb, Model::Dmg].map(|model| {
        let mut gb = start(&rom_of(&build), Setup::new(model));
        gb.play_for(FADE.0, Buttons::RIGHT);
        gb
    });
    assert_shows(&sgb, &art);
    assert_eq!(sgb.screen(), dmg.screen());
    assert_eq!((sgb.hero_position(), sgb.lag_frames()), (dmg.hero_position(), 0));
}

/// A cartridge with bytes to spare holds its data unpacked.
#[test]
fn a_full_cartridge_unpacks_its_border_and_says_where_to_save() {
    let art = Picture::from_fn(256, 224, |x, y| colour((x * x + 3 * y * y) / 12_000 % 5));
    let game = with_border(art.to_png()).set("build", "keep = ['ballast']");
    let padded = |bytes| game.clone().assembly(&format!("SECTION \"ballast\", ROM0\nds {bytes}")).try_build();
    let free = padded(0).unwrap().budget.free;
    let build = padded(free - 60).unwrap();
    for (name, codec) in [("assets/sgb_border/tiles", "tiles"), ("assets/sgb_border/map", "fast")] {
        let item = build.budget.items.iter().find(|item| item.name == name).unwrap();
        assert!(item.faster.is_none() && item.codec.as_ref().unwrap().contains(codec), "{item:?}");
    }
    let mut gb = start(&rom_of(&build), Setup::new(Model::Sgb));
    gb.run(FADE);
    assert_shows(&gb, &art);
    assert_says(&padded(free + 1).unwrap_err().to_string(), &["`sgb_border/tiles`", "border.png, pixels"]);
}

#[test]
fn other_consoles_start_as_they_do_without_a_border() {
    let roms = [Game::top_down(ROOM).rom(), with_border(art(20).to_png()).rom()];
    assert_eq!(roms[0].bytes()[0x146], 0);
    assert!(roms[0].locate("Border_Show").is_err());
    for model in [Model::Dmg, Model::Cgb] {
        let [plain, bordered] = roms.each_ref().map(|rom| {
            let mut gb = Console::start(rom, Setup::new(model).checks(Checks::Off)).unwrap();
            gb.run_to("Frame_Start", Frames(20));
            assert!(gb.bordered_screen().is_none());
            (gb.cycles(), gb.peek(0x8000, 0x2000))
        });
        assert!(bordered.0.abs_diff(plain.0) < 20, "{} M-cycles, and {} without", bordered.0, plain.0);
        assert!(bordered.1 == plain.1, "VRAM differs");
    }
}

fn bare(start: &str, art: &Picture) -> MemoryFiles {
    let manifest = "version = 1\n[cartridge]\ntitle = 'BARE'\nborder = 'border.png'\n\
        [build]\nbare = true\nsources = ['main.asm']";
    let main = format!(
        "SECTION \"stack\", WRAM0\nds 64\nwStackEnd:\nSECTION \"header\", ROM0[$100]\ndi\njp Start\nds $150 - @\n\
         Start: ld sp, wStackEnd\n.wait\nldh a, [$FF44]\ncp 144\njr nz, .wait\nxor a\nldh [$FF40], a\n\
         {start}\nld a, $81\nldh [$FF40], a\nDone: jr Done\n"
    );
    MemoryFiles::new()
        .with("cartwright.toml", manifest)
        .with("main.asm", main)
        .with("border.png", art.to_png())
}

#[test]
fn a_bare_project_shows_its_border_with_one_call_and_is_told_if_it_forgets() {
    let (art, session) = (art(40), Session::new());
    let build = session.build(&bare("call Border_Show", &art)).unwrap();
    assert_eq!(build.warnings.to_string(), "");
    let mut gb = Console::boot(&rom_of(&build), Model::Sgb);
    gb.run_to("Border_Show", Frames(3));
    assert!(gb.bordered_screen().is_none(), "the console's own border does not count");
    gb.run_to("Done", Frames(200));
    gb.run(FADE);
    assert_shows(&gb, &art);

    let warnings = session.build(&bare("", &art)).unwrap().warnings.to_string();
    assert_says(&warnings, &["nothing shows this border", "cartwright.toml:4", "`Border_Show`"]);
}

fn convert(png: Vec<u8>) -> Result<cartwright_gfx::Border, String> {
    cartwright_gfx::Border::from_png(&SourceFile::new("border.png", png)).map_err(|errors| errors.to_string())
}

#[test]
fn only_what_the_snes_can_show_counts() {
    let art = art(20);
    let redrawn = png(256, 224, |x, y| match art.get(x, y) {
        _ if is_in_window(x, y) => Rgba::CLEAR,
        Rgba { r, g, b, .. } => Rgba::new(r, g, b + (x % 8) as u8, 200),
    });
    assert!(convert(redrawn).unwrap() == convert(art.to_opaque_png()).unwrap());
}

/// Each of the first tiles has the colours with these numbers, and the rest are transparent.
fn tiles_of(tiles: &[Vec<u32>]) -> Vec<u8> {
    png(256, 224, |x, y| match tiles.get(x as usize / 8).filter(|_| y < 8) {
        Some(numbers) => colour(numbers[(x % 8 + 8 * y) as usize % numbers.len()]),
        None => Rgba::CLEAR,
    })
}

#[test]
fn palettes_are_found_where_filling_them_in_order_fails() {
    // Two of the large tiles fit one palette, but all fit only if each shares with two small ones.
    let sizes = [0..7, 7..14, 14..21, 21..25, 25..29, 29..33, 33..37, 37..41, 41..45];
    convert(tiles_of(&sizes.map(Vec::from_iter))).unwrap();
}

#[test]
fn bad_art_is_refused_with_its_place_and_a_remedy() {
    let refused = |png, phrases: &[&str]| assert_says(&convert(png).unwrap_err(), phrases);
    refused(png(160, 144, |_, _| colour(0)), &["160x144 pixels", "border.png", "256x224", "resize"]);
    refused(tiles_of(&[vec![0], (0..16).collect()]), &["16 colours", "(8, 0) to (15, 7)", "repaint"]);
    refused(png(256, 224, |x, y| colour(x % 8 + y % 8 * 8)), &["64 colours", "true of 528 more"]);
    let ranges = [0..15, 15..30, 30..45, 45..46].map(Vec::from_iter);
    refused(tiles_of(&ranges), &["46 colours", "hold 45", "border.png, pixel", "repaint"]);
    let mut ranges = [0..15, 15..30, 30..45, 0..15, 15..30, 30..45].map(Vec::from_iter).to_vec();
    ranges.push(vec![0, 1, 20]);
    refused(tiles_of(&ranges), &["fit none", "(48, 0) to (55, 7)", &format!("lacks {}", colour(20))]);
    refused(art(256).to_png(), &["257 different tiles", "border.png, pixels", "mirrored copy"]);
}

#[test]
fn a_border_needs_its_file_and_the_latest_engine() {
    let missing = Game::top_down(ROOM).set("cartridge", "border = 'frame.png'");
    assert_says(&missing.try_build().unwrap_err().to_string(), &["frame.png", "cartwright.toml:"]);
    let held = with_border(tiles_of(&[])).on_first_engine();
    assert_says(&held.try_build().unwrap_err().to_string(), &["a border needs engine 2", "cartwright eject"]);
}
