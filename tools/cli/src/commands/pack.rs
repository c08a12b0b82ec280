use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::{DiskFiles, Files, write_atomically};
use cartwright_pack::{Codec, Kind, PackedFile};
use clap::error::ErrorKind;

/// Pack one file with the codec that makes it smallest
#[derive(clap::Args)]
pub struct Args {
    /// The data: 2bpp tiles, a map of one byte a cell, lines of text, or any bytes
    file: PathBuf,
    /// What the file holds
    #[arg(long, value_enum, ignore_case = true)]
    kind: DataKind,
    /// A map's width in cells, from 1 to 256
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    width: Option<u16>,
    /// Use the fast codec, which is larger but unpacks in at most 60 M-cycles a byte
    #[arg(long)]
    fast: bool,
    /// The packed file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum DataKind {
    Tiles,
    Map,
    Text,
    Bytes,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let usage = |kind, message: &str| Err(clap::Error::raw(kind, format!("{message}\n")).into());
    let kind = match (args.kind, args.width) {
        (DataKind::Map, Some(width)) => Kind::Map { width: width.into() },
        (DataKind::Map, None) => {
            return usage(
                ErrorKind::MissingRequiredArgument,
                "a map needs its width in cells: add `--width N`",
            );
        }
        (_, Some(_)) => return usage(ErrorKind::ArgumentConflict, "`--width` goes with `--kind map` only"),
        (DataKind::Text, _) if args.fast => {
            return usage(
                ErrorKind::ArgumentConflict,
                "the fast codec cannot read one line alone: use `--kind bytes`",
            );
        }
        (DataKind::Tiles, _) => Kind::Tiles,
        (DataKind::Text, _) => Kind::Lines,
        (DataKind::Bytes, _) => Kind::Bytes,
    };
    let file = DiskFiles::default().require(&args.file, None)?;
    let packed = PackedFile::pack(&file, kind, args.fast.then_some(Codec::Fast))?;
    let bytes = packed.to_bytes();
    write_atomically(&args.output, &bytes)?;
    eprintln!("{} bytes packed to {} ({} codec)", file.bytes().len(), bytes.len(), packed.codec());
    Ok(ExitCode::SUCCESS)
}
