use crate::{bytes, refused};

const FIELDS: &str = "level:u8, max_hp:u16, speed:u4.4=1";
const RECORDS: [u8; 8] = [1, 0x90, 1, 0x14, 2, 25, 0, 0x10];

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    for file in [
        "level,max_hp,speed\n1,400,1.25\n2,25,1\n",
        "Speed,Notes,Max HP,LEVEL\r\n1.25,\"a, b\",400,1\r\n,,25.0,2",
        "level,max_hp,speed\r1,400,1.25\r2,25,1\r",
        "\u{feff}level;maxHp;speed\n1;400;1,25\n2;25;1\n",
        "sep=;\nlevel;max_hp;speed\n1;400;1,25\n2;25;1\n",
        "level\tmax_hp\tspeed\n1\t400\t1,25\n2\t25\t1\n",
        "level|max_hp|speed\n1|400|1.25\n2|25|1\n",
        "level, max_hp, speed\n1, \"400\", \"1.25\"\n 2 , 25\n",
        "level,max_hp,speed\n1,400,\"1,25\"\n2,25,1\n",
        "Enemies, by level,\nRevision,3\n\nlevel,max_hp,speed\n1,400,1.25\n,,\n\n2,25,1\n,,\n",
        "Level\nlevel,max_hp,speed\n1,400,1.25\n2,25,1\n",
        ",level,max_hp,speed,\n,1,400,1.25,\n# the cave\n,,,,a note\n,level,max_hp,speed,\n,2,25,1,\n",
        "name,level,max_hp,speed\na,1,400,1.25\nb,2,25,1\nTotal:,3,425,2.25\n",
        "1,400,1.25\n2,25,1\n",
        "1;400;1,25\n2;25;\n",
        "Level\n\n1,400,1.25\n2,25,1\n",
        "Enemies, by level\n1;400;1,25\n2;25;1\n",
        ",1,400,1.25\n,2,25,1\n",
    ] {
        assert_eq!(bytes(FIELDS, file), RECORDS, "{file:?}");
    }
    let text = "\u{feff}level\tmax_hp\tspeed\r\n1\t400\t1.25\r\n2\t25\t1\r\n";
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(bytes(FIELDS, text.encode_utf16().flat_map(encode).collect::<Vec<_>>()), RECORDS);
    }
}

#[test]
fn a_lone_column_may_have_decimal_commas() {
    assert_eq!(bytes("speed:u4.4", "speed\n1,5\n2\n"), [0x18, 0x20]);
}

#[test]
fn a_record_that_names_a_field_is_not_a_header() {
    assert_eq!(bytes("item:enum(key|gem), key:u8", "key,1\ngem,2\n"), [0, 1, 1, 2]);
}

#[test]
fn a_row_may_be_named_total() {
    assert_eq!(bytes("name:name, x:u8", "a,1\nb,2\ntotal,9\n"), [1, 2, 9]);
}

#[test]
fn a_header_alone_is_an_empty_table() {
    assert_eq!(bytes(FIELDS, "level,max_hp\n"), [0u8; 0]);
}

#[test]
fn what_could_lose_or_shift_data_is_refused() {
    for (file, expected) in [
        ("", ["no header and no records", "cell A1"]),
        ("level,speed\n1,2\n", ["no column is headed `max_hp`", "level, speed"]),
        ("level,max_hp,sped\n1,2,3\n", ["correct the heading `sped`", "cell C1"]),
        ("level,max_hp,Level\n1,2,3\n", ["two columns", "cell C1"]),
        ("a,b,c\n1,2,3\n", ["names none of the fields", "cell A1"]),
        ("level,max_hp,speed\n1,400,1,25\n", ["beyond the last column", "cell D2"]),
        ("1,400,1,7\n", ["beyond the last column", "cell D1"]),
        ("1,400,1\nlevel,max_hp,speed\n2,25,1\n", ["above the header", "cell A1"]),
        ("level,max_hp,note\n1,2,\"big\n3,4,small\n", ["never closed", "cell C2"]),
        ("level,max_hp,note\n1,2,\"big\n3,4,\"small\n", ["never closed", "cell C2"]),
        ("level,max_hp\n#REF!,2\n", ["#REF!", "cell A2"]),
        ("level,max_hp\n1,2\nTotal,2\n", ["not a number", "cell A3"]),
        ("l\0e\0v\0", ["not a table", "CSV UTF-8"]),
    ] {
        refused(FIELDS, file, &expected);
    }
}

#[test]
fn only_the_cells_that_are_read_must_be_utf8() {
    let from_excel = b"G\xE9ants\r\nlevel;max_hp;speed;r\xE9sum\xE9\r\n1;400;1,25;caf\xE9\r\n# \xE0 voir\r\n2;25;1;\x93a\x94";
    assert_eq!(bytes(FIELDS, from_excel), RECORDS);
    refused("name:name", b"note,name\n\xE9,g\xE9ant\n", &["not UTF-8", "cell B2", "CSV UTF-8"]);
    refused("x:u8, id:u8=0", b"x,id\xE9\n1,2\n", &["not UTF-8", "cell B1"]);
    refused("x:u8, größe:u8=0", b"x,gr\xF6\xDFe\n1,2\n", &["not UTF-8", "cell B1"]);
}
