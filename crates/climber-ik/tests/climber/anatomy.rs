//! Joints in three dimensions, and what must hold for them on every tick of a balanced climb.

use climber_ik::{
    Climber, Config, Event, Feet, Hold, Input, Joints, Limb, Phase, Proportions, State,
};
use glam::{Vec2, Vec3};

pub(crate) const LIMBS: [Limb; 4] =
    [Limb::LeftHand, Limb::RightHand, Limb::LeftFoot, Limb::RightFoot];

pub(crate) fn number(limb: Limb) -> usize {
    LIMBS.iter().position(|&it| it == limb).unwrap()
}

/// Arms run from shoulder to hand, and legs from hip to toe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub pelvis: Vec3,
    pub girdle: Vec3,
    pub arms: [[Vec3; 3]; 2],
    pub legs: [[Vec3; 4]; 2],
    all: [Vec3; 18],
}

#[rustfmt::skip]
fn listed<T: Copy>(j: &Joints<T>) -> [T; 18] {
    [
        j.pelvis, j.girdle, j.neck, j.head,
        j.left_shoulder, j.left_elbow, j.left_hand, j.right_shoulder, j.right_elbow, j.right_hand,
        j.left_hip, j.left_knee, j.left_heel, j.left_toe, j.right_hip, j.right_knee, j.right_heel, j.right_toe,
    ]
}

impl Body {
    pub(crate) fn new(joints: &Joints, depths: &Joints<f32>) -> Self {
        let (places, depths) = (listed(joints), listed(depths));
        let all: [Vec3; 18] = std::array::from_fn(|it| Vec2::from(places[it]).extend(depths[it]));
        let arms = [4, 7].map(|first| all[first..first + 3].try_into().unwrap());
        let legs = [10, 14].map(|first| all[first..first + 4].try_into().unwrap());
        Self { pelvis: all[0], girdle: all[1], arms, legs, all }
    }

    pub(crate) fn of(state: &State<'_>) -> Self {
        Self::new(&state.joints, &state.depths.unwrap())
    }

    /// The cosine of the angle at the straighter elbow, which is -1 for a straight arm.
    pub(crate) fn straighter_elbow(&self) -> f32 {
        let [left, right] =
            self.arms.map(|[a, elbow, b]| (a - elbow).normalize().dot((b - elbow).normalize()));
        left.min(right)
    }

    pub(crate) fn assert_bones(&self, body: &Proportions) {
        let size = (body.upper_leg + body.lower_leg + body.torso) / 115.0;
        let has = |a: Vec3, b: Vec3, length: f32| {
            assert!(
                (a.distance(b) - length).abs() < 0.02,
                "{} for {length} in {self:?}",
                a.distance(b)
            );
        };
        has(self.pelvis, self.girdle, body.torso);
        has(self.girdle, self.all[2], 14.0 * size);
        has(self.all[2], self.all[3], 10.0 * size);
        has(self.arms[0][0], self.arms[1][0], body.shoulders);
        has(self.legs[0][0], self.legs[1][0], body.hips);
        for ([shoulder, elbow, hand], [hip, knee, heel, toe]) in
            self.arms.into_iter().zip(self.legs)
        {
            has(shoulder, elbow, body.upper_arm);
            has(elbow, hand, body.forearm);
            has(hip, knee, body.upper_leg);
            has(knee, heel, body.lower_leg);
            has(heel, toe, 13.0 * size);
        }
    }
}

pub(crate) fn grips(state: &State<'_>) -> [Option<usize>; 4] {
    [state.grips.left_hand, state.grips.right_hand, state.grips.left_foot, state.grips.right_foot]
}

fn distance_to(hold: &Hold, point: Vec2) -> f32 {
    let (from, span) = (Vec2::from(hold.from), Vec2::from(hold.to) - Vec2::from(hold.from));
    point.distance(
        from + span * ((point - from).dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0),
    )
}

/// Climbs the first crag, checks every tick, and shows it to `watch`. Returns the events.
pub(crate) fn refereed(
    config: &Config,
    seed: u64,
    mut watch: impl FnMut(&State<'_>, &[Event]),
) -> Vec<Event> {
    let proportions = Proportions::of(config.stature, config.arm_span.unwrap_or(config.stature));
    let mut climber = Climber::new(config, seed).unwrap();
    let (mut before, mut events) = (Body::of(&climber.state()), climber.events().to_vec());
    // What the events have said that each limb is on.
    let mut told = [None; 4];
    loop {
        let was_climbing = matches!(climber.state().phase, Phase::Rest | Phase::Move);
        climber.step(&Input::default());
        let state = climber.state();
        if state.crag > 0 {
            return events;
        }
        let (body, held, at) = (Body::of(&state), grips(&state), (seed, state.tick, state.phase));
        assert!(state.tick < 40 * 3600, "{at:?}: it never ends");
        body.assert_bones(&proportions);
        let jump = body
            .all
            .iter()
            .zip(before.all)
            .map(|(now, then)| now.distance(then))
            .fold(0.0, f32::max);
        assert!(
            jump <= if was_climbing { 8.0 } else { 15.0 },
            "{at:?}: a joint went {jump} under {config:?}"
        );
        assert!(state.valid || !matches!(state.phase, Phase::Rest | Phase::Move), "{at:?}");
        assert!([state.energy, state.effort].iter().all(|level| (0.0..=1.0).contains(level)));

        for event in climber.events() {
            match *event {
                Event::Move { limb, to, .. } => told[number(limb)] = Some(to),
                Event::Flag { limb, .. } => told[number(limb)] = None,
                Event::Dyno { hold, .. } => told = [Some(hold), Some(hold), None, None],
                Event::Fall { .. } => told = [None; 4],
                _ => {}
            }
        }
        let stands_on = if config.feet == Feet::Toes { 3 } else { 2 };
        let ends =
            [body.arms[0][2], body.arms[1][2], body.legs[0][stands_on], body.legs[1][stands_on]];
        for limb in 0..4 {
            let gap = held[limb]
                .map_or(0.0, |hold| distance_to(&state.holds[hold], ends[limb].truncate()));
            assert!(gap < 0.02, "{at:?}: limb {limb} is {gap} off its hold");
            // With one foot off already, the other may leave the rock unannounced.
            let must_hold = state.phase == Phase::Rest && (limb < 2 || held[2..] != [None; 2]);
            assert!(
                !must_hold || told[limb].is_none() || held[limb] == told[limb],
                "{at:?}: {held:?}, {told:?}"
            );
            told[limb] = if state.phase == Phase::Rest { held[limb] } else { told[limb] };
        }
        watch(&state, climber.events());
        events.extend_from_slice(climber.events());
        before = body;
    }
}
