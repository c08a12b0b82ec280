//! From any source, through the options, to a [`Sprite`].

use std::path::Path;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, normalize};

use super::aseprite::{is_origin, read_aseprite};
use super::colour_key;
use super::frame_list::read_frame_list;
use super::sheet::read_sheet;
use super::{
    Animation, DEFAULT_DELAY, Frame, Point, Sprite, SpriteOptions, Timeline, check_frames, read_grid,
};
use crate::png_file::check_size;
use crate::reduce::reduce;
use crate::solve::SPRITE_LEVELS;
use crate::{ImageOptions, Scale, Sequence};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Sheet,
    Grid,
    FrameList,
    Aseprite,
    Sequence,
}

impl Format {
    fn of(path: &Path, options: &SpriteOptions) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "ase" | "aseprite" => Self::Aseprite,
            "xml" => Self::FrameList,
            "" => Self::Sequence,
            "png" if options.grid => Self::Grid,
            "png" => Self::Sheet,
            _ if options.angles.is_some() => Self::Sequence,
            _ => Self::Sheet,
        }
    }

    /// An option that this format would ignore is more likely a mistake than not.
    fn check(self, options: &SpriteOptions, place_of: PlaceOfOption) -> Result<(), Diagnostic> {
        let spaced = options.margin != 0 || options.spacing != 0;
        let misplaced = [
            ("frame", "`frame` is for plain sheets", options.frame.is_some() && self != Self::Sheet),
            (
                if options.margin != 0 { "margin" } else { "spacing" },
                "`margin` and `spacing` go with `frame`",
                spaced && options.frame.is_none(),
            ),
            ("grid", "`grid` is for PNG files", options.grid && self != Self::Grid),
            ("layers", "`layers` is for Aseprite files", options.layers.is_some() && self != Self::Aseprite),
            (
                "angles",
                "`angles` is for folders of renders",
                options.angles.is_some() && self != Self::Sequence,
            ),
            (
                "marker",
                "`marker` is for folders of renders",
                options.marker.is_some() && self != Self::Sequence,
            ),
        ];
        match misplaced.iter().find(|(.., found)| *found) {
            Some((key, message, _)) => {
                Err(Diagnostic::error(*message).at(place_of(&[key])).help("remove it from this sprite"))
            }
            None => Ok(()),
        }
    }
}

/// Where the user gave an option, by its path of keys, such as `animations` and `walk`.
type PlaceOfOption<'a> = &'a dyn Fn(&[&str]) -> Place;

struct Import<'a> {
    files: &'a dyn Files,
    options: &'a SpriteOptions,
    image: ImageOptions,
    place: &'a Place,
    place_of: PlaceOfOption<'a>,
}

impl Sprite {
    /// Reads a PNG sheet, an Aseprite file, an XML frame list or a folder of renders. `place` is where the
    /// user gave `path` and `options`; paths in `options` are relative to the root of `files`, as `path` is.
    pub fn import(
        files: &dyn Files,
        path: &Path,
        options: &SpriteOptions,
        place: &Place,
    ) -> Result<Self, Diagnostics> {
        Self::import_with_places(files, path, options, place, &|_| place.clone())
    }

    /// [`import`](Self::import), which reports a wrong option where that option is.
    #[doc(hidden)]
    pub fn import_with_places(
        files: &dyn Files,
        path: &Path,
        options: &SpriteOptions,
        place: &Place,
        place_of: PlaceOfOption,
    ) -> Result<Self, Diagnostics> {
        let SpriteOptions { transparent, reduce: how, scale, .. } = *options;
        let image = ImageOptions { palette: options.palette.clone(), transparent, reduce: how, scale };
        let palette =
            image.given_palettes(SPRITE_LEVELS.len(), || place_of(&["palette"]))?.map(<[_]>::to_vec);
        let format = Format::of(path, options);
        format.check(options, place_of)?;
        let import = Import { files, options, image, place, place_of };

        let is_layer = |source: &&String| {
            format == Format::Aseprite && Format::of(Path::new(source), options) != Format::Aseprite
        };
        let worn: Vec<String> = options.equipment.values().filter(is_layer).cloned().collect();
        let mut body = import.read(path, options.layers.as_deref(), &worn)?;
        let mut sprite = Self { palette, has_origin: body.has_origin, ..Self::default() };
        for (name, source) in &options.equipment {
            let gear = match is_layer(&source) {
                true => import.read(path, Some(std::slice::from_ref(source)), &[])?,
                false => import.read(&normalize(Path::new(source)), None, &[])?,
            };
            if gear.frames.len() != body.frames.len() {
                let (has, needs) = (gear.frames.len(), body.frames.len());
                let message = format!("the equipment `{name}` has {has} frames, but the body has {needs}");
                let remedy = "draw one for each of the body's frames, blank where it does not show";
                return Err(Diagnostic::error(message).at(place.clone()).help(remedy).into());
            }
            sprite.warnings.extend(gear.warnings);
            sprite.equipment.insert(name.clone(), gear.frames);
        }
        import.place_origins(&mut body, format)?;
        for gear in sprite.equipment.values_mut() {
            for (worn, frame) in gear.iter_mut().zip(&body.frames) {
                worn.set_origin(Point { x: -frame.cell.left, y: -frame.cell.top });
            }
        }
        import.describe(&mut body)?;
        (sprite.frames, sprite.animations) = (body.frames, body.animations);
        sprite.ambiguous_slices = body.ambiguous_slices;
        sprite.warnings.extend(body.warnings);
        sprite.warnings.extend(colour_key::warning(&sprite, options));

        let mut frames: Vec<_> =
            sprite.frames.iter_mut().chain(sprite.equipment.values_mut().flatten()).collect();
        import.zoom(&mut frames)?;
        if let Some(how) = how {
            let mut pictures: Vec<_> = frames.into_iter().map(|frame| &mut frame.picture).collect();
            reduce(&mut pictures, how, sprite.palette.as_deref(), SPRITE_LEVELS);
        }
        Ok(sprite)
    }
}

impl Import<'_> {
    fn read(
        &self,
        path: &Path,
        layers: Option<&[String]>,
        without: &[String],
    ) -> Result<Timeline, Diagnostics> {
        let (files, options) = (self.files, self.options);
        let file = || files.require(path, Some(self.place));
        let mut timeline = match Format::of(path, options) {
            Format::Sheet => Timeline::of(read_sheet(&file()?, options)?),
            Format::Grid => Timeline::of(read_grid(&file()?, options.transparent)?),
            Format::FrameList => read_frame_list(files, &file()?)?,
            Format::Aseprite => read_aseprite(&file()?, layers, without)?,
            Format::Sequence => {
                let angles = options.angles.unwrap_or(std::num::NonZeroU16::MIN);
                let marker = options.marker.as_deref().map(Path::new);
                let sequence = Sequence::read(files, path, angles, marker, &|_| ())?;
                sequence.into_timeline(options.delay.unwrap_or(DEFAULT_DELAY))
            }
        };
        for frame in &mut timeline.frames {
            frame.repaint(&self.image.solid(&frame.picture), frame.offset);
        }
        Ok(timeline)
    }

    fn place_origins(&self, timeline: &mut Timeline, format: Format) -> Result<(), Diagnostic> {
        match &self.options.origin {
            Some(origins) => timeline.set_each(origins, "origin", self.place, Frame::set_origin)?,
            None if let Some((_, problem)) =
                timeline.ambiguous_slices.iter().find(|(name, _)| is_origin(name)) =>
            {
                return Err(problem.clone());
            }
            None if timeline.has_origin || format == Format::Grid => {}
            None => timeline.frames.iter_mut().for_each(|frame| {
                frame.set_origin(Point { x: frame.cell.width() as i32 / 2, y: frame.cell.height() as i32 });
            }),
        }
        Ok(())
    }

    fn describe(&self, timeline: &mut Timeline) -> Result<(), Diagnostics> {
        let (options, place) = (self.options, self.place);
        let delay = options.delay.unwrap_or(DEFAULT_DELAY);
        let at = |keys: &[&str], problem: Diagnostic| problem.at((self.place_of)(keys));
        let mut problems = Diagnostics::new();
        for subframe in &options.subframes {
            problems.absorb(timeline.splice(subframe, place).map_err(|problem| at(&["subframes"], problem)));
        }
        let body = options.body.iter().map(|values| ("body", values));
        for (name, values) in body.chain(options.boxes.iter().map(|(name, values)| (name.as_str(), values))) {
            problems.absorb(timeline.set_box(name, values, place));
        }
        for (name, values) in &options.points {
            problems.absorb(timeline.set_point(name, values, place));
        }
        for (name, animation) in &options.animations {
            problems.absorb(
                timeline
                    .animate(name, animation, delay, place)
                    .map_err(|problem| at(&["animations", name], problem)),
            );
        }
        if timeline.animations.is_empty() {
            let steps = (0..timeline.frames.len()).map(|frame| timeline.step(frame, delay)).collect();
            timeline.animations.push(Animation { name: "default".to_owned(), steps, loops: true });
        }
        problems.into_result().map(drop)
    }

    fn zoom(&self, frames: &mut [&mut Frame]) -> Result<(), Diagnostic> {
        let scale = self.options.scale;
        if scale == Scale::default() {
            return Ok(());
        }
        let mut pixels = 0;
        for frame in frames.iter() {
            let [width, height] =
                [frame.cell.width(), frame.cell.height()].map(|n| scale.forward(n.into()) as u64);
            check_size(width, height, || (self.place_of)(&["scale"]))?;
            pixels += width * height;
        }
        check_frames(0, pixels, || (self.place_of)(&["scale"]))?;
        frames.iter_mut().for_each(|frame| frame.zoom(scale));
        Ok(())
    }
}
