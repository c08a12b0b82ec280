//! The Cartwright engine's assembly sources.
