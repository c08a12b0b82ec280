//! Every rule has a ROM that breaks it, and a near twin that breaks nothing.

use cartwright_base::Severity;
use cartwright_emu::{Breach, Checks, Console, Frames, Input, Model, Rom, Rule, Setup, check};

use crate::support::{Board, HABITS, assert_mentions, build, input, rom, walker};

struct Case {
    rule: Rule,
    model: Model,
    board: Board,
    strict: bool,
    /// `«bad|good»` marks where the twins differ.
    code: &'static str,
}

const fn case(rule: Rule, code: &'static str) -> Case {
    Case { rule, model: Model::Dmg, board: Board::Plain, strict: false, code }
}

const fn strict(rule: Rule, code: &'static str) -> Case {
    Case { strict: true, ..case(rule, code) }
}

const fn colour(rule: Rule, code: &'static str) -> Case {
    Case { model: Model::Cgb, board: Board::Colour, ..case(rule, code) }
}

const fn battery(rule: Rule, code: &'static str) -> Case {
    Case { board: Board::Battery, ..case(rule, code) }
}

const fn mapper(kind: u8, ram: u8, banks: usize, code: &'static str) -> Case {
    Case { board: Board::Mapper(kind, ram, banks), ..case(Rule::RomWrite, code) }
}

/// Statements are separated by `;`. Each ROM ends in a loop, then its handlers follow `//`.
#[rustfmt::skip]
const CASES: &[Case] = &[
    case(Rule::VramAccess, "wait_mode «3|0»; ld [$8000], a"),
    case(Rule::VramAccess, "wait_mode «3|1»; ld a, [$9800]"),
    colour(Rule::VramAccess, "vram_dma_from 0, $8000; wait_mode «3|0»; put rHDMA5, 0"),
    colour(Rule::VramAccess, "vram_dma_from 0, $8000; wait_mode 0; put rHDMA5, «9|1»"),
    colour(Rule::VramAccess, "vram_dma_from 0, $8000; wait_line «150|144»; put rHDMA5, $7F"),
    colour(Rule::VramAccess, "vram_dma_from 0, $8000; wait_mode 3; put rHDMA5, «$7F|$FF»"),
    colour(Rule::VramAccess, "vram_dma_from 0, $8000; «|wait_line 144; put rHDMA5, $FF»; wait_mode 3; put rHDMA5, 0"),
    colour(Rule::VramDma, "lcd_off; vram_dma_from «$7FF0|$7FE0», $8000; put rHDMA5, 1"),
    colour(Rule::VramDma, "vram_dma_from 0, «$9FF0|$9FE0»; wait_line 144; put rHDMA5, $81"),
    case(Rule::OamAccess, "ld hl, $FE00; wait_mode «2|0»; ld [hl], a"),
    colour(Rule::PaletteAccess, "wait_mode «3|0»; ldh [rBCPD], a"),
    case(Rule::OamDma, "ld sp, $E000; install_dma; wait_line 144; dma $10, «40|41»"),
    case(Rule::OamDma, "install_dma; wait_line 144; dma «$E0|$10», 41"),
    case(Rule::OamDma, "install_dma; wait_line 144; «put rDMA, $10|dma $10, 41»"),
    colour(Rule::OamDma, "fill $C000, 160, 0; wait_line 144; put rDMA, «$10|$C0»"),
    colour(Rule::OamDma, "fill $C000, 160, 0; wait_line 144; put rDMA, $C0; ld a, [«$C000|$4000»]"),
    colour(Rule::OamDma, "fill $C000, 160, 0; wait_line 144; put rDMA, $C0; put «$FE00|$8000», 1"),
    case(Rule::OamDmaTiming, "install_dma; wait_line «100|144»; dma $10, 41"),
    case(Rule::LcdOff, "wait_line «143|145»; put rLCDC, 0"),
    case(Rule::OamCorruption, "ld de, «$FE10|$FD10»; inc de"),
    case(Rule::OamCorruption, "«wait_line 144|lcd_off»; ld hl, $FE00; ld [hli], a"),
    case(Rule::ObjectsPerLine, "lcd_off; fill $FE00, 160, 0; fill $FE00, «44|40», 50; put rOBP0, 0; put rLCDC, $93"),
    colour(Rule::ObjectOrder, "lcd_off; fill $FE00, 160, 0; fill $8000, 16, $FF; put rOCPS, $80; REPT 16; ldh [rOCPD], a; ENDR
        put $FE00, 50; put $FE01, «54|46»; put $FE04, 50; put $FE05, 50; put $FE07, 1; put rLCDC, $93"),
    case(Rule::StatWrite, "put rLYC, 200; put rIE, 2; wait_line 144; put rSTAT, $40; «|put rIF, 0»; ei // $48; reti"),
    case(Rule::WindowPosition, "put rWX, «166|167»; put rLCDC, $B1"),
    case(Rule::WindowPosition, "put rWX, «0|7»; put rLCDC, $B1"),
    case(Rule::HaltBug, "put rIE, 1; put rIF, «1|0»; halt; nop"),
    case(Rule::HaltBug, "put rIE, 1; ei; «|nop»; halt // $40; reti"),
    case(Rule::HaltForever, "enable_interrupts «0|1»; halt // $40; reti"),
    colour(Rule::Stop, "put rP1, $30; put rKEY1, «0|1»; stop"),
    colour(Rule::Stop, "put rP1, $30; put rKEY1, 1; put rIF, 4; put rIE, «4|0»; stop"),
    colour(Rule::Stop, "put rP1, $30; put rKEY1, 1; put rIE, 4; put rIF, «4|0»; ei; stop // $50; reti"),
    case(Rule::IllegalOpcode, "db «$DD|$3C»"),
    case(Rule::PcInData, "ld sp, $E000; call «$4000|Routine» // $2000; Routine: ret"),
    case(Rule::PcInData, "ds «400|100», 0"),
    case(Rule::UninitialisedRead, "put $C000, 1; ld a, [«$C001|$C000»]"),
    case(Rule::UninitialisedRead, "put $FF90, 1; ldh a, [«$FF91|$FF90»]"),
    case(Rule::UninitialisedRead, "install_dma; fill $C000, «159|160», 0; wait_line 144; dma $C0, 41"),
    case(Rule::UninitialisedRead, "lcd_off; fill $FE00, «156|160», 0; put rLCDC, $93"),
    case(Rule::UnsetPalette, "lcd_off; fill $FE00, 160, 0; fill $FE00, 3, 20; fill $8140, 16, 1; put «rOBP1|rOBP0», 0; put rLCDC, $93"),
    colour(Rule::UnsetPalette, "lcd_off; fill $FE00, 160, 0; fill $FE00, 3, 20; fill $8140, 16, 1
        put rOCPS, $80; REPT «7|8»; ldh [rOCPD], a; ENDR; put rLCDC, $93"),
    battery(Rule::RamNoise, "put 0, $0A; ld a, [$A000]; «|cp $5A; sbc a; and 0»; ldh [rBGP], a; put 0, 0"),
    case(Rule::Stack, "ld sp, wStack.end; REPT «5|4»; push af; ENDR // stack"),
    case(Rule::Stack, "ld sp, «$FF02|$C002»; push bc"),
    case(Rule::StackRoom, "ld sp, wStack.end; enable_interrupts 1; push af; push af; «push af; pop af|»; pop af; pop af
        // $40; push af; pop af; reti // stack"),
    case(Rule::EchoRam, "put «$E000|$DFFF», 1"),
    case(Rule::EchoRam, "lcd_off; put «$FEA0|$FE9F», 1"),
    strict(Rule::InterruptRegisters, "enable_interrupts 1 // $40; push bc; inc «de|bc»; pop bc; reti"),
    strict(Rule::InterruptTime, "enable_interrupts 1 // $40; push af; push bc; «|ei»; spin 1500; pop bc; pop af; reti"),
    strict(Rule::MissedFrame, "put hLagFrames, «1|0» // lag"),
    case(Rule::WaveRam, "put rNR30, $80; put rNR34, $80; «|put rNR30, 0»; put $FF30, 1"),
    case(Rule::WaveRetrigger, "put rNR30, $80; put rNR34, $80; «|put rNR30, 0; put rNR30, $80»; put rNR34, $80"),
    Case { model: Model::Agb, ..case(Rule::WaveClick, "put rNR51, «$FF|$BB»; put $FF30, 1") },
    case(Rule::ApuOff, "put rNR52, «0|$80»; put rNR50, $77"),
    case(Rule::JoypadSettle, "put rP1, $20; ldh a, [rP1]; «|ldh a, [rP1]»; put rP1, $30"),
    strict(Rule::JoypadSettle, "put rP1, $20; ds «12|13», 0; ldh a, [rP1]; put rP1, $30"),
    strict(Rule::JoypadRows, "put rP1, «$00|$10»; put rP1, $30"),
    strict(Rule::JoypadRows, "put rP1, $10; «|put rP1, $30»"),
    Case { board: Board::Colour, ..case(Rule::CgbRegister, "«|cp $11; jr nz, @»; put rVBK, 1") },
    battery(Rule::CartridgeRamDisabled, "put 0, «0|$0A»; put $A000, 1; put 0, 0"),
    battery(Rule::CartridgeRamOpen, "put 0, $0A; put $A000, 1; «|put 0, 0»"),
    case(Rule::RomWrite, "put «$2000|$C000», 1"),
    battery(Rule::RomWrite, "put $2000, «2|1»"),
    mapper(0x19, 0, 4, "put $3000, «1|0»"),
    mapper(0x05, 0, 4, "put $2100, «4|$13»"),
    mapper(0x05, 0, 4, "put «$0100|$2000», $0A"),
    mapper(0x01, 0, 64, "put $4000, «2|1»"),
    mapper(0xFF, 2, 4, "put $2000, «4|3»"),
    mapper(0x1D, 3, 2, "put $4000, «4|$0B»"),
    mapper(0x10, 2, 2, "put $4000, «1|8»"),
    Case { rule: Rule::CartridgeRamOpen, ..mapper(0x06, 0, 2, "put $2000, $0A; put $A000, 1; «|put $2000, 0»") },
    Case { strict: true, ..battery(Rule::RomWrite, "put $4000, «1|0»") },
];

fn source(code: &str, bad: bool) -> String {
    let choose = |part: &str| match part.split_once('»') {
        Some((twins, rest)) => twins.split('|').nth(usize::from(!bad)).unwrap().to_owned() + rest,
        None => part.to_owned(),
    };
    let code: String = code.split('«').map(choose).collect();
    let section = |(index, part): (usize, &str)| match (index, part.trim()) {
        (0, main) => format!("{main}; jr @"),
        (_, "stack") => "SECTION \"stack\", WRAM0[$C100]; wStack: ds 8; .end".to_owned(),
        (_, "lag") => "SECTION \"lag\", HRAM[$FF90]; hLagFrames: db".to_owned(),
        (_, fixed) => format!("SECTION \"fixed\", ROM0[{}", fixed.replacen(';', "]; Fixed:;", 1)),
    };
    code.split("//").enumerate().map(section).collect::<Vec<_>>().join("\n").replace(';', "\n")
}

fn breaches(rom: &Rom, setup: Setup, model: Model, input: &Input, frames: u32) -> Vec<Breach> {
    check(rom, &setup, &[model], input, Some(Frames(frames)), || {}).unwrap().breaches
}

fn rules_broken(rom: &Rom, setup: Setup, model: Model) -> Vec<Rule> {
    breaches(rom, setup, model, &Input::default(), 5).iter().map(|breach| breach.rule).collect()
}

#[test]
fn each_rule_fires_on_its_rom_and_nothing_fires_on_the_twin() {
    let mut wrong = vec![];
    for Case { rule, model, board, strict, code } in CASES {
        let [bad, good] = [true, false].map(|bad| {
            rules_broken(&rom(&source(code, bad), *board), Setup::new(*model).strict(*strict), *model)
        });
        if bad.first() != Some(rule) || !good.is_empty() {
            wrong.push(format!("{rule}: {code}\n  broke {bad:?}, and its twin {good:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_rule_lacks_a_rom() {
    let tested_elsewhere = [Rule::Header, Rule::GlobalChecksum, Rule::Hang, Rule::WrongBank];
    let untested: Vec<_> = Rule::all()
        .filter(|rule| !tested_elsewhere.contains(rule) && CASES.iter().all(|case| case.rule != *rule))
        .collect();
    assert_eq!(untested, []);
}

#[test]
fn the_manual_lists_every_rule() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/hardware-checks.md")).unwrap();
    for rule in Rule::all() {
        assert!(manual.contains(&format!("| `{rule}` |")), "{rule} is missing");
    }
}

#[test]
fn cartwrights_own_rules_leave_other_roms_alone() {
    for case in CASES.iter().filter(|case| case.strict && case.rule != Rule::MissedFrame) {
        let rom = rom(&source(case.code, true), case.board);
        assert_eq!(rules_broken(&rom, Setup::new(case.model), case.model), [], "{}", case.code);
    }
}

#[test]
fn a_harmless_habit_is_an_error_only_under_the_strict_rules() {
    let severities = |code: &str, strict| {
        let setup = Setup::new(Model::Dmg).strict(strict).allow(Rule::RamNoise);
        let found =
            breaches(&rom(&source(code, true), Board::Plain), setup, Model::Dmg, &Input::default(), 2);
        found.iter().map(|breach| breach.diagnostic().severity()).collect::<Vec<_>>()
    };
    for code in HABITS {
        assert_eq!(
            [severities(code, false), severities(code, true)],
            [[Severity::Warning], [Severity::Error]],
            "{code}"
        );
        Console::boot(&rom(&source(code, true), Board::Plain), Model::Dmg).run(Frames(2));
    }
    let then_harmful = "put rNR52, 0; .again; ldh [rNR50], a; inc a; jr nz, .again";
    assert_eq!(severities(then_harmful, false), [Severity::Warning, Severity::Error]);
}

#[test]
fn a_held_button_spoils_a_speed_switch_unless_no_row_is_selected() {
    for (rows, expected) in [("$10", &[Rule::Stop][..]), ("$30", &[])] {
        let rom = rom(&format!("put rP1, {rows}\nput rKEY1, 1\nspin 100\nstop\njr @"), Board::Colour);
        let found = breaches(&rom, Setup::new(Model::Cgb), Model::Cgb, &input("3 a"), 3);
        assert_eq!(Vec::from_iter(found.iter().map(|breach| breach.rule)), expected);
    }
}

#[test]
fn a_check_notices_a_clock_that_has_stopped() {
    let found = |ticking: &str, setup: Setup, frames| {
        let code = format!(
            "ld sp, wStack.end; put hTick, 0; ld hl, hTick; enable_interrupts 1; .frame; halt; {ticking}; jr .frame
             // $40; reti; SECTION \"clock\", HRAM; hTick: db // stack"
        );
        let code = source(&code, true);
        let found = breaches(
            &rom(&code, Board::Plain),
            setup.allow(Rule::RamNoise),
            Model::Dmg,
            &Input::default(),
            frames,
        );
        found.iter().map(|breach| (breach.rule, breach.severity)).collect::<Vec<_>>()
    };
    let dmg = || Setup::new(Model::Dmg);
    assert_eq!(found("inc [hl]", dmg(), 245), []);
    assert_eq!(found("nop", dmg(), 245), [(Rule::Hang, Severity::Warning)]);
    assert_eq!(found("ld [hl], 1", dmg(), 605), [(Rule::Hang, Severity::Error)]);
    assert_eq!(found("nop", dmg().allow(Rule::Hang), 245), []);
}

#[test]
fn each_fault_of_the_header_is_named_at_its_byte() {
    let (good, _) = build("jr @", Board::Plain);
    let faults = [
        (0x133, 0, 0x133),
        (0x14D, 0, 0x14D),
        (0x147, 0x08, 0x147),
        (0x147, 0x44, 0x147),
        (0x149, 1, 0x149),
        (0x149, 2, 0x149),
        (0x146, 3, 0x14B),
        (0x148, 0x52, 0x148),
    ];
    let found = |at: usize, value| {
        let mut bytes = good.clone();
        bytes[at] = value;
        let console = Console::start(&Rom::new(&bytes, "").unwrap(), Setup::new(Model::Dmg)).unwrap();
        console.breaches().iter().map(|breach| (breach.rule, breach.address.offset)).collect::<Vec<_>>()
    };
    for (at, value, blamed) in faults {
        assert!(found(at, value).contains(&(Rule::Header, blamed)), "${value:02X} at ${at:04X}");
    }
    assert_eq!(found(0x7000, 0), [(Rule::GlobalChecksum, 0x14E)]);
    assert_eq!(found(0x7000, 0xFF), []);
}

const LATE_WRITE: &str = "wait_mode 3\nLate:\nnop\nld [$9800], a\njr @";

#[test]
fn a_breach_ends_a_test_and_says_where_when_and_why() {
    let error = Console::boot(&rom(LATE_WRITE, Board::Plain), Model::Cgb).try_run(Frames(2)).unwrap_err();
    assert_mentions(
        error,
        &["vram-access", "$9800", "$015F (Late+1)", "frame 0", "scanline 10", "cgb", "the write is lost"],
    );
}

#[test]
fn a_rule_can_be_allowed_by_name() {
    let mut gb = Console::boot(&rom(LATE_WRITE, Board::Plain), Model::Dmg);
    gb.allow("VRAM-access".parse().unwrap());
    gb.run(Frames(2));
    assert!(gb.breaches().is_empty());
    assert_mentions("vram-acess".parse::<Rule>().unwrap_err(), &["did you mean `vram-access`"]);
}

#[test]
fn a_check_reports_a_breach_once_with_the_models_that_have_it() {
    let rom = rom("ld de, $FE10\ninc de\ninc de\njr @", Board::Plain);
    let report =
        check(&rom, &Setup::new(Model::Dmg), &Model::ALL, &Input::default(), Some(Frames(1)), || {}).unwrap();
    assert_eq!(report.breaches.len(), 2);
    assert_eq!(report.breaches[0].models, [Model::Dmg, Model::Mgb, Model::Sgb]);
    assert!(report.diagnostics().has_errors());
}

#[test]
fn what_was_written_is_part_of_a_state() {
    let rom = rom("ld a, [$C000]\njr @", Board::Plain);
    let mut gb = Console::boot(&rom, Model::Dmg);
    let fresh = gb.save_state();
    gb.poke(0xC000, &[1]);
    gb.run(Frames(1));
    for _ in 0..2 {
        gb.load_state(&fresh);
        assert_mentions(gb.try_run(Frames(1)).unwrap_err(), &["uninitialised-read"]);
    }
}

#[test]
fn a_state_from_an_unchecked_run_raises_no_false_alarm() {
    let mut unchecked = Console::start(&walker(), Setup::new(Model::Dmg).checks(Checks::Off)).unwrap();
    unchecked.run_ticks(3);
    let mut gb = Console::boot(&walker(), Model::Dmg);
    gb.load_state(&unchecked.save_state());
    gb.run_ticks(3);
    assert_eq!(gb.byte("hTick"), 6);
}
