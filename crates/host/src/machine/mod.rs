//! What a scene may ask of this computer, a kind of thing to a file.

mod figures;
mod models;
mod pictures;
mod sound;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use raster::Image;
use stage::outside::Outside;

use crate::Error;
use crate::devices::Devices;
use crate::edited_file::EditedFile;

/// The most warnings that are remembered, so as not to repeat them.
const MOST_WARNINGS: usize = 1000;

/// This computer, as scenes see it. It notes what a run takes from it, for recordings.
#[derive(Default)]
pub struct Machine {
    /// Whether a person is there: speakers, microphone and the user's own folders are in use.
    pub(crate) attended: bool,
    /// Whether music stays off the speakers even so.
    pub(crate) muted: bool,
    /// Whether a recording is being replayed, so that nothing may be written, played or heard.
    pub(crate) replaying: bool,
    pub(crate) desktop: Option<Image>,
    /// The files that the run has skipped in a folder of pictures.
    pub(crate) unreadable_pictures: BTreeSet<PathBuf>,
    /// The files that the run depends on.
    pub(crate) files: BTreeSet<PathBuf>,
    /// See [`Machine::carried`].
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) devices: Devices,
    pub(crate) edited: EditedFile,
    last_run: Option<LastRun>,
    warnings: Vec<Error>,
    warned: BTreeSet<String>,
}

/// What a run had, kept while its successor tries to start.
struct LastRun {
    files: BTreeSet<PathBuf>,
    texts: BTreeMap<String, String>,
    microphone: Option<::sound::Microphone>,
}

impl Machine {
    /// A machine with files, but no devices and nobody at it.
    pub fn unattended() -> Self {
        Self::default()
    }

    /// Notes that the run depends on a file, so that a recording names it with its hash.
    pub(crate) fn depend_on(&mut self, path: &Path) {
        self.files.insert(path.into());
    }

    /// The files that the run has read so far.
    pub fn files_read(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter()
    }

    /// Text that a recording carries whole, since the run itself may overwrite its source. In a
    /// replay it comes from the recording, and `load` is not called.
    pub fn carried(
        &mut self,
        name: &str,
        load: impl FnOnce(&mut Self) -> Result<String, Error>,
    ) -> Result<String, Error> {
        if let Some(text) = self.texts.get(name).filter(|_| self.replaying) {
            return Ok(text.clone());
        }
        let text = load(self)?;
        self.texts.insert(name.into(), text.clone());
        Ok(text)
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_warnings(&mut self) -> Vec<Error> {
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
        self.unreadable_pictures.clear();
        self.last_run = Some(LastRun {
            files: std::mem::take(&mut self.files),
            texts: if self.replaying { BTreeMap::new() } else { std::mem::take(&mut self.texts) },
            microphone: self.devices.microphone.take(),
        });
    }

    fn settle_run(&mut self, started: bool) {
        if let Some(LastRun { files, texts, microphone }) =
            self.last_run.take().filter(|_| !started)
        {
            (self.files, self.texts, self.devices.microphone) = (files, texts, microphone);
        }
    }
}
