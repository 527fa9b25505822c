//! Posing the hero and Alice from what the rules say that they are doing, and from what they see.

use std::f32::consts::{FRAC_PI_2, TAU};

use cave_walk::{Action, Event, Hero, Mood, Phase, State};
use glam::{Affine3, Vec2, Vec3};
use raster::three_d::{Mesh, PointLight};
use sim_kit::math;

use super::android::Android;
use super::ends::tremor;
use super::figure::{ALICE, HERO};
use super::flesh::Flesh;
use super::pose::{Joints, Pose};
use super::scene::Scene;
use super::space::{Ball, pitch, scale, shift, yaw};
use super::station::floor_under;
use crate::cycle::{turning, wave};
use crate::daylight::LAMPLIGHT;

/// Alice's height, as a share of the hero's.
const ALICE_SIZE: f32 = 0.9;
/// A figure whose head is closer to the camera than this would fill the picture.
const TOO_CLOSE: f32 = 0.62;
/// Where the right hand carries the lantern, and where it holds it up.
const CARRIED: Vec3 = Vec3::new(-0.47, 1.08, 0.3);
const RAISED: Vec3 = Vec3::new(-0.62, 1.66, 0.28);
/// Where her left hand holds a candle.
const CANDLE: Vec3 = Vec3::new(0.33, 1.16, 0.32);

/// How far each pose has taken over, so that none snaps in. All go from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct People {
    striding: f32,
    leaping: f32,
    guarding: f32,
    marvelling: f32,
    alice_striding: f32,
    alice_waving: f32,
    /// These jump to 1, at a bite and at the end of a jump, and fade.
    pain: f32,
    landing: f32,
    /// How far the hero looks to the left and up.
    gaze: Vec2,
}

fn approach(value: &mut f32, wanted: bool, step: f32) {
    *value = (*value + if wanted { step } else { -step }).clamp(0.0, 1.0);
}

impl People {
    pub(super) fn advance(&mut self, state: &State, events: &[Event]) {
        let (hero, feet) = (&state.hero, Vec3::from(state.hero.position));
        self.landing =
            if hero.grounded && self.leaping == 1.0 { 1.0 } else { (self.landing - 0.06).max(0.0) };
        self.pain = if events.contains(&Event::Hurt) { 1.0 } else { (self.pain - 0.035).max(0.0) };
        approach(&mut self.striding, hero.walking, 0.1);
        approach(&mut self.leaping, hero.action == Action::Jump, 0.13);
        let is_threatened = nearest_monster(state).is_some_and(|it| it.distance(feet) < 4.0);
        approach(&mut self.guarding, is_threatened && !hero.walking, 0.07);
        let is_at_sight = state.set_pieces.iter().any(|it| (it.at - state.progress).abs() < 7.0);
        let is_still = hero.action == Action::Idle && !is_threatened;
        approach(
            &mut self.marvelling,
            is_still && (is_at_sight || state.phase == Phase::Escaped),
            0.016,
        );
        approach(&mut self.alice_striding, state.alice.speed > 0.2, 0.1);
        let is_near = feet.distance(state.alice.position.into()) < 14.0;
        approach(&mut self.alice_waving, is_near && !state.alice.following, 0.04);

        let head = shift(feet + Vec3::Y * Hero::EYE_HEIGHT) * yaw(hero.heading);
        let wanted = sight(state).map_or(Vec2::X * 0.3 * wave(state.tick, 560, 0.0), |place| {
            let way = head.inverse().transform_point3(place);
            let [left, up] =
                [math::atan2(way.x, way.z), math::atan2(way.y, way.with_y(0.0).length())];
            Vec2::new(left.clamp(-1.5, 1.5), up.clamp(-0.5, 0.6))
        });
        self.gaze += (wanted - self.gaze).clamp_length_max(0.7) * 0.09;
    }

    /// Draws both, in a `mesh` that is scratch space, and returns where the light on them is. The
    /// lantern is the scene's first light.
    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        state: &State,
        android: Option<&Android>,
        mesh: &mut Mesh,
    ) -> Vec3 {
        let (hero, feet) = (&state.hero, Vec3::from(state.hero.position));
        let flip = if hero.action == Action::Flip { math::ease(hero.stunt * 1.1) } else { 0.0 };
        let fall = if state.phase == Phase::Died {
            math::ease(state.phase_ticks as f32 / 35.0)
        } else {
            0.0
        };
        let upright = shift(feet + Vec3::Y * 0.15 * fall) * yaw(hero.heading);
        let tumble = shift([0.0, 1.05, 0.0]) * pitch(-TAU * flip) * shift([0.0, -1.05, 0.0]);
        let place = upright * pitch(-FRAC_PI_2 * fall * fall) * tumble;
        let inside = scene.eye.distance(feet + Vec3::Y * Hero::EYE_HEIGHT) < TOO_CLOSE;
        let pose = self.hero_pose(state, android.is_none());
        let pose = if hero.grounded { on_the_floor(pose, upright, state) } else { pose };
        let hurt = Vec3::new(1.0, 0.05, 0.0) * self.pain;
        let light = if let Some(android) = android {
            let glow = Vec3::new(0.16, 0.22, 0.35) + hurt;
            android.draw(scene.raster, &pose.joints(Android::SHOULDER), place, glow, inside);
            feet + Vec3::Y * 2.5
        } else {
            let joints = pose.joints(HERO.shoulder);
            let flame = self.flame(state, &joints);
            let light = place.transform_point3(flame);
            shine(scene, light, 1.0 - 0.8 * fall);
            let fill = Vec3::new(0.46, 0.28, 0.3) + scene.palette.ambient * 0.7 + hurt * 0.3;
            let mut flesh = Flesh::new(scene, mesh, place, light, fill);
            HERO.dress(&mut flesh, &joints, inside);
            add_lantern(&mut flesh, joints.arms[1][2], flame);
            flesh.draw();
            wade(scene, feet, hero.heading, hero.stride, self.striding);
            light
        };
        self.draw_alice(scene, state, mesh, light);
        light
    }

    fn draw_alice(&self, scene: &mut Scene, state: &State, mesh: &mut Mesh, light: Vec3) {
        let (alice, feet) = (&state.alice, Vec3::from(state.alice.position));
        let is_near = scene.may_show(Ball { centre: feet, radius: 4.0 });
        if alice.present && is_near && scene.eye.distance(feet + Vec3::Y * 1.3) > TOO_CLOSE {
            let place = shift(feet) * yaw(alice.heading) * scale(ALICE_SIZE);
            let joints = on_the_floor(self.alice_pose(state), place, state).joints(ALICE.shoulder);
            let fill = scene.palette.haze() * 0.6 + 0.14;
            let candle = place.transform_point3(joints.arms[0][2] + Vec3::new(0.0, 0.14, 0.06));
            scene.halo(candle, 0.9, LAMPLIGHT * 0.2);
            scene.halo(candle, 0.13, LAMPLIGHT * (2.0 + 0.2 * wave(state.tick, 23, 0.0)));
            // She is lit from whichever is nearer, her candle or his lantern.
            let light = candle.lerp(light, math::ease((3.5 - light.distance(candle)) / 2.0));
            let mut flesh = Flesh::new(scene, mesh, place, light, fill);
            ALICE.dress(&mut flesh, &joints, false);
            flesh.draw();
            wade(scene, feet, alice.heading, alice.stride, self.alice_striding);
        }
    }

    fn hero_pose(&self, state: &State, has_lantern: bool) -> Pose {
        let hero = &state.hero;
        let stunt = math::ease(hero.stunt * 6.0) * math::ease((1.0 - hero.stunt) * 4.0);
        let stunt_pose =
            if hero.action == Action::Kick { Pose::kicking(hero.stunt) } else { Pose::tucked() };
        let striding =
            Pose::striding(hero.stride, hero.stride_length, hero.running).veering(hero.veer);
        let mut pose =
            Pose::standing(wave(state.tick, 200, 0.0)).toward(striding, math::ease(self.striding));
        let grabbing = pose.grabbing();
        if has_lantern {
            // The arm that carries it keeps a little of its swing.
            let hand = CARRIED.lerp(pose.wrists[1], 0.16) + Vec3::Y * (pose.hips.y - 0.95);
            pose = pose.holding(1, hand.lerp(RAISED, math::ease(self.marvelling)));
        }
        let grabbing = if has_lantern { grabbing.holding(1, pose.wrists[1]) } else { grabbing };
        pose = pose
            .toward(grabbing, math::ease(hero.reach))
            .toward(Pose::on_guard(), math::ease(self.guarding))
            .toward(Pose::leaping(), math::ease(self.leaping))
            .toward(stunt_pose, stunt);
        pose.hips.y -= 0.55 * self.landing * (1.0 - self.landing);
        pose.gaze = self.gaze;
        pose.toward(pose.flinching(), tremor(state).max(math::ease(2.0 * self.pain)))
    }

    /// The lantern hangs under the hand, and swings a little behind each step.
    fn flame(&self, state: &State, joints: &Joints) -> Vec3 {
        let (aside, _) = math::sin_cos(TAU * state.hero.stride - 1.0);
        let swing = Vec3::new(0.03 * aside, 0.0, 0.045 * math::sin(TAU * state.hero.stride + 2.2));
        let [_, elbow, wrist] = joints.arms[1];
        wrist + (wrist - elbow) * 0.2 - Vec3::Y * 0.19 + swing * self.striding
    }

    fn alice_pose(&self, state: &State) -> Pose {
        let (alice, standing) = (&state.alice, Pose::standing(wave(state.tick, 170, 0.0)));
        let waving =
            standing.holding(1, Vec3::new(-0.42 + 0.13 * wave(state.tick, 48, 0.0), 1.85, 0.12));
        let striding =
            Pose::striding(alice.stride, alice.stride_length / ALICE_SIZE, alice.running);
        let pose = standing
            .toward(waving, math::ease(self.alice_waving))
            .toward(striding, math::ease(self.alice_striding));
        Pose {
            gaze: Vec2::new(0.35 * wave(state.tick, 470, 0.0), self.gaze.y.max(0.0)),
            lean: 0.6 * pose.lean,
            ..pose.holding(0, CANDLE + Vec3::Y * (pose.hips.y - 0.95))
        }
    }
}

fn nearest_monster(state: &State) -> Option<Vec3> {
    let apart = |place: &Vec3| place.distance_squared(state.hero.position.into());
    let monsters = state.monsters.iter().filter(|monster| monster.mood != Mood::Down);
    monsters.map(|it| Vec3::from(it.position)).min_by(|a, b| apart(a).total_cmp(&apart(b)))
}

/// What has the hero's attention.
fn sight(state: &State) -> Option<Vec3> {
    let (feet, ahead) = (Vec3::from(state.hero.position), yaw(state.hero.heading).z_axis);
    if state.phase == Phase::Opening && state.phase_ticks + 10 > state.rockfall_ticks[0] {
        return Some(feet - ahead * 8.0 + Vec3::Y.cross(ahead) * 3.0 + Vec3::Y * 2.0);
    }
    let alice = (state.alice.present && !state.alice.following).then_some(state.alice.position);
    let gems = state.gems.iter().filter(|gem| !gem.taken).map(|gem| (gem.position.into(), 7.0));
    let pieces =
        state.set_pieces.iter().map(|piece| (Vec3::from(piece.focus) + Vec3::Y * 5.5, 18.0));
    let sights = (nearest_monster(state).map(|place| (place, 9.0)).into_iter())
        .chain(alice.map(|place| (Vec3::from(place) + Vec3::Y * 1.4, 12.0)))
        .chain(gems)
        .chain(pieces);
    let is_noticed = |&(place, range): &(Vec3, f32)| {
        place.distance(feet) < range && (place - feet).dot(ahead) > 0.0
    };
    sights.into_iter().find(is_noticed).map(|it| it.0)
}

fn on_the_floor(pose: Pose, place: Affine3, state: &State) -> Pose {
    pose.on_ground(pose.ankles.map(|ankle| {
        let floor = floor_under(state.tunnel, place.transform_point3(ankle.with_y(0.5)));
        floor.map_or(0.0, |floor| (floor.y - place.translation.y).clamp(-0.15, 0.25))
    }))
}

fn shine(scene: &mut Scene, position: Vec3, strength: f32) {
    let flicker = 1.0 + 0.025 * wave(scene.tick, 47, 0.0) + 0.015 * wave(scene.tick, 17, 0.0);
    let colour = LAMPLIGHT * Vec3::new(1.0, 0.76, 0.58) * (strength * flicker);
    // Near walls would be warm all over.
    let strength = 1.2 + 0.9 * scene.roominess;
    scene.raster.add_light(&PointLight {
        position,
        colour: colour * strength,
        falloff: 0.19,
        range: 7.0,
    });
    scene.halo(position, 2.0, colour * 0.14);
    scene.sheen(position, 3.2, colour * 0.3);
    scene.halo(position, 0.42, colour * 0.9);
    // Dust shows only near the flame. It hangs in cells that are fixed in space.
    for cell in 0..27_u8 {
        let step = Vec3::from([cell % 3, cell / 3 % 3, cell / 9].map(f32::from)) - 1.0;
        let corner = (position / 1.6).map(math::floor) + step;
        let luck = corner.dot(Vec3::new(12.9, 78.2, 37.7));
        let drift = [(900, 1.0), (1300, 2.0), (1100, 3.0)]
            .map(|(ticks, by)| wave(scene.tick, ticks, by * luck));
        let place = (corner + 0.5 + Vec3::from(drift) * 0.5) * 1.6;
        scene.halo(place, 0.025, colour * 1.5 * math::ease(1.6 - place.distance(position)));
    }
}

fn add_lantern(flesh: &mut Flesh, hand: Vec3, flame: Vec3) {
    let (up, iron, glass) =
        ((hand - flame).normalize_or(Vec3::Y), Vec3::splat(0.1), LAMPLIGHT * 4.0 + 0.5);
    let rings = [
        (-0.09, 0.0, iron),
        (-0.08, 0.055, iron),
        (-0.06, 0.055, iron),
        (-0.058, 0.05, glass),
        (0.05, 0.058, glass),
        (0.052, 0.068, iron),
        (0.1, 0.012, iron),
        (0.19, 0.008, iron),
    ];
    flesh.tube(
        &rings.map(|(height, radius, colour)| (flame + up * height, [radius; 2], colour)),
        Vec3::X,
    );
}

/// The ripples of the last few steps, or of standing, if that is in water.
fn wade(scene: &mut Scene, feet: Vec3, heading: f32, stride: f32, striding: f32) {
    for step in 0..3_u8 {
        let steps_ago = (2.0 * stride).fract() + f32::from(step);
        let place = feet + yaw(heading).z_axis * (0.35 - 0.8 * steps_ago);
        scene.ripple(place, math::lerp(1.0, steps_ago / 3.0, striding), 0.9);
        let age = (turning(scene.tick, 240) / TAU + f32::from(step) / 3.0).fract();
        scene.ripple(feet, math::lerp(age, 1.0, striding), 1.1);
    }
}
