//! The arrows between crates.

/// A crate may depend only on those of a lower layer. Any crate not named here is a core.
fn layer(name: &str) -> u8 {
    match name {
        "sim-kit" => 0,
        "render" => 2,
        "stage" | "sound" => 3,
        "host" => 4,
        "idlewild" | "idlewild-term" | "idlewild-harness" => 5,
        "benches" | "xtask" | "probe" => 6,
        _ => 1,
    }
}

/// All that a core may bring into another program's build, with or without its features.
const FOR_CORES: [&str; 6] = ["fearless_simd", "glam", "libm", "rand_pcg", "rayon", "serde"];

#[test]
fn each_crate_depends_only_on_lower_layers() {
    for package in crate::packages() {
        let name = package["name"].as_str().unwrap();
        assert_eq!(
            package["publish"].is_null(),
            layer(name) <= 1,
            "only sim-kit and cores are offered: {name}"
        );
        let dependencies = package["dependencies"].as_array().unwrap();
        for dependency in dependencies.iter().filter(|dependency| dependency["kind"] != "dev") {
            let other = dependency["name"].as_str().unwrap();
            let allowed = match (dependency.get("path"), layer(name)) {
                // A frontend that knew a core could name a scene.
                (Some(_), 5) => (2..5).contains(&layer(other)),
                (Some(_), own) => layer(other) < own,
                (None, own) => own > 1 || FOR_CORES.contains(&other),
            };
            assert!(allowed, "{name} must not depend on {other}");
        }
    }
}
