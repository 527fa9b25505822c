//! Long climbs under the referee, and what callers rely on.

use climber_ik::{Climber, Config, Event, Feet, Input, Phase};
use serde_json::json;
use sim_kit::settings::Settings;

use crate::referee::Referee;

fn config(settings: &[(&str, &str)]) -> Config {
    let mut config = Config::default();
    for (key, value) in settings {
        config.set(key, value).unwrap();
    }
    config
}

fn run(climber: &mut Climber, ticks: u32) {
    for _ in 0..ticks {
        climber.step(&Input::default());
    }
}

fn referee_a_climb(config: &Config, seed: u64, minutes: u32) {
    let mut climber = Climber::new(config, seed).unwrap();
    let mut referee = Referee::new(config.feet, config.dyno_reach);
    let mut last_event = 0;
    for tick in 0..minutes * 3600 {
        if let Err(broken) = referee.watch(&climber.state(), climber.events()) {
            panic!("{broken}: seed {seed}, tick {tick}, {config:?}");
        }
        if !climber.events().is_empty() {
            last_event = tick;
        }
        assert!(tick - last_event < 20 * 60, "silence: seed {seed}, tick {tick}, {config:?}");
        climber.step(&Input::default());
    }
    assert!(referee.invalid_ticks * 1000 <= referee.climbing_ticks);
    assert!(referee.climbing_ticks > minutes * 500);
}

fn extremes() -> impl Iterator<Item = Config> {
    let ends = [
        ("difficulty", ["0", "1"]),
        ("height", ["300", "5000"]),
        ("dyno_reach", ["0", "200"]),
        ("speed", ["0.25", "4"]),
        ("feet", ["toes", "heels"]),
    ];
    ends.into_iter().flat_map(|(key, values)| values.map(|value| config(&[(key, value)])))
}

#[test]
fn long_climbs_break_no_rule() {
    for seed in 0..6 {
        referee_a_climb(&Config::default(), seed, 20);
    }
}

#[test]
fn no_rule_breaks_at_either_end_of_any_setting() {
    for config in extremes() {
        referee_a_climb(&config, 11, 10);
    }
}

#[test]
#[ignore = "referees 200 hours of climbing"]
fn very_long_climbs_break_no_rule() {
    for config in extremes() {
        for seed in 100..120 {
            referee_a_climb(&config, seed, 60);
        }
    }
}

#[test]
fn the_referee_notices_a_foul() {
    let mut climber = Climber::new(&Config::default(), 1).unwrap();
    let mut referee = Referee::new(Feet::Toes, 100.0);
    loop {
        let (state, events) = (climber.state(), climber.events());
        if let [Event::Move { .. }] = events {
            let mut slipped = state;
            slipped.joints.left_hand[1] -= 1.0;
            assert_eq!(
                referee.clone().watch(&slipped, events).unwrap_err(),
                "a limb is off its hold"
            );
            let mut bent = state;
            bent.joints.left_knee[0] += 1.0;
            assert_eq!(referee.watch(&bent, events).unwrap_err(), "the body is not its stance");
            return;
        }
        referee.watch(&state, events).unwrap();
        climber.step(&Input::default());
    }
}

#[test]
fn hanging_from_the_arms_is_harder_than_standing() {
    let mut climber = Climber::new(&Config::default(), 2).unwrap();
    let (mut easiest_hang, mut hardest_stand) = (f32::MAX, 0.0_f32);
    for _ in 0..5 * 3600 {
        climber.step(&Input::default());
        let state = climber.state();
        match (state.phase, state.grips.left_foot, state.grips.right_foot) {
            (Phase::Rest, Some(_), Some(_)) => hardest_stand = hardest_stand.max(state.effort),
            (Phase::Rest, None, None) if state.joints.pelvis[1] > 150.0 => {
                easiest_hang = easiest_hang.min(state.effort);
            }
            _ => {}
        }
    }
    assert!(hardest_stand < easiest_hang && easiest_hang <= 1.0, "{hardest_stand} {easiest_hang}");
}

#[test]
fn a_clone_goes_where_its_original_goes_and_another_seed_does_not() {
    let mut original = Climber::new(&Config::default(), 5).unwrap();
    let mut other = Climber::new(&Config::default(), 6).unwrap();
    run(&mut original, 3);
    let mut clone = original.clone();
    run(&mut original, 20_000);
    run(&mut clone, 20_000);
    run(&mut other, 20_003);
    assert!(original.state().crag > 0);
    assert_eq!(original.state_hash(), clone.state_hash());
    assert_ne!(original.state_hash(), other.state_hash());
}

#[test]
fn a_setting_out_of_range_is_refused_by_name() {
    let mut config = Config::default();
    config.height = f32::NAN;
    assert_eq!(Climber::new(&config, 0).unwrap_err().key, "height");
}

#[test]
fn reports_have_their_documented_names() {
    let keys = |value: &serde_json::Value| {
        value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    let mut climber = Climber::new(&config(&[("height", "300")]), 0).unwrap();
    let state = json!(climber.state());
    assert_eq!(keys(&state), "tick crag phase energy effort falls valid joints grips");
    assert_eq!(keys(&state["grips"]), "left_hand right_hand left_foot right_foot");
    assert_eq!((&state["phase"], &state["grips"]["left_foot"]), (&json!("rest"), &json!(null)));
    let crag = json!(climber.events()[0]);
    assert_eq!(keys(&crag), "kind height holds");
    assert_eq!(keys(&crag["holds"][0]), "id kind from to");
    let mut events = Vec::new();
    for _ in 0..3600 {
        climber.step(&Input::default());
        events.extend(climber.events().iter().map(|event| json!(event)));
    }
    assert_eq!(keys(&events[0]), "kind limb from to gain");
    assert!(events.contains(&json!({"kind": "top"})));
}
