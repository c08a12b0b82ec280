//! Seeded programs, whole and damaged.

use std::num::NonZeroUsize;
use std::path::Path;

use cartwright_asm::{Options, assemble};
use cartwright_base::{MemoryFiles, SourceFile};
use cartwright_link::{LinkOptions, drop_unused, link};
use cartwright_object::Object;
use fastrand::Rng;

use crate::generator::project;
use crate::harness::{Built, build, build_both, build_both_if_installed, in_memory};

/// The last seed printed is the one that failed.
fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).inspect(|seed| println!("seed {seed}"))
}

type Builder = fn(&[(&str, &str)], &LinkOptions) -> Built;

fn with_project(files: &[(String, String)], how: Builder) -> Built {
    let sources: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    how(&sources, &LinkOptions::default())
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const TROUBLE: &[u8] = b"\\{}\"'[]():;,.#@<>\n\r\0\xFF\x80\x01019-*/?";
    for _ in 0..rng.usize(1..6) {
        let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
        let piece = bytes[from..bytes.len().min(from + rng.usize(1..30))].to_vec();
        match rng.u8(..5) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = TROUBLE[rng.usize(..TROUBLE.len())],
            2 => bytes.insert(at, TROUBLE[rng.usize(..TROUBLE.len())]),
            3 => drop(bytes.splice(at..at, piece)),
            _ => drop(bytes.drain(from..from + piece.len().min(bytes.len() - 1))),
        }
    }
}

fn whole_programs(count: u64, how: Builder) {
    for seed in seeds(count) {
        let built = with_project(&project(seed, 3, 12), how);
        assert!(built.linked.is_some() && built.messages.is_empty(), "{}", built.messages);
        for object in built.objects {
            let file = SourceFile::new("a.o", object.to_bytes());
            assert!(Object::read(&file).unwrap().to_bytes() == file.bytes());
        }
    }
}

fn damaged_sources(count: u64) {
    for seed in seeds(count) {
        let (mut files, mut rng) = (project(seed, 1, 3), Rng::with_seed(seed));
        let victim = &mut files[usize::from(seed % 4 != 0)].1;
        let mut bytes = std::mem::take(victim).into_bytes();
        mutate(&mut bytes, &mut rng);
        *victim = String::from_utf8_lossy(&bytes).into_owned();
        // Stopping at an error can happen anywhere, even in the middle of a token.
        let memory = files.iter().fold(MemoryFiles::new(), |memory, (name, text)| memory.with(name, text));
        let options = Options { max_errors: NonZeroUsize::new(1), ..Options::default() };
        let stopped = assemble(&memory, Path::new(&files[1].0), &options);
        let built = with_project(&files, build);
        assert_eq!(stopped.object.as_ref(), built.objects.first());
        assert_eq!(built.linked.is_none(), built.messages.has_errors());
        assert_eq!(built.messages.to_string().is_empty(), built.messages.is_empty());
    }
}

fn damaged_objects(count: u64) {
    let whole = with_project(&project(1, 2, 2), build).objects;
    let (mut linked, mut refused) = (0, 0);
    for seed in seeds(count) {
        let (mut bytes, mut rng) = (whole[0].to_bytes(), Rng::with_seed(seed));
        if rng.bool() {
            mutate(&mut bytes, &mut rng);
        } else {
            let at = rng.usize(..bytes.len());
            bytes[at] = [0, 1, 0x7F, 0xFF, rng.u8(..)][rng.usize(..5)];
        }
        let Ok(object) = Object::read(&SourceFile::new("a.o", bytes)) else { continue };
        let mut objects = [object, whole[1].clone()];
        if seed % 4 == 0 {
            drop_unused(&mut objects, &|name| name == "Code 0 0");
        }
        match link(&in_memory(&[]), &objects, &LinkOptions::default()) {
            Ok(rom) => linked += usize::from(rom.map().starts_with("SUMMARY") && rom.sym().starts_with(';')),
            Err(failure) => refused += usize::from(failure.diagnostics.to_string().contains("error")),
        }
    }
    assert!(linked > 100 && refused > 50, "{linked} linked and {refused} were refused");
}

#[test]
fn generated_programs_build_as_with_rgbds_and_their_objects_survive_a_file() {
    whole_programs(12, build_both);
}

#[test]
fn a_damaged_source_gives_a_rom_or_an_error() {
    damaged_sources(150);
}

#[test]
fn a_damaged_object_gives_a_rom_or_an_error() {
    damaged_objects(3000);
}

#[test]
#[ignore = "takes minutes; run by `cargo xtask soak asm`"]
fn many_more_seeds() {
    whole_programs(500, build_both_if_installed);
    damaged_sources(30_000);
    damaged_objects(100_000);
}
