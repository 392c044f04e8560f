//! No module of the core imports one that imports it, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Graph = BTreeMap<String, BTreeSet<String>>;

/// Each file's code without its comments, by its module's path.
fn read_modules(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "mod" => prefix.to_owned(),
            "x86" | "aarch64" | "portable" | "wasm32" => format!("{prefix}::native"),
            stem => format!("{prefix}::{stem}"),
        };
        if path.is_dir() {
            read_modules(&path, &name, modules);
        } else {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            modules.entry(name).or_default().extend(code);
        }
    }
}

/// The paths that start with `crate`, with their braces multiplied out.
fn paths(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (start, _) in code.match_indices("crate::") {
        let (mut path, mut stems) = (String::new(), Vec::new());
        for c in code[start..].chars() {
            match c {
                '{' if path.ends_with("::") => stems.push(path.clone()),
                ',' | '}' if !stems.is_empty() => {
                    found.push(std::mem::replace(&mut path, stems[stems.len() - 1].clone()));
                    if c == '}' && stems.pop().is_some() && stems.is_empty() {
                        break;
                    }
                }
                ' ' if !stems.is_empty() => {}
                c if c.is_alphanumeric() || "_:".contains(c) => path.push(c),
                _ => {
                    found.push(path);
                    break;
                }
            }
        }
    }
    // A trailing comma leaves a bare stem.
    found.retain(|path| !path.ends_with("::"));
    found
}

fn imports() -> Graph {
    let mut modules = BTreeMap::new();
    read_modules(Path::new("src"), "crate", &mut modules);
    let owner = |path: String| {
        let holds = |name: &&String| format!("{path}::").starts_with(&format!("{name}::"));
        modules.keys().filter(holds).max().unwrap().clone()
    };
    let edges = |(name, code): (&String, &String)| {
        assert!(!code.contains("super::"), "{name} should name its imports from the crate's root");
        let children = modules.keys().filter(|child| {
            let inside = child.strip_prefix(&format!("{name}::"));
            inside.is_some_and(|child| code.contains(&format!(" {child}::")))
        });
        let others = paths(code).into_iter().map(owner).chain(children.cloned());
        (name.clone(), others.filter(|other| other != name).collect())
    };
    modules.iter().map(edges).collect()
}

#[test]
fn the_modules_form_layers() {
    let mut graph = imports();
    assert!(graph["crate::backend"].contains("crate::arch::select"));
    while let Some(lowest) =
        graph.iter().find(|(_, uses)| uses.is_empty()).map(|(name, _)| name.clone())
    {
        graph.remove(&lowest);
        graph.values_mut().for_each(|uses| _ = uses.remove(&lowest));
    }
    assert!(graph.is_empty(), "a cycle is among {graph:#?}");
}
