//! Says what to do with music that is not in the text notation.

use cartwright_base::{Diagnostic, Diagnostics, SourceFile, SourceText};

use crate::notation::Form;

/// Reads the file as the notation, whatever its name. If that fails, a name may tell what it really is.
pub fn or_notation<T>(
    file: &SourceFile,
    read: fn(&SourceText) -> Result<T, Diagnostics>,
    form: Form,
) -> Result<T, Diagnostics> {
    let (what, formats) = match form {
        Form::Song => ("a song", "write it in a `.song` text file, or in hUGETracker as a `.uge` module"),
        Form::Effect => ("an effect", "write it in an `.effect` text file"),
    };
    let error = match file.text().map(|text| read(&text)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(faults)) => faults,
        Err(not_text) => Diagnostic::error(not_text.message())
            .at(not_text.place().cloned().unwrap_or_else(|| file.whole()))
            .help("if it is text, save it again with the encoding UTF-8")
            .help(format!("if it is music in another format, {formats}"))
            .into(),
    };
    let Some((sort, conversion)) = sort_of(&file.extension()) else { return Err(error) };
    let remedy = conversion.filter(|_| form == Form::Song).unwrap_or(formats);
    Err(Diagnostic::error(format!("{what} cannot be {sort}")).at(file.whole()).help(remedy).into())
}

/// What a file with this extension is, and how to make a song of it if there is a way.
fn sort_of(extension: &str) -> Option<(&'static str, Option<&'static str>)> {
    Some(match extension {
        "mod" => (
            "a `.mod` module",
            Some(
                "if it was made for GBT Player or GB Studio, import it in hUGETracker and save it as `.uge`",
            ),
        ),
        "tbm" => ("a TrackerBoy module", Some("import it in hUGETracker and save it as `.uge`")),
        "c" | "asm" => ("source code", Some("give the `.uge` file that hUGETracker saves, not an export")),
        "uge" => ("a hUGETracker module", None),
        "xm" | "s3m" | "it" | "fur" | "dmf" | "ftm" | "lsdsng" => ("another tracker's module", None),
        "mid" | "midi" => ("a MIDI file", None),
        "wav" | "mp3" | "ogg" | "flac" | "vgm" | "vgz" | "gbs" => ("a recording", None),
        _ => return None,
    })
}
