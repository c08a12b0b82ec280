use cartwright_base::MemoryFiles;
use cartwright_gfx::{Point, Rect, SpriteOptions};

use crate::art::*;

const KEEPER: &str = r#"<asset>
  <name>Keeper</name> <file>./keeper.png</file> <frameCount>2</frameCount>
  <frames>
    <frame id="4" x="0" y="0" w="2" h="3">Stand</frame>
    <frame id="9" x="2" y="0" w="1" h="1">Talk</frame>
  </frames>
</asset>"#;

fn keeper(xml: &str) -> MemoryFiles {
    MemoryFiles::new().with("art/keeper.xml", xml).with("art/keeper.png", drawn("003 11. 33.").to_png())
}

#[test]
fn frames_are_trimmed_and_keep_their_origin_boxes_and_points() {
    let options = "frame = [3, 2]\norigin = [1, 2]\nbox = [-1, -2, 1, 0]\npoints.hand = [[1, 1], [2, 2]]";
    let sprite = sprite(&drawn("...3.. .0...."), options).unwrap();
    let [first, second] = &sprite.frames[..] else { panic!() };
    assert_eq!((&first.picture, first.offset), (&drawn("0"), Point { x: 0, y: -1 }));
    assert_eq!((&second.picture, second.offset), (&drawn("3"), Point { x: -1, y: -2 }));
    assert_eq!(second.boxes["body"], Rect { left: -1, top: -2, right: 1, bottom: 0 });
    assert_eq!(second.points["hand"], Point { x: 2, y: 2 });
    assert_eq!(steps(&sprite, "default"), (vec![(0, 8), (1, 8)], true));
}

#[test]
fn sheets_may_have_margins_spacing_and_a_key_colour() {
    let options = "frame = [1, 1]\nmargin = 1\nspacing = 2\ntransparent = '#0f0'";
    let sprite = sprite(&drawn("gggggg g0gggg gggggg"), options).unwrap();
    assert_eq!(
        sprite.frames.iter().map(|frame| frame.view(frame.cell)).collect::<Vec<_>>(),
        [drawn("0"), drawn(".")]
    );
}

#[test]
fn a_wrong_frame_size_is_refused() {
    assert_says(sprite(&drawn("00000"), "frame = [2, 1]"), &["do not fill", "pixel (4, 0)"]);
    assert_says(sprite(&drawn("00"), "frame = [4000000000, 1]"), &["do not fill"]);
    assert_says(sprite(&drawn("00"), "angles = 2"), &["`angles` is for"]);
}

#[test]
fn animations_take_three_forms() {
    let options = "frame = [1, 1]\ndelay = 3\n[animations]
        a = [1, 0]
        b = ' 10, 0,0,1 ,Once'
        c = { frames = [0, 1], delay = [2, 30], once = true }";
    let sprite = sprite(&drawn("03"), options).unwrap();
    assert_eq!(steps(&sprite, "a"), (vec![(1, 3), (0, 3)], true));
    assert_eq!(steps(&sprite, "b"), (vec![(0, 10), (0, 10), (1, 10)], false));
    assert_eq!(steps(&sprite, "c"), (vec![(0, 2), (1, 30)], false));
    assert_says(toml::from_str::<SpriteOptions>("animations.a = '0,1'"), &["from 1"]);
    assert_says(toml::from_str::<SpriteOptions>("box = [4, 0, 2, 2]"), &["ends before it starts"]);
}

#[test]
fn scaling_moves_the_origin_and_boxes_with_the_picture() {
    let sprite = sprite(&drawn(".0 3."), "scale = 1.5\norigin = [2, 2]\nbox = [-2, -2, 0, 0]").unwrap();
    let frame = &sprite.frames[0];
    assert_eq!(frame.view(frame.cell), drawn("..0 ..0 33."));
    assert_eq!([frame.cell, frame.boxes["body"]], [Rect { left: -3, top: -3, right: 0, bottom: 0 }; 2]);
}

#[test]
fn equipment_shares_the_bodys_origin() {
    let files = MemoryFiles::new()
        .with("body.png", drawn("0.0. 0.0.").to_png())
        .with("axe.png", drawn(".3.. ...3").to_png());
    let sprite = import(&files, "body.png", "frame = [2, 2]\nequipment.axe = 'axe.png'").unwrap();
    let offsets: Vec<_> =
        sprite.equipment["axe"].iter().map(|frame| (frame.offset.x, frame.offset.y)).collect();
    assert_eq!(offsets, [(0, -2), (0, -1)]);
    let files = files.with("axe.png", drawn(".3 ..").to_png());
    assert_says(
        import(&files, "body.png", "frame = [2, 2]\nequipment.axe = 'axe.png'"),
        &["1 frames", "body has 2"],
    );
}

#[test]
fn a_frame_list_is_addressed_by_id_or_text_and_takes_subframes() {
    let options = "animations.talk = '10,4,talk'\nsubframes = [{ frame = 9, onto = 'Stand', at = [1, 0] }]";
    let sprite = import(&keeper(KEEPER), "art/keeper.xml", options).unwrap();
    assert_eq!(steps(&sprite, "talk").0, [(0, 10), (1, 10)]);
    assert_eq!(sprite.frames[1].picture, drawn("03 11 33"));
    assert_eq!(sprite.frames[1].offset, sprite.frames[0].offset);
    assert!(sprite.warnings.is_empty());
}

#[test]
fn a_wrong_frame_count_only_warns() {
    let sprite = import(&keeper(&KEEPER.replace(">2<", ">7<")), "art/keeper.xml", "").unwrap();
    assert_eq!(sprite.frames.len(), 2);
    assert_says(Err::<(), _>(sprite.warnings), &["warning", "keeper.xml:2", "`7`"]);
}

#[test]
fn without_frames_the_whole_image_is_one() {
    let sprite =
        import(&keeper("<asset><file>.\\keeper.png</file><frames/></asset>"), "art/keeper.xml", "").unwrap();
    assert_eq!(sprite.frames[0].picture, drawn("003 11. 33."));
}

#[test]
fn a_frame_list_reads_the_same_as_windows_saves_it() {
    let read = |files: &MemoryFiles| import(files, "art/keeper.xml", "").unwrap().frames;
    let declared =
        format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n{}", KEEPER.replace("w=", "W="));
    let utf16: Vec<u8> = declared.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&keeper("").with("art/keeper.xml", utf16)), read(&keeper(KEEPER)));
}

#[test]
fn faults_in_a_frame_list_name_their_line() {
    let with = |from: &str, to: &str| import(&keeper(&KEEPER.replace(from, to)), "art/keeper.xml", "");
    assert_says(with("x=\"2\"", "x=\"3\""), &["keeper.xml:5", "outside"]);
    assert_says(with("h=\"3\"", "h=\"2.5\""), &["keeper.xml:4", "`2.5`"]);
    assert_says(with("\"9\"", "\"4\""), &["two frames have the id 4"]);
    assert_says(with("keeper.png", "keper.png"), &["keeper.xml:2", "did you mean"]);
    assert_says(with("</frames>", ""), &["keeper.xml:7", "not a valid"]);
    assert_says(with("<frames>", &"<a>".repeat(100_000)), &["nest"]);
}
