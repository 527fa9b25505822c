//! Reading and saving the settings file.

use std::path::Path;

use formats::settings::{self, LIMIT};
use formats::text;
use stage::{Preferences, Setting, Values};

use crate::{Error, atomic, files, paths};

/// Reads a settings file.
pub fn read(path: &Path) -> Result<Preferences, Error> {
    settings::parse(
        &settings::document(&path.display().to_string(), &files::read_text(path, LIMIT)?)?,
        &paths::from(paths::folder_of(path)),
        &mut Err,
    )
}

/// Sets a value as typed, with a relative path starting from `base`.
pub fn set(values: &mut Values, setting: &Setting, text: &str, base: &Path) -> Result<(), Error> {
    settings::set(values, setting, text, &paths::from(base))
}

/// Reads a file that may be missing, or may have keys from a newer idlewild, which are returned.
pub fn open(path: &Path) -> Result<(Preferences, Vec<Error>), Error> {
    let mut unknown = Vec::new();
    let document = settings::document(&path.display().to_string(), &read_if_there(path)?.0)?;
    let preferences =
        settings::parse(&document, &paths::from(paths::folder_of(path)), &mut |error| {
            unknown.push(error);
            Ok(())
        })?;
    Ok((preferences, unknown))
}

/// Writes what differs between `before` and `after` into the file as it now is, and nothing else.
pub fn save(path: &Path, before: &Preferences, after: &Preferences) -> Result<(), Error> {
    let changes = settings::differences(before, after);
    if changes.is_empty() {
        return Ok(());
    }
    // A file that cannot be understood is never replaced.
    open(path)?;
    let (name, (mut text, has_returns)) = (path.display().to_string(), read_if_there(path)?);
    for change in &changes {
        text = settings::apply(&settings::document(&name, &text)?, change)?;
    }
    settings::parse(&settings::document(&name, &text)?, &str::to_owned, &mut |_| Ok(()))?;
    // If the folder cannot be made, writing says so.
    let _ = std::fs::create_dir_all(paths::folder_of(path));
    atomic::write(path, if has_returns { text.replace('\n', "\r\n") } else { text }.as_bytes())
}

/// The text, and whether its lines ended as they do on Windows.
fn read_if_there(path: &Path) -> Result<(String, bool), Error> {
    let bytes = path.exists().then(|| files::read_bytes(path, LIMIT));
    let bytes = bytes.transpose()?.unwrap_or_default();
    Ok((text::decode(&bytes, &path.display().to_string())?, bytes.contains(&b'\r')))
}
