//! The program as a whole, with no display. `cargo xtask hosts` tries it with one.

#![cfg(free_desktop)]

mod starting;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use stage::SCENES;

fn run(home: &Path, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_idlewild"));
    command.args(line.split_whitespace()).current_dir(home).env_clear().env("HOME", home);
    command.output().unwrap()
}

fn output_of(home: &Path, line: &str) -> String {
    let output = run(home, line);
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn files_under(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let names = |path: &Path| vec![path.file_name().unwrap().to_string_lossy().into()];
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { names(&path) }).collect()
}

#[test]
fn bad_input_is_named_before_the_missing_display_is() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("typo.ron"), "(\n    fsp: 30,\n)").unwrap();
    for (line, status, names) in [
        ("bugz", 2, "did you mean \"bugs\""),
        ("--saver bugs --set sustenence=1", 2, "did you mean \"sustenance\""),
        ("--saver --set fps=0", 2, "from 1 to 240"),
        ("-root --fps 0", 1, "from 1 to 240"),
        ("bugs --set picture=gone.png", 2, "gone.png"),
        ("--config typo.ron", 2, "typo.ron: line 2"),
        ("--load gone.ron", 2, "gone.ron"),
        ("--present vulkan", 2, "gpu"),
        ("-window-id 1a3", 2, "0x1a00003"),
        ("", 1, "idlewild-term"),
        ("--saver", 1, "idlewild-term"),
        ("settings", 1, "idlewild-term"),
    ] {
        let output = run(home.path(), line);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(complaint.contains(names), "{line}: {complaint}");
        assert_eq!(output.status.code(), Some(status), "{line}");
    }
}

#[test]
fn installing_twice_and_uninstalling_twice_leaves_the_home_as_it_was() {
    let theirs = "mode: one\nselected: 0\nprograms: \\\n\tmaze --root \\n\\\n\n";
    for before in [None, Some(theirs)] {
        let home = tempfile::tempdir().unwrap();
        let (home, file) = (home.path(), home.path().join(".xscreensaver"));
        before.inspect(|text| fs::write(&file, text).unwrap());
        assert!(
            output_of(home, "install").contains(&format!("Added {} entries", SCENES.len() + 1))
        );
        let installed = fs::read_to_string(&file).unwrap();
        for scene in SCENES {
            let name = format!("/idlewild-{}", scene.name);
            let program = installed.split_whitespace().find(|word| word.ends_with(&name)).unwrap();
            assert!(Path::new(program).is_file(), "{program}");
        }
        assert!(output_of(home, "install").contains("already"));
        assert_eq!(fs::read_to_string(&file).unwrap(), installed);

        assert!(output_of(home, "uninstall").contains("Removed"));
        assert!(output_of(home, "uninstall").contains("nothing was changed"));
        assert_eq!(fs::read_to_string(&file).ok().as_deref(), before);
        assert_eq!(files_under(home).len(), before.iter().len());
    }
}

#[test]
fn a_prefix_gets_every_scenes_files_and_can_be_moved() {
    let home = tempfile::tempdir().unwrap();
    let (home, prefix) = (home.path(), home.path().join("usr"));
    output_of(home, "install --prefix staged");
    fs::rename(home.join("staged"), &prefix).unwrap();
    assert!(output_of(home, "install --prefix usr").contains("up to date"));
    let manual = fs::read_to_string(prefix.join("share/man/man6/idlewild.6")).unwrap();
    for name in SCENES.iter().map(|scene| scene.name) {
        assert!(manual.contains(&format!("Scene {name}")));
        assert!(prefix.join(format!("share/xscreensaver/config/idlewild-{name}.xml")).is_file());
        assert!(prefix.join(format!("share/man/man6/idlewild-{name}.6")).is_file());
        // A bare key is looked up in the scene that the program's name stands for.
        let alias = prefix.join(format!("libexec/xscreensaver/idlewild-{name}"));
        let output =
            Command::new(alias).args(["--set", "?=1"]).env_clear().env("HOME", home).output();
        assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains(&format!("{name}: ")));
    }
    fs::write(prefix.join("libexec/xscreensaver/maze"), "").unwrap();
    output_of(home, "uninstall --prefix usr");
    assert_eq!(files_under(&prefix), ["maze"]);
}
