//! Events that the hero sets off by being somewhere.

use cartwright_emu::Buttons;

use crate::fixture::{Game, ROOM, assert_says, on_dmg};
use crate::player::Player;
use crate::world::field;

#[test]
fn enter_fires_once_for_each_overlap() {
    for (traits, there, back) in [("", 20, 24), ("solid", 40, 10)] {
        let game = Game::top_down(ROOM).script("counter times").movement("walk_speed,0.75");
        let game = game.kind(&format!("name=mat, trigger=enter, traits={traits}, event=times += 1"));
        let mut gb = on_dmg(&game.object("mat", 5, 4));
        gb.play_for(there, Buttons::RIGHT);
        assert_eq!(gb.counter("times"), 1, "{traits}");
        gb.play_for(back, Buttons::LEFT);
        gb.play_for(there, Buttons::RIGHT);
        assert_eq!(gb.counter("times"), 2, "{traits}");
    }
}

#[test]
fn a_door_that_the_hero_arrives_on_waits_until_he_has_stepped_off() {
    // The second is wider than its cell, and reaches the place from beside it.
    for (door, x) in [("name=door, width=8, height=8", 4), ("name=door, width=32, trigger=enter", 5)] {
        let game = Game::top_down(ROOM).area("cave", ROOM, "").kind(door);
        let game = game.script("counter trips").scripted("door", x, 4, "trips += 1; warp cave.start", "");
        let mut gb = on_dmg(&game.scripted_in("cave", "door", x, 4, "trips += 1; warp here.start"));
        gb.run_ticks(20);
        assert!(gb.is_in("here") && gb.counter("trips") == 0, "{door}");
        for (trips, area) in [(1, "cave"), (2, "here")] {
            gb.play_for(14, Buttons::UP);
            gb.hold(Buttons::DOWN);
            gb.run_until(cartwright_emu::Frames(60), |gb| gb.is_in(area));
            gb.play_for(20, Buttons::NONE);
            assert!(gb.is_in(area) && gb.counter("trips") == trips, "{door}");
        }
    }
}

#[test]
fn a_touch_event_that_is_no_door_still_fires_on_arrival() {
    let game = Game::top_down(ROOM).script("flag met").kind("name=mat, event=met = true; vanish");
    let mut gb = on_dmg(&game.object("mat", 4, 4));
    gb.run_ticks(3);
    assert!(gb.flag("met"));
}

#[test]
fn a_touch_event_that_would_show_its_text_for_ever_is_pointed_out() {
    let warnings = |columns: &str, event: &str| {
        let game = Game::top_down(ROOM).with_text().script("flag seen \n script greet { say \"Hi\" }");
        game.kind(&format!("name=sign{columns}")).scripted("sign", 2, 2, event, "").warnings()
    };
    for trap in ["say \"Hi\"", "greet; seen = true", "if not seen { float \"No\" } else { vanish }"] {
        assert_says(&warnings("", trap), &["every tick", "objects.csv", "trigger `enter`"]);
    }
    for safe in
        ["greet; finish", "if not seen { greet; seen = true }", "greet; wait 60", "greet; hero.nudge 0, 16"]
    {
        assert_eq!(warnings("", safe), "", "{safe}");
    }
    assert_eq!(warnings(", trigger=enter", "greet") + &warnings(", traits=solid", "greet"), "");
}

#[test]
fn a_cutscene_gets_the_far_person_that_it_waits_for_and_nobody_else() {
    for (wait, answer) in [("wait until signal == 2; locked = false", "signal = 2"), ("", "locked = false")] {
        let game = Game::new(&field(40, 10, (4, 6)), "camera = 'scroll'")
            .script(&format!("flag ambushed \n script on_select {{ locked = true; signal = 1; {wait} }}"))
            .kind("name=ann, sprite=block, speed=4")
            .kind(&format!("name=ann, script=wait until signal == 1; dir = left; walk 32; {answer}"))
            .kind("name=ambush, trigger=start, event=locked = true; ambushed = true; signal = 2; locked = false")
            .kind("name=rat, sprite=block, script=loop { walk 8 }");
        let mut gb = on_dmg(&game.object("ann", 14, 6).object("ambush", 30, 6).object("rat", 20, 6));
        assert!(gb.others().is_empty());
        gb.tap(Buttons::SELECT);
        gb.run_ticks(10);
        assert!(gb.byte("wLocked") == 1 && gb.actors("rat").is_empty());
        gb.run_ticks(30);
        assert_eq!(
            (gb.byte("wLocked"), gb.position(gb.only("ann")), gb.flag("ambushed")),
            (0, (104, 104), false)
        );
    }
}

#[test]
fn a_far_person_may_end_a_cutscene_with_a_warp() {
    let game = Game::new(&field(40, 10, (4, 6)), "camera = 'scroll'")
        .script("script on_select { locked = true; signal = 1 }")
        .kind("name=ann, sprite=block, script=wait until signal == 1; wait 4; retry");
    let mut gb = on_dmg(&game.object("ann", 14, 6));
    gb.tap(Buttons::SELECT);
    gb.run_ticks(30);
    assert_eq!(gb.byte("wLocked"), 0);
}

#[test]
fn a_far_boss_does_not_begin_its_own_cutscene_during_another() {
    let others =
        "flag angry \n counter intros \n script on_select { locked = true; wait 10; locked = false }";
    let intro = "locked = true; intros += 1; locked = false";
    let fight = "loop { if angry { walk 16 } else { angry = true; wait 20 } }";
    for start in
        [intro.to_owned(), format!("if not angry {{ {intro} }}"), format!("wait until not angry; {intro}")]
    {
        let fight = if start.starts_with("wait") { "" } else { fight };
        let game = Game::new(&field(40, 10, (4, 6)), "camera = 'scroll'")
            .script(&format!("{others} \n script ogre {{ {start} \n {fight} }}"))
            .kind("name=ogre, sprite=block, script=ogre");
        let mut gb = on_dmg(&game.object("ogre", 30, 6));
        gb.tap(Buttons::SELECT);
        gb.run_ticks(14);
        assert_eq!(gb.counter("intros"), 0, "{start}");
    }
}
