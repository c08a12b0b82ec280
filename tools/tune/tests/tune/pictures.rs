//! Repainting a full-screen picture, or a painted area, while it shows.

use cartwright_emu::Buttons;
use cartwright_gfx::{Picture, Rgba};
use serde_json::{Value, json};

use crate::game::{Game, MANIFEST};

#[test]
fn a_repainted_picture_shows_at_once_and_its_script_goes_on() {
    let script = "counter coins
        script on_boot { coins = 3 }
        script on_select { picture map; wait until pressed; picture none; coins += 1 }";
    let manifest = format!("{MANIFEST}[pictures.map]\nimage = 'map.png'\n");
    let game = Game::open(&[("cartwright.toml", &manifest), ("game.script", script)]);
    let paint = |level| {
        let png = Picture::from_fn(160, 144, |_, _| Rgba::grey(level)).to_png();
        game.after(|| cartwright_base::write_atomically(&game.folder.path().join("map.png"), &png).unwrap())
    };
    let press = |button| {
        game.play(2, button);
        game.play(50, Buttons::NONE);
    };
    assert_eq!(paint(255)["errors"], Value::Null);
    game.play(40, Buttons::NONE);
    press(Buttons::SELECT);
    // The first row of the first tile.
    assert_eq!(game.peek("$8000:2"), 0);

    assert_eq!(paint(0)["arrival"], json!("kept_state"));
    assert_eq!((game.peek("$8000:2"), game.peek("hPicture")), (0xFFFF, 1));
    press(Buttons::B);
    assert_eq!((game.peek("hPicture"), game.peek("coins")), (0, 4));
}

#[test]
fn a_repainted_area_shows_at_once_whatever_form_it_then_takes() {
    let manifest = MANIFEST.replace("yard.tmx", "yard.png").replace("title", "size = '64K', title");
    let objects = "area,x,y,kind,name\nyard,3,3,place,start\n";
    let game = Game::open(&[("cartwright.toml", &manifest), ("objects.csv", objects)]);
    // Every tile starts with the same row, and the rest of it spells its number.
    let paint = |first_row: Rgba, tiles_in_a_column: u32| {
        let png = Picture::from_fn(1024, 128, |x, y| match y % 8 {
            0 => first_row,
            row => {
                let number = x / 8 % (16 * tiles_in_a_column) * 16 + y / 8 % tiles_in_a_column;
                Rgba::grey(255 * (number >> ((row * 8 + x % 8) % 16) & 1) as u8)
            }
        });
        game.after(|| {
            cartwright_base::write_atomically(&game.folder.path().join("yard.png"), &png.to_png()).unwrap()
        })
    };
    assert_eq!(paint(Rgba::WHITE, 1)["errors"], Value::Null);
    game.play(40, Buttons::NONE);
    for (first_row, tiles_in_a_column, bytes) in
        [(Rgba::BLACK, 6, 0xFFFF), (Rgba::WHITE, 6, 0), (Rgba::BLACK, 1, 0xFFFF)]
    {
        assert_eq!(paint(first_row, tiles_in_a_column)["arrival"], json!("kept_state"));
        game.play(4, Buttons::NONE);
        let tile = game.peek("$9800");
        let address = if tile < 0x80 { 0x9000 } else { 0x8000 } + 16 * tile;
        assert_eq!(
            (game.peek(&format!("${address:X}:2")), game.peek("wAreaForm") != 0),
            (bytes, tiles_in_a_column > 1)
        );
    }
}

#[test]
fn a_game_that_needs_colour_takes_a_repainted_second_bank_live() {
    let manifest = MANIFEST.replace("yard.tmx", "yard.png").replace("color = true", "color = 'only'");
    let objects = "area,x,y,kind,name\nyard,3,3,place,start\n";
    let game = Game::open(&[("cartwright.toml", &manifest), ("objects.csv", objects)]);
    // Every tile starts with the same row, and its third and fourth spell its number.
    let paint = |first_row: Rgba, tiles: u32| {
        let png = Picture::from_fn(160, 128, |x, y| match y % 8 {
            0 => first_row,
            row @ (2 | 3) => {
                Rgba::grey(255 * (((y / 8 * 20 + x / 8) % tiles) >> (row % 2 * 8 + x % 8) & 1) as u8)
            }
            _ => Rgba::grey(if x % 8 == 0 { 0 } else { 255 }),
        });
        game.after(|| {
            cartwright_base::write_atomically(&game.folder.path().join("yard.png"), &png.to_png()).unwrap()
        })
    };
    assert_eq!(paint(Rgba::WHITE, 4)["errors"], Value::Null);
    game.play(40, Buttons::NONE);
    for (first_row, bytes) in [(Rgba::BLACK, 0xFFFF), (Rgba::WHITE, 0)] {
        assert_eq!(paint(first_row, 200)["arrival"], json!("kept_state"));
        game.play(4, Buttons::NONE);
        game.poke("rVBK", "1");
        assert_eq!(game.peek("$9000:2"), bytes);
        game.poke("rVBK", "0");
    }
}

#[test]
fn a_repainted_streamed_sprite_shows_at_once() {
    let manifest = MANIFEST.replace("[game]", "sprites.hero.stream = true\n[game]");
    let game = Game::open(&[("cartwright.toml", &manifest)]);
    let paint = |is_striped: bool| {
        let png =
            Picture::from_fn(16, 16, |x, _| if is_striped && x % 8 == 3 { Rgba::CLEAR } else { Rgba::BLACK });
        game.after(|| {
            cartwright_base::write_atomically(&game.folder.path().join("hero.png"), &png.to_png()).unwrap()
        })
    };
    assert_eq!(paint(false)["errors"], Value::Null);
    game.play(40, Buttons::NONE);
    let first_row = || game.peek(&format!("${:X}", 0x8000 + 16 * (game.peek("wObjects + 2") & !1)));
    assert_eq!(first_row(), 0xFF);
    assert_eq!(paint(true)["arrival"], json!("kept_state"));
    game.play(4, Buttons::NONE);
    assert_eq!(first_row(), 0b1110_1111);
}
