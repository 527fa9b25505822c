//! What holds for any settings.

use pixel_bugs::{After, Colony, Config, Event};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{config, noise, run};

#[derive(Clone, Debug)]
struct Case {
    config: Config,
    colours: Vec<[u8; 3]>,
    seed: u64,
}

impl Case {
    fn new(width: u32, height: u32, black: f32, seed: u64) -> Self {
        let colours = noise(width * height, black, seed);
        Self {
            config: config(width, height, |x, y| colours[(y * width + x) as usize]),
            colours,
            seed,
        }
    }

    /// Counts everything the slow way, and compares.
    fn audit(&self, colony: &Colony) {
        let (state, config) = (colony.state(), &self.config);
        let (mut calories, mut eaten, mut coloured) = (0, 0.0, 0.0);
        for (index, &[red, green, blue]) in
            (0..).zip(&self.colours).filter(|cell| *cell.1 != [0; 3])
        {
            coloured += 1.0;
            if !state.has_colour([index % state.size[0], index / state.size[0]]) {
                let parts = [(red, config.red), (green, config.green), (blue, config.blue)];
                calories += parts
                    .iter()
                    .map(|&(amount, share)| u64::from(amount) * u64::from(share))
                    .sum::<u64>()
                    / 100;
                eaten += 1.0;
            }
        }
        assert_eq!(state.calories_eaten, calories);
        assert_eq!(state.eaten_fraction, if coloured > 0.0 { eaten / coloured } else { 1.0 });

        let came = u64::from(config.start_bugs.min(config.max_bugs)) + state.born + state.reseeds;
        assert_eq!(u64::from(state.population), came - state.starved - state.culled);
        assert!((1..=config.max_bugs).contains(&state.population));
        assert_eq!(state.bugs().count() as u32, state.population);
        assert_eq!(state.bugs().filter(|bug| bug.scout).count() as u32, state.scouts);
    }
}

prop_compose! {
    fn any_case()(
        (width, height, black, seed) in (1..24_u32, 1..24_u32, 0.0..1.1_f32, any::<u64>()),
        nutrition in prop::array::uniform3(prop_oneof![Just(0), 0..=200_u32]),
        sustenance in prop_oneof![Just(0), 0..300_u32, 0..=100_000_000_u32],
        reproduction in prop_oneof![1..5000_u32, 1..=1_000_000_000_u32],
        (max_bugs, start_bugs, scouts) in (1..200_u32, 1..50_u32, 0..=100_u32),
        speed in prop::option::of(0.0..5.0_f32),
    ) -> Case {
        let mut case = Case::new(width, height, black, seed);
        let config = &mut case.config;
        [config.red, config.green, config.blue] = nutrition;
        (config.sustenance, config.reproduction, config.speed) = (sustenance, reproduction, speed);
        (config.max_bugs, config.start_bugs, config.scouts) = (max_bugs, start_bugs, scouts);
        case
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1992), failure_persistence: None, ..Default::default() })]

    #[test]
    fn calories_and_population_add_up(case in any_case()) {
        let mut colony = Colony::new(&case.config, case.seed).unwrap();
        for ticks in [0, 1, 1, 5, 30, 863, 1, 900] {
            run(&mut colony, ticks);
            case.audit(&colony);
        }
    }

    #[test]
    fn any_settings_blank_a_small_picture_within_ten_minutes(case in any_case()) {
        let mut colony = Colony::new(&case.config, case.seed).unwrap();
        while !colony.events().contains(&Event::RoundEnd) {
            run(&mut colony, 1);
            prop_assert!(colony.state().tick <= 36_000);
        }
        run(&mut colony, 10);
        prop_assert_eq!(colony.state().fade, 1.0);
        // It is the bugs that do it, and not the time limit, unless they hardly move.
        prop_assert!(colony.state().eaten_fraction >= 0.99 || case.config.speed.is_some_and(|speed| speed < 0.5));
    }

    #[test]
    fn a_clone_steps_as_its_original_does(case in any_case(), before in 0..200_u32) {
        let mut original = Colony::new(&case.config, case.seed).unwrap();
        run(&mut original, before);
        let (mut clone, hash) = (original.clone(), original.state_hash());
        run(&mut original, 100);
        prop_assert_eq!(clone.state_hash(), hash);
        run(&mut clone, 100);
        prop_assert_eq!(clone.state_hash(), original.state_hash());
        prop_assert!(clone.state().bugs().eq(original.state().bugs()));
    }
}

#[test]
fn a_crowd_adds_up_and_runs_alike_on_any_number_of_threads() {
    // Boom and bust, through several sorts and back to a small colony.
    let mut case = Case::new(900, 810, 0.1, 4);
    let config = &mut case.config;
    (config.start_bugs, config.max_bugs, config.scouts) = (40_000, 70_000, 30);
    (config.sustenance, config.speed) = (30, Some(2.4));
    let hashes = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut colony = Colony::new(&case.config, case.seed).unwrap();
        [1, 4, 25, 30, 60].map(|ticks| {
            pool.install(|| run(&mut colony, ticks));
            case.audit(&colony);
            (colony.state_hash(), colony.state().population)
        })
    });
    assert_eq!(hashes[0], hashes[1]);
    assert!(hashes[0][1].1 == 70_000 && hashes[0][4].1 < 10_000, "{hashes:?}");
}

#[test]
fn a_bug_takes_at_most_32_bytes() {
    let mut config = Case::new(600, 600, 0.0, 1).config;
    config.speed = Some(10.0);
    let [few, many] = [20_000, 60_000].map(|bugs| {
        (config.start_bugs, config.max_bugs) = (bugs, bugs);
        let live = || run(&mut Colony::new(&config, 1).unwrap(), 8);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| allocation_counter::measure(live).bytes_max)
    });
    assert!((16..=32).contains(&(many - few).div_ceil(40_000)), "{few} bytes, then {many}");
}

#[test]
fn following_the_bites_keeps_a_copy_of_the_picture_true_from_round_to_round() {
    let mut case = Case::new(20, 10, 0.2, 1);
    (case.config.speed, case.config.after) = (Some(5.0), After::Restart);
    let mut colony = Colony::new(&case.config, 1).unwrap();
    let cells = || (0..200).map(|index| [index % 20, index / 20]);
    let mut copy = Vec::new();
    while colony.state().round < 3 {
        let state = colony.state();
        match state.bites() {
            Some(bites) => bites.for_each(|[x, y]| copy[(y * 20 + x) as usize] = [0; 3]),
            None => copy.clone_from(&case.colours),
        }
        assert!(cells().map(|cell| state.colour(cell)).eq(copy.iter().copied()), "{state:?}");
        run(&mut colony, 1);
    }
    assert_eq!(colony.state().colour([20, u32::MAX]), [0; 3]);
}
