//! Puts the troupe on its stage.

use glam::Vec2;
use raster::{Canvas, Frame, Repainter, View};
use skeleton_tree::{Dancer, Figure, State, Troupe};

use super::camera::Camera;
use super::costume::{Colouring, Costume};
use super::face::Mood;
use super::looks::Looks;
use super::original;
use super::puppet::{Piece, Puppet};
use super::stage_set::StageSet;
use crate::cycle::wave;
use crate::{Drawable, Look, Painter};

/// The set is arranged anew this often, so that nothing burns into the screen.
const BEATS_IN_ACT: u64 = 128;

/// Draws the troupe on its stage. All that it shows follows from the state and the seed.
pub struct BlitzManPainter {
    look: Look,
    seed: u64,
    /// The dancers take these in turn. There is at least one.
    roles: Vec<Role>,
}

/// What decides a dancer's costume, besides its build and the act.
#[derive(Clone, Copy)]
struct Role {
    colouring: Colouring,
    /// How many earlier roles have the same figure.
    repeats: usize,
}

/// What a frame shows.
struct Memo {
    set: StageSet,
    repainter: Repainter,
    pieces: Vec<Piece>,
}

impl Drawable for Troupe {
    type Looks = Looks;
    type Painter = BlitzManPainter;
}

impl Painter<Troupe> for BlitzManPainter {
    fn new(looks: &Looks, troupe: &Troupe, seed: u64, _view: View) -> Self {
        let built_in: Vec<_> = Figure::BUILT_IN
            .iter()
            .filter_map(|&name| Some((name, Figure::built_in(name)?)))
            .collect();
        let state = troupe.state();
        let roles = state.dancers().enumerate().map(|(place, Dancer { figure, .. })| {
            let name = built_in.iter().find(|known| known.1 == *figure).map_or("", |known| known.0);
            let repeats =
                state.dancers().take(place).filter(|other| other.figure == figure).count();
            Role { colouring: Colouring::of(name), repeats }
        });
        Self { look: looks.look, seed, roles: roles.collect() }
    }

    fn draw(&self, troupe: &Troupe, frame: &mut Frame) {
        let (state, view) = (troupe.state(), frame.view());
        if self.look == Look::Original {
            return original::draw(&state, frame);
        }
        let act = state.beats / BEATS_IN_ACT;
        let fresh = |view| Memo {
            set: StageSet::new(view, self.seed, act),
            repainter: Repainter::new(view),
            pieces: Vec::new(),
        };
        frame.with_memo(fresh, |frame, Memo { set, repainter, pieces }| {
            if set.act != act {
                set.arrange(view, self.seed, act);
                repainter.outdated().add_all();
            }
            set.follow(&state, repainter.outdated());
            let canvas = repainter.repaint(frame, |image, area| set.paint(image, area));
            let mut canvas = canvas.with_hard_edges(is_large_and_coarse(view));
            self.draw_dancers(&state, view, &mut canvas, pieces);
        });
    }
}

impl BlitzManPainter {
    /// A painter for a figure from a file, which is coloured by the file's name: an edited cat is
    /// no longer the built-in one, but `cat-2.ron` has its colour. Dancers take `names` in turn.
    pub fn with_names(looks: &Looks, names: &[&str], seed: u64) -> Self {
        let names = if names.is_empty() { &[""] } else { names };
        let roles = names.iter().map(|name| Role { colouring: Colouring::of(name), repeats: 0 });
        Self { look: looks.look, seed, roles: roles.collect() }
    }

    fn costume(&self, dancer: &Dancer<'_>, place: usize, act: u64) -> Costume {
        let Role { colouring, repeats } = self.roles[place % self.roles.len()];
        // Everyone changes clothes with the set.
        Costume::new(dancer, colouring, repeats + place / self.roles.len() + (act % 6) as usize)
    }

    fn draw_dancers(
        &self,
        state: &State<'_>,
        view: View,
        canvas: &mut Canvas<'_>,
        pieces: &mut Vec<Piece>,
    ) {
        // The back row first, and the lead last.
        let count = state.dancers().len();
        let row =
            |behind| (0..count).rev().filter(move |&place| stands_behind(place, count) == behind);
        for place in row(true).chain(row(false)) {
            let Some(dancer) = &state.dancers().nth(place) else { continue };
            let camera = spot(dancer, place, count, state.tick, view);
            let puppet = Puppet::new(dancer, camera, view.is_coarse());
            puppet.draw_shadow(canvas);
            let costume = self.costume(dancer, place, state.beats / BEATS_IN_ACT);
            puppet.draw(&costume, Mood::on_stage(state, place), canvas, pieces);
        }
    }
}

/// Whether the frame is half blocks, and has enough of them to do without soft edges. Those change
/// at the slightest move, and every cell that changes has to be sent.
fn is_large_and_coarse(view: View) -> bool {
    view.is_coarse() && view.height >= 72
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
    let share = match view.is_coarse() {
        true if is_large_and_coarse(view) => 0.52,
        true => 0.72,
        false => 0.56,
    };
    let headroom = share * height / tall.max((right - left).min(1.25 * tall));
    let scale = size * room.min(headroom);
    let feet = Vec2::new(width * (0.5 + 0.03 * drift) + slot * pitch, floor * height);
    Camera { origin: feet - scale * Vec2::new((left + right) / 2.0, bottom), scale }
}

#[test]
fn built_in_figures_are_dressed_as_their_names_would_dress_them() {
    let party = ["man", "cat", "crab", "horse", "flamingo", "octopus"];
    for names in Figure::BUILT_IN.chunks(1).chain([&party[..]]) {
        let figure = |name: &&str| Figure::built_in(name).unwrap();
        let mut config = skeleton_tree::Config::default();
        (config.dancers, config.figure) = (12, figure(&names[0]));
        config.guests = names[1..].iter().chain(&names[..1]).map(figure).collect();
        let troupe = Troupe::new(&config, 0).unwrap();
        let found = BlitzManPainter::new(&Looks::modern(), &troupe, 0, View::full(1, 1));
        let named = BlitzManPainter::with_names(&Looks::modern(), names, 0);
        for (place, dancer) in troupe.state().dancers().enumerate() {
            let is_same = found.costume(&dancer, place, 1) == named.costume(&dancer, place, 1);
            assert!(is_same, "place {place} of {names:?}");
        }
    }
}
