//! Our entry in the menu of applications, with its icon and its AppStream data.

use std::path::{Path, PathBuf};

use host::{Error, paths};
use stage::SCENES;

use super::executable::{self, for_entry};
use super::files::{self, Item};
use crate::program::PROGRAM;

const ID: &str = "org.idlewild.idlewild";
const SUMMARY: &str = env!("CARGO_PKG_DESCRIPTION");
/// Only a user's own entry has this, by which it is told from a package's.
const OWN_MARK: &str = "\nTryExec=";

/// The files, by their paths under a `share` folder. With no program's path, `PATH` finds it.
pub(super) fn files(program: Option<&Path>) -> Result<[(String, Item); 3], Error> {
    let text = |text: String| Item::Text(text.into());
    Ok([
        (entry_path(), text(entry(program)?)),
        (
            format!("icons/hicolor/scalable/apps/{PROGRAM}.svg"),
            text(include_str!("icon.svg").into()),
        ),
        (format!("metainfo/{ID}.metainfo.xml"), text(metainfo())),
    ])
}

fn entry_path() -> String {
    format!("applications/{PROGRAM}.desktop")
}

fn entry(program: Option<&Path>) -> Result<String, Error> {
    let (command, check) = match program.map(for_entry).transpose()? {
        Some([word, path]) => (word, format!("{OWN_MARK}{path}")),
        None => (PROGRAM.into(), String::new()),
    };
    Ok(format!(
        "[Desktop Entry]\nType=Application\nName=Idlewild\nComment={SUMMARY}\nExec={command}{check}\n\
         Icon={PROGRAM}\nTerminal=false\nStartupWMClass={PROGRAM}\nCategories=Game;Amusement;\n\
         Keywords=screensaver;wallpaper;toy;\nActions=saver;settings;\n\n\
         [Desktop Action saver]\nName=Full screen\nExec={command} --saver\n\n\
         [Desktop Action settings]\nName=Settings\nExec={command} settings\n",
    ))
}

fn metainfo() -> String {
    let item = |scene: &&stage::SceneInfo| {
        format!(
            "      <li>{}</li>\n",
            crate::hosts::escape(&format!("{}: {}", scene.title, scene.about))
        )
    };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{ID}</id>
  <name>Idlewild</name>
  <summary>{SUMMARY}</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>{licence}</project_license>
  <description>
    <p>Small living scenes to watch in a window, or to leave running as your screen saver or your wallpaper:</p>
    <ul>
{scenes}    </ul>
  </description>
  <launchable type="desktop-id">{PROGRAM}.desktop</launchable>
  <provides><binary>{PROGRAM}</binary></provides>
  <supports><control>pointing</control><control>keyboard</control></supports>
  <content_rating type="oars-1.1"><content_attribute id="violence-cartoon">mild</content_attribute></content_rating>
</component>
"#,
        licence = env!("CARGO_PKG_LICENSE"),
        scenes = SCENES.iter().map(item).collect::<String>(),
    )
}

/// This user's `share` folder, unless the entry there was put there in another way.
fn own_folder() -> Option<PathBuf> {
    let is_ours = |entry| std::fs::read_to_string(entry).map_or(true, |it| it.contains(OWN_MARK));
    dirs::data_dir().filter(|folder| is_ours(folder.join(entry_path())))
}

/// Adds them for this user, unless a package has, and says so.
pub(super) fn add() -> Result<Option<String>, Error> {
    let shared = std::env::var_os("XDG_DATA_DIRS").filter(|folders| !folders.is_empty());
    let shared = shared.unwrap_or("/usr/local/share:/usr/share".into());
    let is_packaged = std::env::split_paths(&shared).any(|it| it.join(entry_path()).exists());
    let Some(folder) = own_folder().filter(|_| !is_packaged) else { return Ok(None) };
    let mut has_changed = false;
    for (path, item) in files(Some(&executable::path()?))? {
        has_changed |= files::put(&folder.join(path), &item)?;
    }
    Ok(has_changed.then(|| "Added Idlewild to your menu of applications.".into()))
}

/// Removes this user's, and says so if they were there.
pub(super) fn remove() -> Result<Option<String>, Error> {
    let Some(folder) = own_folder() else { return Ok(None) };
    let mut has_changed = false;
    for (path, _) in files(None)? {
        if files::remove(&folder.join(&path))? {
            has_changed = true;
            // Each goes only if it is empty.
            let above = paths::folder_of(path.as_ref()).ancestors();
            above.for_each(|part| drop(std::fs::remove_dir(folder.join(part))));
        }
    }
    Ok(has_changed.then(|| "Removed Idlewild from your menu of applications.".into()))
}
