//! Puts flesh on any skeleton: a person's on one that is built like a person, and else a creature's.

use std::f32::consts::TAU;

use glam::Vec3;
use raster::colour;
use skeleton_tree::{Actor, Dancer, Part, Stroke};

use super::sticks::Sticks;
use crate::people::{Cloth, Dyes, Limb, Outfit, Silhouette, Trunk};

/// A stick figure's head is drawn this much smaller, or a person would look like a toy.
const HEAD: f32 = 0.54;

/// A dancer's bones, in heights of the dancer. It keeps its memory from one dancer to the next.
#[derive(Default)]
pub(super) struct Flesh {
    bones: Vec<[Vec3; 2]>,
    /// For each bone: the length of its limb before it, and from its start on.
    lengths: Vec<[f32; 2]>,
    /// Heights in one of the figure's units.
    scale: f32,
    /// The radius of a creature's thinner limbs.
    girth: f32,
    facing: Vec3,
}

/// The heights in one of a flat figure's units. It goes by lengths alone, so that posing a figure
/// never changes its build.
pub(super) fn flat_scale(dancer: &Dancer<'_>) -> f32 {
    let sizes = dancer.figure.segments().iter().map(|segment| segment.length.abs());
    let (count, sum) = (sizes.len() as f32, sizes.sum::<f32>());
    1.0 / (6.8 * sum / count).min(0.417 * sum).max(1e-3)
}

impl Flesh {
    /// Takes a dancer's bones. A flat one stands at `origin`, with `scale` heights to its unit.
    pub(super) fn take(&mut self, dancer: &Dancer<'_>, origin: Vec3, scale: f32) {
        let (segments, parts) = (dancer.figure.segments(), dancer.parts);
        self.bones.clear();
        if let Some(on_floor) = dancer.on_floor {
            self.bones.extend(on_floor.bones.iter().map(|ends| ends.map(Vec3::from)));
            (self.scale, self.facing) = (on_floor.scale, on_floor.facing.into());
        } else {
            let lifted = |[x, y]: [f32; 2]| {
                origin + Vec3::new(x + dancer.shift[0], -y - dancer.shift[1], 0.0) * scale
            };
            let starts =
                segments.iter().map(|it| it.parent.map_or([0.0; 2], |up| dancer.joints[up]));
            self.bones
                .extend(starts.zip(dancer.joints).map(|(start, &end)| [start, end].map(lifted)));
            (self.scale, self.facing) = (scale, Vec3::Z);
            if dancer.is_person {
                self.widen(dancer);
            }
        }
        self.girth = 0.03 * self.scale / flat_scale(dancer);
        self.lengths.clear();
        self.lengths.resize(segments.len(), [0.0; 2]);
        let line = |index: usize| segments[index].length.max(0.0);
        let limb_parent =
            |index: usize| segments[index].parent.filter(|&up| parts[up] == parts[index]);
        for index in 0..segments.len() {
            self.lengths[index][0] =
                limb_parent(index).map_or(0.0, |up| self.lengths[up][0] + line(up));
        }
        for index in (0..segments.len()).rev() {
            self.lengths[index][1] += line(index);
            if let Some(up) = limb_parent(index) {
                self.lengths[up][1] = self.lengths[up][1].max(self.lengths[index][1]);
            }
        }
    }

    /// Moves the tops of a flat person's arms and legs out to shoulders and hips.
    fn widen(&mut self, dancer: &Dancer<'_>) {
        for (part, width) in [(Part::Arm, 0.078), (Part::Leg, 0.038)] {
            let mut pair = limb_starts(dancer, part);
            pair.sort_by(|&a, &b| dancer.rest[a][0].total_cmp(&dancer.rest[b][0]));
            let [low, high] = self.bones[dancer.figure.segments()[pair[0]].parent.unwrap_or(0)];
            let up =
                (high - low).normalize_or(Vec3::Y) * if part == Part::Leg { -1.0 } else { 1.0 };
            for (side, first) in [-width, width].into_iter().zip(pair) {
                self.bones[first][0] += Vec3::new(up.y, -up.x, 0.0) * side - up * 0.3 * width;
            }
        }
    }

    /// A person's trunk, and knees.
    pub(super) fn trunk(&self, dancer: &Dancer<'_>) -> (Trunk, [Vec3; 2]) {
        let segments = dancer.figure.segments();
        let [legs, arms] = [Part::Leg, Part::Arm].map(|part| limb_starts(dancer, part));
        let (hips, shoulders) =
            (legs.map(|it| self.bones[it][0]), arms.map(|it| self.bones[it][0]));
        let (chest, pelvis) = (segments[arms[0]].parent.unwrap_or(0), hips[0].midpoint(hips[1]));
        let [under_chest, collar] = self.bones[chest];
        let is_jointed = under_chest.distance(pelvis) > 0.25 * collar.distance(pelvis);
        let head = dancer.parts.iter().position(|&part| part == Part::Head).unwrap_or(0);
        let [neck, centre] = self.bones[head];
        let trunk = Trunk {
            hips,
            waist: if is_jointed {
                under_chest.lerp(collar, 0.12)
            } else {
                pelvis.midpoint(collar)
            },
            collar,
            shoulders,
            neck: collar.lerp(neck, 0.85),
            crown: (centre - neck).normalize_or(Vec3::Y),
            head_radius: HEAD * segments[head].length.abs() * self.scale,
            facing: self.facing,
        };
        (trunk, legs.map(|it| self.bones[it][1]))
    }

    /// The middle of its body.
    pub(super) fn middle(&self) -> Vec3 {
        self.bones.iter().map(|ends| ends[1]).sum::<Vec3>() / self.bones.len() as f32
    }

    /// With no `cloth`, that of a person hangs straight down.
    pub(super) fn clothe(
        &self,
        dancer: &Dancer<'_>,
        dress: (&Outfit, &Dyes),
        cloth: Option<&Cloth>,
        to: &mut Silhouette,
    ) {
        to.clear();
        let is_styled = |it: &Stroke| it.colour.is_some() || it.thickness.is_some();
        if let Some(actor) = dancer.actor.filter(|actor| actor.strokes.iter().any(is_styled)) {
            return self.add_as_drawn(actor, dress.1, to);
        }
        let trunk = dancer.is_person.then(|| self.trunk(dancer).0);
        for (index, segment) in dancer.figure.segments().iter().enumerate() {
            let (ends, [before, rest]) = (self.bones[index], self.lengths[index]);
            let shares =
                [before, before + segment.length.max(0.0)].map(|it| it / (before + rest).max(1e-6));
            let (part, depth) = (dancer.parts[index], ends[0].z.midpoint(ends[1].z));
            let limb = match (part, segment.length < 0.0) {
                _ if trunk.is_none() => None,
                (Part::Body | Part::Neck | Part::Head, _) => continue,
                (Part::Arm, is_round) => Some(if is_round { Limb::Hand } else { Limb::Arm }),
                (Part::Leg, false) => Some(Limb::Leg),
                (Part::Foot, false) => Some(Limb::Foot),
                _ => None,
            };
            // Arms are over the body, and legs under it, unless they reach well behind or in front.
            to.at_depth(
                depth
                    + if part == Part::Arm {
                        0.03
                    } else if part == Part::Leg {
                        -0.06
                    } else {
                        0.0
                    },
            );
            match limb {
                Some(limb) => limb.add_bone(ends, shares, dress, to),
                None => self.add_creature_bone(dancer, index, shares, dress.1, to),
            }
        }
        if let Some(trunk) = trunk {
            trunk.add_to(dress.0, dress.1, to);
            cloth
                .copied()
                .unwrap_or_else(|| Cloth::at_rest(&trunk, dress.0))
                .add_to(&trunk, dress.0, dress.1, to);
        }
        to.settle();
    }

    /// One whose maker chose its colours or its build keeps them, in the evening's light.
    fn add_as_drawn(&self, actor: &Actor, dyes: &Dyes, to: &mut Silhouette) {
        const SIDES: usize = 24;
        let usual = actor.usual_thickness();
        for (index, (segment, stroke)) in actor.segments.iter().zip(&actor.strokes).enumerate() {
            let [own_start, end] = self.bones[index];
            // It has no shoulders or hips for its limbs to start at.
            let start = segment.parent.map_or(own_start, |parent| self.bones[parent][1]);
            let colour =
                colour::mix(stroke.colour.map_or(Sticks::INK, colour::rgb), dyes.dark, 0.3);
            let half = stroke.thickness.unwrap_or(usual) * self.scale / 2.0;
            let radius = -segment.length * self.scale;
            to.at_depth(start.z.midpoint(end.z) + 0.001 * stroke.layer as f32);
            if radius > 0.0 && Sticks::is_solid(stroke, half, radius) {
                to.ball(end, radius, colour);
            } else if radius > 0.0 && half > 0.0 {
                let corner = |side: usize| {
                    let (sin, cos) = sim_kit::math::sin_cos(side as f32 * TAU / SIDES as f32);
                    end + Vec3::new(cos, sin, 0.0) * (radius - half)
                };
                (0..SIDES)
                    .for_each(|it| to.stroke([corner(it), corner(it + 1)], [half; 2], colour));
            } else if half > 0.0 {
                to.stroke([start, end], [half; 2], colour);
            }
        }
        to.settle();
    }

    fn add_creature_bone(
        &self,
        dancer: &Dancer<'_>,
        index: usize,
        shares: [f32; 2],
        dyes: &Dyes,
        to: &mut Silhouette,
    ) {
        let (segments, ends @ [start, end]) = (dancer.figure.segments(), self.bones[index]);
        let (length, girth) = (segments[index].length * self.scale, self.girth);
        let part = dancer.parts[index];
        let is_round_body = segments[0].length < 0.0;
        if length < 0.0 {
            let way = (end - start).normalize_or_zero();
            let has_muzzle = part == Part::Head
                && !is_round_body
                && self.lengths[segments[index].parent.unwrap_or(0)][1]
                    > -2.5 * segments[index].length;
            if has_muzzle {
                // A bare head on a long neck is a horse's.
                let muzzle =
                    start + (way.with_y(0.0).normalize_or(way) * 2.3 - Vec3::Y * 0.9) * -length;
                return to.stroke(
                    [start + way * -0.3 * length, muzzle],
                    [-0.8 * length, -0.42 * length],
                    dyes.top,
                );
            }
            return to.ball(end, -length * if part == Part::Head { 0.88 } else { 1.0 }, dyes.top);
        }
        let [root, tip] = match part {
            Part::Body if length > 6.0 * girth => {
                let chest = start.lerp(end, 0.82) - Vec3::Y * 0.5 * girth;
                to.stroke([start, start.lerp(end, 0.4)], [3.0 * girth, 2.5 * girth], dyes.top);
                return to.stroke(
                    [start.lerp(end, 0.4), chest],
                    [2.5 * girth, 3.3 * girth],
                    dyes.top,
                );
            }
            Part::Body => [2.0; 2],
            Part::Leg if is_round_body => [0.8, 0.3],
            Part::Leg => [1.9, 0.42],
            Part::Foot => [0.45, 0.35],
            Part::Neck if is_round_body => [1.3, 0.6],
            Part::Neck => [2.4, 1.3],
            Part::Trim => [(0.36 * length / girth).min(2.8), 0.15],
            _ => [1.15, 0.3],
        };
        // Limbs thin quickly at first.
        let radii =
            shares.map(|share| girth * (tip + (root - tip) * (1.0 - share) * (1.0 - 0.55 * share)));
        to.stroke(ends, radii, dyes.top);
    }
}

/// The first segments of a person's two arms or legs.
fn limb_starts(dancer: &Dancer<'_>, part: Part) -> [usize; 2] {
    let segments = dancer.figure.segments().iter().enumerate();
    let mut starts = segments.filter(|(index, segment)| {
        dancer.parts[*index] == part && segment.parent.is_some_and(|up| dancer.parts[up] != part)
    });
    [(); 2].map(|()| starts.next().map_or(0, |start| start.0))
}
