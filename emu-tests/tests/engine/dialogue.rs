//! Rich text: speakers, boxes, pace, long menus and spelt names.

use cartwright_emu::{Buttons, Console, Frames};

use crate::fixture::{Game, ROOM, assert_says, grey, on_dmg, png};
use crate::numbers::with_items;
use crate::player::{Player, on_every_console};
use crate::text::{lines, read, tile};

fn game(script: &str) -> Game {
    Game::top_down(ROOM).with_text().script(script)
}

fn face(x: u32, y: u32) -> usize {
    ((x * x + 3 * y + x / 8 * y) % 4) as usize
}

fn open(gb: &mut Console, ticks: u32) {
    gb.tap(Buttons::START);
    gb.run_ticks(ticks);
}

#[test]
fn a_speaker_has_a_portrait_and_a_name_that_stay_from_page_to_page() {
    let script = r#"speaker gran "Gran" 1 line
        script on_start { say gran "One"; say gran "Two"; say "Plain" }"#;
    let game = game(script)
        .file("gran.png", png(32, 32, |x, y| grey(face(x, y))))
        .set("portraits", "gran = 'gran.png'");
    on_every_console(&game.rom(), |gb| {
        open(gb, 8);
        for page in ["One", "Two"] {
            let screen = gb.screen();
            assert!((0..32 * 32).all(|at| usize::from(screen.shade(8 + at % 32, 96 + at / 32))
                == face(at as u32 % 32, at as u32 / 32)));
            assert_eq!((screen.shade(48, 96), read(&screen, 112, 48..152)), (2, page.to_owned()));
            gb.tap(Buttons::A);
            gb.run_ticks(8);
        }
        assert_eq!(lines(gb, 2), ["Plain", ""]);
    });
}

#[test]
fn a_box_at_the_top_leaves_the_world_its_sprites_and_the_status_bar_below_it() {
    let wide = "################\n#..............#\n#..............#\n#..............#\n#..............#\n#........@.....#\n#..............#\n################";
    let game =
        Game::new(wide, "camera = 'scroll'").with_text().table("status", "style,x,value\nnumber,1,health");
    on_every_console(&game.script(r#"script on_start { say top "Up\nhere" }"#).rom(), |gb| {
        gb.run_ticks(3);
        let before = gb.screen();
        open(gb, 10);
        let screen = gb.screen();
        assert_eq!([read(&screen, 8, 8..152), read(&screen, 24, 8..152)], ["Up", "here"]);
        assert_eq!([tile(gb, 0, 0), tile(gb, 19, 4)], [1, 8]);
        assert!(
            (40 * 160..144 * 160)
                .all(|at| screen.shade(at % 160, at / 160) == before.shade(at % 160, at / 160))
        );
        gb.tap(Buttons::A);
        gb.run_ticks(2);
        assert!(gb.screen() == before);
    });
}

#[test]
fn four_full_lines_show_and_the_status_bar_gets_its_digits_back() {
    let full = ["a", "b", "c", "d"].map(|letter| letter.repeat(45));
    let game = game(&format!("script on_start {{ say 4 lines \"{{speed 0}}{}\" }}", full.join(" ")));
    on_every_console(&game.table("status", "style,x,value\nnumber,1,health").rom(), |gb| {
        gb.run_ticks(3);
        let before = gb.screen();
        open(gb, 2);
        assert_eq!(lines(gb, 4), full);
        gb.tap(Buttons::A);
        gb.run_ticks(2);
        assert!(gb.screen() == before);
    });
}

#[test]
fn a_text_pauses_changes_its_pace_and_its_font_and_shows_any_value() {
    let script = r#"word gold; signed debt
        script on_start { gold = 60001; debt = -305; say "a{pause 20}b{speed 10}cd{speed 0} {font odd}e{font none}e {gold} {debt} {gold / 7}" }"#;
    // In this font, `e` is the main font's `z`.
    let game =
        game(script).set("fonts.odd", &format!("image = 'font.png'\ncharacters = '{}e'", " ".repeat(90)));
    on_every_console(&game.rom(), |gb| {
        open(gb, 15);
        assert_eq!(lines(gb, 2)[0], "a");
        gb.run_ticks(12);
        assert_eq!(lines(gb, 2)[0], "abc");
        gb.run_ticks(20);
        assert_eq!(lines(gb, 2)[0], "abcd ze 60001 -305 8571");
    });
}

/// The options of a box with this many lines, the first of which is its prompt, and which has the cursor.
fn menu(gb: &Console, count: usize) -> (Vec<String>, usize) {
    let top = |line: usize| 144 - 16 * (count - line);
    let cursor = (1..count).position(|line| tile(gb, 1, top(line) / 8) == 9).unwrap();
    ((1..count).map(|line| read(&gb.screen(), top(line), 16..152)).collect(), cursor)
}

#[test]
fn a_long_menu_scrolls_wraps_round_and_gives_the_entry_that_was_taken() {
    let script = r#"word picked
        script on_start { choose "Which?" { "First" { picked = 1 }; for n in 100 "No. {n}" if n % 2 { picked = n + 1000 }; else { picked = 2 } } }"#;
    on_every_console(&game(script).rom(), |gb| {
        let press = |gb: &mut Console, button, times| {
            (0..times).for_each(|_| gb.tap(button));
            gb.run_ticks(1);
            let (options, cursor) = menu(gb, 6);
            (options.join(",").replace("No. ", ""), cursor)
        };
        open(gb, 10);
        assert_eq!(press(gb, Buttons::DOWN, 4), ("First,1,3,5,7".into(), 4));
        assert_eq!(press(gb, Buttons::DOWN, 3), ("5,7,9,11,13".into(), 4));
        assert_eq!(press(gb, Buttons::UP, 6), ("1,3,5,7,9".into(), 0));
        assert_eq!(press(gb, Buttons::UP, 3), ("91,93,95,97,99".into(), 3));
        gb.tap(Buttons::A);
        assert_eq!(gb.number("picked"), 1097);
        open(gb, 10);
        gb.tap(Buttons::B);
        assert_eq!(gb.number("picked"), 2);
    });
}

#[test]
fn a_menu_that_outgrows_six_options_needs_nothing_more() {
    let options: String = (1..=9).map(|n| format!("\"Option {n}\" {{ picked = {n} }}\n")).collect();
    let game = game(&format!("counter picked\nscript on_start {{ choose {{ {options} }} }}"));
    let mut gb = on_dmg(&game);
    open(&mut gb, 3);
    [Buttons::UP, Buttons::UP, Buttons::A].into_iter().for_each(|button| gb.tap(button));
    assert_eq!(gb.counter("picked"), 8);
    assert_says(&game.on_first_engine().errors(), &["limit of 6 options"]);
}

#[test]
fn a_shop_lists_a_table_with_prices_at_the_right_and_a_row_that_it_lacks_is_empty() {
    let script = r#"script on_start {
        choose "Buy" { for n in items "{items[n].title}\t{items[n].price}" { say "{items[n].title}"; say "<{items[n + 1].title}>" } } }"#;
    on_every_console(&with_items(game(script)).rom(), |gb| {
        open(gb, 6);
        assert_eq!(menu(gb, 3), (vec!["Apple 10".into(), "Red kite 700".into()], 0));
        assert_eq!(read(&gb.screen(), 128, 136..152), "700");
        gb.tap(Buttons::DOWN);
        for said in ["Red kite", "<>"] {
            gb.tap(Buttons::A);
            gb.run_ticks(12);
            assert_eq!(lines(gb, 2)[0], said);
        }
    });
}

#[test]
fn the_player_spells_a_name_that_later_texts_show() {
    let script = r#"name player[3]; letters "ABC"; speaker me "{player}"
        script on_start { spell player "Name?"; say "Hi {player}!" }
        script on_select { player = "CA"; float "{player}" }"#;
    on_every_console(&game(script).rom(), |gb| {
        open(gb, 8);
        let (a, up, down) = (Buttons::A, Buttons::UP, Buttons::DOWN);
        [Buttons::B, up, a, down, down, a, Buttons::B, a, up].into_iter().for_each(|button| gb.tap(button));
        gb.run_ticks(1);
        assert_eq!(lines(gb, 2), ["Name?", "CBA"]);
        gb.tap(a);
        gb.run_ticks(10);
        assert_eq!(lines(gb, 2)[0], "Hi CBA!");
        gb.tap(a);
        gb.tap(Buttons::SELECT);
        gb.run(Frames(20));
        assert_eq!(read(&gb.screen(), 40, 32..112), "CA");
    });
}

#[test]
fn mistakes_in_texts_are_named() {
    for (statement, phrases) in [
        (r#"say grn "Hi""#, &["no speaker, portrait or font called `grn`"][..]),
        (r#"say 5 lines "Hi""#, &["1 to 4"]),
        (r#"say "{pause 0}""#, &["1 to 255"]),
        (r#"say "{font big}a""#, &["no font called `big`", "[fonts.big]"]),
        (r#"say "One" or "Many""#, &["no number to choose it by"]),
        (r#"say "{1 +}""#, &["is not a value", "main.script:2"]),
        (r#"choose { for n in 256 "a" {} }"#, &["1 to 255"]),
        (r#"choose { "a" if slow() {} }"#, &["calls a script that waits"]),
        (r#"spell coins "a""#, &["cannot hold letters"]),
        (r#"player = "x1""#, &["cannot hold this text"]),
    ] {
        let script = format!(
            "counter coins; name player[4]; script slow() {{ wait 1; return 1 }}\nscript on_start {{ {statement} }}"
        );
        assert_says(&game(&script).errors(), phrases);
    }
    let large = game("").file("a.png", png(40, 8, |_, _| grey(0))).set("portraits", "a = 'a.png'");
    assert_says(&large.errors(), &["40x8", "at most 32x32", "a.png"]);
}
