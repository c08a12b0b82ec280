//! Each of the editor's tools, worked by pointer and keys, and checked in the files and in the running game.

use cartwright_emu::Buttons;
use serde_json::{Value, json};

use crate::chromium::{Browser, CONTROL, DELETE, DOWN, ENTER, ESCAPE, RIGHT, SHIFT, TAB, UNDO};
use crate::editor::grey_png;
use crate::game::{Game, wait_until};

const MIRRORED: u64 = 1 << 31;

struct Editor<'a> {
    browser: &'a Browser,
    game: Game,
}

/// The part that is quick enough for every run. It shares the browser of the page's other tests.
pub fn brushes_and_rows(browser: &Browser) {
    let editor = Editor::open(browser);
    editor.brushes();
    editor.rows();
}

#[test]
#[ignore = "long"]
fn every_tool_edits_the_files_and_the_game() {
    let Some(browser) = Browser::start() else { return };
    let editor = Editor::open(&browser);
    editor.keyboard_zoom_and_pan();
    editor.layers_and_tilesets();
    editor.collision();
    editor.objects_and_doors();
    editor.scripts();
    editor.sprites();
    let log = browser.post("/se/log", json!({ "type": "browser" }));
    assert!(log.as_array().unwrap().iter().all(|entry| entry["source"] != "javascript"), "{log}");
}

impl<'a> Editor<'a> {
    fn open(browser: &'a Browser) -> Self {
        let game = Game::start(&[]);
        browser.post("/url", json!({ "url": game.server.url() }));
        browser.expect("$('#title').textContent == 'TEST'");
        browser.click("[value=map]");
        browser.expect("$('#palette')");
        Self { browser, game }
    }

    fn click(&self, name: &str) {
        self.browser.click(&format!("[name='{name}']"));
    }

    fn fill(&self, name: &str, text: &str) {
        self.browser.fill(&format!("[name='{name}']"), text);
    }

    fn control(&self, key: &str) {
        self.browser.press(&format!("{CONTROL}{key}\u{e000}"));
    }

    fn dab(&self, cell: (u8, u8)) {
        self.browser.drag(cell, cell);
    }

    /// Waits for the edit to be built, and for the page to show that.
    fn built(&self, act: impl FnOnce()) {
        assert_eq!(self.game.after(act)["errors"], Value::Null);
        self.browser.settle();
    }

    #[track_caller]
    fn expect_text(&self, file: &str, text: &str) {
        wait_until(text, || self.game.read(file).contains(text));
    }

    /// The start of one row of a layer of the yard.
    #[track_caller]
    fn expect_tiles(&self, layer: usize, row: usize, expected: &[u64]) {
        wait_until(&format!("row {row} to be {expected:?}"), || {
            let drawing = self.game.view(json!({ "area": "yard" }))["drawing"].take();
            let start = row * drawing["size"][0].as_u64().unwrap() as usize;
            drawing["layers"][layer]["tiles"]
                .as_array()
                .is_some_and(|tiles| tiles[start..][..expected.len()] == *expected)
        });
    }

    fn expect_labels(&self) {
        let script = "[...document.querySelectorAll('button, input, select, textarea, [role=application]')]\
            .filter((control) => !(control.ariaLabel || control.labels?.length || (control.matches('button') && control.textContent)))\
            .map((control) => control.outerHTML)";
        assert_eq!(self.browser.eval(script), json!([]));
    }

    fn upload(&self, name: &str, png: &[u8]) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), png).unwrap();
        self.browser.upload("dialog [name=upload]", &folder.path().join(name));
        self.expect_labels();
        self.built(|| self.click("accept"));
    }

    fn brushes(&self) {
        let browser = self.browser;
        browser.drag_within("#palette", [70.0, 20.0], [70.0, 20.0]);
        self.built(|| browser.drag((3, 6), (3, 5)));
        self.expect_tiles(0, 6, &[1, 1, 1, 2, 1]);
        self.game.play(45, Buttons::RIGHT);
        assert_eq!(self.game.peek("hero.x"), 2, "the new wall stops the hero");

        browser.press("u");
        browser.drag((0, 0), (2, 1));
        self.expect_tiles(0, 1, &[2, 2, 2, 1]);
        browser.press("i");
        self.dab((5, 3));
        browser.press("f");
        self.dab((1, 1));
        self.expect_tiles(0, 0, &[1, 1, 1, 1]);
        browser.drag_within("#palette", [20.0, 20.0], [70.0, 20.0]);
        browser.press("bh");
        self.dab((0, 0));
        self.expect_tiles(0, 0, &[2 | MIRRORED, 1 | MIRRORED, 1]);
        browser.press("s");
        browser.drag((0, 0), (2, 0));
        self.control("c");
        browser.press(DELETE);
        self.control("v");
        self.dab((1, 1));
        self.expect_tiles(0, 1, &[1, 2 | MIRRORED, 1 | MIRRORED, 1]);
        self.expect_tiles(0, 0, &[0, 0, 0, 1]);
        self.click("tool-eraser");
        self.dab((1, 1));
        self.expect_tiles(0, 1, &[1, 0, 1 | MIRRORED]);
        browser.press(UNDO);
        self.expect_tiles(0, 1, &[1, 2 | MIRRORED]);
        self.expect_labels();
    }

    fn rows(&self) {
        let browser = self.browser;
        browser.click("[value=tables]");
        browser.click("[value=kinds]");
        self.click("add-column");
        browser.click("dialog [value=damage]");
        self.fill("text", "2");
        browser.expect("!$('dialog') && $('[name=\"damage:1\"]')");
        self.click("name:0");
        browser.press(DOWN);
        self.control("d");
        browser.expect("$('[name=\"name:2\"]')?.value == 'post_2'");
        self.click("add-row");
        browser.fill("dialog [name=name]", "lamp");
        browser.expect("!$('dialog') && $('[name=\"name:3\"]')");
        self.click("name:2");
        self.click("delete-row");
        browser.expect("!$('[name=\"name:3\"]')");

        // The clipboard gets its tabs and line breaks by a real copy.
        browser.eval("document.body.append(Object.assign(document.createElement('textarea'), { value: 'Health\\tdamage\\n9\\t1\\n4\\t3\\n' }))");
        browser.type_in("textarea", &format!("{CONTROL}c"));
        browser.eval("$('textarea').remove()");
        self.click("sprite:0");
        browser.press(RIGHT);
        self.control("v");
        browser.expect("$('[name=\"damage:1\"]').value == '3'");
        assert_eq!(
            self.game.read("kinds.csv"),
            "name,sprite,health,damage\nhero,,9,1\npost,hero,4,3\nlamp,,,\n"
        );
        self.click("health:1");
        self.built(|| browser.press(&format!("5{ENTER}")));
        assert!(
            self.game.read("kinds.csv").contains("post,hero,5,3"),
            "typing after a click replaces the cell"
        );
        self.expect_labels();
    }

    fn keyboard_zoom_and_pan(&self) {
        let browser = self.browser;
        browser.eval("$('#palette').focus()");
        browser.press(RIGHT);
        browser.eval("$('[name=upend]').focus()");
        browser.press(TAB);
        browser.press(&format!("{DOWN} {DOWN}{SHIFT}{RIGHT}{RIGHT}\u{e000}"));
        self.expect_tiles(0, 1, &[2, 1]);
        self.expect_tiles(0, 2, &[2, 2, 2, 1]);

        let view =
            || browser.eval("import('/map.js').then(({ viewport }) => [viewport.zoom, viewport.corner[0]])");
        let fitted = view();
        browser.press("-m");
        let zoomed = view();
        browser.drag_within("#chart", [200.0, 200.0], [230.0, 200.0]);
        assert!(zoomed[0].as_f64() < fitted[0].as_f64());
        assert_eq!(view()[1], zoomed[1].as_i64().unwrap() + 30);
        browser.press("b");
        self.dab((4, 0));
        self.expect_tiles(0, 0, &[1, 1, 1, 1, 2, 1]);
        browser.press("0");
    }

    fn layers_and_tilesets(&self) {
        let browser = self.browser;
        self.click("add-layer");
        self.built(|| browser.fill("dialog [name=name]", "Top"));
        self.click("add-tileset");
        self.upload("more.png", &grey_png(32, 16));
        browser.expect("$('[name=tileset]').value == '1'");
        browser.drag_within("#palette", [70.0, 20.0], [70.0, 20.0]);
        self.built(|| self.dab((5, 3)));
        self.expect_tiles(1, 3, &[0, 0, 0, 0, 0, 4]);
        browser.expect("$('.meters').textContent.includes('3 / 128 tiles')");
        let is_on_screen = || {
            self.game.play(20, Buttons::NONE);
            browser.settle();
            browser.eval("$('#screen').getContext('2d').getImageData(81, 49, 1, 1).data[0] < 250") == true
        };
        assert!(is_on_screen());
        self.built(|| self.click("show-layer-1"));
        assert!(!is_on_screen());
        self.built(|| self.click("lower-layer"));
        self.expect_tiles(0, 3, &[0, 0, 0, 0, 0, 4]);
        browser.expect("$('[name=layer-0]').textContent == 'Top'");
        self.built(|| self.click("remove-layer"));
        assert!(!self.game.read("yard.tmx").contains("Top"));

        self.click("mode-area");
        self.click("resize");
        self.built(|| self.fill("width", "20"));
        self.expect_text("yard.tmx", "width=\"20\" height=\"8\" tilewidth");
        self.expect_labels();
    }

    fn collision(&self) {
        self.click("mode-collision");
        self.click("collision-platform");
        self.built(|| self.browser.drag((11, 4), (13, 4)));
        self.click("squares");
        self.click("tool-eraser");
        self.built(|| self.dab((13, 4)));
        assert_eq!(self.game.read("yard.tmx").matches("type=\"platform\"").count(), 2 + 3);
        self.click("tool-start");
        self.dab((12, 1));
        self.browser.settle();
        self.game.play(90, Buttons::NONE);
        assert_eq!((self.game.peek("hero.x"), self.game.peek("hero.y")), (12, 3));
        self.expect_labels();
    }

    fn objects_and_doors(&self) {
        let browser = self.browser;
        self.click("new-area");
        browser.type_in("dialog [name=name]", "shed");
        browser.click("dialog [value='ground.png']");
        self.built(|| self.click("accept"));
        browser.expect(
            "$('[name=area]').value == 'shed' && $('.meters').textContent.includes('not in the ROM')",
        );
        browser.click("[name=area] [value=yard]");
        browser.expect("$('.where').textContent.includes('yard.tmx')");
        self.click("mode-objects");
        self.click("place");
        self.built(|| self.dab((3, 6)));
        self.click("link");
        browser.click("[value=world]");
        self.click("area-shed");
        browser.expect("$('.where').textContent.includes('shed.tmx')");
        self.built(|| self.dab((4, 4)));
        self.expect_text("yard.tmx", "value=\"shed.from_yard\"");
        self.game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [2, 6] }));
        self.game.play(30, Buttons::NONE);
        self.game.play(16, Buttons::RIGHT);
        self.game.play(90, Buttons::NONE);
        assert_eq!(
            (self.game.peek("hero.x"), self.game.peek("hero.y")),
            (4, 7),
            "the door leads to the shed, which has the yard's side view and no floor"
        );
        browser.click("[value=world]");
        browser.expect("document.querySelectorAll('.areas .way').length == 1");
        self.expect_labels();

        self.click("area-yard");
        browser.expect("$('.where').textContent.includes('yard.tmx')");
        browser.press("s");
        self.dab((6, 1));
        self.built(|| self.fill("flag", "rich"));
        self.expect_text("objects.csv", "kind,flag\nyard,6,1,post,rich\n");
        self.dab((6, 1));
        self.built(|| self.control("d"));
        self.built(|| browser.click("[name=kind] [value=door]"));
        self.built(|| self.click("once"));
        self.expect_text("yard.tmx", "type=\"door\" x=\"112\" y=\"16\"");
        self.expect_text("yard.tmx", "name=\"once\" type=\"bool\" value=\"true\"");
        self.expect_labels();
        self.built(|| browser.press(DELETE));
        assert!(!self.game.read("yard.tmx").contains("once"));
    }

    fn scripts(&self) {
        let browser = self.browser;
        self.dab((3, 6));
        self.game.after(|| self.fill("script", "pay"));
        browser.expect("!$('#failure').hidden");
        self.click("open-script");
        self.built(|| self.click("add-script"));
        browser.expect("document.activeElement == $('textarea')");
        browser.press("coinz = 42");
        browser.expect("$('.error-line .wrong')?.textContent == 'coinz' && $('.lines .keyword')");
        self.built(|| browser.press(&format!("{}s = 42{ESCAPE}", "\u{e003}".repeat(6))));
        self.expect_text("game.script", "\nscript pay {\n    coins = 42\n}\n");
        self.game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [3, 6] }));
        self.game.play(90, Buttons::NONE);
        self.game.play(40, Buttons::LEFT);
        assert_eq!(self.game.peek("coins"), 42);

        self.click("new-test");
        browser.fill("dialog [name=name]", "rich");
        browser.expect("$('[name=run-test]') && !$('dialog')");
        browser.type_in(
            "textarea",
            &format!("models cgb{ENTER}wait 30{ENTER}scenario three coins{ENTER}expect coins == 3"),
        );
        self.click("run-test");
        browser.expect("$('#report')?.textContent.includes('1 passed')");
        self.expect_labels();

        // No build reads a scenario, so the page does not learn of this change before it saves.
        std::fs::write(self.game.folder.path().join("tests/rich.scenario"), "wait 1\n").unwrap();
        browser.type_in("textarea", "wait 2");
        browser.expect("$('[name=keep-mine]')");
        assert_eq!(self.game.read("tests/rich.scenario"), "wait 1\n");
        self.click("keep-mine");
        self.expect_text("tests/rich.scenario", "wait 2");
    }

    fn sprites(&self) {
        let browser = self.browser;
        browser.click("[value=sprites]");
        self.click("new-sprite");
        let sheet = cartwright_gfx::Picture::from_fn(48, 16, |x, y| match x % 16 > x / 16 && y > 1 {
            true => cartwright_gfx::Rgba::BLACK,
            false => cartwright_gfx::Rgba::CLEAR,
        });
        self.upload("walker.png", &sheet.to_png());
        browser.expect("$('[name=frame-2]')");
        self.click("new-animation");
        self.built(|| browser.press(ENTER));
        self.built(|| self.click("add-frame-1"));
        self.built(|| self.click("mirror-step"));
        self.built(|| self.fill("ticks-1", "20"));
        let offset = browser.eval(
            "(([to, from]) => [to.x - from.x + 5, to.y - from.y + 20])\
            (['step-0', 'frame-2'].map((name) => $(`[name=${name}]`).getBoundingClientRect()))",
        );
        self.built(|| {
            browser.drag_within("[name=frame-2]", [20.0, 20.0], serde_json::from_value(offset).unwrap())
        });
        self.built(|| self.click("step-later"));
        self.expect_text("cartwright.toml", "animations = { idle = \"20, 0:8, 2, 1m\" }");

        let stage = || browser.eval("$('#stage').toDataURL()");
        self.click("frame-1");
        let with_onion_skin = stage();
        self.click("onion-skin");
        browser.settle();
        assert_ne!(stage(), with_onion_skin);
        let drag = |from: [i32; 2], to: [i32; 2]| {
            let [from, to] = [from, to].map(|[x, y]| {
                let script = format!("import('/sprite/stage.js').then(({{ transform: {{ a, d, e, f }} }}) => [a * {x} + e, d * {y} + f])");
                serde_json::from_value(browser.eval(&script)).unwrap()
            });
            self.built(|| browser.drag_within("#stage", from, to));
        };
        drag([7, 6], [3, 5]);
        drag([0, 0], [-1, 2]);
        self.click("add-box");
        self.built(|| browser.fill("dialog [name=name]", "reach"));
        drag([6, 2], [7, 3]);
        self.expect_text(
            "cartwright.toml",
            "box = [6, 10]\norigin = [7, 10]\nboxes = { reach = [2, -2, 7, 3] }\n",
        );
        self.expect_labels();

        browser.click("[value=tables]");
        browser.click("[value=kinds]");
        self.built(|| self.fill("sprite:0", "walker"));
        self.game.play(10, Buttons::NONE);
        let hero = self.game.status()["game"]["scene"]["actors"][0].take();
        assert_eq!([&hero["width"], &hero["height"]], [6, 10]);
    }
}
