use std::io::Write;
use std::num::NonZeroU8;
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::{Diagnostic, write_atomically};
use cartwright_emu::{Address, Checks, Console, Emulator, Gif, Model, Rom, wav};

use super::play_options::{PlayOptions, one_of, progress_bar};

/// Half an hour, which makes a WAV file of 225 MiB.
const LONGEST_RECORDING: u32 = 108_000;

/// Run a ROM with no window, then show memory or save its picture, sound and battery
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: PlayOptions,

    /// Print memory at the end, as `WHAT = 0A 1B`. May be repeated
    #[arg(long, value_name = "SYMBOL|0xADDR[:LEN]")]
    peek: Vec<String>,

    /// Save the last frame, with its border if it has one on a Super Game Boy
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,

    /// Save the run as an animation
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,

    /// Make each pixel of the animation N pixels wide
    #[arg(long, value_name = "N", default_value_t = 1, requires = "gif")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    gif_scale: u8,

    /// Animate only these frames, such as `600..900` or `600..`. May be repeated, to join several clips
    #[arg(long, value_name = "FROM..TO", requires = "gif", value_parser = frame_range)]
    gif_frames: Vec<Range<u32>>,

    /// Save the sound
    #[arg(long, value_name = "WAV")]
    wav: Option<PathBuf>,

    /// Save cartridge RAM at the end, as a battery file
    #[arg(long, value_name = "SAV")]
    save_battery: Option<PathBuf>,

    /// The console [default: dmg, or cgb for a ROM that needs colour]
    #[arg(long, ignore_case = true, value_parser = one_of::<Model>(Model::ALL.map(Model::name)))]
    model: Option<Model>,

    /// The emulator
    #[arg(long, ignore_case = true, default_value = "sameboy")]
    #[arg(value_parser = one_of::<Emulator>(Emulator::ALL.map(Emulator::name)))]
    emulator: Emulator,

    /// mGBA's libretro core, if it is in none of the usual places
    #[arg(long, value_name = "FILE")]
    mgba_core: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let play = args.play.read(args.model)?;
    let rom = std::fs::canonicalize(&args.play.rom)?;
    let mut outputs = [&args.screenshot, &args.gif, &args.wav, &args.save_battery].into_iter().flatten();
    if let Some(path) = outputs.find(|path| std::fs::canonicalize(path).is_ok_and(|path| path == rom)) {
        let error = Diagnostic::error(format!("`{}` is the ROM, and would be overwritten", path.display()));
        return Err(error.help("give the output a name of its own").into());
    }
    let peeks = args.peek.iter().map(|what| peek(&play.rom, what)).collect::<Result<Vec<_>, _>>()?;
    if args.wav.is_some() && play.expected_length() > LONGEST_RECORDING.into() {
        let message = format!("a WAV file is limited to {LONGEST_RECORDING} frames");
        return Err(Diagnostic::error(message).help("shorten the run with `--frames`").into());
    }
    let mut setup = play.setup.clone().emulator(args.emulator).checks(Checks::Off);
    setup = setup.video(args.screenshot.is_some() || args.gif.is_some()).audio(args.wav.is_some());
    if let Some(path) = &args.mgba_core {
        setup = setup.mgba_core(path);
    }
    let mut console = Console::start(&play.rom, setup)?;
    if args.save_battery.is_some() && console.battery().is_empty() {
        let error = Diagnostic::error("this cartridge has no RAM to save");
        return Err(error
            .help("leave out `--save-battery`, or give the header a cartridge type with RAM")
            .into());
    }

    let mut gif = args.gif.as_ref().and(NonZeroU8::new(args.gif_scale)).map(Gif::new);
    let mut animated = 0;
    let progress = progress_bar(play.expected_length(), "frames");
    let outcome = console.try_play(&play.input, play.length, |console| {
        progress.inc(1);
        let wanted = |range: &Range<u32>| range.contains(&(console.frame() - 1));
        if let Some(gif) = &mut gif
            && (args.gif_frames.is_empty() || args.gif_frames.iter().any(wanted))
        {
            gif.push(console.screen());
            animated += 1;
        }
    });
    drop(progress);

    // A run that ends badly still leaves its picture and memory, which help to find out why.
    if let Some(path) = &args.screenshot {
        let bordered = console.bordered_screen().map(|picture| picture.to_opaque_png());
        write_atomically(path, &bordered.unwrap_or_else(|| console.screen().to_png()))?;
    }
    if let Some(path) = &args.wav {
        write_atomically(path, &wav(&console.take_audio()))?;
    }
    if let (Some(path), Some(gif), 1..) = (&args.gif, gif, animated) {
        write_atomically(path, &gif.finish())?;
    }
    for (what, address, length) in peeks {
        let bytes: Vec<_> = console.peek(address, length).iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(std::io::stdout(), "{what} = {}", bytes.join(" "))?;
    }
    outcome?;
    if let Some(path) = &args.save_battery {
        write_atomically(path, &console.battery())?;
    }
    if args.gif.is_some() && animated == 0 {
        let error = Diagnostic::error(format!(
            "there is nothing to animate: the run ended after {} frames",
            console.frame()
        ));
        return Err(error.help("run for longer, or start `--gif-frames` earlier").into());
    }
    Ok(ExitCode::SUCCESS)
}

/// What to call a peek, where it is, and its length.
fn peek<'a>(rom: &Rom, written: &'a str) -> Result<(&'a str, Address, usize), Diagnostic> {
    let (what, length) = written.split_once(':').unwrap_or((written, "1"));
    let (address, length) = (rom.locate(what)?, rom.value(length)?);
    let room = 0x1_0000 - i64::from(address.offset);
    if !(1..=room).contains(&length) {
        let error = Diagnostic::error(format!("cannot peek {length} bytes at {}", rom.describe(address)));
        return Err(error.help(format!("give a length from 1 to {room}, where memory ends")));
    }
    Ok((what, address, length as usize))
}

fn frame_range(written: &str) -> Result<Range<u32>, &'static str> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = written.split_once("..").and_then(|(from, to)| Some(bound(from, 0)?..bound(to, u32::MAX)?));
    range.filter(|range| !range.is_empty()).ok_or("write the first frame and a later one, as in `600..900`")
}
