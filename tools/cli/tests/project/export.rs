//! `cartwright export`, with a mock for the compiler of the web core. `web_player` plays with the real one.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{cartwright, expect, new_project, repository, rom};

/// Checks that its C file exists, and writes the start of a module to its last argument.
const MOCK_COMPILER: &str = r#"#!/bin/sh
for word; do case $word in *.c) test -f "$word" || exit 1;; esac; done
test "$word" = --help || printf '\0asm' > "$word"
"#;

/// A project, with a cache and a PATH of its own.
struct Maker(TempDir);

impl Maker {
    fn new(template: &str) -> Self {
        let maker = Self(new_project(template));
        fs::create_dir(maker.0.path().join("bin")).unwrap();
        // Cargo asks the compiler about itself.
        let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
        std::os::unix::fs::symlink(rustc, maker.0.path().join("bin/rustc")).unwrap();
        maker.install_compiler(MOCK_COMPILER);
        maker
    }

    fn install_compiler(&self, script: &str) {
        let path = self.0.path().join("bin/clang");
        fs::write(&path, script).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn export(&self, arguments: &str) -> Command {
        let mut command = cartwright(&self.0, &format!("export {arguments}"));
        command
            .env("CARTWRIGHT_CACHE", "cache")
            .env("PATH", self.0.path().join("bin"))
            .env("CARGO", env!("CARGO"));
        command
    }

    /// What a successful export says on standard error.
    fn remarks(&self, arguments: &str) -> String {
        let output = self.export(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        said
    }

    fn set_table(&self, lines: &str) {
        let manifest = self.text("cartwright.toml");
        let rest = manifest.split("\n[publish]").next().unwrap();
        self.write("cartwright.toml", format!("{rest}\n[publish]\n{lines}\n"));
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        cartwright_base::write_atomically(&self.0.path().join(name), bytes.as_ref()).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }
}

#[test]
fn the_core_is_compiled_once_and_a_missing_compiler_is_named() {
    let maker = Maker::new("bare");
    let compiler = maker.0.path().join("bin/clang");
    fs::remove_file(&compiler).unwrap();
    let said = expect(1, &mut maker.export("web"));
    assert!(said.contains("needs `clang` or `zig`") && said.contains("apt install clang lld"), "{said}");
    maker.install_compiler("#!/bin/sh\necho 'no wasm-ld' >&2; exit 1");
    assert!(expect(1, &mut maker.export("web")).contains("no wasm-ld"));
    assert!(!maker.has("target/export"));

    maker.install_compiler(MOCK_COMPILER);
    assert!(maker.remarks("web").contains("] apu.c"));
    fs::remove_file(&compiler).unwrap();
    // The emulator's clock counts seconds, and the export must not.
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(maker.remarks("web --rom target/rom/game.gb -o v1.2/"), "");
    assert!(maker.bytes("v1.2.zip") == maker.bytes("target/export/web.zip"));

    let mut zip = zip::ZipArchive::new(fs::File::open(maker.0.path().join("v1.2.zip")).unwrap()).unwrap();
    for name in ["index.html", "NOTICES.txt"] {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        assert!(text == maker.text(&format!("v1.2/{name}")));
        assert!(text.contains("Lior Halphon") && text.contains("The Cartwright authors"), "{name}");
    }
}

#[test]
fn the_makers_words_stay_text_and_a_new_id_is_pointed_out() {
    let maker = Maker::new("bare");
    maker.set_table("title = '</title><b>\"{{game}}'\nauthor = 'Zoé & co'\nbackground = '#FFe'");
    maker.remarks("web");
    let page = maker.text("target/export/web/index.html");
    assert!(page.contains("<title>&lt;/title&gt;&lt;b&gt;&quot;{{game}}</title>") && !page.contains("<b>"));
    assert!(page.contains("--background: #ffffee; --foreground: #16151d;"));

    let old_id = r#"id = "</title><b>\"{{game}} by zoé & co""#;
    maker.set_table("title = 'Renamed'");
    assert!(maker.remarks("web").contains(old_id));
    maker.set_table("title = 'RENAMED'\ndescription = 'Now longer.'");
    assert_eq!(maker.remarks("web"), "");
}

#[test]
fn a_release_may_join_a_web_export_and_has_the_makers_notices() {
    let maker = Maker::new("bare");
    maker.set_table("title = 'Straße, Œuvre: Łódź 猫'\nnotices = 'The font is <free>.'");
    maker.remarks("web -o both");
    maker.remarks("release -o both");
    assert!(maker.has("both/strasse-oeuvre-lodz.gb"));
    assert!(maker.text("both/NOTICES.txt").contains("The font is <free>."));
    assert!(maker.text("both/index.html").contains("The font is &lt;free&gt;."));
}

#[test]
fn a_refused_export_leaves_every_file_as_it_was() {
    let maker = Maker::new("bare");
    maker.remarks("web");
    let good = maker.bytes("target/export/web.zip");
    for name in ["site/index.html", "photos.zip", "entry/game.json"] {
        maker.write(name, "mine");
    }
    for (table, arguments, message) in [
        ("", "web -o site", "not from an earlier export"),
        ("", "web -o photos", "not from an earlier export"),
        ("", "release -o entry", "not from an earlier export"),
        ("", "web -o cartwright.toml", "cannot be the export's folder"),
        ("", "web --rom cartwright.toml", "Game Boy ROM"),
        ("accent = 'red; }'", "web", "a colour in hexadecimal"),
        ("auther = 'me'", "web", "`author`"),
        ("screenshots = ['gone.png']", "release", "there is no file `gone.png`"),
        ("screenshots = ['photos.zip']", "release", "not a PNG"),
    ] {
        maker.set_table(table);
        let said = expect(1, &mut maker.export(arguments));
        assert!(said.contains(message), "{table} {arguments}: {said}");
    }
    assert_eq!(
        ["site/index.html", "photos.zip", "entry/game.json"].map(|name| maker.text(name)),
        ["mine"; 3]
    );
    assert!(!maker.has("site.zip") && !maker.has("photos") && !maker.has("target/export/release"));
    assert!(maker.bytes("target/export/web.zip") == good);
}

#[test]
fn a_release_has_an_entry_for_homebrew_hub_and_no_stale_file() {
    let maker = Maker::new("top-down");
    maker.set_table("title = 'First'");
    maker.remarks("release -o out");
    let opening = cartwright_base::SourceFile::new("shot", maker.bytes("out/screenshot-1.png"));
    let opening = cartwright_emu::Screen::from_png(&opening).unwrap();
    assert!(opening.pixels().iter().any(|pixel| *pixel != opening.pixels()[0]));
    let plain = rom(&maker.0);

    let picture = fs::read(repository().join("tests/screens/home.png")).unwrap();
    maker.write("tests/screens/home.png", &picture);
    maker.write("out/manual.txt", "mine");
    maker.set_table("title = \"L'Été: 2\"\nauthor = 'Zoé'\ndescription = 'A \"short\" walk.'");
    maker.remarks("release -o out");
    let entry: Value = serde_json::from_str(&maker.text("out/game.json")).unwrap();
    let expected = json!({
        "slug": "lete-2", "title": "L'Été: 2", "developer": "Zoé", "description": "A \"short\" walk.",
        "typetag": "game", "platform": "GBC", "screenshots": ["screenshot-1.png"],
        "files": [
            { "filename": "lete-2.gb", "type": "rom", "playable": true, "default": true },
            { "filename": "NOTICES.txt", "description": "Licence notices" },
        ],
    });
    assert_eq!(entry, expected);
    assert!(maker.bytes("out/lete-2.gb") == plain && maker.bytes("out/screenshot-1.png") == picture);
    assert!(
        maker
            .text("out/NOTICES.txt")
            .contains(&fs::read_to_string(repository().join("LICENSE-MIT")).unwrap())
    );
    assert!(maker.has("out/lete-2-web.zip") && maker.has("out/manual.txt"));
    assert!(!maker.has("out/first.gb") && !maker.has("out/first-web.zip"));
}

#[test]
fn the_web_core_is_the_sameboy_that_the_tests_run() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let manifest = read("Cargo.toml");
    let version = manifest.lines().find_map(|line| line.strip_prefix("sameboy-sys = \"=")).unwrap();
    assert!(read("tools/export/src/core/sources.rs").contains(&format!("VERSION: &str = \"{version};")));
}
