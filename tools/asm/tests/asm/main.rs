//! The assembler and linker together. Nearly every case is also compared with RGBDS.

mod generator;
mod harness;
mod instructions;
mod language;
mod limits;
mod linking;
mod messages;
mod random;
mod unused;
