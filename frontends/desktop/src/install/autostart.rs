//! The entry that starts the watcher at each login.

use std::path::{Path, PathBuf};

use host::Error;

use super::executable::{self, for_entry};
use super::files::{self, Item};
use crate::desktop::{Desktop, Family};
use crate::program::{PROGRAM, for_shell};

pub(crate) fn path() -> Result<PathBuf, Error> {
    let config =
        dirs::config_dir().ok_or_else(|| Error::failure("cannot find your home folder"))?;
    Ok(config.join("autostart").join(format!("{PROGRAM}-watch.desktop")))
}

/// Writes it, and says so.
pub(super) fn write() -> Result<String, Error> {
    let path = path()?;
    Ok(match files::put(&path, &Item::Text(entry(&executable::path()?)?.into()))? {
        true => format!("Wrote {}, which starts the watcher at each login.", path.display()),
        false => format!("{} is already up to date.", path.display()),
    })
}

/// Removes it, and says so if it was there.
pub(super) fn remove() -> Result<Option<String>, Error> {
    let path = path()?;
    if !files::remove(&path)? {
        return Ok(None);
    }
    // It goes only if it is empty.
    let _ = std::fs::remove_dir(host::paths::folder_of(&path));
    Ok(Some(format!("Removed {}", path.display())))
}

/// Whether it is there, is switched on, and starts this copy of the program.
pub(crate) fn is_in_force() -> bool {
    let read = |path: PathBuf| host::files::read_text(&path, formats::text::MIB);
    let ours = executable::path().and_then(|program| exec_line(&program));
    let (Ok(text), Ok(ours)) = (path().and_then(read), ours) else { return false };
    let is_off = |line| matches!(line, "Hidden=true" | "X-GNOME-Autostart-enabled=false");
    text.lines().any(|line| line.starts_with(&ours)) && !text.lines().any(is_off)
}

/// What to do on a desktop that may not read such entries.
pub(crate) fn by_hand(desktop: &Desktop) -> Option<String> {
    (desktop.family == Family::Bare).then_some(())?;
    let program = executable::path().ok()?;
    let command = format!("{} watch", for_shell(program.to_str()?));
    let is = |name: &str| desktop.name.split(':').any(|it| it.eq_ignore_ascii_case(name));
    let (place, line) = if is("sway") || is("i3") {
        ("its config", format!("exec {command}"))
    } else if is("hyprland") {
        ("hyprland.conf", format!("exec-once = {command}"))
    } else {
        ("what it runs at login", format!("{command} &"))
    };
    Some(format!("This desktop may not read autostart entries. If not, add to {place}: {line}"))
}

fn entry(program: &Path) -> Result<String, Error> {
    // With `TryExec`, an entry that has outlived the program is passed over.
    Ok(format!(
        "[Desktop Entry]\nType=Application\nName=Idlewild\n\
         Comment=Starts the screen saver when you are idle\nIcon={PROGRAM}\n{}\nTryExec={}\n\
         Terminal=false\nStartupNotify=false\n",
        exec_line(program)?,
        for_entry(program)?[1],
    ))
}

fn exec_line(program: &Path) -> Result<String, Error> {
    Ok(format!("Exec={} watch", for_entry(program)?[0]))
}

#[test]
fn any_folders_name_stays_one_word() {
    let line = |path: &str| exec_line(path.as_ref());
    assert_eq!(line("/usr/bin/idlewild").unwrap(), "Exec=/usr/bin/idlewild watch");
    assert_eq!(line(r#"/a b/$x"`\%f"#).unwrap(), r#"Exec="/a b/\\$x\\"\\`\\\\%%f" watch"#);
    assert!(line("/a\nExec=other").is_err());
    assert_eq!(for_shell("/it's $HOME"), r"'/it'\''s $HOME'");
}
