use cave_walk::{Cave, Phase, State, Tunnel};
use raster::colour::Weight;
use raster::{Frame, Image, Quality, Scaler, View};
use sim_kit::math;

use super::looks::Looks;
use super::material::{Material, plain_materials};
use super::overlay::Overlay;
use super::textures::textured_materials;
use super::world::{Scratch, World};
use crate::period_screen::{PeriodScreen, period_pixel};
use crate::{Drawable, Look, Painter, dissolve};

/// The lines of the original look's screen: in a window, and where power counts.
const PERIOD_LINES: u32 = 400;
const FEWER_PERIOD_LINES: u32 = 300;
/// The most pixels that automatic detail draws short of full quality, and at medium.
const HIGH_PIXELS: f32 = 1920.0 * 1080.0;
const MEDIUM_PIXELS: f32 = 960.0 * 540.0;
/// A coarse frame of up to this many pixels is drawn twice as large, and averaged.
const SMOOTHED_PIXELS: u32 = 8000;

/// Draws the cave. The camera never rests, so every frame is drawn whole.
pub struct CavePainter {
    looks: Looks,
    view: View,
    world: World,
    overlay: Overlay,
    /// The last picture of the last game and its tick, while it dissolves.
    still: Option<(Image, u64)>,
}

/// A frame's buffers.
struct Memo {
    scratch: Scratch,
    target: Target,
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

impl CavePainter {
    /// A painter of a model with these materials, or with `None` of generated caves.
    pub fn with_materials(looks: &Looks, model: Option<Vec<Material>>, view: View) -> Self {
        let (world, overlay) = (World::new(looks.look, model), Overlay::default());
        Self { looks: looks.clone(), view, world, overlay, still: None }
    }

    /// The materials that a tunnel's mesh refers to by number.
    pub fn materials(&self, tunnel: &Tunnel) -> Vec<Material> {
        let has_textures = !tunnel.mesh().texture_points.is_empty();
        self.world.model.clone().unwrap_or_else(if has_textures {
            textured_materials
        } else {
            plain_materials
        })
    }

    /// An image of the size that the scene is drawn at.
    fn blank(&self) -> Image {
        match Target::new(self.view, &self.looks) {
            Target::Frame => Image::new(self.view.width, self.view.height),
            Target::Draft(draft, _) => draft,
            Target::Period(screen) => screen.frame.image,
        }
    }

    fn draw_scene(&self, state: &State, is_coarse: bool, scratch: &mut Scratch, image: &mut Image) {
        self.world.draw(state, is_coarse, scratch, image);
        if let Some((still, tick)) = self.still.as_ref().filter(|it| it.0.size() == image.size()) {
            let left = Weight::FULL.parts() - dissolve::weight(state.tick.abs_diff(*tick)).parts();
            image.blend_with(still, image.bounds(), Weight::new(left));
        }
    }
}

impl Drawable for Cave {
    type Looks = Looks;
    type Painter = CavePainter;
}

impl Painter<Cave> for CavePainter {
    /// A model is plain rock, since its materials are not in the core.
    fn new(looks: &Looks, cave: &Cave, _seed: u64, view: View) -> Self {
        Self::with_materials(looks, (!cave.state().tunnel.is_generated()).then(Vec::new), view)
    }

    fn advance(&mut self, cave: &Cave) {
        let (state, events) = (&cave.state(), cave.events());
        self.world.advance(state, events);
        self.overlay.advance(state, events);
        self.still.take_if(|(_, tick)| state.tick.abs_diff(*tick) > dissolve::TICKS);
        let has_ended = matches!(state.phase, Phase::Escaped | Phase::Died);
        if has_ended && state.phase_duration == Some(state.phase_ticks) {
            let mut still = self.blank();
            self.world.draw(state, self.view.is_coarse(), &mut Scratch::new(), &mut still);
            self.still = Some((still, state.tick));
            self.world.forget_scenery();
        }
    }

    fn resize(&mut self, view: View) {
        self.view = view;
        if let Some((still, tick)) = self.still.take() {
            let [width, height] = self.blank().size();
            self.still = Some((still.cover(width, height), tick));
        }
    }

    fn draw(&self, cave: &Cave, frame: &mut Frame) {
        let (state, coarse) = (&cave.state(), frame.view().is_coarse());
        let fresh = |view| Memo {
            scratch: Scratch::new(),
            target: Target::new(view, &self.looks),
            line: String::with_capacity(64),
        };
        frame.with_memo(fresh, |frame, Memo { scratch, target, line }| {
            frame.damage.add_all();
            match target {
                Target::Frame => self.draw_scene(state, coarse, scratch, &mut frame.image),
                Target::Draft(draft, scaler) => {
                    self.draw_scene(state, coarse, scratch, draft);
                    scaler.scale(draft, &mut frame.image);
                }
                Target::Period(screen) => {
                    self.draw_scene(state, coarse, scratch, &mut screen.frame.image);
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
