//! The pose at any time, and animations on stage.

use proptest::prelude::*;
use skeleton_tree::{
    Actor, Animation, Config, Dance, Easing, Figure, Keyframe, Mode, Pose, Segment, Spin, Troupe,
};

use crate::{any_figure, distance, horse, seeded, troupe, wait};

fn stick() -> Actor {
    Actor::new(vec![Segment::new(None, 10.0, "")])
}

fn frame(angle: f32, x: f32) -> Keyframe {
    Keyframe::new(vec![Pose::new(vec![angle], [x, 0.0])])
}

/// A beat is a second, and the floor is out of the way.
fn animation(frames: Vec<Keyframe>) -> Animation {
    Animation::new(vec![stick()], frames, 60.0, Some(1000.0)).unwrap()
}

#[test]
fn a_frame_is_held_and_then_eased_into_the_next() {
    use Easing::*;
    // The share of the way after a quarter of the time: 3t² - 2t³, t, t², 2t - t² and none.
    for (easing, share) in
        [(Smooth, 0.15625), (Linear, 0.25), (In, 0.0625), (Out, 0.4375), (Step, 0.0)]
    {
        let mut first = frame(0.0, 0.0);
        (first.hold, first.easing) = (1.5, easing);
        let animation = animation(vec![first, frame(32.0, 64.0)]);
        assert_eq!(animation.seconds(), 3.5);
        for (seconds, share) in [(0.0, 0.0), (1.5, 0.0), (1.75, share), (2.5, 1.0), (3.0, 0.5)] {
            for loops in [0.0, 1000.0, -2.0] {
                let pose = &animation.poses_at(seconds + 3.5 * loops)[0];
                let error = distance([pose.angles[0], pose.shift[0]], [32.0 * share, 64.0 * share]);
                assert!(error < 1e-3, "{easing:?} at {seconds}: {pose:?}");
            }
        }
        assert_eq!(animation.poses_at(f64::NAN), animation.poses_at(0.0));
    }
}

#[test]
fn an_angle_goes_the_short_way_unless_it_spins() {
    for (turns, half_way) in [(0, 128.0), (1, 256.0), (-1, 0.0)] {
        let mut first = frame(120.0, 0.0);
        first.spins.push(Spin::new(0, 0, turns));
        assert_eq!(animation(vec![first, frame(-120.0, 0.0)]).poses_at(0.5)[0].angles, [half_way]);
    }
}

#[test]
fn a_swing_is_lifted_over_the_floor_and_only_over_that() {
    // The stick is 10 long, and passes through the vertical half way.
    for (floor, lift) in [(10.5, 0.0), (9.0, 1.0), (0.0, 10.0 - 50_f32.sqrt())] {
        let frames = vec![frame(32.0, 0.0), frame(96.0, 0.0)];
        let swing = Animation::new(vec![stick()], frames, 60.0, Some(floor)).unwrap();
        assert!((swing.poses_at(0.5)[0].shift[1] + lift).abs() < 1e-4, "{floor}");
    }
}

#[test]
fn a_figure_plays_as_its_animation_does() {
    let man = Figure::built_in("man").unwrap();
    let (animation, mut troupe) = (Animation::from(man.clone()), troupe(man, Mode::Play, 0));
    for tick in 0..400 {
        let (pose, state) = (&animation.poses_at(f64::from(tick) / 60.0)[0], troupe.state());
        let lead = state.lead();
        for (&ours, &[x, y]) in animation.actors()[0].joints(pose).iter().zip(lead.joints) {
            assert!(distance(ours, [x + lead.shift[0], y + lead.shift[1]]) < 0.01, "{tick}");
        }
        wait(&mut troupe, 1);
    }
}

#[test]
fn whatever_a_figure_cannot_hold_keeps_it_an_animation() {
    type Change = fn(&mut Vec<Actor>, &mut Vec<Keyframe>);
    let make = |change: Change, tempo, floor| {
        let (mut actors, mut frames) = (vec![stick()], vec![frame(64.0, 0.0); 16]);
        change(&mut actors, &mut frames);
        Animation::new(actors, frames, tempo, floor).unwrap().to_figure().is_some()
    };
    assert!(make(|_, _| (), 480.0, None) && make(|_, _| (), 480.0, Some(10.0)));
    assert!(!make(|_, _| (), 481.0, None) && !make(|_, _| (), 120.0, Some(11.0)));
    let changes: [Change; 9] = [
        |actors, _| actors[0].strokes[0].colour = Some([0; 3]),
        |actors, _| actors[0].strokes[0].thickness = Some(6.0),
        |actors, _| actors[0].strokes[0].filled = true,
        |actors, _| actors[0].strokes[0].layer = 1,
        |_, frames| frames[15].hold = 0.5,
        |_, frames| frames[15].easing = Easing::Linear,
        |_, frames| frames[15].spins.push(Spin::new(0, 0, 1)),
        |_, frames| frames.push(frame(0.0, 0.0)),
        |actors, frames| {
            actors.push(stick());
            frames.iter_mut().for_each(|frame| frame.poses.push(frame.poses[0].clone()));
        },
    ];
    assert_eq!(changes.map(|change| make(change, 120.0, None)), [false; 9]);
}

#[test]
fn the_limits_are_kept() {
    let new = |actors: usize, segments: usize, frames: usize| {
        let chain = (0..segments).map(|index| Segment::new(index.checked_sub(1), 1.0, ""));
        let frame = Keyframe::new(vec![Pose::new(vec![0.0; segments], [0.0; 2]); actors]);
        let actors = vec![Actor::new(chain.collect()); actors];
        Animation::new(actors, vec![frame; frames], 120.0, None).err().map(|error| error.reason)
    };
    assert_eq!(new(8, 2, 1000), None);
    assert_eq!(new(9, 2, 1).unwrap(), "an animation must have from 1 to 8 figures");
    assert_eq!(new(1, 2, 1001).unwrap(), "an animation must have from 1 to 1000 frames");
    assert_eq!(new(1, 2001, 1000).unwrap(), "1000 frames of 2001 segments are over 2000000 angles");
}

fn man_and_horse() -> Animation {
    let figures = [Figure::built_in("man").unwrap(), horse()];
    let frame = |number: usize| {
        let mut poses = figures.clone().map(|figure| figure.frame(0).unwrap().clone());
        poses[1].shift[0] = 100.0 + number as f32;
        let mut frame = Keyframe::new(poses.into());
        frame.hold = 0.5;
        frame
    };
    let actors = figures.iter().map(|figure| Actor::new(figure.segments().to_vec()));
    Animation::new(actors.collect(), (0..40).map(frame).collect(), 900.0, None).unwrap()
}

#[test]
fn several_figures_play_where_they_were_put_and_all_of_them_dance() {
    let mut config = Config::default();
    (config.mode, config.animation) = (Mode::Play, Some(man_and_horse()));
    let mut troupe = Troupe::new(&config, 1).unwrap();
    // A frame is a beat and a half, and so six ticks.
    wait(&mut troupe, 6 * 25 + 1);
    let shifts: Vec<_> = troupe.state().dancers().map(|it| (it.is_placed, it.shift[0])).collect();
    assert_eq!((troupe.state().frame, &shifts[..]), (25, &[(true, 0.0), (true, 125.0)][..]));

    for dance in [Dance::OnTheSpot, Dance::Ensemble] {
        (config.mode, config.dance, config.dancers) = (Mode::Boogie, dance, 1);
        let mut troupe = Troupe::new(&config, 1).unwrap();
        wait(&mut troupe, 100);
        let dancers = troupe.state().dancers().map(|it| (it.joints.len(), it.joints != it.rest));
        assert_eq!(dancers.collect::<Vec<_>>(), [(17, true), (12, true)]);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_figure_comes_back_with_its_empty_frames(figure in any_figure(), used in 1..=u16::MAX) {
        let frames = (0..16).map(|frame| figure.frame(0).filter(|_| used >> frame & 1 == 1).cloned());
        let figure = Figure::new(figure.segments().to_vec(), frames.collect(), 77.0).unwrap();
        let animation = Animation::from(figure.clone());
        prop_assert_eq!(animation.frames().len(), used.count_ones() as usize);
        prop_assert_eq!(animation.to_figure(), Some(figure));
    }
}
