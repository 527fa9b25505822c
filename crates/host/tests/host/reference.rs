//! `docs/settings.md` is made from the declared settings. `cargo xtask bless` renews it.

use std::path::Path;

use sim_kit::settings::Field;
use stage::{General, SCENES, Setting, Settings};

const HEAD: &str = "| key | default | values | meaning |\n| --- | --- | --- | --- |\n";

const EDITIONS: &str = "\
## Editions

An edition is a set of defaults. A value that you give wins over a preset, and that over the edition.
Where an edition's default differs, the tables below give it after the usual one.

| `edition` | the rules | default in |
| --- | --- | --- |
| `original` | as the scenes' first authors described them | |
| `standard` | the first release's, which never change | the harness and the libraries |
| `modern` | the best that we know; a later release may choose other values | windows, savers, terminals and browsers |

Set it for all scenes, or for one. On a command line, `--set edition=NAME` also overrides the
editions that your settings file gives to single scenes.

`look` is the style of a scene's picture, and changes nothing that happens. `auto` is `original` in
the original edition, and `modern` in the others. Each scene's page compares them. So
`--set edition=original --set look=modern` is the old game in the new picture.
";

fn rows(settings: Vec<Setting>) -> String {
    let row = |Setting { key, default, editions, kind, auto, about, .. }| {
        let others =
            editions.iter().map(|(edition, own)| format!("; {}: `{own}`", edition.to_text()));
        let others: String = others.collect();
        let or_auto = if auto { ", or auto" } else { "" };
        format!("| `{key}` | `{default}`{others} | {kind}{or_auto} | {about} |\n")
    };
    settings.into_iter().map(row).collect()
}

fn page() -> String {
    let mut page = format!(
        "<!-- Made by `cargo xtask bless` from the settings declared in the code. -->\n# Settings\n\n\
         Give one with `--set KEY=VALUE`, in `idlewild settings`, or in the \
         [settings file](formats.md#the-settings-file).\nWhen more than one scene is shown, write \
         `--set SCENE.KEY=VALUE`.\n\n{EDITIONS}\n## General\n\n{HEAD}\
         | `scene` | `random` | a scene, a list of them, or random | The scenes to show, in order. |\n{}",
        rows(General::describe())
    );
    for scene in SCENES {
        page +=
            &format!("\n## `{}`: {}\n\n{HEAD}{}", scene.name, scene.title, rows(scene.settings()));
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
