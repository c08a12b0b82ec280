//! Bringing sound from a core's own sample rate to [`SAMPLE_RATE`].

use crate::SAMPLE_RATE;

/// Each sample that comes out is the mean of the sound over its own length of time. Equal rates change nothing.
#[derive(Default)]
pub struct Resampler {
    pub samples: Vec<[i16; 2]>,
    /// The unfinished sample: how much of it is filled, from 0 to 1, and with what.
    filled: f64,
    sum: [f64; 2],
}

impl Resampler {
    pub fn extend(&mut self, samples: &[[i16; 2]], rate: f64) {
        for sample in samples {
            let mut length = f64::from(SAMPLE_RATE) / rate;
            while length > 0.0 {
                let room = 1.0 - self.filled;
                let part = length.min(room);
                self.sum = [0, 1].map(|side| self.sum[side] + f64::from(sample[side]) * part);
                self.filled += part;
                length -= part;
                if part == room {
                    self.samples.push(std::mem::take(&mut self.sum).map(|sum| sum.round() as i16));
                    self.filled = 0.0;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_a_tone_keeps_its_length_and_pitch_at_any_rate() {
        for rate in [22_050, 32_768, 44_100, 65_536, 131_072] {
            let level = |index: u32| if (index * 880 / rate).is_multiple_of(2) { -9000 } else { 9000 };
            let tone: Vec<_> = (0..rate).map(|index| [level(index), 5]).collect();
            let mut resampler = Resampler::default();
            tone.chunks(549).for_each(|batch| resampler.extend(batch, rate.into()));
            let heard = resampler.samples;
            let rises = heard.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
            assert!(heard.len().abs_diff(SAMPLE_RATE as usize) <= 1 && rises == 440, "{rate}");
            assert!(heard.iter().all(|[_, right]| *right == 5));
            assert!(rate != SAMPLE_RATE || heard == tone);
        }
    }
}
