//! Rules that only show with runners placed by hand.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A classic world with runners at rest in these places, and no chase due.
fn staged(places: &[[f32; 2]], seed: u64, change: impl FnOnce(&mut Config)) -> Chase {
    let mut config = Config { runners: Some(places.len() as u32), ..Config::default() };
    change(&mut config);
    let mut chase = Chase::new(&config, seed).unwrap();
    for (runner, &place) in chase.runners.iter_mut().zip(places) {
        runner.position = place;
    }
    chase.rests.clear();
    chase
}

fn step(chase: &mut Chase) {
    chase.step(&Input::default());
}

/// The cosine of the angle between a runner's velocity and a direction.
fn heading(chase: &Chase, runner: usize, towards: Vec2) -> f32 {
    chase.runners[runner].velocity().normalize().dot(towards.normalize())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn runners_on_the_very_same_spot_part(seed: u64, count in 2..40_usize, chased: bool) {
        let mut chase = staged(&alloc::vec![[640.0, 360.0]; count], seed, |_| ());
        if chased {
            chase.make_escapist(0);
        }
        (0..50).for_each(|_| step(&mut chase));
        for (index, runner) in chase.runners.iter().enumerate() {
            prop_assert!(runner.position().is_finite() && runner.velocity().length() <= 5.0);
            prop_assert!(chase.runners[..index].iter().all(|r| r.position() != runner.position()));
        }
    }

    #[test]
    fn a_runner_steers_away_from_a_close_runner_but_not_from_an_escapist(seed: u64) {
        let places = [[600.0, 300.0], [600.0, 310.0], [900.0, 300.0], [900.0, 310.0]];
        let mut chase = staged(&places, seed, |_| ());
        chase.make_escapist(3);
        step(&mut chase);
        prop_assert!(heading(&chase, 0, Vec2::NEG_Y) > 0.4 && heading(&chase, 1, Vec2::Y) > 0.4);
        prop_assert!(heading(&chase, 2, Vec2::Y) > 0.9);
    }

    #[test]
    fn a_runner_chases_the_nearest_escapist(seed: u64) {
        let places = [[200.0, 360.0], [500.0, 360.0], [800.0, 360.0], [1000.0, 360.0]];
        let mut chase = staged(&places, seed, |config| config.escapists = Some(2));
        chase.make_escapist(0);
        chase.make_escapist(3);
        step(&mut chase);
        prop_assert!(heading(&chase, 1, Vec2::NEG_X) > 0.9 && heading(&chase, 2, Vec2::X) > 0.9);
    }

    #[test]
    fn a_startled_runner_keeps_away(seed: u64) {
        let mut chase = staged(&[[500.0, 360.0], [700.0, 360.0]], seed, |c| c.moods = Some(true));
        chase.make_escapist(0);
        step(&mut chase);
        prop_assert!(heading(&chase, 1, Vec2::X) > 0.9);
    }

    #[test]
    fn an_escapist_flees_a_close_runner_and_leaves_a_border(seed: u64) {
        let mut hunted = staged(&[[600.0, 300.0], [660.0, 300.0]], seed, |_| ());
        let mut cornered = staged(&[[25.0, 360.0], [1200.0, 300.0]], seed, |_| ());
        for chase in [&mut hunted, &mut cornered] {
            chase.make_escapist(0);
            step(chase);
        }
        prop_assert!(heading(&hunted, 0, Vec2::NEG_X) > 0.9);
        prop_assert!(heading(&cornered, 0, Vec2::X) > 0.7);
    }

    #[test]
    fn a_border_flips_only_the_part_of_the_velocity_that_would_cross_it(seed: u64) {
        let mut chase = staged(&[[0.0, 300.0], [900.0, 300.0]], seed, |_| ());
        let runner = &mut chase.runners[0];
        runner.position[0] = chase.rules.bounds(runner.radius).0.x + 1.0;
        runner.velocity = [-3.0, 2.0];
        step(&mut chase);
        prop_assert!(chase.runners[0].velocity().distance(Vec2::new(3.0, 2.0)) < 0.1);
    }

    #[test]
    fn the_one_runner_with_room_is_chosen(seed: u64) {
        let places = [[300.0, 300.0], [340.0, 300.0], [900.0, 500.0], [300.0, 340.0]];
        let mut chase = staged(&places, seed, |_| ());
        chase.rests.push(1);
        step(&mut chase);
        prop_assert_eq!(chase.events(), [Event::Chosen { runner: 2 }]);
    }

    #[test]
    fn a_bigger_runner_is_slower_only_if_size_slows(seed: u64, size_slows: bool) {
        let places = [[300.0, 200.0], [300.0, 500.0], [1100.0, 360.0]];
        let mut chase = staged(&places, seed, |config| config.size_slows = size_slows);
        chase.make_escapist(2);
        chase.runners[1].radius *= 1.5;
        (chase.runners[0].velocity[0], chase.runners[1].velocity[0]) = (5.0, 5.0);
        step(&mut chase);
        let [small, big] = [0, 1].map(|index| chase.runners[index].velocity().length());
        let as_expected = if size_slows { big < 0.85 * small } else { (big - small).abs() < 1e-4 };
        prop_assert!(as_expected, "{} and {}", small, big);
    }
}
