//! Reading the settings file.

use stage::{Error, General, Preferences, SCENES, Setting, Settings, Values};

use super::number::doubt;
use super::value::{Paths, set};
use crate::notation::{Document, Node};
use crate::text::MIB;

/// The version that is written, and the newest that is read.
pub const VERSION: u32 = 1;
/// The longest that the file may be.
pub const LIMIT: u64 = MIB;

/// Reads the settings in a document.
///
/// `unknown` is told of each key that means nothing here, and decides whether that is the end.
pub fn parse(
    document: &Document,
    paths: Paths<'_>,
    unknown: &mut dyn FnMut(Error) -> Result<(), Error>,
) -> Result<Preferences, Error> {
    let mut preferences = Preferences::default();
    let entries = document.root().map(|root| root.entries()).transpose()?.unwrap_or_default();
    // A newer file may have any keys, so its version is the thing to speak of.
    for (_, node) in entries.iter().filter(|entry| entry.0.eq_ignore_ascii_case("version")) {
        node.version(VERSION)?;
    }
    let general = General::describe();
    for (key, node) in &entries {
        if key.eq_ignore_ascii_case("scene") {
            let names = if node.is_list() { node.items()? } else { vec![*node] };
            let names = names.iter().map(Node::word).collect::<Result<Vec<_>, _>>()?;
            preferences
                .set_playlist(names.iter().map(String::as_str))
                .map_err(|e| node.blame(e))?;
        } else if let Ok(scene) = stage::find_scene(key) {
            let values = preferences.values_mut(scene);
            let doubts = read_values(node, &scene.settings(), paths, values, unknown)?;
            preferences.doubts.extend(doubts);
        } else if key.contains('.') || Values::find(&general, key).is_ok() {
            match preferences.resolve(key) {
                Ok((setting, values)) => {
                    let doubt = read_value(node, &setting, paths, values)?;
                    preferences.doubts.extend(doubt);
                }
                Err(error) => unknown(node.blame(error))?,
            }
        } else if !key.eq_ignore_ascii_case("version") {
            unknown(node.blame(unknown_section(key, &general)))?;
        }
    }
    Ok(preferences)
}

fn unknown_section(key: &str, general: &[Setting]) -> Error {
    let owner = SCENES.iter().find(|scene| Values::find(&scene.settings(), key).is_ok());
    if let Some(scene) = owner {
        return Error::input(format!(
            "{key} belongs to a scene: write {}: ({key}: ...)",
            scene.name
        ));
    }
    let names =
        general.iter().map(|setting| setting.key).chain(SCENES.iter().map(|scene| scene.name));
    let near = stage::nearest(key, names.chain(["version", "scene"]));
    Error::input(format!("there is no setting or scene {key:?}; did you mean {near:?}?"))
}

/// Reads one scene's `(key: value, ...)`, and returns its doubts.
pub(crate) fn read_values(
    section: &Node<'_>,
    settings: &[Setting],
    paths: Paths<'_>,
    values: &mut Values,
    unknown: &mut dyn FnMut(Error) -> Result<(), Error>,
) -> Result<Vec<Error>, Error> {
    let mut doubts = Vec::new();
    for (key, node) in section.entries()? {
        match Values::find(settings, &key) {
            Ok(setting) => doubts.extend(read_value(&node, setting, paths, values)?),
            Err(error) => unknown(node.blame(error))?,
        }
    }
    Ok(doubts)
}

fn read_value(
    node: &Node<'_>,
    setting: &Setting,
    paths: Paths<'_>,
    values: &mut Values,
) -> Result<Option<Error>, Error> {
    if values.get(setting.key).is_some() {
        return Err(node.blame(Error::input(format!("{} is given twice", setting.key))));
    }
    let word = node.word()?;
    let word = if setting.auto && node.is_none() { "auto" } else { &word };
    set(values, setting, word, paths).map_err(|error| node.blame(error))?;
    Ok(doubt(setting, word).map(|doubt| node.blame(doubt)))
}
