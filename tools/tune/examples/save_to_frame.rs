//! Times the way from saving a table to the first frame that has the change, and how fast the game can run.
//!
//! `cargo xtask bench tune [PROJECT]` runs it on a copy of a project whose movement table is a CSV file.

#[path = "../tests/tune/client.rs"]
mod client;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use cartwright_base::write_atomically;
use cartwright_build::Project;
use cartwright_tune::Server;
use serde_json::{Value, json};

use crate::client::Client;

const ROUNDS: u32 = 21;
const TARGET: Duration = Duration::from_millis(200);
const FRAME: Duration = Duration::from_micros(16_743);

fn copy_sources(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        match name.to_str() {
            Some("target" | ".git") => {}
            _ if path.is_dir() => copy_sources(&path, &to.join(name))?,
            _ => drop(fs::copy(path, to.join(name))?),
        }
    }
    Ok(())
}

/// Asks for frames as often as the page does.
fn play_until(client: &Client, is_done: impl Fn(&Value) -> bool) -> Result<(), &'static str> {
    let deadline = Instant::now() + Duration::from_secs(120);
    while Instant::now() < deadline {
        let next = Instant::now() + FRAME;
        if is_done(&client.frame(&["wMovement"])) {
            return Ok(());
        }
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
    Err("the game did not take the change")
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    copy_sources(Project::find(std::env::args().nth(1).unwrap_or(".".into()))?.root(), folder.path())?;
    let server = Server::start(Project::open(folder.path())?, 0)?;
    let client = Client::of(&server);
    play_until(&client, |status| status["revision"] != 0)?;
    let project = client.ask(json!({ "do": "project" }));
    let game = project["game"].as_object().ok_or_else(|| project["errors"].to_string())?;
    let table = game["tables"][0]["file"]["path"].as_str().filter(|path| path.ends_with(".csv"));
    let table = folder.path().join(table.ok_or("the project has no movement table in CSV")?);
    let areas = game["areas"].as_array().into_iter().flatten();
    let mut places =
        areas.filter_map(|area| Some((&area["name"], area["places"].as_object()?.values().next()?)));
    let (area, cell) = places.next_back().ok_or("the project has no place to start at")?;
    client.ask(json!({ "do": "enter", "area": area, "cell": cell }));

    let mut times = Vec::new();
    for round in 0..ROUNDS {
        // A new number each time, so that no build is found in the cache. It is the first byte of `wMovement`.
        let speed = 32 + round;
        let saved = Instant::now();
        write_atomically(&table, format!("name,value\nwalk_speed,{}\n", f64::from(speed) / 16.0).as_bytes())?;
        play_until(&client, |status| status["game"]["watched"][0] == speed)?;
        times.push(saved.elapsed());
        play_until(&client, |_| saved.elapsed() > times[round as usize] + 5 * FRAME)?;
    }
    times.sort();
    let [best, median, worst] = [0, times.len() / 2, times.len() - 1].map(|index| times[index].as_millis());
    println!("save to frame: best {best} ms, median {median} ms, worst {worst} ms; the target is {TARGET:?}");

    let began = Instant::now();
    (0..600).for_each(|_| drop(client.ask(json!({ "do": "step", "buttons": 0 }))));
    println!("top speed: {:.1} times a console's", (600 * FRAME).div_duration_f64(began.elapsed()));
    Ok(())
}
