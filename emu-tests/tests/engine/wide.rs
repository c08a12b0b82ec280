//! Flags, kinds, areas, scripts, texts and assets past what a byte can number.

use cartwright_emu::{Buttons, Frames, Model, Setup};

use crate::fixture::{Game, ROOM, assert_says, on_dmg, rom_of};
use crate::player::{Player, on_every_console, start};
use crate::text::lines;

#[test]
fn wide_kinds_and_flags_work_on_objects_drops_and_tools() {
    let script = r#"flag opened
        counter seen
        script open { if not done { done = true; seen += 1 } }
        script on_select { tool_a = sword; a = tool_a; tool_b = a; warp cave.start }
        script on_start { warp here.start; if area == here and opened { seen += 10 } }"#;
    let game = Game::top_down(ROOM)
        .area("cave", ROOM, "")
        .script(script)
        .kind("name=chest, sprite=block, event=open; finish, drop=gem")
        .kind("name=gem, sprite=block, health=3, trigger=talk, drop=chest")
        .kind("name=sword, sprite=block, health=7")
        .scripted("chest", 5, 4, "", "opened")
        .with_wide_ids()
        .with_pages();
    for size in ["32K", "64K"] {
        let rom = game.clone().sized(size).rom();
        assert!(["FLAG_OPENED", "KIND_ID_GEM", "AREA_ID_CAVE"].iter().all(|id| rom.constant(id) > 255));
        on_every_console(&rom, |gb| {
            gb.play_for(8, Buttons::RIGHT);
            assert_eq!(
                (gb.flag("opened"), gb.counter("seen"), gb.field(gb.only("gem"), "HEALTH")),
                (true, 1, 3)
            );
            gb.tap(Buttons::SELECT);
            gb.tap(Buttons::B);
            assert!(gb.is_in("cave") && gb.field(gb.only("sword"), "HEALTH") == 7);
            gb.tap(Buttons::START);
            assert_eq!((gb.is_in("here"), gb.counter("seen"), gb.actors("chest").len()), (true, 11, 0));
        });
    }
}

#[test]
fn a_script_calls_jumps_and_shows_menus_across_pages() {
    let sums = "b += 1\n".repeat(5400);
    let long = "a += 1\n".repeat(100);
    let script = format!(
        r#"counter picked, rounds
        script on_select {{ outer; rounds += 100 }}
        script gap_1 {{ {sums} }}
        script outer {{ repeat 3 {{ if rounds == 9 {{ {long} }}; inner }}; if rounds == 9 {{ gap_1; gap_2 }} }}
        script gap_2 {{ {sums} }}
        script inner {{ wait 2; rounds += 1; if rounds == 2 {{ choose "Which?" {{ "One" {{ picked = 1 }} "Two" {{ picked = 2 }} }} }} }}"#
    );
    on_every_console(
        &Game::top_down(ROOM).with_text().script(&script).with_pages().sized("128K").rom(),
        |gb| {
            gb.tap(Buttons::SELECT);
            gb.run_ticks(20);
            assert_eq!(lines(gb, 3), ["Which?", "One", "Two"]);
            gb.tap(Buttons::DOWN);
            gb.tap(Buttons::A);
            gb.run_ticks(5);
            assert_eq!((gb.counter("picked"), gb.counter("rounds")), (2, 103));
        },
    );
}

fn saving_game(flags: usize) -> Game {
    let declared: String = (0..flags).map(|flag| format!("flag f{flag}\n")).collect();
    let script = format!(
        "{declared}counter coins\nscript on_boot {{ load }}\nscript on_start {{ restart }}\n\
         script on_select {{ coins += 1; f{} = true; save }}",
        flags - 1
    );
    Game::top_down(ROOM).set("cartridge", "save = 'battery'").script(&script)
}

#[test]
fn a_save_survives_each_time_that_the_flags_outgrow_their_room() {
    let (mut lock, mut battery) = (None, vec![0xFF; 8192]);
    let counts = [200, 300, 1500, 4095];
    for (round, flags) in counts.into_iter().enumerate() {
        let game = lock.iter().fold(saving_game(flags), |game, lock| game.file("cartwright.lock", lock));
        let build = game.try_build().unwrap();
        let mut gb = start(&rom_of(&build), Setup::new(Model::Dmg).battery(battery));
        let set = Vec::from_iter((1..=flags).filter(|count| gb.flag(&format!("f{}", count - 1))));
        assert_eq!((&set[..], usize::from(gb.counter("coins"))), (&counts[..round], round));
        gb.tap(Buttons::SELECT);
        (lock, battery) = (Some(build.updated_sources[0].bytes().to_vec()), gb.battery());
    }
    let error = saving_game(4096).try_build().unwrap_err().to_string();
    assert_says(&error, &["4096 flags, but the limit is 4095", "main.script"]);
}

#[test]
fn losing_power_in_a_wide_save_leaves_the_old_one_or_the_new_and_damage_is_noticed() {
    let rom = saving_game(600).rom();
    let fresh = || start(&rom, Setup::new(Model::Dmg).battery([0xFF; 8192]).video(false));
    let (mut gb, mut reader) = (fresh(), fresh());
    let mut loaded = |battery: &[u8]| {
        reader.poke(0xA000, battery);
        reader.poke("wCounters", &[0]);
        reader.call("Save_Load", &[], Frames(5));
        reader.counter("coins")
    };
    for old in 0..3 {
        let cuts = gb.power_cuts(|gb| gb.tap(Buttons::SELECT));
        assert!(cuts.iter().rev().skip(1).step_by(41).all(|battery| loaded(battery) == old));
        assert_eq!(loaded(cuts.last().unwrap()), old + 1);
    }
    let newest = usize::from(gb.battery()[0x100 + 33] == 3);
    let mut damaged = gb.battery();
    damaged[0x2000 - 516 * (2 - newest) + 70] ^= 1;
    assert_eq!(loaded(&damaged), 2);
}

#[test]
fn a_narrow_routine_given_a_wide_id_is_refused_and_its_twin_works() {
    let game = |code: &str| {
        let game = Game::top_down(ROOM)
            .script("flag lit\ncounter found\nscript on_select { asm Own }")
            .kind("name=bat, sprite=block, health=9")
            .set("game", "keep = ['bat']")
            .file("small.bin", [7, 8, 9])
            .file("row.csv", "value\n42")
            .set("tables.row", "file = 'row.csv'\nfields = 'value:u8'")
            .assembly(&format!("SECTION \"game/Own\", ROM0\nOwn::\n{code}\nret"));
        (0..300).fold(game, |game, file| game.set("data", &format!("d{file} = 'small.bin'"))).with_wide_ids()
    };
    for narrow in
        ["FLAG_LIT\ncall Flag_Set", "KIND_ID_BAT\ncall Actor_SpawnChild", "ASSET_ROW\ncall Asset_Find"]
    {
        let error = game(&format!("ld a, {narrow}")).try_build().unwrap_err().to_string();
        assert_says(&error, &["own.asm:4", "does not fit in 8 bits", "Flag_SetWide"]);
    }
    let twins = "ld bc, KIND_ID_BAT\ncall Actor_SpawnChildWide\nld bc, FLAG_LIT\ncall Flag_SetWide\n\
                 ld hl, ASSET_ROW\ncall Asset_FindWide\nld a, [hl]\nld [wCounters + COUNTER_FOUND], a";
    for size in ["32K", "64K"] {
        let mut gb = on_dmg(&game(twins).sized(size));
        gb.tap(Buttons::SELECT);
        assert_eq!((gb.flag("lit"), gb.counter("found"), gb.field(gb.only("bat"), "HEALTH")), (true, 42, 9));
    }
}

#[test]
fn area_cannot_be_read_as_a_number_once_areas_have_wide_ids() {
    let game = Game::top_down(ROOM).script("script on_select {\n a = area }");
    assert!(game.try_build().is_ok());
    let error = game.with_wide_ids().try_build().unwrap_err().to_string();
    assert_says(&error, &["main.script:2", "area == cave"]);
    let game = Game::top_down(ROOM).with_text().table("status", "style,x,value\nnumber,1,area");
    assert_says(&game.with_wide_ids().try_build().unwrap_err().to_string(), &["status.csv", "not a number"]);
}
