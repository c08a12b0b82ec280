//! Where the keys of a sprite's table are in the manifest.

use cartwright_base::Place;
use toml::de::DeTable;

use crate::context::Context;
use crate::manifest;

/// The value at a path of keys, such as `animations` and `walk`, or else the sprite's `image`.
/// Only errors need it, so the manifest's types keep no span for each option.
pub fn place_of(keys: &[&str], section: &manifest::Sprite, context: &Context) -> Place {
    let image = section.image.span();
    let span = DeTable::parse(context.manifest.as_str()).ok().and_then(|manifest| {
        let mut sprites = manifest.get_ref().get("sprites")?.get_ref().as_table()?.values();
        let own =
            sprites.find(|table| table.get_ref().get("image").is_some_and(|other| other.span() == image))?;
        Some(keys.iter().try_fold(own, |table, &key| table.get_ref().get(key))?.span())
    });
    context.manifest.span(span.unwrap_or(image))
}
