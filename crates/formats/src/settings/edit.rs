//! Changing the settings file in place: comments, layout and unknown keys stay as they were typed.

use stage::{Error, General, Player, Preferences, SCENES, Setting, Settings, Values};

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
    let mut compare = |section, settings: Vec<Setting>, [old, new]: [&Values; 2], edition| {
        for setting in settings.iter().filter(|it| old.get(it.key) != new.get(it.key)) {
            let chosen = new.get(setting.key).filter(|&value| value != setting.default_in(edition));
            if chosen.is_some() || old.get(setting.key).is_some() {
                let value = chosen.map(|value| as_ron(setting, value));
                changes.push(Change { section, key: setting.key, value });
            }
        }
    };
    compare(None, General::describe(), [&before.general, &after.general], Player::EDITION);
    for scene in SCENES {
        let values = [&before.values(scene), &after.values(scene)];
        compare(Some(scene.name), scene.settings(), values, after.edition(scene, Player::EDITION));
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
