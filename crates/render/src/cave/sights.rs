//! The light and the movement in each set piece: what the rules leave to the picture.

use cave_walk::{SetPiece, Sight, State, Tunnel};
use glam::{Vec2, Vec3};
use raster::noise::mottle;
use sim_kit::{Rng, math};

use super::palette::Palette;
use super::piece::Glow;
use super::scene::Scene;
use super::space::{Ball, scattered};
use super::station::room;
use crate::cycle::{turning, wave};

/// Something that moves or shimmers, by the clock alone.
#[derive(Clone, Copy)]
enum Effect {
    /// A soft light in the air that swells and sinks.
    Mist { radius: f32 },
    /// A point that twinkles, with a thread of this length under it.
    Star { thread: f32 },
    /// A patch that lies on water, and twinkles.
    Float,
    /// A speck that drifts this far, fading in and out, and starts again.
    Mote { drift: Vec3, ticks: u32 },
    /// A ray of light from its place to another.
    Ray { to: Vec3, radii: [f32; 2] },
    /// Water that falls from its place to this height, where it makes a ripple.
    Fall { to: f32, width: f32, ticks: u32 },
}

struct Feature {
    effect: Effect,
    place: Vec3,
    colour: Vec3,
    /// Where it is in its cycle at the first tick, from 0 to 1.
    phase: f32,
}

/// The features of each set piece, and a ball round them.
#[derive(Default)]
pub(super) struct Sights(Vec<(Ball, Vec<Feature>)>);

struct Dresser<'a> {
    tunnel: &'a Tunnel,
    palette: &'a Palette,
    glows: &'a mut Vec<Glow>,
    rng: Rng,
    features: Vec<Feature>,
    /// The middle of the chamber's floor, and the place of its sight.
    middle: Vec3,
    focus: Vec3,
}

impl Sights {
    /// Adds to `glows` the lights that belong to them. Those that it already has get a halo.
    pub(super) fn new(state: &State, palette: &Palette, glows: &mut Vec<Glow>) -> Self {
        let halo = |&Glow { position, colour, range }: &Glow| {
            let (effect, ball) =
                (Effect::Mist { radius: 0.42 * range }, Ball { centre: position, radius: range });
            (
                ball,
                vec![Feature {
                    effect,
                    place: position,
                    colour: colour * 0.34,
                    phase: position.z.fract(),
                }],
            )
        };
        let mut all: Vec<_> = glows.iter().map(halo).collect();
        for piece in state.set_pieces {
            let (tunnel, rng) =
                (state.tunnel, Rng::new(state.tunnel.fingerprint(), piece.at as u64));
            let (middle, focus) = (tunnel.middle(piece.at).into(), piece.focus.into());
            let mut dresser =
                Dresser { tunnel, palette, glows, rng, features: Vec::new(), middle, focus };
            dresser.dress(piece);
            all.push((Ball { centre: middle, radius: 28.0 }, dresser.features));
        }
        Self(all)
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        for (ball, features) in &self.0 {
            if scene.may_show(*ball) {
                features.iter().for_each(|feature| feature.draw(scene));
            }
        }
    }
}

impl Dresser<'_> {
    fn dress(&mut self, piece: &SetPiece) {
        let (middle, focus, glow, haze) =
            (self.middle, self.focus, self.palette.glow, self.palette.haze());
        // Light at the far end gives what stands before it an outline.
        self.light(middle.lerp(focus, 0.6) + Vec3::new(0.0, 3.5, 9.0), haze * 0.62, 21.0);
        // Mist in the way out softens its edge.
        let way_out = Vec3::from(self.tunnel.middle(piece.at + 21.0)) + Vec3::Y * 2.5;
        self.add(Effect::Mist { radius: 10.0 }, way_out, haze * 0.3);
        let (low, slow_rise) = (middle + Vec3::Y * 1.4, Vec3::Y * 1.5);
        match piece.sight {
            Sight::Daylight => self.daylight(),
            Sight::Bridge => self.chasm(),
            Sight::GlowWorms => self.glow_worms(),
            Sight::Waterfall => self.waterfall(piece.water.unwrap_or(middle.y)),
            Sight::Toadstools => {
                self.motes(60, middle + Vec3::Y * 4.5, [8.0, 1.5, 10.0], Vec3::Y * -3.0, glow)
            }
            Sight::Pillars | Sight::Ruins => self.slanting_rays(),
            Sight::Lake => self.floating_lights(piece.water.unwrap_or(middle.y)),
            Sight::Bones => {
                self.light(middle + Vec3::new(0.0, 4.5, -6.0), glow * 0.75, 13.0);
                self.light(middle + Vec3::new(0.0, 4.0, 3.0), glow * 0.85, 13.0);
                self.motes(50, low + Vec3::Y, [5.0, 2.0, 10.0], slow_rise, glow);
            }
            _ => self.motes(40, low, [10.0, 1.0, 11.0], slow_rise, glow),
        }
        if let Some(water) = piece.water {
            for _ in 0..12 {
                let place =
                    middle + Vec3::Y * 7.0 + scattered(&mut self.rng) * Vec3::new(7.0, 0.0, 9.0);
                let ticks = 300 + self.rng.below(300);
                self.add(Effect::Fall { to: water, width: 0.012, ticks }, place, haze);
            }
        }
    }

    fn add(&mut self, effect: Effect, place: Vec3, colour: Vec3) {
        self.features.push(Feature { effect, place, colour, phase: self.rng.unit() });
    }

    fn light(&mut self, position: Vec3, colour: Vec3, range: f32) {
        self.glows.push(Glow { position, colour, range });
    }

    fn motes(&mut self, count: u32, centre: Vec3, spread: [f32; 3], drift: Vec3, colour: Vec3) {
        for _ in 0..count {
            let place = centre + scattered(&mut self.rng) * Vec3::from(spread);
            let (drift, ticks) =
                (drift + scattered(&mut self.rng) * 0.9, 500 + self.rng.below(500));
            self.add(Effect::Mote { drift, ticks }, place, colour);
        }
    }

    /// The middle of the hole in the roof over the focus.
    fn hole(&self) -> Vec3 {
        let beside = self.focus.lerp(self.middle, 0.6) + Vec3::Y * 3.0;
        self.focus.with_y(beside.y + room(self.tunnel, beside, Vec3::Y, 12.0).max(6.0))
    }

    /// Drifts of luminous weed.
    fn floating_lights(&mut self, water: f32) {
        let (middle, glow) = (self.middle, self.palette.glow);
        for _ in 0..900 {
            let place =
                middle.with_y(water + 0.03) + scattered(&mut self.rng) * Vec3::new(11.0, 0.0, 12.0);
            if self.is_in_a_clump(place, -0.1) {
                let luck = self.rng.unit();
                self.add(Effect::Float, place, glow * (0.3 + 1.1 * luck * luck));
            }
        }
        self.light(self.focus + Vec3::Y * 2.0, glow * 0.55, 14.0);
        self.motes(30, middle + Vec3::Y, [10.0, 0.8, 11.0], Vec3::Y * 2.0, glow);
    }

    fn is_in_a_clump(&mut self, place: Vec3, plenty: f32) -> bool {
        self.rng.chance(math::ease(2.6 * mottle(Vec2::new(place.x, place.z) * 0.35) + 0.4 + plenty))
    }

    fn daylight(&mut self) {
        let (focus, hole, sun) = (self.focus, self.hole(), self.palette.sunlight());
        self.light(hole + Vec3::Y * 2.0, sun * 3.0, 7.5);
        self.light(focus + Vec3::new(0.0, 7.5, -1.5), sun * 1.5, 8.0);
        self.light(focus + Vec3::new(0.0, 2.2, -1.5), sun * 1.5, 8.5);
        let to = focus - Vec3::Y * 3.5;
        self.add(Effect::Ray { to, radii: [2.6, 4.6] }, hole + Vec3::Y * 5.0, sun * 0.26);
        for _ in 0..6 {
            let (stray, width) =
                (scattered(&mut self.rng).with_y(0.0), self.rng.between(0.12, 0.45));
            let ray = Effect::Ray { to: to + stray * 3.4, radii: [width, 2.0 * width] };
            self.add(ray, hole + Vec3::Y * 4.0 + stray * 1.5, sun * 0.13);
        }
        self.motes(50, focus.midpoint(hole), [2.4, 4.5, 2.4], Vec3::NEG_Y, sun);
    }

    fn chasm(&mut self) {
        let (middle, glow) = (self.middle, self.palette.glow);
        for across in [-8.0, 0.0, 8.0] {
            self.light(middle + Vec3::new(across, -6.0, 0.5), glow * 1.7, 14.0);
            self.add(
                Effect::Mist { radius: 7.0 },
                middle + Vec3::new(across, -4.5, 1.0),
                glow * 0.3,
            );
        }
        self.motes(70, middle - Vec3::Y * 2.5, [11.0, 2.5, 5.0], Vec3::Y * 6.0, glow);
    }

    fn glow_worms(&mut self) {
        let (middle, glow) = (self.middle, self.palette.glow);
        for _ in 0..1900 {
            let under =
                middle + Vec3::Y * 2.4 + scattered(&mut self.rng) * Vec3::new(10.0, 0.0, 15.0);
            let rise = room(self.tunnel, under, Vec3::Y, 9.0);
            if self.is_in_a_clump(under, 0.2) && (0.6..9.0).contains(&rise) {
                let thread = if self.rng.chance(0.25) { self.rng.between(0.5, 1.9) } else { 0.0 };
                let (place, luck) = (under + Vec3::Y * (rise - 0.35), self.rng.unit());
                self.add(Effect::Star { thread }, place, glow * (0.5 + 1.3 * luck * luck));
                if self.rng.chance(0.06) {
                    self.light(place - Vec3::Y, glow * 0.28, 5.0);
                }
            }
        }
    }

    fn waterfall(&mut self, water: f32) {
        let (focus, hole) = (self.focus, self.hole());
        let foam = self.palette.haze().lerp(Vec3::ONE, 0.45);
        self.light(hole + Vec3::Y * 2.0, foam * 2.4, 7.0);
        self.light(focus + Vec3::Y * 3.0, foam * 0.8, 13.0);
        self.add(
            Effect::Ray { to: focus - Vec3::Y * 2.5, radii: [1.0, 1.7] },
            hole + Vec3::Y * 4.0,
            foam * 0.3,
        );
        for _ in 0..44 {
            let place = hole + Vec3::Y * 2.0 + scattered(&mut self.rng) * Vec3::new(0.9, 0.0, 0.9);
            let (width, ticks) = (self.rng.between(0.03, 0.16), 110 + self.rng.below(60));
            self.add(Effect::Fall { to: water, width, ticks }, place, foam * 0.3);
        }
        for across in [-1.3, 0.0, 1.3] {
            self.add(Effect::Mist { radius: 2.6 }, focus + Vec3::new(across, 0.4, 0.0), foam * 0.2);
        }
        self.motes(30, focus, [1.6, 0.2, 1.6], Vec3::Y * 2.5, foam);
    }

    /// Light through cracks that are too high to be seen.
    fn slanting_rays(&mut self) {
        let (middle, sun) = (self.middle, self.palette.sunlight().lerp(self.palette.haze(), 0.5));
        let side = (self.focus.x - middle.x).signum();
        for step in 0..5_u8 {
            let spot =
                middle + Vec3::new(self.rng.between(-3.0, 3.0), 0.0, 4.5 * f32::from(step) - 6.0);
            let (slant, width) = (Vec3::new(0.45 * side, 1.0, 0.15), self.rng.between(0.3, 0.8));
            self.add(
                Effect::Ray { to: spot - slant * 2.0, radii: [width, 1.8 * width] },
                spot + slant * 14.0,
                sun * 0.15,
            );
            self.light(spot + Vec3::Y * 1.2, sun * 0.55, 4.0);
        }
        self.motes(40, middle + Vec3::Y * 3.5, [4.0, 3.0, 10.0], Vec3::NEG_Y, sun);
    }
}

impl Feature {
    fn draw(&self, scene: &mut Scene) {
        let Self { place, colour, phase, .. } = *self;
        let tick = scene.tick;
        let age = |ticks: u32| (turning(tick, ticks) / std::f32::consts::TAU + phase).fract();
        let pulse = |ticks: u32, depth: f32| {
            1.0 + depth * wave(tick, ticks + (phase * 200.0) as u32, 40.0 * phase)
        };
        match self.effect {
            Effect::Mist { radius } => scene.halo(place, radius, colour * pulse(420, 0.18)),
            Effect::Star { thread } => {
                scene.halo(place, 0.11, colour * pulse(240, 0.35));
                if thread > 0.0 {
                    scene.beam([place, place - Vec3::Y * thread], [0.015; 2], colour * 0.5);
                }
            }
            Effect::Float => scene.level_halo(place, 0.1 + 0.2 * phase, colour * pulse(300, 0.4)),
            Effect::Mote { drift, ticks } => {
                let age = age(ticks);
                scene.halo(place + drift * age, 0.06, colour * (5.0 * age * (1.0 - age)));
            }
            Effect::Ray { to, radii } => scene.beam([place, to], radii, colour * pulse(500, 0.25)),
            Effect::Fall { to, width, ticks } => {
                // It takes a second and a half, however long it waits for the next.
                let seconds = age(ticks) * ticks as f32 / 60.0;
                let height = |seconds: f32| {
                    let share = (seconds / 1.5).clamp(0.0, 1.0);
                    place.with_y(math::lerp(place.y, to, share * (0.3 + 0.7 * share)))
                };
                let tail = (0.04 + 5.0 * width).min(ticks as f32 / 60.0 - 1.5);
                scene.beam([height(seconds - tail), height(seconds)], [width; 2], colour);
                let since = (seconds - 1.5).rem_euclid(ticks as f32 / 60.0) / 2.6;
                if since < 1.0 && (width < 0.02 || phase < 0.15) {
                    scene.ripple(
                        place.with_y(to),
                        since * (156.0 / ticks as f32).max(1.0),
                        1.0 + 25.0 * width,
                    );
                }
            }
        }
    }
}
