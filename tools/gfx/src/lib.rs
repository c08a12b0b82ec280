//! Images to Game Boy tiles, sprites, palettes, fonts and atlases.
