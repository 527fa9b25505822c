//! Checks a climb against the rules, from its states and events alone. It shares no code with
//! the move search.

use climber_ik::{Event, FallCause, Feet, Hold, HoldKind, Joints, Limb, Phase, Stance, State};

pub(crate) type Point = [f32; 2];

const LIMBS: [Limb; 4] = [Limb::LeftHand, Limb::RightHand, Limb::LeftFoot, Limb::RightFoot];
/// Allows for `f32` rounding at the top of the highest crag.
const ROUNDING: f32 = 0.02;

pub(crate) fn distance(a: Point, b: Point) -> f32 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    (x * x + y * y).sqrt()
}

/// The trunk's four joints, then the left side's seven, then the right side's.
#[rustfmt::skip]
pub(crate) fn all_joints(j: &Joints) -> [Point; 18] {
    [
        j.girdle, j.pelvis, j.neck, j.head,
        j.left_hand, j.left_elbow, j.left_shoulder, j.left_hip, j.left_knee, j.left_heel, j.left_toe,
        j.right_hand, j.right_elbow, j.right_shoulder, j.right_hip, j.right_knee, j.right_heel, j.right_toe,
    ]
}

fn nearest_on(hold: &Hold, point: Point) -> Point {
    let span = [hold.to[0] - hold.from[0], hold.to[1] - hold.from[1]];
    let along = (point[0] - hold.from[0]) * span[0] + (point[1] - hold.from[1]) * span[1];
    let t = (along / (span[0] * span[0] + span[1] * span[1]).max(1e-9)).clamp(0.0, 1.0);
    [hold.from[0] + span[0] * t, hold.from[1] + span[1] * t]
}

fn grips(state: &State) -> [Option<usize>; 4] {
    let grips = state.grips;
    [grips.left_hand, grips.right_hand, grips.left_foot, grips.right_foot]
}

fn is_climbing(phase: Phase) -> bool {
    matches!(phase, Phase::Rest | Phase::Move)
}

macro_rules! rule {
    ($holds:expr, $($broken:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($broken)+));
        }
    };
}

#[derive(Clone)]
pub(crate) struct Referee {
    feet: Feet,
    dyno_reach: f32,
    holds: Vec<Hold>,
    before: Option<(Phase, Joints)>,
    /// Each limb's hold and height when the body was last at rest.
    rested: [(Option<usize>, f32); 4],
    moves: Vec<(Limb, Option<usize>, usize)>,
    gains: Vec<f32>,
    leapt_to: Vec<usize>,
    hanging_feet: usize,
    falls: u32,
    cause: Option<FallCause>,
    topped: bool,
    pub climbing_ticks: u32,
    pub invalid_ticks: u32,
}

impl Referee {
    pub(crate) fn new(feet: Feet, dyno_reach: f32) -> Self {
        Self {
            feet,
            dyno_reach,
            holds: Vec::new(),
            before: None,
            rested: [(None, 0.0); 4],
            moves: Vec::new(),
            gains: Vec::new(),
            leapt_to: Vec::new(),
            hanging_feet: 0,
            falls: 0,
            cause: None,
            topped: false,
            climbing_ticks: 0,
            invalid_ticks: 0,
        }
    }

    /// Judges one tick, and names the rule that it broke.
    pub(crate) fn watch(&mut self, state: &State, events: &[Event]) -> Result<(), String> {
        for event in events {
            self.judge_event(state, event)?;
        }
        rule!(state.falls == self.falls, "falls are miscounted");
        rule!((0.0..=1.0).contains(&state.energy), "energy is out of range");
        rule!((0.0..=1.0).contains(&state.effort), "effort is out of range");
        rule!(state.energy > 0.0 || state.phase == Phase::Fall, "climbing with no energy");
        self.judge_grips(state)?;
        self.judge_change(state)?;
        if is_climbing(state.phase) {
            self.judge_stance(state)?;
        }
        if state.phase == Phase::Rest {
            let (holds, contacts) = (grips(state), self.contacts(&state.joints));
            self.rested = std::array::from_fn(|limb| (holds[limb], contacts[limb][1]));
        }
        self.before = Some((state.phase, state.joints));
        Ok(())
    }

    fn contacts(&self, j: &Joints) -> [Point; 4] {
        match self.feet {
            Feet::Heels => [j.left_hand, j.right_hand, j.left_heel, j.right_heel],
            _ => [j.left_hand, j.right_hand, j.left_toe, j.right_toe],
        }
    }

    fn judge_event(&mut self, state: &State, event: &Event) -> Result<(), String> {
        match *event {
            Event::Crag { height, ref holds, .. } => {
                rule!(state.tick == 0 || self.topped || self.falls == 3, "a crag ended early");
                let top = holds[holds.len() - 1];
                rule!(top.kind == HoldKind::Ledge && top.from[1] == height, "the top is no ledge");
                rule!(grips(state).map(|g| g.is_some()) == [true, true, false, false], "bad start");
                *self = Self {
                    holds: holds.clone(),
                    climbing_ticks: self.climbing_ticks,
                    invalid_ticks: self.invalid_ticks,
                    ..Self::new(self.feet, self.dyno_reach)
                };
            }
            Event::Move { limb, from, to, gain, .. } => {
                self.judge_move(state, limb, from, to, gain)?
            }
            Event::Dyno { hold, .. } => {
                rule!(self.dyno_target(&state.joints) == Some(hold), "a dyno to the wrong hold");
                self.leapt_to.push(hold);
                self.hanging_feet = 2;
                self.gains.clear();
            }
            Event::Fall { cause, .. } => {
                if cause == FallCause::Stuck {
                    rule!(self.dyno_target(&state.joints).is_none(), "stuck with a dyno in reach");
                } else {
                    rule!(state.energy == 0.0, "exhausted with energy left");
                }
                self.falls += 1;
                (self.cause, self.hanging_feet) = (Some(cause), 0);
                self.leapt_to.clear();
                self.moves.clear();
                self.gains.clear();
            }
            Event::Top => {
                let top = Some(self.holds.len() - 1);
                rule!(grips(state)[..2] == [top; 2], "topped without both hands on the top");
                self.topped = true;
            }
            _ => return Err("an unknown event".into()),
        }
        Ok(())
    }

    fn judge_move(
        &mut self,
        state: &State,
        limb: Limb,
        from: Option<usize>,
        to: usize,
        gain: f32,
    ) -> Result<(), String> {
        let index = LIMBS.iter().position(|&other| other == limb).unwrap();
        let (old_hold, old_height) = self.rested[index];
        let rise = self.contacts(&state.joints)[index][1] - old_height;
        let is_falling = state.phase == Phase::Fall;
        rule!(from == old_hold, "a move from a hold that the limb was not on");
        rule!(is_falling || grips(state)[index] == Some(to), "a move did not arrive");
        rule!((gain - rise).abs() < ROUNDING, "the gain is not the rise");
        let is_exempt = from.is_none() || from == Some(to);
        let is_repeat = self.moves.iter().rev().take(10).any(|&made| made == (limb, from, to));
        rule!(is_exempt || !is_repeat, "a move was repeated");
        let last_five = self.gains.last_chunk::<5>().map_or(0.0, |gains| gains.iter().sum());
        rule!(last_five >= -ROUNDING, "no dyno after five moves that lost height");
        if self.hanging_feet > 0 {
            rule!(index >= 2 && from.is_none(), "hanging feet did not move first");
            self.hanging_feet -= 1;
        }
        if index < 2 {
            self.leapt_to.clear();
        }
        self.moves.push((limb, from, to));
        self.gains.push(gain);
        Ok(())
    }

    fn dyno_target(&self, j: &Joints) -> Option<usize> {
        let (left, right) = (j.left_hand, j.right_hand);
        let centre = [(left[0] + right[0]) / 2.0, (left[1] + right[1]) / 2.0];
        let width = (right[0] - left[0]).max(30.0);
        let mut best = (None, self.dyno_reach);
        for hold in self.holds.iter().rev() {
            let point = nearest_on(hold, centre);
            let is_between = (point[0] - centre[0]).abs() <= width / 2.0;
            if is_between && point[1] > left[1].max(right[1]) && distance(point, centre) <= best.1 {
                best = (Some(hold.id), distance(point, centre));
            }
        }
        best.0
    }

    fn judge_grips(&self, state: &State) -> Result<(), String> {
        let grips = grips(state);
        for (limb, contact) in self.contacts(&state.joints).into_iter().enumerate() {
            let Some(id) = grips[limb] else { continue };
            let hold = &self.holds[id];
            rule!(
                distance(nearest_on(hold, contact), contact) < ROUNDING,
                "a limb is off its hold"
            );
            let is_shared = grips[..limb].contains(&Some(id)) && hold.kind == HoldKind::Hold;
            rule!(!is_shared || (limb == 1 && self.leapt_to.contains(&id)), "a hold is shared");
        }
        let on_holds = grips.iter().flatten().count();
        let least = match state.phase {
            Phase::Rest => 2,
            Phase::Move | Phase::Chalk => 1,
            _ => 0,
        };
        rule!(on_holds >= least, "holding on to too little in {:?}", state.phase);
        Ok(())
    }

    fn judge_change(&self, state: &State) -> Result<(), String> {
        let Some((phase, joints)) = self.before else { return Ok(()) };
        let limit = if is_climbing(phase) || is_climbing(state.phase) { 8.0 } else { 15.0 };
        for (old, new) in all_joints(&joints).into_iter().zip(all_joints(&state.joints)) {
            let speed = distance(old, new);
            rule!(speed <= limit, "a joint moved {speed} from {phase:?} to {:?}", state.phase);
        }
        if phase == Phase::Fall && state.phase != Phase::Fall {
            rule!(self.falls < 3, "climbing on after a third fall");
            rule!(state.energy >= 1.0 / 3.0, "too little energy after a fall");
            let is_exact = state.energy == 1.0 / 3.0;
            rule!(self.cause == Some(FallCause::Stuck) || is_exact, "too much after exhaustion");
        }
        Ok(())
    }

    fn judge_stance(&mut self, state: &State) -> Result<(), String> {
        let j = &state.joints;
        let solved =
            Stance::solve([j.left_hand, j.right_hand], [j.left_heel, j.right_heel], self.feet);
        rule!((solved.joints, solved.valid) == (*j, state.valid), "the body is not its stance");
        self.climbing_ticks += 1;
        self.invalid_ticks += u32::from(!state.valid);
        rule!(j.left_heel[1].max(j.right_heel[1]) <= j.pelvis[1], "a heel is above the hips");
        rule!(j.left_hand[0] <= j.right_hand[0], "the hands are crossed");
        rule!(j.left_heel[0] <= j.right_heel[0], "the heels are crossed");
        rule!(j.left_toe[0] <= j.right_toe[0], "the toes are crossed");
        rule!(j.left_knee[0] <= j.right_knee[0], "the knees are crossed");
        let cosine_of_35_degrees = 0.819_15;
        rule!((j.girdle[1] - j.pelvis[1]) / 45.0 >= cosine_of_35_degrees, "leaning too far");
        Ok(())
    }
}
