use cartwright_base::{Diagnostic, SourceFile};
use cartwright_records::DelimitedFile;

use crate::read;

/// The file with one field of its last record changed.
fn set(fields: &str, file: impl AsRef<[u8]>, field: &str, value: &str) -> Result<Vec<u8>, Diagnostic> {
    let table = read(fields, file.as_ref(), None).unwrap();
    let editable = DelimitedFile::read(&SourceFile::new("own.csv", file.as_ref()), table.schema())?;
    Ok(editable.set_cell(&table.rows().last().unwrap()[field].place, field, value)?.bytes().to_vec())
}

#[test]
fn one_cell_changes_and_nothing_else() {
    for (text, field, value, expected) in [
        ("a,b\r\n\r\n1,2\r\n", "b", "7", "a,b\r\n\r\n1,7\r\n"),
        ("a;b\r1,5;  2 ;x", "b", "30", "a;b\r1,5;  30 ;x"),
        ("a,b\n\"x\n\"\"y,\",1\n\"2\",3", "a", "4", "a,b\n\"x\n\"\"y,\",1\n\"4\",3"),
        ("a,b,c\n1\n", "c", "say \"hi\", go", "a,b,c\n1,,\"say \"\"hi\"\", go\"\n"),
        ("a,b,c\n1\n", "c", "", "a,b,c\n1\n"),
        ("a,b\n5\" nail,é\n1,", "b", "2", "a,b\n5\" nail,é\n1,2"),
        ("\u{feff}\n\ra,b\n\n\r\n,1\n", "a", "2", "\u{feff}\n\ra,b\n\n\r\n2,1\n"),
    ] {
        assert_eq!(
            set("a:text, b:text, c:text", text, field, value).unwrap(),
            expected.as_bytes(),
            "{text:?}"
        );
    }
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(encode).collect::<Vec<_>>();
        let edited = set("a:text, b:u8", utf16("\u{feff}a\tb\né\t1"), "b", "25");
        assert_eq!(edited.unwrap(), utf16("\u{feff}a\tb\né\t25"));
    }
}

#[test]
fn a_setting_gets_a_row_only_if_it_has_none() {
    let (columns, settings) = ("name:text, value:text".parse().unwrap(), "a:u8=0, b:u8=0".parse().unwrap());
    for (text, expected) in [
        ("name\tvalue\r\na\t2", "name\tvalue\r\na\t2\r\nb\t3\r\n"),
        ("Title\n,value,name\n", "Title\n,value,name\n,3,b\n"),
        ("name,value\nB,1\na,2\n", "name,value\nB,3\na,2\n"),
    ] {
        let file = DelimitedFile::read(&SourceFile::new("own.csv", text.as_bytes()), &columns).unwrap();
        assert_eq!(file.set_setting(&settings, "b", "3").unwrap().bytes(), expected.as_bytes());
    }
}

#[test]
fn a_number_takes_the_decimal_mark_of_its_file() {
    for (text, value, expected) in [
        ("a;b\n1,25;2\n", "4.5", "a;b\n1,25;4,5\n"),
        ("a;b\n1;2,5\n", "4.125", "a;b\n1;4,1250\n"),
        ("a,b\n\"1,25\",2\n", "4.5", "a,b\n\"1,25\",\"4,5\"\n"),
        ("a\tb\tcost\n1\t2\t0,5\n", "4.5", "a\tb\tcost\n1\t4,5\t0,5\n"),
        ("a;b\n1.25;2\n", "4,5", "a;b\n1.25;4.5\n"),
        ("a,b,cost\n1,2,\"1,000\"\n", "4.125", "a,b,cost\n1,4.125,\"1,000\"\n"),
        ("a;b\n1;2\n", "0.1e1", "a;b\n1;0.1e1\n"),
    ] {
        assert_eq!(set("a:u4.4, b:u4.4", text, "b", value).unwrap(), expected.as_bytes(), "{text:?}");
    }
}

#[test]
fn a_file_in_another_encoding_keeps_its_bytes() {
    let file = b"note,a\ncaf\xE9,x\n";
    assert_eq!(set("a:text", file, "a", "y").unwrap(), b"note,a\ncaf\xE9,y\n");
    assert!(set("a:text", file, "a", "é").unwrap_err().message().contains("only ASCII"));
}

#[test]
fn rows_and_columns_come_and_go_without_disturbing_the_rest() {
    let schema = "name:name, size:u8=1, note:text".parse().unwrap();
    let text = "Title\r\n\r\nName; size\r\n# Small\r\nbat; 2;remark\r\n\"rat\"\r\nbat_2;3";
    let table = DelimitedFile::read(&SourceFile::new("own.csv", text.as_bytes()), &schema).unwrap();
    let written =
        |file: Result<SourceFile, Diagnostic>| String::from_utf8(file.unwrap().bytes().to_vec()).unwrap();
    assert_eq!(table.record_rows().unwrap(), [4, 5, 6]);
    assert_eq!(written(table.copy_row(4)), text.replace("remark", "remark\r\nbat_3; 2;remark"));
    assert_eq!(written(table.remove_row(5)), text.replace("\"rat\"\r\n", ""));
    assert_eq!(written(table.remove_row(6)), text.replace("bat_2;3", ""));
    assert_eq!(written(table.add_rows(None, &[vec![("name", "owl")]])), format!("{text}\r\nowl;"));
    // The new column goes past the remark, which has no heading.
    let cells = [(5, ("note", "a;b")), (5, ("size", "7")), (4, ("size", "9"))];
    let filled =
        text.replace("size", "size;;note").replace("\"rat\"", "\"rat\";7;;\"a;b\"").replace(" 2", " 9");
    assert_eq!(written(table.set_fields(&cells)), filled);
    for (refused, reason) in [
        (table.remove_row(3), "not a record"),
        (table.set_fields(&[(2, ("size", "1"))]), "not a record"),
        (table.set_fields(&[(4, ("size", "256"))]), "256"),
        (table.add_rows(None, &[vec![("size", "1")]]), "cannot be empty"),
    ] {
        assert!(refused.unwrap_err().message().contains(reason), "{reason}");
    }
}
