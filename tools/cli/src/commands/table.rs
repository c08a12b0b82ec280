use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_base::{Diagnostic, DiskFiles, Files, Place, write_atomically};
use cartwright_records::{Draft, Endian, Layout, Names, Schema};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::play_options::progress_bar;

/// Turn a spreadsheet into binary records
///
/// Columns are matched to fields by their headings, or by position if there is no header.
#[derive(clap::Args)]
#[command(after_help = "\
Fields, as NAME:TYPE or NAME:TYPE=DEFAULT:
  u8, u16, i8, ...   whole numbers of 1 to 32 bits; neighbouring bit fields share bytes
  u4.4, i8.8, ...    fixed point; `u4.4 round` takes the nearest value
  u8(1..20)          a number in a range
  bool, enum(a|b), flags(a|b), ref(TABLE)
                     a byte each, or as wide as stated: `u2 enum(a|b)`
  name, text         the row's name, or any text; neither is stored

Example:
  cartwright table objects.xlsx --fields level:u8,id:u8,x:u16,y:u16 -o objects.bin")]
pub struct Args {
    /// A CSV, TSV, xlsx, xls or ods file
    #[arg(value_name = "SHEET")]
    file: PathBuf,
    /// The fields of a record, such as level:u8,x:u16
    #[arg(long, value_parser = schema)]
    fields: Schema,
    /// Where to write the records
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The order of a number's bytes
    #[arg(long, default_value = "little", value_parser = either([("little", Endian::Little), ("big", Endian::Big)]))]
    endian: Endian,
    /// One record after another, or one array for each field
    #[arg(long, default_value = "rows", value_parser = either([("rows", Layout::Rows), ("columns", Layout::Columns)]))]
    layout: Layout,
    /// Which sheet of a workbook, if more than one could be the table
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Sort the rows by this field
    #[arg(long, value_name = "FIELD")]
    group_by: Option<String>,
    /// Write the first row of each group here, and then the number of rows, as 16-bit integers
    #[arg(long, value_name = "FILE", requires = "group_by")]
    index: Option<PathBuf>,
    /// Write offsets, sizes and names here as assembly, prefixed with this file's name
    #[arg(long, value_name = "FILE")]
    constants: Option<PathBuf>,
    /// Another table, whose `name` column `ref(STEM)` fields refer to; may be repeated
    #[arg(long, value_name = "SHEET")]
    names: Vec<PathBuf>,
}

fn schema(text: &str) -> Result<Schema, String> {
    text.parse().map_err(|problem: Diagnostic| problem.to_string().trim_start_matches("error: ").to_owned())
}

fn either<T: Copy + Send + Sync + 'static>(
    choices: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    let chosen = move |word: String| choices[usize::from(word == choices[1].0)].1;
    PossibleValuesParser::new(choices.map(|(word, _)| word)).map(chosen)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Refuses an output that is one of the inputs.
pub(super) fn refuse_overwriting_input(inputs: &[PathBuf], output: &Path) -> Result<(), Diagnostic> {
    let real = output.canonicalize().ok().filter(|real| real.is_file());
    if real.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == real) {
        return Err(Diagnostic::error("this output would replace a file that it is made from")
            .at(Place::file(output))
            .help("give the output another name"));
    }
    Ok(())
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let files = DiskFiles::default();
    let bar = progress_bar(0, "rows");
    bar.unset_length();
    let mut names = Names::new();
    for path in &args.names {
        let other = Draft::read(&files.require(path, None)?, &"name:name".parse()?, None)?;
        names.define_all(&stem(path), other.names());
    }
    let mut draft = Draft::read(&files.require(&args.file, None)?, &args.fields, args.sheet.as_deref())?;
    if let Some(field) = &args.group_by {
        draft.group_by(field, &names)?;
    }
    names.define_all(&stem(&args.file), draft.names());
    bar.set_length(draft.names().count() as u64);
    let table = draft.resolve_with_progress(&names, &|done, _| bar.set_position(done as u64))?;

    let mut outputs = vec![(args.output, table.bytes(args.endian, args.layout))];
    outputs.extend(args.index.zip(table.index_bytes(args.endian)));
    if let Some(path) = args.constants {
        let source = table.constants(&stem(&path), args.layout)?;
        outputs.push((path, source.into_bytes()));
    }
    let inputs = [args.names, vec![args.file]].concat();
    outputs.iter().try_for_each(|(path, _)| refuse_overwriting_input(&inputs, path))?;
    outputs.iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
    Ok(ExitCode::SUCCESS)
}
