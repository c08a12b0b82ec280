//! A Game Boy toolchain for games that fit in 32 KB.

fn main() {}
