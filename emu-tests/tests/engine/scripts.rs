use cartwright_emu::Buttons;

use crate::fixture::{Game, ROOM, on_dmg};
use crate::player::{Player, on_every_console};

/// Runs statements, each of which leaves a number in `a`.
fn check(declarations: &str, cases: &[(&str, u8)]) {
    let mut script = format!("{declarations}\nscript on_boot {{\n");
    for (index, (statements, _)) in cases.iter().enumerate() {
        script = format!("counter result{index}\n{script}a = 0; {statements}\nresult{index} = a; wait 1\n");
    }
    on_every_console(
        &Game::top_down(ROOM).script(&format!("flag over\n{script}over = true }}")).rom(),
        |gb| {
            gb.run_until(cartwright_emu::Frames(200), |gb| gb.flag("over"));
            for (index, (statements, expected)) in cases.iter().enumerate() {
                assert_eq!(gb.counter(&format!("result{index}")), *expected, "{statements}");
            }
        },
    );
}

#[test]
fn values_come_out_as_written() {
    check(
        "flag lit \n counter coins \n const PRICE = 20",
        &[
            ("a = 103; b = 104; a += b", 207),
            ("a = 191 + 0; a -= 192", 255),
            ("b = 7; a = PRICE - b - 1", 12),
            ("b = 6; a = b & 3 | 8", 10),
            ("b = 200; a = (b > 199) + (b >= 200) + (b <= 200) + (b != 0) + (b < 200) + (b == 201)", 4),
            ("b = 2; a = (b and 4) + (b or 0) + (not b)", 2),
            ("coins = 250; coins += 10; a = coins", 255),
            ("coins = 5; coins -= 10; a = coins + min(9, 3)", 3),
            ("lit = coins == 0; a = lit", 1),
            ("lit = not lit; a = lit + 4", 4),
            ("speed = 1.25; a = speed", 20),
            ("dir = left; dir += 12; a = dir; dir = right", 4),
            ("vy = -1; a = (vy < 0) + (vy > -2) + (vy > 1)", 2),
            ("a = hero.health + hero.screen_x + x", 6 + 72 + 4),
            ("nudge 20, -5; a = distance", 20),
            ("x = 8; a = (ahead == solid) + (terrain & solid)", 1),
            (
                "repeat 8 { b = random(3); if b == 0 { a = a | 1 } else if b == 1 { a = a | 2 } else { a = a | 2 + b }; wait 1 }",
                7,
            ),
            ("a = foes + saved + done", 0),
        ],
    );
}

#[test]
fn control_flows_as_written_over_any_distance() {
    let long = "b += 1; ".repeat(45) + "wait 1; " + &"b += 1; ".repeat(45);
    check(
        "script inner { repeat 3 { a += 1 }; if a > 100 { return }; a += 10 }
         script middle { inner; inner }
         script outer { repeat 2 { middle } }",
        &[
            ("outer", 52),
            ("a = 100; inner", 103),
            ("b = 0; repeat b { a += 1 }", 0),
            ("while a < 5 { a += 2 }", 6),
            ("loop { a += 1; if a == 3 { break } }", 3),
            (&format!("b = 0; if a {{ {long} }} else {{ {long} a = b }}"), 90),
            (&format!("b = 0; repeat 2 {{ {long} }}; a = b"), 180),
            (&format!("b = 0; while b < 100 {{ {long} }}; a = b"), 180),
        ],
    );
}

#[test]
fn several_scripts_run_at_once_and_wait_exactly() {
    let game = Game::top_down(ROOM).script(
        "counter fast, slow, both
         script on_select { start quick; start steady; wait until fast + slow == 9; both = fast }
         script quick { loop { fast += 1; wait 1 } }
         script steady { repeat 3 { slow += 1; wait 65 - 62 + a } }",
    );
    on_every_console(&game.rom(), |gb| {
        gb.play_for(1, Buttons::SELECT);
        let seen = (0..12).map(|_| {
            let counts = (gb.counter("fast"), gb.counter("slow"));
            gb.run_ticks(1);
            counts
        });
        let expected = (0..12).map(|tick| (tick / 2 + 1, (tick / 3 + 1).min(3)));
        assert_eq!(seen.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        assert_eq!(gb.counter("both"), 6);
    });
}

#[test]
fn a_cut_scene_moves_the_locked_hero() {
    let scene = "script on_select { locked = true; hero.dir = up; hero.go; wait 8; hero.stop; wait 2; locked = false }";
    on_every_console(&Game::top_down(ROOM).script(scene).movement("walk_speed,1").rom(), |gb| {
        gb.play_for(1, Buttons::SELECT);
        gb.play_for(12, Buttons::RIGHT);
        assert_eq!(gb.hero_position(), (74, 64));
    });
}

#[test]
fn scripts_and_hooks_call_the_games_assembly() {
    let assembly = r#"
        INCLUDE "engine.inc"
        SECTION "game/ram", WRAM0
        wTicks:: db
        SECTION "game/code", ROM0
        Double::
            ld l, ACTOR_A
            sla [hl]
            ld de, 0
            ret
        Hook_Tick::
            ld hl, wTicks
            inc [hl]
            ret
    "#;
    let game = Game::top_down(ROOM)
        .file("game.asm", assembly)
        .set("build", "sources = ['game.asm']\ndefines = { HOOK_TICK = 1 }")
        .script("counter result \n script on_boot { a = 21; asm Double; result = a }");
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(4);
        assert_eq!((gb.counter("result"), gb.byte("wTicks")), (42, 5));
    });
}

#[test]
fn a_cut_scene_ends_even_if_its_actor_walks_out_of_reach() {
    let game = Game::new(&crate::world::field(30, 8, (1, 4)), "camera = 'scroll'")
        .kind("name=guide, speed=7, script=locked = true; walk 40; locked = false")
        .object("guide", 3, 4);
    on_every_console(&game.rom(), |gb| {
        assert_eq!(gb.byte("wLocked"), 1);
        gb.run_ticks(42);
        assert_eq!(gb.byte("wLocked"), 0);
    });
}

#[test]
fn the_heros_own_script_can_kill_it_or_end_itself() {
    let script = "counter deaths, after
        script poisoned { wait 2; hurt 6; after = 1 }
        script died { deaths += 1; vanish }
        script on_select { after = 2 }";
    let game =
        Game::top_down(ROOM).script(script).kind("name=hero, script=poisoned, trigger=death, event=died");
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(8);
        assert_eq!((gb.counter("deaths"), gb.counter("after")), (1, 0));
    });
}

#[test]
fn a_script_keeps_its_objects_flag_through_a_warp() {
    let game =
        Game::top_down(ROOM).area("cave", ROOM, "").scripted("door", 4, 4, "warp cave.start; finish", "used");
    on_every_console(&game.rom(), |gb| {
        gb.run_ticks(3);
        assert!(gb.is_in("cave") && gb.flag("used"));
    });
}

#[test]
fn a_random_seed_that_looks_like_an_address_in_oam_breaks_no_rule() {
    let game = Game::top_down(ROOM).script("counter roll \n script on_select { roll = random(255) }");
    on_every_console(&game.rom(), |gb| {
        // Five times this is $FE06.
        gb.poke("wRandom", &0x32CE_u16.to_le_bytes());
        gb.tap(Buttons::SELECT);
        assert_eq!(gb.word("wRandom"), 0x32CE_u16.wrapping_mul(517) + 1);
    });
}

#[test]
fn long_chains_of_one_operator_are_worked_out() {
    let chain =
        |term: &dyn Fn(usize) -> String, joint: &str| (1..=16).map(term).collect::<Vec<_>>().join(joint);
    let (all, any) = (chain(&|n| format!("n != {n}"), " and "), chain(&|n| format!("n == {n}"), " or "));
    let sum = chain(&|n| if n % 4 == 0 { "n - n".into() } else { "n".into() }, " + ");
    let script = format!(
        "counter n \n counter sum \n flag all \n flag any \n script on_select {{ all = {all}; any = {any}; sum = {sum} }}"
    );
    let mut gb = crate::fixture::on_dmg(&Game::top_down(ROOM).script(&script));
    for n in [0, 1, 9, 16, 17] {
        gb.set_counter("n", n);
        gb.tap(Buttons::SELECT);
        let is_listed = (1..=16).contains(&n);
        assert_eq!((gb.flag("all"), gb.flag("any"), gb.counter("sum")), (!is_listed, is_listed, 12 * n));
    }
}

#[test]
fn vblank_in_the_middle_of_asking_for_an_effect_finds_no_other_effect() {
    let effect = "instrument hiss volume=9\nnoise: hiss n20:4";
    let code = "SECTION \"game/Ask\", ROM0\nAsk::\nld a, EFFECT_JUMP\ncall Sound_PlayEffect\njr Ask";
    let game =
        Game::top_down(ROOM).file("a.effect", effect).set("effects", "hit = 'a.effect'\njump = 'a.effect'");
    let mut gb = on_dmg(&game.assembly(code).script("script on_select { asm Ask }"));
    gb.hold(Buttons::SELECT);
    for _ in 0..100 {
        gb.run(cartwright_emu::Frames(1));
        gb.run_to("Sound_Update", cartwright_emu::Frames(2));
        assert!(gb.peek("wEffectsWanted", 2).iter().all(|id| [0, 2].contains(id)));
    }
}
