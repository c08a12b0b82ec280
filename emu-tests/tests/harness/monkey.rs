//! Random play.

use cartwright_emu::{Buttons, Console, Frames, Input, Model, Setup, monkey};

use crate::support::{assert_mentions, input, walker, walker_with_trap};

#[test]
fn a_crash_is_cut_down_to_the_buttons_that_cause_it() {
    let rom = walker_with_trap("db $DD");
    let crash =
        monkey(&rom, &Setup::new(Model::Dmg), &Input::default(), 1, Frames(3000), |_| {}).unwrap().unwrap();
    assert_mentions(&crash.report, &["illegal-opcode", "(Trap)"]);
    let pressed: Vec<_> = crash.input.buttons().collect();
    assert!(
        pressed == [Buttons::UP, Buttons::SELECT] || pressed == [Buttons::UP | Buttons::SELECT],
        "{}",
        crash.input
    );
    let replay = Console::boot(&rom, Model::Dmg).try_play(&input(&crash.input.to_string()), None, |_| {});
    assert_mentions(replay.unwrap_err(), &["(Trap)"]);
}

#[test]
fn a_hang_is_found_with_a_clock_and_without() {
    let rom = walker_with_trap("jr @");
    for (opening, sign) in [
        ("clock hTick\n1 up+select\n5", "(hTick) did not change"),
        ("10\n1 up+select\n400", "no sign of life"),
    ] {
        let crash =
            monkey(&rom, &Setup::new(Model::Dmg), &input(opening), 1, Frames(0), |_| {}).unwrap().unwrap();
        assert_mentions(crash.report, &["hangs", sign, "the CPU is at"]);
    }
}

#[test]
fn a_sound_game_survives() {
    let mut played = 0;
    let crash =
        monkey(&walker(), &Setup::new(Model::Cgb), &input("1"), 7, Frames(350), |so_far| played = so_far)
            .unwrap();
    assert!(crash.is_none() && played == 350);
}
