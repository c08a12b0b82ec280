//! What may be wrong with a game's sections, though they assemble and link.

use cartwright_base::{Diagnostic, Place};
use cartwright_link::SectionSize;
use cartwright_object::{Object, SectionType};

use crate::manifest::{MANIFEST_FILE, Manifest, Save};

/// Whether a section of the game's own lies where the engine would put `COPY_VECTOR` or `VALUE_VECTOR`.
pub(crate) fn takes_spare_vector(objects: &[Object]) -> bool {
    const SPARE: [std::ops::Range<u32>; 2] = [0x00..0x08, 0x30..0x38];
    const OURS: [&str; 2] = ["engine/core/Copy", "engine/script/ValueVector"];
    (objects.iter().flat_map(|object| &object.sections))
        .filter(|section| section.kind.is_rom() && !OURS.contains(&section.name.as_str()))
        .filter_map(|section| section.address.map(|start| start..start + section.size))
        .any(|taken| SPARE.iter().any(|spare| taken.start < spare.end && spare.start < taken.end))
}

/// Without room set aside, the linker would put code where the header is then written.
pub(crate) fn check_header(objects: &[Object]) -> Result<(), Diagnostic> {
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

pub(crate) fn unmatched_keep_entries<'a>(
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

pub(crate) fn border_never_shown(manifest: &Manifest, dropped: &[SectionSize]) -> Option<Diagnostic> {
    let key = manifest.cartridge.border.as_ref()?;
    dropped.iter().any(|section| section.name == "engine/border/Show").then(|| {
        Diagnostic::warning("nothing shows this border")
            .at(manifest.text.span(key.span()))
            .help("call `Border_Show` at power-on, with the screen off and `c` as the boot ROM left it")
    })
}

pub(crate) fn save_ram_without_battery(manifest: &Manifest, objects: &[Object]) -> Option<Diagnostic> {
    let mut sections = objects.iter().flat_map(|object| &object.sections);
    let section = sections.find(|section| section.kind == SectionType::Sram && section.size > 0)?;
    (manifest.cartridge.save == Save::None).then(|| {
        Diagnostic::warning(format!("section \"{}\" is in SRAM, but the cartridge has none", section.name))
            .at(Place::file(MANIFEST_FILE))
            .help("set `save = \"battery\"` under `[cartridge]`")
    })
}
