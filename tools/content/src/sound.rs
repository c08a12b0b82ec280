//! `[songs]` and `[effects]`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cartwright_audio::{Effect, FORMAT_VERSION, Features, Song, song_resources};
use cartwright_base::{Diagnostic, Diagnostics, SourceFile};
use cartwright_interface::sound::ENGINE_EFFECTS;
use cartwright_pack::{Kind, Link};
use cartwright_records::symbol;
use rayon::prelude::*;

use crate::context::{Context, all};
use crate::manifest::{Manifest, Text};
use crate::name_list::NameList;
use crate::output::Output;

/// Its bytes and its [`Features`].
type EncodedSong = (Vec<u8>, u8);

pub struct Sound {
    pub songs: NameList,
    pub effects: NameList,
    /// In the name lists' order.
    song_files: Vec<(SourceFile, Option<EncodedSong>)>,
    effect_files: Vec<(PathBuf, Effect)>,
    /// The whole driver is assembled, so that a changed song need not change the code.
    tuning: bool,
}

fn encode(song: &Song) -> Result<EncodedSong, Diagnostic> {
    song.encode().map(|encoded| (encoded.bytes, encoded.features.to_byte()))
}

/// A song that reads well but cannot be encoded is an error only if the game plays it.
fn read_song(path: &Text, context: &Context) -> Result<(SourceFile, Option<EncodedSong>), Diagnostics> {
    let file = context.read(path)?;
    let read = || Song::read(&file).map(|song| encode(&song).ok());
    let encoded = context.cache.get_or_try(("song", file.extension(), file.bytes()), read)?;
    Ok((file, encoded))
}

fn read_effect(path: &Text, context: &Context) -> Result<(PathBuf, Effect), Diagnostics> {
    let file = context.read(path)?;
    Ok((file.path().to_owned(), Effect::read(&file)?))
}

impl Sound {
    pub fn read(manifest: &Manifest, context: &Context) -> Result<Self, Diagnostics> {
        let mut found = Diagnostics::new();
        let songs = context.name_list("song", &manifest.songs, &mut found);
        let effects = context.name_list("effect", &manifest.effects, &mut found);
        let song_files: Vec<_> = manifest.songs.values().collect();
        let song_files: Vec<_> = song_files.par_iter().map(|path| read_song(path, context)).collect();
        let song_files = found.absorb(all(song_files)).unwrap_or_default();
        let effect_files = manifest.effects.values().map(|path| read_effect(path, context));
        let effect_files = found.absorb(all(effect_files)).unwrap_or_default();
        found.into_result().map(|_| Self { songs, effects, song_files, effect_files, tuning: context.tuning })
    }

    pub fn engine_effects(&self) -> impl Iterator<Item = usize> {
        ENGINE_EFFECTS.iter().filter_map(|name| self.effects.get(name))
    }

    /// The songs and effects in use are indices into the name lists. Their ids count from 1, in that order.
    pub fn write(
        &self,
        songs: &BTreeSet<usize>,
        effects: &BTreeSet<usize>,
        output: &mut Output,
    ) -> Result<(), Diagnostics> {
        let is_used = !songs.is_empty() || !effects.is_empty();
        output.content.modules.insert("SOUND", is_used);
        if !is_used {
            return Ok(());
        }
        let mut features = Features::default();
        // The driver finds a song's asset by adding its id to this.
        output.define("SOUND_FIRST_SONG", output.content.assets.len());
        for (id, &index) in (1..).zip(songs) {
            let (name, (file, encoded)) = (self.songs.name(index), &self.song_files[index]);
            let (bytes, needs) = match encoded {
                Some(encoded) => encoded.clone(),
                None => encode(&Song::read(file)?)?,
            };
            features |= Features::from_byte(needs);
            output.check_fits_a_bank("this song", &bytes, &file.whole(), "shorten it, or split it in two");
            let links = song_resources(&bytes).into_iter().map(|(word, part)| Link { word, part }).collect();
            let asset = output.unnamed_asset(
                &format!("songs/{name}"),
                Kind::Stream,
                bytes,
                &[file.path().to_owned()],
            );
            output.demands.linked.push((asset.0, links));
            output.define_at(&format!("SONG_{}", symbol(name)), id, Some(self.songs.place(index)));
        }

        let files = effects.iter().map(|&index| &self.effect_files[index]);
        let (paths, used): (Vec<_>, Vec<_>) = files.map(|(path, effect)| (path.clone(), effect)).unzip();
        if let Some(encoded) = Effect::encode_all(&used)? {
            features |= encoded.features;
            let last = self.effects.place(effects.last().copied().unwrap_or_default());
            output.check_fits_a_bank(
                "the set of sound effects",
                &encoded.bytes,
                last,
                "shorten or remove some",
            );
            let asset = output.unnamed_asset("effects", Kind::Stream, encoded.bytes, &paths);
            output.define("SOUND_EFFECTS", asset.0);
        } else {
            output.define("SOUND_EFFECTS", 0_usize);
        }
        for (id, &effect) in (1..).zip(effects) {
            let name = format!("EFFECT_{}", symbol(self.effects.name(effect)));
            output.define_at(&name, id, Some(self.effects.place(effect)));
        }

        output.define("SOUND_VERSION", FORMAT_VERSION);
        for (name, is_needed) in if self.tuning { Features::ALL } else { features }.constants() {
            output.define(&name, is_needed);
        }
        Ok(())
    }
}
