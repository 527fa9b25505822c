//! Finds legs, arms, a head and a tail in any tree, from how it stands in its first frame.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use crate::Figure;
use crate::figure::Skeleton;

/// What a segment is taken for, which decides how it dances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The root, and whatever leads to several limbs.
    Body,
    /// Part of a limb that reaches the floor.
    Leg,
    /// The flat or round end of a leg, or a toe.
    Foot,
    /// Part of one of two or more free limbs that start at the same joint.
    Arm,
    /// Part of the limb that carries the head.
    Neck,
    /// The highest of the large circles.
    Head,
    /// Part of a free limb that has no partner.
    Tail,
    /// Something small that dangles: an ear, a finger, a hair.
    Trim,
}

/// A run of segments, each the child of the last, that ends in no further limb.
#[derive(Clone, Debug)]
pub(crate) struct Limb {
    pub(crate) part: Part,
    /// From the body outwards, without a foot.
    pub(crate) bones: Vec<usize>,
    pub(crate) foot: Option<usize>,
    /// Whether it takes a move's left (0) or right (1) half.
    pub(crate) side: usize,
    /// How far above the floor it is at rest.
    pub(crate) clearance: f32,
    /// Whether it would come near the floor if it hung down.
    pub(crate) is_long: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Anatomy {
    pub(crate) rest: Skeleton,
    pub(crate) parts: Vec<Part>,
    pub(crate) limbs: Vec<Limb>,
    /// The body's segments that carry no leg, and so are free to bend.
    pub(crate) spine: Vec<usize>,
    /// The distance that steps are measured in: the height of the hips.
    pub(crate) stride: f32,
    /// The x of the leftmost and the rightmost hip.
    pub(crate) hips: [f32; 2],
    /// 1 if the head is at the right end, and -1 if at the left.
    pub(crate) facing: f32,
    pub(crate) has_arms: bool,
    pub(crate) is_person: bool,
}

impl Anatomy {
    pub(crate) fn of(figure: &Figure) -> Self {
        let rest = Skeleton::of(figure, figure.first().1);
        let (low, high) = rest.bounds(figure);
        let head = find_head(figure, &rest);
        let trim = find_trim(figure, head, (high - low).max_element());
        let lowest = over_subtrees(figure, |index, below| {
            (rest.end(index).y + (-figure.segments[index].length).max(0.0)).max(below)
        });
        let mut limbs: Vec<Limb> = (chains(figure, &trim).into_iter())
            .map(|bones| {
                let clearance = high.y - lowest[bones[0]];
                let stands = clearance <= 0.1 * (high.y - low.y)
                    && lowest[bones[0]] > rest.start(figure, bones[0]).y;
                let part = if head.is_some_and(|head| bones.contains(&head)) {
                    Part::Neck
                } else if bones.len() + 1 == figure.segments.len() {
                    Part::Tail
                } else if stands || is_named_leg(&figure.segments[bones[0]].name) {
                    Part::Leg
                } else {
                    Part::Tail
                };
                let length: f32 =
                    bones.iter().map(|&bone| figure.segments[bone].length.abs()).sum();
                let is_long = length > 0.7 * (high.y - rest.start(figure, bones[0]).y);
                Limb { part, bones, foot: None, side: 0, clearance, is_long }
            })
            .collect();
        pair_arms(figure, &mut limbs);
        limbs.sort_by(|a, b| rest.end(a.tip()).x.total_cmp(&rest.end(b.tip()).x));
        assign_sides(figure, &rest, &mut limbs);

        let legs = || limbs.iter().filter(|limb| limb.part == Part::Leg);
        let hips = legs().map(|leg| rest.start(figure, leg.bones[0]));
        let stride = hips.clone().map(|hip| high.y - hip.y).reduce(f32::min);
        let span = hips.map(|hip| [hip.x; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let hips = span.unwrap_or_default();
        let parts = classify_parts(figure, &limbs, &trim, head);
        let legs_below =
            over_subtrees(figure, |index, below| below.max(f32::from(parts[index] == Part::Leg)));
        let bends = |&index: &usize| parts[index] == Part::Body && legs_below[index] == 0.0;
        let head_x = head.map_or(high.x, |head| rest.end(head).x);
        let spine: Vec<_> = (1..parts.len()).filter(bends).collect();
        let count = |part| limbs.iter().filter(|it| it.part == part && it.bones.len() > 1).count();
        let stands_up =
            head.is_some_and(|head| (head_x - hips[0]).abs() < high.y - rest.end(head).y);
        Self {
            is_person: [count(Part::Leg), count(Part::Arm), legs().count()] == [2; 3]
                && hips[1] - hips[0] < 0.3 * (high.y - low.y)
                && stands_up
                && figure.segments[0].length >= 0.0,
            spine,
            stride: stride.unwrap_or(0.3 * (high - low).max_element()).max(1e-3),
            facing: if 2.0 * head_x < hips[0] + hips[1] { -1.0 } else { 1.0 },
            has_arms: parts.contains(&Part::Arm),
            hips,
            rest,
            parts,
            limbs,
        }
    }
}

impl Limb {
    pub(crate) fn tip(&self) -> usize {
        self.bones[self.bones.len() - 1]
    }
}

/// A raised leg is still a leg, if it says so.
fn is_named_leg(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("thigh") || word.eq_ignore_ascii_case("leg"))
}

/// A value for each segment, from its index and the largest value among its children.
fn over_subtrees(figure: &Figure, value: impl Fn(usize, f32) -> f32) -> Vec<f32> {
    let mut values = vec![f32::MIN; figure.segments.len()];
    for (index, segment) in figure.segments.iter().enumerate().rev() {
        values[index] = value(index, values[index]);
        if let Some(parent) = segment.parent {
            values[parent] = values[parent].max(values[index]);
        }
    }
    values
}

fn find_head(figure: &Figure, rest: &Skeleton) -> Option<usize> {
    let radius = |index: usize| -figure.segments[index].length;
    let largest = (0..figure.segments.len()).map(radius).fold(0.0, f32::max);
    let large = (0..figure.segments.len()).filter(|&index| radius(index) > 0.45 * largest);
    large.min_by(|&a, &b| rest.end(a).y.total_cmp(&rest.end(b).y))
}

/// Marks the branches that are too small to be limbs.
fn find_trim(figure: &Figure, head: Option<usize>, size: f32) -> Vec<bool> {
    let segments = figure.segments();
    let reach = over_subtrees(figure, |index, below| {
        if Some(index) == head { f32::MAX } else { segments[index].length.abs() + below.max(0.0) }
    });
    let mut children = vec![0; segments.len()];
    segments.iter().filter_map(|segment| segment.parent).for_each(|parent| children[parent] += 1);
    let mut trim = vec![false; segments.len()];
    for (index, segment) in segments.iter().enumerate() {
        let Some(parent) = segment.parent else { continue };
        trim[index] = trim[parent]
            || (Some(parent) == head && reach[index] < 0.33 * size)
            || (children[parent] > 1 && reach[index] < 0.17 * size);
    }
    trim
}

/// Each unbranched run of segments that ends in nothing but trim. The root is in none.
fn chains(figure: &Figure, trim: &[bool]) -> Vec<Vec<usize>> {
    let parent = |index: usize| figure.segments[index].parent.unwrap_or(0);
    let major = || (1..trim.len()).filter(|&index| !trim[index]);
    let mut branches = vec![0; trim.len()];
    major().for_each(|index| branches[parent(index)] += 1);
    let chain_to = |tip| {
        let inwards = |&bone: &usize| Some(parent(bone)).filter(|&up| up > 0 && branches[up] == 1);
        let mut bones: Vec<usize> = core::iter::successors(Some(tip), inwards).collect();
        bones.reverse();
        bones
    };
    major().filter(|&index| branches[index] == 0).map(chain_to).collect()
}

/// Free limbs are arms where two or more start together.
fn pair_arms(figure: &Figure, limbs: &mut [Limb]) {
    let socket = |limb: &Limb| figure.segments[limb.bones[0]].parent.unwrap_or(0);
    let mut free = vec![0; figure.segments.len()];
    limbs.iter().filter(|limb| limb.part == Part::Tail).for_each(|limb| free[socket(limb)] += 1);
    for limb in limbs.iter_mut().filter(|limb| limb.part == Part::Tail) {
        if free[socket(limb)] > 1 {
            limb.part = Part::Arm;
        }
    }
}

/// Given limbs from left to right: legs alternate, and get their feet; arms split down the middle.
fn assign_sides(figure: &Figure, rest: &Skeleton, limbs: &mut [Limb]) {
    for (index, leg) in limbs.iter_mut().filter(|limb| limb.part == Part::Leg).enumerate() {
        leg.side = index % 2;
        let last: Vec2 = rest.end(leg.tip()) - rest.start(figure, leg.tip());
        let is_foot = figure.segments[leg.tip()].length < 0.0 || last.y.abs() < 0.6 * last.x.abs();
        if is_foot && leg.bones.len() > 2 {
            leg.foot = leg.bones.pop();
        }
    }
    let arms = limbs.iter().filter(|limb| limb.part == Part::Arm).count();
    for (index, arm) in limbs.iter_mut().filter(|limb| limb.part == Part::Arm).enumerate() {
        arm.side = 2 * index / arms;
    }
}

fn classify_parts(
    figure: &Figure,
    limbs: &[Limb],
    trim: &[bool],
    head: Option<usize>,
) -> Vec<Part> {
    let mut parts = vec![Part::Body; trim.len()];
    for limb in limbs {
        limb.bones.iter().for_each(|&bone| parts[bone] = limb.part);
        limb.foot.iter().for_each(|&foot| parts[foot] = Part::Foot);
    }
    for index in (0..trim.len()).filter(|&index| trim[index]) {
        let on = figure.segments[index].parent.map(|parent| parts[parent]);
        parts[index] =
            if matches!(on, Some(Part::Leg | Part::Foot)) { Part::Foot } else { Part::Trim };
    }
    head.iter().for_each(|&head| parts[head] = Part::Head);
    parts
}
