//! The notices of the packages that are compiled into the program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Context;
use serde_json::Value;

use crate::{cargo, printed_by, visible_names};

pub fn of_dependencies(target: &str) -> anyhow::Result<String> {
    let tree = "tree --locked --package cartwright --edges normal,no-proc-macro --prefix none --target";
    let tree = printed_by(cargo(tree).arg(target))?;
    let used: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = printed_by(cargo("metadata --locked --format-version 1 --filter-platform").arg(target))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    // Many packages have the very same text.
    let mut users_of: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("Cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        // The tree adds a path to the names of our own packages, so those are left out.
        if !used.contains(name.as_str()) {
            continue;
        }
        let manifest = Path::new(field("manifest_path"));
        let mut texts =
            [licences_in(&manifest.with_file_name("")), licences_in(&manifest.with_file_name("SameBoy"))]
                .concat();
        if texts.is_empty() {
            texts.push("These packages name their licence, and do not include its text.".to_owned());
        }
        for text in texts {
            users_of.entry(text).or_default().insert(format!("== {name} ({})\n", field("license")));
        }
    }
    let sections =
        users_of.into_iter().map(|(text, users)| format!("\n\n{}\n{text}\n", String::from_iter(users)));
    Ok("The cartwright program includes these packages.\n".to_owned() + &String::from_iter(sections))
}

fn licences_in(folder: &Path) -> Vec<String> {
    let is_licence = |name: &&String| {
        ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.to_uppercase().starts_with(start))
    };
    let names = visible_names(folder).unwrap_or_default();
    names.iter().filter(is_licence).filter_map(|name| fs::read_to_string(folder.join(name)).ok()).collect()
}
