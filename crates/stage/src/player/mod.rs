//! Shows scenes to a person: keeps time, follows the playlist and obeys the viewer's keys.

mod clock;
mod overlay;
mod playlist;
mod runs;
mod screen;

use std::time::Duration;

use raster::{Frame, Quality, View};
use sim_kit::settings::Edition;
use sim_kit::{Rng, TICKS_PER_SECOND};

use crate::outside::Outside;
use crate::{Error, Event, Preferences, Run};
pub use clock::Clock;
pub use overlay::notice as draw_notice;
use playlist::Playlist;
use screen::Screen;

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
    /// The runs that a viewer has left, one for a scene at most.
    left: Vec<Run>,
    /// The events that would let go of all that is held down in the run.
    releases: Vec<Event>,
    playlist: Playlist,
    seeds: Rng,
    clock: Clock,
    /// Ticks a scene, or 0 for no limit.
    cycle: u64,
    /// Whether the playlist is kept from moving on.
    stays: bool,
    /// The tick of this run at which the playlist moves on.
    leaves_at: u64,
    paused: bool,
    single_steps: u64,
    shows_help: bool,
    notice: Option<(String, u32)>,
    shows_notices: bool,
    screen: Screen,
    ticks_shown: u64,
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
            None => Self::begin(&show, playlist.current(), show.seed, outside)?,
        };
        playlist.go_to(run.info());
        run.move_to(show.view, outside);
        let mut player = Self {
            clock: Clock::new(show.fps),
            screen: Screen::new(run.view()),
            may_skip_frames: show.role == Role::Saver && show.preferences.general().fps.is_none(),
            show,
            run,
            left: Vec::new(),
            releases: Vec::new(),
            playlist,
            seeds,
            cycle: 0,
            stays: false,
            leaves_at: 0,
            paused: false,
            single_steps: 0,
            shows_help: false,
            notice: None,
            shows_notices: true,
            ticks_shown: 0,
            stale: true,
            drawn_at: None,
        };
        player.begin_turn();
        Ok(player)
    }

    /// Gives the run on show its whole time in the playlist, from now.
    fn begin_turn(&mut self) {
        let cycles = self.playlist.cycles();
        let minutes = if cycles { self.show.preferences.general().cycle } else { 0.0 };
        self.cycle = (minutes * 60.0 * TICKS_PER_SECOND as f32).ceil() as u64;
        self.leaves_at = self.run.tick() + self.cycle;
    }

    /// The run on show.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whom it is shown to.
    pub fn role(&self) -> Role {
        self.show.role
    }

    /// The ticks that it has run, of all scenes together.
    pub fn ticks_shown(&self) -> u64 {
        self.ticks_shown
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, or goes on.
    pub fn toggle_pause(&mut self) {
        (self.paused, self.stale) = (!self.paused, true);
    }

    /// Keeps the playlist from moving on by itself, or lets it again.
    pub fn stay(&mut self, stays: bool) {
        self.stays = stays;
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
            _ => self.feed(event),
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
            "p" => self.toggle_pause(),
            "." => (self.paused, self.single_steps) = (true, self.single_steps + 1),
            "f5" => self.new_seed(outside),
            "tab" => self.next_scene(false, outside),
            _ => self.feed(event.clone()),
        }
        None
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: String) {
        self.notice = self.shows_notices.then_some((message, NOTICE_TICKS));
        self.stale = true;
    }

    /// Writes no notices on the picture, for a frontend that has its own.
    pub fn hide_notices(&mut self) {
        self.shows_notices = false;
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
        self.screen.advance();
        (self.stale, self.ticks_shown) = (true, self.ticks_shown + 1);

        if self.stays || self.run.scene().is_attended() {
            self.leaves_at = self.run.tick() + self.cycle;
        }
        if self.cycle > 0 && self.run.tick() >= self.leaves_at {
            self.next_scene(true, outside);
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
            let notice = self.notice.as_ref().map(|notice| notice.0.as_str());
            match notice.or((self.paused && self.shows_notices).then_some("Paused")) {
                _ if self.shows_help => {
                    self.screen.draw(&self.run, Some(&|frame| overlay::help(frame, &self.run)));
                }
                Some(notice) => {
                    self.screen.draw(&self.run, Some(&|frame| overlay::notice(frame, notice)));
                }
                None => self.screen.draw(&self.run, None),
            }
        }
        self.screen.shown()
    }

    /// Lets the scene keep any unsaved work, before the program ends.
    pub fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        // The last keys before quitting may be edits.
        self.settle(outside);
        self.run.finish(outside)
    }
}
