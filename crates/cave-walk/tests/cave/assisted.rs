//! Assisted controls.

use cave_walk::{Action, Cave, Config, Controls, Event, Generator, Input, Mesh, Pilot};

use crate::support::{
    add_block, corridor, dog_leg, hold, keys, pillared_hall, pipe, play_out, quiet_modern,
};

fn in_model(model: Mesh) -> Cave {
    Cave::new(&quiet_modern(Some(model)), 1).unwrap()
}

/// Holding W gets him out at nearly a walk's 1.8 m a second.
fn walks_out(mut cave: Cave, name: &str) {
    let (length, seconds) = (cave.state().length, play_out(&mut cave, "w", |_| {}));
    assert!(seconds.is_some_and(|it| (it as f32) < length / 1.5 + 4.0), "{name}: {seconds:?}");
}

#[test]
fn holding_forward_leads_out_of_caves() {
    for (seed, generator) in
        [(11, Generator::Caverns), (4, Generator::Caverns), (11, Generator::Tube)]
    {
        let mut config = Config::modern();
        (config.pilot, config.generator) = (Pilot::Manual, generator);
        walks_out(Cave::new(&config, seed).unwrap(), &format!("{generator:?} {seed}"));
    }
}

#[test]
fn holding_forward_leads_round_corners_and_pillars_and_over_a_kerb() {
    for (model, name) in [(dog_leg(), "dog leg"), (pillared_hall(), "hall"), (pipe(), "pipe")] {
        walks_out(in_model(model), name);
    }
}

#[test]
fn he_goes_where_he_is_pointed_and_then_turns_along_the_wall() {
    let mut cave = in_model(corridor(14.0, 4.0, 60.0));
    hold(&mut cave, "w", 120);
    hold(&mut cave, "a", 35);
    hold(&mut cave, "", 30);
    let heading = cave.state().hero.heading;
    hold(&mut cave, "w", 90);
    assert_eq!(cave.state().hero.heading, heading);
    assert!(heading > 1.2 && play_out(&mut cave, "w", |_| {}).is_some());
}

#[test]
fn a_hero_who_was_turned_round_is_led_back() {
    let mut model = corridor(4.0, 4.0, 60.0);
    add_block(&mut model, [-0.4, 0.0, 12.0], [0.4, 4.0, 12.5]);
    let mut cave = in_model(model);
    hold(&mut cave, "w", 700);
    hold(&mut cave, "a", 86);
    hold(&mut cave, "w", 500);
    assert!(cave.state().hero.position[2] < 9.0, "{:?}", cave.state().hero);
}

fn kicks(controls: Controls, presses: &[(&str, u32)]) -> usize {
    let mut config = quiet_modern(Some(corridor(4.0, 4.0, 60.0)));
    config.controls = controls;
    let mut cave = Cave::new(&config, 1).unwrap();
    let ticks =
        presses.iter().chain(&[("", 150)]).flat_map(|&(held, ticks)| (0..ticks).map(move |_| held));
    let starts_one = |held: &&str| {
        cave.step(&keys(held));
        cave.state().hero.action == Action::Kick && cave.state().hero.stunt == 0.0
    };
    ticks.filter(starts_one).count()
}

#[test]
fn a_press_during_another_action_waits_for_it() {
    for (first, its_kicks) in [("f", 1), ("_", 0), ("b", 0)] {
        let presses = [(first, 1), ("", 5), ("f", 3)];
        assert_eq!(kicks(Controls::Assisted, &presses), its_kicks + 1, "after {first}");
        assert_eq!(kicks(Controls::Full, &presses), its_kicks, "after {first}");
    }
    assert_eq!(kicks(Controls::Assisted, &[("f", 12)]), 1, "one long press is one kick");
}

#[test]
fn a_sidestep_does_not_turn_him_and_full_controls_ignore_it() {
    let after = |controls, is_pressed| {
        let mut config = quiet_modern(Some(corridor(8.0, 4.0, 60.0)));
        config.controls = controls;
        let (mut cave, mut input) = (Cave::new(&config, 1).unwrap(), Input::default());
        input.step_left = is_pressed;
        (0..60).for_each(|_| cave.step(&input));
        (cave.state().hero, cave.state_hash())
    };
    let [(still, _), (moved, _)] = [false, true].map(|it| after(Controls::Assisted, it));
    assert!((1.2..1.35).contains(&(moved.position[0] - still.position[0])), "{moved:?}");
    assert_eq!((moved.heading, moved.walking), (still.heading, true));
    assert_eq!(after(Controls::Full, true), after(Controls::Full, false));
}

#[test]
fn a_gem_is_in_reach_just_when_a_grab_takes_it() {
    let mut config = quiet_modern(Some(corridor(3.0, 4.0, 30.0)));
    config.gems = 1;
    let (mut cave, mut seen) = (Cave::new(&config, 1).unwrap(), [false; 2]);
    for _ in 0..70 {
        hold(&mut cave, "w", 14);
        hold(&mut cave, "", 10);
        let is_taken =
            hold(&mut cave.clone(), "e", 20).iter().any(|it| matches!(it, Event::Gem { .. }));
        assert_eq!(cave.state().gem_in_reach, is_taken.then_some(0));
        seen[usize::from(is_taken)] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn the_score_adds_up_and_the_clock_stops() {
    let mut config = Config::modern();
    (config.length, config.monsters, config.gems) = (140, 2, 3);
    let (mut cave, mut felled) = (Cave::new(&config, 1).unwrap(), 0);
    let count =
        |cave: &Cave| felled += u32::from(matches!(cave.events(), [Event::MonsterDown { .. }]));
    let seconds = play_out(&mut cave, "", count).unwrap();
    let Some(&Event::Escaped { score, gems, with_alice: true, .. }) = cave.events().last() else {
        panic!("{:?}", cave.events());
    };
    let spare = 50 * cave.state().health + 5 * 140_u32.saturating_sub(seconds);
    assert!(felled > 0 && gems > 0);
    assert_eq!(score, Some(100 * gems + 150 * felled + 500 + 500 + spare));
    hold(&mut cave, "", 200);
    assert_eq!((cave.state().score, cave.state().seconds), (score, seconds));
}
