//! Terrain that is drawn in front of sprites.

use cartwright_emu::{Buttons, Console, Model, Setup};
use cartwright_gfx::Rgba;

use crate::fixture::{Game, ROOM, assert_says, on_dmg, png};
use crate::limits::with_music;
use crate::painted::{camera, game, noise, painting};
use crate::player::{Player, fastest_emulator, start};

/// The bush `*`, which can be cut, covers sprites and is not solid. The hero starts two cells to its left.
fn garden(property: &str) -> Game {
    let game = Game::top_down(&ROOM.replace("#...@....#", "#...@.*..#")).movement("walk_speed,1");
    let map = cartwright_base::Files::read(&game.files, "here.tmx".as_ref()).unwrap();
    let map = String::from_utf8_lossy(map.bytes()).replace("name='collision' value='solid|soft'", property);
    game.file("here.tmx", map).script("script on_select { change }")
}

const COVERS: &str = "name='covers_sprites' type='bool' value='true'";

/// The hero is a black square of 16 pixels. For each of its columns, `#` if the pixel in this row shows.
fn hero_row(gb: &mut Console, row: usize) -> String {
    gb.hold(Buttons::NONE);
    gb.run_ticks(3);
    let (screen, (x, y), [left, top]) = (gb.screen(), gb.hero_position(), camera(gb));
    let (x, y) = (x as usize - left as usize - 8, y as usize - top as usize - 8 + row);
    (x..x + 16).map(|x| if screen.rgb(x, y) == [0; 3] { '#' } else { '.' }).collect()
}

fn walk_to(gb: &mut Console, buttons: Buttons, has_arrived: impl Fn((i32, i32)) -> bool) {
    for _ in 0..400 {
        if has_arrived(gb.hero_position()) {
            return;
        }
        gb.play_for(1, buttons);
    }
    panic!("the hero is stuck at {:?}", gb.hero_position());
}

#[test]
fn a_tile_covers_the_hero_until_it_changes() {
    let cases = [("true", Model::Cgb), ("'only'", Model::Cgb), ("true", Model::Dmg), ("false", Model::Cgb)];
    for (colour, model) in cases {
        let mut gb = start(&garden(COVERS).with_colour(colour).rom(), Setup::new(model));
        let is_exact = model == Model::Cgb && colour != "false";
        assert_eq!(hero_row(&mut gb, 8), "################");
        gb.poke("wHero + ACTOR_SUB_X", &(16 * (96 - 6_u16)).to_le_bytes());
        // Without colour, an object goes behind once its centre is covered.
        assert_eq!(hero_row(&mut gb, 8), if is_exact { "##############.." } else { "################" });
        gb.poke("wHero + ACTOR_SUB_X", &(16 * (96 - 3_u16)).to_le_bytes());
        assert_eq!(hero_row(&mut gb, 8), "###########.....", "{colour} on {model}");
        walk_to(&mut gb, Buttons::RIGHT, |(x, _)| x >= 103);
        assert!(hero_row(&mut gb, 8).contains(".............."));
        gb.tap(Buttons::SELECT);
        assert_eq!((hero_row(&mut gb, 8).as_str(), gb.lag_frames()), ("################", 0));
    }
}

#[test]
fn a_collision_image_marks_squares_of_a_streamed_map_in_the_rom() {
    let town = painting(1024, 512, |x, y| (x / 8 + y / 8 * 16) * 5 + noise(x, y) % 5);
    let town = town.map(|pixel| if pixel == Rgba::WHITE { Rgba::grey(170) } else { pixel });
    let marks = png(128, 64, |x, y| match (x, y) {
        (25, 3..=6) => Rgba::rgb(0, 255, 0),
        (26, _) => Rgba::rgb(0, 128, 0),
        _ => Rgba::WHITE,
    });
    let colours = "collision_colours = { '#00ff00' = 'covers_sprites', '#008000' = 'solid|covers_sprites' }";
    let game = game(&town, &format!("collision = 'marks.png'\n{colours}")).file("marks.png", marks);
    let rom = game.kind("name=hero, width=16").sized("128K").with_wide_ids().rom();
    for model in [Model::Dmg, Model::Cgb] {
        let mut gb = start(&rom, Setup::new(model));
        gb.play_for(45, Buttons::RIGHT);
        assert_eq!((gb.hero_position(), camera(&gb)), ((200, 40), [120, 0]));
        assert_eq!(hero_row(&mut gb, 8), "########........", "{model}");
    }
}

#[test]
fn eight_actors_scroll_under_cover_with_music_and_miss_no_frame_on_a_dmg() {
    let marks = png(64, 64, |x, y| if (x / 3 + y / 3) % 2 == 0 { Rgba::BLACK } else { Rgba::WHITE });
    let settings =
        "song = 'tune'\ncollision = 'marks.png'\ncollision_colours = { '#000000' = 'covers_sprites' }";
    let game = with_music(game(&painting(512, 512, |x, y| x % 2 + y % 2 * 2), settings))
        .file("marks.png", marks)
        .file("movement.csv", "name,value\nwalk_speed,2")
        .script("script on_screen { repeat 8 { spawn wasp; a += 1 } }")
        .kind("name=wasp, sprite=block, width=12, height=12, speed=2, blocked_by=none")
        .kind("name=wasp, script=wait a; loop { aim; go; wait 16 }");
    let mut gb = start(&game.rom(), Setup::new(Model::Dmg).emulator(fastest_emulator()));
    gb.play_for(200, Buttons::RIGHT | Buttons::DOWN);
    assert!(gb.peek("wObjects", 72).chunks(4).any(|object| object[3] & 0x80 != 0));
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (8, 0));
}

#[test]
fn a_slip_in_the_property_is_pointed_out() {
    let refusal = |game: Game| game.try_build().unwrap_err().to_string();
    assert_says(&refusal(garden("name='covers_sprites' value='leaves'")), &["here.tmx", "`leaves`", "bool"]);
    assert_says(&refusal(garden(COVERS).on_first_engine()), &["`covers_sprites` needs engine 2", "here.tmx"]);
    let misspelt = garden("name='cover_sprites' value='true'");
    assert_says(&misspelt.warnings(), &["did you mean `covers_sprites`"]);
    assert!(on_dmg(&misspelt).rom().locate("Attributes_Load").is_err());
}
