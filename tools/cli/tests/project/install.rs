//! Installing from the committed tree, and using the program with that tree gone. This compiles everything afresh, so
//! it runs in `cargo xtask soak install`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{TEMPLATES, expect};

/// What is tested is that the program is whole, not its speed. This profile compiles in a fraction of the release
/// profile's time, and is the same with and without the workspace's manifest, so both installs share their dependencies.
const UNOPTIMISED: [&str; 4] = [
    "--profile=unoptimised",
    "--config=profile.unoptimised.inherits='release'",
    "--config=profile.unoptimised.opt-level=0",
    "--config=profile.unoptimised.package.sameboy-sys.opt-level=1",
];

/// A scratch folder that holds a clone of this repository in `sources/checkout`.
struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        expect(0, Command::new("git").arg("clone").arg(repository).arg(bench.path("sources/checkout")));
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command.env("CARGO_TARGET_DIR", self.path("sources/target"));
        command
    }

    fn install(&self, root: &str, arguments: &str) -> Command {
        let mut command = self.cargo("install");
        command.args(UNOPTIMISED).arg("--root").arg(self.path(root)).args(arguments.split(' '));
        command
    }

    /// Returns the folder of the program's package, and the arguments that point Cargo at the others.
    fn unpack_packages(&self) -> (PathBuf, Vec<String>) {
        let mut package = self.cargo("package --workspace --no-verify --offline");
        expect(0, package.current_dir(self.path("sources/checkout")));
        fs::remove_dir_all(self.path("sources/checkout")).unwrap();
        let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
        let mut patches = Vec::new();
        for entry in fs::read_dir(self.path("sources/target/package")).unwrap() {
            let archive = entry.unwrap().path();
            let name = archive.file_name().unwrap().to_str().unwrap();
            let Some(name) = name.strip_suffix(&format!("{suffix}.crate")) else { continue };
            expect(0, Command::new("tar").arg("-xzf").arg(&archive).current_dir(self.path("sources")));
            if name.starts_with("cartwright-") {
                let folder = self.path(&format!("sources/{name}{suffix}"));
                patches.push(format!("--config=patch.crates-io.{name}.path={:?}", folder.to_str().unwrap()));
            }
        }
        (self.path(&format!("sources/cartwright{suffix}")), patches)
    }

    fn use_program(&self, root: &str) {
        for template in TEMPLATES {
            let lines = [
                "new {} --template {}",
                "build --project {}",
                "test --project {} --model dmg",
                "export web --project {}",
            ];
            for line in lines.map(|line| line.replace("{}", template)) {
                let mut program = Command::new(self.path(root).join("bin/cartwright"));
                program.env("CARTWRIGHT_CACHE", self.path(root).join("cache"));
                expect(0, program.current_dir(self.path(root)).args(line.split(' ')));
            }
        }
    }
}

#[test]
#[ignore = "compiles the whole program"]
fn from_git_and_from_packages() {
    let bench = Bench::new();
    let url = format!("file://{}", bench.path("sources/checkout").display());
    expect(0, bench.install("from-git", "--locked cartwright --git").arg(url));
    let (program, patches) = bench.unpack_packages();
    // Offline, it takes the versions of its dependencies that the first install has compiled.
    expect(0, bench.install("from-packages", "--offline --path").arg(program).args(patches));

    fs::remove_dir_all(bench.path("sources")).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| bench.use_program("from-git"));
        bench.use_program("from-packages");
    });
}
