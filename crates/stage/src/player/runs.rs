//! Starting runs, putting them aside and taking them up again.

use super::clock::Clock;
use super::playlist::Playlist;
use super::{Player, Role, Show};
use crate::outside::Outside;
use crate::{Content, Error, Event, Preferences, Run, SCENES, SceneInfo, Start, Values};

impl Player {
    /// Shows a scene: its run that was left, if there is one, and otherwise a new one.
    pub fn go_to(&mut self, scene: &'static SceneInfo, outside: &mut dyn Outside) {
        if scene.name != self.run.info().name && self.switch(scene, false, outside) {
            self.playlist.go_to(scene);
        }
    }

    /// Starts the scene on show afresh, with a new seed.
    pub fn new_seed(&mut self, outside: &mut dyn Outside) {
        self.switch(self.run.info(), false, outside);
    }

    /// Opens a dropped file in the scene that takes its kind.
    pub fn open(&mut self, content: Content, path: &str, outside: &mut dyn Outside) {
        let opener = SCENES.iter().find_map(|&scene| {
            Some((scene, scene.opens.iter().find(|opens| opens.0 == content)?.1))
        });
        let Some((scene, key)) = opener else { return };
        let before = self.show.preferences.values(scene);
        let values = self.show.preferences.values_mut(scene);
        let set = Values::find(&scene.settings(), key).and_then(|s| values.set(s, path));
        let seed = self.next_seed();
        if set.is_ok() && self.replace_run(Coming::New(scene, seed), false, outside) {
            self.playlist.go_to(scene);
        } else {
            *self.show.preferences.values_mut(scene) = before;
        }
    }

    /// The settings in force.
    pub fn preferences(&self) -> &Preferences {
        &self.show.preferences
    }

    /// Takes other settings. A new look shows at once, and a new rule starts the same seed again.
    pub fn prefer(&mut self, preferences: Preferences, outside: &mut dyn Outside) {
        let old = std::mem::replace(&mut self.show.preferences, preferences);
        let names = |it: &Preferences| Vec::from_iter(it.playlist.iter().map(|scene| scene.name));
        if names(&old) != names(&self.show.preferences) {
            self.playlist = Playlist::new(&self.show.preferences.playlist, &mut self.seeds);
            self.playlist.go_to(self.run.info());
        }
        self.clock = Clock::new(self.show.preferences.general().fps.unwrap_or(self.show.fps));
        self.begin_turn();
        self.follow_preferences(outside);
    }

    fn follow_preferences(&mut self, outside: &mut dyn Outside) {
        let (scene, seed) = (self.run.info(), self.run.start().seed);
        let mut values = self.show.preferences.values_in_edition(scene, Self::EDITION);
        scene.fill(&mut values);
        if values == self.run.start().values {
            return;
        }
        match self.run.restyle(values) {
            Ok(true) => {
                self.screen.hand_over(false);
                self.stale = true;
            }
            Ok(false) => _ = self.replace_run(Coming::New(scene, seed), false, outside),
            Err(error) => outside.warn(error),
        }
    }

    pub(super) fn next_scene(&mut self, dissolves: bool, outside: &mut dyn Outside) {
        let next = self.playlist.next();
        self.switch(next, dissolves, outside);
    }

    fn next_seed(&mut self) -> u64 {
        self.seeds.next_u64() % Self::SEEDS
    }

    fn switch(
        &mut self,
        scene: &'static SceneInfo,
        dissolves: bool,
        outside: &mut dyn Outside,
    ) -> bool {
        let Some(place) = self.left.iter().position(|run| run.info().name == scene.name) else {
            let seed = self.next_seed();
            return self.replace_run(Coming::New(scene, seed), dissolves, outside);
        };
        let switched = self.replace_run(Coming::Left(place), dissolves, outside);
        if switched {
            self.run.move_to(self.show.view, outside);
            // It has yet to hear of keys that came up, and of a new size.
            self.settle(outside);
            self.follow_preferences(outside);
        }
        switched
    }

    /// If the run cannot start, the user is told and the present one goes on.
    fn replace_run(&mut self, coming: Coming, dissolves: bool, outside: &mut dyn Outside) -> bool {
        self.screen.hand_over(dissolves);
        self.stale = true;
        let replaced = self.run.finish(outside).and_then(|()| self.bring(coming, outside));
        self.begin_turn();
        replaced.map_err(|error| outside.warn(error)).is_ok()
    }

    fn bring(&mut self, coming: Coming, outside: &mut dyn Outside) -> Result<(), Error> {
        let present = self.run.info().name;
        // Nobody comes back to a saver's scene, and its memory counts.
        let keeps = self.show.role == Role::Viewer
            && !matches!(coming, Coming::New(scene, _) if scene.name == present);
        if keeps {
            outside.leave_run(present);
        }
        let run = match coming {
            Coming::Left(place) => {
                outside.resume_run(self.left[place].info().name);
                Ok(self.left.remove(place))
            }
            Coming::New(scene, seed) => Self::begin(&self.show, scene, seed, outside),
        };
        if keeps && run.is_err() {
            outside.resume_run(present);
        }
        let mut old = std::mem::replace(&mut self.run, run?);
        self.left.retain(|run| run.info().name != self.run.info().name);
        let releases = std::mem::take(&mut self.releases);
        if keeps {
            releases.into_iter().for_each(|event| old.feed(event));
            self.left.push(old);
        }
        Ok(())
    }

    /// Starts a run. A saver has nobody to tell, so it falls back on the edition's defaults.
    pub(super) fn begin(
        show: &Show,
        scene: &'static SceneInfo,
        seed: u64,
        outside: &mut dyn Outside,
    ) -> Result<Run, Error> {
        let start = |values| Start { seed, view: show.view, values };
        let chosen = show.preferences.values_in_edition(scene, Self::EDITION);
        let mut defaults = Values::default();
        defaults.set_edition(chosen.edition());
        match Run::new(scene, start(chosen), show.record, outside) {
            Err(error) if show.role == Role::Saver => {
                outside.warn(error);
                Run::new(scene, start(defaults), show.record, outside)
            }
            run => run,
        }
    }

    /// Hands the run an event, and notes what is held down in it.
    pub(super) fn feed(&mut self, event: Event) {
        let release = match &event {
            Event::KeyDown(key) => Some(Event::KeyUp(key.clone())),
            Event::PointerDown => Some(Event::PointerUp),
            _ => None,
        };
        self.releases.retain(|held| *held != event && Some(held) != release.as_ref());
        self.releases.extend(release);
        self.run.feed(event);
    }

    /// Takes a step, if events are waiting for one.
    pub(super) fn settle(&mut self, outside: &mut dyn Outside) {
        if self.run.has_waiting() {
            self.run.step(outside);
            self.run.advance();
        }
    }
}

/// The run that is to be shown next.
#[derive(Clone, Copy)]
enum Coming {
    /// One of this scene, with this seed.
    New(&'static SceneInfo, u64),
    /// The one at this place among those that were left.
    Left(usize),
}
