use cartwright_audio::{Effect, Song};
use cartwright_base::{Colour, Diagnostics, SourceFile};

fn encode(text: &str) -> Result<Vec<u8>, Diagnostics> {
    Ok(Song::read(&SourceFile::new("a.song", text.as_bytes()))?.encode()?.bytes)
}

#[track_caller]
fn assert_same(text: &str, plain: &str) {
    assert_eq!(encode(text).unwrap(), encode(plain).unwrap(), "{text}");
}

#[test]
fn a_song_is_read_as_people_type_it() {
    let plain = "tempo 90\ninstrument lead duty=25 arpeggio=0,3\npulse1: lead c#4:8 db e:4 r:2 | c:1";
    for typed in [
        plain.to_uppercase(),
        plain.replace('\n', "\r\n\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\t\u{a0}"),
        plain.replace('=', " = ").replace(',', ", ").replace("25", "25%"),
        plain.replace("pulse1:", "pulse1 :\n").replace("tempo", "tempo:"),
        plain.replace("pulse1: ", "pulse1:").replace("tempo ", "tempo = "),
        plain.replace(" | ", "|\npulse1 ").replace('#', "♯"),
        format!("\u{feff}# Title\nversion 1\n{plain} # the end"),
    ] {
        assert_same(&typed, plain);
    }
}

#[test]
fn patterns_and_brackets_stand_for_their_notes() {
    assert_same(
        "pattern up: c5:8 e\npulse2: up up+2*2 (g up-12)*2",
        "pulse2: c5:8 e d f# d f# g4:4 c:8 e g:4 c:8 e",
    );
    assert_same("pulse1: c:4 -:8 r:8 r:4", "pulse1: c:4. r");
}

#[test]
fn a_phrase_costs_a_few_bytes_to_repeat_in_any_key() {
    let size = |rest: &str| {
        encode(&format!("pattern tune: c:8 e g a:4 f:8 d b3:2 c4 g e:4\npulse1: {rest}")).unwrap().len()
    };
    assert_eq!(size("tune tune+5") - size("tune"), 4);
    assert!(size("tune*20") - size("tune") <= 4);
    assert!(size("tune\npulse2: tune-12\nonce") <= size("tune\npulse2: c3:8\nonce") + 3);
}

#[test]
fn faults_name_their_line_and_cause() {
    let deep = format!("pulse1: {}c", "(".repeat(100));
    for (text, line, cause) in [
        ("My tune\npulse1: c", 1, "cannot start with `my`"),
        ("pulse1: c\npulse2: h4", 2, "`h4` is not a note"),
        ("pulse1: c:3", 1, "`3` is not a length"),
        ("pulse1: b1", 1, "c2 to b8"),
        ("pattern p: c8\npulse1: p+12", 1, "transposed by +12"),
        ("noise: c4", 1, "n0 to n63"),
        ("pulse1: c:1 |\nc:2 c:4 |", 2, "has 3 quarter notes"),
        ("pulse1: c:1\nwave: c:2.", 2, "does not divide"),
        ("pulse1: (c\nd", 1, "never closed"),
        ("pulse1: r ~c", 1, "slur"),
        ("pulse1: loop c loop d", 1, "already has"),
        ("tempo 90\ntempo 80", 2, "set twice"),
        ("tempo nan", 1, "from 20 to 400"),
        ("version 2", 1, "version 2"),
        ("instrument bb", 1, "already means"),
        ("instrument i volme=3", 1, "`volume`"),
        ("instrument i duty=25\nwave: i c", 1, "has no `duty`"),
        ("instrument i slide=1 vibrato=1", 1, "cannot go with"),
        ("pattern p: c p\npulse1: p", 1, "from above"),
        ("pulse1: (((c)*255)*255)*255", 1, "more than 20000"),
        (&deep, 1, "nested"),
    ] {
        let message = encode(text).unwrap_err().render(Colour::Plain);
        assert!(message.contains(cause) && message.contains(&format!("a.song:{line}:")), "{text}\n{message}");
    }
}

#[test]
fn an_effect_takes_one_tone_and_noise_at_most() {
    for (text, cause) in [
        ("wave: c", "cannot take `wave`"),
        ("pulse1: c\npulse2: c", "cannot take `pulse2`"),
        ("tempo 90\nnoise: n1", "has no `tempo`"),
        ("noise: n1:0", "from 1 to 255"),
        ("", "no channel"),
    ] {
        let message =
            Effect::read(&SourceFile::new("a.effect", text.as_bytes())).unwrap_err().render(Colour::Plain);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn music_in_another_format_is_told_how_to_become_a_song() {
    let binary = b"a tune\0\0\xFF\xFE\x80M.K.".as_slice();
    for (name, bytes, remedy) in [
        ("a.mod", binary, "import it in hUGETracker"),
        ("A.MOD", b"a tune\0\0M.K.", "import it in hUGETracker"),
        ("a.c", b"#include \"hUGEDriver.h\"\nstatic const", "not an export"),
        ("a.mid", binary, "`.song` text file"),
        ("a.song", b"# caf\xE9", "encoding UTF-8"),
    ] {
        let message = Song::read(&SourceFile::new(name, bytes)).unwrap_err().render(Colour::Plain);
        assert!(message.contains(remedy) && !message.contains("CSV"), "{message}");
    }
    for name in ["a.wav", "a.uge", "a.sfx"] {
        let message = Effect::read(&SourceFile::new(name, binary)).unwrap_err().render(Colour::Plain);
        assert!(message.contains("`.effect` text file") && !message.contains("CSV"), "{message}");
    }
    let notation = b"instrument lead\npulse1: lead c4".as_slice();
    assert!(Song::read(&SourceFile::new("a.mod", notation)).is_ok(), "the notation may have any name");
}
