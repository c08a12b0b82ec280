//! ROMs over 32 KB: the rule `wrong-bank`, and the rest of the harness with banks.

use cartwright_base::Severity;
use cartwright_emu::{
    Breach, Checks, Console, Emulator, Frames, Input, Model, Register, Rom, Rule, Setup, mgba_available,
    profile,
};

use crate::support::{Board, assert_mentions, build};

/// Banks 2 and 3 have their labels at the same addresses.
const BANKS: &str = "
    code_in 2; Two: ld a, 2; ret; TwoData: db 20, 21; TwoCallsThree: far_call Three; ret
    code_in 3; Three: ld a, 3; ret; ThreeData: db 30, 31";

/// Assets 0 to 2 are in bank 2, bank 3 and bank 0. The second page is in bank 2, and asset 257 in bank 3.
const DIRECTORY: &str = "
    DEF PACK_ENTRY_COUNT EQU 258; EXPORT PACK_ENTRY_COUNT
    SECTION \"directory\", ROM0[$4000 - 4 * 257]; AssetDirectory:
    db 0, 2, 0, $60; ds 4 * 253, 0; db 0, 0, 0, $10; db 0, 3, 0, $50; db 0, 2, 0, $50
    SECTION \"page\", ROMX[$6000], BANK[2]; db 0, 0, 0, 0; db 0, 3, 0, $70";

/// The bytes and symbols of `code`, whose statements are separated by `;`, with the `; pointer` lines of a build.
fn parts(code: &str, banks: usize) -> (Vec<u8>, String) {
    let source = [include_str!("banked.inc"), &format!("{code}; {BANKS}").replace(';', "\n")].concat();
    let numbers =
        format!("\nFOR N, 1, {banks}\nSECTION \"number\\@\", ROMX[MAPPED_BANK_NUMBER], BANK[N]\ndw N\nENDR");
    let (bytes, symbols) = build(&(source + &numbers), Board::Banked(banks));
    let plain = Rom::new(&bytes, &symbols).unwrap();
    let line = |line: &str| match line.split_once('#') {
        Some((mark, label)) => {
            let high_byte = u16::from_str_radix(&mark.split_once(':').unwrap().1[..4], 16).unwrap() - 1;
            let bank = plain.locate(label).unwrap().bank.unwrap();
            format!("; pointer {}:{high_byte:04x} {bank:02x}\n", mark.split_once(':').unwrap().0)
        }
        None => format!("{line}\n"),
    };
    (bytes, symbols.lines().map(line).collect())
}

fn banked(code: &str, banks: usize) -> Rom {
    let (bytes, symbols) = parts(code, banks);
    Rom::new(&bytes, &symbols).unwrap()
}

fn setup() -> Setup {
    Setup::new(Model::Cgb).strict(true).video(false)
}

fn breaches(rom: &Rom, setup: Setup) -> Vec<Breach> {
    let mut gb = Console::start(rom, setup.checks(Checks::Collect)).unwrap();
    // What follows a wrong jump may lock the CPU.
    let _ = gb.try_run(Frames(2));
    gb.breaches().to_vec()
}

/// `«bad|good»` marks where the twins differ. The bad one's report has all of `mentions`.
#[track_caller]
fn check_twins(code: &str, mentions: &[&str]) {
    let (start, rest) = code.split_once('«').unwrap();
    let (twins, end) = rest.split_once('»').unwrap();
    let (bad, good) = twins.split_once('|').unwrap();
    let [bad, good] = [bad, good].map(|twin| breaches(&banked(&[start, twin, end].concat(), 4), setup()));
    assert!(good.is_empty(), "{code}\n{}", good[0].diagnostic());
    let first = bad.first().unwrap_or_else(|| panic!("nothing was found in {code}"));
    assert_eq!((first.rule, first.severity), (Rule::WrongBank, Severity::Error), "{code}");
    assert_mentions(first.diagnostic(), mentions);
}

#[test]
fn code_from_the_wrong_bank_is_caught() {
    check_twins(
        "switch «3|2»; Caller: near_call Two; jr @",
        &[
            "a call to $02:4000 (Two), which is in bank 2, while bank 3 is mapped",
            "(Caller)",
            "far_call LABEL",
        ],
    );
    check_twins("switch «3|2»; aim hl, Two; call .go; jr @; .go; jp hl", &["a jump to $02:4000 (Two)"]);
    check_twins(
        "far_call One; jr @; code_in 1; One: «jp Two; means Two|far_call Two; ret»",
        &["(One)", "(Two)"],
    );
    check_twins(
        "far_call One; jr @; code_in 1; One: put $2000, «2|1»; ret",
        &["code in bank 1 maps bank 2", "$4002 (One+2)"],
    );
    check_twins("far_call One; jr @; code_in 1; One: switch «2|1»; ret", &["a return to $4006 (One+6)"]);
}

#[test]
fn data_from_the_wrong_bank_is_caught_however_its_address_travels() {
    for journey in [
        "ld a, [TwoData]; means TwoData",
        "aim hl, TwoData; ld a, [hli]",
        "aim de, TwoData; inc de; ld a, [de]",
        "aim bc, TwoData; push bc; pop hl; bit 0, [hl]",
        "aim de, TwoData; ld hl, 1; add hl, de; cp [hl]",
        "aim hl, TwoData; ld a, 1; add l; ld l, a; adc h; sub l; ld h, a; ld b, [hl]",
        "aim hl, TwoData; ld a, h; ld [$D000], a; ld h, 0; ld a, [$D000]; ldh [$FFF0], a; ldh a, [$FFF0]; ld h, a; ld a, [hl]",
        "ld hl, .table; ld a, [hli]; ld h, [hl]; ld l, a; ld a, [hl]; jr @; .table; dw TwoData; means TwoData",
    ] {
        check_twins(
            &format!("switch «3|2»; {journey}; jr @"),
            &["a read of $02:400", "(TwoData", "while bank 3 is mapped", "far_read LABEL"],
        );
    }
    let dma = "aim hl, Two; put rHDMA1, h; put rHDMA2, l; put rHDMA3, 0; put rHDMA4, 0; put rHDMA5, 0";
    check_twins(&format!("switch «3|2»; lcd_off; {dma}; jr @"), &["a read of $02:4000 (Two)"]);
}

#[test]
fn an_asset_from_the_wrong_bank_is_caught() {
    let check = |code: &str, mentions: &[&str]| check_twins(&format!("{code}; jr @; {DIRECTORY}"), mentions);
    check(
        "find $3FFC; push hl; find «$3FF8|$3FFC»; pop hl; ld a, [hl]",
        &["$02:5000 (asset 0)", "Asset_Find"],
    );
    check("ld a, [$3FFB]; ld h, a; ld l, 9; switch «2|3»; ld a, [hl]", &["$03:5009 (asset 1)", "Asset_Copy"]);
    check("find AssetDirectory; switch «3|2»; ld a, [hl]", &["the directory of assets"]);
    check("find AssetDirectory; ld l, 4; call FollowEntry; switch «2|3»; ld a, [hl]", &["(asset 257)"]);
    // A stream that runs on into the next bank.
    check("find $3FFC; switch 3; «|ld h, $40»; ld a, [hl]", &["asset 0"]);
    check(
        "find $3FFC; switch 3; «|ld de, $3000; add hl, de; ld a, h; sub $40; ld h, a»; ld a, [hl]",
        &["asset 0"],
    );
}

/// The VBlank vector, with a handler that runs `code`.
fn handler(code: &str) -> String {
    format!(
        "SECTION \"vblank\", ROM0[$40]; jp Handler; SECTION \"handler\", ROM0[$2000]
         Handler: push af; push bc; push de; push hl; {code}; pop hl; pop de; pop bc; pop af; reti"
    )
}

#[test]
fn the_wrong_bank_in_or_after_an_interrupt_is_caught() {
    let check = |main: &str, code: &str, mentions: &[&str]| {
        check_twins(&format!("enable_interrupts 1; {main}; {}", handler(code)), mentions);
    };
    check("switch 3; jr @", "«near_call|far_call» Two", &["a call to $02:4000 (Two)", "(Handler+4)"]);
    check("switch «3|2»; jr @", "ld a, [TwoData]; means TwoData", &["a read of $02:4003 (TwoData)"]);
    let forgetful = "«switch 2|far_call Two»";
    check("jr @", forgetful, &["the handler at $0040", "bank 1 mapped, and returns with bank 2"]);
    let in_bank = "far_call One; code_in 1; One: jr @";
    check(in_bank, forgetful, &["interrupted $4000 (One)"]);

    let rom = banked(&format!("enable_interrupts 1; {in_bank}; {}", handler("switch 2")), 4);
    let found = breaches(&rom, setup().strict(false));
    assert_mentions(found[0].diagnostic(), &["a return from an interrupt to $4000 (One)"]);
}

#[test]
fn far_calls_in_eight_megabytes_may_be_interrupted_anywhere() {
    // The laps differ in length, so that the timer keeps landing on other instructions.
    let code = format!(
        "put rTMA, 256 - 101; put rTAC, 5; enable_interrupts 4; put $C000, 0
         Again: far_call Last; ld hl, $C000; inc [hl]; ld a, [hl]; and 3; jr z, Again; jr Again
         SECTION \"timer\", ROM0[$50]; jp Handler; {}
         code_in $1FF; Last: far_call Twin; aim hl, Last; ld a, [hl]; ret
         code_in $102; Twin: far_call TwoCallsThree; ret",
        handler("far_call Three")
    );
    let mut gb = Console::start(&banked(&code, 512), setup()).unwrap();
    gb.run(Frames(20));
    assert!(gb.breaches().is_empty() && gb.byte(0xC000) > 20);

    let found = breaches(&banked("switch 2; near_call Twin; jr @; code_in $102; Twin: ret", 512), setup());
    assert_mentions(
        found[0].diagnostic(),
        &["$102:4000 (Twin), which is in bank 258, while bank 2 is mapped"],
    );
}

#[test]
fn without_a_list_of_pointers_labels_give_warnings() {
    let found = |code: &str| {
        let (bytes, symbols) = parts(code, 4);
        let rom = Rom::new(&bytes, &symbols.replace("; pointer", ";")).unwrap();
        let found = breaches(&rom, setup().strict(false));
        found.first().map(|breach| (breach.rule, breach.severity))
    };
    let warning = Some((Rule::WrongBank, Severity::Warning));
    assert_eq!(found("ld a, [TwoData]; jr @"), warning);
    assert_eq!(found("ld hl, TwoCallsThree; ld a, [hl]; jr @"), warning);
    assert_eq!(found("ld hl, TwoCallsThree; switch 2; ld a, [hl]; jr @"), None);
    assert_eq!(found("switch 3; ld a, [ThreeData]; ld a, [$4000]; jr @"), None);
}

#[test]
fn another_game_may_switch_banks_in_code_that_both_banks_have() {
    let code =
        "call $5000; jr @; FOR n, 1, 3; SECTION \"{n}\", ROMX[$5000], BANK[n]; put $2000, 2; ret; ENDR";
    let found = |strict| breaches(&banked(code, 4), setup().strict(strict)).len();
    assert_eq!([found(false), found(true)], [0, 1]);
}

#[test]
fn the_strict_rules_allow_every_bank_that_exists_and_no_code_in_assets() {
    let first = |code: &str, comment: &str| {
        let (bytes, symbols) = parts(&format!("{code}; jr @; {DIRECTORY}"), 4);
        breaches(&Rom::new(&bytes, &(symbols + comment)).unwrap(), setup()).first().map(|breach| breach.rule)
    };
    assert_eq!(first("switch 3; switch 0", ""), None);
    for code in ["switch 4", "switch $101", "put $4000, 1"] {
        assert_eq!(first(code, ""), Some(Rule::RomWrite), "{code}");
    }
    assert_eq!(first("far_call Two", "; data 03:4000 0010\n"), None);
    assert_eq!(first("far_call Three", "; data 03:4000 0010\n"), Some(Rule::PcInData));
    assert_eq!(first("jp AssetDirectory", ""), Some(Rule::PcInData));
}

#[test]
fn pointers_are_part_of_a_state() {
    let rom = banked("aim hl, TwoData; switch 3; Saved: ld a, [hl]; ld h, 0; jr @", 4);
    let mut gb = Console::start(&rom, setup()).unwrap();
    gb.run_to("Saved", Frames(1));
    let state = gb.save_state();
    for _ in 0..2 {
        gb.load_state(&state);
        assert_mentions(gb.try_run(Frames(1)).unwrap_err(), &["wrong-bank"]);
    }
}

#[test]
fn a_call_from_a_test_maps_its_bank_and_leaves_the_game_its_own() {
    let code = "far_call One; code_in 1; One: aim hl, One; .again; ld a, [hl]; jr .again
        SECTION \"saves\", ROMX, BANK[2]; Saves: put 0, 0; ret";
    let mut gb = Console::start(&banked(code, 4), setup()).unwrap();
    gb.run(Frames(1));
    gb.call("Saves", &[], Frames(1));
    gb.call("Bank_Set", &[(Register::BC, 3)], Frames(1));
    assert_eq!(gb.byte(0x4003), 30);
    gb.run(Frames(1));
    assert_eq!(gb.byte(0x4000), gb.byte("One"));
}

#[test]
fn both_emulators_keep_the_bank_through_states_and_new_roms() {
    let game = |value: u8| {
        let code = format!(
            "switch $1FF; spin 40000; jp Last; code_in $1FF; Last: put $C000, {value}; jr Last
             code_in $FF; Decoy: put $C000, 99; jr Decoy"
        );
        banked(&code, 512)
    };
    let (old, new) = (game(1), game(2));
    for emulator in Emulator::ALL.into_iter().filter(|&one| one == Emulator::SameBoy || mgba_available()) {
        let mut gb = Console::start(&old, setup().emulator(emulator)).unwrap();
        let start = gb.save_state();
        gb.run_to("Last", Frames(5));
        gb.run(Frames(1));
        assert_eq!(
            (gb.byte("TwoData"), gb.byte("ThreeData"), gb.byte(0x4001), gb.byte(0xC000)),
            (20, 30, 1, 1)
        );
        let state = gb.save_state();
        gb.swap_rom(&new).unwrap();
        gb.run(Frames(1));
        assert_eq!(gb.byte(0xC000), 2, "{emulator}");
        gb.load_state(&start);
        assert_eq!(gb.byte(0x4001), 0xFF, "{emulator}");
        gb.load_state(&state);
        gb.run(Frames(1));
        assert_eq!(gb.byte(0xC000), 2, "{emulator}");
    }
    assert_eq!(old.describe(old.locate("Last + 1").unwrap()), "$1FF:4001 (Last+1)");
    assert_eq!(old.describe(0x4001.into()), "$4001");
}

#[test]
fn a_profile_keeps_banks_apart_and_follows_far_calls() {
    let code = "far_call Two; far_call Two; far_call One; xor a; jr z, @; far_call Unused; jr @
        code_in 1; One: far_call Three; jp Tail; Tail: ret; Unused: far_call Two; ret";
    let profile = profile(&banked(code, 4), &setup(), &Input::default(), Some(Frames(1)), || {}).unwrap();
    let routine = |name| profile.routines.iter().find(|routine| routine.name == name).unwrap();
    let figures = |name| (routine(name).calls, routine(name).own, routine(name).inclusive);
    assert_eq!([figures("Two"), figures("Three")], [(2, 12, 12), (1, 6, 6)]);
    let far_calls = routine("Bank_Call").own + routine("Bank_Set").own - 14;
    assert_eq!(figures("One"), (1, 10, 10 + far_calls / 4 + 6 + 4), "{}", profile.report(99));
    let never_ran = |name| profile.never_ran.iter().find(|code| code.routine == name).map(|code| code.bytes);
    assert_eq!(["Main", "Unused", "TwoCallsThree", "Two"].map(never_ran), [Some(9), Some(8), Some(8), None]);
}
