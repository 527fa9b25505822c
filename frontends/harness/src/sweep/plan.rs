//! Which runs a sweep is made of.

use std::path::Path;

use formats::size;
use host::{Error, Machine, SceneOptions, settings_file};
use raster::View;
use stage::outside::Outside;
use stage::{
    Edition, General, Kind, Preferences, Run, SceneInfo, Setting, Settings, Start, Values,
};

use super::lists::{self, MOST};
use crate::cli::{SweepOptions, USUAL_SIZE};
use crate::drive;

/// A setting, and the values that it takes in their standard spelling.
pub(super) struct Varied {
    pub(super) setting: Setting,
    pub(super) values: Vec<String>,
}

pub(super) struct Plan {
    pub(super) scene: &'static SceneInfo,
    pub(super) varied: Vec<Varied>,
    pub(super) seeds: Vec<u64>,
    /// The ticks from one row to the next.
    pub(super) every: u64,
    pub(super) rows_a_run: u64,
    preferences: Preferences,
    view: View,
}

impl Plan {
    pub(super) fn new(options: &SweepOptions, machine: &mut Machine) -> Result<Self, Error> {
        let (scene, preferences) = drive::choose(&scene_options(options), machine)?;
        let (ticks, every) = (options.ticks, options.every.unwrap_or(options.ticks));
        if ticks == 0 {
            return Err(Error::input("--ticks: rows come after the start, so it takes at least 1"));
        } else if every > ticks {
            return Err(Error::input(format!("--every {every} is more than --ticks {ticks}")));
        } else if ticks % every != 0 {
            let last = ticks - ticks % every;
            machine.warn(Error::input(format!(
                "--ticks is no multiple of --every, so each run's last row is at tick {last}"
            )));
        }
        let mut plan = Self {
            scene,
            varied: Vec::new(),
            seeds: lists::seeds(&options.seeds).map_err(|error| error.at("--seeds"))?,
            every,
            rows_a_run: ticks / every,
            preferences,
            view: size::view(options.size.unwrap_or(USUAL_SIZE), false),
        };
        for typed in &options.vary {
            plan.vary(typed, &options.set, machine).map_err(|error| error.at("--vary"))?;
        }
        Ok(plan)
    }

    fn vary(&mut self, typed: &str, set: &[String], machine: &mut Machine) -> Result<(), Error> {
        let (key, list) = typed.split_once('=').ok_or_else(|| {
            Error::input(format!("expected KEY=A,B,C or KEY=FROM..TO:STEP, but got {typed:?}"))
        })?;
        let setting = self.setting(key)?;
        let key = setting.key;
        let mut fixed = set.iter().filter_map(|pair| self.setting(pair.split_once('=')?.0).ok());
        if fixed.any(|fixed| fixed.key == key) {
            return Err(Error::input(format!("{key} is also given by --set; leave one out")));
        } else if self.keys().any(|other| other == key) {
            return Err(Error::input(format!("{key} is varied twice; give it one list")));
        }
        let are_numbers = matches!(setting.kind, Kind::Whole { .. } | Kind::Number { .. });
        let (mut values, mut checked) = (Vec::new(), Values::default());
        for text in lists::values(list, are_numbers).map_err(|error| error.at(key))? {
            settings_file::set(&mut checked, &setting, &text, Path::new(""))?;
            formats::settings::doubt(&setting, &text).into_iter().for_each(|it| machine.warn(it));
            values.extend(checked.get(key).map(String::from));
        }
        lists::check_distinct(&values).map_err(|error| error.at(key))?;
        if self.combinations().saturating_mul(values.len()) > MOST {
            return Err(Error::input(format!("a sweep has at most {MOST} combinations")));
        }
        self.varied.push(Varied { setting, values });
        Ok(())
    }

    /// The scene's setting that a typed key means.
    fn setting(&self, typed: &str) -> Result<Setting, Error> {
        let name = self.scene.name;
        let own = typed.split_once('.').filter(|it| it.0.trim().eq_ignore_ascii_case(name));
        let found = Values::find(&self.scene.settings(), own.map_or(typed, |it| it.1)).cloned();
        found.map_err(|error| {
            if ["seed", "seeds"].contains(&&*typed.trim().to_lowercase()) {
                Error::input("seeds have an option of their own, as in --seeds 1..30")
            } else if typed.contains('.') && own.is_none()
                || Values::find(&General::describe(), typed).is_ok()
            {
                Error::input(format!("{typed} changes nothing in a run of {name}"))
            } else {
                error.at(name)
            }
        })
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.varied.iter().map(|varied| varied.setting.key)
    }

    pub(super) fn combinations(&self) -> usize {
        self.varied.iter().map(|varied| varied.values.len()).product()
    }

    pub(super) fn runs(&self) -> u64 {
        self.combinations() as u64 * self.seeds.len() as u64
    }

    /// A run's combination and seed. Every combination has one seed before any has the next, so
    /// that a sweep that is stopped leaves an even sample.
    pub(super) fn place(&self, run: u64) -> (usize, u64) {
        let combinations = self.combinations() as u64;
        ((run % combinations) as usize, self.seeds[(run / combinations) as usize])
    }

    /// Each varied setting with its value in a combination. The last changes fastest.
    pub(super) fn choices(&self, combination: usize) -> impl Iterator<Item = (&Setting, &str)> {
        let mut stride = self.combinations();
        self.varied.iter().map(move |Varied { setting, values }| {
            stride /= values.len();
            (setting, &*values[combination / stride % values.len()])
        })
    }

    /// All that is chosen for the runs of a combination.
    pub(super) fn values(&self, combination: usize) -> Result<Values, Error> {
        let mut preferences = self.preferences.clone();
        for (setting, value) in self.choices(combination) {
            preferences.values_mut(self.scene).set(setting, value)?;
        }
        Ok(preferences.values_in_edition(self.scene, Edition::Standard))
    }

    pub(super) fn start(&self, run: u64, machine: &mut Machine) -> Result<Run, Error> {
        let (combination, seed) = self.place(run);
        let start = Start { seed, view: self.view, values: self.values(combination)? };
        Run::new(self.scene, start, false, machine).map_err(|error| {
            let choices = self.choices(combination).map(|it| format!("{}={}, ", it.0.key, it.1));
            error.at(format!("with {}seed {seed}", choices.collect::<String>()))
        })
    }
}

/// The options that a sweep shares with a run.
pub(super) fn scene_options(options: &SweepOptions) -> SceneOptions {
    let SweepOptions { scene, set, config, .. } = options;
    let (scene, set, config) = (scene.clone(), set.clone(), config.clone());
    SceneOptions { scene, set, config, ..SceneOptions::default() }
}
