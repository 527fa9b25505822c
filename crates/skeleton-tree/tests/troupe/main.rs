//! Figures, dances and edits, through the public interface.

mod animations;
mod dancing;
mod editing;
mod ensemble;
mod figures;
mod original;
mod studio;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skeleton_tree::{Config, Figure, Input, Mode, Pose, Segment, Troupe};

fn troupe(figure: Figure, mode: Mode, seed: u64) -> Troupe {
    let mut config = Config::default();
    (config.figure, config.mode, config.dancers) = (figure, mode, 1);
    Troupe::new(&config, seed).unwrap()
}

fn horse() -> Figure {
    Figure::built_in("horse").unwrap()
}

fn wait(troupe: &mut Troupe, ticks: u32) {
    (0..ticks).for_each(|_| troupe.step(&Input::default()));
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any tree, with circles and segments of no length.
fn any_figure() -> impl Strategy<Value = Figure> {
    let length = prop_oneof![1 => Just(0.0), 5 => -20.0..60.0_f32];
    prop::collection::vec((any::<usize>(), length, -300.0..300.0_f32), 1..24).prop_map(|rows| {
        let segment = |(index, row): (usize, &(usize, f32, f32))| {
            Segment::new(row.0.checked_rem(index), row.1, "")
        };
        let pose = Pose::new(rows.iter().map(|row| row.2).collect(), [0.0; 2]);
        Figure::new(rows.iter().enumerate().map(segment).collect(), vec![Some(pose)], 120.0)
            .unwrap()
    })
}
