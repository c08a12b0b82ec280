//! Dropping the sections that a program does not use, from the objects themselves, so that any linker agrees.

use cartwright_object::{ExpressionRange, Merge, Object, Term};
use rustc_hash::FxHashMap;

use crate::SectionSize;

/// Removes the sections that nothing at a fixed address leads to, and returns them. `keep` is asked about each
/// section's name, and makes it count as used.
///
/// A section leads to every section that its patches and assertions name. Sections that share a name stay or go
/// together. An assertion outside any section uses nothing, and goes if what it is about goes.
pub fn drop_unused(objects: &mut [Object], keep: &dyn Fn(&str) -> bool) -> Vec<SectionSize> {
    let graph = Graph::new(objects);
    let used = graph.reach(keep);
    let mut dropped: Vec<Option<SectionSize>> = vec![None; used.len()];
    let mut verdicts = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        for (section, &node) in
            object.sections.iter().zip(&graph.nodes[index]).filter(|(_, node)| !used[**node])
        {
            let new = || SectionSize { name: section.name.clone(), kind: section.kind, size: 0 };
            let size = &mut dropped[node].get_or_insert_with(new).size;
            *size =
                if section.merge == Merge::Union { section.size.max(*size) } else { section.size + *size };
        }
        let assertions = object.assertions.iter().map(|assertion| {
            graph.targets(index, assertion.expression, assertion.pc.section).all(|node| used[node])
        });
        let sections = graph.nodes[index].iter().map(|&node| used[node]);
        verdicts.push((sections.collect::<Vec<_>>(), assertions.collect::<Vec<_>>()));
    }
    for (object, (sections, assertions)) in objects.iter_mut().zip(verdicts) {
        prune(object, &sections, &assertions);
    }
    dropped.into_iter().flatten().collect()
}

/// One node for each section name.
struct Graph<'a> {
    objects: &'a [Object],
    by_name: FxHashMap<&'a [u8], usize>,
    /// By object, then section.
    nodes: Vec<Vec<usize>>,
    exports: FxHashMap<&'a str, usize>,
    /// Nodes with a name or an export that clashes. They stay, for the linker to report.
    clashing: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(objects: &'a [Object]) -> Self {
        let (by_name, exports) = (FxHashMap::default(), FxHashMap::default());
        let mut graph = Self { objects, by_name, nodes: Vec::new(), exports, clashing: Vec::new() };
        for object in objects {
            let mut nodes = Vec::with_capacity(object.sections.len());
            for section in &object.sections {
                let fresh = graph.by_name.len();
                let node = *graph.by_name.entry(section.name.as_bytes()).or_insert(fresh);
                graph.clashing.extend((node != fresh && section.merge == Merge::Never).then_some(node));
                nodes.push(node);
            }
            for symbol in &object.symbols {
                if let Some(section) = symbol.definition.filter(|it| it.exported).and_then(|it| it.section) {
                    let node = nodes[section as usize];
                    graph.clashing.extend(
                        graph.exports.insert(&symbol.name, node).into_iter().flat_map(|it| [it, node]),
                    );
                }
            }
            graph.nodes.push(nodes);
        }
        graph
    }

    /// The nodes that an expression needs, given the section that its `@` is in.
    fn targets(
        &self,
        object: usize,
        expression: ExpressionRange,
        pc: Option<u32>,
    ) -> impl Iterator<Item = usize> {
        let own = move |section: u32| self.nodes[object][section as usize];
        let named = self.objects[object].terms(expression).filter_map(move |term| match term {
            Term::Symbol(index) | Term::BankOfSymbol(index) => {
                let symbol = &self.objects[object].symbols[index as usize];
                match symbol.definition {
                    Some(definition) => definition.section.map(own),
                    None => self.exports.get(symbol.name.as_str()).copied(),
                }
            }
            Term::BankOfSection(name) | Term::SizeOfSection(name) | Term::StartOfSection(name) => {
                self.by_name.get(name).copied()
            }
            _ => None,
        });
        named.chain(pc.map(own))
    }

    fn reach(&self, keep: &dyn Fn(&str) -> bool) -> Vec<bool> {
        let mut edges = vec![Vec::new(); self.by_name.len()];
        let mut pending = self.clashing.clone();
        for (index, object) in self.objects.iter().enumerate() {
            for (section, &node) in object.sections.iter().zip(&self.nodes[index]) {
                pending.extend((section.address.is_some() || keep(&section.name)).then_some(node));
                let patches = section.patches.iter();
                edges[node].extend(
                    patches.flat_map(|patch| self.targets(index, patch.expression, patch.pc.section)),
                );
            }
            for assertion in &object.assertions {
                if let Some(section) = assertion.pc.section {
                    edges[self.nodes[index][section as usize]].extend(self.targets(
                        index,
                        assertion.expression,
                        None,
                    ));
                }
            }
        }
        let mut used = vec![false; edges.len()];
        while let Some(node) = pending.pop() {
            used[node] = true;
            pending.append(&mut edges[node]);
        }
        used
    }
}

fn prune(object: &mut Object, sections: &[bool], assertions: &[bool]) {
    let mut kept = 0..;
    let new_indices: Vec<Option<u32>> =
        sections.iter().map(|&stays| stays.then(|| kept.next()).flatten()).collect();
    let renumber = |section: &mut Option<u32>| *section = section.and_then(|old| new_indices[old as usize]);
    let (mut sections, mut assertions) = (sections.iter(), assertions.iter());
    object.sections.retain(|_| sections.next() == Some(&true));
    object.assertions.retain(|_| assertions.next() == Some(&true));
    object
        .sections
        .iter_mut()
        .flat_map(|it| &mut it.patches)
        .for_each(|patch| renumber(&mut patch.pc.section));
    object.assertions.iter_mut().for_each(|assertion| renumber(&mut assertion.pc.section));
    // A dropped label becomes an import that nothing asks for, so the other symbols keep their indices.
    for symbol in &mut object.symbols {
        symbol.definition.take_if(|definition| {
            let was_label = definition.section.is_some();
            renumber(&mut definition.section);
            was_label && definition.section.is_none()
        });
    }
}
