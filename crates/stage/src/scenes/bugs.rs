//! Hungry Bugs: picks each round's picture, and fits the colony to it.

use std::sync::Arc;

use pixel_bugs::{After, Colony, Config, Input, State};
use raster::{Frame, Image, View};
use render::Painter;
use render::bugs::{BUILT_IN, BugsPainter, DividedPicture, Looks, built_in, meadow};
use sim_kit::settings::{Settings, Source};

use crate::outside::{Fit, Order, Outside, WantedPicture};
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::values::chosen_by_scene;
use crate::{Content, Error, Event, Json, Scene, SceneInfo, Setting, Start, Values};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "bugs",
    title: "Hungry Bugs",
    about: "Fireflies eat a picture, breed and starve, and let in the night behind it.",
    poster: (1, 1500),
    rules: Colony::RULES_REVISION,
    keys: &[],
    opens: &[(Content::Picture, "picture")],
    editor: None,
    presets: &[("evolution", EVOLUTION)],
    own_settings: || {
        let rules =
            chosen_by_scene(Config::describe(), &["sustenance", "reproduction", "max_bugs"]);
        [PictureSettings::describe(), rules, Looks::describe()].concat()
    },
    start: |start, outside| Ok(stepper(BugsScene::new(start, outside)?)),
};

/// The settings of [`Config::evolution`] that matter to it, and cells to suit them.
#[rustfmt::skip]
const EVOLUTION: &[(&str, &str)] = &[
    ("sustenance", "20"), ("reproduction", "4000"), ("max_bugs", "400"), ("start_bugs", "60"),
    ("scouts", "0"), ("speed", "0.3"), ("seeding", "on_food"), ("cull", "false"), ("regrow", "14"),
    ("garden", "16"), ("heredity", "true"), ("mutation", "0.9"), ("across", "240"), ("show_bugs", "true"),
];
/// Bugs run from the pointer for this many ticks after it has moved.
const SCARE_TICKS: u32 = 30;

sim_kit::choices! {
    /// A set of values for the settings that are not chosen.
    enum Preset {
        /// Bugs eat a picture, round after round.
        Rounds = "rounds",
        /// An endless meadow, in which they evolve.
        Evolution = "evolution",
    }
}

sim_kit::settings! {
    /// What is eaten.
    struct PictureSettings {
        /// Bugs that eat a picture, or an endless world where they evolve; any setting that is chosen overrides it.
        #[label("Kind of world", first)]
        preset: Preset = Preset::Rounds;
        /// A picture, or a folder to go through; automatic is the desktop in a saver, else a built-in one.
        #[label("Picture or folder", first)]
        picture: Option<Source> = None, BUILT_IN;
        /// The order of a folder's pictures: shuffled, by name as in a file manager, or by character code.
        #[label("Order of pictures")]
        order: Order = Order::Bytes => { Original: Order::Name, Modern: Order::Shuffle };
        /// Whether a picture covers the screen or shows whole; automatic is whole if their shapes are far apart.
        #[label("Fit to the screen")]
        fit: Option<Fit> = Some(Fit::Cover) => { Modern: None };
        /// The pixels along one cell's side; automatic keeps bugs visible on large screens.
        #[label("Size of a cell" in "px")]
        cell: Option<u32> = None, 1..=256;
        /// About how many cells the longer side has, if cell is automatic.
        #[label("Cells across")]
        across: Option<u32> = None, 16..=16_384 => { Original: Some(640), Modern: Some(160) };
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
            _ if self.settings.preset == Preset::Evolution && self.settings.picture.is_none() => {
                meadow(size)
            }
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
    view: View,
    /// `None` in a run that ignores it.
    pointer: Option<Pointer>,
}

#[derive(Default)]
struct Pointer {
    at: [f32; 2],
    /// The ticks for which bugs will still run from it.
    scares_for: u32,
    /// Whether its button is down, and whether it has been since the last tick.
    is_down: bool,
    was_down: bool,
}

/// What [`Scene::steering`] says of a round with this config.
fn steering(config: &Config, values: &Values) -> Vec<(&'static str, Option<u32>)> {
    let suited = [
        ("sustenance", Some(config.sustenance)),
        ("reproduction", Some(config.reproduction)),
        ("max_bugs", Some(config.max_bugs)),
    ];
    let suited = suited.into_iter().filter(|(key, _)| values.get(key) == Some("auto"));
    let is_steered = config.speed.is_none() && config.regrow == 0.0;
    suited.chain(is_steered.then_some(("speed", None))).collect()
}

impl BugsScene {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let settings: PictureSettings = start.values.read()?;
        let wants_desktop = settings.picture.is_none() && settings.preset == Preset::Rounds;
        let desktop = wants_desktop.then(|| outside.desktop()).flatten().map(Arc::new);
        let (values, seed) = (start.values.clone(), start.seed);
        let (size, coarse) = (start.view.size(), start.view.is_coarse());
        let rounds = Rounds { settings, values, seed, size, coarse, desktop };
        let (config, divided) = rounds.prepare(0, outside)?;
        let restarts = config.after == After::Restart;
        let colony = Colony::new(&config, seed)?;
        let painter = BugsPainter::with_picture(&start.values.read()?, &colony, seed, divided);
        let steering = steering(&config, &start.values);
        let (view, pointer) = (start.view, config.pointer.then(Pointer::default));
        Ok(Self {
            rounds,
            colony,
            painter,
            must_prepare: restarts,
            restarts,
            blurred_in: None,
            steering,
            view,
            pointer,
        })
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

    fn take_input(&mut self) -> Input {
        let mut input = Input::default();
        if let Some(pointer) = &mut self.pointer {
            let cell = self.painter.cell_at(self.view, pointer.at);
            input.scare = (pointer.scares_for > 0 || pointer.was_down).then_some(cell);
            input.brush = std::mem::replace(&mut pointer.was_down, pointer.is_down).then_some(cell);
            pointer.scares_for = pointer.scares_for.saturating_sub(1);
        }
        input
    }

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
            (self.must_prepare, self.blurred_in) = (self.restarts, Some(self.view));
        }
    }
}

impl Scene for BugsScene {
    fn handle(&mut self, event: &Event) {
        let Some(pointer) = &mut self.pointer else { return };
        match *event {
            Event::PointerMove(x, y) => (pointer.at, pointer.scares_for) = ([x, y], SCARE_TICKS),
            Event::PointerDown => (pointer.is_down, pointer.was_down) = (true, true),
            Event::PointerUp => pointer.is_down = false,
            _ => {}
        }
    }

    fn uses_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    /// The colony keeps its cells through a resize: only the picture is scaled.
    fn resize(&mut self, view: View, outside: &mut dyn Outside) {
        self.rounds.size = view.size();
        self.rescale(view, outside);
    }

    fn rescale(&mut self, view: View, outside: &mut dyn Outside) {
        (self.view, self.blurred_in) = (view, Some(view));
        self.sharpen_if_ready(outside);
    }

    fn is_shaped_by_frame(&self) -> bool {
        true
    }

    fn advance(&mut self) {
        self.painter.advance(&self.colony);
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.colony, frame);
    }

    fn looks(&self) -> Vec<Setting> {
        Looks::describe()
    }

    fn restyle(&mut self, values: &Values, _: u64, _: View) -> Result<(), Error> {
        self.painter.set_looks(&values.read()?, &self.colony);
        Ok(())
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

#[test]
fn the_preset_is_the_librarys_evolution() {
    let mut config = Config::default();
    for setting in Config::describe() {
        let text = EVOLUTION.iter().find(|it| it.0 == setting.key).map(|it| it.1);
        text.into_iter().for_each(|text| config.set(setting.key, text).unwrap());
    }
    assert_eq!(format!("{config:?}"), format!("{:?}", Config::evolution()));
}
