//! The page in a real headless Chromium, driven by ChromeDriver. Screenshots go to `target/tmp/tune/`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::client::http;
use crate::game::{Game, MARKUP, MOVEMENT, wait_until};

const RIGHT: &str = "\u{e014}";
const ENTER: &str = "\u{e007}";
const SELECT_ALL: &str = "\u{e009}a\u{e000}";

struct Browser {
    driver: Child,
    port: u16,
    session: String,
}

impl Browser {
    fn start() -> Option<Self> {
        let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().ok()?;
        let mut lines = BufReader::new(driver.stdout.take()?).lines().map_while(Result::ok);
        let port = lines
            .find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        std::thread::spawn(move || lines.count());
        let mut browser =
            Self { driver, port: port.expect("ChromeDriver says its port"), session: String::new() };
        let mut flags: Vec<_> = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
            --disable-background-networking --disable-component-update --window-size=1280,900"
            .split(' ')
            .collect();
        // Chromium's sandbox refuses to start as root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        flags.extend(is_root.then_some("--no-sandbox"));
        let wanted = json!({ "goog:chromeOptions": { "args": flags }, "timeouts": { "implicit": 60_000 } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn send(&self, method: &str, path: &str, body: &str) -> (u16, Vec<u8>) {
        let host = format!("Host: 127.0.0.1:{}", self.port);
        http(self.port, &format!("{method} /session{}{path}", self.session), &[host], body)
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.send("POST", path, &body.to_string());
        let answer = serde_json::from_slice::<Value>(&answer).unwrap()["value"].take();
        assert_eq!(status, 200, "{path} {body}: {}", answer["message"]);
        answer
    }

    fn eval(&self, expression: &str) -> Value {
        let script = format!("const $ = (css) => document.querySelector(css); return {expression}");
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    fn expect(&self, condition: &str) {
        wait_until(condition, || self.eval(&format!("!!({condition})")) == true);
    }

    fn element(&self, css: &str) -> String {
        let found = self.post("/element", json!({ "using": "css selector", "value": css }));
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    fn click(&self, css: &str) {
        self.post(&format!("{}/click", self.element(css)), json!({}));
    }

    fn fill(&self, css: &str, text: &str) {
        self.post(
            &format!("{}/value", self.element(css)),
            json!({ "text": format!("{SELECT_ALL}{text}{ENTER}") }),
        );
    }

    fn keys(&self, action: &str, keys: &[&str]) {
        let actions: Vec<_> = keys.iter().map(|key| json!({ "type": action, "value": key })).collect();
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }));
    }

    /// Between two cells of the map.
    fn drag(&self, from: (u8, u8), to: (u8, u8)) {
        let chart = self.eval("$('#chart').getBoundingClientRect()");
        let side = chart["width"].as_f64().unwrap() / 10.0;
        let pixel =
            |edge: &str, cell: u8| (chart[edge].as_f64().unwrap() + side * (f64::from(cell) + 0.5)) as i32;
        let go = |(x, y)| json!({ "type": "pointerMove", "x": pixel("left", x), "y": pixel("top", y) });
        let button = |action| json!({ "type": action, "button": 0 });
        let actions = [go(from), button("pointerDown"), go(to), button("pointerUp")];
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    fn screenshot(&self, name: &str) {
        let answer: Value = serde_json::from_slice(&self.send("GET", "/screenshot", "").1).unwrap();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tune").join(name).with_extension("png");
        let png = BASE64_STANDARD.decode(answer["value"].as_str().unwrap()).unwrap();
        cartwright_base::write_atomically(&path, &png).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.send("DELETE", "", "");
        drop(self.driver.kill().and_then(|()| self.driver.wait()));
    }
}

#[test]
fn the_page_plays_edits_and_replays_in_chromium() {
    let Some(browser) = Browser::start() else {
        assert!(std::env::var_os("CARTWRIGHT_REQUIRE_BROWSER").is_none(), "`chromedriver` is not on PATH");
        // Written past the test harness, which would hide it.
        let notice = b"skipped: the test of the tuning page needs Chromium and `chromedriver`\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    };
    let game = Game::start(&[]);
    browser.post("/url", json!({ "url": game.server.url() }));
    browser.expect("$('#title').textContent == 'TEST' && $('#notice').textContent == 'Paused'");
    let pixel = |y| format!("$('#screen').getContext('2d').getImageData(80, {y}, 1, 1).data.join()");
    browser.expect(&format!("{} == '255,255,255,255' && {} == '0,0,0,255'", pixel(60), pixel(120)));

    browser.click("#pause");
    browser.keys("keyDown", &[RIGHT, "x"]);
    wait_until("the hero to walk", || game.peek("hero.x") >= 4);
    browser.keys("keyUp", &[RIGHT, "x"]);
    browser.click("#boxes");
    browser.click("#replay");
    browser.fill("[name='jump_speed:0']", "4.5");
    browser.expect("$('#build').textContent.includes('kept its state') && !$('#legend').hidden");
    assert_eq!(game.read("movement.csv"), MOVEMENT.replace(";3", ";4.5"));
    browser.screenshot("replay");
    browser.click("#replay");
    browser.click("#undo");
    browser.expect("$('[name=\"jump_speed:0\"]').value == '3'");

    browser.click("[value=notes]");
    browser.expect(&format!("$('[name=\"note:0\"]').value == '{MARKUP}'"));
    game.save("notes.csv", &format!("size,note\n{MARKUP},\n"));
    browser.expect(&format!("!$('#failure').hidden && $('#failure').textContent.includes('{MARKUP}')"));
    assert_eq!(browser.eval("$('#markup')"), Value::Null);
    browser.screenshot("failure");
    game.save("notes.csv", "size,note\n2,\n");
    browser.expect("$('#failure').hidden");

    browser.click("[value=memory]");
    browser.fill("[name=coins]", "77");
    wait_until("the poke", || game.peek("coins") == 77);
    browser.expect("$('[name=\"hero.health\"]')?.value == '6'");

    browser.click("[value=map]");
    browser.click("[value=objects]");
    game.after(|| browser.drag((6, 1), (2, 3)));
    assert_eq!(game.read("objects.csv"), "area,x,y,kind\nyard,2,3,post\n");
    browser.click("[value=collision]");
    game.after(|| browser.drag((7, 4), (9, 4)));
    assert_eq!(game.read("yard.tmx").matches("type=\"solid\" x").count(), 3);
    browser.click("[value=start]");
    browser.drag((8, 2), (8, 2));
    wait_until("the hero to land on the new ledge", || (game.peek("hero.x"), game.peek("hero.y")) == (8, 3));
    browser.screenshot("map");

    browser.click("[value=sprites]");
    browser.expect("$('.cards canvas')");
    browser.click("[value=budget]");
    browser.expect("$('#treemap')?.naturalWidth > 0");
    browser.click("[value=checks]");
    browser.expect("$('#panel').textContent.includes('Hardware')");
    browser.click("#record");
    browser.expect("$('#toast').textContent.includes('recorded-play.scenario')");
    let log = browser.post("/se/log", json!({ "type": "browser" }));
    assert!(log.as_array().unwrap().iter().all(|entry| entry["level"] != "SEVERE"), "{log}");
}
