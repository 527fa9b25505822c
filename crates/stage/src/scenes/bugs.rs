//! Hungry Bugs: picks each round's picture, and fits the colony to it.

use std::sync::Arc;

use pixel_bugs::{After, Colony, Config, Input, State};
use raster::{Frame, Image, View};
use render::Painter;
use render::bugs::{BUILT_IN, BugsPainter, DividedPicture, Looks, built_in};
use sim_kit::settings::{Settings, Source};

use crate::outside::{Fit, Order, Outside, WantedPicture};
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::values::chosen_by_scene;
use crate::{Content, Error, Json, Scene, SceneInfo, Start, Values};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "bugs",
    title: "Hungry Bugs",
    about: "Bugs eat the picture on the screen, breed and starve, until it is black.",
    rules: Colony::RULES_REVISION,
    keys: &[],
    opens: &[(Content::Picture, "picture")],
    editor: None,
    own_settings: || {
        let rules =
            chosen_by_scene(Config::describe(), &["sustenance", "reproduction", "max_bugs"]);
        [PictureSettings::describe(), rules, Looks::describe()].concat()
    },
    start: |start, outside| Ok(stepper(BugsScene::new(start, outside)?)),
};

sim_kit::settings! {
    /// What is eaten.
    struct PictureSettings {
        /// A picture, or a folder to go through; automatic is the desktop in a saver, else a built-in one.
        picture: Option<Source> = None, BUILT_IN;
        /// The order of a folder's pictures: shuffled, by name as in a file manager, or by character code.
        order: Order = Order::Bytes => { Original: Order::Name, Modern: Order::Shuffle };
        /// Whether a picture covers the screen or shows whole; automatic is whole if their shapes are far apart.
        fit: Option<Fit> = Some(Fit::Cover) => { Modern: None };
        /// The pixels along one cell's side; automatic keeps bugs visible on large screens.
        cell: Option<u32> = None, 1..=256;
        /// About how many cells the longer side has, if cell is automatic.
        across: Option<u32> = None, 16..=16_384 => { Original: Some(640) };
    }
}

/// Where rounds come from.
struct Rounds {
    settings: PictureSettings,
    values: Values,
    seed: u64,
    size: [u32; 2],
    /// Whether the run began in half blocks. That changes the food, so it lasts for the whole run.
    coarse: bool,
    desktop: Option<Arc<Image>>,
}

impl Rounds {
    /// What to ask for, if the pictures are the user's own.
    fn wanted(&self, round: u32, size: [u32; 2]) -> Option<WantedPicture> {
        let PictureSettings { ref picture, order, fit, .. } = self.settings;
        let Source(path) = picture.as_ref().filter(|name| !BUILT_IN.contains(&&*name.0))?;
        Some(WantedPicture { path: path.clone(), seed: self.seed, round, order, fit, size })
    }

    fn picture(
        &self,
        round: u32,
        size: [u32; 2],
        outside: &mut dyn Outside,
    ) -> Result<Arc<Image>, Error> {
        let own = self.wanted(round, size).map(|wanted| outside.picture(&wanted)).transpose()?;
        let seed = self.seed.wrapping_add(round.into());
        let image = match (own.flatten(), &self.desktop) {
            (Some(own), _) => own,
            (None, Some(desktop)) if desktop.size() == size => return Ok(desktop.clone()),
            (None, Some(desktop)) => desktop.cover(size[0], size[1]),
            (None, None) => {
                let name = self.settings.picture.as_ref().map(|name| &*name.0);
                let named = BUILT_IN.iter().position(|&known| Some(known) == name);
                let index = named.unwrap_or((seed % BUILT_IN.len() as u64) as usize);
                built_in(index, seed, size, self.coarse)
            }
        };
        Ok(Arc::new(image))
    }

    /// Has a picture made ready, and returns whether it is.
    fn is_ready(&self, round: u32, size: [u32; 2], outside: &mut dyn Outside) -> bool {
        self.wanted(round, size).is_none_or(|wanted| outside.prepare_picture(&wanted))
    }

    fn prepare(
        &self,
        round: u32,
        outside: &mut dyn Outside,
    ) -> Result<(Config, DividedPicture), Error> {
        let picture = self.picture(round, self.size, outside)?;
        let PictureSettings { cell, across, .. } = self.settings;
        let longer_side = self.size[0].max(self.size[1]);
        let cell = cell.or(across.map(|across| (longer_side + across / 2) / across));
        let divided = DividedPicture::new(picture, cell);
        let mut config: Config = self.values.read()?;
        config.picture = divided.cells()?;
        config.suit_picture();
        self.values.apply(&mut config)?;
        Ok((config, divided))
    }
}

struct BugsScene {
    rounds: Rounds,
    colony: Colony,
    painter: BugsPainter,
    /// Whether a round follows this one, and has yet to be prepared.
    must_prepare: bool,
    restarts: bool,
    /// The view that the picture is too small for, until a larger copy has come.
    blurred_in: Option<View>,
    steering: Vec<(&'static str, Option<u32>)>,
}

/// What [`Scene::steering`] says of a round with this config.
fn steering(config: &Config, values: &Values) -> Vec<(&'static str, Option<u32>)> {
    let suited = [
        ("sustenance", Some(config.sustenance)),
        ("reproduction", Some(config.reproduction)),
        ("max_bugs", Some(config.max_bugs)),
    ];
    let suited = suited.into_iter().filter(|(key, _)| values.get(key) == Some("auto"));
    suited.chain(config.speed.is_none().then_some(("speed", None))).collect()
}

impl BugsScene {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let settings: PictureSettings = start.values.read()?;
        let desktop = settings.picture.is_none().then(|| outside.desktop()).flatten().map(Arc::new);
        let (values, seed) = (start.values.clone(), start.seed);
        let (size, coarse) = (start.view.size(), start.view.is_coarse());
        let rounds = Rounds { settings, values, seed, size, coarse, desktop };
        let (config, divided) = rounds.prepare(0, outside)?;
        let restarts = config.after == After::Restart;
        let colony = Colony::new(&config, seed)?;
        let painter = BugsPainter::with_picture(&start.values.read()?, &colony, divided);
        let (must_prepare, steering) = (restarts, steering(&config, &start.values));
        Ok(Self { rounds, colony, painter, must_prepare, restarts, blurred_in: None, steering })
    }

    fn prepare_next_round(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        let round = self.colony.state().round.wrapping_add(1);
        let (config, divided) = self.rounds.prepare(round, outside)?;
        self.colony.set_next_round(&config)?;
        self.painter.set_next_picture(round, divided);
        Ok(())
    }

    fn sharpen_if_ready(&mut self, outside: &mut dyn Outside) {
        let round = self.colony.state().round;
        let Some(size) = self.blurred_in.and_then(|view| self.painter.sharper_size(view)) else {
            self.blurred_in = None;
            return;
        };
        if self.rounds.is_ready(round, size, outside) {
            self.blurred_in = None;
            // A picture that cannot be had again is merely shown less sharply.
            if let Ok(picture) = self.rounds.picture(round, size, outside) {
                self.painter.sharpen(picture);
            }
        }
    }
}

impl Steps for BugsScene {
    type Input = Input;

    fn step(&mut self, input: &Input, outside: &mut dyn Outside) {
        self.sharpen_if_ready(outside);
        let State { round, fade, eaten_fraction, .. } = self.colony.state();
        // No sooner, since the next picture takes as much memory as this one.
        if self.must_prepare && (fade > 0.0 || eaten_fraction > 0.97) {
            self.rounds.is_ready(round.wrapping_add(1), self.rounds.size, outside);
        }
        // Late in the fade, a pause for dividing it into cells cannot be seen.
        if self.must_prepare && fade > 0.95 {
            self.must_prepare = false;
            if let Err(error) = self.prepare_next_round(outside) {
                outside.warn(error.at("the last picture is used again"));
            }
        }
        self.colony.step(input);
        if self.colony.events().contains(&pixel_bugs::Event::RoundEnd) {
            self.must_prepare = self.restarts;
        }
    }
}

impl Scene for BugsScene {
    /// The colony keeps its cells through a resize: only the picture is scaled.
    fn resize(&mut self, view: View, outside: &mut dyn Outside) {
        (self.rounds.size, self.blurred_in) = (view.size(), Some(view));
        self.sharpen_if_ready(outside);
    }

    fn advance(&mut self) {
        self.painter.advance(&self.colony);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.colony, frame);
    }

    fn state(&self, _brief: bool) -> Json {
        json(self.colony.state())
    }

    fn events(&self, _brief: bool) -> Vec<Json> {
        self.colony.events().iter().map(json).collect()
    }

    fn hash(&self) -> u64 {
        self.colony.state_hash()
    }

    fn steering(&self) -> &[(&'static str, Option<u32>)] {
        &self.steering
    }
}
