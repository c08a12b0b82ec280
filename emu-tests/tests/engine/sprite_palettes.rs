//! A game with more sprite palettes than the console holds at once.

use cartwright_emu::{Buttons, Console, Model, Setup};
use cartwright_gfx::Rgba;

use crate::fixture::{Game, ROOM, assert_says, png};
use crate::player::{Player, start};

/// The middle colour of a gem.
fn colour(gem: u8) -> Rgba {
    Rgba::rgb(16 * gem, 128, 248 - 16 * gem)
}

/// `counts` gems in `here` and in `there`, each in colours of its own. The last is a palette swap of the first.
fn gems(counts: [u8; 2]) -> Game {
    let mut game = Game::top_down(ROOM).area("there", ROOM, "");
    let last = counts[0] + counts[1] - 1;
    for gem in 0..=last {
        let shade = |y| [Rgba::rgb(248, 248, 8 * gem), colour(gem), Rgba::BLACK][y as usize / 6];
        game = if gem == last {
            game.set("palettes", &format!("swap = ['{}', '{}', '#000000']", shade(0), colour(gem)))
                .kind(&format!("name=gem{gem}, sprite=gem0, palette=swap"))
        } else {
            game.file(&format!("gem{gem}.png"), png(8, 16, |_, y| shade(y)))
                .set(&format!("sprites.gem{gem}"), &format!("image = 'gem{gem}.png'"))
                .kind(&format!("name=gem{gem}, sprite=gem{gem}"))
        };
        let (area, column) = if gem < counts[0] { ("here", gem) } else { ("there", gem - counts[0]) };
        game = game.scripted_in(area, &format!("gem{gem}"), column, 2, "");
    }
    game.file("title.png", png(160, 144, |_, _| Rgba::WHITE))
        .set("pictures.title", "image = 'title.png'")
        .script(
            "script on_select { warp there.start }
         script on_start { picture title; wait 2; picture none }",
        )
}

#[track_caller]
fn assert_shows(gb: &mut Console, gems: std::ops::Range<u8>) {
    gb.run_ticks(5);
    let shown = (0..gems.len()).map(|column| gb.screen().pixels()[40 * 160 + 16 * column + 8]);
    assert_eq!(Vec::from_iter(shown), Vec::from_iter(gems.map(|gem| colour(gem).to_rgb555())));
    assert_eq!(gb.screen().rgb(72, 72), [0; 3], "the hero is black");
}

#[test]
fn each_area_has_eight_sprite_palettes_of_its_own() {
    for game in [gems([8, 8]), gems([8, 8]).sized("64K").with_wide_ids()] {
        let mut gb = start(&game.rom(), Setup::new(Model::Cgb));
        assert_shows(&mut gb, 0..8);
        gb.tap(Buttons::SELECT);
        assert_shows(&mut gb, 8..16);
        gb.tap(Buttons::START);
        assert_shows(&mut gb, 8..16);
    }
}

#[test]
fn an_area_with_nine_is_refused_with_their_owners() {
    let error = gems([9, 2]).try_build().unwrap_err().to_string();
    assert_says(&error, &["`here` needs 9 sprite palettes", "cartwright.toml", "`gem8`", "another area"]);
}
