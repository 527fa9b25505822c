//! The original edition, beside a slow model of its author's recursive drawing.

use sim_kit::math::sin_cos;
use skeleton_tree::{Config, Figure, Input, Troupe};

use crate::distance;

/// Notes where a segment ends, and then goes to each of its children. Angles add up on the way.
fn trace(figure: &Figure, angles: &[f32], segment: usize, from: [f32; 3], ends: &mut [[f32; 2]]) {
    let ([x, y, heading], length) = (from, figure.segments()[segment].length);
    let heading = heading + angles[segment];
    let (sin, cos) = sin_cos(heading / 256.0 * std::f32::consts::TAU);
    ends[segment] = [x + length * cos, y + length * sin];
    let from = [ends[segment][0], ends[segment][1], heading];
    for child in (0..ends.len()).filter(|&it| figure.segments()[it].parent == Some(segment)) {
        trace(figure, angles, child, from, ends);
    }
}

#[test]
fn one_figure_steps_through_its_frames_with_nothing_in_between() {
    for name in Figure::BUILT_IN {
        let mut config = Config::original();
        config.figure = Figure::built_in(name).unwrap();
        let (figure, mut troupe) = (&config.figure, Troupe::new(&config, 1).unwrap());
        let in_use: Vec<_> = (0..16).filter(|&frame| figure.frame(frame).is_some()).collect();
        for tick in 0..10 * 3600 {
            // At 120 beats a minute, a frame lasts 30 ticks.
            let (state, frame) = (troupe.state(), in_use[tick / 30 % in_use.len()]);
            let mut ends = vec![[0.0; 2]; figure.segments().len()];
            trace(figure, &figure.frame(frame).unwrap().angles, 0, [0.0; 3], &mut ends);
            assert_eq!((state.frame, state.dancers().len()), (frame, 1), "{name} at tick {tick}");
            assert!(ends.iter().zip(state.joints).all(|(&a, &b)| distance(a, b) < 0.01), "{name}");
            troupe.step(&Input::default());
        }
    }
}
