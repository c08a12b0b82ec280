//! Tiled, MEMAP and PNG maps to one map model.
