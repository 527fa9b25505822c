//! A player on this machine, with the work of files that it leaves to its host.

use std::path::{Path, PathBuf};
use std::time::Instant;

use stage::outside::Outside;
use stage::{Event, Keys, Player, Preferences, Request, Role, SceneInfo, Values};

use crate::clip::{Clip, Filming};
use crate::pictures::Waiting;
use crate::{Error, Machine, RecordingFile, opening, paths, pictures};

/// What a frontend needs to know of the run on show.
#[derive(Clone, Copy, Debug, Default)]
pub struct OnShow {
    /// Its scene, once it has started.
    pub scene: Option<&'static SceneInfo>,
    /// Its seed.
    pub seed: u64,
    /// The steps that it has taken.
    pub tick: u64,
    /// See [`stage::Scene::working_keys`].
    pub keys: Keys,
    /// See [`stage::Scene::uses_pointer`].
    pub uses_pointer: bool,
    /// See [`stage::Scene::has_keys_by_place`].
    pub has_keys_by_place: bool,
    /// See [`stage::Scene::is_editor`].
    pub is_editor: bool,
    /// See [`stage::Scene::is_attended`].
    pub is_attended: bool,
    /// Whether time stands still.
    pub is_paused: bool,
    /// How far a clip has come, if one is being made.
    pub filming: Option<Filming>,
}

/// What a frontend's own controls ask for. Unlike a key, no scene can claim it.
#[derive(Clone, Debug)]
pub enum Command {
    /// See [`Player::go_to`].
    GoTo(&'static SceneInfo),
    /// See [`Player::new_seed`].
    NewSeed,
    /// Pauses, or goes on.
    TogglePause,
    /// See [`Player::stay`].
    Stay(bool),
    /// See [`Player::prefer`].
    Prefer(Box<Preferences>),
    /// Opens a file or a folder in the scene that takes its kind.
    Open(PathBuf),
    /// Saves the picture.
    SavePicture,
    /// Begins a clip, or ends the one that is being recorded.
    ToggleClip,
}

/// What has come of commands, for a frontend that shows its own notices.
#[derive(Clone, Debug)]
pub enum News {
    /// A picture or a clip is in this file.
    Saved(PathBuf),
    /// A file was opened, and these are now that scene's settings.
    Opened(&'static SceneInfo, Values),
}

/// Something that the user has done.
pub(crate) enum Action {
    Event(Event),
    Command(Command),
}

pub(crate) struct Showing {
    pub(crate) player: Player,
    machine: Machine,
    save: Option<PathBuf>,
    last_time: Option<Instant>,
    clip: Option<Clip>,
    /// What has been asked of the frontend, and not yet passed on.
    pub(crate) request: Option<Request>,
    /// `None` if the player writes notices on the picture.
    pub(crate) news: Option<Vec<News>>,
}

impl Showing {
    pub(crate) fn new(player: Player, machine: Machine, save: Option<PathBuf>) -> Self {
        Self { player, machine, save, last_time: None, clip: None, request: None, news: None }
    }

    pub(crate) fn leave_notices_to_frontend(&mut self) {
        self.news = Some(Vec::new());
        self.player.hide_notices();
    }

    pub(crate) fn on_show(&self) -> OnShow {
        let (run, scene) = (self.player.run(), self.player.run().scene());
        OnShow {
            scene: Some(run.info()),
            seed: run.start().seed,
            tick: run.tick(),
            keys: scene.working_keys(run.info().keys),
            uses_pointer: scene.uses_pointer(),
            has_keys_by_place: scene.has_keys_by_place(),
            is_editor: scene.is_editor(),
            is_attended: scene.is_attended(),
            is_paused: self.player.is_paused(),
            filming: self.clip.as_ref().map(Clip::filming),
        }
    }

    pub(crate) fn take(&mut self, action: Action) {
        // A frontend sleeps through a pause, and that time must not be made up afterwards.
        self.last_time.take_if(|_| self.player.is_resting());
        match action {
            Action::Command(command) => self.obey(command),
            Action::Event(event) => match self.player.handle(event, &mut self.machine) {
                Some(Request::Screenshot) => self.obey(Command::SavePicture),
                request => self.ask(request),
            },
        }
    }

    fn obey(&mut self, command: Command) {
        // Whoever tries a thing again is told again why it fails.
        self.machine.forget_warnings();
        let Self { player, machine, .. } = self;
        let mut done = Ok(());
        match command {
            Command::GoTo(scene) => player.go_to(scene, machine),
            Command::NewSeed => player.new_seed(machine),
            Command::TogglePause => player.toggle_pause(),
            Command::Stay(stays) => player.stay(stays),
            Command::Prefer(preferences) => player.prefer(*preferences, machine),
            Command::Open(path) => done = self.open(&path),
            Command::SavePicture => done = self.save_picture(),
            Command::ToggleClip => done = self.toggle_clip(),
        }
        done.unwrap_or_else(|error| self.machine.warn(error));
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        self.player.open(opening::content_of(path)?, &path.to_string_lossy(), &mut self.machine);
        let scene = self.player.run().info();
        let values = self.player.preferences().values(scene);
        if values.iter().any(|(_, value)| value == path.to_string_lossy()) {
            self.tell(News::Opened(scene, values));
        }
        Ok(())
    }

    fn tell(&mut self, news: News) {
        match (&mut self.news, news) {
            (Some(all), news) => all.push(news),
            (None, News::Saved(path)) => self.player.notify(format!("Saved {}", path.display())),
            (None, News::Opened(..)) => {}
        }
    }

    pub(crate) fn catch_up(&mut self, now: Instant) {
        let last = self.last_time.replace(now).unwrap_or(now);
        let request = self.player.pass(now.saturating_duration_since(last), &mut self.machine);
        self.ask(request);
        // By now the first frame is on show, and it is plain that the bugs do not come first.
        if self.player.ticks_shown() > 0 {
            self.machine.desktop.iter_mut().for_each(Waiting::pack);
        }
        match self.clip.take_if(|clip| clip.is_done()).map(Clip::finish) {
            Some(Ok(path)) => self.tell(News::Saved(path)),
            Some(Err(error)) => self.machine.warn(error),
            None => {}
        }
    }

    pub(crate) fn draw(&mut self) {
        let ticks = self.player.ticks_shown();
        let frame = self.player.draw();
        self.clip.iter_mut().for_each(|clip| clip.shoot(&frame.image, ticks));
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.player.is_resting() && self.clip.is_none()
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
        let filmed = self.clip.take().map(Clip::finish).transpose();
        kept.and(recorded.unwrap_or(Ok(()))).and(filmed.map(drop))
    }

    /// A new file in the user's pictures folder, or else the current one.
    fn new_file(&self, ending: &str) -> PathBuf {
        let run = self.player.run();
        let stem = format!("idlewild-{}-{}-{}", run.info().name, run.start().seed, run.tick());
        let folder = dirs::picture_dir().filter(|folder| folder.is_dir());
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        paths::unused(&folder, &stem, ending)
    }

    fn save_picture(&mut self) -> Result<(), Error> {
        let path = self.new_file("png");
        pictures::write_png(&path, &self.player.run().picture().image)?;
        self.tell(News::Saved(path));
        Ok(())
    }

    fn toggle_clip(&mut self) -> Result<(), Error> {
        if let Some(clip) = &mut self.clip {
            clip.stop();
        } else {
            let (path, ticks) = (self.new_file("gif"), self.player.ticks_shown());
            self.clip = Some(Clip::start(path, &self.player.draw().image, ticks)?);
        }
        Ok(())
    }
}
