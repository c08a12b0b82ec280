//! One grid sheet, with the TOML file beside it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::num::NonZeroU16;
use std::path::Path;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, SourceText};
use serde::Deserialize;
use toml::Spanned;

use crate::sprite::{DEFAULT_DELAY, Timeline, read_grid};
use crate::{AnimationOptions, Frame, PerFrame, Point, Rect, Rgba};

type Table<T> = BTreeMap<Spanned<String>, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Description {
    origin: Option<Spanned<PerFrame<Point>>>,
    transparent: Option<Rgba>,
    delay: Option<NonZeroU16>,
    boxes: Table<PerFrame<Rect>>,
    points: Table<PerFrame<Point>>,
    animations: Table<AnimationOptions>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Property {
    Box(String),
    Point(String),
}

pub(super) struct Sheet {
    pub timeline: Timeline,
    /// In the order of the TOML file.
    pub properties: Vec<Property>,
    pub place: Place,
}

impl Sheet {
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Diagnostics> {
        let png = files.require(path, None)?;
        let beside = path.with_extension("toml");
        let text = match files.read(&beside) {
            Err(error) if error.kind() == ErrorKind::NotFound => SourceText::new(&beside, ""),
            _ => files.require(&beside, None)?.text()?,
        };
        let description: Description = toml::from_str(text.as_str()).map_err(|error| {
            Diagnostic::error(error.message()).at(text.span(error.span().unwrap_or_default()))
        })?;
        let mut timeline = Timeline::of(read_grid(&png, description.transparent)?);

        let (mut properties, mut problems) = (Vec::new(), Diagnostics::new());
        if let Some(origin) = &description.origin {
            timeline.set_each(origin.get_ref(), "origin", &text.span(origin.span()), Frame::set_origin)?;
        }
        for (key, values) in &description.boxes {
            let (name, place) = (key.get_ref(), text.span(key.span()));
            problems.absorb(timeline.set_box(name, values, &place));
            let mut edges = timeline
                .frames
                .iter()
                .filter_map(|frame| frame.boxes.get(name))
                .flat_map(|rect| edges(*rect));
            if let Some(edge) = edges.find(|&edge| i8::try_from(edge).is_err()) {
                let message =
                    format!("the box `{name}` has an edge at {edge}, but edges run from -128 to 127");
                problems.push(
                    Diagnostic::error(message).at(place).help("move the origin closer, or use two points"),
                );
            }
            properties.push((key.span().start, Property::Box(name.clone())));
        }
        for (key, values) in &description.points {
            problems.absorb(timeline.set_point(key.get_ref(), values, &text.span(key.span())));
            properties.push((key.span().start, Property::Point(key.get_ref().clone())));
        }
        properties.sort_by_key(|(start, _)| *start);
        let mut animations: Vec<_> = description.animations.iter().collect();
        animations.sort_by_key(|(key, _)| key.span().start);
        let delay = description.delay.unwrap_or(DEFAULT_DELAY);
        for (key, animation) in animations {
            problems.absorb(timeline.animate(key.get_ref(), animation, delay, &text.span(key.span())));
        }
        problems.into_result()?;
        Ok(Self {
            timeline,
            properties: properties.into_iter().map(|(_, property)| property).collect(),
            place: png.whole(),
        })
    }
}

pub(super) fn edges(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom]
}
