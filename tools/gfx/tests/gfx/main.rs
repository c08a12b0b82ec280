//! The crate through its public face: files in, models out.

mod art;
mod aseprite;
mod atlases;
mod backgrounds;
mod cutting;
mod fonts;
mod grids;
mod png_forms;
mod sequences;
mod sprites;
