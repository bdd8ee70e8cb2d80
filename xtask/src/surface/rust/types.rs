//! Types, bounds and signatures, as Rust. What is not known here stays JSON, so it still counts.

use serde_json::Value;

use super::names::Crate;
use super::{each, joined, text, variant, word_if};

/// Writes names as seen from one module.
pub struct Printer<'a> {
    pub krate: &'a Crate<'a>,
    pub module: &'a [&'a str],
}

impl Printer<'_> {
    pub fn ty(&self, ty: &Value) -> String {
        match variant(ty) {
            ("resolved_path", path) => self.path(path),
            ("generic" | "primitive", name) => text(name).into(),
            ("tuple", types) => format!("({})", self.types(types)),
            ("slice", element) => format!("[{}]", self.ty(element)),
            ("array", array) => format!("[{}; {}]", self.ty(&array["type"]), text(&array["len"])),
            ("impl_trait", bounds) => self.bounds("impl ", bounds),
            ("borrowed_ref", reference) => {
                let lifetime = reference["lifetime"]
                    .as_str()
                    .map(|name| format!("{name} "));
                let mutable = word_if(&reference["is_mutable"], "mut ");
                let ty = self.ty(&reference["type"]);
                format!("&{}{mutable}{ty}", lifetime.unwrap_or_default())
            }
            ("dyn_trait", object) => {
                let traits = each(&object["traits"]).map(|bound| self.path(&bound["trait"]));
                let lifetime = object["lifetime"].as_str().map(String::from);
                joined("dyn ", traits.chain(lifetime), " + ", "")
            }
            ("qualified_path", path) => {
                let (owner, name) = (self.ty(&path["self_type"]), text(&path["name"]));
                match text(&path["trait"]["path"]) {
                    "" => format!("{owner}::{name}"),
                    _ => format!("<{owner} as {}>::{name}", self.path(&path["trait"])),
                }
            }
            _ => ty.to_string(),
        }
    }

    fn types(&self, types: &Value) -> String {
        joined("", each(types).map(|ty| self.ty(ty)), ", ", "")
    }

    pub fn path(&self, path: &Value) -> String {
        let arguments = match variant(&path["args"]) {
            ("angle_bracketed", list) => {
                let arguments = each(&list["args"]).map(|argument| self.argument(argument));
                let constraints = each(&list["constraints"]).map(|item| self.constraint(item));
                joined("<", arguments.chain(constraints), ", ", ">")
            }
            ("parenthesized", call) => {
                format!("({}){}", self.types(&call["inputs"]), self.output(call))
            }
            (other, _) => other.into(),
        };
        self.krate.name(&path["id"], self.module) + &arguments
    }

    fn argument(&self, argument: &Value) -> String {
        match variant(argument) {
            ("type", ty) => self.ty(ty),
            ("lifetime", name) => text(name).into(),
            ("const" | "constant", value) => constant(value),
            _ => argument.to_string(),
        }
    }

    fn constraint(&self, constraint: &Value) -> String {
        let name = text(&constraint["name"]);
        match variant(&constraint["binding"]) {
            ("equality", term) => format!("{name} = {}", self.argument(term)),
            (_, bounds) => format!("{name}{}", self.bounds(": ", bounds)),
        }
    }

    pub fn bounds(&self, open: &str, bounds: &Value) -> String {
        let bound = |bound| match variant(bound) {
            ("trait_bound", bound) if bound["modifier"] == "maybe" => {
                format!("?{}", self.path(&bound["trait"]))
            }
            ("trait_bound", bound) => self.path(&bound["trait"]),
            ("outlives", lifetime) => text(lifetime).into(),
            ("use", captured) => {
                let names = each(captured).map(|name| text(variant(name).1).into());
                format!("use<{}>", joined("", names, ", ", ""))
            }
            _ => bound.to_string(),
        };
        joined(open, each(bounds).map(bound), " + ", "")
    }

    /// The parameters of `generics`, in angle brackets.
    pub fn parameters(&self, generics: &Value) -> String {
        let parameter = |parameter: &Value| {
            let name = text(&parameter["name"]);
            let (kind, inner) = variant(&parameter["kind"]);
            let declared = match kind {
                "type" if inner["is_synthetic"] == true => return None,
                "type" => format!("{name}{}", self.bounds(": ", &inner["bounds"])),
                "const" => format!("const {name}: {}", self.ty(&inner["type"])),
                _ => {
                    let outlived = each(&inner["outlives"]).map(|name| text(name).into());
                    format!("{name}{}", joined(": ", outlived, " + ", ""))
                }
            };
            Some(match &inner["default"] {
                Value::Null => declared,
                Value::String(value) => format!("{declared} = {value}"),
                ty => format!("{declared} = {}", self.ty(ty)),
            })
        };
        let parameters = each(&generics["params"]).filter_map(parameter);
        joined("<", parameters, ", ", ">")
    }

    pub fn where_clause(&self, generics: &Value) -> String {
        let predicate = |predicate| match variant(predicate) {
            ("bound_predicate", on) => self.ty(&on["type"]) + &self.bounds(": ", &on["bounds"]),
            _ => predicate.to_string(),
        };
        let predicates = each(&generics["where_predicates"]).map(predicate);
        joined(" where ", predicates, ", ", "")
    }

    pub fn function(&self, name: &str, function: &Value) -> String {
        let input = |input: &Value| match (text(&input[0]), self.ty(&input[1])) {
            ("self", ty) if ty.ends_with("Self") => ty.replace("Self", "self"),
            (name, ty) => format!("{name}: {ty}"),
        };
        let (header, generics) = (&function["header"], &function["generics"]);
        format!(
            "{}{}{}fn {name}{}({}){}{}",
            word_if(&header["is_const"], "const "),
            word_if(&header["is_async"], "async "),
            word_if(&header["is_unsafe"], "unsafe "),
            self.parameters(generics),
            joined("", each(&function["sig"]["inputs"]).map(input), ", ", ""),
            self.output(&function["sig"]),
            self.where_clause(generics)
        )
    }

    fn output(&self, signature: &Value) -> String {
        match &signature["output"] {
            Value::Null => String::new(),
            ty => format!(" -> {}", self.ty(ty)),
        }
    }
}

/// An integer's digits where rustdoc has evaluated it, and otherwise the expression.
pub fn constant(constant: &Value) -> String {
    match constant["value"].as_str() {
        Some(value) => (value.split(['u', 'i']).next().unwrap_or(value)).replace('_', ""),
        None => text(&constant["expr"]).into(),
    }
}
