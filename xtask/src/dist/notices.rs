//! The licences of the crates that are linked into the programs, from those crates' own files.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::files::files_under;
use super::programs::packages;
use crate::shell::{Checked, cargo, root};

/// Words that are in the text of a licence. A crate that comes with no text of its own is given
/// another's, so only licences that name no holder are here.
const GENERAL_TEXTS: [(&str, &str); 3] = [
    ("Apache-2.0", "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"),
    ("BSL-1.0", "Boost Software License - Version 1.0"),
    ("MPL-2.0", "Mozilla Public License Version 2.0"),
];
/// A crate with no text of its own, and the one from the same repository whose text covers it.
const SIBLINGS: [&str; 2] = ["alloc-stdlib", "alloc-no-stdlib"];
/// It asks for no notice.
const PUBLIC_DOMAIN: &str = "CC0-1.0";

struct Crate {
    name: String,
    version: String,
    licence: String,
    authors: Vec<String>,
    /// Each licence file's path and text.
    files: Vec<(String, String)>,
}

/// The text of `NOTICES.txt`, for a target such as `x86_64-pc-windows-gnu`.
pub(super) fn for_platform(platform: &str) -> Result<String> {
    let preface = std::fs::read_to_string(root().join("xtask/packaging/NOTICES"))?;
    Ok(preface + &of_crates(platform, &packages())?)
}

/// The part that follows a preface. `packages` is Cargo's options for what is built.
pub(crate) fn of_crates(platform: &str, packages: &str) -> Result<String> {
    compose(&linked(platform, packages)?)
}

fn linked(platform: &str, packages: &str) -> Result<Vec<Crate>> {
    // Unlike the metadata, the tree leaves out what only builds or tests need.
    let tree = "tree --locked --edges normal,no-proc-macro --prefix none --format {p}";
    let tree = cargo(&format!("{tree} --target {platform} {packages}")).printed()?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = format!("metadata --locked --format-version 1 --filter-platform {platform}");
    let metadata: Value = cargo(&metadata).printed()?.parse()?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut crates = Vec::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| text(&package[key]));
        // Our own crates are listed with their folders, and so do not match.
        if linked.contains(&*format!("{name} v{version}")) {
            let authors = package["authors"].as_array().into_iter().flatten().map(text).collect();
            let files = licence_files(&Path::new(&manifest).with_file_name(""))?;
            crates.push(Crate { name, version, licence, authors, files });
        }
    }
    if let [Some(bare), Some(other)] =
        SIBLINGS.map(|name| crates.iter().position(|it| it.name == name))
    {
        crates[bare].files = crates[other].files.clone();
    }
    Ok(crates)
}

fn licence_files(folder: &Path) -> Result<Vec<(String, String)>> {
    let read = |path: String| {
        let text = String::from_utf8_lossy(&std::fs::read(folder.join(&path))?).replace('\r', "");
        Ok((path, text))
    };
    let paths = files_under(folder)?.into_iter().map(|path| path.to_string_lossy().into_owned());
    paths.filter(|path| is_licence(&path.to_lowercase())).map(read).collect()
}

fn is_licence(path: &str) -> bool {
    let words = ["license", "licence", "copying", "copyright", "notice", "authors"];
    let is_of_a_font = path.starts_with("fonts/") && path.ends_with(".txt");
    let is_linked = !path.starts_with("tests/") && !path.starts_with("examples/");
    is_linked
        && !path.ends_with(".rs")
        && (is_of_a_font || words.iter().any(|it| path.contains(it)))
}

/// The list of crates, and then each text once.
fn compose(crates: &[Crate]) -> Result<String> {
    let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut texts: Vec<(String, &str)> = Vec::new();
    for (_, text) in crates.iter().flat_map(|it| &it.files) {
        let words = squeeze(text);
        if texts.iter().all(|known| known.0 != words) {
            texts.push((words, text));
        }
    }
    let mut notices = String::new();
    for Crate { name, version, licence, authors, files } in crates {
        writeln!(notices, "\n{name} {version}\n  licence: {licence}")?;
        if !authors.is_empty() {
            writeln!(notices, "  authors: {}", authors.join(", "))?;
        }
        writeln!(notices, "  source: https://crates.io/crates/{name}/{version}")?;
        let own = files.iter().map(|(path, text)| {
            let words = squeeze(text);
            (path.as_str(), texts.iter().position(|known| known.0 == words))
        });
        let is_bare = files.iter().all(|file| file.0.contains('/'));
        let general = GENERAL_TEXTS.iter().filter(|it| is_bare && licence.contains(it.0));
        let general = general.map(|it| (it.0, texts.iter().position(|text| text.0.contains(it.1))));
        let cited: Vec<_> = own.chain(general).filter_map(|(of, text)| Some((of, text?))).collect();
        ensure!(
            !cited.is_empty() || licence == PUBLIC_DOMAIN,
            "{name} {version} comes with no text of its licence, {licence:?}"
        );
        for (of, index) in cited {
            writeln!(notices, "  {of}: text {}", index + 1)?;
        }
    }
    for (number, (_, text)) in (1..).zip(texts) {
        writeln!(notices, "\n{:=^100}\n\n{}", format!(" text {number} "), text.trim_end())?;
    }
    Ok(notices)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, licence: &str, text: Option<&str>) -> Crate {
        let files = Vec::from_iter(text.map(|text| ("LICENSE".into(), text.into())));
        let (name, version, licence) = (name.into(), "1.0.0".into(), licence.into());
        Crate { name, version, licence, authors: Vec::new(), files }
    }

    #[test]
    fn a_text_stands_once_and_no_crate_goes_without_one() {
        let mut crates = vec![
            with("a", "MIT", Some("Copyright A")),
            with("b", "MPL-2.0", Some("Mozilla Public License Version 2.0")),
            with("c", "MPL-2.0", Some("  Mozilla Public\nLicense Version 2.0\n")),
            with("d", "MIT OR MPL-2.0", None),
        ];
        let notices = compose(&crates).unwrap();
        assert_eq!(notices.matches("Mozilla").count(), 1);
        assert!(notices.contains("/c/1.0.0\n  LICENSE: text 2\n"), "{notices}");
        assert!(notices.contains("/d/1.0.0\n  MPL-2.0: text 2\n"), "{notices}");
        crates.push(with("e", "MIT", None));
        assert!(compose(&crates).unwrap_err().to_string().starts_with("e 1.0.0"));
    }
}
