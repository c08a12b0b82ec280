//! Songs and effects go through the manifest, and are listened to in the emulator.

mod cost;
mod ear;
mod effects;
mod module;
mod notation;
mod registers;
mod tracker;

use cartwright_build::{MemoryFiles, Session};
use cartwright_emu::{Checks, Console, Emulator, Frames, Model, Rom, Setup, mgba_available};
use cartwright_gfx::{Picture, Rgba};

/// From the driver's `sound.inc`.
const VOICE_NOTE: usize = 6;
const VOICE_PERIOD: usize = 12;
/// The silent frames before a song's first note.
const LEAD_IN: u32 = 5;

/// An empty room. `sounds` are file names and contents: the room plays the first, and the engine keeps an effect
/// named `hit`, `hurt`, `jump`, `text` or `cursor`.
fn project(sounds: &[(&str, &[u8])]) -> MemoryFiles {
    let mut manifest = "version = 1\ncartridge = { title = 'SOUND', color = true }\n\
                        game = { start = 'room.start', kinds = 'kinds.csv', objects = 'objects.csv' }\n\
                        areas.room = { map = 'room.png', song = 'tune' }\n"
        .to_owned();
    let mut files = MemoryFiles::new()
        .with("room.png", Picture::from_fn(160, 128, |_, _| Rgba::rgb(132, 198, 115)).to_png())
        .with("kinds.csv", "name\nhero\n")
        .with("objects.csv", "area,x,y,kind,name\nroom,0,0,place,start\n");
    for (path, bytes) in sounds {
        manifest += &match path.strip_suffix(".effect") {
            Some(name) => format!("effects.{name} = '{path}'\n"),
            None => format!("songs.tune = '{path}'\n"),
        };
        files.insert(path, bytes);
    }
    files.with("cartwright.toml", manifest)
}

fn build(sounds: &[(&str, &[u8])]) -> Rom {
    let build = Session::new().build(&project(sounds)).unwrap();
    Rom::new(&build.rom, &build.sym).unwrap()
}

fn build_song(text: &str) -> Rom {
    build(&[("tune.song", text.as_bytes())])
}

/// The five models in SameBoy, and two in mGBA.
fn consoles() -> Vec<(String, Setup)> {
    let mut all: Vec<_> = Model::ALL.map(|model| (model.to_string(), Setup::new(model))).into();
    if mgba_available() {
        let mgba = |model| (format!("{model} in mGBA"), Setup::new(model).emulator(Emulator::Mgba));
        all.extend([Model::Dmg, Model::Cgb].map(mgba));
    } else {
        eprintln!("mGBA is not installed, so this runs in SameBoy alone");
    }
    all
}

/// Runs to the game's loop and silences it, then asks for the song from its start.
fn start(rom: &Rom, setup: Setup) -> Console {
    let mut gb = Console::start(rom, setup.video(false).audio(true)).unwrap();
    gb.run_until(Frames(200), |gb| gb.frame() > 5 && gb.byte("wSongWanted") == 1);
    gb.poke("wSongWanted", &[0]);
    gb.run(Frames(12));
    gb.poke("wSongWanted", &[1]);
    gb.run(Frames(LEAD_IN));
    gb.take_audio();
    gb
}

/// The driver alone, called once for each frame. It is exact, and much quicker than whole frames.
struct Driver(Console);

impl Driver {
    fn new(rom: &Rom) -> Self {
        let mut gb = start(rom, Setup::new(Model::Dmg).checks(Checks::Off));
        gb.run_to("Frame_Tick", Frames(200));
        let mut driver = Self(gb);
        driver.restart();
        driver
    }

    /// Runs until just before the song's first frame, and gives the M-cycles of the slowest frame meanwhile.
    fn restart(&mut self) -> u64 {
        self.0.call("Sound_Restart", &[], Frames(1));
        (0..LEAD_IN).map(|_| self.frame()).fold(0, u64::max)
    }

    /// Gives the M-cycles that it took.
    fn frame(&mut self) -> u64 {
        self.0.call("Sound_Update", &[], Frames(2)).cycles
    }

    fn note(&self) -> u8 {
        self.0.byte(&*format!("wSongVoices+{VOICE_NOTE}"))
    }

    /// The period of `pulse1` in each of the next frames.
    fn periods(&mut self, frames: usize) -> Vec<u16> {
        let period = |_| {
            self.frame();
            self.0.word(&*format!("wSongVoices+{VOICE_PERIOD}")) & 0x7FF
        };
        (0..frames).map(period).collect()
    }
}

/// Of a note in semitones above C2.
fn hertz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 33.0) / 12.0).exp2()
}

fn period(note: u8) -> u16 {
    2048 - (131_072.0 / hertz(note)).round() as u16
}
