use crate::fixture::*;

fn refusal(manifest: &str) -> String {
    refused(&bare("", "").with("cartwright.toml", manifest))
}

#[test]
fn a_misspelt_key_is_shown_with_the_right_one() {
    for (manifest, place, wrong, right) in [
        ("version = 1\n[cartrige]\ntitle = 'A'\n".to_owned(), ":2:2", "cartrige", "cartridge"),
        ("verison = 1\n[cartridge]\ntitle = 'A'\n".to_owned(), ":1:1", "verison", "version"),
        ("version = 1\n[cartridge]\nTitle = 'A'\n".to_owned(), ":3:1", "Title", "title"),
        (format!("{HEAD}[build]\nbank-size = 512\n"), ":5:1", "bank-size", "bank_size"),
        (format!("{HEAD}save = 'batery'\n"), ":4:8", "batery", "battery"),
        (format!("{HEAD}[tabels.a]\n"), ":4:2", "tabels", "tables"),
        (format!("{HEAD}[images.logo]\nimgae = 'a.png'\n"), ":5:1", "imgae", "image"),
    ] {
        let text = refusal(&manifest);
        let phrases =
            [&format!("cartwright.toml{place}"), &format!("`{wrong}`"), &format!("did you mean `{right}`?")];
        assert_says(&text, &phrases.map(String::as_str));
        assert_eq!(text.matches("error").count(), 1, "{text}");
    }
}

#[test]
fn a_key_like_no_other_gets_the_choices() {
    assert_says(&refusal(&format!("{HEAD}mapper = 5\n")), &["unknown key `mapper`", "use one of", "`save`"]);
}

#[test]
fn a_wrong_value_is_told_what_would_be_right() {
    for (more, remedy) in [
        ("color = 'yes'", "`true` or `false`"),
        ("revision = 256", "from 0 to 255"),
        ("[build]\nsources = 'src'", "a list in square brackets"),
        ("[build]\nsources = [\"src\\main.asm\"]", "write a path with `/`"),
        ("[build]\nbank_size = 0", "16 to 32768 bytes"),
        ("[build]\nload_frames = -1", "1 to 3600 frames"),
        ("[build]\ndefines = { '1st' = 1 }", "do not begin with a digit"),
        ("[build]\ndefines = { PI = 3.14 }", "a whole number"),
        ("[build]\nbare = true\nsources = ['src/*.asm']", "name the folder"),
        ("[build]\nbare = true\nsources = ['src/mian.asm']", "main.asm`?"),
        ("[build]\nbare = true\nsources = ['code']", "there is no folder `code`"),
    ] {
        let line = format!("cartwright.toml:{}:", 3 + more.lines().count());
        assert_says(&refusal(&format!("{HEAD}{more}\n")), &[&line, remedy]);
    }
}

#[test]
fn what_is_required_is_asked_for() {
    assert_says(&refusal(""), &["`version = 1`", "add `[cartridge]`"]);
    assert_says(&refusal("version = 1\n[cartridge]\n"), &["needs the key `title`"]);
}

#[test]
fn a_later_version_is_the_only_complaint() {
    let text = refusal("version = 2\n[hologram]\n");
    assert_says(&text, &["has version 2", "install a newer"]);
    assert!(!text.contains("hologram"));
}

#[test]
fn a_title_must_fit_the_header() {
    let titled = |keys: &str| {
        bare("", "").with("cartwright.toml", format!("version = 1\n[cartridge]\n{keys}\n{BARE}"))
    };
    assert_eq!(&built(&titled("title = 'SIXTEEN LETTERS!'")).rom[0x134..0x144], b"SIXTEEN LETTERS!");
    assert_says(&refused(&titled("title = 'SEVENTEEN LETTERS'")), &["has 17 characters", "shorten it to 16"]);
    assert_says(&refused(&titled("title = 'SIXTEEN LETTERS!'\ncolor = true")), &["shorten it to 15"]);
    assert_says(&refused(&titled("title = 'ÉPÉE'")), &["the character `É`", "unaccented"]);
}

#[test]
fn a_manifest_saved_on_windows_reads_the_same() {
    let text = format!("{HEAD}[build]\nbare = true\nsources = ['.\\src\\main.asm']\n").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16] {
        assert!(built(&bare("", "").with("cartwright.toml", bytes)).rom == built(&bare("", "")).rom);
    }
}
