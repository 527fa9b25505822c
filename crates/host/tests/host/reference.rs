//! `docs/settings.md` is made from the declared settings. `cargo xtask bless` renews it.

use std::path::Path;

use stage::{General, SCENES, Setting, Settings};

const HEAD: &str = "| key | default | values | meaning |\n| --- | --- | --- | --- |\n";

fn rows(settings: Vec<Setting>) -> String {
    let row = |Setting { key, default, kind, auto, about, .. }| {
        let or_auto = if auto { ", or auto" } else { "" };
        format!("| `{key}` | `{default}` | {kind}{or_auto} | {about} |\n")
    };
    settings.into_iter().map(row).collect()
}

fn page() -> String {
    let mut page = format!(
        "<!-- Made by `cargo xtask bless` from the settings declared in the code. -->\n# Settings\n\n\
         Give one with `--set KEY=VALUE`, in `idlewild settings`, or in the \
         [settings file](formats.md#the-settings-file).\nWhen more than one scene is shown, write \
         `--set SCENE.KEY=VALUE`.\n\n## General\n\n{HEAD}\
         | `scene` | `random` | a scene, a list of them, or random | The scenes to show, in order. |\n{}",
        rows(General::describe())
    );
    for scene in SCENES {
        page += &format!(
            "\n## `{}`: {}\n\n{HEAD}{}",
            scene.name,
            scene.title,
            rows((scene.settings)())
        );
    }
    page
}

#[test]
fn the_settings_page_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/settings.md");
    if std::env::var_os("IDLEWILD_BLESS").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page(), "run `cargo xtask bless`");
}
