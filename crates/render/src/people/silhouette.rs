//! A body as a list of tapered strokes and flat panels, which can be drawn in several ways.

use glam::{Vec2, Vec3};
use raster::two_d::{Coat, Disc, Streak, Triangle};
use raster::{Canvas, Colour, Rect};

#[derive(Clone, Copy)]
struct Piece {
    /// A stroke has two, and repeats the second.
    corners: [Vec3; 3],
    /// `None` for a panel.
    radii: Option<[f32; 2]>,
    colour: Colour,
    /// What is nearer is drawn later, and otherwise what was added later.
    order: (i32, u32),
}

/// It keeps its memory from one body to the next.
#[derive(Default)]
pub(crate) struct Silhouette {
    pieces: Vec<Piece>,
    /// The depth that pieces are sorted at, so that the parts of one thing stay together.
    depth: f32,
}

impl Silhouette {
    pub(crate) fn clear(&mut self) {
        self.pieces.clear();
    }

    /// Has what follows drawn as one thing at this depth.
    pub(crate) fn at_depth(&mut self, depth: f32) {
        self.depth = depth;
    }

    pub(crate) fn stroke(&mut self, [from, to]: [Vec3; 2], radii: [f32; 2], colour: Colour) {
        self.add([from, to, to], Some(radii), colour);
    }

    pub(crate) fn ball(&mut self, centre: Vec3, radius: f32, colour: Colour) {
        self.stroke([centre; 2], [radius; 2], colour);
    }

    pub(crate) fn panel(&mut self, corners: [Vec3; 3], colour: Colour) {
        self.add(corners, None, colour);
    }

    fn add(&mut self, corners: [Vec3; 3], radii: Option<[f32; 2]>, colour: Colour) {
        let order = ((self.depth * 1e4) as i32, self.pieces.len() as u32);
        self.pieces.push(Piece { corners, radii, colour, order });
    }

    /// Sorts it for drawing. Call it once all has been added.
    pub(crate) fn settle(&mut self) {
        self.pieces.sort_unstable_by_key(|piece| piece.order);
    }

    /// Its strokes in the order of drawing, as runs of one colour at one depth: ends and radii.
    pub(crate) fn parts(
        &self,
    ) -> impl Iterator<Item = (Colour, impl Iterator<Item = ([Vec3; 2], [f32; 2])> + Clone)> {
        let stroke = |it: &Piece| Some(([it.corners[0], it.corners[1]], it.radii?));
        let runs = self.pieces.chunk_by(|a, b| (a.colour, a.order.0) == (b.colour, b.order.0));
        runs.map(move |run| (run[0].colour, run.iter().filter_map(stroke)))
    }

    /// Draws it in its own colours, or all in one, and returns a rectangle round it. `project`
    /// gives a point's pixel, and the pixels to a length there.
    pub(crate) fn draw(
        &self,
        project: impl Fn(Vec3) -> (Vec2, f32),
        colour: Option<Colour>,
        canvas: &mut Canvas<'_>,
    ) -> Rect {
        // A stroke thinner than a pixel would fade away, or with hard edges fall between two.
        let least = if canvas.has_hard_edges() { 0.6 } else { 0.42 };
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for piece in &self.pieces {
            let (corners, coat) =
                (piece.corners.map(&project), Coat::paint(colour.unwrap_or(piece.colour), 1.0));
            let disc = |end: usize| Disc {
                centre: corners[end].0,
                radius: piece
                    .radii
                    .map_or(0.0, |radii| (radii[end.min(1)] * corners[end].1).max(least)),
            };
            match piece.radii {
                Some(_) => canvas.draw(Streak::new(disc(0), disc(1)), coat),
                // In one colour, a panel that faces away lies behind those that do not.
                None if colour.is_some() && faces_away(corners.map(|corner| corner.0)) => {}
                None => canvas.draw(Triangle::new(corners.map(|corner| corner.0), -0.5), coat),
            }
            for Disc { centre, radius } in [0, 1, 2].map(disc) {
                (low, high) = (low.min(centre - radius), high.max(centre + radius));
            }
        }
        Rect::around(low.x, low.y, high.x, high.y)
    }

    /// Draws it with light along the edges that face one way. `rim` is that way, as long as the
    /// light is wide in pixels.
    pub(crate) fn draw_rim_lit(
        &self,
        project: impl Fn(Vec3) -> (Vec2, f32),
        (rim, light): (Vec2, Colour),
        canvas: &mut Canvas<'_>,
    ) {
        self.draw(|point| (project(point).0 + rim, project(point).1), Some(light), canvas);
        self.draw(project, None, canvas);
    }
}

fn faces_away([a, b, c]: [Vec2; 3]) -> bool {
    (b - a).perp_dot(c - a) < 0.0
}
