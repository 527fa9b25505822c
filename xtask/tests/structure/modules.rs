//! No module uses one that uses it. A folder counts as one module to those outside it, and a name
//! counts as from the module that defines it, however it is re-exported.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// A module's or an item's path from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each name that `use` brings in, with its path as written.
    imports: BTreeMap<String, Name>,
    /// The paths that its code names, as written.
    uses: Vec<Name>,
}

fn is_test(attributes: &[Attribute]) -> bool {
    let is_for_tests =
        |attribute: &Attribute| attribute.parse_args::<syn::Ident>().is_ok_and(|it| it == "test");
    attributes
        .iter()
        .any(|it| it.path().is_ident("test") || it.path().is_ident("cfg") && is_for_tests(it))
}

fn leaves(tree: &UseTree, mut path: Name, found: &mut Vec<(String, Name)>) {
    let (own, known_as) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return leaves(&step.tree, path, found);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|it| leaves(it, path.clone(), found));
        }
        UseTree::Glob(_) => return found.push(("*".into(), path)),
        UseTree::Name(name) => (&name.ident, None),
        UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
    };
    path.extend((own != "self").then(|| own.to_string()));
    found.push((known_as.unwrap_or_else(|| path[path.len() - 1].clone()), path));
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(_) => {}
            Item::Fn(function) if is_test(&function.attrs) => {}
            Item::Use(import) if !is_test(&import.attrs) => {
                let mut found = Vec::new();
                leaves(&import.tree, Name::new(), &mut found);
                if matches!(import.vis, Visibility::Inherited) {
                    self.uses.extend(found.iter().map(|leaf| leaf.1.clone()));
                }
                self.imports.extend(found);
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // One that starts with `::` is another crate's, whatever our modules are called.
        if path.leading_colon.is_none() {
            self.uses.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    /// Reads a file, and the modules that it declares in `folder`.
    fn read(&mut self, name: Name, file: &Path, folder: &Path) {
        let parsed = syn::parse_file(&std::fs::read_to_string(file).unwrap());
        let file = parsed.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        for item in &file.items {
            let Item::Mod(child) = item else { continue };
            let inner = folder.join(child.ident.to_string());
            let files = [inner.with_extension("rs"), inner.join("mod.rs")];
            if let Some(file) = files.iter().find(|file| file.exists() && !is_test(&child.attrs)) {
                self.read([name.clone(), vec![child.ident.to_string()]].concat(), file, &inner);
            }
        }
        self.0.entry(name).or_default().visit_file(&file);
    }

    /// The module that defines what a path names. For another crate's item, that is `from`.
    fn home(&self, from: &Name, path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return from.clone() };
        let child = [from.clone(), vec![first.clone()]].concat();
        match (first.as_str(), self.0[from].imports.get(first)) {
            ("crate", _) => self.home(&Name::new(), rest),
            ("self", _) => self.home(from, rest),
            ("super", _) => self.home(&from[..from.len() - 1].to_vec(), rest),
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            (_, Some(import)) if import[0] != *first => self.home(from, &[import, rest].concat()),
            _ => from.clone(),
        }
    }

    /// Who uses whom, among modules with the same parent and that parent's own file.
    fn arrows(&self) -> BTreeSet<(Name, Name)> {
        let mut arrows = BTreeSet::new();
        for (user, module) in &self.0 {
            for used in module.uses.iter().map(|path| self.home(user, path)) {
                let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
                let [from, to] =
                    [user, &used].map(|name| name[..name.len().min(shared + 1)].to_vec());
                // Arrows within a folder must not chain with the folder's own.
                let within = |name: Name| {
                    if name.len() == shared { [name, vec!["self".into()]].concat() } else { name }
                };
                arrows.extend((from != to).then(|| (within(from), within(to))));
            }
        }
        arrows
    }
}

/// The arrows from whose head there is a way back to their tail.
fn in_cycles(arrows: &BTreeSet<(Name, Name)>) -> Vec<String> {
    let leads_back = |(tail, head): &&(Name, Name)| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![head]);
        while let Some(at) = next.pop() {
            let onward = arrows.iter().filter(|arrow| arrow.0 == *at).map(|arrow| &arrow.1);
            next.extend(onward.filter(|&name| seen.insert(name)));
        }
        seen.contains(tail)
    };
    let as_text =
        |(tail, head): &(Name, Name)| format!("{} -> {}", tail.join("::"), head.join("::"));
    arrows.iter().filter(leads_back).map(as_text).collect()
}

fn cycles_under(root: &Path) -> Vec<String> {
    let mut modules = Crate::default();
    modules.read(Name::new(), root, root.parent().unwrap());
    in_cycles(&modules.arrows())
}

#[test]
fn no_crate_has_a_cycle_between_its_modules() {
    let mut report = String::new();
    for package in crate::packages() {
        for target in package["targets"].as_array().unwrap() {
            if target["kind"][0] == "lib" || target["kind"][0] == "bin" {
                let cycles = cycles_under(target["src_path"].as_str().unwrap().as_ref());
                report.extend(cycles.iter().map(|arrow| format!("{}: {arrow}\n", target["name"])));
            }
        }
    }
    assert!(report.is_empty(), "these arrows are in cycles:\n{report}");
}

#[test]
fn a_cycle_is_found_through_a_re_export() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b.rs", "use crate::A; pub struct B(Box<A>);"),
        ("c.rs", "use crate::A;"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(cycles_under(&folder.path().join("lib.rs")), ["a -> b", "b -> a"]);
}
