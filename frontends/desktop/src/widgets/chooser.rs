//! Asking for a file or a folder.

use std::path::PathBuf;

use super::task::Task;

pub(crate) const NO_CHOOSER: &str =
    "This system has no file chooser (xdg-desktop-portal or zenity), so type or paste a path.";

pub(crate) enum Choice {
    Path(PathBuf),
    Cancelled,
    NoChooser,
}

/// The system's own chooser.
#[derive(Default)]
pub(crate) struct Chooser(Task<Choice>);

impl Chooser {
    /// Opens it, unless it is open. Returns whether it was not.
    pub(crate) fn open(&mut self, title: &str, is_folder: bool) -> bool {
        if self.0.is_running() {
            return false;
        }
        let title = title.to_owned();
        self.0.start(move || {
            // To rfd, a missing chooser is the same as a cancelled one.
            if !is_there() {
                return Choice::NoChooser;
            }
            let chooser = rfd::FileDialog::new().set_title(title);
            let path = if is_folder { chooser.pick_folder() } else { chooser.pick_file() };
            path.map_or(Choice::Cancelled, Choice::Path)
        });
        true
    }

    pub(crate) fn poll(&mut self, context: &egui::Context) -> Option<Choice> {
        self.0.poll(context)
    }
}

#[cfg(free_desktop)]
fn is_there() -> bool {
    use crate::desktop::bus::{Bus, FILE_CHOOSER};
    crate::desktop::processes::is_installed("zenity")
        || Bus::session().and_then(|bus| bus.property::<u32>(FILE_CHOOSER, "version")).is_some()
}

#[cfg(not(free_desktop))]
fn is_there() -> bool {
    true
}

/// A path without what terminals and file managers put round one that is copied.
pub(crate) fn typed_path(typed: &str) -> String {
    let typed = typed.trim();
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = unquoted('"').or(unquoted('\'')).unwrap_or(typed);
    #[cfg(free_desktop)]
    if let Some(address) = path.strip_prefix("file://") {
        return percent_encoding::percent_decode_str(address).decode_utf8_lossy().into();
    }
    path.into()
}

#[cfg(free_desktop)]
#[test]
fn a_path_may_be_pasted_from_anywhere() {
    for typed in ["/a b/c", " /a b/c\n", "'/a b/c' ", "\"/a b/c\"", "file:///a%20b/c"] {
        assert_eq!(typed_path(typed), "/a b/c");
    }
}
