//! From a viewer's arguments to a running session.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use raster::{Image, View};
use stage::outside::Outside;
use stage::{Content, Player, Preferences, Role, Run, SCENES, Show};

use crate::gallery::Gallery;
use crate::pictures::Waiting;
use crate::session::Beginning;
use crate::showing::Showing;
use crate::{
    Error, FileKind, Machine, Outputs, RecordingFile, SceneOptions, Session, paths, program,
    settings_file,
};

/// Checked arguments and settings. Make it before opening a window, so that errors come first.
#[derive(Clone)]
pub struct Launch {
    /// The settings file, with the command line over it.
    pub preferences: Preferences,
    /// The first run's seed; `None` takes a fresh one for each session.
    pub seed: Option<u64>,
    /// What was wrong with a saver's settings file, for the frontend to put on standard error.
    pub warning: Option<Error>,
    /// Whether music stays off the speakers, as in a preview or on a second monitor.
    pub muted: bool,
    /// How long a session keeps its frontend waiting in one call.
    pub patience: Duration,
    /// Whether the frontend shows news, warnings and a pause itself, and not on the picture.
    pub has_own_notices: bool,
    role: Role,
    save: Option<PathBuf>,
    recording: Option<Arc<RecordingFile>>,
    gallery: Arc<Gallery>,
}

impl Launch {
    /// Reads the settings. A viewer refuses a bad file; a saver warns, and runs on defaults.
    pub fn new(options: &SceneOptions, role: Role) -> Result<Self, Error> {
        let usual = || paths::settings_file().filter(|path| path.exists());
        let file = options.config.as_deref().map(paths::argument).or_else(usual);
        let (mut preferences, warning) = match file.map(|file| settings_file::read(&file)) {
            Some(Err(error)) if role == Role::Saver => {
                let warning = Error::input(format!("{error}; running on the default settings"));
                (without_capture()?, Some(warning))
            }
            Some(stored) => (stored?, None),
            None => (Preferences::default(), None),
        };
        let recording =
            options.load.as_ref().map(|path| RecordingFile::read(&paths::argument(path)));
        let mut recording = recording.transpose()?;
        if let Some(file) = &mut recording {
            // The user's own settings give way to a recording, but a file that is named must agree.
            let configured = options.config.as_ref().map(|_| preferences.clone());
            file.fit_to(options, configured.unwrap_or_default())?;
            let recording = &file.recording;
            preferences.playlist = vec![recording.scene];
            *preferences.values_mut(recording.scene) = recording.start.values.clone();
        }
        options.apply(&mut preferences)?;
        let save = options.save.as_deref().map(paths::argument);
        if let Some(path) = &save {
            let mut outputs = Outputs::new(options);
            outputs.protect_preferences(&preferences);
            outputs.claim(path, FileKind::Recording)?;
        }
        let (seed, recording) = (options.seed, recording.map(Arc::new));
        Ok(Self { seed, warning, save, recording, ..Self::with(preferences, role) })
    }

    /// One with these settings, which reads no file.
    pub fn with(preferences: Preferences, role: Role) -> Self {
        Self {
            preferences,
            seed: None,
            warning: None,
            muted: false,
            patience: Duration::from_millis(50),
            has_own_notices: false,
            role,
            save: None,
            recording: None,
            gallery: Arc::default(),
        }
    }

    /// Like [`Launch::new`], for the figure editor. In the scene's place, `options` has the figure.
    pub fn editor(options: &SceneOptions) -> Result<Self, Error> {
        let file = options.scene.as_deref();
        let found = SCENES.iter().find_map(|scene| Some((scene, scene.editor?)));
        let (scene, (key, value)) =
            found.ok_or_else(|| Error::failure("no scene has an editor"))?;
        let mut options = SceneOptions { scene: Some(scene.name.into()), ..options.clone() };
        options.set.push(format!("{key}={value}"));
        let opener = scene.opens.iter().find(|opens| opens.0 == Content::Figure);
        options.set.extend(opener.zip(file).map(|((_, key), file)| format!("{key}={file}")));
        Self::new(&options, Role::Viewer)
    }

    /// Whom the scenes are shown to.
    pub fn role(&self) -> Role {
        self.role
    }

    /// When a saver that starts now goes black.
    pub fn blanks_at(&self, now: Instant) -> Option<Instant> {
        let minutes = self.preferences.general().blank_after;
        let blanks = self.role == Role::Saver && minutes > 0.0;
        blanks.then(|| now + Duration::from_secs_f32(60.0 * minutes))
    }

    /// Whether a capture of the desktop may be given to [`Launch::start`].
    pub fn allows_capture(&self) -> bool {
        // A recording would need the capture, which must never reach the disk.
        self.preferences.general().capture_desktop
            && self.save.is_none()
            && self.recording.is_none()
    }

    /// Starts showing. `fps` is how often the frontend means to draw.
    pub fn start(&self, view: View, fps: u32, desktop: Option<Image>) -> Result<Session, Error> {
        let mut machine = Machine::unattended();
        machine.attended = true;
        machine.muted = self.muted;
        machine.desktop = desktop.filter(|_| self.allows_capture()).map(Waiting::Ready);
        machine.gallery = Arc::clone(&self.gallery);
        self.preferences.doubts.iter().for_each(|doubt| machine.warn(doubt.clone()));
        let show = Show {
            preferences: self.preferences.clone(),
            seed: self.seed.unwrap_or_else(program::fresh_seed),
            view,
            role: self.role,
            fps,
            record: self.save.is_some(),
        };
        let (recording, save) = (self.recording.clone(), self.save.clone());
        let has_own_notices = self.has_own_notices;
        let percent = Arc::new(AtomicU32::new(0));
        let beginning = Beginning {
            view,
            // Sharing work out finishes it sooner, but costs a battery more in all.
            threads: usize::from(self.role == Role::Saver),
            patience: self.patience,
            saves: save.is_some(),
            loaded: recording.is_some().then(|| Arc::clone(&percent)),
            ending: Arc::clone(&machine.ending),
        };
        Session::start(beginning, move || {
            let loaded = recording.map(|file| {
                file.replay(&mut machine, |run: &mut Run| {
                    run.advance();
                    let done = 100 * run.tick() / file.recording.ticks.max(1);
                    percent.store(done as u32, Ordering::Relaxed);
                })
            });
            let player = Player::new(show, loaded.transpose()?, &mut machine)?;
            let mut showing = Showing::new(player, machine, save);
            if has_own_notices {
                showing.leave_notices_to_frontend();
            }
            Ok(showing)
        })
    }
}

/// The defaults, for a saver whose settings file is broken. A slip elsewhere in the file must not
/// put a desktop on show that its owner wanted hidden.
fn without_capture() -> Result<Preferences, Error> {
    let mut preferences = Preferences::default();
    let (setting, values) = preferences.resolve("capture_desktop")?;
    values.set(&setting, "false")?;
    Ok(preferences)
}
