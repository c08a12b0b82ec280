use crate::*;

#[test]
fn changing_one_cell_of_the_objects_table_moves_the_object() {
    let block = Picture::from_fn(16, 16, |_, _| Rgba::BLACK);
    let files = room("sprites.thing.image = 'block.png'").with("block.png", block.to_png());
    let mut session = Session::new();
    for column in [5, 8] {
        let objects = format!("area,x,y,kind,name\nroom,0,0,place,start\nroom,{column},4,thing\n");
        let rom = build(&mut session, &files.clone().with("objects.csv", objects));
        let mut expected = plain_ground();
        expected.draw(&block, 16 * column, 16 * 4, 255);
        assert!(shown(&start(&rom, Model::Cgb)) == expected, "the object is not in column {column}");
    }
}

#[test]
fn a_speed_in_the_kinds_table_is_pixels_a_tick() {
    let files = room("sprites.thing.image = 'dot.png'")
        .with("dot.png", Picture::from_fn(2, 2, |_, _| Rgba::BLACK).to_png())
        .with("kinds.csv", "name,speed\nhero\nthing,0.75\n");
    let mut gb = start(&build(&mut Session::new(), &files), Model::Cgb);
    let dot = |gb: &Console| shown(gb).pixels().iter().position(|&pixel| pixel == Rgba::BLACK).unwrap();
    let before = dot(&gb);
    gb.run(Frames(20));
    assert_eq!(dot(&gb) - before, 15);
}
