//! A linker and header fixer for RGBDS objects.
