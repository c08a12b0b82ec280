//! A budget from the objects and the plan of the banks. It needs no link, so a game that is too large has one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cartwright_link::SectionSize;
use cartwright_object::{Merge, Object, SectionType};
use cartwright_pack::Kind;

use super::banks::BANK_NUMBER_BYTES;
use super::{Budget, Item, ItemKind, Memory, Part, VERSION, total};
use crate::generate::Packer;
use crate::manifest::RomSize;
use crate::sources::Unit;
use crate::stages::Layout;

pub(super) const TILE_BYTES: usize = 16;

/// The layout has an object for each of `units`.
pub(crate) fn measure(
    packer: &Packer,
    layout: &Layout,
    size: RomSize,
    units: &[Unit],
    dropped: &[SectionSize],
) -> Budget {
    let (content, plan) = (packer.content, &layout.plan);
    let code: Vec<_> = units.iter().zip(&layout.code.objects).collect();
    let memory = |kinds: &[SectionType], size| {
        let modules = modules(&code, kinds);
        let used = total(&modules);
        Memory { used, size, items: largest_first(modules.into_iter().map(|item| (item.name, item.bytes))) }
    };

    let mut items = modules(&code, &[SectionType::Rom0, SectionType::Romx]);
    items.extend(content.assets.iter().zip(&plan.assets).map(|(sourced, placed)| Item {
        raw: Some(placed.raw_size),
        codec: Some(placed.codec.to_string()),
        sources: sourced.sources.iter().map(|path| portable(path)).collect(),
        ..Item::new(asset_name(&placed.name), item_kind(placed.kind), placed.packed_size)
    }));
    let numbers = if size.is_banked() { BANK_NUMBER_BYTES * (size.mapper_banks() - 1) } else { 0 };
    let overhead = [
        ("directory", plan.directory_size),
        ("shared", plan.shared_size),
        ("slack", plan.slack()),
        ("numbers", numbers),
    ];
    let overhead = overhead.into_iter().filter(|&(_, bytes)| bytes > 0);
    items.extend(overhead.map(|(name, bytes)| Item::new(format!("banks/{name}"), ItemKind::Banks, bytes)));
    items.sort_by_key(|item| (item.kind, Reverse(item.bytes)));

    let dropped_from = |rom: bool| {
        let sections = dropped.iter().filter(|section| section.kind.is_rom() == rom);
        largest_first(sections.map(|section| (section.name.clone(), section.size as usize)))
    };
    let used = total(&items);
    let mut budget = Budget {
        version: VERSION,
        used,
        free: size.bytes().saturating_sub(used),
        size,
        borrowed: 0,
        bank_size: packer.bank_size,
        bank_slack: plan.slack(),
        screens: content.screens,
        items,
        banks: Vec::new(),
        loads: Vec::new(),
        mapper_banks: Vec::new(),
        wram: memory(&[SectionType::Wram0, SectionType::Wramx], 0x2000),
        hram: memory(&[SectionType::Hram], 0x7F),
        sram: memory(&[SectionType::Sram], 0x2000),
        vram: largest_first(content.vram.iter().map(|area| (area.name.clone(), area.tiles * TILE_BYTES))),
        has_second_vram_bank: false,
        dropped: dropped_from(true),
        dropped_ram: dropped_from(false),
        left_out: content.left_out.clone(),
        changes: Vec::new(),
        fingerprints: BTreeMap::new(),
        changes_are_new: false,
    };
    budget.note_layout(packer, layout);
    budget
}

impl Item {
    fn new(name: String, kind: ItemKind, bytes: usize) -> Self {
        Self {
            name,
            bytes,
            kind,
            sources: Vec::new(),
            raw: None,
            codec: None,
            faster: None,
            sections: Vec::new(),
        }
    }
}

pub(super) fn asset_name(name: &str) -> String {
    format!("assets/{name}")
}

fn item_kind(kind: Kind) -> ItemKind {
    match kind {
        Kind::Tiles => ItemKind::Tiles,
        Kind::Map { .. } => ItemKind::Maps,
        Kind::Records { .. } => ItemKind::Records,
        Kind::Lines => ItemKind::Text,
        _ => ItemKind::Data,
    }
}

/// With `/` on every system.
fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(super) fn largest_first(parts: impl IntoIterator<Item = (String, usize)>) -> Vec<Part> {
    let mut parts: Vec<_> = parts.into_iter().map(|(name, bytes)| Part { name, bytes }).collect();
    parts.sort_by_key(|part| Reverse(part.bytes));
    parts
}

/// A section `owner/module/what` belongs to `owner/module`. One that is named otherwise goes by its file.
fn module_name(section: &str, file: &Path) -> String {
    if section.contains('/') {
        section.split('/').take(2).collect::<Vec<_>>().join("/")
    } else {
        format!("game/{}", file.file_stem().unwrap_or_default().display())
    }
}

/// Adds up the sections of some types by module.
fn modules(code: &[(&Unit, &Object)], kinds: &[SectionType]) -> Vec<Item> {
    // The pieces of a union overlap, and those of a fragment lie end to end.
    let mut merged: BTreeMap<&str, (usize, Vec<&Path>)> = BTreeMap::new();
    for (unit, object) in code {
        for section in object.sections.iter().filter(|section| kinds.contains(&section.kind)) {
            let (size, files) = merged.entry(&section.name).or_default();
            let piece = section.size as usize;
            *size = if section.merge == Merge::Union { piece.max(*size) } else { piece + *size };
            files.push(&unit.path);
        }
    }
    type Sections<'a> = Vec<(&'a str, usize, Vec<&'a Path>)>;
    let mut modules: BTreeMap<String, Sections> = BTreeMap::new();
    for (name, (size, files)) in merged.into_iter().filter(|(_, (size, _))| *size > 0) {
        modules.entry(module_name(name, files[0])).or_default().push((name, size, files));
    }
    let item = |(name, sections): (String, Sections)| {
        let kind = if name.starts_with("engine/") { ItemKind::Engine } else { ItemKind::Game };
        let files: BTreeSet<_> = sections.iter().flat_map(|(_, _, files)| files).collect();
        Item {
            sources: files.into_iter().map(|path| portable(path)).collect(),
            sections: largest_first(sections.iter().map(|&(name, size, _)| (name.to_owned(), size))),
            ..Item::new(name, kind, sections.iter().map(|(_, size, _)| size).sum())
        }
    };
    modules.into_iter().map(item).collect()
}
