//! The assembler and linker together. With RGBDS 1.0 on PATH, nearly every case is also put to it.

mod generator;
mod harness;
mod instructions;
mod language;
mod limits;
mod linking;
mod messages;
mod random;
mod unused;
