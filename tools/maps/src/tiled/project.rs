//! The classes of a Tiled project. A map holds only the values that differ from their defaults.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use cartwright_base::{Diagnostic, Diagnostics, Files, SourceFile};
use cartwright_records::Entry;

use super::json;
use super::json_tree::{Json, Value};
use super::node::{Attribute, Node};

const DEEPEST_MEMBER: usize = 16;
const MOST_MEMBERS: usize = 1024;

/// Shared by everything of one class.
type Defaults = Rc<[Entry]>;

/// What Tiled lets a class be used as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Property,
    Map,
    Layer,
    Tile,
    Object,
}

#[derive(Default)]
pub(super) struct Classes {
    /// Each class as a `properties` element.
    members: HashMap<(Usage, String), Rc<Node>>,
    /// The same, with the members of its members filled in.
    defaults: HashMap<(Usage, String), Result<Defaults, Diagnostic>>,
}

impl Classes {
    /// From the project in the map's folder, or else in the nearest folder around it.
    pub fn around(map: &SourceFile, files: &dyn Files, warnings: &mut Diagnostics) -> Self {
        let mut found = map.path().ancestors().skip(1).map(|folder| files.search(folder, "tiled-project"));
        let projects: Vec<PathBuf> = found.find(|found| !found.is_empty()).unwrap_or_default();
        let Some(path) = projects.first() else { return Self::default() };
        if let Some(other) = projects.get(1) {
            warnings.push(
                Diagnostic::warning(format!("only the classes of `{}` are read", path.display()))
                    .at(cartwright_base::Place::file(other))
                    .help("keep one Tiled project in a folder"),
            );
        }
        files.require(path, None).and_then(|file| Self::read(&file)).unwrap_or_else(|problem| {
            warnings.push(problem.into_warning().note("the defaults of this project's classes are left out"));
            Self::default()
        })
    }

    fn read(file: &SourceFile) -> Result<Self, Diagnostic> {
        let source = file.text()?;
        let project = Json::parse(&source)?;
        let mut classes = Self::default();
        let types = project.get("propertyTypes").map_or(&[][..], Json::items);
        for class in types.iter().filter(|class| class.string("type") == "class") {
            let (name, Some(members)) = (class.string("name"), class.get("members")) else { continue };
            let members = Rc::new(json::properties(members, &file.part(format!("class \"{name}\""))));
            let usages = match class.get("useAs").map(|usages| &usages.value) {
                Some(Value::List(usages)) => {
                    usages.iter().filter_map(|usage| Usage::named(usage.as_str())).collect()
                }
                // Before Tiled 1.9, a class could be nothing else.
                _ => vec![Usage::Property],
            };
            for usage in usages {
                classes.members.entry((usage, name.to_owned())).or_insert_with(|| members.clone());
            }
        }
        let defaults = classes.members.iter().filter(|((usage, _), _)| *usage != Usage::Property);
        let defaults = defaults.map(|(key, members)| {
            let mut owner =
                Node { children: vec![Node::clone(members)], ..Node::new("", members.place.clone()) };
            (key.clone(), classes.fill_in(&mut owner).map(|()| owner.properties().into()))
        });
        classes.defaults = defaults.collect();
        Ok(classes)
    }

    /// Gives everything in a tree the defaults of its class.
    pub fn fill_in(&self, node: &mut Node) -> Result<(), Diagnostic> {
        let usage = match node.tag.as_str() {
            _ if self.members.is_empty() => return Ok(()),
            "property" => return self.fill_in_members(node, 0, &mut 0),
            "layer" | "objectgroup" | "imagelayer" | "group" => Some(Usage::Layer),
            tag => Usage::named(tag),
        };
        if let Some((usage, class)) = usage.zip(node.class()) {
            node.defaults = self.defaults(usage, class)?;
        }
        node.children.iter_mut().try_for_each(|child| self.fill_in(child))
    }

    /// An object may have its class from its tile.
    pub fn of_object(&self, class: &str) -> Result<Option<Defaults>, Diagnostic> {
        self.defaults(Usage::Object, class)
    }

    fn defaults(&self, usage: Usage, class: &str) -> Result<Option<Defaults>, Diagnostic> {
        self.defaults.get(&(usage, class.to_owned())).cloned().transpose()
    }

    /// Adds the members that a property whose value is of a class leaves out. `count` is of those so far.
    fn fill_in_members(
        &self,
        property: &mut Node,
        depth: usize,
        count: &mut usize,
    ) -> Result<(), Diagnostic> {
        let class = property.get("propertytype").filter(|_| property.get("type") == Some("class"));
        let Some(declared) = class.and_then(|class| self.members.get(&(Usage::Property, class.to_owned())))
        else {
            return Ok(());
        };
        *count += declared.children.len();
        if depth == DEEPEST_MEMBER || *count > MOST_MEMBERS {
            return Err(declared
                .error(format!(
                    "classes are nested past the limit of {DEEPEST_MEMBER} deep or {MOST_MEMBERS} members"
                ))
                .help("give this class fewer members that are classes themselves"));
        }
        let own = property.children.drain(..).flat_map(|list| list.children);
        let mut members: BTreeMap<_, _> = own.map(|member| (member.name().to_owned(), member)).collect();
        for default in &declared.children {
            let member = members.entry(default.name().to_owned()).or_insert_with(|| default.clone());
            // JSON does not say which class a member has.
            member
                .attributes
                .extend(default.get("propertytype").map(|class| Attribute::derived("propertytype", class)));
            self.fill_in_members(member, depth + 1, count)?;
        }
        let children = members.into_values().collect();
        property.children.push(Node { children, ..Node::new("properties", property.place.clone()) });
        Ok(())
    }
}

impl Usage {
    fn named(name: &str) -> Option<Self> {
        match name {
            "property" => Some(Self::Property),
            "map" => Some(Self::Map),
            "layer" => Some(Self::Layer),
            "tile" => Some(Self::Tile),
            "object" => Some(Self::Object),
            _ => None,
        }
    }
}
