//! Archives of the `cartwright` program that need no Rust and no C compiler.

mod licences;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use cartwright_base::write_atomically;
use cartwright_export::{Core, Entry};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

/// Make archives of the program in target/dist, with the web player's emulator inside
#[derive(Parser)]
#[command(bin_name = "cargo xtask dist")]
struct Args {
    /// Rust targets, such as x86_64-pc-windows-gnu
    #[arg(default_values = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"])]
    targets: Vec<String>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/dist")
}

fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).args(arguments.split(' ')).stderr(Stdio::inherit());
    command
}

fn printed_by(command: &mut Command) -> anyhow::Result<String> {
    let output = command.output().context("cannot run Cargo")?;
    ensure!(output.status.success(), "Cargo failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Returns the program's path.
fn build(target: &str) -> anyhow::Result<PathBuf> {
    let mut build =
        cargo("build --release --locked --package cartwright --message-format=json-render-diagnostics");
    build.args(["--config=profile.release.strip=true", "--target", target]);
    let messages = printed_by(build.env("CARTWRIGHT_EMBED_CORE", Core::folder()?)).with_context(|| {
        format!(
            "cannot build for {target}. That needs `rustup target add {target}` and a C compiler for it, \
             which for Windows is MinGW-w64 (Debian's gcc-mingw-w64-x86-64)"
        )
    })?;
    let executable =
        |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(executable).context("Cargo built no program")
}

/// The files to ship, with the program first.
fn contents(target: &str) -> anyhow::Result<Vec<Entry>> {
    let program = build(target)?;
    let name = program.file_name().context("the program has no name")?.display().to_string();
    let mut entries = vec![(name, fs::read(&program)?)];
    entries.push(("THIRD-PARTY.txt".to_owned(), licences::of_dependencies(target)?.into()));
    for path in ["README.md", "LICENSE-GPL", "LICENSE-MIT", "docs"] {
        add_files(path, &mut entries)?;
    }
    Ok(entries)
}

fn add_files(path: &str, entries: &mut Vec<Entry>) -> anyhow::Result<()> {
    let on_disk = root().join(path);
    if on_disk.is_file() {
        entries.push((path.to_owned(), fs::read(on_disk)?));
        return Ok(());
    }
    visible_names(&on_disk)?.iter().try_for_each(|name| add_files(&format!("{path}/{name}"), entries))
}

/// In order, so that an archive is the same on every computer.
fn visible_names(folder: &Path) -> std::io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let mut names = names.collect::<std::io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// The first entry is the program.
fn tar_gz(entries: &[Entry]) -> std::io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (index, (path, bytes)) in entries.iter().enumerate() {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if index == 0 { 0o755 } else { 0o644 });
        archive.append_data(&mut header, path, bytes.as_slice())?;
    }
    archive.into_inner()?.finish()
}

fn main() -> anyhow::Result<()> {
    let Args { targets } = Args::parse();
    Core::obtain()?;
    for target in targets {
        let name = format!("cartwright-{}-{target}", env!("CARGO_PKG_VERSION"));
        let entries: Vec<_> =
            contents(&target)?.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)).collect();
        let (extension, archive) = match target.contains("windows") {
            true => ("zip", cartwright_export::zip(&entries)),
            false => ("tar.gz", tar_gz(&entries)?),
        };
        let path = root().join(format!("target/dist/{name}.{extension}"));
        write_atomically(&path, &archive)?;
        println!("Wrote {} ({} bytes)", path.display(), archive.len());
    }
    Ok(())
}
