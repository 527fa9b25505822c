//! A player on this machine, with the work of files that it leaves to its host.

use std::path::{Path, PathBuf};
use std::time::Instant;

use stage::outside::Outside;
use stage::{Content, Event, Player, Request, Role, SceneInfo};

use crate::{Error, FileKind, Machine, RecordingFile, folders, paths, pictures};

/// What a frontend needs to know of the run on show.
#[derive(Clone, Copy, Debug, Default)]
pub struct OnShow {
    /// Its scene, once it has started.
    pub scene: Option<&'static SceneInfo>,
    /// The steps that it has taken.
    pub tick: u64,
    /// See [`stage::Scene::uses_pointer`].
    pub uses_pointer: bool,
    /// See [`stage::Scene::has_keys_by_place`].
    pub has_keys_by_place: bool,
    /// See [`stage::Scene::is_editor`].
    pub is_editor: bool,
}

/// Something that the user has done.
pub(crate) enum Action {
    Event(Event),
    /// A file was dropped on the window.
    Open(PathBuf),
}

pub(crate) struct Showing {
    pub(crate) player: Player,
    machine: Machine,
    save: Option<PathBuf>,
    last_time: Option<Instant>,
    /// What has been asked of the frontend, and not yet passed on.
    pub(crate) request: Option<Request>,
}

impl Showing {
    pub(crate) fn new(player: Player, machine: Machine, save: Option<PathBuf>) -> Self {
        Self { player, machine, save, last_time: None, request: None }
    }

    pub(crate) fn on_show(&self) -> OnShow {
        let (run, scene) = (self.player.run(), self.player.run().scene());
        OnShow {
            scene: Some(run.info()),
            tick: run.tick(),
            uses_pointer: scene.uses_pointer(),
            has_keys_by_place: scene.has_keys_by_place(),
            is_editor: scene.is_editor(),
        }
    }

    pub(crate) fn take(&mut self, action: Action) {
        // A frontend sleeps through a pause, and that time must not be made up afterwards.
        self.last_time.take_if(|_| self.player.is_resting());
        match action {
            Action::Open(path) => {
                self.player.open(content_of(&path), &path.to_string_lossy(), &mut self.machine);
            }
            Action::Event(event) => match self.player.handle(event, &mut self.machine) {
                Some(Request::Screenshot) => self.save_screenshot(),
                request => self.ask(request),
            },
        }
    }

    pub(crate) fn catch_up(&mut self, now: Instant) {
        let last = self.last_time.replace(now).unwrap_or(now);
        let request = self.player.pass(now.saturating_duration_since(last), &mut self.machine);
        self.ask(request);
    }

    fn ask(&mut self, request: Option<Request>) {
        if self.request != Some(Request::Quit) {
            self.request = request.or(self.request);
        }
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        let warnings = self.machine.take_warnings();
        if let Some(last) = warnings.last()
            && self.player.role() == Role::Viewer
        {
            self.player.notify(last.to_string());
        }
        warnings
    }

    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        let kept = self.player.finish(&mut self.machine);
        let run = self.player.run();
        let recorded = self
            .save
            .take()
            .map(|path| RecordingFile::write(&path, run, &self.machine, Vec::new()));
        kept.and(recorded.unwrap_or(Ok(())))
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

/// What a file or a folder that was dropped is taken for.
fn content_of(path: &Path) -> Content {
    match FileKind::of(path) {
        _ if path.is_dir() && holds_music(path) => Content::Tune,
        _ if path.is_dir() => Content::Picture,
        Some(kind) if kind.is_picture() => Content::Picture,
        Some(FileKind::Model | FileKind::OtherModel) => Content::Model,
        Some(FileKind::OtherData | FileKind::Y4m | FileKind::Playlist) => Content::Tune,
        _ => Content::Figure,
    }
}

/// Whether tunes outnumber pictures among its first files. An album has its cover too.
fn holds_music(folder: &Path) -> bool {
    let vote = |file: PathBuf| match FileKind::of(&file) {
        Some(kind) if kind.is_picture() => -1,
        _ => i32::from(!folders::has_ending(&file, "mp4 mov") && sound::is_music(&file)),
    };
    folders::files_in(folder, usize::MAX, Ord::cmp).take(40).map(vote).sum::<i32>() > 0
}
