//! The original edition, beside a slow model of its author's rules.

use climber_ik::{
    Climber, Config, Event, FallCause, Feet, Gesture, Hold, HoldKind, Input, Limb, Phase, Stance,
    State,
};

type Point = [f32; 2];

const LIMBS: [Limb; 4] = [Limb::LeftHand, Limb::RightHand, Limb::LeftFoot, Limb::RightFoot];
/// The core tries a ledge or a crack at every unit, and the model at every quarter of one.
const SLACK: f32 = 1.0;

fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn points_on(hold: &Hold) -> Vec<Point> {
    let steps = (4.0 * distance(hold.from, hold.to)) as u32;
    let along = |step, axis: usize| {
        hold.from[axis] + (hold.to[axis] - hold.from[axis]) * step as f32 / steps.max(1) as f32
    };
    (0..=steps).map(|step| [along(step, 0), along(step, 1)]).collect()
}

/// What the model knows: where he rests, and his moves on this crag.
#[derive(Default)]
struct Model {
    ends: [Point; 4],
    grips: [Option<usize>; 4],
    holds: Vec<Hold>,
    moves: Vec<(usize, Option<usize>, usize)>,
    /// Since the last dyno or fall.
    gains: Vec<f32>,
}

impl Model {
    fn look(&mut self, State { joints, grips, .. }: &State<'_>) {
        self.ends = [joints.left_hand, joints.right_hand, joints.left_heel, joints.right_heel];
        self.grips = [grips.left_hand, grips.right_hand, grips.left_foot, grips.right_foot];
    }

    fn is_legal(&self, limb: usize, hold: &Hold, point: Point) -> bool {
        let mut ends = self.ends;
        ends[limb] = point;
        let stance = Stance::solve([ends[0], ends[1]], [ends[2], ends[3]], Feet::Heels);
        let feet_are_low = ends[2..].iter().all(|heel| heel[1] <= stance.joints.pelvis[1]);
        let is_on_its_side = ends[limb & 2][0] < ends[limb | 1][0];
        let is_free = hold.kind != HoldKind::Hold || !self.grips.contains(&Some(hold.id));
        let this = (limb, self.grips[limb], hold.id);
        let is_repeat =
            this.1.is_some() && self.moves.iter().rev().take(10).any(|made| *made == this);
        stance.valid && feet_are_low && is_on_its_side && is_free && !is_repeat
    }

    /// The gain of every legal move. One on a ledge or crack counts if it has a unit to spare.
    fn legal_gains(&self) -> Vec<f32> {
        let mut gains = Vec::new();
        for (limb, hold) in (0..4).flat_map(|limb| self.holds.iter().map(move |hold| (limb, hold)))
        {
            if (hold.from[1] - self.ends[limb][1]).abs() > 400.0 {
                continue;
            }
            let points = points_on(hold);
            for run in points.windows(points.len().min(6)) {
                let is_move = |&point: &Point| {
                    distance(point, self.ends[limb]) >= 1.0 && self.is_legal(limb, hold, point)
                };
                if run.iter().all(is_move) {
                    gains.push(run[0][1] - self.ends[limb][1]);
                }
            }
        }
        gains
    }

    fn is_losing_height(&self) -> bool {
        self.gains.len() >= 5 && self.gains.iter().rev().take(5).sum::<f32>() < 0.0
    }

    /// How far it is to the nearest point of a hold that is above and between the hands.
    fn leap_to(&self, hold: &Hold, spare: f32) -> f32 {
        let [left, right, ..] = self.ends;
        let middle = [0, 1].map(|axis| left[axis].midpoint(right[axis]));
        let spare = if hold.kind == HoldKind::Hold { 0.0 } else { spare };
        let qualifies = |[x, y]: &Point| {
            *y > left[1].max(right[1]) + spare && (left[0] + spare..=right[0] - spare).contains(x)
        };
        points_on(hold)
            .into_iter()
            .filter(qualifies)
            .map(|point| distance(point, middle))
            .fold(f32::MAX, f32::min)
    }

    fn check_giving_up(&mut self, target: Option<usize>) {
        assert!(self.is_losing_height() || self.legal_gains().is_empty(), "he had a move");
        let nearest =
            self.holds.iter().map(|hold| self.leap_to(hold, SLACK)).fold(f32::MAX, f32::min);
        match target {
            Some(hold) => {
                assert!(self.leap_to(&self.holds[hold], -SLACK) <= nearest.min(100.0) + SLACK)
            }
            None => assert!(nearest > 100.0 - SLACK, "he fell with a hold {nearest} away"),
        }
    }

    fn check(&mut self, event: &Event, state: &State<'_>) {
        match *event {
            Event::Crag { ref holds, .. } => {
                *self = Self { holds: holds.clone(), ..Self::default() }
            }
            Event::Move { limb, from, to, gain, .. } => {
                let limb = LIMBS.iter().position(|&it| it == limb).unwrap();
                let mut after = Self::default();
                after.look(state);
                assert!(!self.is_losing_height(), "he should have leapt");
                assert!(self.is_legal(limb, &self.holds[to], after.ends[limb]), "{event:?}");
                let best = self.legal_gains().into_iter().fold(f32::MIN, f32::max);
                assert!(best <= gain + 1e-3, "{event:?}, but {best} could be gained");
                self.moves.push((limb, from, to));
                self.gains.push(gain);
            }
            Event::Dyno { hold, .. } => self.check_giving_up(Some(hold)),
            Event::Fall { cause: FallCause::Stuck, .. } => self.check_giving_up(None),
            _ => {}
        }
        if matches!(event, Event::Dyno { .. } | Event::Fall { .. }) {
            self.gains.clear();
        }
    }
}

#[test]
fn every_move_is_legal_and_no_legal_move_gains_more() {
    let mut seen = [0; 3];
    for seed in 0..8 {
        let mut config = Config::original();
        config.difficulty = seed as f32 / 7.0;
        let (mut climber, mut model) = (Climber::new(&config, seed).unwrap(), Model::default());
        for _ in 0..8 * 3600 {
            let state = climber.state();
            for event in climber.events() {
                model.check(event, &state);
                let kinds = [
                    matches!(event, Event::Move { .. }),
                    matches!(event, Event::Dyno { .. }),
                    matches!(event, Event::Fall { .. }),
                ];
                seen = [0, 1, 2].map(|kind| seen[kind] + u32::from(kinds[kind]));
            }
            if state.phase == Phase::Rest {
                model.look(&state);
            }
            climber.step(&Input::default());
        }
    }
    assert!(seen[0] > 1500 && seen[1] > 5 && seen[2] > 5, "{seen:?} is too little");
}

#[test]
fn he_has_no_rope_goes_straight_from_hold_to_hold_and_rests_between_moves() {
    let mut climber = Climber::new(&Config::original(), 3).unwrap();
    let (mut model, mut rested) = (Model::default(), 0);
    for _ in 0..10 * 3600 {
        climber.step(&Input::default());
        let state = climber.state();
        assert!(
            !state.roped && state.protection.is_empty() && state.gesture != Some(Gesture::Hanging)
        );
        assert_ne!(state.phase, Phase::Chalk);
        if matches!(climber.events(), [Event::Move { .. }]) {
            rested = 0;
        }
        let mut now = Model::default();
        now.look(&state);
        match (state.phase, state.gesture) {
            (Phase::Rest, _) => (model, rested) = (now, rested + 1),
            (Phase::Move, Some(Gesture::Reaching { limb, to, .. })) => {
                let limb = LIMBS.iter().position(|&it| it == limb).unwrap();
                let (from, at) = (model.ends[limb], now.ends[limb]);
                assert!(distance(from, at) + distance(at, to) < distance(from, to) + 0.01);
                assert!(rested >= 20, "{rested} ticks of rest");
                let [left, right, left_heel, right_heel] = now.ends;
                assert_eq!(
                    state.joints,
                    Stance::solve([left, right], [left_heel, right_heel], Feet::Heels).joints
                );
            }
            _ => {}
        }
    }
}
