//! Prints the bytes that each song or effect named on the command line takes in a ROM.

use std::process::ExitCode;

use cartwright_audio::{Effect, Song};
use cartwright_base::{Colour, Diagnostics, DiskFiles, Files};

fn size(path: &str) -> Result<usize, Diagnostics> {
    let file = DiskFiles::default().require(path.as_ref(), None)?;
    let encoded = match file.extension().as_str() {
        "effect" => Effect::encode_all(&[&Effect::read(&file)?])?,
        _ => Some(Song::read(&file)?.encode()?),
    };
    Ok(encoded.map_or(0, |encoded| encoded.bytes.len()))
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        match size(&path) {
            Ok(bytes) => println!("{bytes:6} {path}"),
            Err(problems) => {
                eprintln!("{}", problems.render(Colour::for_stderr()));
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
