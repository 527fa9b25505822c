//! The edited figure's life on disk: what is saved, and what is kept in case it never is.

use skeleton_tree::Figure;

use crate::Error;
use crate::outside::{FigureSource, Outside};

pub(super) struct Document {
    /// The built-in name, or the path.
    name: String,
    /// The figure as it was opened or last saved.
    saved: Figure,
    /// The figure as it could be recovered now, if that differs.
    kept: Option<Figure>,
    /// Whether this run has saved it.
    was_saved: bool,
    /// An earlier run's unsaved work, for the editor to offer.
    pub(super) offer: Option<Figure>,
    /// Whether it names a file that has yet to be written.
    pub(super) is_new: bool,
}

impl Document {
    pub(super) fn open(name: &str, outside: &mut dyn Outside) -> Result<Self, Error> {
        let built_in = Figure::built_in(name);
        let source =
            if built_in.is_some() { FigureSource::BuiltIn(name) } else { FigureSource::File(name) };
        let found = outside.begin_editing(source)?;
        let figure = built_in.or(found.figure);
        let is_new = figure.is_none();
        let saved = figure.unwrap_or_else(new_figure);
        let offer = found.unsaved.filter(|unsaved| *unsaved != saved);
        if offer.is_none() {
            outside.forget_found();
        }
        Ok(Self { name: name.into(), saved, kept: None, was_saved: false, offer, is_new })
    }

    pub(super) fn saved(&self) -> &Figure {
        &self.saved
    }

    /// The name without its folders.
    pub(super) fn title(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Saves, and says where.
    pub(super) fn save(
        &mut self,
        figure: &Figure,
        outside: &mut dyn Outside,
    ) -> Result<&str, Error> {
        self.name = outside.save_figure(figure)?;
        self.note_saved(figure.clone());
        Ok(&self.name)
    }

    /// The figure as this run last saved it.
    pub(super) fn last_saved(&self) -> Option<&Figure> {
        self.was_saved.then_some(&self.saved)
    }

    pub(super) fn note_saved(&mut self, figure: Figure) {
        (self.saved, self.was_saved, self.is_new) = (figure, true, false);
    }

    /// Makes sure that this figure would survive the end of the program.
    pub(super) fn keep(&mut self, figure: &Figure, outside: &mut dyn Outside) -> Result<(), Error> {
        let unsaved = Some(figure).filter(|&figure| *figure != self.saved);
        if unsaved != self.kept.as_ref() {
            outside.keep_unsaved(unsaved).map_err(|error| error.at("unsaved work is at risk"))?;
            self.kept = unsaved.cloned();
        }
        Ok(())
    }
}

/// BlitzMan in a single frame.
fn new_figure() -> Figure {
    let man = skeleton_tree::Config::default().figure;
    Figure::new(man.segments().to_vec(), vec![man.frame(0).cloned()], man.tempo()).unwrap_or(man)
}
