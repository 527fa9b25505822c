//! One limb's move: look, shift the hips over a foot, push, and only then reach.

use glam::{Vec2, Vec3};
use sim_kit::math::{ease, lerp, sin};

use super::super::build::Build;
use super::super::contacts::{Contacts, without};
use super::super::poise::{Intent, is_knee_dropped, poise};
use super::super::pose::Pose;
use crate::body::OUTWARD;
use crate::pose::ramp;
use crate::state::FallCause;

#[derive(Clone, Debug)]
pub(in super::super) struct Reach {
    pub limb: usize,
    pub aim: Vec2,
    pub ticks: f32,
    /// Why it ends in a fall, if it does.
    pub failure: Option<FallCause>,
    /// With the weight shifted and no limb moved, and on arriving.
    shifted: Pose,
    arrived: Pose,
}

impl Reach {
    pub(in super::super) fn new(
        limb: usize,
        [before, after]: [&Contacts; 2],
        start: &Pose,
        ticks: f32,
        build: &Build,
    ) -> Self {
        let aim = after[limb].map_or(Vec2::ZERO, |hold| hold.point);
        let shift = match limb {
            0 | 1 => Intent::reaching_with(limb, after),
            _ => Intent { over: Some(3 - limb), ..Intent::staying_as(start) },
        };
        let shifted = shifted(start, before, shift, build).looking_at(aim);
        let arrival = match limb {
            0 | 1 => Intent { over: shift.over, ..Intent::staying_as(&shifted) },
            _ => Intent::resting_on(after),
        };
        let mut arrived = poise(after, arrival, build);
        if limb < 2 {
            // The legs push a little past what is needed, and the body sinks back afterwards.
            arrived.pelvis += Vec3::new(0.0, 4.0, -2.0);
        }
        let arrived = arrived.fitted(build).looking_at(aim);
        Self { limb, aim, ticks, failure: None, shifted, arrived }
    }

    /// A last, shaking try for a hold, which the hand does not get.
    pub(in super::super) fn in_vain(
        hand: usize,
        aim: Vec2,
        contacts: &Contacts,
        start: &Pose,
        cause: FallCause,
        build: &Build,
    ) -> Self {
        let intent = Intent::reaching_with(hand, contacts);
        let shifted = shifted(start, contacts, intent, build).looking_at(aim);
        let mut arrived = poise(&without(*contacts, hand), intent, build).looking_at(aim);
        let way = aim - arrived.root(hand, build).truncate();
        arrived.pelvis +=
            (way.normalize_or_zero() * (way.length() - 60.0).clamp(0.0, 26.0)).extend(0.0);
        arrived = arrived.fitted(build);
        let shoulder = arrived.root(hand, build);
        let way = aim.extend(5.0) - shoulder;
        arrived.ends[hand] = shoulder + way.normalize_or(Vec3::Y) * (way.length() - 7.0);
        arrived.slacken(hand, build);
        Self { limb: hand, aim, ticks: 130.0, failure: Some(cause), shifted, arrived }
    }

    /// Whether a knee is dropped for the move, and stays turned in.
    pub(in super::super) fn drops_knee(&self, side: usize) -> bool {
        is_knee_dropped(&self.shifted, side) && self.arrived.knees[side] * OUTWARD[side] < 0.0
    }

    pub(super) fn pose(&self, start: &Pose, time: f32) -> Pose {
        let (limb, share) = (self.limb, (time / self.ticks).min(1.0));
        // A try that fails gets to its full stretch early, and strains there.
        let t = if self.failure.is_some() { (1.5 * share).min(1.0) } else { share };
        let (push, let_go) = if limb < 2 { ([0.28, 0.88], 0.5) } else { ([0.3, 1.0], 0.24) };
        let mut pose = start.blend(&self.shifted, ramp(t, 0.04, 0.44));
        pose = pose.blend(&self.arrived, ramp(t, push[0], push[1]));
        pose.nod = start.nod.lerp(self.arrived.nod, ramp(t, 0.0, 0.2));
        // The hips swing out from the rock, to let a knee turn under them.
        let passing = |side: usize| {
            (start.knees[side] - self.arrived.knees[side]).abs() * (1.0 - pose.knees[side].abs())
        };
        pose.pelvis.z += 4.0 * passing(0).max(passing(1)) * ramp(t, 0.0, 0.2) * ramp(t, 1.0, 0.8);

        // Quick off the hold, and slow onto the next.
        let flight = ((t - let_go) / (1.0 - let_go)).max(0.0);
        let gone = ease(flight + 0.45 * flight * (1.0 - flight));
        let (from, to) = (start.ends[limb], self.arrived.ends[limb]);
        let arc = match limb {
            0 | 1 => Vec3::new(0.13 * OUTWARD[limb], 0.0, 0.06),
            _ => Vec3::new(0.08 * OUTWARD[limb - 2], 0.1, 0.14),
        };
        pose.ends[limb] = from
            + (to - from) * gone
            + arc * (from.distance(to).min(80.0) * 4.0 * gone * (1.0 - gone));
        if self.failure.is_some() {
            let shake = ramp(share, 0.3, 0.8);
            pose.pelvis += Vec3::new(0.9 * sin(time * 0.83), 1.1 * sin(time * 1.1), 0.0) * shake;
            pose.ends[limb].x += 1.8 * shake * gone * sin(time * 0.6);
        }
        pose
    }
}

/// The pose with the hips turned and on their way over a foot.
fn shifted(start: &Pose, contacts: &Contacts, intent: Intent, build: &Build) -> Pose {
    let mut pose = poise(contacts, intent, build);
    if let Some(foot) = intent
        .over
        .and_then(|side| contacts[side + 2])
        .filter(|_| contacts[..2].iter().all(Option::is_some))
    {
        let x = lerp(start.pelvis.x, foot.point.x, 0.6)
            .clamp(start.pelvis.x - 18.0, start.pelvis.x + 18.0);
        // The shoulders stay behind, so the hips lead.
        pose.spine = (pose.spine + Vec3::X * (0.7 * (pose.pelvis.x - x) / build.torso)).normalize();
        pose.pelvis.x = x;
    }
    pose.fitted(build)
}
