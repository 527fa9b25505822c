//! Puts flesh on a skeleton.

use glam::Vec2;
use raster::colour::hex;
use raster::{Canvas, Colour};
use skeleton_tree::{Dancer, Part};

use super::camera::Camera;
use super::costume::{Costume, INK, has_many_legs};
use super::face::{Face, Mood};
use super::stroke::Stroke;

const SHADOW: Colour = hex(0x05_0210);

/// A segment's place in the order of drawing. Lists of them are scratch space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    layer: u8,
    /// The first segment of its run: a limb's segments of one colour, which get one outline and
    /// so show no seams.
    run: usize,
    segment: usize,
    /// Whether no segment hangs from it.
    is_tip: bool,
}

/// A dancer as seen through a camera.
pub struct Puppet<'a> {
    dancer: Dancer<'a>,
    camera: Camera,
    coarse: bool,
    /// Half a limb's thickness, in pixels.
    girth: f32,
}

impl<'a> Puppet<'a> {
    /// A coarse one has no outlines, and a plain face.
    pub fn new(dancer: &Dancer<'a>, camera: Camera, coarse: bool) -> Self {
        let sizes = dancer.figure.segments().iter().map(|segment| segment.length.abs());
        let (count, sum) = (sizes.len() as f32, sizes.sum::<f32>());
        // From lengths alone, so that posing a figure never changes its build.
        let girth = ((0.22 * sum / count).min(0.0135 * sum) * camera.scale).max(1e-3);
        Self { dancer: *dancer, camera, coarse, girth }
    }

    /// Where a segment starts and ends, in pixels.
    pub fn ends(&self, segment: usize) -> [Vec2; 2] {
        let Dancer { joints, shift, figure, .. } = self.dancer;
        let start = figure.segments()[segment].parent.map_or([0.0; 2], |parent| joints[parent]);
        [start, joints[segment]].map(|point| {
            self.camera.origin + self.camera.scale * (Vec2::from(point) + Vec2::from(shift))
        })
    }

    fn stroke(&self, &Piece { segment, is_tip, .. }: &Piece) -> Stroke {
        let ends = self.ends(segment);
        let length = self.dancer.figure.segments()[segment].length * self.camera.scale;
        if length < 0.0 {
            return Stroke::disc(ends[1], (-length).max(0.35));
        }
        let radii = match self.dancer.parts[segment] {
            Part::Body => [2.0, 2.0],
            // A round body looks better on spindly legs.
            Part::Leg | Part::Foot if self.dancer.figure.segments()[0].length < 0.0 => [0.65, 0.65],
            Part::Trim if is_tip => [(0.4 * length / self.girth).min(3.0), 0.3],
            Part::Tail if is_tip => [0.8, 0.55],
            Part::Tail | Part::Trim | Part::Arm => [0.8, 0.8],
            _ => [1.0, 1.0],
        };
        Stroke { ends, radii: radii.map(|radius| (radius * self.girth).max(0.35)) }
    }

    pub(super) fn draw_shadow(&self, canvas: &mut Canvas<'_>) {
        let [_, top, _, floor] = self.dancer.bounds;
        let tall = ((floor - top) * self.camera.scale).max(1.0);
        let floor = self.camera.pixel([0.0, floor])[1];
        let (mut left, mut right, mut lowest) = (f32::MAX, f32::MIN, f32::MIN);
        for segment in 0..self.dancer.joints.len() {
            let end = self.ends(segment)[1];
            lowest = lowest.max(end.y);
            if segment == 0 || matches!(self.dancer.parts[segment], Part::Leg | Part::Foot) {
                (left, right) = (left.min(end.x), right.max(end.x));
            }
        }
        let nearness = (1.0 - 1.5 * (floor - lowest) / tall).clamp(0.3, 1.0);
        let [from, to] = [left, right].map(|x| Vec2::new(x, floor + self.girth));
        for spread in [0.042, 0.028] {
            Stroke::line(from, to, spread * tall * nearness).draw_faint(
                SHADOW,
                0.4 * nearness,
                canvas,
            );
        }
    }

    /// The whole figure in one colour.
    pub fn draw_ghost(&self, colour: Colour, canvas: &mut Canvas<'_>, pieces: &mut Vec<Piece>) {
        self.list_pieces(false, pieces);
        pieces.iter().for_each(|piece| self.stroke(piece).draw(colour, canvas));
    }

    fn list_pieces(&self, is_person: bool, pieces: &mut Vec<Piece>) {
        pieces.clear();
        for (index, segment) in self.dancer.figure.segments().iter().enumerate() {
            let layer = layer(self.dancer.parts[index], segment.length < 0.0, is_person);
            let mut run = index;
            if let Some(parent) = segment.parent.map(|parent| &mut pieces[parent]) {
                parent.is_tip = false;
                if parent.layer == layer {
                    run = parent.run;
                }
            }
            pieces.push(Piece { layer, run, segment: index, is_tip: true });
        }
        pieces.sort_unstable();
    }

    /// The figure in its costume, with its face.
    pub fn draw(
        &self,
        costume: &Costume,
        mood: Mood,
        canvas: &mut Canvas<'_>,
        pieces: &mut Vec<Piece>,
    ) {
        let (segments, parts) = (self.dancer.figure.segments(), self.dancer.parts);
        self.list_pieces(costume.is_person, pieces);
        let outline = if self.coarse || self.girth < 2.0 { 0.0 } else { 0.24 * self.girth };
        for run in pieces.chunk_by(|a, b| a.run == b.run) {
            let head = run.iter().find(|piece| parts[piece.segment] == Part::Head);
            let face = head.map(|head| self.face(head.segment, head.is_tip, costume));
            if outline > 0.0 {
                run.iter().for_each(|piece| self.stroke(piece).grown(outline).draw(INK, canvas));
            }
            face.iter().for_each(|face| face.draw_behind(outline, canvas));
            for piece in run {
                let is_circle = segments[piece.segment].length < 0.0;
                self.stroke(piece).draw(costume.colour(parts[piece.segment], is_circle), canvas);
            }
            let first = run[0].segment;
            if costume.is_person && parts[first] == Part::Arm && segments[first].length > 0.0 {
                // Sleeves grow out of the shirt, with no line round the shoulder.
                let shoulders = Stroke::disc(self.ends(first)[0], 2.0 * self.girth);
                shoulders.draw(costume.colour(Part::Body, false), canvas);
            }
            face.iter().for_each(|face| face.draw(mood, outline, canvas));
        }
    }

    fn face(&self, head: usize, is_bare: bool, costume: &Costume) -> Face {
        let Dancer { figure, rest, parts, .. } = self.dancer;
        let segment = &figure.segments()[head];
        let [start, centre] = self.ends(head);
        let rest_start = segment.parent.map_or(Vec2::ZERO, |parent| rest[parent].into());
        let at_rest = (Vec2::from(rest[head]) - rest_start).normalize_or(Vec2::X);
        let now = (centre - start).normalize_or(Vec2::X);
        let turned = Vec2::new(at_rest.dot(now), at_rest.perp_dot(now));
        let is_beast = !parts.contains(&Part::Arm) || has_many_legs(&self.dancer);
        let in_profile = is_beast && parts.contains(&Part::Leg) && head > 0;
        let ahead = rest[head][0] - rest[0][0];
        Face {
            centre,
            across: turned * -segment.length * self.camera.scale,
            facing: if in_profile && ahead.abs() > -segment.length { ahead.signum() } else { 0.0 },
            is_bare,
            is_person: costume.is_person,
            skin: costume.colour(Part::Head, true),
        }
    }
}

/// What is drawn over what.
fn layer(part: Part, is_circle: bool, is_person: bool) -> u8 {
    match part {
        Part::Tail => 0,
        Part::Leg => 1,
        Part::Foot => 2,
        Part::Neck if is_person => 3,
        Part::Arm if !is_person && !is_circle => 3,
        Part::Trim => 4,
        Part::Body | Part::Neck => 5,
        Part::Head => 8,
        _ if is_circle => 7,
        _ => 6,
    }
}
