//! A game's assets in the layouts that the Cartwright engine reads.
