//! Words, lists, local variables, calls and tables.

use cartwright_emu::{Buttons, Console};

use crate::fixture::{Game, ROOM, assert_says, on_dmg};
use crate::player::{Player, on_every_console};
use crate::text::tile;

fn game(script: &str) -> Game {
    Game::top_down(ROOM).script(script)
}

pub fn with_items(game: Game) -> Game {
    let fields = "name:name, title:text, price:u16, weight:i8, sort:enum(food|tool), drop:ref(kinds)=none";
    let rows = "name,title,price,weight,sort,drop\napple,Apple,10,1,food,\nkite,Red kite,700,-2,tool,hero";
    game.file("items.csv", rows).set("tables.items", &format!("file = 'items.csv'\nfields = '{fields}'"))
}

fn numbers<const N: usize>(gb: &Console, names: [&str; N]) -> [i64; N] {
    names.map(|name| gb.number(name))
}

#[test]
fn sums_stop_at_the_ends_and_a_wrong_index_touches_nothing() {
    let script = "word gold, low, before; counter bag[4]; word after, past; signed debt, deep; counter coins
        script on_boot {
            gold = 65000; gold += 1000; low = 5; low -= 9; debt = -30000; debt -= 5000; deep = 7; deep += debt
            before = 1; after = 2
            for i in 300 { bag[i] += 200; bag[i - 1] += 200 }
            a = 4; past = bag[a] + 9
            coins = gold; b = gold - 250
            coins += debt
        }";
    on_every_console_loosely(&game(script), |gb| {
        assert_eq!(numbers(gb, ["gold", "low", "debt", "deep"]), [65535, 0, -32768, -32761]);
        assert_eq!(numbers(gb, ["before", "bag[0]", "bag[3]", "after", "past"]), [1, 255, 255, 2, 9]);
        assert_eq!(gb.counter("coins"), 0);
    });
}

/// For scripts that take longer than a frame, behind the screen that is still black.
fn on_every_console_loosely(game: &Game, test: impl Fn(&mut Console)) {
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(2);
        test(gb);
    });
}

#[test]
fn a_game_has_500_words_and_counters_and_restart_clears_them() {
    let list =
        |prefix: &str, count: usize| Vec::from_iter((0..count).map(|n| format!("{prefix}{n}"))).join(", ");
    for (counters, words) in [(500, 1), (1, 500)] {
        let (counter, word) = (format!("c{}", counters - 1), format!("w{}", words - 1));
        let script = format!(
            "counter {}\nword {}
             script on_select {{ {counter} = 250; {counter} += 9; {counter} -= 1; {word} = {counter} * 100; say \"{{{counter}}} {{{word}}}\" }}
             script on_start {{ restart }}",
            list("c", counters),
            list("w", words)
        );
        let mut gb = on_dmg(&game(&script).with_text().set("cartridge", "save = 'battery'"));
        gb.tap(Buttons::SELECT);
        gb.run_ticks(15);
        assert_eq!(crate::text::lines(&gb, 2)[0], "254 25400");
        gb.tap(Buttons::A);
        gb.tap(Buttons::START);
        gb.run_ticks(30);
        assert_eq!(gb.number(&word), 0);
    }
}

#[test]
fn calls_nest_eight_deep_and_each_actor_keeps_its_own_variables_through_waits_and_a_warp() {
    let chain: String = (1..8)
        .map(|n| format!("script f{n}(n) {{ var own = n + 1; wait 1; return f{}(own) + own }}\n", n + 1))
        .collect();
    let script = format!(
        "word out[3]\n{chain}
         script f8(n) {{ wait 1; if n > 300 {{ warp cave.start; wait 2 }}; return n }}
         script count {{ out[x - 2] = f1(x * 10) }}
         script on_start {{ out[2] = f1(1000) }}"
    );
    let game = game(&script)
        .area("cave", ROOM, "")
        .kind("name=clerk, script=count")
        .object("clerk", 2, 2)
        .object("clerk", 3, 2);
    let sum = |n: i64| (1..8).map(|step| n + step).sum::<i64>() + n + 7;
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(12);
        gb.tap(Buttons::START);
        gb.run_ticks(20);
        assert_eq!(numbers(gb, ["out[0]", "out[1]", "out[2]"]), [sum(20), sum(30), sum(1000)]);
        assert!(gb.is_in("cave"));
    });
    let nine = self::game(&format!(
        "{chain} script f8(n) {{ return f9() }}\nscript f9() {{ return 1 }}\nscript on_start {{ f1(1) }}"
    ));
    assert_says(&nine.errors(), &["deeper than the limit of 8"]);
}

#[test]
fn scripts_read_tables_by_number_and_by_name() {
    let script = "word total, missing, cheap; signed weight; counter bag[length(items)], tools, which
        script on_boot {
            for item in items {
                total += items[item].price; weight += items[item].weight
                switch items[item].sort { food { cheap = items.apple.price }; else { tools += 1 } }
                if items[item].drop == hero { which += item + 1 }
                if items[item].drop == none { which += 10 }
            }
            a = 2; missing = items[a].price + 1; bag[kite] = 3
        }";
    on_every_console_loosely(&with_items(game(script)), |gb| {
        assert_eq!(numbers(gb, ["total", "weight", "cheap", "missing", "bag[1]"]), [710, -1, 10, 1, 3]);
        assert_eq!((gb.counter("tools"), gb.counter("which")), (1, 12));
    });
}

#[test]
fn a_call_after_and_or_or_runs_only_if_it_must_and_long_sums_of_words_work() {
    let script = format!(
        "word gold, sum; counter bought
         script pay(n) {{ gold -= n; return true }}
         script on_boot {{
             gold = 150
             repeat 2 {{ if gold >= 100 and pay(100) {{ bought += 1 }} }}
             if gold or pay(1) {{ bought += 10 }}
             sum = {} - 5
         }}",
        ["gold"; 30].join(" + ")
    );
    let gb = on_dmg(&game(&script));
    assert_eq!((numbers(&gb, ["gold", "sum"]), gb.counter("bought")), ([50, 1495], 11));
}

#[test]
fn the_status_bar_shows_words_entries_and_signs() {
    let status =
        "style,x,value,limit,icon\nnumber,0,gold,5,\nnumber,6,gold,3,\nnumber,10,debt,2,5\nicon,14,bag[1],,1";
    let script =
        "word gold; signed debt; counter bag[2]\nscript on_boot { gold = 40213; debt = -7; bag[1] = 2 }";
    on_every_console(&game(script).with_text().table("status", status).rom(), |gb| {
        gb.run_ticks(8);
        let tiles =
            |columns: std::ops::Range<usize>| Vec::from_iter(columns.map(|column| tile(gb, column, 16)));
        assert_eq!(
            [tiles(0..5), tiles(6..9), tiles(10..15)],
            [vec![14, 10, 12, 11, 13], vec![19; 3], vec![25, 10, 17, 0, 23]]
        );
    });
}

#[test]
fn a_script_can_ask_whether_an_actor_rises_or_falls() {
    let script = "counter up, down_\nscript watch { loop { if hero.rising { up += 1 }; if hero.falling { down_ += 1 } } }\nscript on_boot { wait 60; start watch }";
    let mut gb =
        on_dmg(&Game::side_view(ROOM).script(&script.replace("up", "rose").replace("down_", "fell")));
    gb.run_ticks(70);
    assert_eq!((gb.counter("rose"), gb.counter("fell")), (0, 0));
    gb.play_for(6, Buttons::A);
    assert!(gb.counter("rose") > 3 && gb.counter("fell") == 0);
    gb.run_ticks(60);
    assert!(gb.counter("fell") > 3);
}

#[test]
fn no_new_word_is_reserved() {
    let words = "word signed var for in switch scene move send camera spell hide show picture language slot name letters \
                 speaker dialogue rising falling moving max length to at top";
    let each = |form: &dyn Fn(&str) -> String| words.split_whitespace().map(form).collect::<String>();
    let declared =
        each(&|word| format!("counter {word}\nscript {word} {{ {word} += 2; {word} = {word} + 1 }}\n"));
    let game = game(&format!("{declared} script on_boot {{ {} }}", each(&|word| format!("{word}\n"))));
    for game in [game.clone(), game.on_first_engine()] {
        let gb = on_dmg(&game);
        assert_eq!(each(&|word| gb.counter(word).to_string()), each(&|_| "3".to_owned()));
    }
}

#[test]
fn mistakes_are_named_with_a_remedy() {
    for (statement, phrases) in [
        ("bag[4] = 1", &["`bag` has no entry 4", "main.script:3"][..]),
        ("a = bag", &["is a list", "`bag[0]`"]),
        ("gold = -1", &["cannot be stored", "`signed`"]),
        ("gold = 70000", &["0 to 65535"]),
        ("gold = gold / 0", &["divides by zero"]),
        ("gold = items[2].price", &["`items` has no entry 2"]),
        ("gold = items[0].prize", &["no column `prize`", "`price`"]),
        ("gold = items[0].title", &["holds text"]),
        ("items[0].price = 3", &["cannot change"]),
        ("give(1)", &["takes 2 values", "give(item, n)"]),
        ("gold = give(1, 2)", &["gives no value"]),
        ("gold = give", &["write `give()`"]),
        ("start give", &["takes values"]),
        ("for i in 3 { i = 0 }", &["cannot be changed"]),
        ("var n; var n", &["declared twice"]),
        ("if a { var n = 1 }; gold = n", &["no value called `n`"]),
    ] {
        let script = format!(
            "word gold; counter bag[4]\nscript give(item, n) {{ bag[item] += n }}\nscript on_boot {{ {statement} }}"
        );
        assert_says(&with_items(game(&script)).errors(), phrases);
    }
    assert_says(&game("word a1[256], a2[256], a3").errors(), &["`a3`", "limit of 1024 bytes"]);
    assert_says(&game("word gold = 5").errors(), &["in `on_boot`"]);
    let locals = Vec::from_iter((0..24).map(|n| format!("var v{n}"))).join("; ");
    let crowded = game(&format!("word a1[250], a2[250]\nscript on_boot {{ {locals}; wait 1; a1[a] = 1 }}"));
    assert_says(&crowded.errors(), &["1000 bytes of WRAM", "24 local variables"]);
    assert_says(&game("word gold").on_first_engine().errors(), &["needs engine 2", "main.script:1"]);
    assert_says(&game("script on_boot { a = b * 2 }").on_first_engine().errors(), &["needs engine 2"]);
}

#[test]
fn a_comparison_that_wrapping_can_spoil_gets_a_warning() {
    let warnings = |condition: &str| {
        game(&format!("counter coins\nscript on_boot {{ if {condition} {{ a = 1 }} }}")).warnings()
    };
    assert_says(&warnings("coins + 10 > 100"), &["wraps round past 255", "word( )"]);
    assert_says(&warnings("0 <= coins - a"), &["below 0", "signed( )"]);
    assert_says(&warnings("coins - 300 < 0"), &["below 0"]);
    assert_eq!(warnings("word(coins + 10) > 100 or coins > 90"), "");
}
