//! The lines that describe a module's items: their members, their traits and their features.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fold::Module;
use super::names::{Crate, Export};
use super::types::{Printer, constant};
use super::{each, joined, text, variant, word_if};

/// No stable program can name these, or depend on them.
const UNSTABLE_TRAITS: [&str; 2] = ["Freeze", "StructuralPartialEq"];
const AUTO_TRAITS: [&str; 5] = ["RefUnwindSafe", "Send", "Sync", "Unpin", "UnwindSafe"];

pub fn module(krate: &Crate, module: &Export) -> Module {
    let printer = Printer {
        krate,
        module: &module.path,
    };
    let mut children = Vec::from_iter(krate.children(&module.path));
    children.sort_by_key(|child| (variant(&child.item["inner"]).0, &child.path));
    let lines = children.into_iter().flat_map(|child| printer.export(child));
    Module {
        path: module.path.join("::"),
        lines: indented(lines).collect(),
    }
}

impl Printer<'_> {
    fn export(&self, export: &Export) -> Vec<String> {
        let name = export.path[export.path.len() - 1];
        let attributes = attributes(&export.route);
        if !self.krate.is_home(export) {
            let home = self.krate.name(&export.item["id"], self.module);
            return vec![format!("use {home} as {name}{attributes}")];
        }
        let head = self.head(name, export.item) + &attributes;
        let inner = variant(&export.item["inner"]).1;
        let mut members = Vec::new();
        // The order of variants is public, through `as` and `Ord`.
        members.extend((self.krate.items(&inner["variants"])).map(|item| self.member(item, &[])));
        if variant(&export.item["inner"]).0 == "trait" {
            members.extend((self.krate.items(&inner["items"])).map(|item| self.member(item, &[])));
        }
        members.extend(self.implementations(export.item));
        [head].into_iter().chain(indented(members)).collect()
    }

    fn member(&self, item: &Value, within: &[&Value]) -> String {
        self.head(text(&item["name"]), item) + &attributes(&[within, &[item]].concat())
    }

    fn head(&self, name: &str, item: &Value) -> String {
        let (kind, inner) = variant(&item["inner"]);
        let generics = &inner["generics"];
        let generic = name.to_owned() + &self.parameters(generics) + &self.where_clause(generics);
        let ty = || self.ty(&inner["type"]);
        match kind {
            "module" => format!("mod {name}"),
            "function" => self.function(name, inner),
            "struct" => format!("struct {generic}{}", self.fields(&inner["kind"])),
            "enum" => format!("enum {generic}"),
            "trait" => format!("trait {generic}{}", self.bounds(": ", &inner["bounds"])),
            "variant" => {
                let value = inner["discriminant"]["value"].as_str().map(String::from);
                let value = joined(" = ", value.into_iter(), "", "");
                format!("{name}{}{value}", self.fields(&inner["kind"]))
            }
            "assoc_type" if inner["type"].is_null() => {
                format!("type {generic}{}", self.bounds(": ", &inner["bounds"]))
            }
            "type_alias" | "assoc_type" => format!("type {generic} = {}", ty()),
            "constant" => format!("const {name}: {} = {}", ty(), constant(&inner["const"])),
            "assoc_const" => format!("const {name}: {}", ty()),
            "static" => format!("static {name}: {}", ty()),
            "use" => format!("use {} as {name}", text(&inner["source"])),
            _ => format!("{kind} {name}"),
        }
    }

    fn fields(&self, kind: &Value) -> String {
        let ty = |field: &Value| match field {
            Value::Null => "_".into(),
            _ => self.ty(&field["inner"]["struct_field"]),
        };
        match variant(kind) {
            ("tuple", fields) => {
                let fields = Vec::from_iter(self.krate.items(fields));
                // Whether a struct's private fields have names is private too.
                match fields.iter().all(|field| field.is_null()) {
                    true => " { .. }".into(),
                    false => joined("(", fields.into_iter().map(ty), ", ", ")"),
                }
            }
            (_, Value::Null) => String::new(),
            (_, named) => {
                let fields = self.krate.items(&named["fields"]);
                let fields = fields.map(|field| format!("{}: {}", text(&field["name"]), ty(field)));
                let private = (named["has_stripped_fields"] == true).then(|| "..".into());
                format!(" {{ {} }}", joined("", fields.chain(private), ", ", ""))
            }
        }
    }

    /// The traits without arguments on one line, then the other traits, then the methods.
    fn implementations(&self, owner: &Value) -> Vec<String> {
        let [mut plain, mut others, mut methods] = [const { BTreeSet::new() }; 3];
        let mut auto = Vec::new();
        let (kind, inner) = variant(&owner["inner"]);
        for block in self.krate.items(&inner["impls"]) {
            let inner = &block["inner"]["impl"];
            let members = self.krate.items(&inner["items"]);
            let generics = &inner["generics"];
            let (parameters, clause) = (self.parameters(generics), self.where_clause(generics));
            let ty = self.ty(&inner["for"]);
            if inner["trait"].is_null() {
                let is_plain = !ty.replace("<'", "").contains(['<', ',']);
                let context = match is_plain && clause.is_empty() {
                    true => String::new(),
                    false => format!("impl{parameters} {ty}{clause}: "),
                };
                methods.extend(members.map(|item| context.clone() + &self.member(item, &[block])));
                continue;
            }
            let name = self.path(&inner["trait"]);
            if !inner["blanket_impl"].is_null() || UNSTABLE_TRAITS.contains(&name.as_str()) {
                continue;
            }
            let is_type = |item: &&Value| variant(&item["inner"]).0 == "assoc_type";
            let types = members.filter(is_type).map(|item| self.member(item, &[]));
            let tail = clause + &joined(" { ", types, "; ", " }") + &attributes(&[block]);
            let is_own = inner["for"]["resolved_path"]["id"] == owner["id"];
            if inner["is_negative"] == true {
                plain.insert(format!("!{name}"));
                auto.push(name);
            } else if is_own && tail.is_empty() && inner["is_synthetic"] == true {
                auto.push(name);
            } else if is_own && tail.is_empty() && !name.contains('<') && !parameters.contains(':')
            {
                plain.insert(name);
            } else {
                let safety = word_if(&inner["is_unsafe"], "unsafe ");
                others.insert(format!("{safety}impl{parameters} {name} for {ty}{tail}"));
            }
        }
        // Nearly every type has all the auto traits, so only a lack or a condition is written.
        if matches!(kind, "struct" | "enum") {
            let uncertain = AUTO_TRAITS
                .iter()
                .filter(|name| !auto.iter().any(|x| x == *name));
            plain.extend(uncertain.map(|name| format!("?{name}")));
        }
        let plain = Some(joined("impl ", plain.into_iter(), " + ", ""));
        let plain = plain.filter(|line| !line.is_empty());
        plain.into_iter().chain(others).chain(methods).collect()
    }
}

/// Those attributes of `items` that a user's program can depend on.
fn attributes(items: &[&Value]) -> String {
    let mut kept = BTreeSet::new();
    for item in items {
        if !item["deprecation"].is_null() {
            kept.insert("#[deprecated]".into());
        }
        for attribute in each(&item["attrs"]).map(text) {
            let attribute = Vec::from_iter(attribute.split_whitespace()).join(" ");
            if attribute.starts_with("#[<cfg>(") {
                kept.insert(attribute.replace("<cfg>", "cfg").replace("feature = ", ""));
            } else if attribute == "#[non_exhaustive]" || attribute.starts_with("#[repr") {
                kept.insert(attribute);
            }
        }
    }
    joined("  ", kept.into_iter(), " ", "")
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
