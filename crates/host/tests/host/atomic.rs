//! A write either happens whole, or not at all.

use std::{fs, io};

use host::atomic;

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    atomic::write(&path, b"old").unwrap();
    let outcome = atomic::write_with(&path, |file| {
        file.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(outcome.unwrap_err().status(), 1);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    atomic::write(&link, b"new").unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(atomic::write(&file, b"newer").unwrap_err().to_string().contains("read-only"));
}

#[test]
fn a_killed_writes_draft_is_cleared_away_and_one_in_use_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in [".idlewild-a1B2c3", ".idlewild-notes.txt"] {
        fs::write(path(name), "half").unwrap();
    }
    let slow_write = atomic::write_with(&path("slow"), |file| {
        file.write_all(&[0; 100_000])?;
        atomic::write(&path("quick"), b"meanwhile").map_err(io::Error::other)
    });
    assert_eq!(slow_write, Ok(()));
    let mut names: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".idlewild-notes.txt", "quick", "slow"]);
}
