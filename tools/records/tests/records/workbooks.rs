use std::io::{Cursor, Write};

use crate::{bytes, read, refused};

const FIELDS: &str = "x:u8, speed:u4.4=1";

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const XLSX_HEADER: &str =
    r#"<row><c t="inlineStr"><is><t>X</t></is></c><c t="inlineStr"><is><t>Speed</t></is></c></row>"#;

fn xlsx(sheets: &[(&str, &str)], settings: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let (mut parts, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (name, rows) in sheets {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        parts.push((
            format!("xl/worksheets/{name}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = link("book", "officeDocument", "xl/workbook.xml");
    let workbook = format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets>{settings}</workbook>"#);
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), workbook),
    ]);
    zip(&parts)
}

fn xlsx_with(cell: &str, settings: &str) -> Vec<u8> {
    xlsx(&[("Foes", &format!("{XLSX_HEADER}<row><c><v>7</v></c>{cell}</row>"))], settings)
}

fn ods_with(cell: &str, repeats: u32) -> Vec<u8> {
    let text = |text| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let (x, speed, seven) = (text("X"), text("Speed"), text("7"));
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Foes">
        <table:table-row>{x}{speed}</table:table-row>
        <table:table-row table:number-rows-repeated="{repeats}">{seven}{cell}</table:table-row>
        <table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    zip(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

/// A sheet with no header: the number 7, and the formula `=1` with this stored result.
fn xls_with(result: [u8; 8]) -> Vec<u8> {
    let record =
        |kind: u16, body: &[u8]| [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat();
    let begin = |part: u8| record(0x809, &[0, 6, part, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let globals = |sheet_at: u8| {
        [
            begin(5),
            record(0x85, &[&[sheet_at, 0, 0, 0, 0, 0, 4, 0], &b"Foes"[..]].concat()),
            record(0x0A, &[]),
        ]
        .concat()
    };
    let stream = [
        globals(globals(0).len() as u8),
        begin(0x10),
        record(0x203, &[&[0; 6][..], &7f64.to_le_bytes()].concat()),
        record(0x06, &[&[0, 0, 1, 0, 0, 0][..], &result, &[0; 6], &[3, 0, 0x1E, 1, 0]].concat()),
        record(0x0A, &[]),
    ];
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream.concat()).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_formula_is_read_by_its_stored_result() {
    let ods = r#"<table:table-cell table:formula="of:=5/4" office:value-type="float" office:value="1.25"/>"#;
    assert_eq!(bytes(FIELDS, xlsx_with("<c><f>5/4</f><v>1.25</v></c>", "")), [7, 0x14]);
    assert_eq!(bytes(FIELDS, xlsx_with("<c><f>1-1</f><v>0</v></c>", "")), [7, 0]);
    assert_eq!(bytes(FIELDS, xlsx_with(r#"<c t="str"><f>""</f><v></v></c>"#, "")), [7, 0x10]);
    assert_eq!(bytes(FIELDS, ods_with(ods, 2)), [7, 0x14, 7, 0x14]);
    assert_eq!(bytes(FIELDS, xls_with(1.25f64.to_le_bytes())), [7, 0x14]);
}

#[test]
fn a_formula_error_names_the_sheet_and_cell() {
    let ods = r#"<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value=""
        calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>"#;
    for file in [
        xlsx_with(r#"<c t="e"><f>1/0</f><v>#DIV/0!</v></c>"#, ""),
        ods_with(ods, 1),
        xls_with([2, 0, 7, 0, 0, 0, 255, 255]),
    ] {
        refused(FIELDS, file, &["#DIV/0!", "sheet \"Foes\", cell B"]);
    }
}

#[test]
fn a_formula_with_no_result_never_takes_the_default() {
    for file in [
        xlsx_with("<c><f>5/4</f></c>", ""),
        xlsx_with("<c><f>5/4</f><v></v></c>", ""),
        xlsx_with("<c><f>5/4</f><v/></c><c><f>1</f><v>1</v></c>", ""),
        xlsx_with("<c><f>5/4</f><v>0</v></c>", r#"<calcPr fullCalcOnLoad="1"/>"#),
        ods_with(r#"<table:table-cell table:formula="of:=5/4"/>"#, 1),
        ods_with(
            r#"<table:table-cell table:formula="of:=5/4"/><table:table-cell table:formula="of:=1" office:value-type="float" office:value="1"/>"#,
            1,
        ),
        xls_with([3, 0, 0, 0, 0, 0, 255, 255]),
    ] {
        refused(FIELDS, file, &["no stored result", "sheet \"Foes\", cell B"]);
    }
}

#[test]
fn a_number_that_became_a_date_is_refused() {
    refused(FIELDS, xlsx_with(r#"<c t="d"><v>2024-05-01</v></c>"#, ""), &["a date", "cell B2"]);
}

#[test]
fn the_sheet_is_found_by_its_header_or_named() {
    let (notes, table) = ("<row><c><v>1</v></c></row>", &*format!("{XLSX_HEADER}<row><c><v>7</v></c></row>"));
    assert_eq!(bytes(FIELDS, xlsx(&[("Notes", notes), ("Foes", table), ("More", notes)], "")), [7, 0x10]);
    assert_eq!(bytes(FIELDS, xlsx(&[("Notes", notes), ("Empty", "")], "")), [1, 0x10]);
    let two = xlsx(&[("Easy", XLSX_HEADER), ("Hard", table)], "");
    refused(FIELDS, &two, &["`Easy`, `Hard`"]);
    assert_eq!(read(FIELDS, &two, Some("hard")).unwrap().rows().len(), 1);
    assert!(read(FIELDS, &two, Some("Harf")).unwrap_err().to_string().contains("did you mean `Hard`"));
}

#[test]
fn a_cell_far_from_the_table_costs_nothing() {
    let rows = format!(
        r#"{XLSX_HEADER}<row><c><v>7</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#
    );
    assert_eq!(bytes(FIELDS, xlsx(&[("Foes", &rows)], "")), [7, 0x10]);
}

#[test]
fn a_workbook_past_the_limits_is_refused_before_it_is_loaded() {
    let wide = r#"<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>"#;
    refused(FIELDS, ods_with(wide, 1_000_000), &["spans more than the limit"]);
    let mut file = xlsx_with("", "");
    let listing = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[listing + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    refused(FIELDS, &file, &["limit of 256 MiB"]);
    file[listing + 24..][..4].copy_from_slice(&9u32.to_le_bytes());
    refused(FIELDS, &file, &["cannot read this workbook"]);
}

#[test]
fn a_workbook_that_is_cut_short_is_refused() {
    for file in [xlsx_with("", ""), ods_with("", 1), xls_with([0; 8])] {
        refused(FIELDS, &file[..file.len() / 3], &["cannot read this workbook"]);
    }
}
