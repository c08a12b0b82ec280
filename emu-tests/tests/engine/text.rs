use cartwright_emu::{Buttons, Console, Frames, Screen};

use crate::fixture::{Game, ROOM, on_dmg};
use crate::player::{Player, on_every_console};

/// Reads the fixture's font back from one line of the screen.
pub fn read(screen: &Screen, top: usize, columns: std::ops::Range<usize>) -> String {
    let column = |x| (0..8).map(|row| u8::from(screen.shade(x, top + row) == 3) << row).sum::<u8>();
    let (mut text, mut x, mut gap) = (String::new(), columns.start, 0);
    while x < columns.end {
        if column(x) == 0xFF {
            text.extend((gap > 0 && !text.is_empty()).then_some(' '));
            text.push(column(x + 1).into());
            (x, gap) = (x + 3, 0);
        } else {
            (x, gap) = (x + 1, gap + 1);
        }
    }
    text
}

/// The lines of a box of that many.
pub fn lines(gb: &Console, count: usize) -> Vec<String> {
    (0..count).map(|line| read(&gb.screen(), 144 - 16 * (count - line), 8..152)).collect()
}

/// The fixture's interface tile at a place on the screen, counted in tiles.
pub fn tile(gb: &Console, column: usize, row: usize) -> u8 {
    let screen = gb.screen();
    (0..8).map(|bit| u8::from(screen.shade(8 * column + bit, 8 * row) == 3) << bit).sum()
}

fn game(script: &str) -> Game {
    Game::top_down(ROOM).with_text().script(script)
}

#[test]
fn text_is_typed_wrapped_and_paged_with_its_numbers() {
    let wrapped = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa bbbbbbbbbbbbbbbbbbbb";
    let script = format!(
        r#"counter coins, after
           script on_boot {{ coins = 107; a = 7; b = 40; say "{wrapped}\p{{coins}}, {{a}}, {{b}} {{signal}}"; after = 1 }}"#
    );
    on_every_console(&game(&script).rom(), |gb| {
        gb.run_ticks(5);
        assert_eq!(lines(gb, 2), ["aaaaaa", ""], "one glyph a tick");
        gb.play_for(16, Buttons::B);
        gb.run_ticks(1);
        assert_eq!(lines(gb, 2), wrapped.split(' ').collect::<Vec<_>>());
        assert_eq!(
            [tile(gb, 0, 13), tile(gb, 19, 13), tile(gb, 0, 14), tile(gb, 18, 17), tile(gb, 19, 17)],
            [1, 3, 4, 9, 8]
        );
        gb.tap(Buttons::A);
        gb.run_ticks(16);
        assert_eq!((lines(gb, 2), gb.counter("after")), (vec!["107, 7, 40 0".to_owned(), String::new()], 0));
        gb.tap(Buttons::A);
        gb.run_ticks(1);
        assert_eq!((gb.counter("after"), gb.screen().shade(80, 108)), (1, 0));
    });
}

#[test]
fn a_menu_hides_options_wraps_round_and_can_be_cancelled() {
    let script = r#"counter picked
        script on_start { choose "Well?" {
            "One" { picked = 1 }
            "Never" if picked == 99 { picked = 2 }
            "Three" { picked = 3 }
            else { picked = 4 }
        } }"#;
    on_every_console(&game(script).rom(), |gb| {
        for (buttons, picked) in [
            (&[Buttons::A][..], 1),
            (&[Buttons::UP, Buttons::A], 3),
            (&[Buttons::DOWN, Buttons::B], 4),
            (&[Buttons::A], 1),
            (&[Buttons::START], 4),
        ] {
            gb.tap(Buttons::START);
            gb.run_ticks(10);
            assert_eq!(
                (lines(gb, 3), tile(gb, 1, 14)),
                (["Well?", "One", "Three"].map(String::from).into(), 9)
            );
            buttons.iter().for_each(|&button| gb.tap(button));
            assert_eq!(gb.counter("picked"), picked);
        }
    });
}

#[test]
fn a_bubble_floats_above_its_speaker_and_leaves_no_trace() {
    let game = game("").kind(r#"name=owl, trigger=talk, event=float "Hoo-hoo!""#).object("owl", 5, 4);
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(1);
        let before = gb.screen();
        gb.tap(Buttons::A);
        gb.run_ticks(10);
        assert_eq!((read(&gb.screen(), 40, 72..96), tile(gb, 8, 4)), ("Hoo-hoo!".to_owned(), 1));
        gb.tap(Buttons::A);
        gb.run_ticks(1);
        assert_eq!(gb.screen().difference(&before), 0);
    });
}

#[test]
fn the_status_bar_shows_meters_numbers_and_icons() {
    let status = "style,x,y,value,icon,limit\nmeter,0,0,health,0,\nnumber,5,1,coins,,3\nnumber,10,0,coins,,2\nicon,15,1,keys,4,";
    let game = game("counter coins, keys \n script on_select { hero.health = 3; coins += 70; keys += 1 }");
    on_every_console(&game.table("status", status).rom(), |gb| {
        for (digits, short, key) in [([10, 17, 10], [17, 10], 25), ([11, 14, 10], [19, 19], 26)] {
            gb.tap(Buttons::SELECT);
            gb.run_ticks(5);
            assert_eq!([0, 1, 2, 3].map(|column| tile(gb, column, 16)), [20, 21, 22, 0]);
            assert_eq!([5, 6, 7].map(|column| tile(gb, column, 17)), digits);
            assert_eq!(([10, 11].map(|column| tile(gb, column, 16)), tile(gb, 15, 17)), (short, key));
        }
    });
}

#[test]
fn no_sprite_covers_a_bubble_and_those_beside_it_stay() {
    let game =
        game("script on_select { float \"Hello there you\" }").kind("name=post, sprite=block, trigger=talk");
    let mut gb = on_dmg(&game.object("post", 4, 3).object("post", 4, 1).object("post", 7, 3));
    gb.tap(Buttons::SELECT);
    gb.run_ticks(20);
    assert_eq!(read(&gb.screen(), 40, 48..96), "Hello there you");
    assert_eq!([(72, 24), (120, 56), (72, 72)].map(|(x, y)| gb.screen().shade(x, y)), [3; 3]);
    gb.tap(Buttons::A);
    gb.run_ticks(3);
    assert_eq!(gb.screen().shade(72, 56), 3);
}

#[test]
fn pasted_punctuation_takes_the_fonts_plain_form() {
    let mut gb = on_dmg(&game("script on_select { say \"It’s “so”…\u{A0}a\u{AD}b – c\" }"));
    gb.tap(Buttons::SELECT);
    gb.run_ticks(30);
    assert_eq!(lines(&gb, 2)[0], "It's \"so\"... ab - c");
}

#[test]
fn a_text_opens_quickly_after_long_ones() {
    let speech = |name: &str| -> String {
        (0..40)
            .map(|n| format!("say \"{name} {} says that it is {} by now\"\n", n * 37, n * n * 91))
            .collect()
    };
    for speakers in [&["Ann"][..], &["Ann", "Bo", "Cy", "Di"]] {
        let speeches: String = speakers.iter().map(|name| speech(name) + "wait 1\n").collect();
        let script = format!("script on_start {{ {speeches} }}\nscript on_select {{ say \"Bye\" }}");
        for button in [Buttons::SELECT, Buttons::START] {
            let mut gb = on_dmg(&game(&script));
            gb.hold(button);
            gb.run_to("Line_Open", Frames(10));
            let began = gb.frame();
            gb.run_to("Text_Type", Frames(200));
            assert!(gb.frame() - began <= 3, "{} frames", gb.frame() - began);
            gb.run_ticks(4);
            assert!(lines(&gb, 2)[0].starts_with(if button == Buttons::START { "An" } else { "By" }));
        }
    }
}

#[test]
fn many_scripts_that_end_with_a_text_return_and_end_as_others_do() {
    let names: Vec<_> = (0..20).map(|n| format!("line{n}")).collect();
    let scripts: String =
        names.iter().map(|name| format!("script {name} {{ said += 1; say \"x\" }}\n")).collect();
    let mut gb = on_dmg(&game(&format!("counter said\n{scripts}script on_select {{ {} }}", names.join(";"))));
    assert!(gb.rom().locate("Script_SayAndEnd").is_ok());
    gb.tap(Buttons::SELECT);
    (0..60).for_each(|_| gb.tap(Buttons::B));
    assert_eq!((gb.counter("said"), gb.others().len()), (20, 0));
}
