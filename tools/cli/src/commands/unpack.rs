use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::{Diagnostic, DiskFiles, Files, write_atomically};
use cartwright_emu::{Checks, Unpacker};
use cartwright_pack::{Kind, PackedFile};

use super::pack::DataKind;

/// Restore a file that `cartwright pack` wrote
#[derive(clap::Args)]
pub struct Args {
    /// The packed file
    file: PathBuf,
    /// What the file is expected to hold
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<DataKind>,
    /// Run the ROM's decoder on an emulated DMG, and print its M-cycles
    #[arg(long)]
    on_console: bool,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let file = DiskFiles::default().require(&args.file, None)?;
    let packed = PackedFile::read(&file)?;
    let asset = packed.asset();
    let (kind, name, unit, unit_bytes) = match asset.kind {
        Kind::Tiles => (DataKind::Tiles, "tiles", "tile", 16),
        Kind::Map { .. } => (DataKind::Map, "map", "cell", 1),
        Kind::Lines => (DataKind::Text, "text", "glyph", 1),
        _ => (DataKind::Bytes, "bytes", "byte", 1),
    };
    if args.kind.is_some_and(|expected| expected != kind) {
        let error = Diagnostic::error(format!("this file was packed with `--kind {name}`")).at(file.whole());
        return Err(error.help(format!("unpack it with `--kind {name}`")).into());
    }
    if !args.on_console {
        write_atomically(&args.output, &packed.contents(&asset.bytes))?;
        return Ok(ExitCode::SUCCESS);
    }

    let unpacked = Unpacker::new(&packed.plan(), Checks::Off)?.unpack(0)?;
    if unpacked.bytes != asset.bytes {
        let error =
            Diagnostic::error("the console's decoder gave other bytes than this program's").at(file.whole());
        return Err(error.help("make the file again with `cartwright pack`").into());
    }
    write_atomically(&args.output, &packed.contents(&unpacked.bytes))?;
    let (cycles, units) = (unpacked.cycles, (asset.bytes.len() / unit_bytes) as u64);
    let each = cycles.checked_div(units).map_or(String::new(), |each| format!(", {each} a {unit}"));
    writeln!(std::io::stdout(), "{cycles} M-cycles{each} ({} codec)", packed.codec())?;
    Ok(ExitCode::SUCCESS)
}
