use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::{Colour, Severity, write_atomically};
use cartwright_emu::{Frames, Model, Rule, check, monkey};
use clap::builder::Resettable;

use super::play_options::{Play, PlayOptions, one_of, progress_bar};

const MONKEY_FRAMES: Frames = Frames(10_000);

/// Play a ROM on every model, and report what would go wrong on a real console
#[derive(clap::Args)]
#[command(mut_arg("frames", |frames| frames.required_unless_present(Resettable::Reset).required_unless_present_any(["input", "monkey"])))]
pub struct Args {
    #[command(flatten)]
    play: PlayOptions,

    /// Check on this console only
    #[arg(long, ignore_case = true, value_parser = one_of::<Model>(Model::ALL.map(Model::name)))]
    model: Option<Model>,

    /// Do not check these rules
    #[arg(long, value_name = "RULE", ignore_case = true, value_delimiter = ',')]
    #[arg(value_parser = one_of::<Rule>(Rule::all().map(Rule::name)))]
    allow: Vec<Rule>,

    /// Also apply Cartwright's own rules to a ROM that does not use its engine
    #[arg(long)]
    strict: bool,

    /// After the input file, press random buttons for --frames [default: 10000], on one model
    #[arg(long, value_name = "SEED")]
    monkey: Option<u64>,

    /// Where to save the input that repeats what --monkey finds [default: monkey-SEED.input]
    #[arg(long, value_name = "FILE", requires = "monkey")]
    save_input: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut play = args.play.read(args.model)?;
    play.setup = args.allow.iter().fold(play.setup, |setup, &rule| setup.allow(rule));
    if args.strict {
        play.setup = play.setup.strict(true);
    }
    if let Some(seed) = args.monkey {
        return play_at_random(&play, seed, args.save_input);
    }
    let models = args.model.as_ref().map_or(play.rom.models(), std::slice::from_ref);
    let runs = models.len() + if args.allow.contains(&Rule::RamNoise) { 0 } else { 2 };
    let progress = progress_bar(play.expected_length() * runs as u64, "frames");
    let report = check(&play.rom, &play.setup, models, &play.input, play.length, || progress.inc(1))?;
    drop(progress);

    let found = report.diagnostics();
    if !found.is_empty() {
        eprintln!("{}\n", found.render(Colour::for_stderr()));
    }
    let errors = found.iter().filter(|finding| finding.severity() == Severity::Error).count();
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let names: Vec<_> = models.iter().map(|model| model.name()).collect();
    let totals = format!("{}, {}", counted(errors, "error"), counted(found.len() - errors, "warning"));
    writeln!(
        std::io::stdout(),
        "{}\n{} frames on {}: {totals}",
        report.timing,
        report.frames,
        names.join(", ")
    )?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play_at_random(play: &Play, seed: u64, save_input: Option<PathBuf>) -> anyhow::Result<ExitCode> {
    let length = play.length.unwrap_or(MONKEY_FRAMES);
    let progress = progress_bar(length.0.into(), "frames");
    let crash = monkey(&play.rom, &play.setup, &play.input, seed, length, |played| {
        progress.set_position(played.into())
    })?;
    drop(progress);
    let Some(crash) = crash else {
        writeln!(
            std::io::stdout(),
            "{} frames of random play from seed {seed}: no crash, hang or breach",
            length.0
        )?;
        return Ok(ExitCode::SUCCESS);
    };
    let path = save_input.unwrap_or_else(|| format!("monkey-{seed}.input").into());
    write_atomically(&path, crash.input.to_string().as_bytes())?;
    let (steps, frames) = (crash.input.steps().len(), crash.input.buttons().count());
    let saved = format!("`{}` repeats this in {frames} frames and {steps} steps", path.display());
    Err(crash
        .report
        .note(saved)
        .help(
            "to replay it, give that file to `--input`, with `--frames 0` and the other options as they are",
        )
        .into())
}
