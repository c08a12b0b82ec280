//! Recordings: animated GIF and WAV.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;

use crate::Screen;
use crate::screen::widen;

/// Stereo samples a second, from either emulator.
pub const SAMPLE_RATE: u32 = 32_768;

/// A 16-bit stereo WAV file of samples from [`Console::take_audio`](crate::Console::take_audio).
pub fn wav(samples: &[[i16; 2]]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    hound::WavWriter::new(&mut file, format)
        .and_then(|mut writer| {
            samples.as_flattened().iter().try_for_each(|&sample| writer.write_sample(sample))?;
            writer.finalize()
        })
        .expect("writing to memory cannot fail");
    file.into_inner()
}

/// A looping GIF, made a frame at a time. Each picture stores only what changed.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    scale: usize,
    frames: u64,
    /// What a viewer shows before `pending`.
    shown: Option<Screen>,
    /// The newest picture and the frame where it began. It is written once its length is known.
    pending: Option<(Screen, u64)>,
}

/// Browsers slow down delays under two hundredths of a second, so every second frame is kept.
const FRAMES_PER_PICTURE: u64 = 2;

impl Gif {
    /// `scale` is how many pixels wide each of the console's pixels becomes.
    pub fn new(scale: std::num::NonZeroU8) -> Self {
        let scale = usize::from(scale.get());
        let mut encoder =
            gif::Encoder::new(vec![], (Screen::WIDTH * scale) as u16, (Screen::HEIGHT * scale) as u16, &[])
                .expect("writing to memory cannot fail");
        encoder.set_repeat(gif::Repeat::Infinite).expect("writing to memory cannot fail");
        Self { encoder, scale, frames: 0, shown: None, pending: None }
    }

    /// Adds the next frame of the console.
    pub fn push(&mut self, screen: Screen) {
        // A delay holds 655 seconds at most.
        const LONGEST_STILL: u64 = 36_000;
        let same =
            |(pending, since): &(Screen, u64)| *pending == screen && self.frames - since < LONGEST_STILL;
        if self.frames.is_multiple_of(FRAMES_PER_PICTURE) && !self.pending.as_ref().is_some_and(same) {
            self.write_pending();
            self.pending = Some((screen, self.frames));
        }
        self.frames += 1;
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_pending();
        self.encoder.into_inner().expect("writing to memory cannot fail")
    }

    fn write_pending(&mut self) {
        let Some((screen, since)) = self.pending.take() else { return };
        let hundredths = |frame: u64| (frame * 70_224 * 100 + (1 << 21)) >> 22;
        // Leaving unchanged pixels clear wins when little moves, and loses when the view scrolls.
        let mut frame = [false, true]
            .map(|clear_unchanged| self.encode(&screen, clear_unchanged))
            .into_iter()
            .min_by_key(|frame| frame.buffer.len())
            .expect("there are two");
        frame.delay = (hundredths(self.frames) - hundredths(since)).max(2) as u16;
        self.encoder.write_lzw_pre_encoded_frame(&frame).expect("the frame has a palette");
        self.shown = Some(screen);
    }

    fn encode(&self, screen: &Screen, clear_unchanged: bool) -> gif::Frame<'static> {
        let changed =
            |at: usize| self.shown.as_ref().is_none_or(|shown| shown.pixels()[at] != screen.pixels()[at]);
        let span = |coordinate: fn(usize) -> usize| {
            let all = || (0..Screen::PIXELS).filter(|&at| changed(at)).map(coordinate);
            all().min().unwrap_or(0) * self.scale..(all().max().unwrap_or(0) + 1) * self.scale
        };
        let (columns, rows) = (span(|at| at % Screen::WIDTH), span(|at| at / Screen::WIDTH));
        let (palette, index_of) = palette(screen);
        let clear = (palette.len() / 3) as u8;
        let pixel = |x: usize, y: usize| {
            let at = y / self.scale * Screen::WIDTH + x / self.scale;
            if clear_unchanged && !changed(at) { clear } else { index_of[usize::from(screen.pixels()[at])] }
        };
        let mut frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: clear_unchanged.then_some(clear),
            palette: Some([&palette[..], &[0; 3][..3 * usize::from(clear_unchanged)]].concat()),
            buffer: Cow::Owned(rows.flat_map(|y| columns.clone().map(move |x| pixel(x, y))).collect()),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

/// At most 255 colours as RGB bytes, and each 15-bit colour's index. A picture with more, which takes
/// palette changes in mid-frame, loses low bits until it fits.
fn palette(screen: &Screen) -> (Vec<u8>, Vec<u8>) {
    let mut used = vec![false; 1 << 15];
    screen.pixels().iter().for_each(|&colour| used[usize::from(colour)] = true);
    let mut index_of = vec![0; 1 << 15];
    for mask in [0x7FFF, 0x7BDE, 0x739C, 0x639C, 0x6318] {
        let mut indexes = BTreeMap::new();
        let mut rgb = vec![];
        for colour in (0..1 << 15).filter(|&colour: &u16| used[usize::from(colour)]) {
            index_of[usize::from(colour)] = *indexes.entry(colour & mask).or_insert_with(|| {
                rgb.extend(widen(colour));
                (rgb.len() / 3 - 1) as u8
            });
        }
        if indexes.len() <= 255 {
            return (rgb, index_of);
        }
    }
    unreachable!("the last mask leaves 64 colours")
}
