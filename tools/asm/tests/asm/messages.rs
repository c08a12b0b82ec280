use crate::harness::{build_both, lines, refuses, unpadded};

#[test]
fn an_error_marks_its_span_and_shows_the_calls_that_led_to_it() {
    let sources = [
        ("main.asm", "INCLUDE \"m.inc\"\nDEF SPEED EQU 2\nSECTION \"a\", ROM0\nREPT 1\n  put 4\nENDR\n"),
        ("m.inc", "MACRO put\n  ds \\1 * SPEDE\nENDM\n"),
    ];
    let expected = "\
error: `SPEDE` is not defined yet
 --> m.inc:2:3
  |
2 |   ds \\1 * SPEDE
  |   ^^^^^^^^^^^^^
  |
  = help: did you mean `SPEED`?
note: in this call of `put`
 --> main.asm:5:3
  |
5 |   put 4
  |   ^^^^^
note: in turn 1 of this loop
 --> main.asm:4:1
  |
4 | REPT 1
  | ^^^^^^";
    assert_eq!(build_both(&sources, &unpadded()).messages.to_string(), expected);
}

#[test]
fn a_quiet_macro_is_left_out() {
    let messages = lines("MACRO? check\nASSERT \\1\nENDM\ncheck 0").messages;
    assert_eq!(messages[0].place().unwrap().to_string(), "main.asm:5:1");
}

#[test]
fn one_run_reports_every_bad_line_once() {
    let messages = lines("ld a,\nnop\ndb 1 2\nlb a, 1\nld [hl], [hl]").messages;
    let places: Vec<_> = messages.iter().map(|message| message.place().unwrap().to_string()).collect();
    assert_eq!(places, ["main.asm:2:6", "main.asm:4:6", "main.asm:5:1", "main.asm:6:1"]);
}

#[test]
fn remedies() {
    refuses("incbim \"x\"", &["did you mean `incbin`?"]);
    refuses("MACRO wait_vblank\nENDM\nwait_vblnk", &["did you mean `wait_vblank`?"]);
    refuses("SPEED EQU 2", &["start the line with `DEF SPEED`"]);
    refuses("Start :", &["remove the space"]);
    refuses("Start:\nStart:", &["already a label", "main.asm:2:1", "main.asm:3:1"]);
    refuses("INCLUDE \"mian.asm\"", &["did you mean `main.asm`?"]);
    refuses("Update: jp Updaet", &["did you mean `Update`?", "2 | Update: jp Updaet"]);
    refuses("dw STARTOF(\"mian\")", &["did you mean \"main\"?"]);
    refuses("DEF bad EQUS \"ld a, ,\"\nbad", &["in the text of `bad`"]);
}

#[test]
fn a_label_that_is_not_exported_is_pointed_out() {
    let sources = [("a.asm", "SECTION \"a\", ROM0\njp Shy"), ("b.asm", "SECTION \"b\", ROM0\nShy: ret")];
    build_both(&sources, &unpadded()).is_refused_with(&["`::`", "a.asm:2:1", "b.asm:2:1"]);
}
