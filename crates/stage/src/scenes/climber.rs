//! The climber. It takes no input, and its crag is the same at any size of frame.

use climber_ik::{Climber, Config, Input};
use raster::{Frame, View};
use render::Painter;
use render::climber::{ClimberPainter, Looks};
use sim_kit::settings::{Settings, Source};

use crate::outside::Outside;
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Content, Error, Json, Scene, SceneInfo, Setting, Start, Values};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "climber",
    title: "Climber",
    about: "A climber works up a crag hold by hold, tires, leaps, falls and sometimes tops out.",
    poster: (7, 900),
    rules: Climber::RULES_REVISION,
    keys: &[],
    opens: &[(Content::Route, "route")],
    editor: None,
    presets: &[],
    own_settings: || [Config::describe(), Wall::describe(), Looks::describe()].concat(),
    start: |start, outside| Ok(stepper(ClimberScene::new(start, outside)?)),
};

sim_kit::settings! {
    /// What is climbed.
    struct Wall {
        /// A CSV file of holds, with x and y in centimetres and maybe a kind; auto is a new
        /// generated crag for each climb.
        #[label("Your own route")]
        route: Option<Source> = None, &[];
    }
}

struct ClimberScene {
    climber: Climber,
    painter: ClimberPainter,
}

impl ClimberScene {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let mut config: Config = start.values.read()?;
        let path = start.values.read::<Wall>()?.route.map(|Source(path)| path);
        config.route = path.as_deref().map(|path| outside.route(path)).transpose()?;
        let climber = Climber::new(&config, start.seed).map_err(|error| match &path {
            Some(path) if error.key == "route" => Error::input(error.reason).at(path),
            _ => error.into(),
        })?;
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

    fn looks(&self) -> Vec<Setting> {
        Looks::describe()
    }

    fn restyle(&mut self, values: &Values, seed: u64, view: View) -> Result<(), Error> {
        let looks = values.read()?;
        self.painter = ClimberPainter::new(&looks, &self.climber, seed, view);
        Ok(())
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
