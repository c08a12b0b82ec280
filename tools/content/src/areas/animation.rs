//! One rhythm for all of an area's animated tiles.

use cartwright_base::Diagnostic;
use cartwright_gfx::Picture;
use cartwright_maps::Metatile;

const MOST_FRAMES: u64 = 32;
const MICROSECONDS_A_TICK: u64 = 16_743;

pub struct Timing {
    /// 0 if nothing moves.
    pub ticks: u8,
    frames: u64,
    milliseconds: u64,
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Timing {
    /// The longest step at which no frame is missed, and as many steps as it takes all to start over together.
    pub fn of(metatiles: &[Metatile]) -> Result<Self, Diagnostic> {
        let (mut step, mut period, mut ticks) = (0, 1, 0);
        for metatile in metatiles.iter().filter(|metatile| length(metatile) > 0) {
            let wrong = |message: String, remedy: &str| {
                Diagnostic::error(message).at(metatile.place.clone()).help(remedy)
            };
            step = metatile.frames.iter().map(|frame| frame.milliseconds.into()).fold(step, common_divisor);
            period = (period / common_divisor(period, length(metatile))).saturating_mul(length(metatile));
            if period / step > MOST_FRAMES {
                let message = format!(
                    "with this tile, the area's animations take {} steps to repeat, but the limit is {MOST_FRAMES}",
                    period / step
                );
                return Err(wrong(
                    message,
                    "give all of an area's animations the same number of frames, each of the same length",
                ));
            }
            let nearest = (step * 1000 + MICROSECONDS_A_TICK / 2) / MICROSECONDS_A_TICK;
            ticks = u8::try_from(nearest.max(1)).map_err(|_| {
                wrong(
                    format!("a frame of {step} ms is longer than 255 ticks"),
                    "show each frame for at most 4,000 ms",
                )
            })?;
        }
        Ok(Self { ticks, frames: period / step.max(1), milliseconds: step })
    }

    /// One picture for each step, or a single one if it is still.
    pub fn pictures<'a>(&self, metatile: &'a Metatile) -> Vec<&'a Picture> {
        if length(metatile) == 0 {
            return vec![&metatile.picture];
        }
        let steps = |frame: &'a cartwright_maps::Frame| {
            std::iter::repeat_n(&frame.picture, (u64::from(frame.milliseconds) / self.milliseconds) as usize)
        };
        metatile.frames.iter().flat_map(steps).cycle().take(self.frames as usize).collect()
    }
}

fn length(metatile: &Metatile) -> u64 {
    metatile.frames.iter().map(|frame| u64::from(frame.milliseconds)).sum()
}
