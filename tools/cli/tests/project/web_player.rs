//! Exports games with the real core, and has `tools/export/browser-tests` play them in Chromium. It needs Clang or Zig,
//! npm and Chromium, so it runs in `cargo xtask soak web`. Screenshots go to `target/tmp/web/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use cartwright_base::SourceFile;
use cartwright_emu::{Buttons, Checks, Console, Input, Model, Rom, Setup};
use serde_json::json;

use crate::{cartwright, copy_sources, expect, repository};

const TICKS: usize = 5000;

/// Exports a project, and writes beside the page what SameBoy makes of these buttons.
fn export(project: &Path, folder: &Path, model: Model, ticks: impl Iterator<Item = Buttons>) {
    expect(0, cartwright(project, "export web -o").arg(folder));
    let rom = Rom::load(project.join("target/rom/game.gb")).unwrap();
    let zip_size = fs::metadata(folder.with_extension("zip")).unwrap().len() as usize;
    println!("{}: a ROM of {} bytes, and a zip of {zip_size}", folder.display(), rom.bytes().len());
    assert!(zip_size <= rom.bytes().len() + 500_000);

    let mut input = Input::new(Some("hTick"));
    ticks.for_each(|buttons| input.push(1, buttons));
    let mut console = Console::start(&rom, Setup::new(model).checks(Checks::Off)).unwrap();
    // The buttons of each frame: those of a tick are held until the clock changes.
    let (mut frames, mut ticks, mut clock) = (Vec::new(), input.buttons().peekable(), 0);
    let after_frame = |console: &mut Console| {
        frames.push(ticks.peek().unwrap().bits());
        if std::mem::replace(&mut clock, console.byte("hTick")) != clock {
            ticks.next();
        }
    };
    console.try_play(&input, None, after_frame).unwrap();
    let peek = |place: &str, length| console.peek(rom.locate(place).unwrap(), length);
    let screen = console.screen();
    let expected = json!({
        "frames": frames,
        "wram": ([peek("$C000", 0x1000), peek("$D000", 0x1000)].concat()),
        "hram": peek("$FF80", 0x7F),
        "oam": peek("$FE00", 0xA0),
        "vram": peek("$8000", 0x2000),
        "cartridge": console.battery(),
        "screen": screen.pixels(),
    });
    fs::write(folder.with_extension("json"), expected.to_string()).unwrap();
}

#[test]
#[ignore = "compiles SameBoy for the web, and runs a browser"]
fn exported_games_play_in_chromium() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    drop(fs::remove_dir_all(&folder));
    let frozen = repository().join("compat/0.1.0/tallow");
    let tallow = folder.join("tallow project");
    copy_sources(&frozen, &tallow);
    let recording =
        SourceFile::new("recording", fs::read(frozen.join("emu-tests/playthrough.input")).unwrap());
    export(
        &tallow,
        &folder.join("tallow"),
        Model::Cgb,
        Input::parse(&recording).unwrap().buttons().take(TICKS),
    );

    let table = "\n[publish]\ntitle = 'Meadow <b>& \"co\"'\nauthor = 'The Cartwright authors'\ndescription = \"One.\\nTwo.\"\n";
    for (name, model, cartridge) in [
        ("large", Model::Cgb, "color = 'only'\nsize = '256K'"),
        ("mono", Model::Dmg, ""),
        ("first", Model::Cgb, "color = true"),
        ("second", Model::Cgb, "color = true\nrevision = 1\nsize = '64K'"),
    ] {
        let project = folder.join(format!("{name} project"));
        expect(0, cartwright(&folder, "new").arg(&project));
        let edit = |file: &str, change: &dyn Fn(String) -> String| {
            fs::write(project.join(file), change(fs::read_to_string(project.join(file)).unwrap())).unwrap();
        };
        let table = if matches!(name, "first" | "second") { table } else { "" };
        edit("cartwright.toml", &|text| text.replace("color = true", cartridge) + table);
        let walk = [Buttons::NONE, Buttons::RIGHT, Buttons::B, Buttons::DOWN].map(|buttons| [buttons; 40]);
        export(&project, &folder.join(name), model, walk.into_iter().flatten());
    }

    let tests = repository().join("tools/export");
    expect(
        0,
        Command::new("npm").args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).current_dir(&tests),
    );
    let mut node = Command::new("node");
    node.args(["--test-reporter=spec", "browser-tests/player.test.js"]).env("EXPORTS", &folder);
    assert!(node.current_dir(&tests).status().unwrap().success());
}
