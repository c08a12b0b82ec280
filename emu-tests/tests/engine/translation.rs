//! Several languages, plural forms, and fonts with tall glyphs.

use std::fmt::Write;

use cartwright_emu::{Buttons, Console};

use crate::fixture::{Game, ROOM, assert_says, grey, on_dmg, png};
use crate::numbers::with_items;
use crate::player::{Player, on_every_console};
use crate::text::lines;

const POLISH: &str = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";

fn game(script: &str, code: &str, entries: &str) -> Game {
    let header = format!(
        "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n\"Plural-Forms: {POLISH}\\n\"\n\n"
    );
    let game =
        Game::top_down(ROOM).with_text().script(script).set("languages", &format!("{code} = '{code}.po'"));
    game.file(&format!("{code}.po"), format!("\u{FEFF}{header}{entries}").replace('\n', "\r\n"))
}

/// The first line of the next text.
fn next(gb: &mut Console, button: Buttons) -> String {
    gb.tap(button);
    gb.run_ticks(20);
    lines(gb, 2).remove(0)
}

#[test]
fn a_script_chooses_the_language_and_each_count_takes_its_form() {
    let script = r#"word count
        script on_select { language = pl }
        script on_start { say "One cat" or "{count} cats"; say "{a} of {items[a + 1].title}"; say top "Left" }"#;
    let entries = "msgid \"One cat\"\nmsgid_plural \"{count} cats\"\nmsgstr[0] \"Kot\"\nmsgstr[1] \"{count} koty\"\nmsgstr[2] \"{ Count } kotow\"\n\n\
                   msgid \"{a} of {items[a + 1].title}\"\nmsgstr \"{items[a+1].title}: {a}\"\n\nmsgid \"Red kite\"\nmsgstr \"Latawiec\"\n";
    let game = with_items(game(&script.replace("top ", ""), "pl", entries));
    assert_says(&game.warnings(), &["2 texts have no `pl` translation", "pl.po"]);
    let mut gb = on_dmg(&game);
    let say = |gb: &mut Console, count: u16| {
        gb.poke("wNumbers1", &count.to_le_bytes());
        let said = [next(gb, Buttons::START), next(gb, Buttons::A), next(gb, Buttons::A)];
        gb.tap(Buttons::A);
        said
    };
    assert_eq!(say(&mut gb, 1), ["One cat", "0 of Red kite", "Left"]);
    assert_eq!(say(&mut gb, 301)[0], "301 cats");
    gb.tap(Buttons::SELECT);
    assert_eq!(say(&mut gb, 1), ["Kot", "Latawiec: 0", "Left"]);
    for (count, form) in [(0, "kotow"), (3, "koty"), (112, "kotow"), (201, "kotow"), (65522, "koty")] {
        assert_eq!(say(&mut gb, count)[0], format!("{count} {form}"));
    }
}

#[test]
fn a_fault_in_a_translation_is_shown_in_its_file() {
    let script = r#"counter coins
        script on_start { choose "{coins} coins" { "Yes" {} } }"#;
    let long = "w".repeat(50);
    for (source, translation, phrase) in [
        ("{coins} coins", "Geld", "has lost `{coins}`"),
        ("{coins} coins", "{coins} {gold}", "`{gold}`, which the text lacks"),
        ("{coins} coins", &format!("{{coins}} {long}"), "pixels wide"),
        ("Yes", &"ja ".repeat(20), "shorten it to one line"),
        ("Yes", "Jä", "no glyph for `ä`"),
    ] {
        let errors = game(script, "de", &format!("msgid \"{source}\"\nmsgstr \"{translation}\"\n")).errors();
        assert_says(&errors, &[phrase, "de.po:7"]);
    }
    assert_says(&game("script on_start { language = fr }", "de", "").errors(), &["no language `fr`"]);
}

const FIRST_KANJI: u32 = 0x4E00;
const SIDE: usize = 16;

/// Noise that is each character's own, with the last column blank.
fn row_of(character: char, row: usize) -> u16 {
    (fastrand::Rng::with_seed(u64::from(character) << 8 | row as u64).u16(..) | 0x8002) & 0xFFFE
}

fn bdf(characters: impl Iterator<Item = char>) -> String {
    let glyph = |character: char| {
        let rows: String = (0..SIDE).map(|row| format!("{:04X}\n", row_of(character, row))).collect();
        let code = u32::from(character);
        format!(
            "STARTCHAR U+{code:04X}\nENCODING {code}\nSWIDTH 1000 0\nDWIDTH 16 0\nBBX 16 16 0 -2\nBITMAP\n{rows}ENDCHAR\n"
        )
    };
    let glyphs: Vec<_> = characters.map(glyph).collect();
    format!(
        "STARTFONT 2.1\nFONT noise\nSIZE 16 75 75\nFONTBOUNDINGBOX 16 16 0 -2\nSTARTPROPERTIES 3\nFONT_ASCENT 14\nFONT_DESCENT 2\n\
         CHARSET_REGISTRY \"ISO10646\"\nENDPROPERTIES\nCHARS {}\n{}ENDFONT\n",
        glyphs.len(),
        glyphs.concat()
    )
}

fn kanji(count: u32) -> impl Iterator<Item = char> {
    (FIRST_KANJI..FIRST_KANJI + count).filter_map(char::from_u32)
}

fn japanese(script: &str, entries: &str) -> Game {
    game(script, "ja", entries)
        .file("ja.bdf", bdf(kanji(3000).chain("。「」".chars())))
        .set("fonts.ja", "file = 'ja.bdf'")
}

/// From pixel `left` of the line whose top is `top`, to the end of the box.
#[track_caller]
fn assert_line(gb: &Console, (left, top): (usize, usize), line: &[char]) {
    let screen = gb.screen();
    for (x, y) in (0..152 - left).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let is_ink =
            line.get(x / SIDE).is_some_and(|&character| row_of(character, y) << (x % SIDE) & 0x8000 != 0);
        assert_eq!(
            screen.shade(left + x, top + y),
            3 * u8::from(is_ink),
            "pixel ({x}, {y}) of {}",
            String::from_iter(line)
        );
    }
}

#[test]
fn a_japanese_text_of_600_different_glyphs_matches_its_font() {
    let text: Vec<_> = kanji(600).collect();
    let script = r#"script on_start { language = ja; say "Long" }"#;
    let game =
        japanese(script, &format!("msgid \"Long\"\nmsgstr \"{{speed 0}}{}\"\n", String::from_iter(&text)))
            .sized("64K");
    let used = |game: &Game| game.try_build().unwrap().budget.used;
    let added = used(&game) - used(&japanese(script, "").sized("64K"));
    assert!(
        added < 600 * 36,
        "of the font's 3,000 glyphs, only these are stored, but they take {added} bytes"
    );
    let mut gb = on_dmg(&game);
    gb.tap(Buttons::START);
    for page in text.chunks(16) {
        gb.run_ticks(2);
        page.chunks(8).zip([104, 120]).for_each(|(line, top)| assert_line(&gb, (8, top), line));
        gb.tap(Buttons::A);
    }
}

#[test]
fn japanese_wraps_by_the_unicode_rules_over_a_picture_too_and_its_menus_scroll() {
    let [k, l, m] = [0, 1, 2].map(|index| kanji(3).nth(index).unwrap());
    // Neither may a full stop begin a line, nor an opening bracket end one.
    let (first, second) = (vec![k; 7], [vec![l, '。'], vec![k; 5]].concat());
    let mut entries = format!(
        "msgid \"Text\"\nmsgstr \"{}{}「{m}」\"\n",
        String::from_iter(&first),
        String::from_iter(&second)
    );
    let mut options = String::new();
    for (index, character) in kanji(8).enumerate() {
        write!(entries, "\nmsgid \"o{index}\"\nmsgstr \"{}\"\n", character.to_string().repeat(4)).unwrap();
        writeln!(options, "\"o{index}\" {{}}").unwrap();
    }
    let script = format!(
        "script on_start {{ language = ja; picture p; wait 9; say \"Text\"; wait 9; picture none; choose {{ {options} }} }}"
    );
    let picture = png(160, 144, |x, y| grey(((x * x + y * y) / 64 % 4) as usize));
    let game = japanese(&script, &entries).file("p.png", picture).set("pictures.p", "image = 'p.png'");
    on_every_console(&game.rom(), |gb| {
        gb.tap(Buttons::START);
        gb.run_ticks(4);
        let before = gb.screen();
        gb.run_ticks(30);
        assert_line(gb, (8, 104), &first);
        assert_line(gb, (8, 120), &second);
        gb.tap(Buttons::A);
        gb.run_ticks(6);
        assert_line(gb, (8, 104), &['「', m, '」']);
        gb.tap(Buttons::A);
        gb.run_ticks(2);
        assert!(gb.screen() == before);
        gb.run_ticks(12);
        (0..6).for_each(|_| gb.tap(Buttons::DOWN));
        gb.run_ticks(1);
        kanji(7)
            .skip(3)
            .zip((72..).step_by(16))
            .for_each(|(character, top)| assert_line(gb, (16, top), &[character; 4]));
    });
}
