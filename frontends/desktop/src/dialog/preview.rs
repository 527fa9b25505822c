//! The little picture of what the settings do.

use std::time::{Duration, Instant};

use host::{Error, Launch, SceneOptions, Session};
use raster::{Image, Rect, View, colour};
use stage::Role;
use stage::{SceneInfo, Values};

/// While a slider is being dragged, the scene starts afresh only when it pauses for this long.
const RESTART_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, PartialEq)]
struct PreviewedScene {
    scene: &'static str,
    values: Values,
    view: View,
}

/// A scene that starts afresh whenever its settings change.
pub(super) struct Preview {
    launch: Launch,
    previewed: Option<PreviewedScene>,
    restarts_at: Option<Instant>,
    session: Option<Session>,
    /// The last one that was ready in time.
    picture: Image,
    /// Such as a picture that cannot be read.
    pub problem: Option<Error>,
}

impl Preview {
    pub(super) fn new() -> Result<Self, Error> {
        let mut launch = Launch::new(&SceneOptions::default(), Role::Saver)?;
        // With one seed throughout, what changes in the picture is what the user changed.
        (launch.seed, launch.muted) = (Some(host::program::fresh_seed()), true);
        Ok(Self {
            launch,
            previewed: None,
            restarts_at: None,
            session: None,
            picture: Image::new(1, 1),
            problem: None,
        })
    }

    /// Draws a scene with these values, in part of an image.
    pub(super) fn draw(
        &mut self,
        scene: &'static SceneInfo,
        values: Values,
        on: &mut Image,
        area: Rect,
    ) {
        let (now, area) = (Instant::now(), area.intersect(on.bounds()));
        let view = View::new(area.width(), area.height(), Role::Saver.quality());
        let previewed = Some(PreviewedScene { scene: scene.name, values: values.clone(), view });
        if self.previewed != previewed {
            let is_same_scene = self.previewed.as_ref().is_some_and(|old| old.scene == scene.name);
            self.restarts_at = Some(if is_same_scene { now + RESTART_DELAY } else { now });
            self.previewed = previewed;
        }
        if self.restarts_at.take_if(|time| now >= *time).is_some() {
            self.launch.preferences.playlist = vec![scene];
            *self.launch.preferences.values_mut(scene) = values;
            let started = self.launch.start(view, 10, None);
            (self.problem, self.session) = (started.as_ref().err().cloned(), started.ok());
        }
        on.fill(area, colour::BLACK);
        let Some(session) = &mut self.session else { return };
        let failure = session.catch_up(now).and_then(|_| session.finish().err());
        self.problem = self.problem.take().or(failure).or(session.take_warnings().pop());
        if let Some(frame) = session.draw() {
            self.picture.clone_from(&frame.image);
        }
        for (y, from) in area.rows().zip(0..self.picture.height() as usize) {
            let row = on.row_mut(y)[area.columns()].iter_mut();
            row.zip(self.picture.row(from)).for_each(|(pixel, &shown)| *pixel = shown);
        }
    }
}
