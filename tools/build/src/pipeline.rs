//! The one way from a project's files to its ROM.

use std::collections::HashSet;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, Severity};
use cartwright_cache::{Cache, Digest};
use cartwright_interface::EngineVersion;
use cartwright_link::LinkFailure;
use cartwright_object::{Object, SectionType};
use cartwright_pack::CYCLES_PER_FRAME;
use rayon::prelude::*;

use crate::ROM_SIZE;
use crate::budget::{self, Budget, HeatMap};
use crate::generate::{self, Packer};
use crate::manifest::{MANIFEST_FILE, Manifest, Save};
use crate::overrides::Overrides;
use crate::session::{Build, Pins};
use crate::sources::Sources;
use crate::toolchain::Toolchain;

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Smallest,
    /// For a game that takes new data as it runs, with the build that is running, if any.
    Live(Option<&'a Build>),
}

pub(crate) struct Pipeline<'a> {
    pub files: &'a dyn Files,
    pub cache: &'a Cache,
    pub toolchain: &'a dyn Toolchain,
    pub purpose: Purpose<'a>,
    /// The last good build, for saying what has changed.
    pub previous: Option<&'a Budget>,
}

pub(crate) struct Failure {
    pub diagnostics: Diagnostics,
    /// For a game that is too large, which is when its author needs these most.
    pub accounts: Option<Box<(Budget, HeatMap)>>,
    /// The game did not fit or did not link, and nothing ties it to its engine.
    another_engine_may_do: bool,
}

impl<Errors: Into<Diagnostics>> From<Errors> for Failure {
    fn from(errors: Errors) -> Self {
        Self { diagnostics: errors.into(), accounts: None, another_engine_may_do: false }
    }
}

/// How one attempt to build differs from another.
#[derive(Clone, Copy, Default)]
struct Attempt<'a> {
    /// Links what the game does not need yet, so that new data need not change the code.
    spare_code: bool,
    pins: Option<&'a Pins>,
    /// In place of the project's own.
    engine: Option<EngineVersion>,
    /// Keeps the engine off the restart vectors that the released engine left free.
    leave_vectors: bool,
}

impl Pipeline<'_> {
    pub fn run(&self) -> Result<Build, Failure> {
        let Purpose::Live(running) = self.purpose else { return self.smallest() };
        let pins = running.map(|build| &build.pins);
        let roomy =
            Attempt { spare_code: pins.is_none_or(|pins| pins.spare_code), pins, ..Attempt::default() };
        // The smallest build says whether the game fits and what it needs. It also runs, if the other has no room.
        let (smallest, roomy) = rayon::join(|| self.smallest(), || self.attempt(roomy));
        let smallest = smallest?;
        Ok(match roomy {
            Ok(roomy) if roomy.outline.engine == smallest.outline.engine => {
                Build { budget: smallest.budget, heat_map: smallest.heat_map, ..roomy }
            }
            _ => smallest,
        })
    }

    /// The latest engine mends faults at the cost of a few bytes in some games, and has a few more labels. A game that
    /// fitted with the released engine must go on building, so that one is tried before the game is refused.
    fn smallest(&self) -> Result<Build, Failure> {
        self.attempt(Attempt::default()).or_else(|failure| {
            let released = Attempt { engine: Some(EngineVersion::V1), ..Attempt::default() };
            match failure.another_engine_may_do.then(|| self.attempt(released)) {
                Some(Ok(mut build)) => {
                    build.warnings.push(built_with_released_engine(&failure));
                    Ok(build)
                }
                _ => Err(failure),
            }
        })
    }

    fn attempt(&self, attempt: Attempt) -> Result<Build, Failure> {
        let mut found = Diagnostics::new();
        match self.stages(attempt, &mut found) {
            Ok(build) => Ok(Build { warnings: without_repeats(found), ..build }),
            Err(failure) => Err(Failure {
                diagnostics: without_repeats(found.into_iter().chain(failure.diagnostics)),
                ..failure
            }),
        }
    }

    fn stages(&self, attempt: Attempt, warnings: &mut Diagnostics) -> Result<Build, Failure> {
        let Attempt { spare_code, pins, engine, leave_vectors } = attempt;
        let manifest = Manifest::read(self.files)?;
        let mut overrides = Overrides::find(self.files, &manifest)?;
        let another_engine_may_do =
            engine.is_none() && overrides.any_engine_will_do() && !manifest.build.bare;
        overrides.engine = engine.unwrap_or(overrides.engine);
        let context = cartwright_content::Context {
            files: self.files,
            manifest: &manifest.text,
            cache: self.cache,
            engine: !manifest.build.bare,
            colour: manifest.cartridge.colour,
            saves: manifest.cartridge.save == Save::Battery,
            tuning: spare_code,
            bank_size: manifest.build.bank_size(),
            load_cycles: manifest.build.load_frames() * CYCLES_PER_FRAME,
        };
        let mut content = cartwright_content::compile_for(overrides.engine, &manifest.content, &context)?;
        warnings.extend(std::mem::take(&mut content.warnings));

        let (bank_size, pinned) = (context.bank_size, pins.map(|pins| &pins.codecs));
        let packer = Packer { content: &content, cache: self.cache, bank_size, pinned };
        let plan = packer.plan(&content.load_groups)?;

        let mut sources =
            Sources::gather(self.files, &manifest, &overrides, generate::files(&manifest, &content, &plan))?;
        if leave_vectors {
            sources.define("ENGINE_LEAVES_VECTORS");
        }
        let mut objects =
            self.assemble(&sources, warnings).inspect_err(|_| warnings.extend(overrides.how_to_move_on()))?;
        if !leave_vectors && overrides.engine > EngineVersion::V1 && takes_spare_vector(&objects) {
            return self.stages(Attempt { leave_vectors: true, ..attempt }, warnings);
        }
        check_header(&objects)?;
        warnings.extend(unmatched_keep_entries(&manifest, &objects));
        let dropped = cartwright_link::drop_unused(&mut objects, &|name| {
            manifest.build.keep.iter().any(|prefix| name.starts_with(prefix.get_ref()))
                || pins.is_some_and(|pins| pins.sections.contains(name))
        });
        warnings.extend(save_ram_without_battery(&manifest, &objects));

        let mut budget = budget::measure(&packer, &plan, &sources.units, &objects, &dropped);
        budget.compare_with(self.previous, &sources);
        let too_large = |missing| budget::too_large(&budget, missing, &budget::savings(&packer, &plan));
        let mut excess: Diagnostics = budget::ram_overflows(&budget).collect();
        excess.extend(budget.excess().map(too_large));
        let image = if excess.is_empty() {
            match self.toolchain.link(&sources, &objects, &manifest.cartridge.header()) {
                Ok(image) => Some(image),
                // The total fits, but fixed and aligned sections leave gaps that are too small to use.
                Err(LinkFailure { diagnostics, overflow: Some(overflow) }) if overflow.kind.is_rom() => {
                    excess.extend(diagnostics.into_iter().chain([too_large(overflow.missing as usize)]));
                    None
                }
                Err(failure) => {
                    warnings.extend(overrides.how_to_move_on());
                    return Err(Failure { another_engine_may_do, ..failure.into() });
                }
            }
        } else {
            None
        };
        let assets = content.assets.iter().map(|sourced| &sourced.asset).enumerate();
        let unpacked = assets.filter(|(_, asset)| asset.kind.is_unpacked());
        let scenery = Digest::of(unpacked.map(|(id, asset)| (id, &asset.bytes)).collect::<Vec<_>>());
        let heat_map = HeatMap::new(content.assets, plan.assets);
        let Some(image) = image else {
            return Err(Failure {
                diagnostics: excess,
                accounts: Some(Box::new((budget, heat_map))),
                another_engine_may_do,
            });
        };
        warnings.extend(image.warnings);

        let code_end = budget.banks.iter().map(|bank| bank.address).min().unwrap_or(ROM_SIZE);
        let sections = objects.into_iter().flat_map(|object| object.sections).map(|section| section.name);
        Ok(Build {
            rom: image.rom,
            sym: image.sym,
            map: image.map,
            budget,
            warnings: Diagnostics::new(),
            provided: sources.provided,
            pins: Pins { spare_code, code_end, codecs: plan.codecs, sections: sections.collect() },
            heat_map,
            scenery,
            outline: content.outline,
            updated_sources: content.updated_sources,
        })
    }

    /// One object for each unit.
    fn assemble(&self, sources: &Sources, warnings: &mut Diagnostics) -> Result<Vec<Object>, Diagnostics> {
        self.toolchain.prepare(sources)?;
        let assembled: Vec<_> =
            sources.units.par_iter().map(|unit| self.toolchain.assemble(sources, unit)).collect();
        let (objects, found): (Vec<_>, Vec<_>) =
            assembled.into_iter().map(|unit| (unit.object, unit.diagnostics)).unzip();
        let found = found.into_iter().flatten();
        match objects.into_iter().collect() {
            Some(objects) => {
                warnings.extend(found);
                Ok(objects)
            }
            None => Err(found.collect()),
        }
    }
}

fn built_with_released_engine(failure: &Failure) -> Diagnostic {
    let (old, latest) = (EngineVersion::V1, EngineVersion::LATEST);
    let message = format!("this game was built with {old}, since it does not build with {latest}");
    let errors = failure.diagnostics.iter().filter(|found| found.severity() == Severity::Error);
    let warning = Diagnostic::warning(message).at(Place::file(MANIFEST_FILE));
    (errors
        .take(1)
        .fold(warning, |warning, error| warning.note(format!("with {latest}: {}", error.message()))))
    .help(format!("mend that to get the fixes and features of {latest}"))
}

/// A fault in a shared include is found by every file that includes it, and is worth telling once.
fn without_repeats(found: impl IntoIterator<Item = Diagnostic>) -> Diagnostics {
    let mut seen = HashSet::new();
    let is_new = |diagnostic: &Diagnostic| {
        seen.insert(match diagnostic.place() {
            Some(place @ Place::Span(..)) => format!("{place}: {}", diagnostic.message()),
            _ => diagnostic.to_string(),
        })
    };
    found.into_iter().filter(is_new).collect()
}

/// Whether a section of the game's own lies where the engine would put `COPY_VECTOR` or `VALUE_VECTOR`.
fn takes_spare_vector(objects: &[Object]) -> bool {
    const SPARE: [std::ops::Range<u32>; 2] = [0x00..0x08, 0x30..0x38];
    const OURS: [&str; 2] = ["engine/core/Copy", "engine/script/ValueVector"];
    (objects.iter().flat_map(|object| &object.sections))
        .filter(|section| section.kind.is_rom() && !OURS.contains(&section.name.as_str()))
        .filter_map(|section| section.address.map(|start| start..start + section.size))
        .any(|taken| SPARE.iter().any(|spare| taken.start < spare.end && spare.start < taken.end))
}

/// Without room set aside, the linker would put code where the header is then written.
fn check_header(objects: &[Object]) -> Result<(), Diagnostic> {
    const HEADER: std::ops::Range<u32> = 0x100..0x150;
    let fixed: Vec<_> = (objects.iter().flat_map(|object| &object.sections))
        .filter(|section| section.kind.is_rom())
        .filter_map(|section| section.address.map(|start| start..start + section.size))
        .collect();
    let Some(open) = HEADER.clone().find(|address| !fixed.iter().any(|range| range.contains(address))) else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("no section holds the cartridge header at ${open:04X}"))
        .at(Place::file(MANIFEST_FILE))
        .help(
            "in one of the `sources` under `[build]`, write:\n\
             SECTION \"game/header\", ROM0[$100]\n    jp Start\n    ds $150 - @",
        ))
}

fn unmatched_keep_entries<'a>(
    manifest: &'a Manifest,
    objects: &'a [Object],
) -> impl Iterator<Item = Diagnostic> + 'a {
    let names = || objects.iter().flat_map(|object| &object.sections).map(|section| section.name.as_str());
    let unmatched = manifest
        .build
        .keep
        .iter()
        .filter(move |prefix| !names().any(|name| name.starts_with(prefix.get_ref())));
    unmatched.map(move |prefix| {
        Diagnostic::warning(format!("no section's name begins with `{prefix}`"))
            .at(manifest.text.span(prefix.span()))
            .suggest(prefix.get_ref(), names())
    })
}

fn save_ram_without_battery(manifest: &Manifest, objects: &[Object]) -> Option<Diagnostic> {
    let mut sections = objects.iter().flat_map(|object| &object.sections);
    let section = sections.find(|section| section.kind == SectionType::Sram && section.size > 0)?;
    (manifest.cartridge.save == Save::None).then(|| {
        Diagnostic::warning(format!("section \"{}\" is in SRAM, but the cartridge has none", section.name))
            .at(Place::file(MANIFEST_FILE))
            .help("set `save = \"battery\"` under `[cartridge]`")
    })
}
