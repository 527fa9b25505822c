//! Changing the settings file in place: comments, layout and unknown keys stay as they were typed.

use std::path::Path;

use stage::{General, Preferences, SCENES, Setting, Settings, Values};

use crate::notation::{self, Document, Node};
use crate::{Error, atomic, paths, settings_file, text};

const INDENT: &str = "    ";

/// One key to write or take out.
struct Change {
    /// The scene that it belongs to, if any.
    section: Option<&'static str>,
    key: &'static str,
    /// As it is to be written. `None` goes back to the default.
    value: Option<String>,
}

/// Reads a file that may be missing, or may have keys from a newer idlewild, which are returned.
pub fn open(path: &Path) -> Result<(Preferences, Vec<Error>), Error> {
    let mut unknown = Vec::new();
    let document = Document::new(&path.display().to_string(), &read(path)?.0)?;
    let preferences = settings_file::parse(&document, paths::folder_of(path), &mut |error| {
        unknown.push(error);
        Ok(())
    })?;
    Ok((preferences, unknown))
}

/// Writes what differs between `before` and `after` into the file as it now is, and nothing else.
pub fn save(path: &Path, before: &Preferences, after: &Preferences) -> Result<(), Error> {
    let changes = differences(before, after);
    if changes.is_empty() {
        return Ok(());
    }
    // A file that cannot be understood is never replaced.
    open(path)?;
    let (name, (mut text, has_returns)) = (path.display().to_string(), read(path)?);
    for change in &changes {
        text = apply(&Document::new(&name, &text)?, change)?;
    }
    settings_file::parse(&Document::new(&name, &text)?, Path::new(""), &mut |_| Ok(()))?;
    // If the folder cannot be made, writing says so.
    let _ = std::fs::create_dir_all(paths::folder_of(path));
    atomic::write(path, if has_returns { text.replace('\n', "\r\n") } else { text }.as_bytes())
}

/// The text, and whether its lines ended as they do on Windows.
fn read(path: &Path) -> Result<(String, bool), Error> {
    let bytes = path.exists().then(|| text::read_bytes(path, settings_file::LIMIT));
    let bytes = bytes.transpose()?.unwrap_or_default();
    Ok((text::decode(&bytes, &path.display().to_string())?, bytes.contains(&b'\r')))
}

fn differences(before: &Preferences, after: &Preferences) -> Vec<Change> {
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
    let mut compare = |section, settings: Vec<Setting>, old: &Values, new: &Values| {
        for setting in &settings {
            let [old, new] = [old, new].map(|it| it.get(setting.key).unwrap_or(&setting.default));
            if old != new {
                let value = (new != setting.default).then(|| settings_file::spell(setting, new));
                changes.push(Change { section, key: setting.key, value });
            }
        }
    };
    compare(None, General::describe(), &before.general, &after.general);
    for scene in SCENES {
        compare(Some(scene.name), (scene.settings)(), &before.values(scene), &after.values(scene));
    }
    changes
}

fn apply(document: &Document, change: &Change) -> Result<String, Error> {
    let text = document.text();
    let again = |text: String| apply(&Document::new("the new settings", &text)?, change);
    let Some(root) = document.root() else {
        let version = settings_file::VERSION;
        return again(format!("{}(\n{INDENT}version: {version},\n)\n", text.trim_start()));
    };
    let mut group = Group::new(text, &root)?;
    if let Some(section) = change.section {
        match group.find(section) {
            Some(index) => group = Group::new(text, &group.entries[index].1)?,
            None if change.value.is_none() => return Ok(text.into()),
            None => {
                let empty = group.indent().map_or("()".into(), |indent| format!("(\n{indent})"));
                return again(group.with(section, &empty));
            }
        }
    }
    Ok(match (group.find(change.key), &change.value) {
        (Some(index), Some(value)) => {
            let span = group.entries[index].1.span();
            [&text[..span.start], value, &text[span.end..]].concat()
        }
        (Some(index), None) => group.without(index),
        (None, Some(value)) => group.with(change.key, value),
        (None, None) => text.into(),
    })
}

/// A `(key: value, ...)`, and where its punctuation is.
struct Group<'a> {
    text: &'a str,
    /// Just after the opening bracket.
    inside: usize,
    entries: Vec<(String, Node<'a>)>,
}

impl<'a> Group<'a> {
    fn new(text: &'a str, node: &Node<'a>) -> Result<Self, Error> {
        let (entries, mut at) = (node.entries()?, node.span().start);
        // One of RON's `#![...]` attributes may come first.
        while text[at..].starts_with('#') {
            at = skip_blanks(text, text[at..].find(']').map_or(text.len(), |end| at + end + 1));
        }
        let inside = text[at..].find('(').map_or(text.len(), |bracket| at + bracket + 1);
        Ok(Self { text, inside, entries })
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.0.to_lowercase().replace('-', "_") == key)
    }

    /// Where the first `count` entries end, with any comma after them, and whether there is one.
    fn end_of(&self, count: usize) -> (usize, bool) {
        let Some(last) = count.checked_sub(1) else { return (self.inside, true) };
        let end = self.entries[last].1.span().end;
        let next = skip_blanks(self.text, end);
        if self.text[next..].starts_with(',') { (next + 1, true) } else { (end, false) }
    }

    /// Where an entry's key starts; past the last, where the closing bracket is.
    fn start_of(&self, index: usize) -> usize {
        skip_blanks(self.text, self.end_of(index).0)
    }

    /// The blanks before this place, if nothing else is before it on its line.
    fn margin(&self, at: usize) -> Option<&'a str> {
        self.text[..at].rsplit('\n').next().filter(|before| before.trim().is_empty())
    }

    /// The indent for a new line, or `None` if the group does not end on a line of its own.
    fn indent(&self) -> Option<String> {
        let outer = self.margin(self.start_of(self.entries.len()))?;
        let inner = self.margin(self.start_of(0)).filter(|_| !self.entries.is_empty());
        Some(inner.map_or_else(|| format!("{outer}{INDENT}"), String::from))
    }

    /// The text with an entry added last.
    fn with(&self, key: &str, value: &str) -> String {
        let (end, has_comma) = self.end_of(self.entries.len());
        let (before, comma) = (&self.text[..end], if has_comma { "" } else { "," });
        let Some(indent) = self.indent() else {
            let space = if self.entries.is_empty() { "" } else { " " };
            return format!("{before}{comma}{space}{key}: {value}{}", &self.text[end..]);
        };
        let close = self.start_of(self.entries.len());
        let line = close - self.margin(close).map_or(0, str::len);
        let (between, after) = (&self.text[end..line], &self.text[line..]);
        format!("{before}{comma}{between}{indent}{key}: {value},\n{after}")
    }

    /// The text with an entry taken out, and its line too if nothing else was on it.
    fn without(&self, index: usize) -> String {
        let start = self.start_of(index);
        let after = self.text[self.end_of(index + 1).0..].trim_start_matches([' ', '\t']);
        let before = &self.text[..start];
        match (self.margin(start), after.strip_prefix('\n')) {
            (Some(margin), Some(rest)) => [&before[..start - margin.len()], rest].concat(),
            (None, _) if after.starts_with([')', '\n']) => [before.trim_end(), after].concat(),
            _ => [before, after].concat(),
        }
    }
}

/// The first place from `at` on that is neither a blank nor in a comment.
fn skip_blanks(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        at += match rest.get(..2) {
            Some("//") => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => notation::comment_length(rest).unwrap_or(rest.len()),
            _ => return at,
        };
    }
}
