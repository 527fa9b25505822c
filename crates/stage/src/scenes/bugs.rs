//! Hungry Bugs: picks each round's picture, and fits the colony to it.

use std::sync::Arc;

use pixel_bugs::{After, Colony, Config, Input};
use render::bugs::{BUILT_IN, Looks, Meal, Painter};
use render::{Frame, Image, View};
use sim_kit::settings::{Settings, Source};

use crate::outside::Outside;
use crate::scene::json;
use crate::values::chosen_by_scene;
use crate::{Content, Error, Event, Json, Scene, SceneInfo, Start, Values};

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "bugs",
    title: "Hungry Bugs",
    about: "Bugs eat the picture on the screen, breed and starve, until it is black.",
    rules: Colony::RULES_REVISION,
    keys: &[],
    opens: &[(Content::Picture, "picture")],
    editor: None,
    settings: || {
        let rules =
            chosen_by_scene(Config::describe(), &["sustenance", "reproduction", "max_bugs"]);
        [Menu::describe(), rules, Looks::describe()].concat()
    },
    start: |start, outside| Ok(Box::new(Bugs::new(start, outside)?)),
};

sim_kit::settings! {
    /// What is eaten.
    struct Menu {
        /// A picture, or a folder to go through; automatic is the desktop in a saver, else a built-in one.
        picture: Option<Source> = None, BUILT_IN;
        /// The pixels along one cell's side; automatic keeps bugs visible on large screens.
        cell: Option<u32> = None, 1..=256;
    }
}

/// Where rounds come from.
struct Kitchen {
    menu: Menu,
    values: Values,
    seed: u64,
    view: View,
    desktop: Option<Arc<Image>>,
}

impl Kitchen {
    fn picture(
        &self,
        round: u32,
        size: [u32; 2],
        outside: &mut dyn Outside,
    ) -> Result<Arc<Image>, Error> {
        let seed = self.seed.wrapping_add(round.into());
        let view = self.view.resized(size[0], size[1]);
        let image = match (&self.menu.picture, &self.desktop) {
            (Some(Source(name)), _) => match BUILT_IN.iter().position(|known| known == name) {
                Some(index) => render::bugs::built_in(index, seed, view),
                None => outside.picture(name, round, size)?,
            },
            (None, Some(desktop)) if [desktop.width(), desktop.height()] == size => {
                return Ok(desktop.clone());
            }
            (None, Some(desktop)) => desktop.cover(size[0], size[1]),
            (None, None) => {
                render::bugs::built_in((seed % BUILT_IN.len() as u64) as usize, seed, view)
            }
        };
        Ok(Arc::new(image))
    }

    fn prepare(&self, round: u32, outside: &mut dyn Outside) -> Result<(Config, Meal), Error> {
        let picture = self.picture(round, [self.view.width, self.view.height], outside)?;
        let meal = Meal::new(picture, self.menu.cell);
        let mut config: Config = self.values.read()?;
        config.picture = meal.cells()?;
        config.suit_picture();
        self.values.apply(&mut config)?;
        Ok((config, meal))
    }
}

struct Bugs {
    kitchen: Kitchen,
    colony: Colony,
    painter: Painter,
    /// Whether a round follows this one, and has yet to be prepared.
    awaits_order: bool,
    restarts: bool,
}

impl Bugs {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let menu: Menu = start.values.read()?;
        let desktop = menu.picture.is_none().then(|| outside.desktop()).flatten().map(Arc::new);
        let (values, seed, view) = (start.values.clone(), start.seed, start.view);
        let kitchen = Kitchen { menu, values, seed, view, desktop };
        let (config, meal) = kitchen.prepare(0, outside)?;
        let restarts = config.after == After::Restart;
        let painter = Painter::new(start.values.read()?, meal);
        let colony = Colony::new(&config, seed)?;
        Ok(Self { kitchen, colony, painter, awaits_order: restarts, restarts })
    }

    fn order_next_round(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        let round = self.colony.state().round.wrapping_add(1);
        let (config, meal) = self.kitchen.prepare(round, outside)?;
        self.colony.set_next_round(&config)?;
        self.painter.set_next_meal(round, meal);
        Ok(())
    }
}

impl Scene for Bugs {
    /// The colony keeps its cells through a resize: only the picture is scaled.
    fn handle(&mut self, event: &Event, outside: &mut dyn Outside) {
        let &Event::Resize(width, height) = event else { return };
        self.kitchen.view = self.kitchen.view.resized(width, height);
        // A picture that cannot be had again is merely shown less sharply.
        if let Some(size) = self.painter.sharper_size(self.kitchen.view)
            && let Ok(picture) = self.kitchen.picture(self.colony.state().round, size, outside)
        {
            self.painter.sharpen(picture);
        }
    }

    fn step(&mut self, outside: &mut dyn Outside) {
        // Late in the fade, the pause for decoding cannot be seen.
        if self.awaits_order && self.colony.state().fade > 0.95 {
            self.awaits_order = false;
            if let Err(error) = self.order_next_round(outside) {
                outside.warn(error.at("the last picture is used again"));
            }
        }
        self.colony.step(&Input::default());
        if self.colony.events().contains(&pixel_bugs::Event::RoundEnd) {
            self.awaits_order = self.restarts;
        }
    }

    fn advance(&mut self) {
        self.painter.advance(&self.colony.state());
    }

    fn draw(&self, frame: &mut Frame) {
        self.painter.draw(&self.colony.state(), frame);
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
}
