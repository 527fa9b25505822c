use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use cave_walk::{Cave, Event, Phase, State};
use glam::Vec3;
use raster::colour::{BLACK, Weight, hex};
use raster::three_d::{Air, Eye, PointLight, Rasterizer};
use raster::{Frame, Image, Quality, Scaler, View};
use sim_kit::math;

use super::assets::Assets;
use super::gems::{self, Burst};
use super::looks::Looks;
use super::material::Material;
use super::overlay::Overlay;
use super::people::People;
use super::scenery::Scenery;
use super::{ends, textures};
use crate::cycle::wave;
use crate::period_screen::{PeriodScreen, period_pixel};
use crate::{Drawable, Look, Painter};

const AIR: Air = Air { far: 32.0, fog: Vec3::new(0.028, 0.045, 0.085), wrap: 0.3, shoulder: 0.25 };
/// Its fog is black, so it ends not far beyond the last lamp that is on.
const PERIOD_AIR: Air = Air { far: 22.0, fog: Vec3::ZERO, wrap: 0.15, shoulder: 0.0 };
/// The lines of the original look's screen: in a window, and where power counts.
const PERIOD_LINES: u32 = 400;
const FEWER_PERIOD_LINES: u32 = 300;
/// In a coarse frame, what lies further off would be a few pixels that cost many triangles.
const COARSE_FAR: f32 = 22.0;
/// The most pixels that automatic detail draws short of full quality, and at medium.
const HIGH_PIXELS: f32 = 1920.0 * 1080.0;
const MEDIUM_PIXELS: f32 = 960.0 * 540.0;
/// A coarse frame of up to this many pixels is drawn twice as large, and averaged.
const SMOOTHED_PIXELS: u32 = 8000;
/// More than a generated cave shows at once.
const USUAL_TRIANGLES: usize = 24_000;

/// Draws the cave. The camera never rests, so every frame is drawn whole.
pub struct CavePainter {
    looks: Looks,
    /// The materials of a loaded tunnel.
    model: Option<Vec<Material>>,
    /// These two are made when first drawn, since a run may need no picture.
    assets: OnceLock<Assets>,
    scenery: Mutex<Option<Scenery>>,
    /// The game that `people` and `overlay` have followed.
    game: u32,
    people: People,
    overlay: Overlay,
    burst: Option<Burst>,
}

/// A frame's buffers.
struct Memo {
    scene: Rasterizer,
    target: Target,
    order: Vec<(u32, usize)>,
    line: String,
}

/// Where the scene is drawn.
enum Target {
    Frame,
    /// On an image of another size, which is scaled smoothly.
    Draft(Image, Scaler),
    Period(PeriodScreen),
}

impl Target {
    fn new(view: View, &Looks { look, detail }: &Looks) -> Self {
        if look == Look::Original {
            let lines =
                if view.quality > Quality::Medium { PERIOD_LINES } else { FEWER_PERIOD_LINES };
            let pixel = detail.map_or(period_pixel(view, lines), |it| math::round(1.0 / it) as u32);
            return if pixel > 1 {
                Self::Period(PeriodScreen::new(view, pixel))
            } else {
                Self::Frame
            };
        }
        let (full, detail) = (view.size(), detail.unwrap_or_else(|| automatic_detail(view)));
        let size = full.map(|side| ((side as f32 * detail + 0.5) as u32).clamp(1, View::MAX_SIDE));
        if size == full {
            return Self::Frame;
        }
        Self::Draft(Image::new(size[0], size[1]), Scaler::bilinear(size, full))
    }
}

impl Memo {
    fn new(view: View, looks: &Looks) -> Self {
        let target = Target::new(view, looks);
        let scene = Rasterizer::with_room_for(USUAL_TRIANGLES);
        Self { scene, target, order: Vec::with_capacity(256), line: String::with_capacity(32) }
    }
}

impl CavePainter {
    /// A painter of a model with these materials, or with `None` of generated caves.
    pub fn with_materials(looks: &Looks, model: Option<Vec<Material>>) -> Self {
        let (assets, scenery, game, people, overlay) = Default::default();
        Self { looks: looks.clone(), model, assets, scenery, game, people, overlay, burst: None }
    }

    /// The materials that the tunnel's mesh refers to by number.
    pub fn materials(&self) -> Vec<Material> {
        self.model.clone().unwrap_or_else(textures::cave_materials)
    }

    fn scenery(&self) -> MutexGuard<'_, Option<Scenery>> {
        self.scenery.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws all but the overlay, on every pixel of an image.
    fn draw_scene(
        &self,
        state: &State,
        coarse: bool,
        scene: &mut Rasterizer,
        order: &mut Vec<(u32, usize)>,
        image: &mut Image,
    ) {
        let assets =
            self.assets.get_or_init(|| Assets::new(self.model.as_deref(), self.looks.look));
        let tremor = ends::tremor(state);
        let air = if self.looks.look == Look::Original { PERIOD_AIR } else { AIR };
        let air = if coarse { Air { far: COARSE_FAR, ..air } } else { air };
        scene.begin(&eye(state, tremor, image.size(), coarse), &air, image.size());
        let darkness = darkness(state);
        if darkness < 1.0 {
            self.compose(scene, state, assets, coarse, order);
        }
        scene.draw(&assets.textures, image);
        let darkness = Weight::of(darkness);
        if darkness > Weight::NONE {
            image.tint(image.bounds(), BLACK, darkness);
        }
    }

    fn compose(
        &self,
        scene: &mut Rasterizer,
        state: &State,
        assets: &Assets,
        coarse: bool,
        order: &mut Vec<(u32, usize)>,
    ) {
        self.people.draw(scene, state, assets);
        for monster in state.monsters {
            assets.spider.draw(scene, monster, state.tick);
        }
        gems::draw(scene, state, &assets.gem, if coarse { 1.6 } else { 1.0 });
        if let Some(burst) = &self.burst {
            burst.draw(scene, state.tick);
        }
        let mut kept = self.scenery();
        kept.take_if(|scenery| !scenery.fits(state));
        let scenery = kept.get_or_insert_with(|| Scenery::new(state, assets));
        scenery.draw(scene, state, order);

        // A faint light from the camera keeps the hero readable between lamps.
        let position = Vec3::from(state.camera.position) + Vec3::Y * 0.15;
        let colour = Vec3::new(0.6, 0.56, 0.56) * if coarse { 1.7 } else { 1.0 };
        scene.add_light(&PointLight { position, colour, falloff: 0.02, range: 8.0 });
    }
}

impl Drawable for Cave {
    type Looks = Looks;
    type Painter = CavePainter;
}

impl Painter<Cave> for CavePainter {
    /// A model is plain rock, since its materials are not in the core.
    fn new(looks: &Looks, cave: &Cave, _seed: u64, _view: View) -> Self {
        Self::with_materials(looks, (!cave.state().tunnel.is_generated()).then(Vec::new))
    }

    fn advance(&mut self, cave: &Cave) {
        let (state, events) = (&cave.state(), cave.events());
        if self.game != state.game {
            self.game = state.game;
            (self.people, self.overlay) = Default::default();
        }
        self.burst = events.iter().rev().find_map(|event| burst(event, state)).or(self.burst);
        self.people.advance(state, events);
        self.overlay.advance(state, events);
        // The next cave is about to be made, and can have this one's memory.
        if self.model.is_none() && darkness(state) == 1.0 {
            self.scenery().take();
        }
    }

    fn draw(&self, cave: &Cave, frame: &mut Frame) {
        let (state, coarse) = (&cave.state(), frame.view().is_coarse());
        let fresh = |view| Memo::new(view, &self.looks);
        frame.with_memo(fresh, |frame, Memo { scene, target, order, line }| {
            frame.damage.add_all();
            match target {
                Target::Frame => self.draw_scene(state, coarse, scene, order, &mut frame.image),
                Target::Draft(draft, scaler) => {
                    self.draw_scene(state, coarse, scene, order, draft);
                    scaler.scale(draft, &mut frame.image);
                }
                Target::Period(screen) => {
                    self.draw_scene(state, coarse, scene, order, &mut screen.frame.image);
                    screen.frame.damage.add_all();
                    screen.show(frame);
                }
            }
            self.overlay.draw(state, frame, line);
        });
    }
}

/// The share of a view's resolution to draw at.
fn automatic_detail(view: View) -> f32 {
    let pixels = view.width * view.height;
    let within = |most: f32| math::sqrt(most / pixels as f32).min(1.0);
    match view.quality {
        Quality::Coarse if pixels <= SMOOTHED_PIXELS => 2.0,
        Quality::Coarse | Quality::High => within(HIGH_PIXELS),
        Quality::Low | Quality::Medium => within(MEDIUM_PIXELS),
        Quality::Full => 1.0,
    }
}

/// The sparks that an event sets off.
fn burst(event: &Event, state: &State) -> Option<Burst> {
    let (centre, colour) = match *event {
        Event::Gem { gem, .. } => (state.gems[gem].position.into(), gems::colour_of(gem)),
        Event::MonsterDown { monster, .. } => {
            (Vec3::from(state.monsters[monster].position) + Vec3::Y * 0.6, hex(0xffa040))
        }
        Event::Rescued => (Vec3::from(state.alice.position) + Vec3::Y * 1.7, hex(0xff90c0)),
        _ => return None,
    };
    Some(Burst { centre, colour, tick: state.tick })
}

fn eye(state: &State, tremor: f32, [width, height]: [u32; 2], coarse: bool) -> Eye {
    let shake = Vec3::new(wave(state.tick, 7, 0.0), wave(state.tick, 5, 1.0), 0.0) * 0.006;
    // A coarse frame is zoomed in, and so must look lower to keep the feet in.
    let (zoom, droop) = if coarse { (1.3, 0.13) } else { (1.0, 0.07) };
    let gaze = Vec3::from(state.camera.gaze) + shake * tremor - Vec3::Y * droop;
    let (width, height) = (width as f32, height as f32);
    let focal_length = (0.88 * height).min(0.9 * width).max(0.25 * width.max(height));
    Eye {
        position: state.camera.position.into(),
        gaze: gaze.normalize(),
        focal_length: zoom * focal_length,
    }
}

/// How far the picture has faded out between two games, from 0 to 1.
fn darkness(state: &State) -> f32 {
    let ticks = state.phase_ticks as f32;
    let end = state.phase_duration.map_or(f32::INFINITY, |end| end as f32);
    let fading_over = |length: f32| math::ease((ticks - (end - length)) / length);
    match state.phase {
        Phase::Opening if state.tick > state.phase_ticks.into() => math::ease(1.0 - ticks / 30.0),
        Phase::Escaped => fading_over(35.0),
        Phase::Died => fading_over(90.0),
        _ => 0.0,
    }
}
