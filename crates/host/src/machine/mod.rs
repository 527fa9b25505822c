//! What a scene may ask of this computer, a kind of thing to a file.

mod figures;
mod models;
mod pictures;
mod routes;
mod sound;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use stage::outside::{Outside, Sound, WantedPicture};

use crate::Error;
use crate::devices::Devices;
use crate::edited_file::EditedFile;
use crate::gallery::{Fetched, Gallery};
use crate::pictures::Waiting;
use crate::taken::{Replay, Taken};

/// The most warnings that are remembered, so as not to repeat them.
const MOST_WARNINGS: usize = 1000;

/// This computer, as scenes see it. It notes what a run takes from it, for recordings.
#[derive(Default)]
pub struct Machine {
    /// Whether a person is there: speakers, microphone and the user's own folders are in use.
    pub(crate) attended: bool,
    /// Whether music stays off the speakers even so.
    pub(crate) muted: bool,
    /// The recording that is being replayed. Meanwhile nothing may be written, played or heard.
    pub(crate) replay: Option<Replay>,
    /// Set from another thread when the program is to end.
    pub(crate) ending: Arc<AtomicBool>,
    pub(crate) desktop: Option<Waiting>,
    pub(crate) gallery: Arc<Gallery>,
    pub(crate) pictures_underway: Vec<(WantedPicture, JoinHandle<Fetched>)>,
    pub(crate) taken: Taken,
    pub(crate) devices: Devices,
    pub(crate) edited: EditedFile,
    /// What a run had, kept while its successor tries to start.
    last_run: Option<(Taken, Option<(::sound::Input, ::sound::Listener)>)>,
    /// What each scene's run had taken when it was left.
    left: BTreeMap<&'static str, Taken>,
    warnings: Vec<Error>,
    warned: BTreeSet<String>,
}

impl Machine {
    /// A machine with files, but no devices and nobody at it.
    pub fn unattended() -> Self {
        Self::default()
    }

    /// Notes that the run depends on a file, so that a recording names it with its hash.
    pub(crate) fn depend_on(&mut self, path: &Path) {
        self.taken.files.insert(path.into());
    }

    /// The files that the run has read so far.
    pub fn files_read(&self) -> impl Iterator<Item = &PathBuf> {
        self.taken.files.iter().chain(self.taken.photos.values().map(|photo| &photo.0))
    }

    /// Text that a recording carries whole, since the run itself may overwrite its source. In a
    /// replay it comes from the recording, and `load` is not called.
    pub fn carried(
        &mut self,
        name: &str,
        load: impl FnOnce(&mut Self) -> Result<String, Error>,
    ) -> Result<String, Error> {
        let recorded = self.replay.as_ref().and_then(|replay| replay.texts.get(name));
        let text = recorded.cloned().map_or_else(|| load(self), Ok)?;
        self.taken.texts.insert(name.into(), text.clone());
        Ok(text)
    }

    /// Lets those that were given be given again.
    pub(crate) fn forget_warnings(&mut self) {
        self.warned.clear();
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.devices.speakers.take_skipped().into_iter().for_each(|warning| self.warn(warning));
        std::mem::take(&mut self.warnings)
    }
}

impl Outside for Machine {
    fn warn(&mut self, warning: Error) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.to_string()) {
            self.warnings.push(warning);
        }
    }

    fn begin_run(&mut self) {
        self.pictures_underway.clear();
        self.last_run = Some((std::mem::take(&mut self.taken), self.devices.listener.take()));
        self.taken.as_first_release = self.replay.as_ref().is_some_and(|it| it.as_first_release);
    }

    fn settle_run(&mut self, started: bool) {
        if let Some(had) = self.last_run.take().filter(|_| !started) {
            (self.taken, self.devices.listener) = had;
        }
    }

    fn leave_run(&mut self, scene: &'static str) {
        self.pictures_underway.clear();
        self.devices.listener = None;
        self.left.insert(scene, std::mem::take(&mut self.taken));
    }

    fn resume_run(&mut self, scene: &'static str) {
        self.taken = self.left.remove(scene).unwrap_or_default();
        if let Some((to, tracking)) = self.taken.live_sound {
            self.listen(to, tracking);
        }
    }

    fn is_ending(&self) -> bool {
        self.ending.load(Ordering::Relaxed)
    }
}
