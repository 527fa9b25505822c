//! The balanced posture, on generated crags.

use climber_ik::{Climber, Config, Event, FallCause, Feet, Gesture, HoldKind, Input, Phase};
use climber_ik::{Planner, Posture, Rhythm, Shape, State};
use glam::Vec2;

use crate::anatomy::{Body, grips, number, refereed};

fn watch(seeds: u64, mut watch: impl FnMut(&State<'_>, &[Event])) {
    (0..seeds).for_each(|seed| drop(refereed(&Config::modern(), seed, &mut watch)));
}

fn median(mut values: Vec<f32>) -> f32 {
    assert!(values.len() >= 20, "{values:?}");
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

fn is_top(event: &Event) -> bool {
    *event == Event::Top
}

#[test]
fn a_resting_climber_hangs_on_a_straight_arm() {
    let mut cosines = Vec::new();
    watch(30, |state, _| {
        if state.phase == Phase::Rest && state.grips.left_hand.is_some() {
            cosines.push(Body::of(state).straighter_elbow());
        }
    });
    let cosine = median(cosines);
    let degrees = sim_kit::math::atan2((1.0 - cosine * cosine).sqrt(), cosine).to_degrees();
    println!("the straighter elbow's median is {degrees} degrees");
    assert!(degrees >= 150.0);
}

#[test]
fn the_hips_start_towards_the_supporting_foot_before_a_hand_lets_go() {
    let (mut moves, mut led, mut pushed, mut began) = (0, 0, 0, None);
    watch(30, |state, _| {
        let (body, held) = (Body::of(state), grips(state));
        match state.gesture {
            Some(Gesture::Reaching { limb, .. })
                if state.phase == Phase::Move && number(limb) < 2 =>
            {
                if held[number(limb)].is_some() {
                    began.get_or_insert(body);
                } else if let Some(first) = began.take() {
                    // The higher foot is the one to push with.
                    let toes = (0..2)
                        .filter(|side| held[side + 2].is_some())
                        .map(|side| body.legs[side][3]);
                    let Some(toe) = toes.max_by(|a, b| a.y.total_cmp(&b.y)) else { return };
                    moves += 1;
                    led += u32::from(
                        (toe.x - first.pelvis.x).abs() - (toe.x - body.pelvis.x).abs() > 1.0,
                    );
                    pushed += u32::from(body.pelvis.y > first.pelvis.y + 1.0);
                }
            }
            _ => began = None,
        }
    });
    println!("of {moves} hand moves, the hips lead in {led} and have risen in {pushed}");
    assert!(moves > 500 && led * 3 > moves * 2 && pushed * 2 > moves);
}

#[test]
fn each_technique_occurs_and_is_what_its_event_says() {
    let (mut counts, mut pending, mut lowest_hand) = ([0; 5], Vec::new(), f32::MAX);
    watch(20, |state, events| {
        let (body, held) = (Body::of(state), grips(state));
        if let Some(Event::ShakeOut { limb, .. }) = pending.first() {
            lowest_hand = lowest_hand.min(body.arms[number(*limb)][2].y - body.girdle.y);
        }
        // Those that are announced at the start of a move are judged at its end.
        for event in pending.extract_if(.., |_| state.phase == Phase::Rest) {
            match event {
                Event::Flag { limb, .. } => {
                    let side = number(limb) - 2;
                    let [hip, .., toe] = body.legs[side];
                    assert!(held[side + 2].is_none() && (toe.x - hip.x) * [-1.0, 1.0][side] > 5.0);
                    counts[0] += 1;
                }
                Event::DropKnee { limb, .. } => assert!(held[number(limb)].is_some()),
                _ => assert!(std::mem::replace(&mut lowest_hand, f32::MAX) < -35.0),
            }
        }
        if let Some(Event::DropKnee { limb, .. }) = pending.first()
            && held[..2].contains(&None)
        {
            // As the hand lets go, the knee is under the line from hip to heel.
            let [hip, knee, heel, _] = body.legs[number(*limb) - 2];
            assert!(knee.y < hip.midpoint(heel).y, "tick {}", state.tick);
            counts[1] += 1;
            pending.clear();
        }
        for event in events {
            match *event {
                Event::Flag { .. } | Event::DropKnee { .. } => pending.push(event.clone()),
                Event::HighStep { limb, .. } => {
                    assert!(body.legs[number(limb) - 2][3].y > body.pelvis.y - 20.0);
                    counts[2] += 1;
                }
                Event::Match { .. } => {
                    assert!(held[0].is_some() && held[0] == held[1]);
                    assert_ne!(state.holds[held[0].unwrap()].shape, Some(Shape::Crimp));
                    counts[3] += 1;
                }
                Event::ShakeOut { limb, .. } => {
                    assert_eq!(
                        state.holds[held[1 - number(limb)].unwrap()].shape,
                        Some(Shape::Jug)
                    );
                    assert!(state.energy < 0.7);
                    pending.push(event.clone());
                    counts[4] += 1;
                }
                _ => {}
            }
        }
    });
    println!("flags, drop knees, high steps, matches and shake-outs on 20 crags: {counts:?}");
    assert!(counts.iter().all(|&count| count >= 20));
}

#[test]
fn the_body_hangs_along_each_holds_pull_and_no_hand_takes_a_foothold() {
    let mut offsets = [Vec::new(), Vec::new()];
    watch(20, |state, _| {
        let body = Body::of(state);
        for (arm, hold) in body.arms.iter().zip(grips(state)).filter(|_| state.phase == Phase::Rest)
        {
            let Some(hold) = hold.map(|id| state.holds[id]) else { continue };
            let (pull, to_body) =
                (Vec2::from(hold.pull.unwrap()), (body.pelvis - arm[2]).truncate());
            assert!(pull.is_normalized() && hold.shape != Some(Shape::Foot));
            assert!(pull.dot(to_body) > 0.0, "tick {}", state.tick);
            if pull.x.abs() > 0.5 {
                offsets[usize::from(pull.x > 0.0)].push(body.girdle.x - arm[2].x);
            }
        }
    });
    let [left, right] = offsets.map(median);
    assert!(left < -15.0 && right > 15.0, "{left}, {right}");
}

#[test]
fn effort_follows_balance_and_the_load_on_the_arms() {
    let [mut centred, mut beside, mut jugs, mut poor, mut one_handed, mut footless] =
        [(); 6].map(|()| Vec::new());
    watch(20, |state, _| {
        let (body, held) = (Body::of(state), grips(state));
        let is_jug =
            |hand: usize| held[hand].is_some_and(|id| state.holds[id].shape == Some(Shape::Jug));
        match held.map(|hold| hold.is_some()) {
            [true, true, true, true] => {
                let x = body.pelvis.midpoint(body.girdle).x;
                let outside = (body.legs[0][3].x - x).max(x - body.legs[1][3].x);
                match (is_jug(0), is_jug(1)) {
                    (true, true) if outside > 8.0 => beside.push(state.effort),
                    (true, true) if outside < 0.0 => {
                        centred.push(state.effort);
                        jugs.push(state.effort);
                    }
                    (false, false) if outside < 0.0 => poor.push(state.effort),
                    _ => {}
                }
            }
            [left, right, true, true] if left != right => one_handed.push(state.effort),
            [true, true, false, false] if body.pelvis.y > 150.0 => footless.push(state.effort),
            _ => {}
        }
    });
    let [centred, beside, jugs, poor, one_handed, footless] =
        [centred, beside, jugs, poor, one_handed, footless].map(median);
    assert!(centred < 0.25 && beside > 1.3 * centred, "{centred}, {beside}");
    assert!(
        poor > 1.3 * jugs && one_handed > 1.3 * jugs && footless > 0.6,
        "{jugs}, {poor}, {one_handed}, {footless}"
    );
}

#[test]
fn a_climber_trembles_before_coming_off_and_is_caught_sitting() {
    let mut config = Config::modern();
    config.dyno_reach = 0.0;
    config.hold_spacing = 1.5;
    let (mut heights, mut falls, mut seats) = (Vec::new(), 0, 0);
    refereed(&config, 1, |state, events| {
        let body = Body::of(state);
        heights.push(body.pelvis.y);
        if matches!(events.first(), Some(Event::Fall { .. })) {
            let turns = heights[heights.len() - 40..]
                .windows(3)
                .filter(|it| (it[1] - it[0]) * (it[2] - it[1]) < 0.0);
            assert!(turns.count() >= 6);
            falls += 1;
        }
        let knees_are_up = body.legs.iter().all(|leg| leg[1].y > body.pelvis.y - 15.0);
        seats += u32::from(state.gesture == Some(Gesture::Hanging) && knees_are_up);
    });
    assert!(falls == 3 && seats > 400, "{falls}, {seats}");
}

#[test]
fn any_mixture_of_settings_keeps_the_rules() {
    let mut rng = sim_kit::Rng::new(20, 0);
    for seed in 0..60 {
        let mut config = Config::modern();
        (config.difficulty, config.height) = (rng.unit(), rng.between(300.0, 900.0));
        (config.speed, config.dyno_reach) = (rng.between(0.5, 4.0), rng.between(0.0, 200.0));
        (config.hold_spacing, config.roped) = (rng.between(1.0, 3.0), rng.chance(0.5));
        config.stature = rng.between(100.0, 230.0);
        config.arm_span = rng.chance(0.5).then(|| rng.between(100.0, 250.0));
        config.feet = if rng.chance(0.3) { Feet::Heels } else { Feet::Toes };
        config.planner = if rng.chance(0.3) { Planner::Greedy } else { Planner::Beam };
        config.rhythm = if rng.chance(0.3) { Rhythm::Steady } else { Rhythm::Varied };
        let events = refereed(&config, seed, |_, _| ());
        assert!(events.iter().any(|event| is_top(event) || matches!(event, Event::Stuck { .. })));
    }
}

#[test]
fn a_clone_goes_where_its_original_goes_and_a_new_body_is_a_new_run() {
    let hash_after = |climber: &mut Climber, ticks: u32| {
        (0..ticks).for_each(|_| climber.step(&Input::default()));
        climber.state_hash()
    };
    let mut climber = Climber::new(&Config::modern(), 3).unwrap();
    hash_after(&mut climber, 5);
    assert_eq!(hash_after(&mut climber.clone(), 12_000), hash_after(&mut climber, 12_000));

    let mut config = Config::default();
    assert_eq!((config.posture, Config::original().posture), (Posture::Square, Posture::Square));
    assert!(Climber::new(&config, 3).unwrap().state().depths.is_none());
    config.stature = 160.0;
    assert!(Climber::new(&config, 3).unwrap().state().depths.is_some());
}

#[test]
fn a_crag_has_few_holds_of_every_shape_and_is_the_same_for_a_taller_climber() {
    let mut config = Config::modern();
    let holds = Climber::new(&config, 4).unwrap().state().holds.to_vec();
    assert!(holds.len() < 100 && holds.last().unwrap().kind == HoldKind::Ledge);
    for shape in [Shape::Jug, Shape::Crimp, Shape::Sloper, Shape::Foot] {
        assert!(holds.iter().any(|hold| hold.shape == Some(shape)), "{shape:?}");
    }
    config.stature = 200.0;
    assert_eq!(Climber::new(&config, 4).unwrap().state().holds, holds);
}

/// Means over the first crags of some seeds: tops, dynos, falls of each cause, and seconds.
fn survey(config: &Config, seeds: u64) -> [f32; 5] {
    let mut sums = [0.0; 5];
    for seed in 0..seeds {
        for event in refereed(config, seed, |_, _| sums[4] += 1.0 / 60.0) {
            match event {
                Event::Top => sums[0] += 1.0,
                Event::Dyno { .. } => sums[1] += 1.0,
                Event::Fall { cause, .. } => {
                    sums[2 + usize::from(cause == FallCause::Stuck)] += 1.0
                }
                _ => {}
            }
        }
    }
    sums.map(|sum| sum / seeds as f32)
}

fn at(difficulty: f32) -> Config {
    let mut config = Config::modern();
    config.difficulty = difficulty;
    config
}

#[test]
fn most_crags_are_topped_and_fewer_as_they_get_harder() {
    let [easy, usual, hard] =
        [(0.0, 20), (0.5, 100), (1.0, 20)].map(|(it, seeds)| survey(&at(it), seeds));
    assert!((0.6..=0.9).contains(&usual[0]) && usual[1] > 0.5 && usual[2] > 0.5, "{usual:?}");
    assert!(easy[0] >= 0.95 && hard[0] <= 0.3, "{easy:?}, {hard:?}");
}

#[test]
#[ignore = "prints the manual's table, and referees 1,200 crags"]
fn table() {
    for difficulty in [0.0, 0.25, 0.5, 0.75, 1.0] {
        println!("difficulty {difficulty}: {:.2?}", survey(&at(difficulty), 200));
    }
    for stature in [100.0, 150.0, 200.0, 230.0] {
        let mut config = Config::modern();
        config.stature = stature;
        println!("stature {stature}: {:.2?}", survey(&config, 50));
    }
}
