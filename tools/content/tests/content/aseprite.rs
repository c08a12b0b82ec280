//! Aseprite files of two frames, each a black square of 16 pixels.

use crate::project::Project;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    [longs(&[6 + parts.concat().len() as i32]), words(&[kind]), parts.concat()].concat()
}

pub fn tag(name: &str) -> Vec<u8> {
    chunk(0x2018, &[&words(&[1, 0, 0, 0, 0, 0, 1]), &[0; 13], &words(&[name.len() as u16]), name.as_bytes()])
}

/// From one frame on: its number, x, y, width and height, and perhaps a pivot.
pub fn slice(name: &str, key: &[i32]) -> Vec<u8> {
    let flags = if key.len() == 7 { 2 } else { 0 };
    chunk(0x2022, &[&longs(&[1, flags, 0]), &words(&[name.len() as u16]), name.as_bytes(), &longs(key)])
}

/// A game whose hero is drawn in such a file, with these chunks and these keys in its section.
pub fn hero(chunks: &[Vec<u8>], keys: &str) -> Project {
    let layer = chunk(0x2004, &[&words(&[1, 0, 0, 0, 0, 0, 255, 0, 1]), b"a"]);
    let cel = chunk(0x2005, &[&[0; 6], &[255], &[0; 9], &words(&[16, 16]), &[0, 0, 0, 255].repeat(256)]);
    let frame =
        |chunks: &[Vec<u8>]| chunk(0xF1FA, &[&words(&[chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()]);
    let mut header = words(&[2, 16, 16, 32, 1]);
    header.resize(122, 0);
    let file =
        chunk(0xA5E0, &[&header, &frame(&[&[layer, cel.clone()][..], chunks].concat()), &frame(&[cel])]);
    Project::new()
        .file("hero.ase", file)
        .replace("'hero.png'\nframe = [16, 16]", &format!("'hero.ase'\n{keys}"))
}
