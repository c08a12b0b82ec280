//! New maps and tilesets, and giving a map another tileset.

use std::path::{Component, Path};

use cartwright_base::{Diagnostic, Files, SourceFile};

use super::TiledFile;
use super::layers::rows;
use super::syntax::{Scalar, Syntax};
use crate::tiled::data::{self, Gid};
use crate::tiled::grid;
use crate::tiled::node::Node;
use crate::tiled::project::Classes;
use crate::tiled::tileset::Tileset;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

impl TiledFile {
    /// A tileset file for an image of this size.
    pub fn new_tileset(
        path: &Path,
        image: &Path,
        (width, height): (u32, u32),
        tile: (u32, u32),
    ) -> SourceFile {
        let name = Syntax::Xml.value(Scalar::Text(&path.file_stem().unwrap_or_default().to_string_lossy()));
        let source = Syntax::Xml.value(Scalar::Text(&relative(path, image)));
        let ((tile_width, tile_height), columns) = (tile, width / tile.0);
        let count = columns * (height / tile_height);
        let text = format!(
            r#"{DECLARATION}
<tileset version="1.10" name="{name}" tilewidth="{tile_width}" tileheight="{tile_height}" tilecount="{count}" columns="{columns}">
 <image source="{source}" width="{width}" height="{height}"/>
</tileset>
"#
        );
        SourceFile::new(path, text.into_bytes())
    }

    /// A map of at least this many pixels, filled with the first tile of a tileset.
    pub fn new_map(path: &Path, pixels: (u32, u32), tileset: &SourceFile) -> Result<SourceFile, Diagnostic> {
        let (tile_width, tile_height) = grid(&Node::read(tileset, "tileset")?)?;
        let (width, height) = (pixels.0.div_ceil(tile_width), pixels.1.div_ceil(tile_height));
        let source = Syntax::Xml.value(Scalar::Text(&relative(path, tileset.path())));
        let tiles = rows(&vec![1; (width * height) as usize], width, Syntax::Xml);
        let text = format!(
            r#"{DECLARATION}
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{tile_width}" tileheight="{tile_height}" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" source="{source}"/>
 <layer id="1" name="terrain" width="{width}" height="{height}">
  <data encoding="csv">{tiles}</data>
 </layer>
</map>
"#
        );
        Ok(SourceFile::new(path, text.into_bytes()))
    }

    /// In pixels.
    pub fn tile_size(&self) -> Result<(u32, u32), Diagnostic> {
        grid(&self.root)
    }

    pub fn add_tileset(&self, tileset: &SourceFile, files: &dyn Files) -> Result<SourceFile, Diagnostic> {
        Node::read(tileset, "tileset")?;
        if self.root.all("tileset").any(|old| old.path("source").as_deref() == Some(tileset.path())) {
            return Err(Diagnostic::error(format!("this map has `{}` already", tileset.path().display())));
        }
        let tilesets = Tileset::all_of(&self.root, files, &Classes::default());
        let tilesets = tilesets.map_err(|_| self.root.damaged("a tileset of this map cannot be read"))?;
        let ends = tilesets.iter().map(|old| Ok(old.first_gid.saturating_add(old.extent(files)?.1.max(1))));
        let mut ends = ends.collect::<Result<Vec<_>, Diagnostic>>()?;
        // A number that no tileset has any more must not come to mean a new tile.
        for (layer, _) in self.layers("layer") {
            ends.extend(data::tiles(layer, &mut 0)?.iter().map(|tile| Gid::number(tile.gid) + 1).max());
        }
        let first_gid = Scalar::Number(ends.into_iter().max().unwrap_or(1).into());
        let source = relative(self.file.path(), tileset.path());
        let reference =
            self.syntax().element("tileset", &[("firstgid", first_gid), ("source", Scalar::Text(&source))]);
        // Tiled reads XML in order, and must know a tileset before the layers that use it.
        let first_child = self.root.children.first().filter(|_| self.syntax() == Syntax::Xml);
        self.file.spliced(vec![match (self.root.all("tileset").last(), first_child) {
            (Some(last), _) => self.insert_after(last, &reference),
            (None, Some(first)) => {
                let at = first.spans.whole.start;
                (at..at, reference + &self.line_like(at))
            }
            (None, None) => self.append(&self.root, "tilesets", &[reference])?,
        }])
    }
}

/// How the file at `from` refers to the one at `to`.
fn relative(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(Path::new(""));
    let shared = folder.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}
