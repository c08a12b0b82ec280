//! The crate through its public face: PO files and messages in, translations and PO files out.

use cartwright_base::SourceText;
use cartwright_translation::{Catalogue, Message, PluralRule, Updated, update};

const POEDIT: &str = r#"# Translated for the jam.
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 "
"|| n%100>14) ? 1 : 2);\n"
"X-Generator: Poedit 3.4\n"

# Formal?
#: a.script:1
#, no-wrap
msgid ""
"The beacon has "
"gone out."
msgstr ""
"Latarnia \"zgas\305\202a\""
"\n\x21"

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "moneta"
msgstr[1] "monety"
msgstr[2] "monet"

#, fuzzy
#| msgid "Hi"
msgid "Hello"
msgstr "Hej"

msgid "{n} bat"
msgid_plural "{n} bats"
msgstr[0] "nietoperz"
msgstr[1] ""
msgstr[2] ""

#~ msgid "Farewell"
#~ msgstr "Żegnaj"
"#;
const BEACON: &str = "The beacon has gone out.";

fn file(text: &str) -> SourceText {
    SourceText::new("pl.po", text)
}

/// `one|many` is a plural message.
fn messages(texts: &[&str]) -> Vec<Message> {
    let message = |(index, text): (usize, &&str)| {
        let (source, plural) =
            text.split_once('|').map_or((*text, None), |(one, many)| (one, Some(many.into())));
        Message {
            source: source.into(),
            plural,
            references: vec![format!("a.script:{index}")],
            notes: vec![],
        }
    };
    texts.iter().enumerate().map(message).collect()
}

/// Also checks that a second update changes nothing, and that a build sees what the update counted.
fn updated(existing: &str, texts: &[&str]) -> Updated {
    let messages = messages(texts);
    let first = update(Some(&file(existing)), "pl", &messages).unwrap();
    assert_eq!(update(Some(&file(&first.text)), "pl", &messages).unwrap(), first);
    let catalogue = Catalogue::read(&file(&first.text)).unwrap();
    let found = messages
        .iter()
        .filter_map(|message| catalogue.translation(&message.source, message.plural.as_deref()));
    assert_eq!(found.count(), first.translated);
    first
}

fn with_rule(rule: &str) -> String {
    format!("msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: {rule}\\n\"\n")
}

#[test]
fn only_finished_work_is_read_however_the_file_was_saved() {
    for text in [POEDIT.into(), format!("\u{feff}{}", POEDIT.replace('\n', "\r\n"))] {
        let catalogue = Catalogue::read(&file(&text)).unwrap();
        let shown = |source, plural| {
            let forms = catalogue.translation(source, plural).unwrap_or_default();
            forms.iter().map(|(text, place)| format!("{text} at {place}")).collect::<Vec<_>>()
        };
        assert_eq!(shown(BEACON, None), ["Latarnia \"zgasła\"\n! at pl.po:16:1"]);
        assert_eq!(
            shown("{n} coin", Some("{n} coins")),
            ["moneta at pl.po:22:1", "monety at pl.po:23:1", "monet at pl.po:24:1"]
        );
        for (source, plural) in [
            ("{n} coin", None),
            ("Hello", None),
            ("{n} bat", Some("{n} bats")),
            ("Farewell", None),
            ("", None),
        ] {
            assert!(shown(source, plural).is_empty(), "{source}");
        }
        let table = catalogue.plural_rule().table();
        assert_eq!([0, 1, 2, 5, 12, 22, 101, 122].map(|count| table[count]), [2, 0, 1, 2, 2, 1, 2, 1]);
    }
}

#[test]
fn mistakes_are_reported_at_their_line() {
    let entry = "msgid \"a\"\nmsgstr \"b\"\n";
    let cases = [
        ("msgid \"a\"\nmsgstr \"b".into(), 2, "closing quote"),
        ("msgid \"a\"\nmsgstr \"say \"b\"\"".into(), 2, "within it"),
        ("msgid \"a\"\nmsgstr \"\\é\"".into(), 2, "escape"),
        ("msgid \"a\"\nmsgstr “b”".into(), 2, "plain"),
        ("msgid \"a\"\nmsgstr \"\\377\"".into(), 2, "not UTF-8"),
        ("msgid \"a\"\n#~ msgstr \"b\"".into(), 2, "obsolete"),
        ("msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"\"".into(), 3, "`msgstr[0]` or"),
        (format!("msgid \"z\"\n{entry}"), 1, "no `msgstr`"),
        (format!("{entry}<<<<<<< HEAD"), 3, "merge conflict"),
        (entry.repeat(2), 3, "twice"),
        (POEDIT.replace("UTF-8", "ISO-8859-2"), 5, "msgconv"),
        (POEDIT.replace("\"monet\"", "\"monet\"\nmsgstr[3] \"x\""), 25, "never used"),
        (with_rule("nplurals=7; plural=0;"), 3, "from 1 to 6"),
        (with_rule("nplurals=2; plural=n;"), 3, "form 2 for 2"),
        (with_rule("nplurals=2; plural=1/(n-300);"), 3, "zero when n is 300"),
        (with_rule("nplurals=2; plural=n==65535;"), 3, "65535 and 135"),
        (with_rule("nplurals=2; plural=(n>1;"), 3, "needs `)`"),
        (with_rule(&format!("nplurals=2; plural={}n;", "(!".repeat(400))), 3, "nests"),
        (with_rule(&format!("nplurals=2; plural={}0;", "0+".repeat(9000))), 3, "longer"),
    ];
    for (text, line, words) in cases {
        let errors = Catalogue::read(&file(&text)).unwrap_err();
        assert!(errors.to_string().contains(words), "{errors}");
        assert!(errors[0].place().unwrap().to_string().starts_with(&format!("pl.po:{line}:")), "{errors}");
    }
    assert!(Catalogue::read(&file(&" ".repeat(17 << 20))).unwrap_err().to_string().contains("16 MB"));
}

#[test]
fn rules_follow_c() {
    for rule in
        ["n != 1", "!(n == 1)", "n == 0 || 10 / n < 10", "n - 1 && 7", "1 + 2 * n - 3 ? n < 1 ? 1 : 1 : 0"]
    {
        let catalogue = Catalogue::read(&file(&with_rule(&format!("nplurals=2; plural={rule}")))).unwrap();
        assert_eq!(catalogue.plural_rule(), &PluralRule::english(), "{rule}");
    }
    assert_eq!(Catalogue::read(&file("")).unwrap().plural_rule(), &PluralRule::english());
}

#[test]
fn a_new_file_has_its_languages_header() {
    let cases = [
        ("de-at", "de_AT", "(n != 1)"),
        ("pt-br", "pt_BR", "(n > 1)"),
        ("zh-hans", "zh_Hans", "0"),
        ("elvish", "elvish", "(n != 1)"),
    ];
    for (given, code, rule) in cases {
        let text = update(None, given, &[]).unwrap().text;
        assert!(
            text.contains(&format!("Language: {code}\\n")) && text.contains(&format!("plural={rule};")),
            "{text}"
        );
        assert_eq!(text.contains("is English's"), given == "elvish");
    }
}

#[test]
fn equal_messages_merge_and_a_shared_singular_gets_a_context() {
    let new = updated("", &["Key", "", "Key|Keys", "Key"]);
    assert_eq!((new.translated, new.total), (0, 2));
    let expected = "#: a.script:0\n#: a.script:3\nmsgid \"Key\"\nmsgstr \"\"\n\n#: a.script:2\nmsgctxt \"plural: Keys\"\n\
        msgid \"Key\"\nmsgid_plural \"Keys\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\nmsgstr[2] \"\"\n";
    assert!(new.text.ends_with(expected), "{}", new.text);
}

#[test]
fn work_survives_vanishing_and_returning() {
    let all = [BEACON, "{n} coin|{n} coins", "Hello", "{n} bat|{n} bats", "Farewell"];
    let kept = updated(POEDIT, &all);
    assert_eq!((kept.translated, kept.total), (3, 5));
    for words in
        ["for the jam", "X-Generator", "# Formal?", "#, no-wrap", "#, fuzzy\n#| msgid \"Hi\"", "nietoperz"]
    {
        assert!(kept.text.contains(words), "{words} in {}", kept.text);
    }
    let gone = updated(&kept.text, &[]);
    assert!(gone.text.contains("#~ msgstr[2] \"monet\""));
    assert_eq!(updated(&gone.text, &all), kept);
    assert_eq!(updated(&POEDIT.replace('\n', "\r\n"), &all).text, kept.text.replace('\n', "\r\n"));
}

#[test]
fn a_reworded_text_gets_the_old_translation_as_fuzzy() {
    let new = updated(POEDIT, &["The old beacon has gone out!", "The cave is dark.", "{n} coin"]);
    assert_eq!(new.translated, 0);
    for entry in [
        "#, fuzzy, no-wrap\n#| msgid \"The beacon has gone out.\"\nmsgid \"The old beacon has gone out!\"\nmsgstr \"\"\n\"Latarnia",
        "#: a.script:1\nmsgid \"The cave is dark.\"\nmsgstr \"\"\n\n",
        "msgid \"{n} coin\"\nmsgstr \"moneta\"\n",
    ] {
        assert!(new.text.contains(entry), "{entry} in {}", new.text);
    }
}

#[test]
fn thousands_of_similar_texts_each_find_their_own() {
    let numbers = 1000..3000;
    let old: String =
        numbers.clone().map(|n| format!("msgid \"Room {n} is dark\"\nmsgstr \"{n}\"\n")).collect();
    let texts: Vec<_> = numbers.clone().map(|n| format!("Room {n} is dark!")).collect();
    let new = updated(&old, &Vec::from_iter(texts.iter().map(String::as_str))).text;
    assert!(numbers.step_by(37).all(|n| new.contains(&format!("{n} is dark!\"\nmsgstr \"{n}\""))));
}

#[test]
fn any_text_comes_back_as_it_was() {
    let text = " \"\\\n\r\t\u{1}7\u{7f}é語\u{2028} ";
    let new = updated("", &[text]).text;
    let done = format!("{}msgstr \"x\"\n", new.strip_suffix("msgstr \"\"\n").unwrap());
    assert_eq!(updated(&done, &[text]).translated, 1);
}

#[test]
fn a_damaged_file_is_refused_at_a_place_or_updates_soundly() {
    let body = &POEDIT[POEDIT.find("# Formal").unwrap()..];
    for (at, character) in body.char_indices().step_by(3) {
        for damage in ["", "\"", "\\", "\n", "#", "é"] {
            let text = format!("{}{damage}{}", &body[..at], &body[at + character.len_utf8()..]);
            match update(Some(&file(&text)), "ja", &messages(&[BEACON])) {
                Ok(new) => assert!(Catalogue::read(&file(&new.text)).is_ok(), "{text}"),
                Err(errors) => assert!(errors[0].place().is_some()),
            }
        }
    }
}
