//! Reads compiled assets by the rules of `docs/engine-data.md`.

use cartwright_content::Content;
use cartwright_gfx::{Flip, Picture, Rgba, Tile};

pub struct Rom(pub Content);

#[derive(Debug, PartialEq)]
pub struct Object {
    pub cell: (u8, u8),
    pub kind: usize,
    pub flag: Option<u8>,
    pub has_script: bool,
}

/// An area once it is loaded.
pub struct Area<'a> {
    rom: &'a Rom,
    head: &'a [u8],
    pub vram: Vec<Option<Tile>>,
    pub objects: Vec<Object>,
}

fn word(bytes: &[u8], index: usize) -> usize {
    u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]).into()
}

fn colour(palettes: &[u8], palette: u8, number: u8) -> Rgba {
    let word = word(palettes, usize::from(4 * palette + number));
    let [r, g, b] = [0, 5, 10].map(|shift| (word >> shift & 31) as u8).map(|level| level << 3 | level >> 2);
    Rgba::rgb(r, g, b)
}

impl Rom {
    pub fn try_constant(&self, name: &str) -> Option<usize> {
        self.0.include.lines().find_map(|line| line.strip_prefix(&format!("DEF {name} EQU "))?.parse().ok())
    }

    #[track_caller]
    pub fn constant(&self, name: &str) -> usize {
        self.try_constant(&name.to_uppercase()).unwrap_or_else(|| panic!("no constant {name}"))
    }

    #[track_caller]
    pub fn asset(&self, name: &str) -> &[u8] {
        &self.0.assets.iter().find(|sourced| sourced.asset.name == name).expect(name).asset.bytes
    }

    /// The size of each asset whose name starts so.
    pub fn sizes(&self, prefix: &str) -> Vec<usize> {
        let assets = self.0.assets.iter().map(|sourced| &sourced.asset);
        assets.filter(|asset| asset.name.starts_with(prefix)).map(|asset| asset.bytes.len()).collect()
    }

    fn by_id(&self, id: u8) -> &[u8] {
        &self.0.assets[usize::from(id)].asset.bytes
    }

    pub fn kind(&self, name: &str, field: &str) -> u8 {
        let record = (self.constant(&format!("KIND_ID_{name}")) - 1) * self.constant("KIND_SIZE");
        self.asset("kinds")[record + self.constant(&format!("KIND_{field}"))]
    }

    pub fn area(&self, name: &str) -> Area<'_> {
        let (head, rest) =
            self.by_id(self.asset("areas")[self.constant(&format!("AREA_ID_{name}"))]).split_at(12);
        let mut rest = rest.iter().copied();
        let mut next = || rest.next().unwrap();
        let mut vram = vec![None; 384];
        for _ in 0..next() {
            let [asset, first, pairs] = self.asset("tile sets").as_chunks().0[usize::from(next())];
            assert_eq!(self.by_id(asset).len(), 32 * usize::from(pairs));
            for (slot, tile) in vram[2 * usize::from(first)..].iter_mut().zip(self.by_id(asset).as_chunks().0)
            {
                assert!(slot.replace(Tile(*tile)).is_none(), "two sets of `{name}` overlap");
            }
        }
        let objects = (0..next()).map(|_| {
            let [x, y, kind] = [next(), next(), next()];
            let flag = (kind >= 0x80).then(&mut next);
            let has_script = y >= 0x80 && [next(), next()] != [0, 0];
            Object { cell: (x, y & 0x7F), kind: (kind & 0x7F).into(), flag, has_script }
        });
        Area { rom: self, head, objects: objects.collect(), vram }
    }
}

impl Area<'_> {
    pub fn field(&self, name: &str) -> u8 {
        self.head[self.rom.constant(&format!("AREA_{name}"))]
    }

    pub fn metatile_at(&self, x: usize, y: usize) -> u8 {
        self.rom.by_id(self.field("map"))[y * usize::from(self.field("width")) + x]
    }

    /// Its four tiles, and its byte of each of the three rows.
    pub fn metatile(&self, number: u8) -> ([u8; 4], [u8; 3]) {
        let (&count, table) = self.rom.by_id(self.field("metatiles")).split_first().unwrap();
        let (count, number) = (usize::from(count), usize::from(number));
        assert!(number < count && table.len() == 7 * count);
        (table.as_chunks().0[number], [4, 5, 6].map(|row| table[row * count + number]))
    }

    pub fn picture(&self) -> Picture {
        let [width, height] = ["width", "height"].map(|side| usize::from(self.field(side)));
        let cells: Vec<_> = (0..width * height)
            .map(|cell| self.metatile(self.metatile_at(cell % width, cell / width)))
            .collect();
        let palettes = self.rom.by_id(self.field("palettes"));
        Picture::from_fn(16 * width as u32, 16 * height as u32, |x, y| {
            let (tiles, [_, attributes, _]) = cells[y as usize / 16 * width + x as usize / 16];
            let tile = self.vram[256 + usize::from(tiles[(y / 8 % 2 * 2 + x / 8 % 2) as usize])].unwrap();
            colour(palettes, attributes & 7, tile.get(x % 8, y % 8))
        })
    }

    /// Each step of a kind's pose in one view: the 16x16 pixels about the actor, and its timing less mirroring.
    pub fn animation(&self, kind: &str, pose: usize, view: usize) -> Vec<(Picture, u8)> {
        self.steps(self.rom.kind(kind, "sprite").into(), self.rom.kind(kind, "tint"), pose, view)
    }

    pub fn steps(&self, sprite: usize, tint: u8, pose: usize, view: usize) -> Vec<(Picture, u8)> {
        let (sprites, shapes) = (self.rom.asset("sprites"), self.rom.asset("shapes"));
        let sprite = &sprites[word(sprites, sprite - 1)..];
        let views = usize::from(sprite[0] & 3).max(1);
        let pose = if pose < usize::from(sprite[0] / 4) { pose } else { 0 };
        let steps = sprite[sprite[1 + pose * views + view].into()..].as_chunks().0;
        let count = steps.iter().position(|[_, _, timing]| timing & 0x40 != 0).unwrap() + 1;
        let draw = |&[shape, first_tile, timing]: &[u8; 3]| {
            let (&count, objects) = shapes[word(shapes, shape.into())..].split_first().unwrap();
            let mut picture = Picture::new(16, 16);
            for &[y, x, tile, attributes] in &objects.as_chunks().0[..count.into()] {
                let attributes = attributes ^ tint ^ timing & 0x20;
                let x = if timing & 0x20 == 0 { x as i8 } else { -8 - x as i8 };
                let object = Picture::from_fn(8, 16, |x, y| {
                    match self.vram[usize::from(first_tile + tile) + y as usize / 8].unwrap().get(x, y % 8) {
                        0 => Rgba::CLEAR,
                        number => colour(self.rom.asset("palettes"), 1 + (attributes & 7), number),
                    }
                });
                let flip = Flip { x: attributes & 0x20 != 0, y: attributes & 0x40 != 0 };
                picture.draw(&object.flipped(flip), 8 + i32::from(x), 8 + i32::from(y as i8), 255);
            }
            (picture, timing & !0x20)
        };
        steps[..count].iter().map(draw).collect()
    }
}
