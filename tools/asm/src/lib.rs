//! An assembler for the RGBDS language.
