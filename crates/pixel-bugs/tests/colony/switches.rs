//! Reseeding and the cull can be switched off, and the cull set.

use pixel_bugs::{Colony, Event, Seeding};

use crate::{config, run};

#[test]
fn without_reseeding_an_extinct_colony_stays_so() {
    let mut config = config(50, 50, |_, _| [1; 3]);
    (config.reseed, config.speed) = (false, None);
    let mut colony = Colony::new(&config, 1).unwrap();
    run(&mut colony, 2000);
    let state = colony.state();
    assert_eq!((state.population, state.reseeds, state.starved, state.sustenance), (0, 0, 1, 64));
}

#[test]
fn a_cull_has_its_period_and_its_share_or_never_comes() {
    for (cull, share, expected) in [(true, 35, &[(150, 70), (300, 70)][..]), (false, 35, &[])] {
        let mut config = config(600, 600, |_, _| [255; 3]);
        (config.cull, config.cull_every, config.cull_share) = (cull, 2.5, share);
        (config.start_bugs, config.max_bugs, config.sustenance) = (200, 200, 0);
        let (mut colony, mut culls) = (Colony::new(&config, 1).unwrap(), Vec::new());
        for tick in 1..=400 {
            run(&mut colony, 1);
            if let [Event::Cull { killed, .. }] = *colony.events() {
                culls.push((tick, killed));
            }
        }
        assert_eq!(culls, expected);
    }
}

#[test]
fn a_cull_of_all_is_followed_by_a_new_bug() {
    let mut config = config(99, 99, |_, _| [255; 3]);
    (config.cull_every, config.cull_share, config.start_bugs, config.max_bugs) = (0.1, 100, 9, 9);
    let mut colony = Colony::new(&config, 1).unwrap();
    run(&mut colony, 7);
    assert_eq!((colony.state().culled, colony.state().population), (9, 1));
}

#[test]
fn a_first_bug_starts_in_the_middle_if_there_is_food() {
    for seed in 0..20 {
        for (hollow, wanted) in [(false, true), (true, false)] {
            let mut config = config(90, 60, |x, _| if hollow && x > 9 { [0; 3] } else { [99; 3] });
            config.seeding = Seeding::Middle;
            let colony = Colony::new(&config, seed).unwrap();
            let [x, y] = colony.state().bugs().next().unwrap().position;
            assert_eq!((30..60).contains(&x) && (20..40).contains(&y), wanted);
            assert!(colony.state().has_colour([x, y]));
        }
    }
}
