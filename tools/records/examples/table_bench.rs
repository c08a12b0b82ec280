//! How the time to convert a table grows with its rows.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use cartwright_base::SourceFile;
use cartwright_records::{Draft, Endian, Layout, Names, Schema};

const FIELDS: &str = "name:name, level:u8, x:u16, y:u16, speed:u4.4, ai:enum(idle|chase), next:ref(rows)";
const RUNS: usize = 7;

type Cells = Vec<[String; 7]>;

fn cells(rows: usize) -> Cells {
    let row = |n: usize| {
        let (name, next, ai) =
            (format!("row{n}"), format!("row{}", n % 200), ["idle", "chase"][n % 2].into());
        [name, (n % 9).to_string(), (n % 1000).to_string(), (n / 7).to_string(), "1.25".into(), ai, next]
    };
    (0..rows).map(row).collect()
}

fn csv(cells: &Cells) -> Vec<u8> {
    cells.iter().flat_map(|row| (row.join(",") + "\n").into_bytes()).collect()
}

fn ods(cells: &Cells) -> Vec<u8> {
    let cell = |text: &String| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row = |row: &[String; 7]| {
        format!("<table:table-row>{}</table:table-row>", row.each_ref().map(cell).concat())
    };
    let content = format!(
        r#"<table:table table:name="Rows">{}</table:table>"#,
        String::from_iter(cells.iter().map(row))
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mimetype = "application/vnd.oasis.opendocument.spreadsheet";
    for (name, text) in [("mimetype", mimetype), ("META-INF/manifest.xml", ""), ("content.xml", &content)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn convert(file: &SourceFile, schema: &Schema, rows: usize) -> Duration {
    let start = Instant::now();
    let draft = Draft::read(file, schema, None).unwrap();
    let mut names = Names::new();
    names.define_all("rows", draft.names());
    let bytes = draft.resolve(&names).unwrap().bytes(Endian::Little, Layout::Rows);
    assert_eq!(bytes.len(), rows * schema.size());
    start.elapsed()
}

/// Each conversion has a process of its own, as it has for a user. In one process, a small table would find its
/// memory ready from the run before, while that of a large one would have gone back to the system.
fn convert_in_new_process(path: &Path, rows: usize) -> Duration {
    let output = Command::new(env::current_exe().unwrap()).arg(path).arg(rows.to_string()).output().unwrap();
    Duration::from_nanos(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap())
}

fn main() {
    if let [_, path, rows] = &env::args().collect::<Vec<_>>()[..] {
        let file = SourceFile::new(path, fs::read(path).unwrap());
        return println!("{}", convert(&file, &FIELDS.parse().unwrap(), rows.parse().unwrap()).as_nanos());
    }
    let folder = tempfile::tempdir().unwrap();
    println!("format    rows  best ms  times the line above");
    for (format, write) in [("csv", csv as fn(&Cells) -> Vec<u8>), ("ods", ods)] {
        let mut above = None;
        for rows in [500, 5_000, 50_000] {
            let path = folder.path().join(format);
            fs::write(&path, write(&cells(rows))).unwrap();
            let best = (0..RUNS).map(|_| convert_in_new_process(&path, rows)).min().unwrap();
            let ratio = above.replace(best).map(|above| format!("{:.1}", best.div_duration_f64(above)));
            println!("{format:6} {rows:7} {:8.2}  {}", best.as_secs_f64() * 1e3, ratio.unwrap_or_default());
        }
    }
}
