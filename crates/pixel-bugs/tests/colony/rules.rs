//! Each rule, on a picture where arithmetic gives the answer.

use std::collections::BTreeSet;

use pixel_bugs::{After, Bug, Colony, Config, Event, Picture};

use crate::{config, run};

fn flat(side: u32, colour: [u8; 3]) -> Config {
    config(side, side, |_, _| colour)
}

fn bugs(colony: &Colony) -> Vec<Bug> {
    colony.state().bugs().collect()
}

#[test]
fn calories_are_rounded_down_once() {
    for (colour, nutrition, calories) in [
        ([255, 0, 0], [100, 100, 100], 255),
        ([255, 255, 255], [100, 100, 100], 765),
        ([255, 255, 255], [200, 200, 200], 1530),
        ([1, 1, 1], [50, 50, 99], 1),
        ([9, 9, 9], [0, 0, 0], 0),
    ] {
        let mut config = flat(9, colour);
        [config.red, config.green, config.blue] = nutrition;
        let mut colony = Colony::new(&config, 0).unwrap();
        run(&mut colony, 1);
        assert_eq!(colony.state().calories_eaten, calories);
        assert_eq!(colony.state().eaten_fraction, 1.0 / 81.0);
    }
}

#[test]
fn a_round_starts_on_coloured_cells_with_half_of_reproduction() {
    let mut config = config(50, 40, |x, y| [u8::from(x == 7 && y < 30), 0, 0]);
    for start_bugs in [1, 20, 30] {
        config.start_bugs = start_bugs;
        let bugs = bugs(&Colony::new(&config, start_bugs.into()).unwrap());
        assert!(
            bugs.iter()
                .all(|bug| bug.position[0] == 7 && bug.position[1] < 30 && bug.reserve == 1000)
        );
        assert_eq!(
            bugs.iter().map(|bug| bug.position).collect::<BTreeSet<_>>().len() as u32,
            start_bugs
        );
    }
}

#[test]
fn a_wanderer_steps_to_each_of_its_eight_neighbours_across_the_edges() {
    let mut config = flat(5, [1, 1, 1]);
    (config.sustenance, config.scouts) = (0, 0);
    let mut steps = BTreeSet::new();
    let mut colony = Colony::new(&config, 3).unwrap();
    for _ in 0..100 {
        let from = bugs(&colony)[0].position;
        run(&mut colony, 1);
        let to = bugs(&colony)[0].position;
        assert!(!colony.state().has_colour(to));
        steps.insert([0, 1].map(|axis| (to[axis] + 5 - from[axis]) % 5));
    }
    let expected = [[0, 1], [0, 4], [1, 0], [1, 1], [1, 4], [4, 0], [4, 1], [4, 4]];
    assert_eq!(steps, BTreeSet::from(expected));
}

#[test]
fn zero_does_not_starve_and_extinction_lowers_sustenance() {
    let mut config = flat(200, [9, 9, 9]);
    (config.red, config.green, config.blue, config.sustenance) = (0, 0, 0, 125);
    let mut colony = Colony::new(&config, 0).unwrap();
    run(&mut colony, 8);
    assert_eq!((bugs(&colony)[0].reserve, colony.state().starved), (0, 0));
    run(&mut colony, 1);
    let state = colony.state();
    assert_eq!((state.starved, state.reseeds, state.sustenance, state.born), (1, 1, 112, 0));
    assert!(matches!(colony.events(), [Event::Reseed { sustenance: 112, .. }]));
    assert_eq!((bugs(&colony)[0].reserve, state.deaths().count()), (1000, 1));
}

#[test]
fn a_birth_halves_the_reserve_and_gives_at_least_four_moves() {
    // The founder has 500, and eats 765.
    for (sustenance, max_bugs, expected) in
        [(64, 9, &[600, 601][..]), (265, 9, &[500, 1060]), (266, 9, &[999]), (64, 1, &[1201])]
    {
        let mut config = flat(9, [255; 3]);
        (config.reproduction, config.sustenance, config.max_bugs) = (1000, sustenance, max_bugs);
        let mut colony = Colony::new(&config, 0).unwrap();
        run(&mut colony, 1);
        let mut bugs = bugs(&colony);
        bugs.sort_by_key(|bug| bug.reserve);
        assert_eq!(bugs.iter().map(|bug| bug.reserve).collect::<Vec<_>>(), expected);
        assert!(colony.state().births().eq(bugs[1..].iter().map(|_| bugs[0].position)));
    }
}

#[test]
fn one_new_bug_in_ten_is_a_scout() {
    let mut config = flat(300, [255; 3]);
    (config.start_bugs, config.max_bugs) = (5000, 10_000);
    let mut colony = Colony::new(&config, 0).unwrap();
    let founders = colony.state().scouts;
    run(&mut colony, 5);
    assert_eq!((colony.state().population, colony.state().starved), (10_000, 0));
    // Four standard deviations are 85.
    assert!(founders.abs_diff(500) < 85 && (colony.state().scouts - founders).abs_diff(500) < 85);
}

#[test]
fn a_hungry_scout_takes_the_richest_neighbour() {
    // Every meal is too small to be a good one, and many neighbours tie.
    let level = |x: u32, y: u32| ((x * 7 + y * 13) % 5 + 1) as u8;
    let mut config = config(31, 17, |x, y| [level(x, y), 0, 0]);
    (config.scouts, config.sustenance, config.max_bugs) = (100, 0, 1);
    let mut colony = Colony::new(&config, 1).unwrap();
    for _ in 0..400 {
        let (state, [x, y]) = (colony.state(), bugs(&colony)[0].position);
        let around =
            (0..9).filter(|&i| i != 4).map(|i| [(x + 30 + i % 3) % 31, (y + 16 + i / 3) % 17]);
        let food =
            around.filter(|&cell| state.has_colour(cell)).map(|[x, y]| u64::from(level(x, y)));
        let expected = state.calories_eaten + food.max().unwrap_or(0);
        run(&mut colony, 1);
        assert_eq!(colony.state().calories_eaten, expected);
    }
}

#[test]
fn a_scout_mostly_keeps_its_direction_when_well_fed_or_with_no_food_in_sight() {
    for nutrition in [100, 0] {
        let mut config = flat(500, [255, 0, 0]);
        (config.red, config.scouts, config.sustenance, config.max_bugs) = (nutrition, 100, 0, 1);
        let mut colony = Colony::new(&config, 2).unwrap();
        let mut step = || {
            let from = bugs(&colony)[0].position;
            run(&mut colony, 1);
            [0, 1].map(|axis| (bugs(&colony)[0].position[axis] + 500 - from[axis]) % 500)
        };
        let steps: Vec<_> = (0..1001).map(|_| step()).collect();
        let kept = steps.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!((830..950).contains(&kept), "seven in eight, and some by chance, but {kept}");
    }
}

#[test]
fn a_cull_takes_the_fifth_that_ate_least_from_a_crowded_colony() {
    for (start_bugs, max_bugs, killed) in
        [(83, 100, 16), (80, 100, 16), (79, 100, 0), (20_000, 20_000, 4000)]
    {
        let mut config = config(700, 600, |x, y| [(x * y % 251) as u8, 1, 0]);
        // Nobody breeds or pays, so a reserve tells what a bug has eaten. At this speed the last
        // of a bug's moves come well before the cull.
        (config.sustenance, config.reproduction, config.speed) = (0, 1_000_000_000, Some(0.01));
        (config.start_bugs, config.max_bugs) = (start_bugs, max_bugs);
        let mut colony = Colony::new(&config, 5).unwrap();
        let reserves = |colony: &Colony| {
            let mut reserves: Vec<_> = bugs(colony).iter().map(|bug| bug.reserve).collect();
            reserves.sort();
            reserves
        };
        run(&mut colony, 899);
        let (before, moves) = (reserves(&colony), colony.state().moves);
        run(&mut colony, 1);
        assert_eq!(colony.state().moves, moves);
        assert_eq!(reserves(&colony), before[killed..]);
        assert_eq!((colony.state().culled, colony.events().len()), (killed as u64, killed.min(1)));
    }
}

#[test]
fn slow_bugs_take_turns_and_keep_their_speed() {
    let mut config = flat(400, [1, 0, 0]);
    (config.sustenance, config.start_bugs, config.speed) = (0, 500, Some(0.25));
    let mut colony = Colony::new(&config, 0).unwrap();
    run(&mut colony, 1);
    assert!((80..170).contains(&colony.state().moves));
    run(&mut colony, 39);
    assert_eq!(colony.state().moves, 500 * 10);
}

#[test]
fn the_next_round_has_its_own_picture_and_the_configured_sustenance() {
    let mut config = flat(12, [20, 0, 0]);
    (config.after, config.sustenance) = (After::Restart, 500);
    let mut colony = Colony::new(&config, 0).unwrap();
    config.picture = Picture::from_fn(5, 4, |_, _| [9; 3]).unwrap();
    colony.set_next_round(&config).unwrap();
    let mut last = colony.clone();
    while !colony.events().contains(&Event::RoundEnd) {
        last = colony.clone();
        run(&mut colony, 1);
    }
    let (old, new) = (last.state(), colony.state());
    assert!(old.eaten_fraction >= 0.99 && old.fade > 0.99 && old.sustenance < 500);
    assert_eq!(
        (new.round, new.size, new.sustenance, new.moves, new.population),
        (1, [5, 4], 500, 0, 1)
    );
}

#[test]
fn a_bad_config_is_refused_by_name() {
    let mut config = Config::default();
    config.red = 201;
    assert_eq!(Colony::new(&config, 0).unwrap_err().key, "red");
    assert!(Picture::from_fn(0, 5, |_, _| [0; 3]).is_err());
    assert!(Picture::from_fn(5, u32::MAX, |_, _| [0; 3]).is_err());
}
