//! The public paths of a crate's items. Private modules never show, so code may move among them.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use super::{each, text, variant};

/// One public path to an item.
pub struct Export<'a> {
    /// From the crate's root, which is the empty path.
    pub path: Vec<&'a str>,
    pub item: &'a Value,
    /// The item, and each `use` on the way to it. Their attributes all apply.
    pub route: Vec<&'a Value>,
}

pub struct Crate<'a> {
    json: &'a Value,
    /// Shortest paths first.
    exports: Vec<Export<'a>>,
    by_id: HashMap<&'a Value, Vec<usize>>,
}

impl<'a> Crate<'a> {
    pub fn new(json: &'a Value) -> Self {
        let mut krate = Self {
            json,
            exports: Vec::new(),
            by_id: HashMap::new(),
        };
        let mut queue = VecDeque::from([Export {
            path: Vec::new(),
            item: krate.item(&json["root"]),
            route: Vec::new(),
        }]);
        while let Some(export) = queue.pop_front() {
            let known = krate.by_id.entry(&export.item["id"]).or_default();
            known.push(krate.exports.len());
            if known.len() == 1 {
                let mut members = krate.members(export.item, &export.path, &[]);
                members.sort_by(|a, b| a.path.cmp(&b.path));
                queue.extend(members);
            }
            krate.exports.push(export);
        }
        krate
    }

    fn members(&self, module: &'a Value, path: &[&'a str], via: &[&'a Value]) -> Vec<Export<'a>> {
        let mut members = Vec::new();
        for member in self.items(&module["inner"]["module"]["items"]) {
            let mut route = [via, &[member]].concat();
            let (mut name, mut item) = (&member["name"], member);
            if let ("use", import) = variant(&member["inner"]) {
                let target = self.item(&import["id"]);
                if import["is_glob"] == true && variant(&target["inner"]).0 == "module" {
                    members.extend(self.members(target, path, &route));
                    continue;
                }
                name = &import["name"];
                // Another crate's item stays a `use`.
                if target["crate_id"] == 0 && import["is_glob"] == false {
                    route.push(target);
                    item = target;
                }
            }
            let path = [path, &[text(name)]].concat();
            members.push(Export { path, item, route });
        }
        members
    }

    pub fn item(&self, id: &Value) -> &'a Value {
        &self.json["index"][id.to_string()]
    }

    pub fn items(&self, ids: &'a Value) -> impl Iterator<Item = &'a Value> {
        each(ids).map(|id| self.item(id))
    }

    pub fn modules(&self) -> impl Iterator<Item = &Export<'a>> {
        let is_module = |export: &&Export| variant(&export.item["inner"]).0 == "module";
        let modules = self.exports.iter().filter(is_module);
        modules.filter(|module| self.is_home(module))
    }

    pub fn children(&self, path: &[&str]) -> impl Iterator<Item = &Export<'a>> {
        let is_child = move |export: &&Export| {
            (export.path.split_last()).is_some_and(|(_, parent)| parent == path)
        };
        self.exports.iter().filter(is_child)
    }

    /// Whether the item is described at this path. At its other paths it is a `use`.
    pub fn is_home(&self, export: &Export) -> bool {
        self.exports[self.by_id[&export.item["id"]][0]].path == export.path
    }

    /// The name of the item `id`, as the listing of `module` gives it.
    pub fn name(&self, id: &Value, module: &[&str]) -> String {
        let Some(indices) = self.by_id.get(id) else {
            return self.foreign_name(id);
        };
        let path = &self.exports[indices[0]].path;
        match (path.split_first(), module.first()) {
            (Some((first, rest)), Some(own)) if first == own && !rest.is_empty() => {
                format!("self::{}", rest.join("::"))
            }
            _ => path.join("::"),
        }
    }

    fn foreign_name(&self, id: &Value) -> String {
        let summary = &self.json["paths"][id.to_string()];
        let path = Vec::from_iter(each(&summary["path"]).map(text));
        match path[..] {
            [] => format!("unnameable::{}", text(&self.item(id)["name"])),
            [.., name] if summary["crate_id"] == 0 => format!("unnameable::{name}"),
            [_, "result", "Result"] => "Result".into(),
            ["core" | "alloc" | "std", module, .., name] => match name {
                "Error" | "Result" | "Write" => format!("{module}::{name}"),
                _ => name.into(),
            },
            [krate, .., name] => format!("{krate}::{name}"),
            [name] => name.into(),
        }
    }
}
