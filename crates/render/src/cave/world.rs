//! The picture of one moment in the cave, without the words over it.

use std::sync::{Mutex, OnceLock, PoisonError};

use cave_walk::{Event, State};
use glam::Vec3;
use raster::Image;
use raster::three_d::{Air, Eye, Mesh, PointLight, Rasterizer};

use super::assets::Assets;
use super::bats::Bats;
use super::gems::{self, Burst};
use super::material::Material;
use super::people::People;
use super::scene::Scene;
use super::scenery::Scenery;
use super::{ends, spider};
use crate::Look;
use crate::cycle::{turning, wave};

/// The original look's fog is black, so it ends not far beyond the last lamp that is on.
const PERIOD_FAR: f32 = 22.0;
/// More than a generated cave shows at once.
const USUAL_TRIANGLES: usize = 24_000;

pub(super) struct World {
    look: Look,
    /// The materials of a loaded tunnel.
    pub(super) model: Option<Vec<Material>>,
    /// These two are made when first drawn, since a run may need no picture.
    assets: OnceLock<Assets>,
    scenery: Mutex<Option<Scenery>>,
    people: People,
    bats: Bats,
    burst: Option<Burst>,
}

/// The memory that drawing works in.
pub(super) struct Scratch {
    raster: Rasterizer,
    order: Vec<(u32, usize)>,
    body: Mesh,
}

impl Scratch {
    pub(super) fn new() -> Self {
        let body = Mesh { vertices: Vec::with_capacity(1024), triangles: Vec::with_capacity(2048) };
        Self {
            raster: Rasterizer::with_room_for(USUAL_TRIANGLES),
            order: Vec::with_capacity(512),
            body,
        }
    }
}

impl World {
    pub(super) fn new(look: Look, model: Option<Vec<Material>>) -> Self {
        let (assets, scenery, people, bats) = Default::default();
        Self { look, model, assets, scenery, people, bats, burst: None }
    }

    pub(super) fn advance(&mut self, state: &State, events: &[Event]) {
        if events.contains(&Event::NewGame) {
            self.people = People::default();
        }
        self.burst = events.iter().rev().find_map(|event| burst(event, state)).or(self.burst);
        self.people.advance(state, events);
        self.bats.advance(state);
    }

    /// Frees the tunnel's memory for the next one.
    pub(super) fn forget_scenery(&mut self) {
        self.scenery = Mutex::default();
    }

    /// Draws on every pixel of an image.
    pub(super) fn draw(
        &self,
        state: &State,
        is_coarse: bool,
        scratch: &mut Scratch,
        image: &mut Image,
    ) {
        let (look, Scratch { raster, order, body }) = (self.look, scratch);
        let assets = self.assets.get_or_init(|| Assets::new(self.model.as_deref(), look));
        let mut kept = self.scenery.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|scenery| !scenery.fits(state));
        let scenery = kept.get_or_insert_with(|| Scenery::new(state, assets));

        let Scenery { palette, roominess, .. } = *scenery;
        let eye = eye(state, image.size(), is_coarse);
        let air = match look {
            Look::Original => Air { far: PERIOD_FAR, wrap: 0.15, ..Air::default() },
            Look::Modern => Air {
                // In a coarse frame, what lies far off would be a few pixels that cost many triangles.
                far: (30.0 + 18.0 * roominess) * if is_coarse { 0.72 } else { 1.0 },
                fog: palette.fog,
                horizon: palette.horizon,
                wrap: 0.3,
                shoulder: 0.25,
                is_soft: true,
                ripple_phase: turning(state.tick, 480),
            },
        };
        raster.begin(&eye, &air, image.size());
        let (tick, waters) = (state.tick, scenery.waters());
        let scene =
            &mut Scene { raster, look, palette, eye: eye.position, tick, roominess, waters };
        let light = self.people.draw(scene, state, assets.android.as_ref(), body);
        for monster in state.monsters {
            spider::draw(scene, monster, body, light);
        }
        if let Some(index) = state.monster_in_reach.filter(|_| !state.autopilot) {
            let radius = 1.0 + 0.05 * wave(tick, 30, 0.0);
            scene.ring(
                Vec3::from(state.monsters[index].position) + Vec3::Y * 0.1,
                radius,
                Vec3::splat(0.7),
            );
        }
        gems::draw(scene, state, &assets.gem, if is_coarse { 1.6 } else { 1.0 });
        self.burst.iter().for_each(|burst| burst.draw(scene));
        scenery.draw(scene, state, order);
        match look {
            Look::Modern => self.bats.draw(scene, state, body),
            Look::Original => {
                // A faint light from the camera keeps the hero readable between lamps.
                let colour = Vec3::new(0.6, 0.56, 0.56) * if is_coarse { 1.7 } else { 1.0 };
                let position = eye.position + Vec3::Y * 0.15;
                raster.add_light(&PointLight { position, colour, falloff: 0.02, range: 8.0 });
            }
        }
        raster.draw(&assets.textures, image);
    }
}

/// The sparks that an event sets off.
fn burst(event: &Event, state: &State) -> Option<Burst> {
    let centre = match *event {
        Event::Gem { gem, .. } => state.gems[gem].position.into(),
        Event::Rescued => Vec3::from(state.alice.position) + Vec3::Y * 1.5,
        _ => return None,
    };
    Some(Burst { centre, tick: state.tick })
}

fn eye(state: &State, [width, height]: [u32; 2], is_coarse: bool) -> Eye {
    let shake = Vec3::new(wave(state.tick, 7, 0.0), wave(state.tick, 5, 1.0), 0.0) * 0.004;
    // A coarse frame is zoomed in, and so must look lower to keep the feet in.
    let (zoom, droop) = if is_coarse { (1.3, 0.15) } else { (1.0, 0.07) };
    let (width, height) = (width as f32, height as f32);
    // An upright frame has the roof to show, and no need of more floor.
    let droop = droop - 0.2 * (height / width - 1.0).clamp(0.0, 1.0);
    let gaze = Vec3::from(state.camera.gaze) + shake * ends::tremor(state) - Vec3::Y * droop;
    let focal_length = (0.88 * height).min(1.2 * width).max(0.25 * width.max(height));
    Eye {
        position: state.camera.position.into(),
        gaze: gaze.normalize(),
        focal_length: zoom * focal_length,
    }
}
