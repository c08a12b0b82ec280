//! Builds sources with our tools, and compares the results with those of RGBDS.

use std::path::PathBuf;
use std::process::{Command, Output};

use cartwright_asm::{Options, assemble_all};
use cartwright_base::{Diagnostics, MemoryFiles, SourceFile};
use cartwright_link::{LinkOptions, Linked, link};
use cartwright_object::Object;
use tempfile::TempDir;

pub type Sources<'a> = &'a [(&'a str, &'a str)];

pub struct Built {
    pub objects: Vec<Object>,
    pub linked: Option<Linked>,
    pub printed: String,
    pub messages: Diagnostics,
}

pub fn in_memory(sources: Sources<'_>) -> MemoryFiles {
    sources.iter().fold(MemoryFiles::new(), |files, (name, text)| files.with(name, text))
}

fn units<'a>(sources: Sources<'a>) -> impl Iterator<Item = &'a str> {
    sources.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".asm"))
}

/// Every `.asm` among the sources is assembled, and a `.link` is the linker script.
pub fn build(sources: Sources<'_>, options: &LinkOptions) -> Built {
    let files = in_memory(sources);
    let paths: Vec<PathBuf> = units(sources).map(PathBuf::from).collect();
    let mut built =
        Built { objects: Vec::new(), linked: None, printed: String::new(), messages: Diagnostics::new() };
    for assembly in assemble_all(&files, &paths, &Options::default()) {
        built.objects.extend(assembly.object);
        built.printed += &String::from_utf8_lossy(&assembly.printed);
        built.messages.extend(assembly.diagnostics);
    }
    if built.objects.len() == paths.len() {
        let script = sources.iter().find(|(name, _)| name.ends_with(".link")).map(|(name, _)| name.into());
        built.linked =
            built.messages.absorb(link(&files, &built.objects, &LinkOptions { script, ..options.clone() }));
        built.messages.extend(built.linked.iter().flat_map(|linked| linked.warnings.clone()));
    }
    built
}

/// A folder with the sources in it, where the real programs run.
pub struct Rgbds(TempDir);

impl Drop for Rgbds {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("the sources are kept in {}", self.0.path().display());
        }
    }
}

impl Rgbds {
    pub fn with(sources: Sources<'_>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        sources.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Output {
        Command::new(program).current_dir(self.0.path()).args(arguments).output().unwrap()
    }

    /// The ROM and the `.sym`.
    pub fn link(&self, objects: &[Vec<u8>], flags: &[&str]) -> Option<(Vec<u8>, String)> {
        let names: Vec<_> = (0..objects.len()).map(|index| format!("{index}.o")).collect();
        names.iter().zip(objects).for_each(|(name, bytes)| self.write(name, bytes));
        let arguments =
            [flags, &["-o", "rom", "-n", "sym"], &names.iter().map(String::as_str).collect::<Vec<_>>()];
        let linked = self.run("rgblink", &arguments.concat()).status.success();
        linked.then(|| (self.read("rom"), String::from_utf8(self.read("sym")).unwrap()))
    }
}

/// As [`build`], checking that RGBDS prints, accepts and writes the same.
#[track_caller]
pub fn build_both(sources: Sources<'_>, options: &LinkOptions) -> Built {
    let built = build(sources, options);
    let inputs: Vec<_> =
        sources.iter().flat_map(|&(name, text)| [name, text]).chain(link_flags(options)).collect();
    let mut outputs = vec![built.printed.clone().into_bytes(), built.objects.len().to_string().into_bytes()];
    outputs.extend(built.linked.iter().flat_map(|linked| [linked.rom.clone(), linked.sym().into_bytes()]));
    rgbds_oracle::assert_agrees(&inputs, &outputs, || compare_live(sources, options, &built));
    built
}

/// For inputs that are too many to record.
pub fn build_both_if_installed(sources: Sources<'_>, options: &LinkOptions) -> Built {
    let built = build(sources, options);
    if rgbds_oracle::is_installed() {
        compare_live(sources, options, &built);
    }
    built
}

fn link_flags<'a>(options: &LinkOptions) -> Vec<&'a str> {
    let switches = [(options.tiny, "-t"), (options.unpadded, "-x"), (options.dmg, "-d")];
    switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect()
}

/// This also checks that objects pass both ways between the toolchains.
fn compare_live(sources: Sources<'_>, options: &LinkOptions, built: &Built) {
    let rgbds = Rgbds::with(sources);
    let runs: Vec<_> =
        units(sources).map(|unit| (unit, rgbds.run("rgbasm", &["-o", &format!("{unit}.o"), unit]))).collect();
    let printed: String = runs.iter().map(|(_, run)| String::from_utf8_lossy(&run.stdout)).collect();
    assert_eq!(built.printed, printed, "RGBDS prints something else");
    let accepted = runs.iter().filter(|(_, run)| run.status.success());
    let theirs: Vec<_> = accepted.map(|(unit, _)| rgbds.read(&format!("{unit}.o"))).collect();
    assert_eq!(built.objects.len(), theirs.len(), "RGBDS judges otherwise: {runs:?}\n{}", built.messages);
    if theirs.len() < runs.len() {
        return;
    }
    let script = sources.iter().map(|(name, _)| *name).find(|name| name.ends_with(".link"));
    let mut flags = link_flags(options);
    flags.extend(script.into_iter().flat_map(|script| ["-l", script]));
    let outputs = |linked: &Linked| (linked.rom.clone(), linked.sym());
    let expected = rgbds.link(&theirs, &flags);
    assert!(
        built.linked.as_ref().map(outputs) == expected,
        "RGBDS builds something else\n{}",
        built.messages
    );
    let ours: Vec<_> = built.objects.iter().map(Object::to_bytes).collect();
    assert!(rgbds.link(&ours, &flags) == expected, "rgblink makes something else of our objects");
    let theirs: Vec<_> =
        theirs.into_iter().map(|bytes| Object::read(&SourceFile::new("o", bytes)).unwrap()).collect();
    let options = LinkOptions { script: script.map(PathBuf::from), ..options.clone() };
    let relinked = link(&in_memory(sources), &theirs, &options).ok();
    assert!(relinked.as_ref().map(outputs) == expected, "we make something else of rgbasm's objects");
}

pub fn unpadded() -> LinkOptions {
    LinkOptions { unpadded: true, ..LinkOptions::default() }
}

/// Builds lines that follow the start of a floating section, which lands at address 0.
#[track_caller]
pub fn lines(source: &str) -> Built {
    build_both(&[("main.asm", &format!("SECTION \"main\", ROM0\n{source}\n"))], &unpadded())
}

#[track_caller]
pub fn gives(source: &str, hex: &str) {
    let built = lines(source);
    let rom = built.linked.unwrap_or_else(|| panic!("{}", built.messages)).rom;
    assert_eq!(rom.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "), hex, "{source}");
}

#[track_caller]
pub fn prints(source: &str, text: &str) {
    let built = lines(source);
    assert!(built.linked.is_some(), "{}", built.messages);
    assert_eq!(built.printed.trim_end(), text, "{source}");
}

impl Built {
    #[track_caller]
    pub fn is_refused_with(&self, parts: &[&str]) {
        let text = self.messages.to_string();
        assert!(self.linked.is_none(), "this was accepted, in place of {parts:?}\n{text}");
        for part in parts {
            assert!(text.contains(part), "`{part}` is not in:\n{text}");
        }
    }
}

#[track_caller]
pub fn refuses(source: &str, parts: &[&str]) {
    lines(source).is_refused_with(parts);
}
