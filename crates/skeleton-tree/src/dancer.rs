//! One figure on stage: how it is posed, and what a caller sees of it.

use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::math;

use crate::anatomy::Anatomy;
use crate::boogie::{self, Routine};
use crate::clock::Clock;
use crate::ensemble::Performer;
use crate::figure::Skeleton;
use crate::{Actor, Animation, Figure, Mode, OnFloor, Part, Pose};

/// One figure as it stands now. All is in that figure's units.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dancer<'a> {
    /// Its segments and frames.
    pub figure: &'a Figure,
    /// What each segment was taken for, going by the first frame in use.
    pub parts: &'a [Part],
    /// Each segment's end, from the root's start.
    pub joints: &'a [[f32; 2]],
    /// The same at rest, which is in the first frame in use.
    pub rest: &'a [[f32; 2]],
    /// Where the root starts.
    pub shift: [f32; 2],
    /// The left, top, right and bottom of the first frame in a boogie, and otherwise of all
    /// frames in use. The bottom is the floor.
    pub bounds: [f32; 4],
    /// Whether it stands upright on two legs, with two arms and a head.
    pub is_person: bool,
    /// Where it is in a [`Dance::Ensemble`](crate::Dance::Ensemble). `joints` are then the same
    /// pose, flattened as if seen from its own front.
    pub on_floor: Option<OnFloor<'a>>,
    /// Whether it is one of several in an [`Animation`]. They have the same `bounds`, and their
    /// shifts place them, so they are not to be spaced out.
    pub is_placed: bool,
    /// How its segments are drawn, if it comes from an [`Animation`].
    pub actor: Option<&'a Actor>,
}

impl Dancer<'_> {
    /// The segment that ends nearest to a point, and how far away. The first wins a tie. As in a
    /// [`Command`](crate::Command), a segment ends at its joint plus `shift`.
    pub fn nearest_joint(&self, point: [f32; 2]) -> (usize, f32) {
        let point = Vec2::from(point) - Vec2::from(self.shift);
        let distances = self.joints.iter().map(|&joint| point.distance(joint.into())).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
    }
}

/// One figure and the pose that it is in.
#[derive(Clone, Debug)]
pub(crate) struct DancerState {
    pub(crate) figure: Figure,
    pub(crate) anatomy: Anatomy,
    bounds: (Vec2, Vec2),
    is_placed: bool,
    actor: Option<Actor>,
    pub(crate) frame: usize,
    pub(crate) pose: Pose,
    pub(crate) skeleton: Skeleton,
}

impl DancerState {
    pub(crate) fn new(figure: &Figure, mode: Mode) -> Self {
        let anatomy = Anatomy::of(figure);
        let (frame, pose) = figure.first();
        let shown = if matches!(mode, Mode::Boogie | Mode::Still) { 1 } else { Figure::FRAMES };
        let each = figure.frames_in_use().take(shown).map(|(_, pose)| {
            let (low, high) = Skeleton::of(figure, pose).bounds(figure);
            (low + Vec2::from(pose.shift), high + Vec2::from(pose.shift))
        });
        let bounds = each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let skeleton = anatomy.rest.clone();
        let (figure, pose) = (figure.clone(), pose.clone());
        Self { figure, anatomy, bounds, is_placed: false, actor: None, frame, pose, skeleton }
    }

    /// One for each of an animation's actors. Unless they dance, they stand as it has them.
    pub(crate) fn cast_of(animation: &Animation, mode: Mode) -> Vec<Self> {
        let of = |(place, actor): (usize, &Actor)| Self {
            actor: Some(actor.clone()),
            ..Self::new(&animation.figure_of(place), mode)
        };
        let mut cast: Vec<_> = animation.actors.iter().enumerate().map(of).collect();
        if mode != Mode::Boogie {
            let ((low, high), is_placed) = (animation.bounds(), cast.len() > 1);
            let bounds = (low.min(high.with_y(animation.floor)), high.with_y(animation.floor));
            cast.iter_mut().for_each(|it| (it.bounds, it.is_placed) = (bounds, is_placed));
        }
        cast
    }

    /// Takes an actor's pose, a share of the way from a frame to the next.
    pub(crate) fn act(&mut self, animation: &Animation, actor: usize, moment: (usize, f32)) {
        self.frame = moment.0;
        animation.place(actor, moment, &mut self.pose, &mut self.skeleton);
    }

    pub(crate) fn view<'a>(&'a self, performer: Option<&'a Performer>) -> Dancer<'a> {
        let (low, high) = self.bounds;
        Dancer {
            figure: &self.figure,
            parts: &self.anatomy.parts,
            joints: &self.skeleton.joints,
            rest: &self.anatomy.rest.joints,
            shift: self.pose.shift,
            bounds: [low.x, low.y, high.x, high.y],
            is_person: self.anatomy.is_person,
            on_floor: performer.map(Performer::view),
            is_placed: self.is_placed,
            actor: self.actor.as_ref(),
        }
    }

    pub(crate) fn hold(&mut self, frame: usize, pose: &Pose) {
        self.frame = frame;
        if self.pose != *pose {
            self.pose.copy_from(pose);
            self.skeleton.place(&self.figure, &pose.angles);
        }
    }

    pub(crate) fn play(&mut self, clock: &Clock, tweens: bool) {
        let frames = self.figure.frames_in_use();
        let passed = clock.beats % frames.clone().count() as u64;
        let mut ahead = frames.cycle().skip(passed as usize);
        let (Some((frame, from)), Some((_, to))) = (ahead.next(), ahead.next()) else { return };
        self.frame = frame;
        self.pose.blend(from, to, if tweens { math::ease(clock.phase()) } else { 0.0 });
        self.skeleton.place(&self.figure, &self.pose.angles);
        // A leg that swings from one frame to the next would dip through the floor.
        self.pose.shift[1] = self.pose.shift[1].min(self.standing_height());
    }

    pub(crate) fn dance(&mut self, routine: &Routine) {
        boogie::pose(&self.figure, &self.anatomy, routine, &mut self.pose, &mut self.skeleton);
        self.pose.shift[1] = self.standing_height();
    }

    pub(crate) fn follow(&mut self, performer: &Performer) {
        performer.flatten(&self.figure, &mut self.pose, &mut self.skeleton);
        self.pose.shift[1] = self.standing_height();
    }

    /// The root's y when the lowest point of this pose is on the floor.
    fn standing_height(&self) -> f32 {
        self.bounds.1.y - self.skeleton.bounds(&self.figure).1.y
    }
}
