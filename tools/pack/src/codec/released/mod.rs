//! The tile codec of version 1 of the formats, which engine 1 reads. The other codecs of that version are today's.

pub(super) mod priors;
pub(super) mod tiles;
