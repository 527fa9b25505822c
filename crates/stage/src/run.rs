use render::{Frame, View};

use crate::outside::Outside;
use crate::{Error, Event, Scene, SceneInfo, Start};

/// An event, and the tick from which it takes effect.
pub type Cue = (u64, Event);

/// One scene from its first tick on, with all that is needed to repeat it.
pub struct Run {
    info: &'static SceneInfo,
    start: Start,
    scene: Box<dyn Scene>,
    view: View,
    tick: u64,
    /// Events for the next step.
    waiting: Vec<Event>,
    log: Option<Vec<Cue>>,
}

impl Run {
    /// Starts a scene. With `record` it keeps its inputs, which takes memory for as long as it runs.
    pub fn new(
        info: &'static SceneInfo,
        start: Start,
        record: bool,
        outside: &mut dyn Outside,
    ) -> Result<Self, Error> {
        outside.begin_run();
        let scene = (info.start)(&start, outside);
        outside.settle_run(scene.is_ok());
        let scene = scene?;
        let (view, log) = (start.view, record.then(Vec::new));
        Ok(Self { info, start, scene, view, tick: 0, waiting: Vec::new(), log })
    }

    /// Queues an event for the next step.
    pub fn feed(&mut self, event: Event) {
        // A dragged window sends many sizes a tick, and only the last matters.
        if let (Event::Resize(..), Some(Event::Resize(..))) = (&event, self.waiting.last()) {
            self.waiting.pop();
        }
        self.waiting.push(event);
    }

    /// Carries on in another frontend than the one that it was recorded in.
    pub(crate) fn move_to(&mut self, view: View) {
        self.view = view.resized(self.view.width, self.view.height);
        if self.view != view {
            self.feed(Event::Resize(view.width, view.height));
        }
    }

    /// Whether events are waiting for the next step.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Hands the scene its events and steps its core.
    pub fn step(&mut self, outside: &mut dyn Outside) {
        for mut event in self.waiting.drain(..) {
            if let Event::Resize(width, height) = event {
                self.view = self.view.resized(width, height);
                event = Event::Resize(self.view.width, self.view.height);
            }
            self.scene.handle(&event, outside);
            if let Some(log) = &mut self.log {
                log.push((self.tick, event));
            }
        }
        self.scene.step(outside);
        self.tick += 1;
    }

    /// Lets the painter take note of the last step. It follows every step, or none, and before
    /// the first it does nothing.
    pub fn advance(&mut self) {
        if self.tick > 0 {
            self.scene.advance();
        }
    }

    /// Brings a frame up to date, replacing it if the size has changed.
    pub fn draw(&self, frame: &mut Frame) {
        if frame.view() != self.view {
            // The old one goes first, so that two large frames are never held at once.
            *frame = Frame::new(View::exact(1, 1));
            *frame = Frame::new(self.view);
        }
        frame.clear_labels();
        self.scene.draw(frame);
    }

    /// The picture at this tick, drawn from scratch.
    pub fn picture(&self) -> Frame {
        let mut frame = Frame::new(self.view);
        self.draw(&mut frame);
        frame
    }

    /// Lets the scene keep any unsaved work.
    pub fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        self.scene.finish(outside)
    }

    /// Which scene it is.
    pub fn info(&self) -> &'static SceneInfo {
        self.info
    }

    /// What it started from.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The scene.
    pub fn scene(&self) -> &dyn Scene {
        self.scene.as_ref()
    }

    /// What it is shown on now.
    pub fn view(&self) -> View {
        self.view
    }

    /// The steps taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Every event so far, if it was asked to record.
    pub fn log(&self) -> &[Cue] {
        self.log.as_deref().unwrap_or_default()
    }
}
