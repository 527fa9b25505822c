//! Regrowth, heredity, and Palmiter's result.

use pixel_bugs::{Bug, Colony, Config, Picture};

use crate::{config, run};

const MINUTE: u32 = 3600;

fn evolving(seed: u64, mutation: Option<f32>) -> Colony {
    let mut config = Config::evolution();
    config.picture = Picture::from_fn(240, 135, |_, _| [90, 180, 130]).unwrap();
    config.mutation = mutation.unwrap_or(config.mutation);
    Colony::new(&config, seed).unwrap()
}

fn straightness(colony: &Colony) -> f64 {
    colony.state().straightness.unwrap()
}

/// The mean chance of going straight on, of the bugs in the garden and of those far from it.
fn straight_on(colony: &Colony) -> [f32; 2] {
    let distance = |bug: &Bug| {
        let [x, y] = [bug.position[0] as f32 - 120.0, bug.position[1] as f32 - 67.5];
        (x * x + y * y).sqrt()
    };
    [0.0..17.0, 40.0..1000.0].map(|ring| {
        let bugs = colony.state().bugs().filter(|bug| ring.contains(&distance(bug)));
        let odds: Vec<f32> = bugs.map(|bug| bug.turns.unwrap()[0]).collect();
        odds.iter().sum::<f32>() / odds.len() as f32
    })
}

#[test]
fn jitterers_evolve_into_cruisers_but_in_the_garden_into_twirlers() {
    let (mut cruising, mut twirling) = (0, 0);
    for seed in 0..12 {
        let mut colony = evolving(seed, None);
        run(&mut colony, 60);
        assert!(straightness(&colony) < 0.3);
        run(&mut colony, 10 * MINUTE - 60);
        let [garden, open] = straight_on(&colony);
        println!(
            "seed {seed}: {:.2}; in the garden {garden:.2}, outside {open:.2}",
            straightness(&colony)
        );
        cruising += u32::from(straightness(&colony) > 0.5);
        twirling += u32::from(garden < 0.5 * open);
        assert_eq!((colony.state().round, colony.state().fade), (0, 0.0));
    }
    assert!(cruising >= 10 && twirling >= 8, "{cruising} and {twirling} of 12");
}

#[test]
fn without_mutation_they_jitter_for_ever() {
    for seed in 0..4 {
        let mut colony = evolving(seed, Some(0.0));
        for _ in 0..11 {
            run(&mut colony, MINUTE);
            assert!(straightness(&colony) < 0.3 && colony.state().round == 0);
        }
        assert!(colony.state().bugs().all(|bug| bug.turns == Some([0.125; 8])));
    }
}

#[test]
fn straightness_is_that_of_the_path_that_a_bug_is_seen_to_take() {
    for scouts in [0, 100] {
        let mut config = config(500, 500, |_, _| [255; 3]);
        (config.heredity, config.max_bugs, config.sustenance, config.scouts) = (true, 1, 0, scouts);
        let mut colony = Colony::new(&config, 1).unwrap();
        let path: Vec<[u32; 2]> = (0..62)
            .map(|_| {
                run(&mut colony, 1);
                colony.state().bugs().next().unwrap().position
            })
            .collect();
        let step = |at: usize| [0, 1].map(|axis| (path[at + 1][axis] + 500 - path[at][axis]) % 500);
        let kept = (0..60).filter(|&at| step(at) == step(at + 1)).count();
        assert_eq!(straightness(&colony), kept as f64 / 60.0);
    }
}

#[test]
fn food_regrows_at_its_rate_and_faster_in_the_garden() {
    let mut config = config(100, 100, |x, _| if x == 0 { [0; 3] } else { [9; 3] });
    (config.regrow, config.garden, config.speed) = (30.0, 5.0, Some(10.0));
    (config.sustenance, config.start_bugs) = (0, 1000);
    let mut colony = Colony::new(&config, 2).unwrap();
    run(&mut colony, 300);
    let (mut garden, mut elsewhere) = (0_u32, 0_u32);
    for _ in 0..MINUTE {
        run(&mut colony, 1);
        for [x, y] in colony.state().regrown() {
            assert_ne!(x, 0, "black has nothing to regrow");
            let [x, y] = [x, y].map(|along| along as f32 - 49.5);
            *(if x * x + y * y < 169.0 { &mut garden } else { &mut elsewhere }) += 1;
        }
    }
    // The garden has 531 cells, and the rest 9369.
    assert!(garden.abs_diff(796) < 80 && elsewhere.abs_diff(2811) < 120, "{garden}, {elsewhere}");
    let state = colony.state();
    let left = (0..10_000).filter(|at| state.has_colour([at % 100, at / 100])).count();
    assert_eq!((state.eaten_fraction, state.fade), ((9900 - left) as f64 / 9900.0, 0.0));
}
