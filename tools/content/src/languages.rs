//! The game's languages: reading their translations, and keeping those up to date with the texts.

use std::io::ErrorKind;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceFile};
use cartwright_script::Language;
use cartwright_translation::Catalogue;

use crate::context::{Context, all, path_of};
use crate::game::Game;
use crate::manifest::{Manifest, Text};
use crate::name_list::{NameList, key};
use crate::tables::own::OwnTables;
use crate::{Target, resources};

const USUAL_SOURCE_LANGUAGE: &str = "en";
const MOST_LANGUAGES: usize = 64;

/// The code and the file of each: first that of the scripts, and then the others in the manifest's order.
fn listed<'a>(
    manifest: &'a Manifest,
    context: &Context,
) -> Result<Vec<(String, Option<&'a Text>)>, Diagnostics> {
    let source = manifest.game.as_ref().and_then(|game| game.get_ref().language.as_ref());
    let source = source.map_or(USUAL_SOURCE_LANGUAGE.to_owned(), |code| key(code.get_ref()));
    let mut others = Vec::from_iter(&manifest.languages);
    others.sort_by_key(|(code, _)| code.span().start);
    let mut codes = NameList::new("language");
    all(others.iter().enumerate().map(|(index, (code, _))| {
        let refuse =
            |fault: String, remedy: &str| Err(Diagnostic::error(fault).at(context.place(code)).help(remedy));
        if key(code.get_ref()) == source {
            let remedy =
                "remove this line or, if they are in another, name that with `language` under `[game]`";
            return refuse(format!("the scripts are taken to be in `{source}` already"), remedy);
        }
        if index + 1 == MOST_LANGUAGES {
            return refuse(
                format!("the game has more than the limit of {MOST_LANGUAGES} languages"),
                "remove some",
            );
        }
        codes.add(code.get_ref(), context.place(code))
    }))?;
    Ok(std::iter::once((source, None))
        .chain(others.into_iter().map(|(code, path)| (key(code.get_ref()), Some(path))))
        .collect())
}

fn unknown(code: &str, listed: &[(String, Option<&Text>)], context: &Context) -> Diagnostic {
    Diagnostic::error(format!("the game has no language `{code}`"))
        .at(Place::file(context.manifest.path()))
        .note(format!("it has: {}", Vec::from_iter(listed.iter().map(|(code, _)| code.as_str())).join(", ")))
        .help(format!("add `{code} = \"assets/{code}.po\"` under `[languages]`"))
}

/// Those in the ROM, which are none if the game has no translation; and the codes of the others.
pub fn read(
    manifest: &Manifest,
    only: Option<&str>,
    context: &Context,
) -> Result<(Vec<Language>, Vec<String>), Diagnostics> {
    let listed = listed(manifest, context)?;
    if let Some(only) = only.filter(|only| !listed.iter().any(|(code, _)| *code == key(only))) {
        return Err(unknown(only, &listed, context).into());
    }
    if listed.len() == 1 {
        return Ok(Default::default());
    }
    let (present, absent): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|(code, _)| only.is_none_or(|only| *code == key(only)));
    let read = |(code, path): (String, Option<&Text>)| {
        let Some(path) = path else { return Ok(Language { code, catalogue: None }) };
        let file = context
            .read(path)
            .map_err(|problem| problem.help(format!("`cartwright text --language {code}` writes it")))?;
        Ok::<_, Diagnostics>(Language { catalogue: Some(Catalogue::read(&file.text()?)?), code })
    };
    Ok((all(present.into_iter().map(read))?, absent.into_iter().map(|(code, _)| code).collect()))
}

pub fn untranslated(manifest: &Manifest, code: &str, count: usize) -> Diagnostic {
    let texts = if count == 1 { "1 text has".to_owned() } else { format!("{count} texts have") };
    let warning =
        Diagnostic::warning(format!("{texts} no `{code}` translation, so the scripts' own words show"));
    let file = manifest.languages.iter().find(|(written, _)| key(written.get_ref()) == code);
    let warning =
        file.into_iter().fold(warning, |warning, (_, path)| warning.at(Place::file(path_of(path.get_ref()))));
    warning.help(format!(
        "run `cartwright text --language {code}`, and translate what is empty or marked as fuzzy"
    ))
}

/// A PO file that has every text of the game.
#[doc(hidden)]
pub struct Translation {
    pub code: String,
    pub file: SourceFile,
    pub translated: usize,
    pub total: usize,
    /// Whether `[languages]` has it.
    pub is_listed: bool,
}

/// Brings the file of one language up to date, or those of all. It reads no more of the game than it must, and writes
/// nothing.
#[doc(hidden)]
pub fn translations(
    manifest: &Manifest,
    only: Option<&str>,
    context: &Context,
) -> Result<Vec<Translation>, Diagnostics> {
    let at_manifest =
        |problem: Diagnostic| Diagnostics::from(problem.at(Place::file(context.manifest.path())));
    let Some(section) = &manifest.game else {
        return Err(at_manifest(
            Diagnostic::error("the manifest has no `[game]`, and so no texts").help("add one"),
        ));
    };
    let listed = listed(manifest, context)?;
    let file_of =
        |(code, path): &(String, Option<&Text>)| Some((code.clone(), path_of((*path)?.get_ref()), true));
    let files: Vec<(String, PathBuf, bool)> =
        match only.map(|only| (only, listed.iter().find(|(code, _)| *code == key(only)))) {
            None => listed.iter().filter_map(file_of).collect(),
            Some((_, Some(found))) => file_of(found).into_iter().collect(),
            Some((only, None)) => {
                NameList::new("language").add(only, Place::file(context.manifest.path()))?;
                vec![(key(only), path_of(&format!("assets/{}.po", key(only))), false)]
            }
        };
    if files.is_empty() {
        let problem = Diagnostic::error(format!("there is no language to translate `{}` into", listed[0].0));
        return Err(at_manifest(problem.help("name another, as in `cartwright text --language de`")));
    }
    let tables = OwnTables::read(&manifest.tables, context)?;
    let game = Game::read(
        manifest,
        section.get_ref(),
        &context.place(section),
        Target::default(),
        &tables,
        context,
    )?;
    let messages = game.program.messages(&resources::rows(&tables.unchecked(), &game.program.tables_read()));
    all(files.into_iter().map(|(code, path, is_listed)| {
        let before = match context.files.read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found.or_else(|_| context.files.require(&path, None))?.text()?),
        };
        let updated = cartwright_translation::update(before.as_ref(), &code, &messages)?;
        let file = SourceFile::new(path, updated.text.into_bytes());
        Ok::<_, Diagnostics>(Translation {
            code,
            file,
            translated: updated.translated,
            total: updated.total,
            is_listed,
        })
    }))
}
