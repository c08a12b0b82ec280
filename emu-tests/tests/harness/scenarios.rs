//! Scenario files.

use std::fs;

use cartwright_base::{Diagnostics, SourceFile};
use cartwright_emu::{
    Console, Emulator, Model, Screen, Suite, TestOptions, TestReport, Verdict, mgba_available,
};
use tempfile::TempDir;

use crate::support::{assert_mentions, input, walker};

struct Folder(TempDir);

impl Folder {
    fn with(scenario: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("walk.scenario", scenario);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn load(&self, adjust: impl FnOnce(&mut TestOptions)) -> Result<Suite, Diagnostics> {
        let mut options = TestOptions::new(self.0.path().join("failures"));
        options.emulators.retain(|&emulator| emulator == Emulator::SameBoy || mgba_available());
        adjust(&mut options);
        Suite::load(&walker(), self.0.path(), options)
    }

    fn run(&self, adjust: impl FnOnce(&mut TestOptions)) -> TestReport {
        self.load(adjust).unwrap().run(|_| {}).unwrap()
    }
}

fn sameboy_only(options: &mut TestOptions) {
    options.emulators = vec![Emulator::SameBoy];
}

#[test]
fn every_kind_of_step_works_in_both_emulators() {
    let folder = Folder::with(
        "version 1
        clock hTick
        wait at Loop within 30
        expect wX == START_X

        scenario walking
        hold right
        wait 5 ticks
        expect wX == 85
        Wait Until wX >= START_X + 9 within 10 frames
        release
        3 up+left
        press down for 4
        expect wX = 86, 73
        expect wX:2 == $4956
        expect wX > [wY]

        scenario: poking and saving
        poke wSpare:2 = -2
        expect wSpare == $FE, $FF
        expect wSpare:2 < -1
        poke [wX] = 20
        play steps.input
        reboot
        wait 1
        expect wX == 22

        scenario multiplying
        call Multiply with b = 20, c = 20
        expect hl == 400
        expect carry == 1
        expect cycles <= 131",
    );
    folder.write("steps.input", "clock hTick\n2 right\n1 b");
    let report = folder.run(|_| {});
    let tests = if mgba_available() { 5 } else { 3 };
    assert_mentions(
        &report,
        &[&format!("test result: ok. {tests} passed; 0 failed; 0 ignored; 0 filtered out")],
    );
    assert_eq!(report.outcomes[0].to_string(), "test walk::walking [sameboy dmg] ... ok");
    let filtered = folder.run(|options| options.filter = "multi".into());
    assert_eq!((filtered.outcomes.len(), filtered.filtered_out), (1, tests - 1));
}

#[test]
fn each_way_to_fail_names_its_line_and_what_was_found() {
    let folder = Folder::with(
        "wait 12
        scenario value <&>
        expect wX != 80
        scenario deadline
        wait until wX == 1 within 2
        scenario slow
        call Multiply with b = 20, c = 1
        expect cycles < 131
        scenario breach
        poke wStack.end - 2 = 0
        call Multiply with sp = $D000",
    );
    let report = folder.run(sameboy_only);
    assert!(
        report.outcomes.iter().all(|outcome| matches!(outcome.verdict, Verdict::Failed(_)))
            && !report.passed()
    );
    assert_mentions(
        &report,
        &[
            "walk.scenario:3:",
            "`wX` is 80 ($50)",
            "within 2 frames",
            "`cycles` is 131",
            "stack: SP is",
            "FAILED. 0 passed; 4 failed",
        ],
    );
    assert_mentions(
        report.junit(),
        &[
            "tests=\"4\" failures=\"4\"",
            "classname=\"walk\" name=\"value &lt;&amp;&gt; [sameboy dmg]\"",
            "<failure message=",
        ],
    );
}

#[test]
fn a_changed_screen_leaves_pictures_and_an_input_that_repeats_it() {
    for clock in ["clock hTick", ""] {
        let scenario = |steps| {
            format!(
                "{clock}\nmodels dmg, cgb\nwait at Loop\nwait 2\n{steps} right\nwait 3\nexpect screen east"
            )
        };
        let folder = Folder::with(&scenario(4));
        assert_mentions(folder.run(sameboy_only), &["no expected screen", "--update"]);
        assert!(folder.run(|options| options.update = true).passed());
        let golden = folder.read("screens/east.png");

        folder.write("walk.scenario", &scenario(5));
        assert_mentions(folder.run(sameboy_only), &["16 pixels differ", "repeat it with: cartwright run"]);
        let [expected, actual, difference] = ["expected", "actual", "difference"]
            .map(|kind| folder.read(&format!("failures/walk.sameboy-dmg.{kind}.png")));
        assert!(expected == golden && folder.read("screens/east.png") == golden);
        let difference = Screen::from_png(&SourceFile::new("difference.png", difference)).unwrap();
        assert_eq!(difference.pixels().iter().filter(|&&colour| colour == 0x001F).count(), 16);
        let mut gb = Console::boot(&walker(), Model::Dmg);
        gb.play(&input(&String::from_utf8(folder.read("failures/walk.sameboy-dmg.input")).unwrap()));
        assert!(gb.screen().to_png() == actual);
    }
}

#[test]
fn every_mistake_in_a_file_is_reported_before_anything_runs() {
    let mistakes = [
        ("expcet wX == 1", "did you mean `expect`"),
        ("expect wZ == 1", "no symbol `wZ`"),
        ("expect wX 1", "expected a comparison"),
        ("expect wX == 256", "256 does not fit"),
        ("expect wX == wY", "`[NAME]`"),
        ("expect wX:9 == 1", "1 to 4 bytes"),
        ("expect wX < 1, 2", "a list can only"),
        ("expect cycles < 9", "after a `call`"),
        ("expect screen ../up", "a screen needs a name"),
        ("press strat", "did you mean `start`"),
        ("wait", "needs something"),
        ("wait -1", "out of range"),
        ("call Multiply with q = 1", "no register `q`"),
        ("play nothing.input", "there is no file"),
        ("models gba", "no model `gba`"),
        ("allow vram", "no rule `vram`"),
        ("version 2", "reads version 1"),
    ];
    let errors = Folder::with(&mistakes.map(|(line, _)| line).join("\r\n")).load(|_| {}).err().unwrap();
    assert_eq!(errors.len(), mistakes.len());
    for ((line, (_, said)), error) in (1..).zip(mistakes).zip(errors) {
        assert_mentions(error, &[said, &format!("walk.scenario:{line}:")]);
    }
    assert_mentions(Folder::with("# nothing\n").load(|_| {}).err().unwrap(), &["has no steps"]);
    assert_mentions(
        Folder::with("wait 1\nscenario a\nscenario a").load(|_| {}).err().unwrap(),
        &["two scenarios"],
    );
}

#[test]
fn hidden_files_are_not_scenarios() {
    let folder = Folder::with("wait 1");
    folder.write("._walk.scenario", "\0\u{5}\u{16}\u{7}\0\u{2}\0\0Mac OS X        ");
    folder.write(".#walk.scenario", "someone@somewhere.4242");
    assert_eq!(folder.load(sameboy_only).unwrap().count(), 1);
}
