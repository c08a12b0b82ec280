use std::io::Write;
use std::process::ExitCode;

use crate::project::{Location, shown};

/// Write or update a gettext PO file with every text of the game, for a translator
#[derive(clap::Args)]
#[command(after_help = "Finished translations are kept. Edit the file with Poedit or any text editor.")]
pub struct Args {
    /// The language's code, such as `de` or `pt_BR` [default: each that is under `[languages]`]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    location: Location,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (project, mut out) = (args.location.open()?, std::io::stdout());
    for each in project.update_translations(args.language.as_deref())? {
        let path = project.root().join(each.file.path());
        writeln!(out, "Wrote {}: {} of {} texts are translated", shown(&path), each.translated, each.total)?;
        if !each.is_listed {
            writeln!(
                out,
                "To build it, add to cartwright.toml:\n  [languages]\n  {0} = \"assets/{0}.po\"",
                each.code
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
