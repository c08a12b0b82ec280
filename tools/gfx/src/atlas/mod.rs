//! Texture atlases from grid sheets, with their frame and animation tables.

mod pack;
mod sheet;

use std::path::PathBuf;

use byteorder::{BigEndian, ByteOrder, LittleEndian};
use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, Place};
use rustc_hash::FxHashMap;

use self::pack::{Packing, Size, likely_widths, pack};
use self::sheet::{Property, Sheet, edges};
use crate::picture::points;
use crate::png_file::check_size;
use crate::sprite::check_frames;
use crate::{Frame, Picture};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtlasOptions {
    pub little_endian: bool,
    /// Each side is a power of two.
    pub power_of_two: bool,
    /// The least distance between pictures. It grows to twice `border` if it is less.
    pub padding: u8,
    /// How many times a picture's edge pixels repeat around it.
    pub border: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    pub picture: Picture,
    /// The frame table.
    pub dat: Vec<u8>,
    /// The animation table.
    pub anm: Vec<u8>,
    pub frames: usize,
    /// How many pixels the distinct pictures take.
    pub pixels_used: u64,
    pub warnings: Diagnostics,
}

impl Atlas {
    /// Frames are numbered on from one sheet to the next. A sheet's TOML file counts its own from 0.
    pub fn build(files: &dyn Files, grids: &[PathBuf], options: AtlasOptions) -> Result<Self, Diagnostics> {
        let (mut sheets, mut problems) = (Vec::new(), Diagnostics::new());
        let (mut count, mut pixels) = (0, 0);
        for path in grids {
            let Some(sheet) = problems.absorb(Sheet::read(files, path)) else { continue };
            count += sheet.timeline.frames.len() as u64;
            pixels +=
                sheet.timeline.frames.iter().map(|frame| frame.picture.pixels().len() as u64).sum::<u64>();
            check_frames(count, pixels, || sheet.place.clone())?;
            sheets.push(sheet);
        }
        let mut warnings = problems.into_result()?;
        let place = Place::file(grids.first().cloned().unwrap_or_default());
        let frames: Vec<&Frame> = sheets.iter().flat_map(|sheet| &sheet.timeline.frames).collect();
        let (mut pictures, mut numbers) = (Vec::new(), FxHashMap::default());
        for picture in frames.iter().map(|frame| &frame.picture).filter(|picture| picture.width() > 0) {
            numbers.entry(picture).or_insert_with(|| {
                pictures.push(picture);
                pictures.len() - 1
            });
        }
        let packing = arrange(&pictures, options);
        check_size(packing.size.0.into(), packing.size.1.into(), || place.clone())?;

        let properties = all_properties(&sheets, &mut warnings);
        let mut dat = Table::new(options);
        dat.unsigned([packing.size.0 as usize, packing.size.1 as usize, frames.len()]);
        for frame in &frames {
            let (x, y) = numbers.get(&frame.picture).map_or((0, 0), |&number| packing.corners[number]);
            dat.unsigned([x, y, frame.picture.width(), frame.picture.height()].map(|number| number as usize));
            dat.signed([frame.offset.x, frame.offset.y]);
            for property in &properties {
                match property {
                    Property::Box(name) => {
                        dat.bytes.extend(
                            edges(frame.boxes.get(name).copied().unwrap_or_default()).map(|edge| edge as u8),
                        );
                    }
                    Property::Point(name) => {
                        dat.signed(frame.points.get(name).map_or([0; 2], |point| [point.x, point.y]))
                    }
                }
            }
        }
        Ok(Self {
            picture: draw(&pictures, &packing, options.border.into()),
            dat: dat.finish("a frame's offset", &place)?,
            anm: animations(&sheets, options)
                .finish("the number of animations, or of steps in one,", &place)?,
            frames: frames.len(),
            pixels_used: pictures.iter().map(|picture| picture.pixels().len() as u64).sum(),
            warnings,
        })
    }
}

impl Picture {
    /// Packs pictures edge to edge, as an atlas does. `place` is blamed if the whole is too large.
    pub fn collage(pictures: &[Self], place: &Place) -> Result<Self, Diagnostic> {
        let pictures: Vec<_> = pictures.iter().filter(|picture| !picture.pixels().is_empty()).collect();
        let packing = arrange(&pictures, AtlasOptions::default());
        check_size(packing.size.0.into(), packing.size.1.into(), || place.clone())?;
        Ok(draw(&pictures, &packing, 0))
    }
}

/// Each picture is packed with a gap on its right and below, and the last gap gives way to the border.
fn arrange(pictures: &[&Picture], options: AtlasOptions) -> Packing {
    let border = u32::from(options.border);
    let gap = u32::from(options.padding).max(2 * border);
    let sizes: Vec<Size> =
        pictures.iter().map(|picture| (picture.width() + gap, picture.height() + gap)).collect();
    let side = |extent: u32| {
        let side = (extent + 2 * border).saturating_sub(gap).max(1);
        if options.power_of_two { side.next_power_of_two() } else { side }
    };
    let mut widths = likely_widths(&sizes);
    if options.power_of_two {
        widths.iter_mut().for_each(|width| *width = side(*width) + gap - 2 * border);
        widths.dedup();
    }
    let packing = pack(&sizes, &widths, |(width, height)| (side(width), side(height)));
    let mut packing = packing.expect("every width tried holds the widest picture");
    packing.corners.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + border, *y + border));
    packing
}

fn draw(pictures: &[&Picture], packing: &Packing, border: u32) -> Picture {
    let mut atlas = Picture::new(packing.size.0, packing.size.1);
    for (picture, &(left, top)) in pictures.iter().zip(&packing.corners) {
        let (width, height) = (picture.width(), picture.height());
        let area = PixelRect {
            x: left - border,
            y: top - border,
            width: width + 2 * border,
            height: height + 2 * border,
        };
        for (x, y) in points(area) {
            atlas.set(
                x,
                y,
                picture.get(x.saturating_sub(left).min(width - 1), y.saturating_sub(top).min(height - 1)),
            );
        }
    }
    atlas
}

/// Every record has one layout, so a property that any sheet declares is in all of them.
fn all_properties(sheets: &[Sheet], warnings: &mut Diagnostics) -> Vec<Property> {
    let mut all = Vec::new();
    for property in sheets.iter().flat_map(|sheet| &sheet.properties) {
        if !all.contains(property) {
            all.push(property.clone());
        }
    }
    for sheet in sheets {
        for Property::Box(name) | Property::Point(name) in
            all.iter().filter(|p| !sheet.properties.contains(p))
        {
            let warning =
                Diagnostic::warning(format!("this sheet has no `{name}`, so its frames get zeros for it"));
            warnings
                .push(warning.at(sheet.place.clone()).help("declare it in the TOML file beside the image"));
        }
    }
    all
}

fn animations(sheets: &[Sheet], options: AtlasOptions) -> Table {
    let mut table = Table::new(options);
    table.unsigned([sheets.iter().map(|sheet| sheet.timeline.animations.len()).sum()]);
    let mut first = 0;
    for Sheet { timeline, .. } in sheets {
        for animation in &timeline.animations {
            table.unsigned([animation.steps.len()]);
            table.unsigned(animation.steps.iter().flat_map(|step| [first + step.frame, step.delay.into()]));
        }
        first += timeline.frames.len();
    }
    table
}

/// 16-bit integers in the chosen byte order.
struct Table {
    bytes: Vec<u8>,
    write: fn(&mut [u8], u16),
    overflowed: bool,
}

impl Table {
    fn new(options: AtlasOptions) -> Self {
        let write = if options.little_endian { LittleEndian::write_u16 } else { BigEndian::write_u16 };
        Self { bytes: Vec::new(), write, overflowed: false }
    }

    fn word(&mut self, word: Option<u16>) {
        let mut bytes = [0; 2];
        (self.write)(&mut bytes, word.unwrap_or_default());
        self.bytes.extend(bytes);
        self.overflowed |= word.is_none();
    }

    fn unsigned(&mut self, numbers: impl IntoIterator<Item = usize>) {
        numbers.into_iter().for_each(|number| self.word(number.try_into().ok()));
    }

    fn signed(&mut self, numbers: [i32; 2]) {
        numbers.into_iter().for_each(|number| self.word(i16::try_from(number).ok().map(i16::cast_unsigned)));
    }

    fn finish(self, what: &str, place: &Place) -> Result<Vec<u8>, Diagnostic> {
        if self.overflowed {
            let remedy = "check the origins and animations in the TOML files";
            return Err(Diagnostic::error(format!("{what} does not fit in 16 bits"))
                .at(place.clone())
                .help(remedy));
        }
        Ok(self.bytes)
    }
}
