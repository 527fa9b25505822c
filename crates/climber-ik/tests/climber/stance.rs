//! The stance solver by itself.

use climber_ik::{Feet, Joints, Stance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::referee::{Point, all_joints, distance};

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig {
        cases: 1000,
        max_global_rejects: 10_000,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

fn bones(j: &Joints) -> [(Point, Point, f32); 12] {
    [
        (j.left_hip, j.left_knee, 35.0),
        (j.right_hip, j.right_knee, 35.0),
        (j.left_knee, j.left_heel, 35.0),
        (j.right_knee, j.right_heel, 35.0),
        (j.left_hip, j.right_hip, 20.0),
        (j.pelvis, j.girdle, 45.0),
        (j.left_shoulder, j.right_shoulder, 30.0),
        (j.left_shoulder, j.left_elbow, 30.0),
        (j.right_shoulder, j.right_elbow, 30.0),
        (j.left_elbow, j.left_hand, 25.0),
        (j.right_elbow, j.right_hand, 25.0),
        (j.girdle, j.neck, 14.0),
    ]
}

/// Two points about the height `y`. With hands at 120 and heels at 0, about half are in reach.
fn pair(y: f32) -> impl Strategy<Value = [Point; 2]> {
    let point = move || [-60.0_f32..60.0, y - 40.0..y + 40.0];
    [point(), point()]
}

#[test]
fn the_worked_example() {
    let stance =
        Stance::solve([[-25.0, 150.0], [25.0, 150.0]], [[-15.0, 0.0], [15.0, 0.0]], Feet::Toes);
    let j = stance.joints;
    assert!(stance.valid);
    for (found, expected) in [
        (j.girdle, [0.0, 107.192]),
        (j.pelvis, [0.0, 62.192]),
        (j.left_elbow, [-36.700, 127.907]),
        (j.right_elbow, [36.700, 127.907]),
        (j.left_knee, [-28.317, 32.368]),
        (j.right_knee, [28.317, 32.368]),
        (j.neck, [0.0, 121.192]),
        (j.head, [0.0, 131.192]),
        (j.left_toe, [-23.0, -3.0]),
    ] {
        assert!(distance(found, expected) < 0.001, "{found:?} is not {expected:?}");
    }
}

#[test]
fn on_heels_the_feet_are_parallel_to_the_hips() {
    let j = Stance::solve([[0.0, 140.0], [50.0, 140.0]], [[-15.0, 0.0], [15.0, 0.0]], Feet::Heels)
        .joints;
    let slope = |a: Point, b: Point| (b[1] - a[1]) / (b[0] - a[0]);
    assert!((slope(j.right_heel, j.right_toe) - slope(j.left_hip, j.right_hip)).abs() < 1e-4);
    assert!(j.left_toe[0] < j.left_heel[0] && j.right_toe[0] > j.right_heel[0]);
}

#[test]
fn a_limb_that_cannot_reach_has_its_joint_at_the_midpoint() {
    let stance =
        Stance::solve([[-15.0, 300.0], [15.0, 300.0]], [[-10.0, 0.0], [10.0, 0.0]], Feet::Toes);
    assert!(!stance.valid);
    assert_eq!(stance.joints.left_knee, [-10.0, stance.joints.left_hip[1] / 2.0]);
}

#[test]
fn four_coincident_points_give_a_finite_body() {
    for x in [0.0, 7.5, f32::MAX, f32::MIN_POSITIVE, f32::NEG_INFINITY, f32::NAN] {
        let stance = Stance::solve([[x; 2]; 2], [[x; 2]; 2], Feet::Heels);
        assert!(all_joints(&stance.joints).as_flattened().iter().all(|x| x.is_finite()), "{x}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bones_keep_their_lengths(hands in pair(120.0), heels in pair(0.0)) {
        let stance = Stance::solve(hands, heels, Feet::Toes);
        prop_assume!(stance.valid);
        for (a, b, length) in bones(&stance.joints) {
            prop_assert!((distance(a, b) - length).abs() < 0.005);
        }
    }

    #[test]
    fn mirrored_input_gives_a_mirrored_body(hands in pair(120.0), heels in pair(0.0)) {
        let flip = |[x, y]: Point| [-x, y];
        let mirror = |[left, right]: [Point; 2]| [flip(right), flip(left)];
        let stance = Stance::solve(hands, heels, Feet::Heels);
        let image = Stance::solve(mirror(hands), mirror(heels), Feet::Heels);
        prop_assert_eq!(stance.valid, image.valid);
        let mut swapped = all_joints(&image.joints);
        swapped[4..].rotate_left(7);
        for (joint, twin) in all_joints(&stance.joints).into_iter().zip(swapped) {
            prop_assert!(distance(joint, flip(twin)) < 0.001);
        }
    }

    #[test]
    fn no_input_gives_a_nan(bits in any::<[[[u32; 2]; 2]; 2]>()) {
        let [hands, heels] = bits.map(|pair| pair.map(|point| point.map(f32::from_bits)));
        let stance = Stance::solve(hands, heels, Feet::Heels);
        prop_assert!(all_joints(&stance.joints).as_flattened().iter().all(|x| x.is_finite()));
    }
}
