//! Art and tables go through the manifest, and are looked at in the emulator.

mod sprites;
mod tables;
mod terrain;

use cartwright_build::{MemoryFiles, Session};
use cartwright_emu::{Console, Frames, Model, Rom};
use cartwright_gfx::{Picture, Rgba};

/// Colours that five bits a channel hold exactly, lightest first.
const GROUND: [Rgba; 4] =
    [Rgba::rgb(222, 255, 206), Rgba::rgb(132, 198, 115), Rgba::rgb(49, 107, 82), Rgba::rgb(8, 24, 33)];
const SCREEN: (u32, u32) = (160, 128);

/// One screen of plain ground, with an unseen hero at the top left and a `thing` in the cell (5, 4).
fn room(manifest: &str) -> MemoryFiles {
    let head = "version = 1\ncartridge = { title = 'ASSETS', color = true }\n\
                game = { start = 'room.start', kinds = 'kinds.csv', objects = 'objects.csv' }\n";
    let area = if manifest.contains("areas.room") { "" } else { "areas.room.map = 'room.png'\n" };
    MemoryFiles::new()
        .with("cartwright.toml", [head, area, manifest].concat())
        .with("room.png", plain_ground().to_png())
        .with("kinds.csv", "name\nhero\nthing\n")
        .with("objects.csv", "area,x,y,kind,name\nroom,0,0,place,start\nroom,5,4,thing\n")
}

fn plain_ground() -> Picture {
    Picture::from_fn(SCREEN.0, SCREEN.1, |_, _| GROUND[1])
}

fn build(session: &mut Session, files: &MemoryFiles) -> Rom {
    let build = session.build(files).unwrap();
    Rom::new(&build.rom, &build.sym).unwrap()
}

/// Runs until the room has faded in.
fn start(rom: &Rom, model: Model) -> Console {
    let mut gb = Console::boot(rom, model);
    gb.run_to("Game_Loop", Frames(200));
    gb.run(Frames(12));
    gb
}

/// What is above the status bar.
fn shown(gb: &Console) -> Picture {
    let screen = gb.screen();
    Picture::from_fn(SCREEN.0, SCREEN.1, |x, y| {
        let [red, green, blue] = screen.rgb(x as usize, y as usize);
        Rgba::rgb(red, green, blue)
    })
}

/// Which of `pictures` the screen shows in each of the next frames, as runs with their lengths. The first and
/// last runs are left out, since they are cut short.
#[track_caller]
fn runs(gb: &mut Console, pictures: &[Picture], frames: usize) -> Vec<(usize, usize)> {
    let mut seen = Vec::new();
    for _ in 0..frames {
        gb.run(Frames(1));
        let screen = shown(gb);
        seen.push(
            pictures
                .iter()
                .position(|picture| *picture == screen)
                .expect("the screen shows none of the pictures"),
        );
    }
    let runs: Vec<_> = seen.chunk_by(usize::eq).map(|run| (run[0], run.len())).collect();
    let mut whole = runs.get(1..runs.len() - 1).unwrap_or_default().to_vec();
    whole.sort();
    whole.dedup();
    whole
}
