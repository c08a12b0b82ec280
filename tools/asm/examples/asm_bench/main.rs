//! Assembling, linking and fixing, beside RGBDS if it is on PATH.
//!
//! `cargo xtask bench asm [--program PATH] [FOLDER]...` measures this project and generated ones, or else the
//! `.asm` files under each folder. `--program` names a build of `cartwright-rgbds`, or of `cartwright`, to measure.

#[path = "../../tests/asm/generator.rs"]
mod generator;
mod workload;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cartwright_base::{DiskFiles, Files};
use cartwright_link::drop_unused;
use cartwright_object::Object;
use wait4::Wait4;
use workload::Workload;

const ROUNDS: usize = 3;
/// Name, files, and routines in each.
const GENERATED: [(&str, usize, usize); 4] = [
    ("generated", 10, 100),
    ("10 times the files", 100, 100),
    ("one file", 1, 1000),
    ("10 times as long", 1, 10_000),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // This runs as a process of its own, so that its memory counts for nothing else.
        ["--generate", root, files, routines] => {
            workload::generate(Path::new(root), files.parse()?, routines.parse()?)
        }
        ["--program", program, ref folders @ ..] => measure_all(&std::path::absolute(program)?, folders),
        ref folders => {
            ensure!(cargo().args(["build", "--release", "-p", "cartwright-rgbds"]).status()?.success());
            let program = env::current_exe()?.with_file_name("../cartwright-rgbds");
            measure_all(&program.with_extension(env::consts::EXE_EXTENSION), folders)
        }
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn measure_all(program: &Path, folders: &[&str]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let bench = Bench { program: program.into(), scratch: scratch.path().into() };
    println!("The best of {ROUNDS} rounds, each of which runs every toolchain in turn.");
    if !folders.is_empty() {
        return folders
            .iter()
            .try_for_each(|folder| bench.compare(folder, &Workload::open(Path::new(folder), true)?));
    }
    if cargo().args(["xtask", "rom"]).stdout(Stdio::null()).status()?.success() {
        bench.compare("this project", &Workload::open(Path::new("."), false)?)?;
    }
    for (name, files, routines) in GENERATED {
        let root = scratch.path().join(name);
        let sizes = [files, routines].map(|size| size.to_string());
        Cost::default().run(Command::new(env::current_exe()?).arg("--generate").arg(&root).args(sizes))?;
        bench.compare(name, &Workload::open(&root, false)?)?;
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Cost {
    elapsed: Duration,
    cpu: Duration,
    /// Of the largest process, in bytes.
    memory: u64,
}

impl Cost {
    fn run(&mut self, command: &mut Command) -> Result<()> {
        let start = Instant::now();
        let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        self.elapsed += start.elapsed();
        self.cpu += used.rusage.utime + used.rusage.stime;
        self.memory = self.memory.max(used.rusage.maxrss);
        ensure!(used.status.success(), "{command:?} failed");
        Ok(())
    }

    fn best(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed.min(other.elapsed),
            cpu: self.cpu.min(other.cpu),
            memory: self.memory.min(other.memory),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Toolchain {
    Rgbds,
    StandIns,
}

struct Bench {
    program: PathBuf,
    scratch: PathBuf,
}

impl Bench {
    fn compare(&self, name: &str, workload: &Workload) -> Result<()> {
        let has_rgbds = Command::new("rgbasm").arg("-V").output().is_ok();
        let all = [(Toolchain::Rgbds, "RGBDS"), (Toolchain::StandIns, "stand-ins")];
        let toolchains = &all[usize::from(!has_rgbds)..];
        let (mut best, mut first_rom) = (Vec::<Cost>::new(), None);
        for _ in 0..ROUNDS {
            for (index, &(toolchain, label)) in toolchains.iter().enumerate() {
                let rom = self.scratch.join("rom.gb");
                let cost =
                    self.build(toolchain, workload, &rom).with_context(|| format!("{name}, with {label}"))?;
                let checksum = fingerprint(&rom)?;
                ensure!(
                    *first_rom.get_or_insert(checksum) == checksum,
                    "{label} makes another ROM of {name}"
                );
                match best.get_mut(index) {
                    Some(best) => *best = best.best(cost),
                    None => best.push(cost),
                }
            }
        }
        println!("\n{name}: {} lines in {} files", workload.lines()?, workload.sources.len());
        for ((_, label), cost) in toolchains.iter().zip(&best) {
            let times = |of: fn(&Cost) -> Duration| match has_rgbds {
                true => format!(
                    "{:8.1} ms {:5.1}x",
                    of(cost).as_secs_f64() * 1e3,
                    of(&best[0]).div_duration_f64(of(cost))
                ),
                false => format!("{:8.1} ms", of(cost).as_secs_f64() * 1e3),
            };
            let (elapsed, cpu, memory) =
                (times(|it| it.elapsed), times(|it| it.cpu), cost.memory as f64 / 1e6);
            println!("  {label:12} elapsed{elapsed}   CPU{cpu}   peak {memory:6.1} MB");
        }
        if !has_rgbds {
            println!("  RGBDS is not on PATH, so there is nothing to compare with");
        }
        Ok(())
    }

    fn build(&self, toolchain: Toolchain, workload: &Workload, rom: &Path) -> Result<Cost> {
        let mut cost = Cost::default();
        let program = |job: &str| {
            let is_rgbds = toolchain == Toolchain::Rgbds;
            let mut command =
                if is_rgbds { Command::new(format!("rgb{job}")) } else { Command::new(&self.program) };
            command.args((!is_rgbds).then_some(job)).current_dir(&workload.root);
            command
        };
        let objects: Vec<_> =
            (0..workload.sources.len()).map(|index| self.scratch.join(format!("{index}.o"))).collect();
        for (source, object) in workload.sources.iter().zip(&objects) {
            let includes = workload.include_paths.iter().flat_map(|folder| [Path::new("-I"), folder]);
            cost.run(
                program("asm")
                    .args(workload.export_all.then_some("-E"))
                    .args(includes)
                    .arg("-o")
                    .args([object, source]),
            )?;
        }
        if workload.is_ours {
            drop_unused_in(&objects)?;
        }
        let outputs = [Path::new("-o"), rom, Path::new("-n"), &rom.with_extension("sym")].map(Path::to_owned);
        cost.run(program("link").args(workload.is_ours.then_some("-tw")).args(outputs).args(&objects))?;
        cost.run(program("fix").args(["-v", "-p0"]).arg(rom))?;
        Ok(cost)
    }
}

/// RGBDS has no such step, so it is timed for neither.
fn drop_unused_in(paths: &[PathBuf]) -> Result<()> {
    let read = |path: &PathBuf| Object::read(&DiskFiles::default().require(path, None)?);
    let mut objects = paths.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    drop_unused(&mut objects, &|_| false);
    paths.iter().zip(objects).try_for_each(|(path, object)| Ok(fs::write(path, object.to_bytes())?))
}

fn fingerprint(rom: &Path) -> Result<u64> {
    use std::hash::BuildHasher;
    Ok(rustc_hash::FxBuildHasher.hash_one(fs::read(rom)?))
}
