//! The edited figure's life on disk: what is saved, and what is kept in case it never is.

use skeleton_tree::{Animation, Figure};

use crate::outside::{FigureSource, Found, Outside};
use crate::{Error, TICKS_PER_SECOND};

/// What a figure that starts blank is called until it is saved.
pub(super) const UNTITLED: &str = "untitled";
/// While edits keep coming, unsaved work is written out no more often than this.
const KEEPING_TICKS: u64 = TICKS_PER_SECOND as u64 / 4;
/// A large animation is slow to write, so it waits another tick for each so many angles.
const ANGLES_TO_A_TICK: usize = 1000;

pub(super) struct Document {
    /// The built-in name, or the path.
    name: String,
    /// The figure as it was opened or last saved.
    saved: Animation,
    /// The figure as it could be recovered now, if that differs.
    kept: Option<Animation>,
    /// Whether this run has saved it.
    was_saved: bool,
    /// An earlier run's unsaved work, for the editor to offer.
    pub(super) offer: Option<Animation>,
    /// Whether it names a file that has yet to be written.
    pub(super) is_new: bool,
    /// Whether the user has to say where it is saved.
    pub(super) needs_name: bool,
    /// Whether the figure has changed since it was last kept.
    pub(super) must_keep: bool,
    /// Whether an earlier run's work was taken or refused, and has yet to be forgotten.
    pub(super) must_forget_offer: bool,
    keep_from: u64,
}

impl Document {
    /// The one that the editor starts on.
    pub(super) fn open(name: &str, outside: &mut dyn Outside) -> Result<Self, Error> {
        let is_built_in = Figure::BUILT_IN.contains(&name);
        let source =
            if is_built_in { FigureSource::BuiltIn(name) } else { FigureSource::File(name) };
        let found = outside.begin_editing(source)?;
        Ok(Self::of(source, found, outside))
    }

    /// One that it goes on to.
    pub(super) fn next(source: FigureSource<'_>, outside: &mut dyn Outside) -> Result<Self, Error> {
        let found = outside.switch_to(source)?;
        Ok(Self::of(source, found, outside))
    }

    fn of(source: FigureSource<'_>, found: Found, outside: &mut dyn Outside) -> Self {
        let (name, figure) = match source {
            FigureSource::BuiltIn(name) => {
                (name, Some(Figure::built_in(name).unwrap_or_else(editor::blank).into()))
            }
            FigureSource::File(name) => (name, found.figure),
        };
        let is_new = figure.is_none();
        let saved = figure.unwrap_or_else(|| new_figure().into());
        let offer = found.unsaved.filter(|unsaved| *unsaved != saved);
        if offer.is_none() {
            outside.forget_found();
        }
        Self {
            name: name.into(),
            saved,
            kept: None,
            was_saved: false,
            offer,
            is_new,
            needs_name: source == FigureSource::BuiltIn(UNTITLED),
            must_keep: false,
            must_forget_offer: false,
            keep_from: 0,
        }
    }

    pub(super) fn saved(&self) -> &Animation {
        &self.saved
    }

    /// The name without its folders.
    pub(super) fn title(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub(super) fn rename(&mut self, name: String) {
        self.name = name;
    }

    /// Saves, under another name if there is one, and says where.
    pub(super) fn save(
        &mut self,
        figure: &Animation,
        name: Option<&str>,
        outside: &mut dyn Outside,
    ) -> Result<String, Error> {
        (self.must_keep, self.keep_from) = (true, 0);
        let saved = match name {
            Some(name) => outside.save_figure_as(name, figure),
            None => outside.save_figure(figure),
        };
        self.name = saved.map_err(|error| error.at("not saved"))?;
        self.note_saved(figure.clone());
        self.needs_name = false;
        Ok(format!("Saved {}", self.name))
    }

    /// The figure as this run last saved it.
    pub(super) fn last_saved(&self) -> Option<&Animation> {
        self.was_saved.then_some(&self.saved)
    }

    pub(super) fn note_saved(&mut self, figure: Animation) {
        (self.saved, self.was_saved, self.is_new) = (figure, true, false);
    }

    /// Whether it is time to [keep](Self::keep) the figure.
    pub(super) fn is_due(&self, tick: u64) -> bool {
        self.must_forget_offer || self.must_keep && tick >= self.keep_from
    }

    /// Makes sure that this figure would survive the end of the program. Restored work is
    /// forgotten in its old place only once that is done.
    pub(super) fn keep(
        &mut self,
        figure: &Animation,
        tick: u64,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        let segments: usize = figure.actors().iter().map(|actor| actor.segments.len()).sum();
        let wait = KEEPING_TICKS + (segments * figure.frames().len() / ANGLES_TO_A_TICK) as u64;
        (self.must_keep, self.keep_from) = (false, tick + wait);
        let forgets = std::mem::take(&mut self.must_forget_offer);
        let unsaved = Some(figure).filter(|&figure| *figure != self.saved);
        if unsaved != self.kept.as_ref() {
            outside.keep_unsaved(unsaved).map_err(|error| error.at("unsaved work is at risk"))?;
            self.kept = unsaved.cloned();
        }
        if forgets {
            outside.forget_found();
        }
        Ok(())
    }
}

/// BlitzMan in a single frame.
fn new_figure() -> Figure {
    let man = skeleton_tree::Config::default().figure;
    Figure::new(man.segments().to_vec(), vec![man.frame(0).cloned()], man.tempo()).unwrap_or(man)
}
