use cartwright_base::SourceFile;
use cartwright_records::{Draft, Endian, Layout, Names};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read;

#[test]
fn records_come_in_either_byte_order_and_layout() {
    let table = read("level:u8,id:u8,x:u16,y:u16", b"1,1,25,70\n1,4,400,400\n", None).unwrap();
    assert_eq!(table.bytes(Endian::Big, Layout::Rows), [1, 1, 0, 0x19, 0, 0x46, 1, 4, 1, 0x90, 1, 0x90]);
    assert_eq!(
        table.bytes(Endian::Little, Layout::Columns),
        [1, 1, 1, 4, 0x19, 0, 0x90, 1, 0x46, 0, 0x90, 1]
    );
    assert!(table.constants("spawn", Layout::Columns).unwrap().contains("DEF SPAWN_Y EQU 8\n"));
}

#[test]
fn grouping_sorts_rows_and_references_follow_them() {
    let file = SourceFile::new("t.csv", *b"name,level,next\nc,3,a\na,1,b\nd,3,c\nb,1,d\n");
    let mut draft = Draft::read(&file, &"name:name,level:u8,next:ref(t)".parse().unwrap(), None).unwrap();
    let mut names = Names::new();
    draft.group_by("level", &names).unwrap();
    names.define_all("t", draft.names());
    let table = draft.resolve(&names).unwrap();
    assert_eq!(table.bytes(Endian::Little, Layout::Rows), [1, 1, 1, 3, 3, 0, 3, 2]);
    assert_eq!(table.index_bytes(Endian::Big).unwrap(), [0, 0, 0, 0, 0, 2, 0, 2, 0, 4]);
    assert_eq!(table.rows()[0]["next"].place.to_string(), "t.csv, cell C3");
}

#[test]
fn constants_describe_the_record_and_keep_names_as_text() {
    let fields = "name:name, hp:u16, ai:u2 enum(idle|chase), can:u3 flags(fly)";
    let table = read(fields, "Big bat,1,idle\n\"é\nFAIL {x}\",2,chase".as_bytes(), None).unwrap();
    let expected = "\
DEF SIZEOF_FOE EQU 3
DEF FOE_HP EQU 0
DEF FOE_AI EQU 2
DEF FOE_AI_SHIFT EQU 0
DEF FOE_AI_MASK EQU 3
DEF FOE_AI_IDLE EQU 0
DEF FOE_AI_CHASE EQU 1
DEF FOE_CAN EQU 2
DEF FOE_CAN_SHIFT EQU 2
DEF FOE_CAN_MASK EQU 28
DEF FOE_CAN_FLY EQU 4
DEF FOE_CAN_FLY_BIT EQU 2
DEF NUM_FOE EQU 2
DEF FOE_ID_BIG_BAT EQU 0
DEF FOE_ID_UE9_FAIL__X_ EQU 1
";
    assert_eq!(table.constants("foe", Layout::Rows).unwrap(), expected);
}

#[test]
fn names_that_would_share_a_symbol_are_refused() {
    let table = read("name:name, x:u8", b"a!,1\na?,2", None).unwrap();
    assert!(table.constants("t", Layout::Rows).unwrap_err().to_string().contains("both be `T_ID_A_`"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_numbers_can_be_read_back_from_their_slots(
        fields in prop::collection::vec((1..=32u32, any::<bool>(), any::<i64>()), 1..12),
        is_big: bool,
    ) {
        let fit = |number: i64, bits: u32, signed| {
            if signed { number << (64 - bits) >> (64 - bits) } else { number & ((1 << bits) - 1) }
        };
        let declared = (0..).zip(&fields).map(|(n, (bits, signed, _))| format!("f{n}:{}{bits},", if *signed { 'i' } else { 'u' }));
        let numbers: Vec<_> = fields.iter().map(|&(bits, signed, number)| fit(number, bits, signed)).collect();
        let row: String = numbers.iter().map(|number| format!("{number},")).collect();
        let table = read(&declared.collect::<String>(), row.as_bytes(), None).unwrap();
        let bytes = table.bytes(if is_big { Endian::Big } else { Endian::Little }, Layout::Rows);
        for ((slot, &(bits, signed, _)), number) in table.schema().slots().iter().zip(&fields).zip(numbers) {
            let mut stored = bytes[slot.offset..][..slot.bytes].to_vec();
            if !is_big {
                stored.reverse();
            }
            let stored = stored.iter().fold(0, |sum, &byte| sum << 8 | i64::from(byte));
            prop_assert_eq!(fit(stored >> slot.shift, bits, signed), number);
        }
    }

    #[test]
    fn any_text_gives_a_table_or_a_message(
        fields in "(x|é):(u8|i4.4|enum|ref|name|flags)[(|)=.,a1-]{0,6}(,y:u8)?",
        file in "[xyé0-9,;.\"\n\r\t #$e-]{0,40}",
    ) {
        match read(&fields, file.as_bytes(), None) {
            Ok(table) => prop_assert_eq!(table.bytes(Endian::Big, Layout::Columns).len(), table.rows().len() * table.schema().size()),
            Err(problems) => prop_assert!(problems.to_string().starts_with("error: ")),
        }
    }
}
