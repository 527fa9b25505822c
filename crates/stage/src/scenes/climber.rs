//! The climber. It takes no input, and its crag is the same at any size of frame.

use climber_ik::{Climber, Config, Input};
use raster::{Frame, View};
use render::Painter;
use render::climber::{ClimberPainter, Looks};
use sim_kit::settings::Settings;

use crate::outside::Outside;
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Error, Json, Scene, SceneInfo, Start};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "climber",
    title: "Climber",
    about: "A climber works up a crag hold by hold, tires, leaps, falls and sometimes tops out.",
    rules: Climber::RULES_REVISION,
    keys: &[],
    opens: &[],
    editor: None,
    presets: &[],
    own_settings: || [Config::describe(), Looks::describe()].concat(),
    start: |start, _| Ok(stepper(ClimberScene::new(start)?)),
};

struct ClimberScene {
    climber: Climber,
    painter: ClimberPainter,
}

impl ClimberScene {
    fn new(start: &Start) -> Result<Self, Error> {
        let climber = Climber::new(&start.values.read()?, start.seed)?;
        let painter = ClimberPainter::new(&start.values.read()?, &climber, start.seed, start.view);
        Ok(Self { climber, painter })
    }
}

impl Steps for ClimberScene {
    type Input = Input;

    fn step(&mut self, input: &Input, _: &mut dyn Outside) {
        self.climber.step(input);
    }
}

impl Scene for ClimberScene {
    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        self.painter.resize(view);
    }

    fn advance(&mut self) {
        self.painter.advance(&self.climber);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.climber, frame);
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
