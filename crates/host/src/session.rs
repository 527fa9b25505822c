//! Scenes on a thread of their own: all that a window or a terminal has to drive.
//!
//! Each call waits a moment for its work, which is nearly always enough. When it is not, with a
//! million bugs or a long replay, the call returns, and the frontend can still hear that it is to end.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use raster::{Frame, View};
use stage::{Event, Request, Start};

use crate::Error;
use crate::showing::{Action, Command, News, OnShow, Showing};
use crate::worker::Worker;

/// What a session is to begin with.
pub(crate) struct Beginning {
    pub(crate) view: View,
    /// How many threads share large jobs; 0 is one for each core.
    pub(crate) threads: usize,
    pub(crate) patience: Duration,
    /// Whether a recording is to be written at the end.
    pub(crate) saves: bool,
    /// How far a replay has come, in percent, if there is one to tell of.
    pub(crate) loaded: Option<Arc<AtomicU32>>,
    pub(crate) ending: Arc<AtomicBool>,
}

/// Scenes being shown. The frontend feeds it events and time, and shows its frames.
pub struct Session {
    worker: Worker<Result<Box<Showing>, Error>>,
    beginning: Beginning,
    on_show: OnShow,
    /// What came while the worker was busy.
    backlog: Vec<Action>,
    /// Whether work that ran late has yet to be seen. No more time passes until it has been.
    owes_picture: bool,
    /// What is shown until the first scene has started, with the percentage that is on it.
    standby: Option<(Frame, Option<u32>)>,
}

impl Session {
    pub(crate) fn start(
        beginning: Beginning,
        make: impl FnOnce() -> Result<Showing, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let worker = Worker::start(beginning.threads, || make().map(Box::new))?;
        let (on_show, backlog) = (OnShow::default(), Vec::new());
        let mut session =
            Self { worker, beginning, on_show, backlog, owes_picture: false, standby: None };
        // Long enough for a bad file to be refused before anything is shown.
        session.showing(session.beginning.patience.saturating_mul(6));
        session.failure().map_or(Ok(session), Err)
    }

    /// The run on show, as it was when last free.
    pub fn on_show(&self) -> OnShow {
        self.on_show
    }

    /// Takes in an event. A request for a screenshot is met here, and not passed on.
    pub fn handle(&mut self, event: Event) -> Option<Request> {
        if matches!(&event, Event::KeyDown(key) if key.name() == "escape")
            && self.showing(self.beginning.patience.saturating_mul(4)).is_none()
            && !self.on_show.is_editor
        {
            return Some(Request::Quit);
        }
        if let (Event::Resize(width, height), None) = (&event, self.on_show.scene) {
            self.beginning.view = self.beginning.view.resized(*width, *height);
        }
        self.backlog.push(Action::Event(event));
        self.work(|_| {});
        self.take_request()
    }

    /// Opens a file that was dropped on the window.
    pub fn open(&mut self, path: &Path) {
        self.command(Command::Open(path.into()));
    }

    /// Has a command carried out, now or when the worker is free.
    pub fn command(&mut self, command: Command) {
        // A dragged slider sends many settings, and only the last matter.
        if let (Command::Prefer(_), Some(Action::Command(Command::Prefer(_)))) =
            (&command, self.backlog.last())
        {
            self.backlog.pop();
        }
        self.backlog.push(Action::Command(command));
        self.work(|_| {});
    }

    /// What the run on show started from, once all that was asked has been done.
    pub fn start_of_run(&mut self) -> Option<Start> {
        self.showing(self.beginning.patience)?;
        self.work(|_| {});
        self.showing(Duration::ZERO).map(|showing| showing.player.run().start().clone())
    }

    /// What has come of commands since the last call, if the frontend shows its own notices.
    pub fn take_news(&mut self) -> Vec<News> {
        let news = self.showing(Duration::ZERO).and_then(|showing| showing.news.as_mut());
        news.map(std::mem::take).unwrap_or_default()
    }

    /// Runs the ticks that are due by `now`. It asks to quit if the first scene could not start.
    pub fn catch_up(&mut self, now: Instant) -> Option<Request> {
        if !self.owes_picture {
            self.owes_picture = !self.work(move |showing| showing.catch_up(now));
        }
        self.take_request()
    }

    /// The picture, or `None` if it is not ready yet and must be asked for again. Clear its damage
    /// once it has been shown.
    pub fn draw(&mut self) -> Option<&mut Frame> {
        if self.on_show.scene.is_none() && self.showing(Duration::ZERO).is_none() {
            return Some(self.standby());
        }
        self.owes_picture =
            self.showing(self.beginning.patience).is_none() || !self.work(Showing::draw);
        if self.owes_picture {
            return None;
        }
        self.showing(Duration::ZERO).map(|showing| showing.player.draw())
    }

    /// Whether nothing will change until the next event.
    pub fn is_resting(&mut self) -> bool {
        self.backlog.is_empty()
            && !self.owes_picture
            && self.showing(Duration::ZERO).is_some_and(|showing| showing.is_resting())
    }

    /// What has gone wrong since the last call, for standard error. A viewer shows it too.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.showing(Duration::ZERO).map(Showing::take_warnings).unwrap_or_default()
    }

    /// Keeps unsaved work and writes any recording. Call it on every way out. It waits for a slow
    /// tick only if there is something to keep.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.failure().map_or(Ok(()), Err)?;
        self.beginning.ending.store(true, Ordering::Relaxed);
        // A replay that is cut short must not be saved over the whole one.
        let is_loading = self.on_show.scene.is_none() && self.beginning.loaded.is_some();
        let has_work = self.on_show.is_editor || self.on_show.filming.is_some();
        let must_wait = !is_loading && (self.beginning.saves || has_work);
        let backlog = std::mem::take(&mut self.backlog);
        let is_editor = self.on_show.is_editor;
        match self.showing(if must_wait { Duration::MAX } else { Duration::ZERO }) {
            Some(showing) => {
                // The last keys before quitting may be edits.
                backlog.into_iter().filter(|_| is_editor).for_each(|action| showing.take(action));
                showing.finish()
            }
            None if must_wait => self.failure().map_or(Ok(()), Err),
            None => Ok(()),
        }
    }

    fn showing(&mut self, patience: Duration) -> Option<&mut Showing> {
        let showing = self.worker.wait(patience)?.as_mut().ok()?;
        (self.on_show, self.standby) = (showing.on_show(), None);
        Some(showing)
    }

    /// Why the first scene could not start.
    fn failure(&mut self) -> Option<Error> {
        self.showing(Duration::ZERO);
        self.worker.wait(Duration::ZERO)?.as_ref().err().cloned()
    }

    /// Has the backlog and then a job done, if the worker is free. Returns whether they now are.
    fn work(&mut self, job: impl FnOnce(&mut Showing) + Send + 'static) -> bool {
        if self.showing(Duration::ZERO).is_none() {
            return false;
        }
        let backlog = std::mem::take(&mut self.backlog);
        self.worker.run(|showing| {
            if let Ok(showing) = showing {
                backlog.into_iter().for_each(|action| showing.take(action));
                job(showing);
            }
        });
        self.showing(self.beginning.patience).is_some()
    }

    fn take_request(&mut self) -> Option<Request> {
        if self.failure().is_some() {
            return Some(Request::Quit);
        }
        self.showing(Duration::ZERO)?.request.take()
    }

    fn standby(&mut self) -> &mut Frame {
        let Beginning { view, loaded, .. } = &self.beginning;
        let percent = loaded.as_ref().map(|loaded| loaded.load(Ordering::Relaxed));
        self.standby.take_if(|(frame, shown)| frame.view() != *view || *shown != percent);
        let fresh = || {
            let mut frame = Frame::new(*view);
            if let Some(percent) = percent {
                stage::draw_notice(&mut frame, &format!("Replaying: {percent}%. Escape stops."));
            }
            (frame, percent)
        };
        &mut self.standby.get_or_insert_with(fresh).0
    }
}

/// A bug must not cost the user's work.
impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.finish()));
        }
        self.beginning.ending.store(true, Ordering::Relaxed);
    }
}
