//! The climber. It takes no input, and its crag is the same at any size of frame.

use climber_ik::{Climber, Config, Input};
use render::Frame;
use render::climber::{Looks, Painter};
use sim_kit::settings::Settings;

use crate::outside::Outside;
use crate::scene::json;
use crate::{Error, Event, Json, Scene, SceneInfo, Start};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "climber",
    title: "Climber",
    about: "A climber works up a crag hold by hold, tires, leaps, falls and sometimes tops out.",
    rules: Climber::RULES_REVISION,
    keys: &[],
    opens: &[],
    editor: None,
    settings: || [Config::describe(), Looks::describe()].concat(),
    start: |start, _| Ok(Box::new(Climb::new(start)?)),
};

struct Climb {
    climber: Climber,
    painter: Painter,
}

impl Climb {
    fn new(start: &Start) -> Result<Self, Error> {
        let climber = Climber::new(&start.values.read()?, start.seed)?;
        let painter = Painter::new(start.values.read()?, start.seed, &climber.state());
        Ok(Self { climber, painter })
    }
}

impl Scene for Climb {
    fn handle(&mut self, _event: &Event, _outside: &mut dyn Outside) {}

    fn step(&mut self, _outside: &mut dyn Outside) {
        self.climber.step(&Input::default());
    }

    fn advance(&mut self) {
        self.painter.advance(&self.climber.state(), self.climber.events());
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.climber.state(), frame);
    }

    fn state(&self, _brief: bool) -> Json {
        json(self.climber.state())
    }

    fn events(&self, brief: bool) -> Vec<Json> {
        let mut events: Vec<Json> = self.climber.events().iter().map(json).collect();
        if brief {
            for fields in events.iter_mut().filter_map(Json::as_object_mut) {
                fields.shift_remove("holds");
            }
        }
        events
    }

    fn hash(&self) -> u64 {
        self.climber.state_hash()
    }
}
