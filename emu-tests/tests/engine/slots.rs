//! Three saved games, and saves that hold words and lists.

use cartwright_emu::{Buttons, Console, Frames, Model, Rom, Setup};

use crate::fixture::{Game, ROOM, rom_of};
use crate::player::{Player, on_every_console, start};
use crate::text::lines;

const SLOTS: &str = r#"word gold; counter coins; flag rich; name player[4]
    script on_select { gold += 300; coins += 1; rich = gold > 300; player = "Ann"; player[2] = slot; save }
    script on_start { slot += 1 }"#;

fn game(script: &str) -> Game {
    Game::top_down(ROOM).set("cartridge", "save = 'battery'").script(script)
}

fn resume(rom: &Rom, battery: &[u8]) -> Console {
    start(rom, Setup::new(Model::Dmg).battery(battery).video(false))
}

/// The gold in each slot, or `None` if it is empty.
fn golds(gb: &mut Console, battery: &[u8]) -> [Option<i64>; 3] {
    gb.poke(0xA000, battery);
    [0, 1, 2].map(|slot| {
        gb.poke(gb.rom().constant("wState") + u16::from(cartwright_interface::word::STATE_SLOT), &[slot]);
        gb.poke("wNumbers1", &[0xFF; 2]);
        gb.call("Save_Load", &[], Frames(20));
        Some(gb.number("gold")).filter(|&gold| gold != 0xFFFF)
    })
}

#[test]
fn a_menu_shows_what_each_slot_holds_and_loads_the_one_that_is_taken() {
    let title = r#"script on_boot { choose { for n in 3 "{saved(n + 1, player)} {saved(n + 1, gold)} {saved(n + 1, coins)} {saved(n + 1, rich)}" if saved(n + 1) { slot = n + 1; load }; "New" {} } }"#;
    let rom = game(&format!("{SLOTS}\n{title}")).with_text().rom();
    on_every_console(&rom, |gb| {
        gb.run_ticks(3);
        let (save, next) = (Buttons::SELECT, Buttons::START);
        [Buttons::A, save, next, next, save, next, save].into_iter().for_each(|button| gb.tap(button));
        let mut gb = start(&rom, Setup::new(Model::Dmg).battery(gb.battery()));
        gb.run_ticks(3);
        assert_eq!(lines(&gb, 3), ["AnA 300 1 0", "AnC 600 2 1", "New"], "a fourth slot saves nothing");
        [Buttons::DOWN, Buttons::A].into_iter().for_each(|button| gb.tap(button));
        gb.run_ticks(3);
        assert_eq!((gb.number("gold"), gb.counter("coins"), gb.flag("rich")), (600, 2, true));
    });
}

#[test]
fn losing_power_after_any_write_leaves_every_slot_old_or_this_one_new() {
    let rom = game(&format!("{SLOTS}\nscript on_hazard {{ load }}")).rom();
    let (mut gb, mut reader) = (resume(&rom, &[0xFF; 8192]), resume(&rom, &[0xFF; 8192]));
    let (mut expected, mut gold) = ([None; 3], 0);
    // Into each empty slot, and then over used ones, when only one record is free.
    for slot in [0, 0, 1, 2, 0, 2] {
        gb.poke(gb.rom().constant("wState") + u16::from(cartwright_interface::word::STATE_SLOT), &[slot]);
        let cuts = gb.power_cuts(|gb| gb.tap(Buttons::SELECT));
        let (last, earlier) = cuts.split_last().unwrap();
        assert!(earlier.len() > 100);
        // The copy of the flags and the counters is the same at every byte.
        for (index, battery) in
            earlier.iter().enumerate().filter(|(index, _)| !(8..100).contains(index) || index % 16 == 0)
        {
            assert_eq!(golds(&mut reader, battery), expected, "write {index} to slot {slot}");
        }
        gold += 300;
        expected[usize::from(slot)] = Some(gold);
        assert_eq!(golds(&mut reader, last), expected);
    }
}

#[test]
fn a_save_of_format_1_or_2_survives_a_counter_that_becomes_a_word_and_lists_that_grow() {
    for is_wide in [false, true] {
        let (mut lock, mut battery) = (None::<Vec<u8>>, vec![0xFF; 8192]);
        let mut play = |declared: &str, statements: &str| {
            let script = format!(
                "flag met\n{declared}\nscript on_boot {{ load }}\nscript on_select {{ {statements}; save }}"
            );
            let game =
                game(&format!("{script}\nscript on_start {{ warp cave.start }}")).area("cave", ROOM, "");
            let game = lock.iter().fold(game, |game, lock| game.file("cartwright.lock", lock));
            let build = if is_wide { game.with_wide_ids() } else { game }.try_build().unwrap();
            lock = build.updated_sources.first().map(|file| file.bytes().to_vec()).or(lock.take());
            let mut gb = resume(&rom_of(&build), &battery);
            if !gb.flag("met") {
                gb.tap(Buttons::START);
            }
            gb.tap(Buttons::SELECT);
            battery = gb.battery();
            assert!(gb.flag("met") && gb.is_in("cave"));
            gb
        };
        play("counter gold", "gold = 200; met = true");
        assert_eq!(play("word gold; counter bag[2]", "gold += 500; bag[1] = 7").number("gold"), 700);
        play("signed debt; word gold; counter bag[70]", "debt = -4; bag[69] = 9");
        let gb = play("word bag[71], extra, gold; signed debt", "bag[1] += 1000");
        let found = ["gold", "debt", "bag[1]", "bag[69]", "bag[70]", "extra"].map(|name| gb.number(name));
        assert_eq!(found, [700, -4, 1007, 9, 0, 0]);
        assert_eq!(play("counter gold", "a = 1").counter("gold"), (700 % 256) as u8);
        assert!(String::from_utf8(lock.unwrap()).unwrap().contains("version 4\n"));
    }
}
