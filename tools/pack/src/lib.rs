//! Codecs and bank placement for Game Boy data.
