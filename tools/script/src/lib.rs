//! Event scripts and text to bytecode.
