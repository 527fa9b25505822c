//! Shows scenes to a person: keeps time, follows the playlist and obeys the viewer's keys.

mod clock;
mod overlay;
mod playlist;

use std::time::Duration;

use raster::colour::{self, Weight};
use raster::{Frame, Quality, View};
use sim_kit::settings::Edition;
use sim_kit::{Rng, TICKS_PER_SECOND};

use crate::outside::Outside;
use crate::{Content, Error, Event, Preferences, Run, SCENES, SceneInfo, Start, Values};
pub use clock::Clock;
pub use overlay::notice as draw_notice;
use playlist::Playlist;

const FADE_TICKS: u32 = 40;
const NOTICE_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// Whom scenes are shown to. It changes nothing that happens in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Someone who wants it smooth, and can be told what is wrong.
    Viewer,
    /// Nobody in particular, so power matters most, and it must run whatever is wrong.
    Saver,
}

impl Role {
    /// How much a picture on a desktop's screen may cost.
    pub fn quality(self) -> Quality {
        match self {
            Self::Viewer => Quality::High,
            Self::Saver => Quality::Medium,
        }
    }
}

/// What a player is to show, and how.
#[derive(Clone, Debug)]
pub struct Show {
    /// The playlist and the settings.
    pub preferences: Preferences,
    /// The first run's seed, from which later ones follow.
    pub seed: u64,
    /// What it is shown on.
    pub view: View,
    /// Whom it is shown to.
    pub role: Role,
    /// How often the frontend means to draw.
    pub fps: u32,
    /// Whether runs keep their inputs.
    pub record: bool,
}

/// What a key asks of the frontend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// End the program.
    Quit,
    /// Go to full screen, or back.
    FullScreen,
    /// Save the picture.
    Screenshot,
}

/// Runs scenes in real time.
pub struct Player {
    show: Show,
    run: Run,
    playlist: Playlist,
    seeds: Rng,
    clock: Clock,
    /// Ticks a scene, or 0 for no limit.
    cycle: u64,
    /// From 0, when the scene is in full view, to [`FADE_TICKS`], when it is black.
    darkness: u32,
    /// The tick of this run at which the playlist moves on.
    leaves_at: u64,
    paused: bool,
    single_steps: u64,
    shows_help: bool,
    notice: Option<(String, u32)>,
    frame: Frame,
    /// The frame with fades and overlays on it, while there are any.
    covered: Option<Frame>,
    /// Whether the picture may have changed since it was drawn.
    stale: bool,
    /// The tick that was last drawn, where a scene may leave frames out.
    drawn_at: Option<u64>,
    may_skip_frames: bool,
}

impl Player {
    /// The edition that people are shown unless they choose another.
    pub const EDITION: Edition = Edition::Modern;

    /// Seeds that we pick are below this, so that people can type them.
    pub const SEEDS: u64 = 1_000_000_000;

    /// Starts the first scene, or carries on a run that was loaded.
    pub fn new(show: Show, loaded: Option<Run>, outside: &mut dyn Outside) -> Result<Self, Error> {
        let mut seeds = Rng::new(show.seed, 0x5eed);
        let mut playlist = Playlist::new(&show.preferences.playlist, &mut seeds);
        let mut run = match loaded {
            Some(run) => run,
            None => begin(&show, playlist.current(), show.seed, outside)?,
        };
        playlist.go_to(run.info());
        run.move_to(show.view, outside);
        let minutes = if playlist.cycles() { show.preferences.general().cycle } else { 0.0 };
        let cycle = (minutes * 60.0 * TICKS_PER_SECOND as f32).ceil() as u64;
        Ok(Self {
            clock: Clock::new(show.fps),
            frame: Frame::new(run.view()),
            leaves_at: run.tick() + cycle,
            may_skip_frames: show.role == Role::Saver && show.preferences.general().fps.is_none(),
            show,
            run,
            playlist,
            seeds,
            cycle,
            darkness: 0,
            paused: false,
            single_steps: 0,
            shows_help: false,
            notice: None,
            covered: None,
            stale: true,
            drawn_at: None,
        })
    }

    /// The run on show.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whom it is shown to.
    pub fn role(&self) -> Role {
        self.show.role
    }

    /// Takes in an event. A scene's own keys win over the viewer's.
    pub fn handle(&mut self, event: Event, outside: &mut dyn Outside) -> Option<Request> {
        match &event {
            Event::KeyDown(key) if key.name() == "escape" && self.shows_help => {
                (self.shows_help, self.stale) = (false, true);
            }
            Event::KeyDown(key) if !self.run.scene().claims(key.name()) => {
                return self.viewer_key(&event, key.name(), outside);
            }
            // A minimised window has no size, and comes back as it was.
            Event::Resize(0, _) | Event::Resize(_, 0) => {}
            &Event::Resize(width, height) => {
                if self.show.view != self.show.view.resized(width, height) {
                    self.show.view = self.show.view.resized(width, height);
                    // A scene learns its size in a step, so a paused one takes a single step.
                    self.single_steps = self.single_steps.max(self.paused.into());
                    self.run.feed(event);
                }
            }
            Event::PointerMove(..) if self.paused || !self.run.scene().uses_pointer() => {}
            _ => self.run.feed(event),
        }
        None
    }

    fn viewer_key(
        &mut self,
        event: &Event,
        key: &str,
        outside: &mut dyn Outside,
    ) -> Option<Request> {
        self.stale = true;
        match key {
            "escape" => return Some(Request::Quit),
            "f11" => return Some(Request::FullScreen),
            "f12" => return Some(Request::Screenshot),
            "f1" | "?" => self.shows_help = !self.shows_help,
            "p" => self.paused = !self.paused,
            "." => (self.paused, self.single_steps) = (true, self.single_steps + 1),
            "f5" => drop(self.switch(self.run.info(), outside)),
            "tab" => self.next_scene(outside),
            _ => self.run.feed(event.clone()),
        }
        None
    }

    /// Opens a dropped file in the scene that takes its kind.
    pub fn open(&mut self, content: Content, path: &str, outside: &mut dyn Outside) {
        let opener = SCENES.iter().find_map(|&scene| {
            Some((scene, scene.opens.iter().find(|opens| opens.0 == content)?.1))
        });
        let Some((scene, key)) = opener else { return };
        let before = self.show.preferences.values(scene);
        let values = self.show.preferences.values_mut(scene);
        let set = Values::find(&scene.settings(), key).and_then(|s| values.set(s, path));
        if set.is_ok() && self.switch(scene, outside) {
            self.playlist.go_to(scene);
        } else {
            *self.show.preferences.values_mut(scene) = before;
        }
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: String) {
        self.notice = Some((message, NOTICE_TICKS));
        self.stale = true;
    }

    fn next_scene(&mut self, outside: &mut dyn Outside) {
        let next = self.playlist.next();
        self.switch(next, outside);
    }

    /// Starts a scene afresh. If it cannot start, the user is told and the present one goes on.
    fn switch(&mut self, scene: &'static SceneInfo, outside: &mut dyn Outside) -> bool {
        // The old scene's caches go before the new scene's memory is taken.
        self.frame.forget();
        self.stale = true;
        let kept = self.run.finish(outside);
        let seed = self.seeds.next_u64() % Self::SEEDS;
        let begun = kept.and_then(|()| begin(&self.show, scene, seed, outside));
        let switched = begun.map(|run| self.run = run).map_err(|error| outside.warn(error)).is_ok();
        self.leaves_at = self.run.tick() + self.cycle;
        switched
    }

    /// Lets real time pass.
    pub fn pass(&mut self, elapsed: Duration, outside: &mut dyn Outside) -> Option<Request> {
        let due = self.clock.ticks_for(elapsed);
        if let Some((_, ticks)) = &mut self.notice {
            *ticks = ticks.saturating_sub(due as u32);
            self.stale |= self.notice.take_if(|notice| notice.1 == 0).is_some();
        }
        let steps = if self.paused { self.single_steps } else { due };
        self.single_steps = 0;
        for _ in 0..steps {
            if outside.is_ending() {
                break;
            }
            self.tick(outside);
        }
        self.run.scene().wants_quit().then_some(Request::Quit)
    }

    fn tick(&mut self, outside: &mut dyn Outside) {
        if let Some(pulse) = outside.heard() {
            self.run.feed(Event::Heard(pulse));
        }
        self.run.step(outside);
        self.run.advance();
        self.stale = true;

        if self.run.scene().is_attended() {
            self.leaves_at = self.run.tick() + self.cycle;
        }
        if self.cycle == 0 || self.run.tick() < self.leaves_at {
            self.darkness = self.darkness.saturating_sub(1);
        } else if self.darkness < FADE_TICKS {
            self.darkness += 1;
        } else {
            self.next_scene(outside);
        }
    }

    /// Whether nothing will change until the next event, so that the frontend may sleep till then.
    pub fn is_resting(&self) -> bool {
        self.paused && self.single_steps == 0 && self.notice.is_none() && !self.stale
    }

    /// The picture, with what changed since its damage was last cleared.
    pub fn draw(&mut self) -> &mut Frame {
        let (tick, gap) = (self.run.tick(), self.run.scene().ticks_per_saver_picture());
        let is_due = self.drawn_at.is_none_or(|last| !(last..last + gap).contains(&tick));
        if is_due && std::mem::take(&mut self.stale) {
            self.drawn_at = self.may_skip_frames.then_some(tick);
            self.run.draw(&mut self.frame);
            self.cover();
        }
        self.covered.as_mut().unwrap_or(&mut self.frame)
    }

    fn cover(&mut self) {
        let notice = self.notice.as_ref().map(|notice| notice.0.as_str());
        let notice = notice.or(self.paused.then_some("Paused"));
        if self.darkness == 0 && !self.shows_help && notice.is_none() {
            if self.covered.take().is_some() {
                self.frame.damage.add_all();
            }
            return;
        }
        let view = self.frame.view();
        self.covered.take_if(|covered| covered.view() != view);
        let covered = self.covered.get_or_insert_with(|| Frame::new(view));
        let weight = Weight::of(self.darkness as f32 / FADE_TICKS as f32);
        for (out, &pixel) in covered.image.pixels_mut().iter_mut().zip(self.frame.image.pixels()) {
            *out = colour::blend(pixel, colour::BLACK, weight);
        }
        covered.damage.add_all();
        covered.labels.shown.clone_from(&self.frame.labels.shown);
        if self.shows_help {
            overlay::help(covered, &self.run);
        } else if let Some(message) = notice {
            overlay::notice(covered, message);
        }
    }

    /// Lets the scene keep any unsaved work, before the program ends.
    pub fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        // The last keys before quitting may be edits.
        if self.run.has_waiting() {
            self.run.step(outside);
            self.run.advance();
        }
        self.run.finish(outside)
    }
}

/// Starts a run. A saver has nobody to tell, so it falls back on the edition's defaults.
fn begin(
    show: &Show,
    scene: &'static SceneInfo,
    seed: u64,
    outside: &mut dyn Outside,
) -> Result<Run, Error> {
    let start = |values| Start { seed, view: show.view, values };
    let chosen = show.preferences.values_in_edition(scene, Player::EDITION);
    let mut defaults = Values::default();
    defaults.set_edition(chosen.edition());
    match Run::new(scene, start(chosen), show.record, outside) {
        Err(error) if show.role == Role::Saver => {
            outside.warn(error);
            Run::new(scene, start(defaults), show.record, outside)
        }
        run => run,
    }
}
