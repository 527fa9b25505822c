//! One dancer, getting from key to key.

use alloc::vec::Vec;

use glam::{Vec2, Vec3};
use sim_kit::{Rng, StateHasher, math};

use super::body::{Body, Posture};
use super::build::{Build, Leg};
use super::feet::{Foot, Ground};
use super::floor::Spot;
use super::key::{Key, Link, STAND};
use super::repertoire::{Manner, manner};
use super::turning::wrapped;
use super::view::{OnFloor, Style};
use crate::angle::{heading, wrap};
use crate::figure::Skeleton;
use crate::{Figure, Pose};

/// The ticks from one side of a sway to the other.
const SWAY_TICKS: u32 = 110;
/// The ticks by which the hips follow their key. They set off so much earlier, to arrive on the beat.
const HIPS_LAG: f32 = 2.5;

/// Where a dancer is to be at the next beat or half beat.
pub(super) struct Cue {
    pub(super) key: Key,
    /// It changes when a key has been reached.
    pub(super) number: u64,
    /// How much of the time to the key has gone, from 0 to 1, and that time in beats.
    pub(super) progress: f32,
    pub(super) beats: f32,
    /// `None` with no beat.
    pub(super) beat_phase: Option<f32>,
    /// Whether it faces where it is going.
    pub(super) walks: bool,
    pub(super) style: Style,
}

impl Cue {
    pub(super) fn sway(ticks: u32, place: usize) -> Self {
        let ticks = ticks.wrapping_add(17 * place as u32);
        let side = ticks / SWAY_TICKS;
        Self {
            key: manner(Style::Sway).groove[side as usize % 2],
            number: u64::MAX - u64::from(side),
            progress: (ticks % SWAY_TICKS) as f32 / SWAY_TICKS as f32,
            beats: 2.0,
            beat_phase: None,
            walks: false,
            style: Style::Sway,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Performer {
    build: Build,
    /// Its own way of doing things: how large its moves are, and how many ticks early or late.
    size: f32,
    timing: f32,
    cue: Option<u64>,
    /// The pose that it set off from, the key that it is going to, and the pose between them.
    from: Key,
    to: Key,
    wanted: Key,
    /// The pose that springs have brought it to, and each channel's change in a tick.
    pose: Key,
    speeds: [f32; 19],
    hands: [[f32; 2]; 2],
    /// How far the hips have moved over the feet that are down, and sunk with the beat.
    weight: Vec3,
    rearing: f32,
    wave: f32,
    feet: Vec<Foot>,
    body: Body,
}

impl Performer {
    pub(super) fn new(build: Build, spot: Spot, seed: u64, place: usize) -> Self {
        let mut rng = Rng::new(seed, 100 + place as u64);
        let ground = Ground::new(on_floor(spot.at), 0.0);
        let mut performer = Self {
            size: rng.between(0.95, 1.0),
            timing: rng.between(-1.0, 1.0),
            cue: None,
            from: STAND,
            to: STAND,
            wanted: STAND,
            pose: STAND,
            speeds: [0.0; 19],
            hands: [[STAND.arms[0][2], STAND.arms[0][3]]; 2],
            weight: Vec3::ZERO,
            rearing: 0.0,
            wave: 0.0,
            feet: build
                .legs
                .iter()
                .map(|leg| Foot::new(ground.world(footing(&build, leg, &STAND))))
                .collect(),
            body: Body::new(&build),
            build,
        };
        performer.fit_body(ground);
        performer
    }

    pub(super) fn step(&mut self, cue: &Cue, spot: Spot, vigour: f32, bpm: f32) {
        let manner = manner(cue.style);
        let ticks =
            if cue.beat_phase.is_some() { cue.beats * 3600.0 / bpm } else { SWAY_TICKS as f32 };
        if self.cue.replace(cue.number) != Some(cue.number) {
            self.set_off(cue, spot, vigour);
            self.plan_steps(manner, spot, (1.0 - cue.progress) * ticks);
        }
        let ahead = cue.progress + (HIPS_LAG + 1.0 + self.timing) / ticks;
        let glide = manner.glide.max(9.0 / ticks).min(1.0);
        let share = ((ahead - 1.0) / glide + 1.0).clamp(0.0, 1.0);
        // Through a spin it does not stop at each key.
        let flows = (self.to.turn - self.from.turn).abs() > 100.0;
        self.wanted =
            self.from.towards(self.to, if flows { cue.progress } else { math::ease(share) });
        self.follow(manner);

        let ground = Ground::new(on_floor(spot.at), self.pose.turn);
        for (foot, leg) in self.feet.iter_mut().zip(&self.build.legs) {
            let turnout = if self.build.is_person {
                manner.turnout * (2.0 * leg.side as f32 - 1.0)
            } else {
                0.0
            };
            let key = if cue.progress > 0.4 { &self.to } else { &self.from };
            foot.advance(&ground, turnout, key.feet[leg.side][3], self.build.stride);
        }
        self.carry_weight(
            &ground,
            cue.beat_phase
                .map_or(0.0, |phase| manner.bounce * vigour * dip(phase + 2.0 * bpm / 3600.0)),
        );
        self.rearing += 0.15 * (rearing(&self.build, &self.wanted) - self.rearing);
        self.wave = (self.wave + cue.beats / ticks) % 2.0;
        self.fit_body(ground);
        for ((foot, leg), stands) in self.feet.iter_mut().zip(&self.build.legs).zip(&self.body.feet)
        {
            // A foot that has been left out of reach catches up.
            if foot.is_down() && stands.is_none() {
                foot.send(footing(&self.build, leg, &STAND), [0.0, 1.0], 8.0, &ground);
            }
        }
    }

    /// Takes the next key, made to suit this body and the music.
    fn set_off(&mut self, cue: &Cue, spot: Spot, vigour: f32) {
        let Build { is_person, profile, .. } = self.build;
        let size = vigour * self.size;
        // The smallest moves are still recognized by their arms.
        let arms = STAND.towards(cue.key, 0.7 + 0.3 * size).arms;
        let mut key =
            Key { arms, turn: cue.key.turn, feet: cue.key.feet, ..STAND.towards(cue.key, size) };
        key.feet.iter_mut().for_each(|foot| foot[..3].iter_mut().for_each(|it| *it *= size));
        let going = math::atan2(spot.velocity.x, spot.velocity.y).to_degrees();
        let is_going = cue.walks && spot.velocity != Vec2::ZERO;
        key.turn = match (is_person, is_going) {
            (true, true) => going,
            (true, false) => key.turn,
            (false, true) if profile != 0.0 => going - 90.0 * profile,
            (false, _) => 0.22 * wrapped(key.turn),
        };
        // Whole turns are dropped, so that the angle stays small.
        let spun = self.wanted.turn - wrapped(self.wanted.turn);
        (self.wanted.turn, self.pose.turn) = (self.wanted.turn - spun, self.pose.turn - spun);
        let most = if is_person { 150.0 } else { 36.0 };
        key.turn = self.wanted.turn + wrapped(key.turn - self.wanted.turn).clamp(-most, most);
        (self.from, self.to) = (Key { feet: self.to.feet, ..self.wanted }, key);
    }

    /// Says which feet move on the way to the key, and when. One lands before the other leaves.
    fn plan_steps(&mut self, manner: &Manner, spot: Spot, ticks: f32) {
        let (build, key) = (&self.build, &self.to);
        let now = Ground::new(on_floor(spot.at), self.pose.turn);
        let then = Ground::new(on_floor(spot.at + spot.velocity * ticks), key.turn);
        // For each side: whether it is in the air, whether it is to be, and how far it has to go.
        let mut sides = [(false, false, 0.0_f32); 2];
        for (foot, leg) in self.feet.iter().zip(&build.legs).filter(|it| !rears(build, it.1, key)) {
            let (place, side) = (footing(build, leg, key), &mut sides[leg.side]);
            *side = (
                side.0 | !foot.is_down(),
                side.1 | (place.y > 0.0),
                side.2.max(foot.at.distance(then.world(place))),
            );
        }
        let brisk = (1.0 - manner.glide).min(0.4);
        for (foot, leg) in self.feet.iter_mut().zip(&build.legs) {
            let ((is_up, rises, far), (other_is_up, other_rises, other_far)) =
                (sides[leg.side], sides[1 - leg.side]);
            let (near, must) = (0.1 * build.stride, 0.3 * build.stride);
            let goes_first = far > other_far || far == other_far && leg.side == 0;
            let window = match (is_up, rises) {
                _ if rears(build, leg, key) || !foot.is_down() && !is_up => [0.1, 0.9],
                (true, true) => [0.0, 0.9],
                (true, false) if other_rises && !other_is_up => [0.0, 0.55],
                (true, false) => [brisk, 1.0],
                (false, true) if other_is_up && !other_rises => [0.5, 1.0],
                (false, true) => [0.5 * brisk + 0.1, 1.0],
                _ if other_is_up || other_rises || far < near => continue,
                _ if far.min(other_far) > must => {
                    if goes_first {
                        [0.0, 0.52]
                    } else {
                        [0.52, 1.0]
                    }
                }
                _ if goes_first => [0.5 * brisk + 0.1, 1.0],
                _ => continue,
            };
            foot.send(footing(build, leg, key), window, ticks, &now);
        }
    }

    /// Pulls each channel after its key with a damped spring, which gives the body its weight.
    fn follow(&mut self, manner: &Manner) {
        let mut wanted = self.wanted;
        let channels = self.pose.channels().zip(wanted.channels()).zip(&mut self.speeds);
        for (((link, value), (_, wanted)), speed) in channels {
            let lag = HIPS_LAG
                + link as u8 as f32 * (0.5 + 1.5 * manner.looseness.max(manner.glide - 0.34));
            let damping =
                if matches!(link, Link::Hips) { 0.9 } else { 0.95 - 0.35 * manner.looseness };
            // Such a spring trails a steady move by twice its damping over its frequency.
            let frequency = (2.0 * damping / lag).min(0.62);
            *speed = (*speed + frequency * frequency * (*wanted - *value))
                / (1.0 + 2.0 * damping * frequency);
            *value += *speed;
        }
        for (hand, arm) in self.hands.iter_mut().zip(self.pose.arms) {
            *hand = [0, 1].map(|it| math::lerp(hand[it], arm[2 + it], 0.7 - 0.45 * manner.glide));
        }
    }

    fn carry_weight(&mut self, ground: &Ground, sunk: f32) {
        let down = self.feet.iter().zip(&self.build.legs).filter(|it| it.0.is_down());
        let (sum, count) =
            down.fold((Vec3::ZERO, 0.0), |(sum, count), (foot, _)| (sum + foot.at, count + 1.0));
        let on_one = self.build.is_person && count == 1.0;
        let over =
            if on_one { 0.6 * (sum - ground.world(self.offset())).with_y(0.0) } else { Vec3::ZERO };
        self.weight +=
            (over.with_y(-sunk * self.build.stride) - self.weight) * Vec3::new(0.14, 0.45, 0.14);
    }

    /// Where its pose has the middle of the hips, on its own ground.
    fn offset(&self) -> Vec3 {
        let ([right, ahead, down], Build { stride, waist, is_person, longness, .. }) =
            (self.pose.hips, &self.build);
        // A knee shows the least sinking as a crouch, so a person stands tall until the legs are
        // straight, and sinks only in earnest.
        let tall = down * down.abs() / (down.abs() + 0.06) - 0.1 * math::ease(1.0 - down / 0.14);
        let down = if *is_person { tall } else { 0.6 * down - 0.45 * longness * self.rearing };
        Vec3::new(right, -down, ahead) * *stride + Vec3::Y * *waist
    }

    fn fit_body(&mut self, ground: Ground) {
        let Self { pose: key, hands, rearing, wave, .. } = *self;
        let hips = ground.world(self.offset()) + self.weight;
        self.body.fit(
            &self.build,
            &Posture { key, hands, ground, hips, rearing, wave },
            &self.feet,
        );
    }

    pub(crate) fn view(&self) -> OnFloor<'_> {
        let Body { bones, feet, facing, .. } = &self.body;
        OnFloor { bones, scale: self.build.scale, facing: facing.to_array(), feet }
    }

    /// The same pose seen from the dancer's front, with every segment at its full length. What
    /// points at the viewer is swung outwards.
    pub(crate) fn flatten(&self, figure: &Figure, pose: &mut Pose, skeleton: &mut Skeleton) {
        let to_front = Ground::new(Vec3::ZERO, self.pose.turn).turn.transpose();
        for (index, (bone, ends)) in self.build.bones.iter().zip(&self.body.bones).enumerate() {
            let along = to_front * (Vec3::from(ends[1]) - Vec3::from(ends[0]));
            let flat = Vec2::new(along.x + 0.6 * along.z * bone.outward, -along.y);
            let parent = skeleton.parent_heading(figure, index);
            if flat.length_squared() > 1e-10 {
                let sign = figure.segments[index].length.signum();
                pose.angles[index] = wrap(heading(flat * sign) - parent);
            }
            skeleton.headings[index] = wrap(parent + pose.angles[index]);
        }
        skeleton.place(figure, &pose.angles);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.cue.unwrap_or(0));
        for mut key in [self.from, self.to, self.wanted, self.pose] {
            hasher.floats(key.feet.as_flattened());
            key.channels().for_each(|(_, value)| hasher.float(*value));
        }
        hasher.floats(&self.speeds);
        hasher.floats(self.hands.as_flattened());
        hasher.floats(&[self.weight.x, self.weight.y, self.weight.z, self.rearing, self.wave]);
        self.feet.iter().for_each(|foot| foot.hash_into(hasher));
    }
}

fn on_floor(at: Vec2) -> Vec3 {
    Vec3::new(at.x, 0.0, at.y)
}

/// 1 on the beat and 0 between two, by the curve of something that is thrown and caught.
fn dip(phase: f32) -> f32 {
    let from_middle = 2.0 * (phase % 1.0) - 1.0;
    from_middle * from_middle
}

/// A body on all fours rears up where a person would raise an arm.
fn rearing(build: &Build, key: &Key) -> f32 {
    build.longness
        * build.profile.abs()
        * math::ease((key.arms[0][0].max(key.arms[1][0]) - 95.0) / 35.0)
}

fn rears(build: &Build, leg: &Leg, key: &Key) -> bool {
    leg.is_fore && rearing(build, key) > 0.1
}

/// Where a key has a leg's foot, on the dancer's own ground.
fn footing(build: &Build, leg: &Leg, key: &Key) -> Vec3 {
    let ([out, ahead, up, _], outward) = (key.feet[leg.side], 2.0 * leg.side as f32 - 1.0);
    let step = match build.is_person {
        // A foot's ball is ahead of its ankle.
        true => Vec3::new(out * outward, up, ahead + 0.1),
        false if rears(build, leg, key) => {
            Vec3::new(0.6 * build.profile, 0.75 + 0.2 * outward, 0.0) * rearing(build, key)
        }
        false if build.profile != 0.0 => {
            0.55 * Vec3::new(ahead * build.profile + 0.6 * out * outward, up, 0.0)
        }
        false => 0.45 * Vec3::new(out * leg.home.x.signum() + ahead, up, 0.0),
    };
    leg.home + step * build.stride
}
