use std::collections::BTreeSet;

use cartwright_emu::{Buttons, Console, Model};

use crate::fixture::{Game, ROOM};
use crate::player::{Player, on_every_console};

fn in_colour(gb: &Console) -> bool {
    matches!(gb.model(), Model::Cgb | Model::Agb)
}

/// The channels of the floor, from 0 to 31.
fn floor(gb: &Console) -> [u8; 3] {
    gb.screen().rgb(30, 30).map(|channel| channel >> 3)
}

/// The floor is (24, 28, 8) in colour, and white on a DMG.
fn meadow(script: &str, filters: &str) -> Game {
    let filters = format!("name,keep,grey,red,green,blue,flicker,shade\n{filters}");
    Game::new(ROOM, "recolour = { '#ffffff' = '#c6e742' }").script(script).table("filters", &filters)
}

#[test]
fn light_and_filters_change_colours_and_shades() {
    let script = "script on_select { fade -8 } \n script on_start { light = 0; filter sepia }";
    on_every_console(&meadow(script, "sepia,0.25,0.75,4,0,-20,0,-16").rom(), |gb| {
        // The floor's brightness is 22, so sepia is 6 + 16.5 + 4, 7 + 16.5, and 2 + 16.5 - 20.
        for (buttons, colour, shade) in [
            (Buttons::NONE, [24, 28, 8], 0),
            (Buttons::SELECT, [16, 20, 0], 1),
            (Buttons::START, [26, 23, 0], 2),
        ] {
            gb.tap(buttons);
            gb.run_ticks(2);
            if in_colour(gb) {
                assert_eq!(floor(gb), colour, "{buttons:?}");
            } else {
                assert_eq!(gb.screen().shade(30, 30), shade, "{buttons:?}");
            }
        }
    });
}

#[test]
fn inverted_sprites_keep_a_dark_grey_middle_shade() {
    for (shades, inverted) in [("[0, 1, 3]", [3, 2, 0]), ("[0, 2, 3]", [3, 2, 0]), ("[1, 2, 3]", [3, 2, 1])] {
        let rom = Game::top_down(ROOM).set("game", &format!("sprite_shades = {shades}")).rom();
        let mut gb = Console::boot(&rom, Model::Dmg);
        gb.run_ticks(20);
        assert_eq!([1, 2, 3].map(|colour| gb.byte("rOBP1") >> (2 * colour) & 3), inverted, "{shades}");
    }
}

#[test]
fn an_old_film_flickers() {
    on_every_console(&meadow("script on_boot { filter film }", "film,0,1,0,0,0,7,0").rom(), |gb| {
        let seen = (0..24).map(|_| {
            gb.run_ticks(1);
            floor(gb)
        });
        assert!(seen.skip(2).collect::<BTreeSet<_>>().len() > 1);
    });
}

#[test]
fn a_flash_whitens_the_walls_and_a_shake_moves_them() {
    on_every_console(&meadow("script on_select { flash_screen; shake = 6 }", "").rom(), |gb| {
        gb.play_for(1, Buttons::SELECT);
        let mut seen = Vec::new();
        for _ in 0..20 {
            gb.run(cartwright_emu::Frames(1));
            let screen = gb.screen();
            let wall_width = (0..20).take_while(|&x| screen.rgb(x, 100) == screen.rgb(0, 100)).count();
            seen.push((screen.shade(0, 100), wall_width));
        }
        assert!(seen[0].0 == 0 && seen.contains(&(3, 14)) && seen[19] == (3, 16), "{seen:?}");
    });
}
