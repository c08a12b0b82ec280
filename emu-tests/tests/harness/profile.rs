//! The profiler's figures, against cycles counted from the instruction set.

use cartwright_emu::{Frames, Input, Model, Profile, Rom, Setup, profile};

use crate::support::{Board, assert_mentions, build, rom};

fn run(rom: &Rom, frames: u32) -> Profile {
    let profile =
        profile(rom, &Setup::new(Model::Dmg), &Input::default(), Some(Frames(frames)), || {}).unwrap();
    assert_eq!(
        profile.routines.iter().map(|routine| routine.own).sum::<u64>() + profile.halted,
        profile.cycles
    );
    profile
}

/// Calls, own cycles and inclusive cycles.
fn figures(profile: &Profile, name: &str) -> (u64, u64, u64) {
    let routine = profile
        .routines
        .iter()
        .find(|routine| routine.name == name)
        .unwrap_or_else(|| panic!("{}", profile.report(99)));
    (routine.calls, routine.own, routine.inclusive)
}

const CALLS: &str = "
    ld sp, $E000
    enable_interrupts 1
    call Outer
    ld b, 3
    call Recurse
    wait_line 143
    call Slow
.sleep
    halt
    jr .sleep
Outer:
    call Leaf   ; 6
    push bc     ; 4
    call Leaf   ; 6
    pop bc      ; 3
    jp Leaf     ; 4
Leaf:
    nop         ; 1
.local
    ret         ; 4
Recurse:
    dec b            ; 1
    call nz, Recurse ; 6, or 3
    ret              ; 4
Slow:
    ds 140, 0   ; 140, with an interrupt on the way
    ret         ; 4
Handler:
    push af     ; 4
    pop af      ; 3
    reti        ; 4
SECTION \"vblank\", ROM0[$40]
    jp Handler  ; 4, after 5 to get here
";

#[test]
fn every_cycle_goes_to_its_routine_and_its_callers() {
    let profile = run(&rom(CALLS, Board::Plain), 4);
    assert_eq!(figures(&profile, "Leaf"), (3, 15, 15));
    assert_eq!(figures(&profile, "Outer"), (1, 23, 38));
    assert_eq!(figures(&profile, "Recurse"), (3, 30, 30));
    assert_eq!(figures(&profile, "Slow"), (1, 144, 144));
    assert_eq!(figures(&profile, "Handler"), (3, 33, 33));
    assert_eq!(figures(&profile, "(VBlank interrupt)"), (3, 27, 60));
    assert_eq!((profile.timing.worst_vblank.value, profile.timing.deepest_stack.value), (20, 6));
    assert_mentions(profile.flame_graph(), &["<svg", "<title>Outer: 38 M-cycles"]);
}

#[test]
fn without_symbols_routines_go_by_address() {
    let outer = rom(CALLS, Board::Plain).locate("Outer").unwrap().to_string();
    assert_eq!(figures(&run(&Rom::new(&build(CALLS, Board::Plain).0, "").unwrap(), 2), &outer), (1, 28, 38));
}

#[test]
fn borrowing_sp_for_a_copy_does_not_confuse_the_figures() {
    let source = "ld sp, $D000\nput rIE, 1\ncall Copy\nei\njr @
        Copy:\nld [$D100], sp\nld hl, 0\nld sp, hl\npop de\nld sp, $D100\npop hl\nld sp, hl\ncall Leaf\nret
        Leaf:\nret
        SECTION \"vblank\", ROM0[$40]\nreti";
    let profile = run(&rom(source, Board::Plain), 3);
    assert_eq!(figures(&profile, "Copy"), (1, 31, 35));
    assert_eq!((profile.timing.worst_vblank.value, profile.timing.deepest_stack.value), (9, 4));
}

#[test]
fn a_name_stays_text_in_the_flame_graph() {
    let (bytes, symbols) = build(CALLS, Board::Plain);
    let svg = run(&Rom::new(&bytes, &symbols.replace("Slow", "<script>&")).unwrap(), 2).flame_graph();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
}

#[test]
fn missed_frames_are_found_however_a_rom_waits() {
    let flag = "put $C000, 0\n.wait\nld a, [$C000]\nand a\njr z, .wait";
    for (wait, interrupts) in [("halt", 1), (flag, 1), ("wait_line 144", 0)] {
        let source = format!(
            "enable_interrupts {interrupts}\nld d, 0
            Loop:\n{wait}\nspin 5000\ninc d\nld a, d\ncp 3\njr nz, Loop\nspin 40000\njr Loop
            SECTION \"vblank\", ROM0[$40]\npush af\nput $C000, 1\npop af\nreti"
        );
        let rom = rom(&source, Board::Plain);
        assert_eq!(run(&rom, 9).timing.missed_frames, [3..=4], "{wait}");
        let worst = run(&rom, 3).timing.worst_frame.value;
        assert!((5000..5100).contains(&worst), "{wait}: {worst}");
    }
}

#[test]
fn code_that_never_ran_is_listed_and_data_is_not() {
    let source = "
    ld a, [Read + 1]
    xor a
    call nz, Skipped
    call Half
    call Dispatch
    dw Chosen, NotChosen
Half:
    ret z
    inc b
    ret
Skipped:
    ld hl, 0
    ret
Dispatch:
    pop hl
    ld a, [hli]
    ld h, [hl]
    ld l, a
    jp hl
Chosen:
    jr Chosen
NotChosen:
    call Skipped
    jp Chosen
Read:
    db $3C, $3C, $C9
Text:
    db \"Nothing reads this line.\", 0
Tile:
    dw `01233210, `33333333, `00111100, `12121212
";
    let profile = run(&rom(source, Board::Plain), 1);
    let found: Vec<_> = profile.never_ran.iter().map(|code| (code.routine.as_str(), code.bytes)).collect();
    assert_eq!(found, [("NotChosen", 6), ("Skipped", 4), ("Half", 2)]);
    assert_mentions(profile.report(20), &["24 bytes of code ran, and 12 never ran"]);
}
