//! The tuned search against brute force.

use chase_boids::Neighbours;
use proptest::prelude::*;
use sim_kit::Rng;

use crate::cases;

type Place = Option<[f32; 2]>;

fn brute_force(places: &[Place], [x, y]: [f32; 2], except: usize) -> u32 {
    let mut best = (f32::INFINITY, Neighbours::NONE);
    for (index, place) in places.iter().enumerate() {
        let Some([other_x, other_y]) = place else { continue };
        let distance = (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y);
        if index != except && distance < best.0 {
            best = (distance, index as u32);
        }
    }
    best.1
}

const LAYOUTS: u32 = 8;

fn place(layout: u32, rng: &mut Rng) -> [f32; 2] {
    let [x, y] = [rng.between(-640.0, 640.0), rng.between(-360.0, 360.0)];
    match layout {
        1 if rng.chance(0.9) => [100.0 + x / 100.0, 50.0 + y / 100.0],
        // So tight that rounding makes a lattice of it.
        2 if rng.chance(0.9) => [600.0 + x / 1e6, 300.0 + y / 1e6],
        // Ties everywhere, and both zeros.
        3 => [(x / 40.0).round(), (y / 40.0).round()],
        4 => [x.round(), 7.0],
        5 => [7.0, y.round()],
        6 => [3.0, 4.0],
        7 => [(x / 300.0).round() * 300.0 + rng.unit(), (y / 300.0).round() * 300.0 + rng.unit()],
        _ => [x, y],
    }
}

/// Checks every `stride`th answer.
fn check(search: &mut Neighbours, places: &[Place], stride: usize) {
    search.find(places, |&place| place);
    assert_eq!(search.closest().len(), places.len());
    for (index, place) in places.iter().enumerate().step_by(stride) {
        let expected = place.map_or(Neighbours::NONE, |place| brute_force(places, place, index));
        assert_eq!(search.closest()[index], expected, "point {index} of {}", places.len());
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_search_equals_brute_force_ties_included(
        seed: u64,
        layout in 0..LAYOUTS,
        counts in [0..900_usize, 0..20_usize, 0..200_usize],
        left_out in prop::sample::select(&[0.0, 0.05, 0.95][..]),
    ) {
        let (mut rng, mut search) = (Rng::new(seed, 0), Neighbours::default());
        for count in counts {
            let draw = |_| (!rng.chance(left_out)).then(|| place(layout, &mut rng));
            let places: Vec<Place> = (0..count).map(draw).collect();
            check(&mut search, &places, 1);
            for asker in [place(layout, &mut rng), place(0, &mut rng), [-9e3, 9e3]] {
                prop_assert_eq!(search.closest_to(asker), brute_force(&places, asker, usize::MAX));
            }
        }
    }
}

#[test]
fn a_crowd_of_many_batches_equals_brute_force() {
    let (mut rng, mut search) = (Rng::new(1, 0), Neighbours::default());
    for layout in [0, 1, 3, 7] {
        let places: Vec<Place> = (0..40_001).map(|_| Some(place(layout, &mut rng))).collect();
        check(&mut search, &places, 61);
    }
}
