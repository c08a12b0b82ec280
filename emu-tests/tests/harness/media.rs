//! Screenshots, animations and sound.

use std::io::Cursor;

use cartwright_base::SourceFile;
use cartwright_emu::{
    Buttons, Console, Emulator, Frames, Gif, Model, SAMPLE_RATE, Screen, Setup, mgba_available, wav,
};

use crate::support::walker;

#[test]
fn a_gif_shows_every_second_frame_at_the_consoles_pace() {
    let mut gb = Console::boot(&walker(), Model::Dmg);
    gb.run_ticks(3);
    let (mut gif, mut screens) = (Gif::new(2.try_into().unwrap()), vec![]);
    for frame in 0..60 {
        gb.hold(if frame < 20 { Buttons::RIGHT } else { Buttons::NONE });
        gb.run(Frames(1));
        gif.push(gb.screen());
        screens.extend((frame % 2 == 0).then(|| gb.screen()));
    }
    screens.dedup();
    assert_eq!(Screen::from_png(&SourceFile::new("a.png", screens[3].to_png())).unwrap(), screens[3]);

    let bytes = gif.finish();
    assert!(bytes.len() < 1500, "{} bytes", bytes.len());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(Cursor::new(bytes)).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (320, 288));
    let patches: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(patches.len(), screens.len());
    assert_eq!(patches.iter().map(|patch| 10 * u32::from(patch.delay)).sum::<u32>(), 1000);
    let mut shown = vec![[0; 3]; 320 * 288];
    for (patch, screen) in patches.iter().zip(&screens) {
        assert_eq!(patch.dispose, gif::DisposalMethod::Keep);
        let [left, top, width] = [patch.left, patch.top, patch.width].map(usize::from);
        for (index, &[red, green, blue, alpha]) in patch.buffer.as_chunks().0.iter().enumerate() {
            if alpha != 0 {
                shown[(top + index / width) * 320 + left + index % width] = [red, green, blue];
            }
        }
        assert!(shown.iter().enumerate().all(|(at, &pixel)| pixel == screen.rgb(at % 320 / 2, at / 320 / 2)));
    }
}

#[test]
fn a_wav_is_silent_until_the_beep_and_then_holds_its_pitch() {
    for (emulator, model) in
        [(Emulator::SameBoy, Model::Dmg), (Emulator::SameBoy, Model::Sgb), (Emulator::Mgba, Model::Dmg)]
    {
        if emulator == Emulator::Mgba && !mgba_available() {
            continue;
        }
        let mut gb = Console::start(&walker(), Setup::new(model).emulator(emulator).audio(true)).unwrap();
        gb.run_ticks(10);
        let before = gb.take_audio();
        assert!(before[before.len() - 2000..].iter().all(|[left, _]| left.abs() < 50), "{emulator} {model}");
        gb.press(Buttons::A);
        gb.take_audio();
        gb.run(Frames(30));
        let mut file = hound::WavReader::new(Cursor::new(wav(&gb.take_audio()))).unwrap();
        let left: Vec<i16> = file.samples().step_by(2).map(Result::unwrap).collect();
        let seconds = left.len() as f64 / f64::from(SAMPLE_RATE);
        let rises = left.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as f64;
        // The SGB runs 2.4% fast.
        let pitch = if model == Model::Sgb { 450.5 } else { 440.0 };
        assert!(
            (seconds - 0.5).abs() < 0.03 && (rises / seconds - pitch).abs() < 4.0,
            "{emulator} {model}: {rises} in {seconds} s"
        );
    }
}
