//! `cartwright tune`

use std::io::Write;
use std::process::ExitCode;

use cartwright_tune::Server;

use crate::project::Location;

/// Play the game in a browser, and change it while it runs
///
/// Save a table, map, image, script or song, in any editor or on the page, and the game takes it and keeps
/// its state. The page is served to this computer only.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    location: Location,

    /// The port to serve on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let server = Server::start(args.location.open()?, args.port.unwrap_or(0))?;
    writeln!(std::io::stdout(), "Open {} in a browser. Ctrl+C stops the server.", server.url())?;
    server.wait()?;
    Ok(ExitCode::SUCCESS)
}
