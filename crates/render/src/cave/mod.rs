//! The cave's painter. The camera never rests, so every frame is drawn whole.

mod cast;
mod display;
mod ends;
mod faces;
mod gems;
mod growths;
mod lanterns;
mod noise;
mod person;
mod pose;
mod scenery;
mod shapes;
mod space;
mod spider;
mod textures;
mod walls;
mod wardrobe;

use std::sync::OnceLock;

use cave_walk::{Event, Phase, State};
use glam::Vec3;
use sim_kit::math;

use self::cast::Cast;
use self::display::Display;
use self::gems::Burst;
use self::scenery::Scenery;
use self::wardrobe::Wardrobe;
use crate::cycle::wave;
use crate::raster3d::{Air, Eye, Light, Rasterizer, Stretcher};
use crate::{Frame, Image, Purpose, View, colour};

const AIR: Air = Air { far: 32.0, fog: Vec3::new(0.028, 0.045, 0.085), wrap: 0.3, shoulder: 0.25 };
/// In a coarse frame, what lies further off would be a few pixels that cost many triangles.
const COARSE_FAR: f32 = 22.0;
/// The most pixels that automatic detail draws for a viewer, and for a saver.
const VIEWER_PIXELS: f32 = 1920.0 * 1080.0;
const SAVER_PIXELS: f32 = 960.0 * 540.0;
/// A coarse frame of up to this many pixels is drawn twice as large, and averaged.
const SMOOTHED_PIXELS: u32 = 8000;
/// More than a generated cave shows at once.
const USUAL_TRIANGLES: usize = 24_000;

sim_kit::settings! {
    /// How the cave is drawn.
    pub struct Looks {
        /// The share of the full resolution to draw at; auto keeps a viewer to 1920x1080 and a saver to 960x540.
        detail: Option<f32> = None, 0.1..=1.0;
    }
}

/// What part of a tunnel is made of.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its name in a model's file.
    pub name: String,
    /// Red, green and blue, from 0 to 1. They count only if there is no image.
    pub colour: [f32; 3],
    /// Its texture, whose sides are powers of two, up to 1024.
    pub image: Option<Image>,
}

/// Draws the cave.
pub struct Painter {
    looks: Looks,
    /// The materials of a loaded tunnel.
    model: Option<Vec<Material>>,
    /// These two are made when first drawn, since a run may need no picture.
    wardrobe: OnceLock<Wardrobe>,
    scenery: OnceLock<Scenery>,
    cast: Cast,
    display: Display,
    burst: Option<Burst>,
}

/// A frame's buffers.
struct Easel {
    scene: Rasterizer,
    /// Where the scene is drawn if that is not at the frame's size.
    draft: Option<(Image, Stretcher)>,
    order: Vec<(u32, usize)>,
    line: String,
}

impl Painter {
    /// A painter of generated caves, or of a model with these materials.
    pub fn new(looks: Looks, model: Option<Vec<Material>>) -> Self {
        let (wardrobe, scenery) = (OnceLock::new(), OnceLock::new());
        let (cast, display) = Default::default();
        Self { looks, model, wardrobe, scenery, cast, display, burst: None }
    }

    /// The materials that the tunnel's mesh refers to by number.
    pub fn materials(&self) -> Vec<Material> {
        self.model.clone().unwrap_or_else(textures::cave_materials)
    }

    /// Takes note of a step.
    pub fn advance(&mut self, state: &State, events: &[Event]) {
        for event in events {
            let (centre, colour) = match *event {
                Event::Gem { gem, .. } => (state.gems[gem].position.into(), gems::colour_of(gem)),
                Event::MonsterDown { monster, .. } => {
                    (Vec3::from(state.monsters[monster].position) + Vec3::Y * 0.6, 0xffa040)
                }
                Event::Rescued => (Vec3::from(state.alice.position) + Vec3::Y * 1.7, 0xff90c0),
                Event::NewGame => {
                    (self.cast, self.display) = Default::default();
                    self.forget_cave();
                    continue;
                }
                _ => continue,
            };
            self.burst = Some(Burst { centre, colour, tick: state.tick });
        }
        self.cast.advance(state, events);
        self.display.advance(state, events);
        // The next cave is about to be made, and can have this one's memory.
        if darkness(state) == 1.0 {
            self.forget_cave();
        }
    }

    fn forget_cave(&mut self) {
        if self.model.is_none() {
            self.scenery.take();
        }
    }

    /// Draws the whole frame.
    pub fn draw(&self, state: &State, frame: &mut Frame) {
        let wardrobe = self.wardrobe.get_or_init(|| Wardrobe::new(self.model.as_deref()));
        frame.with_memo(
            |view| self.easel(view),
            |frame, easel| {
                let coarse = frame.view().coarse;
                let image = easel.draft.as_mut().map_or(&mut frame.image, |draft| &mut draft.0);
                let size = [image.width(), image.height()];
                let tremor = ends::tremor(state, self.model.is_none());
                let air = if coarse { Air { far: COARSE_FAR, ..AIR } } else { AIR };
                easel.scene.begin(&eye(state, tremor, size, coarse), &air, size);
                let darkness = darkness(state);
                if darkness < 1.0 {
                    self.compose(&mut easel.scene, state, wardrobe, coarse, &mut easel.order);
                }
                easel.scene.draw(&wardrobe.textures, image);
                if let weight @ 1.. = colour::weight(darkness) {
                    image.tint(image.bounds(), 0, weight);
                }
                if let Some((draft, stretcher)) = &mut easel.draft {
                    stretcher.stretch(draft, &mut frame.image);
                }
                self.display.draw(state, frame, &mut easel.line);
                frame.damage.add_all();
            },
        );
    }

    fn easel(&self, view: View) -> Easel {
        let pixels = view.width * view.height;
        let within = |most: f32| math::sqrt(most / pixels as f32).min(1.0);
        let detail = self.looks.detail.unwrap_or(match view.purpose {
            _ if view.coarse && pixels <= SMOOTHED_PIXELS => 2.0,
            Purpose::Exact => 1.0,
            Purpose::Viewer => within(VIEWER_PIXELS),
            Purpose::Saver => within(SAVER_PIXELS),
        });
        let full = [view.width, view.height];
        let size = full.map(|side| ((side as f32 * detail + 0.5) as u32).clamp(1, View::MAX_SIDE));
        let draft =
            (size != full).then(|| (Image::new(size[0], size[1]), Stretcher::new(size, full)));
        let scene = Rasterizer::with_room_for(USUAL_TRIANGLES);
        Easel { scene, draft, order: Vec::with_capacity(256), line: String::with_capacity(32) }
    }

    fn compose(
        &self,
        scene: &mut Rasterizer,
        state: &State,
        wardrobe: &Wardrobe,
        coarse: bool,
        order: &mut Vec<(u32, usize)>,
    ) {
        self.cast.draw(scene, state, wardrobe);
        for monster in state.monsters {
            wardrobe.spider.draw(scene, monster, state.tick);
        }
        gems::draw(scene, state, &wardrobe.gem, if coarse { 1.6 } else { 1.0 });
        if let Some(burst) = &self.burst {
            burst.draw(scene, state.tick);
        }
        let scenery =
            self.scenery.get_or_init(|| Scenery::new(state, wardrobe, self.model.is_none()));
        scenery.draw(scene, state, order);

        // A faint light from the camera keeps the hero readable between lamps.
        let position = Vec3::from(state.camera.position) + Vec3::Y * 0.15;
        let colour = Vec3::new(0.6, 0.56, 0.56) * if coarse { 1.7 } else { 1.0 };
        scene.add_light(&Light { position, colour, falloff: 0.02, range: 8.0 });
    }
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
    match state.phase {
        Phase::Opening if state.tick > state.phase_ticks.into() => math::ease(1.0 - ticks / 30.0),
        Phase::Escaped => math::ease((ticks - 295.0) / 35.0),
        Phase::Died => math::ease((ticks - 120.0) / 90.0),
        _ => 0.0,
    }
}
