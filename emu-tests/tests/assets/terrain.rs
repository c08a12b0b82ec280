use cartwright_gfx::Tile;

use crate::*;

/// A hundred different tiles, each in all four shades.
fn shade(x: u32, y: u32) -> u8 {
    let tile = (y / 8 * 20 + x / 8) % 100;
    (if y % 8 == 7 { x % 4 } else { (tile >> (y % 8) & 1) * (1 + x % 8 / 3) }) as u8
}

fn drawing() -> Picture {
    Picture::from_fn(SCREEN.0, SCREEN.1, |x, y| GROUND[usize::from(shade(x, y))])
}

#[test]
fn the_tiles_in_vram_and_the_screen_equal_the_png() {
    let rom = build(&mut Session::new(), &room("").with("room.png", drawing().to_png()));
    let dmg = start(&rom, Model::Dmg);
    let (vram, screen) = (dmg.peek(0x9000, 0x800), dmg.screen());
    for (left, top) in (0..16).flat_map(|row| (0..20).map(move |column| (8 * column, 8 * row))) {
        let tile = Tile::from_fn(|x, y| shade(left + x, top + y));
        assert!(vram.as_chunks().0.contains(&tile.0), "the tile at ({left}, {top}) is not in VRAM");
        assert_eq!(Tile::from_fn(|x, y| screen.shade((left + x) as usize, (top + y) as usize)), tile);
    }
    assert!(shown(&start(&rom, Model::Cgb)) == drawing());
}

#[test]
fn a_tiled_animation_plays_at_its_own_speed() {
    let cells = [vec!["2"], vec!["1"; 79]].concat().join(",");
    let map = format!(
        "<map orientation='orthogonal' width='10' height='8' tilewidth='16' tileheight='16'>
           <tileset firstgid='1' name='pond' tilewidth='16' tileheight='16' tilecount='3' columns='3'>
             <image source='pond.png' width='48' height='16'/>
             <tile id='1'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='200'/></animation></tile>
           </tileset>
           <layer name='ground' width='10' height='8'><data encoding='csv'>{cells}</data></layer>
         </map>"
    );
    // One 8x8 tile moves, so that the whole picture changes in one tick.
    let ripple = |row: u32| {
        Picture::from_fn(16, 16, |x, y| {
            if y == 15 { GROUND[x as usize % 4] } else { GROUND[if y == row && x < 8 { 3 } else { 1 }] }
        })
    };
    let mut pond = plain_ground().resized(48, 16);
    pond.draw(&ripple(2), 16, 0, 255);
    pond.draw(&ripple(5), 32, 0, 255);
    let files = room("areas.room.map = 'room.tmx'").with("room.tmx", map).with("pond.png", pond.to_png());
    let expected = [2, 5].map(|row| {
        let mut screen = plain_ground();
        screen.draw(&ripple(row), 0, 0, 255);
        screen
    });
    let mut gb = start(&build(&mut Session::new(), &files), Model::Cgb);
    assert_eq!(runs(&mut gb, &expected, 40), [(0, 6), (1, 12)]);
}
