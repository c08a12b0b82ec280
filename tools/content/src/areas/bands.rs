//! Parallax: the rows of an area that scroll at a speed of their own.

use std::ops::Range;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::movement::{BandField, MOST_BANDS, MOST_WAVE_PIXELS};
use cartwright_maps::Map;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::manifest::Area;
use crate::terrain::Art;

/// Speeds are in sixteenths of the camera's.
const CAMERA_SPEED: i32 = 16;
const FASTEST: i32 = 2 * CAMERA_SPEED;

#[derive(Clone, Serialize, Deserialize)]
pub struct Band {
    rows: Range<u32>,
    speed: i32,
    pub wave: u8,
}

impl Band {
    pub fn record(&self) -> Vec<u8> {
        BandField::encode(|field| match field {
            BandField::FirstRow => self.rows.start as u16,
            BandField::EndRow => self.rows.end as u16,
            BandField::Speed => self.speed as u16,
            BandField::Wave => self.wave.into(),
        })
    }

    fn check(&self, place: &Place, art: &Art) -> Result<(), Diagnostic> {
        let mut cells = self.rows.clone().flat_map(|y| (0..art.width).map(move |x| (x, y as usize)));
        let (fault, remedy) = if self.rows.is_empty() || self.rows.end as usize > art.height {
            (
                "has rows that the map lacks".to_owned(),
                format!("write its first row and its last, each from 0 to {}", art.height - 1),
            )
        } else if !(0..=FASTEST).contains(&self.speed) {
            (
                "has a speed that the engine lacks".to_owned(),
                "use 0 to 2, where 1 is the camera's speed".to_owned(),
            )
        } else if self.wave > MOST_WAVE_PIXELS {
            (format!("has a wave of {} pixels", self.wave), format!("use 0 to {MOST_WAVE_PIXELS}"))
        } else if self.speed != CAMERA_SPEED
            && let Some((x, y)) = cells.find(|&(x, y)| art.cell(x, y).terrain() != 0)
        {
            (
                format!("would show the collision of the cell ({x}, {y}) where it is not"),
                "a band moves all that is in its rows: keep it to rows that have only scenery".to_owned(),
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("this parallax band {fault}")).at(place.clone()).help(remedy))
    }
}

/// Those of the manifest and of the map's layers, from the top.
pub fn read(section: &Area, map: &Map, art: &Art, context: &Context) -> Result<Vec<Band>, Diagnostic> {
    let written = section.parallax.iter().map(|spanned| {
        let band = spanned.get_ref();
        let (rows, speed) = (band.rows[0].into()..u32::from(band.rows[1]) + 1, band.speed);
        (
            Band { rows, speed: speed.map_or(CAMERA_SPEED, |speed| speed.0), wave: band.wave },
            context.place(spanned),
        )
    });
    let layers = map.bands.iter();
    let layers = layers.map(|layer| {
        (Band { rows: layer.rows.clone(), speed: layer.sixteenths, wave: 0 }, layer.place.clone())
    });
    let mut all: Vec<_> = written.chain(layers).collect();
    all.sort_by_key(|(band, _)| band.rows.start);

    let mut bands = Vec::<(Band, Place)>::new();
    for (band, place) in all {
        band.check(&place, art)?;
        let is_full = bands.len() == MOST_BANDS;
        match bands.last_mut().filter(|(above, _)| above.rows.end > band.rows.start) {
            Some((above, _)) if (above.speed, above.wave) == (band.speed, band.wave) => {
                above.rows.end = above.rows.end.max(band.rows.end);
            }
            Some((_, other)) => {
                return Err(Diagnostic::error(format!(
                    "two parallax bands share the row {}",
                    band.rows.start
                ))
                .at(place)
                .related("the other is here", other.clone())
                .help("the console has one background, so give each row of cells one speed"));
            }
            None if is_full => {
                let problem = Diagnostic::error(format!(
                    "this area has more than the limit of {MOST_BANDS} parallax bands"
                ));
                return Err(problem.at(place).help("join two of them"));
            }
            None => bands.push((band, place)),
        }
    }
    Ok(bands.into_iter().map(|(band, _)| band).collect())
}
