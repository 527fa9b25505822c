use raster::{Frame, View};

use crate::outside::Outside;
use crate::stepper::Stepper;
use crate::{Error, Event, Log, Scene, SceneInfo, Start, Stored, Values};

/// One scene from its first tick on, with all that is needed to repeat it.
pub struct Run {
    info: &'static SceneInfo,
    start: Start,
    stepper: Box<dyn Stepper>,
    view: View,
    tick: u64,
    /// Events for the next step.
    waiting: Vec<Event>,
    log: Option<Log>,
}

impl Run {
    /// Starts a scene. With `record` it keeps a log, which takes memory for as long as it runs.
    pub fn new(
        info: &'static SceneInfo,
        mut start: Start,
        record: bool,
        outside: &mut dyn Outside,
    ) -> Result<Self, Error> {
        info.fill(&mut start.values);
        outside.begin_run();
        let stepper = (info.start)(&start, outside);
        outside.settle_run(stepper.is_ok());
        let (stepper, view, log) = (stepper?, start.view, record.then(Log::default));
        let mut run = Self { info, start, stepper, view, tick: 0, waiting: Vec::new(), log };
        run.note_hash();
        Ok(run)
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
    pub(crate) fn move_to(&mut self, view: View, outside: &mut dyn Outside) {
        if self.view.quality != view.quality {
            self.view.quality = view.quality;
            self.stepper.scene_mut().resize(self.view, outside);
        }
        if self.view != view {
            self.feed(Event::Resize(view.width, view.height));
        }
    }

    /// Goes on with these values, all stated, if only its looks differ. Returns whether it does.
    pub(crate) fn restyle(&mut self, values: Values) -> Result<bool, Error> {
        let looks = self.scene().looks();
        let is_look = |key| looks.iter().any(|look| look.key == key);
        if !values.iter().all(|(key, new)| is_look(key) || self.start.values.get(key) == Some(new))
        {
            return Ok(false);
        }
        self.stepper.scene_mut().restyle(&values, self.start.seed, self.view)?;
        self.start.values = values;
        self.advance();
        Ok(true)
    }

    /// Draws the same run with more pixels or fewer, at once. It is not logged, so a run that
    /// records takes [`Event::Resize`] instead.
    pub fn rescale(&mut self, [width, height]: [u32; 2], outside: &mut dyn Outside) {
        if self.view != self.view.resized(width, height) {
            self.view = self.view.resized(width, height);
            self.stepper.scene_mut().rescale(self.view, outside);
        }
    }

    /// Whether events are waiting for the next step.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Hands the scene its events and steps its core.
    pub fn step(&mut self, outside: &mut dyn Outside) {
        let mut events = std::mem::take(&mut self.waiting);
        for mut event in events.drain(..) {
            if let Event::Resize(width, height) = event {
                self.resize([width, height], outside);
                event = Event::Resize(self.view.width, self.view.height);
            }
            self.stepper.scene_mut().handle(&event);
        }
        self.waiting = events;
        let is_new = self.stepper.take_input();
        self.step_core(is_new, outside);
    }

    /// Steps the core with a recorded input, or with the last one again.
    pub(crate) fn step_with(
        &mut self,
        input: Option<&Stored>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        self.stepper.drop_input();
        input.map_or(Ok(()), |input| self.stepper.set_input(input))?;
        self.step_core(input.is_some(), outside);
        Ok(())
    }

    fn step_core(&mut self, input_is_new: bool, outside: &mut dyn Outside) {
        if let Some(log) = self.log.as_mut().filter(|_| input_is_new) {
            log.inputs.push((self.tick, self.stepper.input()));
        }
        self.stepper.step(outside);
        self.tick += 1;
        self.note_hash();
    }

    fn note_hash(&mut self) {
        if let Some(log) = &mut self.log {
            log.note_hash(self.tick, || self.stepper.scene().hash());
        }
    }

    pub(crate) fn resize(&mut self, [width, height]: [u32; 2], outside: &mut dyn Outside) {
        self.view = self.view.resized(width, height);
        self.stepper.scene_mut().resize(self.view, outside);
        if let Some(log) = &mut self.log {
            log.sizes.push((self.tick, self.view.size()));
        }
    }

    pub(crate) fn restore(&mut self, controls: &Stored) -> Result<(), Error> {
        self.stepper.scene_mut().restore(controls)
    }

    /// Lets the painter take note of the last step. It follows every step, or none, and before
    /// the first it does nothing.
    pub fn advance(&mut self) {
        if self.tick > 0 {
            self.stepper.scene_mut().advance();
        }
    }

    /// Brings a frame up to date, replacing it if the size has changed.
    pub fn draw(&self, frame: &mut Frame) {
        frame.begin(self.view);
        self.scene().draw(frame);
    }

    /// The picture at this tick, drawn from scratch.
    pub fn picture(&self) -> Frame {
        let mut frame = Frame::new(self.view);
        self.draw(&mut frame);
        frame
    }

    /// Lets the scene keep any unsaved work.
    pub fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        self.stepper.scene_mut().finish(outside)
    }

    /// Which scene it is.
    pub fn info(&self) -> &'static SceneInfo {
        self.info
    }

    /// What it started from, with every setting stated.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The scene.
    pub fn scene(&self) -> &dyn Scene {
        self.stepper.scene()
    }

    /// What it is shown on now.
    pub fn view(&self) -> View {
        self.view
    }

    /// The steps taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What has reached its core, if it was asked to record.
    pub fn log(&self) -> Option<&Log> {
        self.log.as_ref()
    }
}
