//! What holds on every tick, whatever the settings and the shape of the world.

use chase_boids::{Chase, Config, Event, Input, Role, Runner, Steering};
use proptest::prelude::*;

use crate::{MINUTE, cases, game, watch};

prop_compose! {
    fn any_config()(
        runners in prop_oneof![6 => 2..=40_u32, 1 => 200..=260_u32],
        escapists in prop_oneof![Just(1), 1..=16_u32],
        max_speed in prop_oneof![Just(5.0), Just(40.0), 1.0..=40.0_f32],
        [moods, tag, size_slows, swims] in any::<[bool; 4]>(),
        aspect in any_aspect(),
    ) -> Config {
        let mut config = Config::default();
        (config.runners, config.escapists) = (Some(runners), Some(escapists));
        (config.max_speed, config.moods) = (Some(max_speed), Some(moods));
        (config.tag, config.size_slows, config.aspect) = (tag, size_slows, aspect);
        config.steering = if swims { Steering::Swimming } else { Steering::Smooth };
        config
    }
}

/// The ends are worlds about 30 units across, for runners 14 to 22 units wide.
fn any_aspect() -> impl Strategy<Value = f32> {
    prop_oneof![3 => 0.3..4.0_f32, 1 => prop::sample::select(&[1e-9, 7.0 / 3000.0, 900.0, 1e9][..])]
}

/// When the two first overlap by `depth` during the last tick, found by looking 64 times.
fn sampled_touch(a: &Runner, b: &Runner, reach: f32) -> Option<u32> {
    (0..=64).find(|&sample| {
        let back = 1.0 - sample as f32 / 64.0;
        let gap = |axis: usize| {
            a.position[axis] - b.position[axis] - (a.velocity[axis] - b.velocity[axis]) * back
        };
        let (dx, dy) = (gap(0), gap(1));
        dx * dx + dy * dy <= reach * reach
    })
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn runners_keep_to_the_speed_limit_and_the_world(
        config in any_config(), seed: u64, resizes in [any_aspect(), any_aspect()],
    ) {
        let mut chase = Chase::new(&config, seed).unwrap();
        for tick in 1..900 {
            let before = chase.state().runners.to_vec();
            let mut input = Input::default();
            input.aspect = (tick % 300 == 0).then(|| resizes[tick / 300 - 1]);
            chase.step(&input);
            let [width, height] = chase.state().world;
            for (old, new) in before.iter().zip(chase.state().runners) {
                let ([x, y], [vx, vy]) = (new.position, new.velocity);
                let speed = (f64::from(vx).abs(), f64::from(vy).abs());
                let speed = (speed.0 * speed.0 + speed.1 * speed.1).sqrt();
                prop_assert!(speed <= f64::from(config.max_speed.unwrap()));
                prop_assert!((0.0..=width).contains(&x) && (0.0..=height).contains(&y));
                if input.aspect.is_none() {
                    prop_assert_eq!([x, y], [old.position[0] + vx, old.position[1] + vy]);
                }
            }
        }
    }

    #[test]
    fn a_catch_has_one_catcher_who_touched_first_and_no_touch_is_missed(
        config in any_config(), seed: u64,
    ) {
        let mut chase = Chase::new(&config, seed).unwrap();
        let mut chosen_at = vec![0; chase.state().runners.len()];
        for tick in 1..800 {
            let before = chase.state().runners.to_vec();
            chase.step(&Input::default());
            let now = chase.state().runners;
            let with_role = |role| (0..now.len()).filter(|&i| before[i].role == role).collect();
            let (pack, escapists): (Vec<_>, Vec<_>) =
                (with_role(Role::Runner), with_role(Role::Escapist));
            prop_assert!(escapists.len() <= config.escapists.unwrap() as usize && !pack.is_empty());

            for &quarry in &escapists {
                let touch = |runner: usize, slack: f32| {
                    let reach = before[runner].radius + before[quarry].radius + slack;
                    sampled_touch(&now[runner], &now[quarry], reach)
                };
                let near = pack.iter().filter(|&&i| (now[i].position[0] - now[quarry].position[0]).abs() < 130.0);
                let first_sure_touch = near.filter_map(|&runner| touch(runner, -0.1)).min();
                let catchers = chase.events().iter().filter_map(|event| match *event {
                    Event::Catch { catcher, escapist, .. } if escapist == quarry => Some(catcher),
                    _ => None,
                });
                let fair_game = tick - chosen_at[quarry] > 60;
                match catchers.collect::<Vec<_>>()[..] {
                    [] => prop_assert!(!fair_game || first_sure_touch.is_none()),
                    [catcher] => {
                        prop_assert!(fair_game && pack.contains(&catcher));
                        // Between two looks they close in by at most 80 / 64 units.
                        let when = touch(catcher, 1.3);
                        prop_assert!(when.is_some() && when <= first_sure_touch.or(when));
                    }
                    _ => prop_assert!(false, "more than one catcher"),
                }
            }
            for event in chase.events() {
                if let Event::Chosen { runner, .. } = *event {
                    chosen_at[runner] = tick;
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(1))]

    #[test]
    fn after_a_day_radii_are_within_limits_and_the_game_is_as_lively(seed: u64) {
        let mut chase = game("runners=3 size_slows=on", seed);
        let start = chase.state().runners[0].radius;
        let (mut late_catches, mut late_radii) = (0, 0.0);
        watch(&mut chase, 24 * 60 * MINUTE, |chase| {
            let state = chase.state();
            assert!(state.runners.iter().all(|r| (0.6 * start..=1.8 * start).contains(&r.radius)));
            if state.tick > 23 * 60 * MINUTE {
                late_catches += usize::from(matches!(chase.events(), [Event::Catch { .. }]));
                late_radii += f64::from(state.runners[0].radius / start);
            }
        });
        prop_assert!(late_catches >= 3 * 60);
        prop_assert!((late_radii / (60 * MINUTE) as f64 - 1.0).abs() < 0.2);
    }
}

#[test]
fn steady_stepping_allocates_nothing() {
    for settings in
        ["preset=deluxe tag=on", "preset=deluxe steering=swimming", "preset=swarm runners=1500"]
    {
        let mut chase = game(settings, 1);
        watch(&mut chase, 1, |_| ());
        let counted = allocation_counter::measure(|| watch(&mut chase, 900, |_| ()));
        assert_eq!(counted.count_total, 0, "{settings}");
    }
}
