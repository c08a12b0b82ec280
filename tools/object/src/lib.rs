//! The RGBDS object file format.
