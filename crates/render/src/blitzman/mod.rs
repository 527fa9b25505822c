//! The painters of BlitzMan: the stage, and the editor.

mod brush;
mod costume;
pub mod editor;
mod face;
mod lights;
mod puppet;
mod set;

use glam::Vec2;
use skeleton_tree::{Dancer, State};

use crate::cycle::wave;
use crate::{Damage, Frame, View};
use brush::Brush;
use costume::Costume;
use face::Mood;
use puppet::{Camera, Piece, Puppet};
use set::Set;

/// The set is dressed anew this often, so that nothing burns into the screen.
const BEATS_IN_ACT: u64 = 128;

/// Draws the troupe on its stage. All that it shows follows from the state and the seed.
pub struct Painter {
    seed: u64,
    names: Vec<String>,
}

/// What a frame shows.
struct Memo {
    set: Set,
    /// Where the dancers were drawn.
    covered: Damage,
    pieces: Vec<Piece>,
}

impl Painter {
    /// A painter whose dancers take `names` in turn. A built-in figure has its own colour.
    pub fn new(names: &[&str], seed: u64) -> Self {
        Self { seed, names: names.iter().map(|&name| name.into()).collect() }
    }

    /// Brings a frame up to date.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let act = state.beats / BEATS_IN_ACT;
        let fresh = |view: View| {
            let mut covered = Damage::new(view.width, view.height);
            covered.add_all();
            Memo { set: Set::new(view, self.seed, act), covered, pieces: Vec::new() }
        };
        frame.with_memo(fresh, |frame, memo| {
            if memo.set.act != act {
                memo.set.dress(frame.view(), self.seed, act);
                memo.covered.add_all();
            }
            memo.set.draw(state, &mut memo.covered, frame);
            memo.covered.clear();
            let view = frame.view();
            let whole = frame.image.bounds();
            let mut brush = Brush::new(&mut frame.image, &mut memo.covered, whole);
            brush.hard_edges = is_large_terminal(view);
            self.draw_dancers(state, view, &mut brush, &mut memo.pieces);
            frame.damage.merge(&memo.covered);
        });
    }

    fn draw_dancers(
        &self,
        state: &State<'_>,
        view: View,
        brush: &mut Brush<'_>,
        pieces: &mut Vec<Piece>,
    ) {
        // The back row first, and the lead last.
        let count = state.dancers().len();
        let row =
            |behind| (0..count).rev().filter(move |&place| stands_behind(place, count) == behind);
        for place in row(true).chain(row(false)) {
            let Some(dancer) = &state.dancers().nth(place) else { continue };
            let camera = spot(dancer, place, count, state.tick, view);
            let puppet = Puppet::new(dancer, camera, view.coarse);
            puppet.draw_shadow(brush);
            // Everyone changes clothes with the set.
            let variation = place / self.names.len() + (state.beats / BEATS_IN_ACT % 6) as usize;
            let costume = Costume::new(dancer, &self.names[place % self.names.len()], variation);
            puppet.draw(&costume, Mood::on_stage(state, place), brush, pieces);
        }
    }
}

/// Whether the frame is half blocks, and has enough of them to do without soft edges. Those change
/// at the slightest move, and every cell that changes has to be sent.
fn is_large_terminal(view: View) -> bool {
    view.coarse && view.height >= 72
}

fn stands_behind(place: usize, count: usize) -> bool {
    count > 2 && place.div_ceil(2) % 2 == 1
}

/// Where a dancer stands: the lead in the middle, and the rest to either side in two rows.
fn spot(dancer: &Dancer<'_>, place: usize, count: usize, tick: u64, view: View) -> Camera {
    let (width, height) = (view.width as f32, view.height as f32);
    let rank = place.div_ceil(2) as f32 * if place % 2 == 1 { 1.0 } else { -1.0 };
    let slot = rank - if count.is_multiple_of(2) { 0.5 } else { 0.0 };
    let pitch = 0.88 * width / count as f32;
    let drift = wave(tick, 24_000, 0.0);
    let (floor, size) = if stands_behind(place, count) { (0.8, 0.8) } else { (0.89, 1.0) };

    let [left, top, right, bottom] = dancer.bounds;
    let tall = (bottom - top).max(1e-3);
    let room =
        pitch * (0.8 + 0.1 * count as f32).min(1.7) / (1.22 * (right - left)).max(0.7 * tall);
    let share = match view.coarse {
        true if is_large_terminal(view) => 0.52,
        true => 0.72,
        false => 0.56,
    };
    let headroom = share * height / tall.max((right - left).min(1.25 * tall));
    let scale = size * room.min(headroom);
    let feet = Vec2::new(width * (0.5 + 0.03 * drift) + slot * pitch, floor * height);
    Camera { origin: feet - scale * Vec2::new((left + right) / 2.0, bottom), scale }
}
