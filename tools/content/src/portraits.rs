//! The faces that show beside a text.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_gfx::{Background, CellSize, ImageOptions};
use cartwright_interface::text::LARGEST_PORTRAIT;

use crate::context::{Context, all};
use crate::manifest::{Named, Text};
use crate::name_list::key;

pub struct Portrait {
    /// Its width and height in tiles, and then the tiles.
    pub bytes: Vec<u8>,
    pub path: PathBuf,
}

impl Portrait {
    pub fn read_all(named: &Named<Text>, context: &Context) -> Result<BTreeMap<String, Self>, Diagnostics> {
        let mut misnamed = Diagnostics::new();
        context.name_list("portrait", named, &mut misnamed);
        misnamed.into_result()?;
        let portraits = named
            .iter()
            .map(|(name, path)| Self::read(path, context).map(|portrait| (key(name.get_ref()), portrait)));
        Ok(all(portraits)?.into_iter().collect())
    }

    fn read(path: &Text, context: &Context) -> Result<Self, Diagnostics> {
        let png = context.read(path)?;
        let bytes = context.cache.get_or_try(("portrait", png.bytes()), || {
            let image = Background::from_png(&png, CellSize::Tile, &ImageOptions::default())?;
            let (fault, remedy) = if image.width.max(image.height) as usize > LARGEST_PORTRAIT {
                let size = format!("is {}x{} pixels", 8 * image.width, 8 * image.height);
                (size, format!("draw it at most {0}x{0}", 8 * LARGEST_PORTRAIT))
            } else if image.palettes.len() > 1 {
                (
                    "has more than four colours".to_owned(),
                    "draw it in the four colours of the interface".to_owned(),
                )
            } else {
                let tiles = image.map.iter().flat_map(|&tile| image.tiles[tile].0);
                return Ok([image.width as u8, image.height as u8].into_iter().chain(tiles).collect());
            };
            Err(Diagnostics::from(
                Diagnostic::error(format!("this portrait {fault}")).at(png.whole()).help(remedy),
            ))
        })?;
        Ok(Self { bytes, path: png.path().into() })
    }

    pub fn size(&self) -> [u8; 2] {
        [self.bytes[0], self.bytes[1]]
    }
}
