//! `watch`, `wallpaper`, `install` and `doctor`.

use std::fs;
use std::path::Path;
use std::process::Command;

const ENTRY: &str = ".config/autostart/idlewild-watch.desktop";

/// The status and all that was written, on a desktop of this name.
fn run(home: &Path, desktop: &str, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_idlewild"));
    command.args(line.split(' ')).current_dir(home).env_clear().env("HOME", home);
    command.env("PATH", home).env("XDG_CONFIG_DIRS", home).env("XDG_CURRENT_DESKTOP", desktop);
    command.env("XDG_DATA_DIRS", home);
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[track_caller]
fn says(home: &Path, desktop: &str, line: &str, status: i32, words: &str) {
    let outcome = run(home, desktop, line);
    assert!(outcome.0 == status && outcome.1.contains(words), "{line}: {outcome:?}");
}

#[test]
fn watch_and_wallpaper_name_bad_input_before_the_missing_display() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("typo.ron"), "(\n    idle_aftr: 3,\n)").unwrap();
    for (line, status, words) in [
        ("watch --set idle_after=0", 2, "from 0.01 to 1440"),
        ("watch --set idle_aftr=1", 2, "did you mean \"idle_after\""),
        ("watch --config typo.ron", 2, "typo.ron: line 2"),
        ("watch --config gone.ron", 2, "gone.ron"),
        ("watch --set idle_after=0.5", 1, "no display"),
        ("wallpaper bugz", 2, "did you mean \"bugs\""),
        ("wallpaper --config typo.ron", 2, "typo.ron: line 2"),
        ("wallpaper cave --set fps=9", 1, "no display"),
        ("doctor", 0, "no display"),
    ] {
        says(home.path(), "", line, status, words);
    }
}

#[test]
fn gnome_and_kde_get_the_watcher_and_uninstall_takes_it_away() {
    for desktop in ["ubuntu:GNOME", "KDE", "sway"] {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        says(home, desktop, "install", 0, "The saver starts after");
        let entry = fs::read_to_string(home.join(ENTRY)).unwrap();
        assert!(entry.lines().any(|line| line.starts_with("Exec=") && line.ends_with(" watch")));
        assert!(!home.join(".xscreensaver").exists());
        says(home, desktop, "install", 0, "already");
        assert_eq!(run(home, desktop, "install").1.contains("exec "), desktop == "sway");

        says(home, "", "uninstall", 0, "Removed");
        says(home, desktop, "uninstall", 0, "nothing was changed");
        assert_eq!(fs::read_dir(home.join(".config")).unwrap().count(), 0);
    }
}

#[test]
fn install_warns_of_an_earlier_lock_and_leaves_it_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let (home, theirs) = (home.path(), "[Daemon]\nTimeout=2\n");
    fs::create_dir_all(home.join(".config/idlewild")).unwrap();
    fs::write(home.join(".config/kscreenlockerrc"), theirs).unwrap();
    says(home, "KDE", "install", 0, "starts after 1.2 minutes");
    fs::write(home.join(".config/idlewild/settings.ron"), "(idle_after: 4)").unwrap();
    let remedy = "kwriteconfig6 --file kscreenlockerrc --group Daemon --key Timeout 14";
    says(home, "KDE", "install", 0, remedy);
    assert_eq!(fs::read_to_string(home.join(".config/kscreenlockerrc")).unwrap(), theirs);
}

#[test]
fn install_adds_a_launcher_for_this_copy_and_leaves_one_from_a_prefix_alone() {
    let home = tempfile::tempdir().unwrap();
    let (home, entry) =
        (home.path(), home.path().join(".local/share/applications/idlewild.desktop"));
    says(home, "KDE", "install", 0, "Added Idlewild to your menu");
    let command = format!("\nExec={} settings\n", env!("CARGO_BIN_EXE_idlewild"));
    assert!(fs::read_to_string(&entry).unwrap().replace('"', "").contains(&command));
    says(home, "KDE", "uninstall", 0, "Removed Idlewild from your menu");
    assert!(!entry.exists());

    says(home, "KDE", "install --prefix .local", 0, "metainfo");
    for line in ["install", "uninstall"] {
        assert!(!run(home, "KDE", line).1.contains("your menu"));
        assert!(fs::read_to_string(&entry).unwrap().contains("\nExec=idlewild\n"));
    }
}
