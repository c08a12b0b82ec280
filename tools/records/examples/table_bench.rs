//! How the time to convert a table grows with its rows.

use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use cartwright_base::SourceFile;
use cartwright_records::{Draft, Endian, Layout, Names, Schema};

const FIELDS: &str = "name:name, level:u8, x:u16, y:u16, speed:u4.4, ai:enum(idle|chase), next:ref(rows)";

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

fn main() {
    let schema = FIELDS.parse().unwrap();
    println!("format    rows  best ms  times the line above");
    for (format, write) in [("csv", csv as fn(&Cells) -> Vec<u8>), ("ods", ods)] {
        let mut above = None;
        for rows in [500, 5_000, 50_000] {
            let file = SourceFile::new(format, write(&cells(rows)));
            let best = (0..150_000 / rows).map(|_| convert(&file, &schema, rows)).min().unwrap();
            let ratio = above.replace(best).map(|above| format!("{:.1}", best.div_duration_f64(above)));
            println!("{format:6} {rows:7} {:8.2}  {}", best.as_secs_f64() * 1e3, ratio.unwrap_or_default());
        }
    }
}
