//! A pose in terms that fit any body. Distances are in lengths of a leg, angles in degrees, and
//! pairs are left and right as the audience sees a dancer who faces them.

/// For the upper arm and then the forearm: how far it is raised (0 hangs, 180 is straight up), and
/// towards where (0 is outwards, 90 forwards, 180 across the body, -90 backwards).
pub(super) type Arm = [f32; 4];
/// How far a foot is outwards from under its hip, forwards, and up; and its heel's lift, from 0 to 1.
pub(super) type Foot = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key {
    /// How far the hips are to the right, forwards and down.
    pub(super) hips: [f32; 3],
    /// How far the front has come round to the right.
    pub(super) turn: f32,
    /// How far the pelvis tips to the right, and forwards.
    pub(super) lean: [f32; 2],
    /// The same for the chest on top of that, and its twist.
    pub(super) chest: [f32; 3],
    /// And for the head.
    pub(super) head: [f32; 2],
    pub(super) arms: [Arm; 2],
    pub(super) feet: [Foot; 2],
}

pub(super) const HANG: Arm = [9.0, 0.0, 14.0, 70.0];
pub(super) const UNDER: Foot = [0.04, 0.0, 0.0, 0.0];
pub(super) const STAND: Key = Key {
    hips: [0.0, 0.0, 0.012],
    turn: 0.0,
    lean: [0.0; 2],
    chest: [0.0; 3],
    head: [0.0; 2],
    arms: [HANG; 2],
    feet: [UNDER; 2],
};

impl Key {
    pub(super) const fn hips(self, right: f32, down: f32) -> Self {
        Self { hips: [right, self.hips[1], down], ..self }
    }

    pub(super) const fn ahead(self, forward: f32) -> Self {
        Self { hips: [self.hips[0], forward, self.hips[2]], ..self }
    }

    pub(super) const fn turn(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    pub(super) const fn lean(self, right: f32, forward: f32) -> Self {
        Self { lean: [right, forward], ..self }
    }

    pub(super) const fn chest(self, right: f32, forward: f32, twist: f32) -> Self {
        Self { chest: [right, forward, twist], ..self }
    }

    pub(super) const fn head(self, right: f32, forward: f32) -> Self {
        Self { head: [right, forward], ..self }
    }

    pub(super) const fn arms(self, left: Arm, right: Arm) -> Self {
        Self { arms: [left, right], ..self }
    }

    pub(super) const fn both(self, arm: Arm) -> Self {
        self.arms(arm, arm)
    }

    pub(super) const fn feet(self, left: Foot, right: Foot) -> Self {
        Self { feet: [left, right], ..self }
    }

    pub(super) const fn mirrored(self) -> Self {
        let Self { hips, turn, lean, chest, head, arms, feet } = self;
        Self {
            hips: [-hips[0], hips[1], hips[2]],
            turn: -turn,
            lean: [-lean[0], lean[1]],
            chest: [-chest[0], chest[1], -chest[2]],
            head: [-head[0], head[1]],
            arms: [arms[1], arms[0]],
            feet: [feet[1], feet[0]],
        }
    }

    /// All but the feet, from the middle of the body outwards.
    pub(super) fn channels(&mut self) -> impl Iterator<Item = (Link, &mut f32)> {
        let Self { hips, turn, lean, chest, head, arms, .. } = self;
        let trunk = hips.iter_mut().chain([turn]).chain(lean).map(|it| (Link::Hips, it));
        let arms = arms.iter_mut().flat_map(|arm| {
            [Link::Elbow, Link::Elbow, Link::Hand, Link::Hand].into_iter().zip(arm)
        });
        let chest = chest.iter_mut().map(|it| (Link::Chest, it));
        trunk.chain(chest).chain(head.iter_mut().map(|it| (Link::Elbow, it))).chain(arms)
    }

    /// This key, but for its feet, moved a share of the way to another.
    pub(super) fn towards(mut self, mut other: Self, share: f32) -> Self {
        for ((_, own), (_, others)) in self.channels().zip(other.channels()) {
            *own += (*others - *own) * share;
        }
        self
    }
}

/// How far along the body a move has to travel. Each link follows the last by two ticks.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Hips,
    Chest,
    Elbow,
    Hand,
}
