//! Bytes and cycles. `--nocapture` shows the figures.

use std::path::Path;

use cartwright_build::Session;

use crate::{Driver, build, project};

/// From the sections that the map file lists.
fn driver_size(sounds: &[(&str, &[u8])]) -> usize {
    let map = Session::new().build(&project(sounds)).unwrap().map;
    let code = map.lines().filter(|line| {
        line.contains("[\"engine/sound/") && !line.contains("SECTION: $c") && !line.contains("SECTION: $d")
    });
    code.map(|line| usize::from_str_radix(&line.split_once("($").unwrap().1[..4], 16).unwrap()).sum()
}

#[test]
fn what_no_song_uses_costs_no_bytes() {
    let plain = driver_size(&[("tune.song", b"pulse1: c")]);
    let songs = ["pulse1: c ~d", "wave: c", "noise: n9", "instrument i slide=1\npulse1: i c"];
    for song in songs {
        assert!(driver_size(&[("tune.song", song.as_bytes())]) > plain, "{song}");
    }
    let all = "instrument i slide=99\npulse1: i c ~d\nwave: c\nnoise: n9";
    let full = driver_size(&[("tune.song", all.as_bytes()), ("hit.effect", b"noise: n9")]);
    println!("the driver takes {plain} to {full} bytes");
    assert!(plain < 800 && full <= 1200);
}

#[test]
fn the_released_games_songs_leave_the_frame_to_the_game() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../compat/0.1.0/tallow/assets/music");
    for name in ["title", "isle", "wood", "coast", "dungeon", "climb", "boss", "finale"] {
        let song = std::fs::read(folder.join(name).with_extension("song")).unwrap();
        let mut driver = Driver::new(&build(&[("tune.song", &song), ("hit.effect", b"noise: n9")]));
        let first = driver.restart();
        let frames: Vec<u64> = (0..3600).map(|_| driver.frame()).collect();
        let (mean, worst) = (frames.iter().sum::<u64>() / 3600, *frames.iter().max().unwrap());
        println!("{name}: {first} M-cycles to start, then {mean} a frame and {worst} at worst");
        assert!(mean < 700 && worst.max(first) < 2000, "{name}");
    }
}
