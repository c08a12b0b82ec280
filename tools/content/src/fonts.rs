//! The game's fonts.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cartwright_base::Diagnostics;
use cartwright_gfx::{Font, FontOptions, Typeface};

use crate::context::{Context, all, path_of};
use crate::manifest::{self, Manifest};
use crate::name_list::key;

#[derive(Default)]
pub struct Fonts {
    /// The main font, if it is one that the released engine can show.
    pub plain: Option<Font>,
    pub main: Option<Typeface>,
    pub named: BTreeMap<String, Typeface>,
    pub paths: Vec<PathBuf>,
}

impl Fonts {
    pub fn read(manifest: &Manifest, context: &Context) -> Result<Self, Diagnostics> {
        let mut misnamed = Diagnostics::new();
        context.name_list("font", &manifest.fonts, &mut misnamed);
        misnamed.into_result()?;
        let main = manifest.font.as_ref().map(|section| read(section, context)).transpose()?;
        let named = manifest
            .fonts
            .iter()
            .map(|(name, section)| read(section, context).map(|font| (key(name.get_ref()), font)));
        let plain = manifest.font.as_ref().and_then(|section| {
            Font::from_png(
                &context.read(&section.image).ok()?,
                &options(section),
                &context.place(&section.image),
            )
            .ok()
        });
        let paths = manifest
            .font
            .iter()
            .chain(manifest.fonts.values())
            .map(|section| path_of(section.image.get_ref()));
        Ok(Self { plain, main, named: all(named)?.into_iter().collect(), paths: paths.collect() })
    }
}

fn options(section: &manifest::Font) -> FontOptions {
    let usual = FontOptions::default();
    FontOptions {
        characters: section.characters.clone(),
        cell: section.cell.unwrap_or(usual.cell),
        spacing: section.spacing.unwrap_or(usual.spacing),
        space: section.space.unwrap_or(usual.space),
        monospace: section.monospace,
        ink: section.ink,
    }
}

fn read(section: &manifest::Font, context: &Context) -> Result<Typeface, Diagnostics> {
    let (file, options) = (context.read(&section.image)?, options(section));
    let is_bdf = file.extension() == "bdf";
    context.cache.get_or_try(("typeface", file.bytes(), is_bdf, &options), || match is_bdf {
        true => Typeface::from_bdf(&file),
        false => Typeface::from_png(&file, &options, &context.place(&section.image)),
    })
}

/// A byte for each column, with the top pixel in bit 0. The last is always blank, since it is not drawn.
pub fn glyph_columns(font: &Font, character: char) -> Option<Vec<u8>> {
    let glyph = font.glyph(character)?;
    let column = |x: u8| (0..).zip(glyph.rows).map(|(y, row)| (row >> (7 - x) & 1) << y).sum();
    let mut columns: Vec<u8> = (0..glyph.width.min(8)).map(column).collect();
    columns.extend((columns.last() != Some(&0)).then_some(0));
    Some(columns)
}
