//! Repainting a full-screen picture while it shows.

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
