//! A face for whichever circle was taken for the head.

use glam::Vec2;
use raster::colour::{self, WHITE, hex};
use raster::{Canvas, Colour};
use sim_kit::math;
use skeleton_tree::State;

use super::costume::INK;
use super::stroke::Stroke;

const HAIR: Colour = hex(0x6a_3520);
const LIPS: Colour = hex(0x7a_1c2c);
const BLUSH: Colour = hex(0xff_5a6e);

/// What a face is doing. By default it smiles and looks ahead.
#[derive(Clone, Copy, Default)]
pub struct Mood {
    eyes_shut: bool,
    /// How wide the mouth is open, from 0 to 1.
    song: f32,
    /// Where the pupils are, from -1 (left) to 1.
    glance: f32,
}

impl Mood {
    /// Dancers blink, look about, sing along, and now and then lose themselves in it.
    pub(super) fn on_stage(state: &State<'_>, place: usize) -> Self {
        let (beats, place) = (state.beats + 5 * place as u64, place as u64);
        let blinks = (state.tick + 83 * place) % 217 < 7;
        let glance = |beat: u64| [0.0, 1.0, 1.0, 0.0, -1.0, -1.0, 0.0][(beat / 2 % 7) as usize];
        let sings = beats / 8 % 3 != 0;
        Self {
            eyes_shut: blinks || beats % 28 >= 24,
            song: if sings {
                state.vigour * (0.4 + 0.6 * (2.0 * state.beat_phase - 1.0).abs())
            } else {
                0.0
            },
            glance: math::lerp(
                glance(beats),
                glance(beats + 1),
                math::ease(4.0 * state.beat_phase - 3.0),
            ),
        }
    }
}

pub(super) struct Face {
    pub(super) centre: Vec2,
    /// From the centre to the right ear.
    pub(super) across: Vec2,
    /// -1 or 1 for a head that looks left or right, and 0 for one that looks at us.
    pub(super) facing: f32,
    /// Whether the figure has put nothing on its head.
    pub(super) is_bare: bool,
    pub(super) is_person: bool,
    pub(super) skin: Colour,
}

impl Face {
    /// A stroke in head radii, with x the way that the head faces.
    fn stroke(&self, ends: [[f32; 2]; 2], radii: [f32; 2]) -> Stroke {
        let flip = if self.facing < 0.0 { -1.0 } else { 1.0 };
        Stroke {
            ends: ends.map(|[x, y]| self.centre + flip * x * self.across + y * self.across.perp()),
            radii: radii.map(|radius| radius * self.across.length()),
        }
    }

    fn dot(&self, at: [f32; 2], radius: f32) -> Stroke {
        self.stroke([at; 2], [radius; 2])
    }

    /// A curve that sags by `depth` in the middle.
    fn arc(&self, [x, y]: [f32; 2], reach: f32, depth: f32, canvas: &mut Canvas<'_>) {
        let point = |step: i32| {
            let t = step as f32 / 3.0;
            [x + reach * t, y + depth * (1.0 - t * t)]
        };
        (-3..3).for_each(|step| {
            self.stroke([point(step), point(step + 1)], [0.05; 2]).draw(INK, canvas)
        });
    }

    fn has_muzzle(&self) -> bool {
        self.facing != 0.0 && self.is_bare
    }

    /// What sticks out of a bare head: a quiff, or ears and a muzzle.
    pub(super) fn draw_behind(&self, outline: f32, canvas: &mut Canvas<'_>) {
        let mut paint = |strokes: &[Stroke], colour| {
            if outline > 0.0 {
                strokes.iter().for_each(|stroke| stroke.grown(outline).draw(INK, canvas));
            }
            strokes.iter().for_each(|&stroke| stroke.draw(colour, canvas));
        };
        if self.has_muzzle() {
            let ear = |x: f32| self.stroke([[x, -0.7], [1.4 * x - 0.1, -1.55]], [0.32, 0.08]);
            let muzzle = self.stroke([[0.1, 0.05], [1.25, 0.45]], [0.9, 0.66]);
            paint(&[ear(-0.5), ear(0.1), muzzle], self.skin);
        } else if self.is_person && self.is_bare {
            let curl = |[x, y, radius]: [f32; 3]| self.dot([x, y], radius);
            let left = [[-0.82, -0.3, 0.38], [-0.62, -0.72, 0.44], [-0.15, -0.95, 0.46]];
            let right = [[0.84, -0.3, 0.36], [0.72, -0.68, 0.4], [0.36, -0.98, 0.5]];
            paint([left.map(curl), right.map(curl)].as_flattened(), HAIR);
        }
    }

    pub(super) fn draw(&self, mood: Mood, outline: f32, canvas: &mut Canvas<'_>) {
        let radius = self.across.length();
        let forward = 0.2 * self.facing.abs();
        if outline == 0.0 || radius < 7.0 {
            return self.draw_plain(forward, canvas);
        }
        if self.has_muzzle() {
            self.dot([1.25, 0.45], 0.66).draw(colour::mix(self.skin, WHITE, 0.55), canvas);
            self.dot([1.52, 0.24], 0.1).draw(INK, canvas);
            self.arc([1.05, 0.6], 0.42, 0.16 + 0.1 * mood.song, canvas);
            self.draw_eyes([0.2, -0.22], 0.29, 0.31, mood, canvas);
            return;
        }
        if self.is_person && self.is_bare {
            self.stroke([[0.35, -0.88], [-0.55, -0.73]], [0.3, 0.21]).draw(HAIR, canvas);
        }
        for x in [-0.62, 0.62] {
            self.dot([0.6 * forward + x, 0.28], 0.18).draw_faint(BLUSH, 0.4, canvas);
        }
        self.draw_eyes([forward, -0.17], 0.33, 0.26, mood, canvas);
        if mood.song > 0.0 {
            let drop = 0.42 + 0.16 * mood.song;
            for x in [-0.28, 0.28] {
                self.stroke([[forward + x, 0.36], [forward, drop]], [0.08, 0.2]).draw(INK, canvas);
            }
            self.stroke([[forward - 0.28, 0.36], [forward + 0.28, 0.36]], [0.08; 2])
                .draw(INK, canvas);
            self.dot([forward, drop + 0.05], 0.11).draw(BLUSH, canvas);
        } else {
            self.arc([forward, 0.34], 0.38, 0.24, canvas);
        }
    }

    /// Whole pixels for eyes and a smile, upright, where there is no room for more.
    fn draw_plain(&self, forward: f32, canvas: &mut Canvas<'_>) {
        let radius = self.across.length();
        let middle = self.dot([forward, -0.15], 0.0).ends[0].floor() + 0.5;
        let at = |x: f32, y: f32| middle + (Vec2::new(x, y) * radius).round();
        if radius > 2.0 {
            let eye = |x| Stroke::disc(at(x, 0.0), (0.14 * radius).max(0.5));
            [-0.36, 0.36].into_iter().for_each(|x| eye(x).draw(INK, canvas));
        }
        if radius > 3.4 && !self.has_muzzle() {
            let lips = [at(-0.45, 0.45), at(-0.25, 0.68), at(0.25, 0.68), at(0.45, 0.45)];
            lips.windows(2)
                .for_each(|pair| Stroke::line(pair[0], pair[1], 0.45).draw(LIPS, canvas));
        }
    }

    fn draw_eyes(
        &self,
        [x, y]: [f32; 2],
        apart: f32,
        size: f32,
        mood: Mood,
        canvas: &mut Canvas<'_>,
    ) {
        for x in [x - apart, x + apart] {
            if mood.eyes_shut {
                self.arc([x, y + 0.06], 0.7 * size, -0.14, canvas);
                continue;
            }
            self.dot([x, y], size + 0.04).draw(INK, canvas);
            self.dot([x, y], size).draw(WHITE, canvas);
            self.dot([x + 0.4 * size * mood.glance, y + 0.03], 0.52 * size).draw(INK, canvas);
        }
    }
}
