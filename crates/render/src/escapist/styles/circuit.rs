//! Circuit: traces set off from runners along a grid, bend by 45 degrees, and never cross.

use glam::Vec2;
use raster::colour::{self, Colour, WHITE};
use raster::two_d::{Coat, Disc, Glow, Streak};

use super::scheme::Scheme;
use super::style::{PaintContext, Style};

/// The distance between the grid's nodes, in units.
const PITCH: f32 = 12.0;
const TRACES_AT_ONCE: usize = 4;
/// The eight ways to go, in order around the compass.
const WAYS: [[f32; 2]; 8] =
    [[1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.], [0., -1.], [1., -1.]];

#[derive(Clone, Copy)]
struct Trace {
    node: Vec2,
    way: usize,
    /// The node where it began, which gets its pad once the trace has left it.
    start: Vec2,
    steps_left: u32,
    colour: Colour,
    radius: f32,
}

pub(super) struct Circuit {
    pitch: f32,
    /// In nodes. A node's coordinates are whole numbers.
    size: Vec2,
    /// For each node, the way that the trace through it goes.
    taken: Vec<Option<u8>>,
    traces: [Option<Trace>; TRACES_AT_ONCE],
}

impl Circuit {
    pub(super) fn new(scheme: &Scheme) -> Self {
        let pitch = if scheme.coarse { 4.0 } else { PITCH * scheme.unit };
        let size = (scheme.size / pitch).floor() + 2.0;
        let taken = vec![None; size.element_product() as usize];
        Self { pitch, size, taken, traces: [None; TRACES_AT_ONCE] }
    }

    fn index(&self, node: Vec2) -> Option<usize> {
        let inside = node.cmpge(Vec2::ZERO).all() && node.cmplt(self.size).all();
        inside.then_some((node.y * self.size.x + node.x) as usize)
    }

    fn way_at(&self, node: Vec2) -> Option<usize> {
        self.taken[self.index(node)?].map(usize::from)
    }

    fn is_free(&self, node: Vec2) -> bool {
        self.index(node).is_some_and(|index| self.taken[index].is_none())
    }

    fn take(&mut self, node: Vec2, way: usize) {
        if let Some(index) = self.index(node) {
            self.taken[index] = Some(way as u8);
        }
    }

    fn can_go(&self, from: Vec2, way: usize) -> bool {
        let step = Vec2::from(WAYS[way]);
        // A diagonal between two taken nodes may cross the trace that joins them.
        let mut beside = [step * Vec2::X, step * Vec2::Y].into_iter().map(|side| from + side);
        let crosses = |node| self.way_at(node).is_some_and(|other| other % 4 == (way + 2) % 4);
        self.is_free(from + step) && (way.is_multiple_of(2) || !beside.any(crosses))
    }

    fn place(&self, node: Vec2) -> Vec2 {
        node * self.pitch + 0.5
    }

    fn begin(&mut self, context: &mut PaintContext<'_>) -> Option<Trace> {
        let (scheme, brush) =
            (context.scheme, context.spatter(60.0 + 1300.0 * context.progress.min(0.4)));
        let node = (brush.at / self.pitch).round();
        // It runs beside a neighbour if it has one, as on a real board, or else with the runner.
        let ahead = |way: &usize| (Vec2::from(WAYS[*way]).dot(brush.motion) * 99.0) as i32;
        let beside = WAYS.into_iter().find_map(|step| self.way_at(node + Vec2::from(step)));
        let way = beside.or([0, 2, 4, 6].into_iter().max_by_key(ahead))?;
        let way = (way + 4 * context.rng.below(2) as usize) % 8;
        let next = node + Vec2::from(WAYS[way]);
        if !(self.is_free(node) && self.can_go(node, way) && self.can_go(next, way)) {
            return None;
        }
        self.take(node, way);
        let colour = scheme.palette.at(0.15 + 0.85 * scheme.shade(brush.at) + context.jitter(0.18));
        let bold = context.rng.chance(0.2);
        let dimming = if bold { 0.0 } else { context.rng.between(0.0, 0.45) };
        Some(Trace {
            node,
            way,
            start: node,
            steps_left: 6 + context.rng.below(40),
            colour: colour::mix(colour, scheme.palette.night, dimming),
            radius: (self.pitch * if bold { 0.16 } else { 0.085 }).max(0.5),
        })
    }

    /// Goes on by one node, or ends the trace.
    fn extend(&mut self, mut trace: Trace, context: &mut PaintContext<'_>) -> Option<Trace> {
        let side = 1 + 6 * context.rng.below(2) as usize;
        let restless = trace.node != trace.start && context.rng.chance([0.04, 0.2][trace.way % 2]);
        let turns = if restless { [side, 0, 8 - side] } else { [0, side, 8 - side] };
        let mut ways = turns.into_iter().map(|turn| (trace.way + turn) % 8);
        let way = ways.find(|&way| trace.steps_left > 0 && self.can_go(trace.node, way));
        let Some(way) = way else {
            self.pad(trace.node, &trace, context);
            return None;
        };
        let (from, to) = (trace.node, trace.node + Vec2::from(WAYS[way]));
        self.take(to, way);
        let wire = Streak::even(self.place(from), self.place(to), trace.radius);
        context.canvas.draw(wire, Coat::paint(trace.colour, 1.0));
        if from == trace.start {
            self.pad(from, &trace, context);
        }
        (trace.node, trace.way, trace.steps_left) = (to, way, trace.steps_left - 1);
        Some(trace)
    }

    fn pad(&self, node: Vec2, trace: &Trace, context: &mut PaintContext<'_>) {
        let disc = |radius: f32| Disc { centre: self.place(node), radius: radius * self.pitch };
        context.canvas.draw(disc(0.32), Coat::paint(trace.colour, 1.0));
        if context.rng.chance(0.15) {
            context.canvas.draw(Glow(disc(2.2)), Coat::light(trace.colour, 0.45));
            context.canvas.draw(disc(0.2), Coat::paint(WHITE, 0.85));
        } else if !context.scheme.coarse {
            context.canvas.draw(disc(0.16), Coat::paint(context.scheme.palette.night, 1.0));
        }
    }
}

impl Style for Circuit {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        let turn = context.age as usize % TRACES_AT_ONCE;
        self.traces[turn] = match self.traces[turn] {
            Some(trace) => self.extend(trace, context),
            None => (0..4).find_map(|_| self.begin(context)),
        };
    }
}
