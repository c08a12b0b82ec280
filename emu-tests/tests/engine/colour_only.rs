//! Games for only the Game Boy Color: its second bank of VRAM, mirrored tiles and its further WRAM.

use cartwright_emu::{Buttons, Console, Frames, Model, Setup};
use cartwright_gfx::{Picture, Rgba};

use crate::fixture::{Game, ROOM, assert_says, rom_of};
use crate::painted::{furthest, game, noise, painting, walk};
use crate::player::{Player, fastest_emulator, start};

impl Game {
    pub fn with_colour(mut self, value: &str) -> Self {
        let section = self.sections.get_mut("cartridge").unwrap();
        *section = section.replace("color = true", &format!("color = {value}"));
        self
    }
}

/// Gives each square of `side` pixels one of five palettes.
fn coloured(shades: &Picture, side: u32) -> Picture {
    Picture::from_fn(shades.width(), shades.height(), |x, y| {
        let level = shades.get(x, y).r & 0xF8;
        Rgba::rgb(level, level, 8 + 40 * (noise(x / side, y / side) % 5) as u8)
    })
}

fn only(picture: &Picture) -> Game {
    game(picture, "").with_colour("'only'").sized("128K")
}

fn tiles_in_vram(game: &Game) -> usize {
    game.try_build().unwrap().budget.vram.iter().find(|area| area.name == "town").unwrap().bytes / 16
}

#[test]
fn an_area_of_384_tiles_matches_its_source_after_a_door_a_picture_and_text() {
    // Every view holds them all. With a palette for each cell it is made of metatiles, and otherwise it is painted.
    for (side, has_wide_ids) in [(16, false), (8, true)] {
        let town = coloured(&painting(192, 128, |x, y| y * 24 + x), side);
        let game = only(&town)
            .with_text()
            .file("other.png", painting(192, 128, |x, y| 1000 + y * 24 + x).to_png())
            .set("areas.other", "map = 'other.png'")
            .place("other", 2, 2)
            .file("title.png", painting(160, 144, |x, y| 5000 + y * 20 + x).to_png())
            .set("pictures.title", "image = 'title.png'")
            .script(
                "script on_select { if area == town { warp other.start } else { warp town.start } }
                 script on_start { float \"Hello\"; picture title; wait 2; picture none }",
            );
        let build = if has_wide_ids { game.with_wide_ids() } else { game }.try_build().unwrap();
        assert_eq!((build.rom[0x143], build.sym.contains(" LoadTile\n")), (0xC0, false));
        assert_eq!(build.sym.contains("Painted_DrawCell"), side == 8);
        let setup = Setup::new(Model::Cgb);
        let mut gb =
            start(&rom_of(&build), if side == 8 { setup.emulator(fastest_emulator()) } else { setup });
        assert_eq!(furthest(&walk(&mut gb, &town, &[(Buttons::RIGHT, 22)])), [32, 0]);
        for button in [Buttons::SELECT, Buttons::SELECT, Buttons::START, Buttons::A, Buttons::A] {
            gb.tap(button);
            gb.run_ticks(6);
        }
        walk(&mut gb, &town, &[(Buttons::RIGHT, 22)]);
        assert_eq!(gb.lag_frames(), 0);
    }
}

#[test]
fn mirrored_tiles_are_stored_once() {
    let corner = painting(80, 64, |x, y| y * 10 + x);
    let hall = coloured(&Picture::from_fn(160, 128, |x, y| corner.get(x.min(159 - x), y.min(127 - y))), 16);
    let game = only(&hall);
    // The hero has two, and the interface two.
    assert_eq!(tiles_in_vram(&game), 80 + 4);
    let build = game.try_build().unwrap();
    let preview = build.outline.areas.iter().find(|area| area.name == "town").unwrap().picture();
    assert!(preview.pixels().iter().zip(hall.pixels()).all(|(a, b)| a.to_rgb555() == b.to_rgb555()));
    walk(&mut start(&rom_of(&build), Setup::new(Model::Agb)), &hall, &[(Buttons::NONE, 1)]);
}

#[test]
fn tiles_stream_through_both_banks() {
    // Each stretch of 13x12 cells has about 470 tiles.
    let long = coloured(&painting(640, 160, |x, y| x * 18 + y % 18), 8);
    let build = only(&long).try_build().unwrap();
    assert!(build.sym.contains(" LoadTile\n"));
    let mut gb = start(&rom_of(&build), Setup::new(Model::Cgb));
    let steps = [(Buttons::RIGHT | Buttons::DOWN, 30), (Buttons::RIGHT, 115), (Buttons::LEFT, 50)];
    assert_eq!((furthest(&walk(&mut gb, &long, &steps)), gb.lag_frames()), ([480, 32], 0));
}

#[test]
fn a_console_without_colour_gets_an_apology() {
    let game = Game::top_down(ROOM).with_colour("'only'");
    let screens = [(game.clone(), Model::Dmg), (game.sized("8M"), Model::Sgb)].map(|(game, model)| {
        let mut gb = Console::boot(&game.rom(), model);
        gb.run(Frames(15));
        gb.screen()
    });
    let has_ink = |row: &usize| (0..160).any(|x| screens[0].shade(x, 8 * row + 3) == 3);
    assert_eq!(Vec::from_iter((0..18).filter(has_ink)), [6, 8, 10]);
    assert_eq!(screens[0].difference(&screens[1]), 0);
}

#[test]
fn a_games_assembly_has_the_further_banks_of_wram() {
    let game =
        Game::top_down(ROOM).with_colour("'only'").script("script on_select { asm Exercise }").assembly(
            "SECTION \"game/result\", WRAM0
         wResult:: dw
         SECTION \"game/Exercise\", ROM0
         Exercise::
             FOR BANK_NUMBER, 3, 8, 4
                 ld hl, $DFFF
                 ld bc, BANK_NUMBER << 8 | 10 * BANK_NUMBER
                 call ExtraRam_Write
             ENDR
             FOR BANK_NUMBER, 3, 8, 4
                 ld hl, $DFFF
                 ld b, BANK_NUMBER
                 call ExtraRam_Read
                 ld [wResult + BANK_NUMBER / 4], a
             ENDR
             ret",
        );
    let mut gb = start(&game.rom(), Setup::new(Model::Cgb));
    gb.tap(Buttons::SELECT);
    assert_eq!((gb.peek("wResult", 2), gb.health()), (vec![30, 70], 6));
    // Tools find the hero even if a frame ends while another bank is mapped.
    gb.poke(0xFF70, &[3]);
    assert_eq!(gb.health(), 6);
}

#[test]
fn refusals_say_what_to_write() {
    let refusal = |game: Game| game.try_build().unwrap_err().to_string();
    let plain = || Game::top_down(ROOM);
    assert_says(&refusal(plain().with_colour("'yes'")), &["cartwright.toml:", "\"only\""]);
    assert_says(&refusal(plain().with_colour("'only'").on_first_engine()), &["needs engine 2", "vram.asm"]);
    let busy = painting(192, 128, |x, y| y * 24 + x);
    assert_says(&refusal(game(&busy, "")), &["384 different", "color = \"only\""]);
    assert_says(&refusal(only(&painting(208, 192, |x, y| y * 26 + x))), &["624 different", "room for 510"]);
}
