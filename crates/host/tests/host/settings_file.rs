//! Paths in the settings file, and saving it from the dialog.

use std::fs;
use std::path::Path;

use host::{SceneOptions, settings_file};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stage::Preferences;

fn changed(before: &Preferences, pairs: &[&str]) -> Preferences {
    let (mut after, set) = (before.clone(), pairs.iter().map(|&pair| pair.into()).collect());
    SceneOptions { set, ..Default::default() }.apply(&mut after).unwrap();
    after
}

fn edit(path: &Path, pairs: &[&str]) {
    let (before, _) = settings_file::open(path).unwrap();
    settings_file::save(path, &before, &changed(&before, pairs)).unwrap();
}

fn edited(text: &str, pairs: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    edit(file.path(), pairs);
    fs::read_to_string(&file).unwrap()
}

#[test]
fn a_first_save_makes_the_folder_and_writes_only_what_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("idlewild/settings.ron");
    edit(&path, &["cycle=5"]);
    assert!(!path.exists());
    edit(&path, &["scene=bugs", "fps=24", "bugs.cell=4"]);
    let expected = "(\n    version: 1,\n    scene: \"bugs\",\n    fps: 24,\n    bugs: (\n        cell: 4,\n    ),\n)\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn comments_layout_and_unknown_keys_stay() {
    let before = "// Mine.\n(\n\tFPS: 20, // gentle\n\tfuture: (a: [1, 2]),\n\tcycle: 2,\n\
        \tbugs: (picture: \"cat.png\", wings: true)  // no comma\n) // the end\n";
    let after = "// Mine.\n(\n\tFPS: 25, // gentle\n\tfuture: (a: [1, 2]),\n\
        \tbugs: (picture: \"cat.png\", wings: true, cell: 3),  // no comma\n\tmonitors: \"mirror\",\n\
        ) // the end\n";
    let pairs = ["fps=25", "cycle=5", "monitors=mirror", "bugs.cell=3"];
    assert_eq!(edited(before, &pairs), after);
    assert_eq!(edited(&before.replace('\n', "\r\n"), &pairs), after.replace('\n', "\r\n"));
}

#[test]
fn what_an_editor_saved_meanwhile_is_kept_and_a_broken_file_is_left_alone() {
    let (file, before) = (tempfile::NamedTempFile::new().unwrap(), Preferences::default());
    let after = changed(&before, &["fps=9"]);
    fs::write(&file, "(cycle: 1)").unwrap();
    settings_file::save(file.path(), &before, &after).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "(cycle: 1, fps: 9)\n");
    for broken in ["(cycle 1", "\0\0\0\0", "(version: 2)", "(cycle: lots)"] {
        fs::write(&file, broken).unwrap();
        assert_eq!(settings_file::save(file.path(), &before, &after).unwrap_err().status(), 2);
        assert_eq!(fs::read_to_string(&file).unwrap(), broken);
    }
}

#[test]
#[cfg(unix)]
fn paths_start_from_the_file_or_from_home() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (beside, home) = (file.path().with_file_name("a"), std::env::home_dir().unwrap());
    for (typed, meant) in [
        (r#""a/b.png""#, beside.join("b.png")),
        (r#""a\new.png""#, beside.join("new.png")),
        ("Hills", "hills".into()),
        ("auto", "auto".into()),
        (r#""~/b.png""#, home.join("b.png")),
    ] {
        fs::write(&file, format!("(bugs: (picture: {typed}))")).unwrap();
        let bugs =
            settings_file::read(file.path()).unwrap().values(stage::find_scene("bugs").unwrap());
        assert_eq!(bugs.get("picture"), meant.to_str());
    }
}

#[test]
fn a_value_is_saved_if_it_is_not_the_default_of_the_edition_in_force() {
    for (before, pairs, after) in [
        ("()", &["edition=original"][..], r#"(edition: "original")"#),
        ("()", &["climber.feet=toes"], "()"),
        ("(edition: original)", &["climber.feet=heels"], "(edition: original)"),
        (
            "(edition: original)",
            &["climber.feet=toes"],
            r#"(edition: original, climber: (feet: "toes"))"#,
        ),
        (
            "(climber: (feet: heels))",
            &["climber.edition=original"],
            r#"(climber: (feet: heels, edition: "original"))"#,
        ),
    ] {
        assert_eq!(edited(before, pairs).trim_end(), after);
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 96, ..Config::default()
    })]

    #[test]
    fn any_layout_reads_back_as_what_was_saved(
        gaps in prop::collection::vec(prop::sample::select(&["", " ", "\n", "\n  ", "/*,)(*/", " //),\n"][..]), 10),
        entries in prop::sample::subsequence(&["fps: 9", "cycle:1", "new: ()", "bugs: (cell: 2,)"][..], 0..=4),
        last_comma: bool,
        pairs in prop::sample::subsequence(
            &["fps=auto", "cycle=2", "scene=bugs", "bugs.cell=auto", r#"bugs.picture=/a "b" //c"#][..], 1..=5),
    ) {
        let mut text = format!("{}({}", gaps[0], gaps[1]);
        for (index, entry) in entries.iter().enumerate() {
            let comma = if last_comma || index + 1 < entries.len() { "," } else { "" };
            text += &format!("{entry}{}{comma}{}", gaps[2 + 2 * index], gaps[3 + 2 * index]);
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("{text})")).unwrap();
        let (before, unknown) = settings_file::open(file.path()).unwrap();
        edit(file.path(), &pairs);
        let (saved, still_unknown) = settings_file::open(file.path()).unwrap();

        let meaning = |it: &Preferences| {
            let bugs = it.values(stage::find_scene("bugs").unwrap());
            let chosen = bugs.iter().chain(it.general.iter()).filter(|pair| pair.1 != "auto");
            (it.playlist.len(), format!("{:?}", chosen.collect::<Vec<_>>()))
        };
        prop_assert_eq!(meaning(&saved), meaning(&changed(&before, &pairs)));
        prop_assert_eq!(still_unknown.len(), unknown.len());
    }
}

#[test]
fn a_file_with_slips_is_saved_as_ron_with_its_comments() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "# mine\ncycle = 2,5\nbugs.red = 10%\n").unwrap();
    let (before, _) = settings_file::open(file.path()).unwrap();
    settings_file::save(file.path(), &before, &changed(&before, &["bugs.red=20", "fps=9"]))
        .unwrap();
    let (text, after) =
        (std::fs::read_to_string(&file).unwrap(), settings_file::read(file.path()).unwrap());
    assert!(text.contains("// mine\n"), "{text}");
    let red = after.values(stage::find_scene("bugs").unwrap());
    assert_eq!(
        (after.general().cycle, after.general().fps, red.get("red")),
        (2.5, Some(9), Some("20"))
    );
}
