//! The arrows between crates, and where the crates lie.

use std::collections::BTreeSet;
use std::process::Command;

const CORE: u8 = 1;
const RENDER: u8 = 2;
const FRONTEND: u8 = 7;

/// A crate may depend only on those of a lower layer. Any crate not named here is a core.
fn layer(name: &str) -> u8 {
    match name {
        "sim-kit" => 0,
        // Beside the cores, so that neither knows the other.
        "idlewild-raster" | "sound" => CORE,
        "idlewild-render" => RENDER,
        "editor" | "export" => 3,
        "stage" => 4,
        "formats" => 5,
        "host" => 6,
        "idlewild" | "idlewild-term" | "idlewild-harness" | "idlewild-web" => FRONTEND,
        "benches" | "xtask" | "probe" => 8,
        _ => CORE,
    }
}

fn is_core(name: &str) -> bool {
    layer(name) == CORE && !["idlewild-raster", "sound"].contains(&name)
}

/// All that a core may bring into another program's build, with or without its features.
const FOR_CORES: [&str; 6] = ["fearless_simd", "glam", "libm", "rand_pcg", "rayon", "serde"];
/// What the two drawing crates may bring besides. None opens a window or a file.
const FOR_DRAWING: [&str; 5] =
    ["ab_glyph", "ab_glyph_rasterizer", "bytemuck", "epaint_default_fonts", "tiny-skia"];
/// A frontend that knew a core or a painter could name a scene.
const FOR_FRONTENDS: [&str; 5] = ["export", "formats", "host", "idlewild-raster", "stage"];

#[test]
fn each_crate_depends_only_on_lower_layers() {
    for package in crate::packages() {
        let name = package["name"].as_str().unwrap();
        let is_published = layer(name) <= RENDER && name != "sound";
        assert_eq!(package["publish"].is_null(), is_published, "{name}");
        let dependencies = package["dependencies"].as_array().unwrap();
        for dependency in dependencies.iter().filter(|dependency| dependency["kind"] != "dev") {
            let other = dependency["name"].as_str().unwrap();
            let allowed = match dependency.get("path") {
                // A browser has no `host`, so its frontend finds the beat itself.
                Some(_) if (name, other) == ("idlewild-web", "sound") => true,
                Some(_) if layer(name) == FRONTEND => FOR_FRONTENDS.contains(&other),
                Some(_) if layer(name) == RENDER && is_core(other) => {
                    dependency["optional"] == true
                }
                Some(_) if other == "sound" => layer(name) >= layer("host"),
                Some(_) => layer(other) < layer(name),
                None if !is_published || FOR_CORES.contains(&other) => true,
                None => name.starts_with("idlewild-") && FOR_DRAWING.contains(&other),
            };
            assert!(allowed, "{name} must not depend on {other}");
        }
    }
}

#[test]
fn each_painters_feature_brings_one_core_and_no_reader_of_files() {
    let packages = crate::packages();
    let names = || packages.iter().map(|package| package["name"].as_str().unwrap());
    let render = packages.iter().find(|package| package["name"] == "idlewild-render").unwrap();
    let mut drawn = BTreeSet::new();
    for feature in render["features"].as_object().unwrap().keys().filter(|it| *it != "threads") {
        let mut tree = Command::new(env!("CARGO"));
        tree.args(
            "tree --offline --edges normal --prefix none --package idlewild-render".split(' '),
        );
        let tree =
            String::from_utf8(tree.args(["--features", feature]).output().unwrap().stdout).unwrap();
        let brought: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
        let cores: Vec<_> =
            names().filter(|name| is_core(name) && brought.contains(name)).collect();
        assert_eq!(cores.len(), 1, "{feature} brings {cores:?}");
        assert!(["png", "image", "ron", "rayon"].iter().all(|it| !brought.contains(it)), "{tree}");
        drawn.extend(cores);
    }
    assert_eq!(drawn, names().filter(|name| is_core(name)).collect());
}
