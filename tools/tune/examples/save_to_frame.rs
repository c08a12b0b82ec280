//! Times the way from saving a table to the first frame that has the change, a stroke on the largest area
//! beside an edit of a table on the page, and how fast the game can run.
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

/// From the request to the first frame after the game has taken the new build.
fn time_edit(client: &Client, command: Value) -> Result<Duration, Box<dyn Error>> {
    let (before, sent) = (client.frame(&[])["revision"].take(), Instant::now());
    client.try_ask(&command)?;
    play_until(client, |status| status["revision"] != before && status["game"]["backlog"] == 0)?;
    let time = sent.elapsed();
    play_until(client, |_| sent.elapsed() > time + 5 * FRAME)?;
    client.ask(json!({ "do": "project" }))["errors"].as_str().map_or(Ok(time), |errors| Err(errors.into()))
}

/// The two take turns, so that a busy machine slows both alike.
fn compare_stroke_with_table(client: &Client) -> Result<(), Box<dyn Error>> {
    let read = |area: &Value| client.ask(json!({ "do": "read", "what": { "area": area["name"] } }));
    let tiles = |area: &Value| area["drawing"]["layers"][0]["tiles"].as_array().cloned().unwrap_or_default();
    let project = client.ask(json!({ "do": "project" }));
    let areas = project["game"]["areas"].as_array().into_iter().flatten();
    let largest = areas.max_by_key(|area| tiles(&read(area)).len()).ok_or("the project has no area")?;
    let cell = largest["places"].as_object().and_then(|places| places.values().next());
    client.ask(json!({ "do": "enter", "area": largest["name"], "cell": cell.ok_or("its largest area has no place")? }));

    let (mut strokes, mut cells) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let edition = client.ask(json!({ "do": "project" }))["game"]["tables"][0]["file"]["edition"].take();
        let cell =
            json!({ "row": 0, "field": "walk_speed", "text": (f64::from(64 + round) / 16.0).to_string() });
        cells.push(time_edit(
            client,
            json!({ "do": "edit_table", "table": "movement", "edition": edition, "cells": [cell] }),
        )?);

        // The top row counts in binary, with two tiles that the map has already.
        let area = read(largest);
        let old = tiles(&area);
        let other = old.iter().find(|tile| **tile != old[0]).ok_or("its largest area has no two tiles")?;
        let row =
            (1..8).map(|x| json!([x, 0, if (round + 33) >> (x - 1) & 1 == 1 { other } else { &old[0] }]));
        let stroke =
            json!({ "tiles": { "area": area["name"], "layer": 0, "tiles": row.collect::<Vec<_>>() } });
        strokes.push(time_edit(client, json!({ "do": "edit", "seen": area["seen"], "edit": stroke }))?);
    }
    let [stroke, cell] = [strokes, cells].map(|mut times| *times.select_nth_unstable(ROUNDS as usize / 2).1);
    println!(
        "on the page: a table's cell {} ms, a stroke on {} tiles {} ms, which is {:.2} times that; the target is 1.5",
        cell.as_millis(),
        tiles(&read(largest)).len(),
        stroke.as_millis(),
        stroke.div_duration_f64(cell),
    );
    Ok(())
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
    compare_stroke_with_table(&client)?;

    let began = Instant::now();
    (0..600).for_each(|_| drop(client.ask(json!({ "do": "step", "buttons": 0 }))));
    println!("top speed: {:.1} times a console's", (600 * FRAME).div_duration_f64(began.elapsed()));
    Ok(())
}
