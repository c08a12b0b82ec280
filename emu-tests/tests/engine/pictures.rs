//! Full-screen pictures.

use std::collections::HashSet;

use cartwright_base::SourceFile;
use cartwright_emu::{Buttons, Console, Frames, Model, Screen, Setup};
use cartwright_gfx::Rgba;

use crate::fixture::{Game, ROOM, assert_says, grey, on_dmg, png, rom_of};
use crate::player::{Player, on_every_console, start};
use crate::text::lines;

/// A shade in noise that no two squares share. Each seed gives another picture.
fn noise(seed: u32, x: u32, y: u32) -> usize {
    let mixed = (x + 160 * y + 23_040 * seed).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 30) as usize
}

fn in_shades(seed: u32) -> Vec<u8> {
    png(160, 144, |x, y| grey(noise(seed, x, y)))
}

/// The same noise, with the palette changing from square to square in the top half, and rarely in the other.
fn in_colours(palettes: u32) -> Vec<u8> {
    png(160, 144, |x, y| {
        let palette = (if y < 72 { x / 8 + y / 8 } else { y / 32 } % palettes) as u8;
        let level = 224 - 64 * noise(0, x, y) as u8;
        Rgba::rgb(level - 8 * (palette & 1), level - 4 * (palette & 2), level - 2 * (palette & 4))
    })
}

/// Unlike noise, these are worth compressing.
fn rings() -> Vec<u8> {
    png(160, 144, |x, y| grey(((x * x + 2 * y * y) / 900 % 4) as usize))
}

fn screen_of(png: Vec<u8>) -> Screen {
    Screen::from_png(&SourceFile::new("expected.png", png)).unwrap()
}

impl Game {
    fn picture(self, name: &str, png: Vec<u8>) -> Self {
        self.file(&format!("{name}.png"), png)
            .set(&format!("pictures.{name}"), &format!("image = '{name}.png'"))
    }

    fn without_colour(mut self) -> Self {
        self.sections.insert("cartridge".to_owned(), "title = 'TEST'\n".to_owned());
        self
    }
}

/// Presses a button, and waits for what that starts to be on the screen.
fn press(gb: &mut Console, button: Buttons) {
    gb.tap(button);
    gb.run_ticks(2);
}

#[track_caller]
fn assert_shows(gb: &Console, expected: &Screen) {
    assert_eq!(gb.screen().difference(expected), 0, "pixels differ");
}

#[test]
fn a_game_opens_on_360_different_tiles_which_outlast_text_menus_and_fades() {
    let square =
        |n: u32| Vec::from_iter((0..64).map(|at| noise(1, n % 20 * 8 + at % 8, n / 20 * 8 + at / 8)));
    assert_eq!((0..360).map(square).collect::<HashSet<_>>().len(), 360);

    // This menu takes all of the text's tiles, and rises past the line at which the picture's tiles change.
    let options: String =
        "abcdef".chars().map(|c| format!("\"{}\" {{}}\n", c.to_string().repeat(24))).collect();
    let script = format!(
        "script on_boot {{
             picture title
             music tune
             wait until pressed & button_start
             choose {{ {options} }}
             wait until pressed & button_start
             float \"up\"
             fade 32; fade 0
             wait until pressed & button_start
             picture none
         }}
         script on_start {{ say \"not now\" }}"
    );
    let game = Game::top_down(ROOM).with_text().picture("title", in_shades(1)).script(&script);
    let song = include_bytes!("../../../compat/0.1.0/tallow/assets/music/boss.song");
    let game = game.file("tune.song", song).set("songs", "tune = 'tune.song'");
    let title = screen_of(in_shades(1));
    let room = on_dmg(&Game::top_down(ROOM)).screen();
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(2);
        assert_shows(gb, &title);
        assert_ne!(gb.byte(0xFF26) & 0x0F, 0, "a channel is sounding");
        gb.tap(Buttons::START);
        gb.run_ticks(40);
        assert_eq!(lines(gb, 6)[5], "f".repeat(24));
        assert_eq!(gb.screen().pixels()[..160 * 40], title.pixels()[..160 * 40]);
        press(gb, Buttons::A);
        assert_shows(gb, &title);

        gb.tap(Buttons::START);
        gb.run_ticks(4);
        assert_eq!(lines(gb, 1), ["up"]);
        assert_eq!(gb.screen().pixels()[..160 * 120], title.pixels()[..160 * 120]);
        gb.hold(Buttons::A);
        gb.run_until(Frames(30), |gb| gb.screen().pixels().iter().all(|&pixel| pixel == 0x7FFF));
        gb.release();
        gb.run_ticks(3);
        assert_shows(gb, &title);

        press(gb, Buttons::START);
        if gb.model() == Model::Dmg {
            assert_shows(gb, &room);
        }
    });
}

#[test]
fn no_frame_before_the_opening_picture_shows_anything_else() {
    let game = Game::top_down(ROOM).picture("title", in_shades(1)).script("script on_boot { picture title }");
    let (rom, title) = (game.rom(), screen_of(in_shades(1)));
    for model in [Model::Dmg, Model::Cgb] {
        let mut gb = Console::boot(&rom, model);
        gb.run_to("Frame_Start", Frames(300));
        gb.run(Frames(2));
        gb.run_until(Frames(100), |gb| {
            // In any light, the pixels that are black in the picture are as dark as any others on their line.
            let screen = gb.screen();
            for (shown, painted) in screen.pixels().chunks(160).zip(title.pixels().chunks(160)) {
                let darkest = shown.iter().min().unwrap();
                assert!(shown.iter().zip(painted).all(|(shown, &painted)| painted != 0 || shown == darkest));
            }
            screen == title
        });
    }
}

/// An area of several pages of cells, with a status bar, a tint, a cell that changes and an actor that walks.
fn busy_game() -> Game {
    let mut rows = vec![".".repeat(40); 16];
    rows[14].replace_range(32..36, "*:@~");
    let script = "counter rounds
        script on_screen { loop { rounds += 1 } }
        script on_select { picture one; wait until pressed; picture two; wait until pressed; picture none }
        script on_start { picture one; wait 2; retry }";
    Game::new(&rows.join("\n"), "camera = 'scroll'\nfilter = 'dusk'")
        .table("filters", "name,red,shade\ndusk,-8,-8")
        .picture("one", rings())
        .picture("two", in_colours(7))
        .script(script)
        .kind("name=digger, sprite=block, script=change; vanish")
        .kind("name=walker, sprite=block, speed=0.25, script=dir = up; go")
        .object("digger", 32, 14)
        .object("walker", 36, 14)
}

fn carries_on_after_two_pictures(gb: &mut Console) {
    let state =
        |gb: &Console| (gb.exact_position(gb.only("walker")), gb.hero_position(), gb.counter("rounds"));
    let map = |gb: &Console| gb.peek("wMap", 40 * 16);
    gb.run_ticks(4);
    // The walker is to the right of this.
    let scenery =
        |gb: &Console| Vec::from_iter(gb.screen().pixels().chunks(160).map(|row| row[..96].to_vec()));
    let (cells, before) = (map(gb), scenery(gb));
    assert_eq!(cells[14 * 40 + 32], cells[0], "the cell has changed");

    press(gb, Buttons::SELECT);
    let paused = state(gb);
    assert_shows(gb, &screen_of(rings()));
    gb.play_for(3, Buttons::LEFT);
    assert_shows(gb, &screen_of(if gb.byte("hIsColour") != 0 { in_colours(7) } else { in_shades(0) }));
    gb.run_ticks(1);
    assert_eq!(state(gb), paused);

    press(gb, Buttons::A);
    let (walker, hero, rounds) = state(gb);
    assert!((1..=16).contains(&(paused.0.1 - walker.1)) && (1..=4).contains(&(rounds - paused.2)));
    assert!(hero == paused.1 && map(gb) == cells && scenery(gb) == before);
    assert_eq!(gb.others().len(), 2, "the digger stays away");

    // Leaving the screen takes the picture away, and `retry` keeps the changed cells as it always does.
    gb.poke(gb.rom().constant("wMap") + 1, &[cells[14 * 40 + 33]]);
    press(gb, Buttons::START);
    gb.run_ticks(4);
    assert_ne!(map(gb)[1], map(gb)[0]);
    assert!(scenery(gb) == before);
}

#[test]
fn the_world_waits_behind_pictures_in_shades_and_colours_and_then_carries_on() {
    on_every_console(&busy_game().rom(), carries_on_after_two_pictures);
}

#[test]
fn pictures_work_in_banked_cartridges_and_with_wide_ids_and_more_than_255_assets() {
    let data: String = (0..260).map(|number| format!("file_{number} = 'byte.bin'\n")).collect();
    let game = busy_game().with_wide_ids().sized("128K").file("byte.bin", [0]).set("data", &data);
    carries_on_after_two_pictures(&mut start(&game.rom(), Setup::new(Model::Cgb)));
    carries_on_after_two_pictures(&mut on_dmg(&busy_game().sized("64K")));
}

#[test]
fn pictures_work_in_a_full_cartridge_whose_decoder_needs_the_scratch_space() {
    let padded = |bytes: usize| {
        let padding = format!("SECTION \"game/padding\", ROM0\nds {bytes}");
        busy_game().set("build", "keep = ['game/']").assembly(&padding).try_build().unwrap()
    };
    let mut gb = start(&rom_of(&padded(padded(0).budget.free - 60)), Setup::new(Model::Dmg));
    let before = gb.save_state();
    gb.hold(Buttons::SELECT);
    gb.run_to("Unpack_Tiles", Frames(30));
    gb.release();
    gb.load_state(&before);
    carries_on_after_two_pictures(&mut gb);
}

#[test]
fn a_picture_outlasts_an_event_and_start_is_heard_only_once_that_has_ended() {
    let game = Game::top_down(ROOM)
        .without_colour()
        .picture("map", in_shades(2))
        .script("counter ticks, starts\nscript on_start { starts += 1; picture none }")
        .kind("name=sign, sprite=block, trigger=enter, script=loop { ticks += 1 }, event=picture map; wait 8")
        .object("sign", 5, 4);
    let mut gb = on_dmg(&game);
    gb.hold(Buttons::RIGHT);
    gb.run_until(Frames(60), |gb| gb.byte("hPicture") != 0);
    gb.release();
    let ticks = gb.counter("ticks");
    gb.run_ticks(1);
    gb.tap(Buttons::START);
    gb.run_ticks(10);
    assert_shows(&gb, &screen_of(in_shades(2)));
    assert_eq!((gb.counter("starts"), gb.counter("ticks")), (0, ticks));
    press(&mut gb, Buttons::START);
    assert!(gb.counter("starts") == 1 && gb.counter("ticks") > ticks);
}

#[test]
fn a_picture_that_a_new_screen_asks_for_waits_for_the_slide() {
    let mut rows = vec![".".repeat(20); 8];
    rows[3].replace_range(9..13, "@.#~");
    let plain = Game::top_down(&rows.join("\n"));
    let script = "script on_screen { if hero.x > 9 { picture map; wait until pressed; picture none } }";
    let game = plain.clone().picture("map", in_shades(2)).script(script);
    let [mut plain, mut gb] = [plain, game].map(|game| on_dmg(&game));
    for gb in [&mut plain, &mut gb] {
        gb.hold(Buttons::RIGHT);
        gb.run_to("World_BeginScreen", Frames(60));
        gb.release();
        gb.run_ticks(4);
    }
    assert_shows(&gb, &screen_of(in_shades(2)));
    press(&mut gb, Buttons::A);
    gb.run_ticks(8);
    plain.run_ticks(8);
    assert_shows(&gb, &plain.screen());
}

#[test]
fn picture_is_no_reserved_word_and_one_that_no_script_shows_costs_nothing() {
    let plain = Game::top_down(ROOM)
        .script("counter picture\nscript picture { picture += 3 }\nscript on_boot { picture }");
    assert_eq!(on_dmg(&plain).counter("picture"), 3);
    let [without, with] =
        [plain.clone(), plain.picture("spare", in_shades(1))].map(|game| game.try_build().unwrap());
    assert_eq!(without.budget.used, with.budget.used);
    assert!(!with.sym.contains("Picture"));

    let both = Game::top_down(ROOM).picture("picture", in_shades(1));
    let mut gb = on_dmg(&both.script("script picture { picture picture }\nscript on_boot { picture }"));
    gb.run_ticks(2);
    assert_shows(&gb, &screen_of(in_shades(1)));
}

#[test]
fn each_fault_names_its_place_and_a_remedy() {
    let showing = |png| Game::top_down(ROOM).picture("title", png).script("script on_boot { picture title }");
    let good = || showing(in_shades(1));
    let fifth_shade = |x, y| if (x, y) == (17, 9) { Rgba::rgb(200, 0, 0) } else { grey(noise(1, x, y)) };
    let cases: [(Game, &[&str]); 7] = [
        (showing(png(160, 128, |_, _| grey(0))), &["160x128 pixels", "title.png", "crop it"]),
        (showing(png(160, 144, fifth_shade)), &["5 colours", "title.png", "(16, 8)"]),
        (showing(in_colours(8)), &["needs 8 palettes", "title.png", "repaint"]),
        (showing(in_colours(2)).without_colour(), &["four shades", "title.png", "color = true"]),
        (good().set("pictures.lost", "image = 'lost.png'"), &["lost.png", "cartwright.toml:"]),
        (
            good().file("main.script", "script on_boot { picture titel }"),
            &["no picture `titel`", "main.script:1", "`title`"],
        ),
        (good().file("main.script", "script on_boot { picture }"), &["main.script:1", "`picture NAME`"]),
    ];
    for (game, phrases) in cases {
        assert_says(&game.try_build().unwrap_err().to_string(), phrases);
    }
}

#[test]
fn the_first_engine_refuses_pictures() {
    let game = Game::top_down(ROOM).picture("title", in_shades(1)).script("script on_boot { picture title }");
    let refusal = game.on_first_engine().try_build().unwrap_err().to_string();
    assert_says(&refusal, &["`picture` needs engine 2", "main.script:1"]);
}
