//! Paths as people write them, and the folders where our own files live.

use std::path::{Path, PathBuf};

/// The file that typed text means. `~` is the home folder, a relative path starts from `base`,
/// and backslashes separate folders unless a file really has them in its name.
pub fn resolve(typed: &str, base: &Path) -> PathBuf {
    let expand = |text: &str| match (text.strip_prefix('~'), dirs::home_dir()) {
        (Some(""), Some(home)) => home,
        (Some(rest), Some(home)) if rest.starts_with(std::path::is_separator) => {
            home.join(&rest[1..])
        }
        _ => base.join(text),
    };
    let literal = expand(typed);
    if cfg!(windows) || !typed.contains('\\') || literal.exists() {
        literal
    } else {
        expand(&typed.replace('\\', "/"))
    }
}

/// [`resolve`] from one base, for the reader of a format.
pub(crate) fn from(base: &Path) -> impl Fn(&str) -> String {
    move |typed| resolve(typed, base).to_string_lossy().into()
}

/// The file that a command line argument means. Some shells leave `~` for the program to expand.
pub fn argument(typed: &Path) -> PathBuf {
    typed.to_str().map_or_else(|| typed.into(), |text| resolve(text, Path::new("")))
}

/// The folder that a file is in, which for a bare name is the empty path.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The one whole path of a file, whichever links lead to it. The file need not exist yet.
pub(crate) fn identity(file: &Path) -> PathBuf {
    let whole = std::fs::canonicalize(file).or_else(|_| {
        let folder = std::fs::canonicalize(Path::new(".").join(folder_of(file)));
        folder.map(|folder| folder.join(file.file_name().unwrap_or_default()))
    });
    whole.or_else(|_| std::path::absolute(file)).unwrap_or_else(|_| file.into())
}

/// Where this user's settings are kept.
pub fn settings_file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("idlewild").join("settings.ron"))
}

/// Where work that the user has not saved is kept.
pub fn state_folder() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("idlewild"))
}

/// A path from `folder` if the file is within it, so that the two can be moved together.
pub(crate) fn portable(file: &Path, folder: &Path) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
    // The dot keeps a file from being taken for built-in content of the same name.
    let path =
        whole.strip_prefix(folder).map_or(whole.clone(), |within| Path::new(".").join(within));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The first of `stem.ending`, `stem-2.ending` and so on that is not in a folder yet.
pub(crate) fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let suffixes = [String::new()].into_iter().chain((2..).map(|copy| format!("-{copy}")));
    let mut paths = suffixes.map(|suffix| folder.join(format!("{stem}{suffix}.{ending}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// The file or folder that has this path in any letter case.
pub(crate) fn in_any_case(path: &Path) -> Option<PathBuf> {
    if Path::new(".").join(path).exists() {
        return Some(path.into());
    }
    let (folder, name) = (in_any_case(path.parent()?)?, path.file_name()?);
    let entries = std::fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
    let names = entries.map(|entry| entry.file_name());
    Some(folder.join(names.filter(|it| it.eq_ignore_ascii_case(name)).min()?))
}
