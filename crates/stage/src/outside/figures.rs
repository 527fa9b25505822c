pub use export::Exported;
pub use skeleton_tree::Animation;
use skeleton_tree::Figure;

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// What the editor works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureSource<'a> {
    /// The built-in figure of this name, or `untitled` for one that starts blank.
    BuiltIn(&'a str),
    /// The file at this path.
    File(&'a str),
}

/// What was found when editing began.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The figure in the file, if there is a file.
    pub figure: Option<Animation>,
    /// Work on it that an earlier run did not save.
    pub unsaved: Option<Animation>,
}

/// What a folder has for the editor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// The folder's path.
    pub folder: String,
    /// Its folders, each with `/` at the end, and then the files that may be figures.
    pub names: Vec<String>,
}

fn unwritable() -> Error {
    Error::failure("no files can be written here")
}

/// Where figures come from, and where edited ones go.
///
/// After editing has begun, a name is taken from the folder that was last [browsed](Self::browse).
pub trait Figures {
    /// The figure in a file, which may be a classic table.
    fn figure(&mut self, path: &str) -> Result<Animation, Error> {
        Err(unavailable(path))
    }

    /// Starts editing, on a file that need not exist yet. The methods below are about this figure.
    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        match source {
            FigureSource::BuiltIn(_) => Ok(Found::default()),
            FigureSource::File(path) => Err(unavailable(path)),
        }
    }

    /// Goes on to another figure, and drops the unsaved work on this one. If that fails, nothing
    /// has changed.
    fn switch_to(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        self.begin_editing(source)
    }

    /// Has the user choose a file in the platform's own way, and says whether there is one.
    /// Otherwise the editor lists folders itself.
    fn ask_for_figure(&mut self) -> bool {
        false
    }

    /// The name of the file that was chosen that way, once [`Figures::switch_to`] can have it.
    fn take_chosen_figure(&mut self) -> Option<String> {
        None
    }

    /// Goes to a folder and lists it. With no name, it is the figure's own.
    fn browse(&mut self, _folder: Option<&str>) -> Result<Listing, Error> {
        Ok(Listing::default())
    }

    /// Whether writing under this name would replace something.
    fn exists(&mut self, _name: &str) -> bool {
        false
    }

    /// Saves the figure, and returns its path. That is a new one if the original is not ours
    /// to overwrite.
    fn save_figure(&mut self, _figure: &Animation) -> Result<String, Error> {
        Err(unwritable())
    }

    /// Saves it under a name, which later saves keep to, and returns its path.
    fn save_figure_as(&mut self, _name: &str, _figure: &Animation) -> Result<String, Error> {
        Err(unwritable())
    }

    /// Hands over the files of an export, and returns the first one's path.
    fn export(&mut self, _files: &[Exported]) -> Result<String, Error> {
        Err(unwritable())
    }

    /// Keeps this run's unsaved work for the next start; `None` says that there is none.
    fn keep_unsaved(&mut self, _figure: Option<&Animation>) -> Result<(), Error> {
        Ok(())
    }

    /// Whether an earlier run left unsaved work on what [`FigureSource::BuiltIn`] has by this name.
    fn has_unsaved(&mut self, _built_in: &str) -> bool {
        false
    }

    /// Forgets the earlier run's work that was found.
    fn forget_found(&mut self) {}
}

impl Figures for Nowhere {}

/// The built-in figure of this name, or else the one in the file.
pub fn find_figure(name: &str, figures: &mut dyn Figures) -> Result<Animation, Error> {
    Figure::built_in(name).map_or_else(|| figures.figure(name), |figure| Ok(figure.into()))
}
