//! Every area of a game, and every full-screen picture, in one picture.

use cartwright_base::{Diagnostics, Place, SourceFile};
use cartwright_build::Build;
use cartwright_gfx::{Font, FontOptions, Picture, Rgba};
use cartwright_maps::METATILE_SIDE;

const PAPER: Rgba = Rgba::rgb(24, 16, 40);
const INK: Rgba = Rgba::rgb(255, 240, 208);
/// On each side of an area and its label.
const MARGIN: u32 = 6;
const LABEL_ZOOM: u32 = 2;
const GLYPH_SIDE: u32 = 8;

/// The game may have no font, or one without the letters of its areas' names.
const FONT_IMAGE: &[u8] = include_bytes!("../../templates/top-down/assets/font.png");
const FONT_CHARACTERS: &str = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,!?':-/";

pub fn draw(build: &Build, manifest: &Place) -> Result<Picture, Diagnostics> {
    let options = FontOptions { characters: Some(FONT_CHARACTERS.into()), ..FontOptions::default() };
    let font = Font::from_png(&SourceFile::new("font.png", FONT_IMAGE), &options, manifest)?;
    let centre = |cell: u8| i32::from(cell) * METATILE_SIDE as i32 + METATILE_SIDE as i32 / 2;
    let cards = build.outline.areas.iter().map(|area| {
        let terrain = area.picture();
        let mut map = terrain.clone();
        for object in &area.objects {
            if let Some((sprite, corner)) = build.outline.kind_picture(&object.kind) {
                map.draw(sprite, centre(object.x) + corner.x, centre(object.y) + corner.y, u8::MAX);
            }
        }
        let topmost = |x, y| if area.covers_sprites(x, y) { &terrain } else { &map }.get(x, y);
        let map = Picture::from_fn(map.width(), map.height(), topmost);
        card(&label(&area.name, &font), &map)
    });
    let pictures = build.outline.pictures().map(|(name, picture)| card(&label(name, &font), &picture));
    let cards = Picture::collage(&cards.chain(pictures).collect::<Vec<_>>(), manifest)?;
    let mut world = Picture::from_fn(cards.width() + 2 * MARGIN, cards.height() + 2 * MARGIN, |_, _| PAPER);
    world.draw(&cards, MARGIN as i32, MARGIN as i32, u8::MAX);
    Ok(world)
}

fn card(label: &Picture, map: &Picture) -> Picture {
    let map_top = MARGIN + label.height() + LABEL_ZOOM;
    let mut card = Picture::new(map.width().max(label.width()) + 2 * MARGIN, map_top + map.height() + MARGIN);
    card.draw(label, MARGIN as i32, MARGIN as i32, u8::MAX);
    card.draw(map, MARGIN as i32, map_top as i32, u8::MAX);
    card
}

fn label(name: &str, font: &Font) -> Picture {
    let name = name.replace('_', " ");
    let glyphs = name.chars().filter_map(|letter| font.glyph(letter).or(font.glyph('?')));
    let columns: Vec<_> = glyphs.flat_map(|glyph| (0..glyph.width).map(move |x| (glyph, x))).collect();
    Picture::from_fn(columns.len() as u32 * LABEL_ZOOM, GLYPH_SIDE * LABEL_ZOOM, |x, y| {
        let (glyph, column) = columns[(x / LABEL_ZOOM) as usize];
        if glyph.rows[(y / LABEL_ZOOM) as usize] & (0x80 >> column) == 0 { Rgba::CLEAR } else { INK }
    })
}
