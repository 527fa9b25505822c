//! Changing the settings file in place: comments, layout and unknown keys stay as they were typed.

use stage::{Error, General, Player, Preferences, SCENES, SceneInfo, Setting, Settings, Values};

use super::group::{Group, INDENT};
use super::read::VERSION;
use super::value::as_ron;
use crate::notation::{self, Document};

/// One key to write or take out.
pub struct Change {
    /// The scene that it belongs to, if any.
    section: Option<&'static str>,
    key: &'static str,
    /// As it is to be written. `None` goes back to the default.
    value: Option<String>,
}

/// What the user has changed. A value that is the default in force is taken out of the file.
pub fn differences(before: &Preferences, after: &Preferences) -> Vec<Change> {
    let mut changes = Vec::new();
    let [old, new] = [before, after]
        .map(|it| it.playlist.iter().map(|scene| notation::quote(scene.name)).collect::<Vec<_>>());
    if old != new {
        let value = match &new[..] {
            [] => None,
            [only] => Some(only.clone()),
            several => Some(format!("[{}]", several.join(", "))),
        };
        changes.push(Change { section: None, key: "scene", value });
    }
    let mut compare = |scene: Option<&SceneInfo>, setting: &Setting, [old, new]: [&Values; 2]| {
        let key = setting.key;
        if old.get(key) == new.get(key) {
            return;
        }
        let default = scene.map(|scene| after.default_in_force(scene, key, Player::EDITION));
        let chosen = new.get(key).filter(|&it| it != default.as_ref().unwrap_or(&setting.default));
        if chosen.is_some() || old.get(key).is_some() {
            let value = chosen.map(|value| as_ron(setting, value));
            changes.push(Change { section: scene.map(|scene| scene.name), key, value });
        }
    };
    for setting in General::describe() {
        compare(None, &setting, [&before.general, &after.general]);
    }
    for scene in SCENES {
        let values = [&before.values(scene), &after.values(scene)];
        scene.settings().iter().for_each(|setting| compare(Some(scene), setting, values));
    }
    changes
}

/// The text of a settings file with one change made.
pub fn apply(document: &Document, change: &Change) -> Result<String, Error> {
    let text = document.text();
    let again = |text: String| apply(&Document::new("the new settings", &text)?, change);
    let Some(root) = document.root() else {
        return again(format!("{}(\n{INDENT}version: {VERSION},\n)\n", text.trim_start()));
    };
    let mut group = Group::new(text, &root)?;
    // As in `climber.feet: heels`.
    let dotted =
        change.section.and_then(|section| group.find(&format!("{section}.{}", change.key)));
    if let (Some(section), None) = (change.section, dotted) {
        match group.find(section) {
            Some(index) => group = Group::new(text, &group.entries[index].1)?,
            None if change.value.is_none() => return Ok(text.into()),
            None => {
                let empty = group.indent().map_or("()".into(), |indent| format!("(\n{indent})"));
                return again(group.with(section, &empty));
            }
        }
    }
    Ok(match (dotted.or(group.find(change.key)), &change.value) {
        (Some(index), Some(value)) => {
            let span = group.entries[index].1.span();
            [&text[..span.start], value, &text[span.end..]].concat()
        }
        (Some(index), None) => group.without(index),
        (None, Some(value)) => group.with(change.key, value),
        (None, None) => text.into(),
    })
}
