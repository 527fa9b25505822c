//! A player on this machine: all that a window or a terminal has to drive.

use std::path::{Path, PathBuf};
use std::time::Instant;

use raster::Frame;
use stage::outside::Outside;
use stage::{Content, Event, Player, Request, Role, Run};

use crate::{Error, FileKind, Machine, RecordingFile, paths, pictures};

/// Scenes being shown. The frontend feeds it events and time, and shows its frames.
pub struct Session {
    player: Player,
    machine: Machine,
    save: Option<PathBuf>,
    last_time: Option<Instant>,
}

impl Session {
    pub(crate) fn new(player: Player, machine: Machine, save: Option<PathBuf>) -> Self {
        Self { player, machine, save, last_time: None }
    }

    /// The run on show.
    pub fn run(&self) -> &Run {
        self.player.run()
    }

    /// Takes in an event. A request for a screenshot is met here, and not passed on.
    pub fn handle(&mut self, event: Event) -> Option<Request> {
        self.wake();
        let request = self.player.handle(event, &mut self.machine);
        if request == Some(Request::Screenshot) {
            self.save_screenshot();
            return None;
        }
        request
    }

    /// Runs the ticks that are due by `now`.
    pub fn catch_up(&mut self, now: Instant) -> Option<Request> {
        let last = self.last_time.replace(now).unwrap_or(now);
        self.player.pass(now.saturating_duration_since(last), &mut self.machine)
    }

    /// The picture. Clear its damage once it has been shown.
    pub fn draw(&mut self) -> &mut Frame {
        self.player.draw()
    }

    /// Whether nothing will change until the next event.
    pub fn is_resting(&self) -> bool {
        self.player.is_resting()
    }

    /// Opens a file that was dropped on the window.
    pub fn open(&mut self, path: &Path) {
        self.wake();
        self.player.open(content_of(path), &path.to_string_lossy(), &mut self.machine);
    }

    /// What has gone wrong since the last call, for standard error. A viewer shows it too.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        let warnings = self.machine.take_warnings();
        if let Some(last) = warnings.last()
            && self.player.role() == Role::Viewer
        {
            self.player.notify(last.to_string());
        }
        warnings
    }

    /// Keeps unsaved work and writes any recording. Call it on every way out.
    pub fn finish(&mut self) -> Result<(), Error> {
        let kept = self.player.finish(&mut self.machine);
        let recorded = self
            .save
            .take()
            .map(|path| RecordingFile::write(&path, self.run(), &self.machine, Vec::new()));
        kept.and(recorded.unwrap_or(Ok(())))
    }

    /// A frontend sleeps through a pause, and that time must not be made up afterwards.
    fn wake(&mut self) {
        self.last_time.take_if(|_| self.player.is_resting());
    }

    fn save_screenshot(&mut self) {
        let run = self.player.run();
        let stem = format!("idlewild-{}-{}-{}", run.info().name, run.start().seed, run.tick());
        let folder = dirs::picture_dir().filter(|folder| folder.is_dir()).unwrap_or_default();
        let path = paths::unused(&folder, &stem, "png");
        match pictures::write_png(&path, &run.picture().image) {
            Ok(()) => self.player.notify(format!("Saved {}", path.display())),
            Err(error) => self.machine.warn(error),
        }
    }
}

/// A bug must not cost the user's work.
impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.finish()));
        }
    }
}

/// What a file that was dropped is taken for.
fn content_of(path: &Path) -> Content {
    match FileKind::of(path) {
        _ if path.is_dir() => Content::Picture,
        Some(kind) if kind.is_picture() => Content::Picture,
        Some(FileKind::Model) => Content::Model,
        Some(FileKind::OtherData | FileKind::Y4m) => Content::Tune,
        _ => Content::Figure,
    }
}
