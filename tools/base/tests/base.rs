use std::path::Path;

use cartwright_base::*;

#[test]
fn text_reads_the_same_with_any_byte_order_mark() {
    let utf16: Vec<u8> = "\u{feff}né".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["né".as_bytes(), "\u{feff}né".as_bytes(), &utf16] {
        assert_eq!(SourceFile::new("a.csv", bytes).text().unwrap().as_str(), "né");
    }
}

#[test]
fn text_in_another_encoding_names_the_line() {
    let error = SourceFile::new("a.csv", &b"x\nn\xE9e\n"[..]).text().unwrap_err();
    assert_eq!(error.place().unwrap().to_string(), "a.csv:2:2");
}

#[test]
fn places_read_as_their_editors_show_them() {
    let file = SourceFile::new("f", Vec::new());
    assert_eq!(file.cell(Some("Foes"), 4, 27).to_string(), "f, sheet \"Foes\", cell AB5");
    let tile = PixelRect { x: 16, y: 8, width: 8, height: 8 };
    assert_eq!(file.region(tile).to_string(), "f, pixels (16, 8) to (23, 15)");
}

#[test]
fn every_span_renders_with_its_message_and_remedy() {
    let text = SourceText::new("f", "é\r\n\n\tb\n");
    for start in 0..10 {
        for end in 0..10 {
            let shown = Diagnostic::error("wrong").at(text.span(start..end)).help("mend").to_string();
            assert!(shown.contains("wrong") && shown.contains("mend"), "{shown}");
        }
    }
}

#[test]
fn a_missing_file_suggests_its_neighbour() {
    let files = MemoryFiles::new().with("art/hero.png", "");
    let error = files.require(&sibling(Path::new("maps/a.tmx"), "..\\art\\Heor.png"), None).unwrap_err();
    assert!(error.to_string().contains("hero.png`?"), "{error}");
}

#[test]
fn a_replaced_file_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in [b"old", b"new"] {
        write_atomically(&folder.path().join("out/a.gb"), bytes).unwrap();
    }
    let files = DiskFiles::new(folder.path());
    assert_eq!(files.list(Path::new("out")).unwrap(), [Path::new("out/a.gb")]);
    assert_eq!(files.read(Path::new("out/a.gb")).unwrap().bytes(), b"new");
}
