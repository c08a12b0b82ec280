//! Measures the emulator's audio. Time is counted in frames, since the SGB's clock is faster than the others'.

use cartwright_emu::{Console, Frames, Model, SAMPLE_RATE};

pub const FRAMES_PER_SECOND: f64 = 4_194_304.0 / 70_224.0;

pub struct Recording {
    samples: Vec<f64>,
    per_frame: f64,
}

impl Recording {
    pub fn make(gb: &mut Console, frames: u32) -> Self {
        Self::of_sides(gb, frames, &[0, 1])
    }

    /// 0 is the left, and 1 the right.
    pub fn of_sides(gb: &mut Console, frames: u32, sides: &[usize]) -> Self {
        gb.run(Frames(frames));
        let mix = |pair: &[i16; 2]| sides.iter().map(|&side| f64::from(pair[side])).sum();
        let samples: Vec<f64> = gb.take_audio().iter().map(mix).collect();
        let per_frame = match gb.model() {
            Model::Sgb => samples.len() as f64 / f64::from(frames),
            _ => f64::from(SAMPLE_RATE) / FRAMES_PER_SECOND,
        };
        Self { samples, per_frame }
    }

    fn part(&self, frames: std::ops::Range<usize>) -> &[f64] {
        let at = |frame| ((frame as f64 * self.per_frame) as usize).min(self.samples.len());
        &self.samples[at(frames.start)..at(frames.end)]
    }

    /// The amplitude of one frequency.
    pub fn strength(&self, frames: std::ops::Range<usize>, hertz: f64) -> f64 {
        let part = self.part(frames);
        let turn = std::f64::consts::TAU * hertz / FRAMES_PER_SECOND / self.per_frame;
        let (mut last, mut before, coefficient) = (0.0, 0.0, 2.0 * turn.cos());
        for (at, sample) in part.iter().enumerate() {
            let window = 1.0 - (2.0 * at as f64 / part.len() as f64 - 1.0).abs();
            (last, before) = (sample * window + coefficient * last - before, last);
        }
        (last * last + before * before - coefficient * last * before).sqrt() * 4.0 / part.len() as f64
    }

    /// How many cents from `hertz` the strongest frequency is, within an octave either way.
    pub fn cents_from(&self, frames: std::ops::Range<usize>, hertz: f64) -> i32 {
        let strongest = |candidates: Vec<i32>| {
            let strength = |cents: &i32| {
                self.strength(frames.clone(), hertz * (f64::from(*cents) / 1200.0).exp2()) as u32
            };
            candidates.into_iter().max_by_key(strength).unwrap()
        };
        let roughly = strongest((-1200..=1200).step_by(25).collect());
        strongest((roughly - 24..=roughly + 24).step_by(2).collect())
    }

    /// For each frame, whether it has a tone in it. A click, or a level that drifts, only goes one way.
    pub fn loud_frames(&self) -> Vec<bool> {
        let is_loud = |frame| {
            let steps = || self.part(frame..frame + 1).windows(2).map(|pair| pair[1] - pair[0]);
            let (rises, falls): (f64, f64) =
                (steps().filter(|step| *step > 0.0).sum(), steps().filter(|step| *step < 0.0).sum());
            rises.min(-falls) > 8000.0
        };
        (0..(self.samples.len() as f64 / self.per_frame).round() as usize).map(is_loud).collect()
    }

    /// The frames in which sound follows silence.
    pub fn onsets(&self) -> Vec<usize> {
        let loud = self.loud_frames();
        (0..loud.len()).filter(|&frame| loud[frame] && (frame == 0 || !loud[frame - 1])).collect()
    }
}
