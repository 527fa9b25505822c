//! What is solid. The tunnel is cut into slabs along its axis, and each slab has a small tree of
//! boxes, so a question costs the same in a long cave as in a short one.

mod triangle;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use glam::Vec3;

use self::triangle::Triangle;
use crate::Mesh;

const SLAB_THICKNESS: f32 = 8.0;
const LEAF_SIZE: usize = 4;
/// Boxes are this much too large, so that rounding never hides a triangle.
const PADDING: f32 = 0.002;

/// A box round some triangles. Its children, if any, follow it.
#[derive(Clone, Debug)]
struct Node {
    low: Vec3,
    high: Vec3,
    /// The first node that is not below this one.
    skip: u32,
    /// Empty unless this is a leaf.
    triangles: Range<u32>,
}

/// Where a ray or a ball met rock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// How much of the path was free, from 0 to 1.
    pub(crate) share: f32,
    /// The surface's unit normal, on the side that was hit.
    pub(crate) normal: Vec3,
}

/// A stretch of the axis in which there is no floor beyond the edge, so that nobody falls in.
#[derive(Clone, Debug)]
pub(crate) struct Pit {
    pub(crate) along: Range<f32>,
    /// The height of the floor round it.
    pub(crate) rim: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rock {
    pub(crate) pits: Vec<Pit>,
    axis: usize,
    origin: f32,
    thickness: f32,
    slab_roots: Vec<u32>,
    nodes: Vec<Node>,
    triangles: Vec<Triangle>,
}

impl Rock {
    /// The rock of a mesh that runs along `axis`, with a wall across it at the coordinate `seal`.
    pub(crate) fn new(mesh: &Mesh, axis: usize, seal: f32) -> Self {
        let corners = |indices: &[u32; 3]| indices.map(|i| mesh.positions[i as usize].into());
        let mut all: Vec<_> = mesh.triangles.iter().map(corners).map(Triangle).collect();
        let (low, high) = bounds(&all);
        all.extend(wall(low - 2.0, high + 2.0, axis, seal));
        all.retain(|triangle| triangle.cross().length_squared() > 1e-16);

        let mut rock = Self {
            pits: Vec::new(),
            axis,
            origin: low[axis],
            thickness: SLAB_THICKNESS,
            slab_roots: Vec::new(),
            nodes: Vec::new(),
            triangles: Vec::new(),
        };
        // A long triangle is kept once in each slab that it crosses, which must not eat memory.
        let copies = |rock: &Self| -> usize {
            all.iter().map(|triangle| rock.slabs(triangle.low(), triangle.high()).count()).sum()
        };
        while copies(&rock) > 2 * all.len() + 100_000 {
            rock.thickness *= 2.0;
        }
        let mut slabs = vec![Vec::new(); rock.slabs(low, high).end() + 1];
        for (index, triangle) in all.iter().enumerate() {
            let centre = triangle.low() + triangle.high();
            for slab in rock.slabs(triangle.low(), triangle.high()) {
                slabs[slab].push((centre, index as u32));
            }
        }
        rock.triangles.reserve_exact(slabs.iter().map(Vec::len).sum());
        for mut members in slabs {
            rock.slab_roots.push(rock.nodes.len() as u32);
            rock.grow_tree(&all, &mut members);
        }
        rock.nodes.shrink_to_fit();
        rock
    }

    fn slabs(&self, low: Vec3, high: Vec3) -> RangeInclusive<usize> {
        let slab = |point: Vec3| ((point[self.axis] - self.origin) / self.thickness) as usize;
        slab(low)..=slab(high)
    }

    /// Adds a tree over `members`, which are places to sort by and indices into `all`.
    fn grow_tree(&mut self, all: &[Triangle], members: &mut [(Vec3, u32)]) {
        let here = self.nodes.len();
        self.nodes.push(Node { low: Vec3::ZERO, high: Vec3::ZERO, skip: 0, triangles: 0..0 });
        let (low, high) = if members.len() <= LEAF_SIZE {
            members.sort_unstable_by_key(|member| member.1);
            let first = self.triangles.len();
            self.triangles.extend(members.iter().map(|member| all[member.1 as usize]));
            self.nodes[here].triangles = first as u32..self.triangles.len() as u32;
            let (low, high) = bounds(&self.triangles[first..]);
            (low - PADDING, high + PADDING)
        } else {
            let (low, high) = members.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), member| {
                (low.min(member.0), high.max(member.0))
            });
            let (widest, middle) = ((high - low).max_position(), members.len() / 2);
            members.select_nth_unstable_by(middle, |a, b| {
                a.0[widest].total_cmp(&b.0[widest]).then(a.1.cmp(&b.1))
            });
            self.grow_tree(all, &mut members[..middle]);
            let second = self.nodes.len();
            self.grow_tree(all, &mut members[middle..]);
            let (first, second) = (&self.nodes[here + 1], &self.nodes[second]);
            (first.low.min(second.low), first.high.max(second.high))
        };
        let skip = self.nodes.len() as u32;
        let node = &mut self.nodes[here];
        (node.low, node.high, node.skip) = (low, high, skip);
    }

    /// Shows `visit` the triangles of each leaf that meets the box and that `wanted` accepts.
    fn search(
        &self,
        (low, high): (Vec3, Vec3),
        wanted: impl Fn(&Node) -> bool,
        mut visit: impl FnMut(&Triangle),
    ) {
        for &root in self.slabs(low, high).map_while(|slab| self.slab_roots.get(slab)) {
            let (mut next, end) = (root, self.nodes[root as usize].skip);
            while next < end {
                let node = &self.nodes[next as usize];
                if (node.low.cmple(high) & node.high.cmpge(low)).all() && wanted(node) {
                    let Range { start, end } = node.triangles;
                    self.triangles[start as usize..end as usize].iter().for_each(&mut visit);
                    next += 1;
                } else {
                    next = node.skip;
                }
            }
        }
    }

    /// What a ball meets first on its way from one point to another.
    pub(crate) fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        let path = to - from;
        let (middle, half) = (from + path * 0.5, path.abs() * 0.5);
        // The separating axes that remain once the boxes are known to overlap.
        let on_path = |node: &Node| {
            let size = (node.high - node.low) * 0.5 + radius;
            let apart = ((node.low + node.high) * 0.5 - middle).cross(path).abs() * 0.5;
            apart.x <= size.y * half.z + size.z * half.y
                && apart.y <= size.x * half.z + size.z * half.x
                && apart.z <= size.x * half.y + size.y * half.x
        };
        let mut first: Option<(f32, Vec3)> = None;
        self.search((from.min(to) - radius, from.max(to) + radius), on_path, |triangle| {
            if let Some(share) = triangle.sweep(from, path, radius)
                && first.is_none_or(|first| share < first.0)
            {
                first = Some((share, triangle.cross()));
            }
        });
        first.map(|(share, cross)| Hit {
            share,
            normal: cross.normalize() * -cross.dot(path).signum(),
        })
    }

    /// How far a ball can go along a unit `direction`, up to `limit`.
    pub(crate) fn room(&self, from: Vec3, direction: Vec3, limit: f32, radius: f32) -> f32 {
        self.sweep(from, from + direction * limit, radius).map_or(limit, |hit| hit.share * limit)
    }

    /// The height and normal of the first surface at most `depth` below `point`, unless that is
    /// in a pit.
    pub(crate) fn floor(&self, point: Vec3, depth: f32) -> Option<(f32, Vec3)> {
        let hit = self.sweep(point, point.with_y(point.y - depth), 0.0)?;
        let height = point.y - depth * hit.share;
        // Nobody gets down further than he can jump back up.
        self.pit_at(point).is_none_or(|pit| height > pit.rim - 0.35).then_some((height, hit.normal))
    }

    fn pit_at(&self, point: Vec3) -> Option<&Pit> {
        self.pits.iter().find(|pit| pit.along.contains(&point[self.axis]))
    }

    /// Whether a walk between two places on the floor would lead into a pit.
    pub(crate) fn crosses_pit(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) / 0.25) as u32 + 1;
        (1..=steps).map(|step| from + (to - from) * (step as f32 / steps as f32)).any(|place| {
            self.pit_at(place).is_some() && self.floor(place.with_y(place.y + 1.5), 4.0).is_none()
        })
    }

    /// Of the balls that overlap rock, the deepest one's offset from its nearest point of rock.
    pub(crate) fn overlap(&self, centres: &[Vec3], radius: f32) -> Option<Vec3> {
        let around = centres.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &centre| {
            (low.min(centre - radius), high.max(centre + radius))
        });
        let mut deepest: Option<Vec3> = None;
        let keep_deepest = |triangle: &Triangle| {
            for &centre in centres {
                let offset = centre - triangle.closest_point(centre);
                if offset.length_squared() < deepest.map_or(radius * radius, Vec3::length_squared) {
                    deepest = Some(offset);
                }
            }
        };
        self.search(around, |_| true, keep_deepest);
        deepest
    }
}

fn bounds(triangles: &[Triangle]) -> (Vec3, Vec3) {
    triangles.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), triangle| {
        (low.min(triangle.low()), high.max(triangle.high()))
    })
}

/// The cut through a box at the coordinate `at` of a level axis.
fn wall(mut low: Vec3, mut high: Vec3, axis: usize, at: f32) -> [Triangle; 2] {
    (low[axis], high[axis]) = (at, at);
    [Triangle([low, low.with_y(high.y), high]), Triangle([low, high.with_y(low.y), high])]
}
