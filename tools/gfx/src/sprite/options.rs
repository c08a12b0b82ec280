//! What a manifest may say about a sprite.

use std::collections::BTreeMap;
use std::fmt;
use std::num::{NonZeroU16, NonZeroU32};
use std::str::FromStr;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Point, Rect};
use crate::{GivenPalettes, Reduce, Rgba, Scale};

/// Positions are in the source's pixels, before `scale`. Boxes and points are measured from the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpriteOptions {
    /// The size of a plain sheet's frames. Without it the image is one frame.
    pub frame: Option<[NonZeroU32; 2]>,
    /// Pixels around a plain sheet's frames.
    pub margin: u16,
    /// Pixels between a plain sheet's frames.
    pub spacing: u16,
    /// The image has a one-pixel line around each frame.
    pub grid: bool,
    /// The Aseprite layers or groups to draw, in place of the visible ones.
    pub layers: Option<Vec<String>>,
    /// The source is a folder of renders from this many angles.
    pub angles: Option<NonZeroU16>,
    /// The render that marks a sequence's origin.
    pub marker: Option<String>,

    /// Measured from a frame's top-left corner.
    pub origin: Option<PerFrame<Point>>,
    /// Short for `boxes.body`.
    #[serde(rename = "box")]
    pub body: Option<PerFrame<Rect>>,
    pub boxes: BTreeMap<String, PerFrame<Rect>>,
    pub points: BTreeMap<String, PerFrame<Point>>,
    pub animations: BTreeMap<String, AnimationOptions>,
    /// Ticks a step, where nothing else gives them.
    pub delay: Option<NonZeroU16>,
    pub subframes: Vec<Subframe>,
    /// By name: a file or folder laid out like the body's, or one of its Aseprite layers.
    pub equipment: BTreeMap<String, String>,

    pub palette: Option<GivenPalettes>,
    pub transparent: Option<Rgba>,
    pub reduce: Option<Reduce>,
    pub scale: Scale,
}

/// Turns `frame` into a copy of `onto` with the old `frame` drawn over it, its corner at `at`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subframe {
    pub frame: FrameName,
    pub onto: FrameName,
    #[serde(default)]
    pub at: Point,
}

/// A number from 0 or, in an XML frame list, a frame's id or its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "a frame's number, from 0, or its name")]
pub enum FrameName {
    Number(u32),
    Text(String),
}

/// One value for all frames, or a list with one for each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PerFrame<T> {
    All(T),
    Each(Vec<T>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "whole numbers in a list, or a list of such lists with one for each frame")]
enum Numbers {
    All(Vec<i16>),
    Each(Vec<Vec<i16>>),
}

impl Numbers {
    fn read<T, const N: usize>(self, form: &str) -> Result<PerFrame<T>, String>
    where
        T: TryFrom<[i16; N], Error: fmt::Display>,
    {
        let one = |numbers: Vec<i16>| match <[i16; N]>::try_from(numbers) {
            Ok(numbers) => T::try_from(numbers).map_err(|error| error.to_string()),
            Err(numbers) => Err(format!("{numbers:?} should be {form}")),
        };
        match self {
            Self::All(numbers) => one(numbers).map(PerFrame::All),
            Self::Each(lists) => lists.into_iter().map(one).collect::<Result<_, _>>().map(PerFrame::Each),
        }
    }
}

impl<'de> Deserialize<'de> for PerFrame<Point> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Numbers::deserialize(deserializer)?.read::<_, 2>("[x, y]").map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for PerFrame<Rect> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Numbers::deserialize(deserializer)?
            .read::<_, 4>("[left, top, right, bottom]")
            .map_err(de::Error::custom)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "ticks from 1 to 65535, or a list of them with one for each step")]
pub(crate) enum Delays {
    All(NonZeroU16),
    Each(Vec<NonZeroU16>),
}

/// `{ frames = [0, 1], delay = 8, once = true }`, a bare list of frames, or the string `"8,0,1,once"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnimationOptions(pub(crate) AnimationTable);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnimationTable {
    /// May be left out to change an animation that the source already has.
    pub frames: Option<Vec<FrameName>>,
    pub delay: Option<Delays>,
    pub once: Option<bool>,
}

impl FromStr for AnimationOptions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words: Vec<_> =
            text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty()).collect();
        let once = words.pop_if(|word| word.eq_ignore_ascii_case("once")).is_some();
        let Some((Ok(delay), frames @ [_, ..])) =
            words.split_first().map(|(first, rest)| (first.parse(), rest))
        else {
            return Err(format!(
                "`{text}` should be the ticks a step, from 1, and then frames: \"10,0,0,1\""
            ));
        };
        let name = |word: &&str| {
            word.parse().map_or_else(|_| FrameName::Text((*word).to_owned()), FrameName::Number)
        };
        let frames = Some(frames.iter().map(name).collect());
        Ok(Self(AnimationTable { frames, delay: Some(Delays::All(delay)), once: Some(once) }))
    }
}

impl<'de> Deserialize<'de> for AnimationOptions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnimationVisitor)
    }
}

struct AnimationVisitor;

impl<'de> Visitor<'de> for AnimationVisitor {
    type Value = AnimationOptions;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an animation such as { frames = [0, 1], delay = 8 } or \"8,0,1\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let frames = Some(Vec::deserialize(SeqAccessDeserializer::new(list))?);
        Ok(AnimationOptions(AnimationTable { frames, ..AnimationTable::default() }))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        AnimationTable::deserialize(MapAccessDeserializer::new(table)).map(AnimationOptions)
    }
}
