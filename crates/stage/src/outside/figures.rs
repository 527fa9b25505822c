pub use skeleton_tree::Figure;

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// What the editor starts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureSource<'a> {
    /// The built-in figure of this name.
    BuiltIn(&'a str),
    /// The file at this path, which need not exist yet.
    File(&'a str),
}

/// What was found when editing began.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The figure in the file, if there is a file.
    pub figure: Option<Figure>,
    /// Work on it that an earlier run did not save.
    pub unsaved: Option<Figure>,
}

/// Where figures come from, and where edited ones go.
pub trait Figures {
    /// The figure in a file, which may be a classic table.
    fn figure(&mut self, path: &str) -> Result<Figure, Error> {
        Err(unavailable(path))
    }

    /// Starts editing. The methods below are about this figure.
    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        match source {
            FigureSource::BuiltIn(_) => Ok(Found::default()),
            FigureSource::File(path) => Err(unavailable(path)),
        }
    }

    /// Saves the figure, and returns its path. That is a new one if the original is not ours
    /// to overwrite.
    fn save_figure(&mut self, _figure: &Figure) -> Result<String, Error> {
        Err(Error::failure("no files can be written here"))
    }

    /// Keeps this run's unsaved work for the next start; `None` says that there is none.
    fn keep_unsaved(&mut self, _figure: Option<&Figure>) -> Result<(), Error> {
        Ok(())
    }

    /// Forgets the earlier run's work that was found.
    fn forget_found(&mut self) {}
}

impl Figures for Nowhere {}
