use skeleton_tree::{Figure, Mode, Part, Pose, Segment};

use crate::{distance, horse, troupe, wait};

#[test]
fn the_horse_lands_on_the_numbers_of_its_table() {
    let expected = [
        [0.0, 0.0],
        [28.2843, 28.2843],
        [12.9769, 65.2395],
        [-28.2843, 28.2843],
        [-12.9769, 65.2395],
        [60.0, 0.0],
        [88.2843, 28.2843],
        [72.9769, 65.2395],
        [31.7157, 28.2843],
        [47.0231, 65.2395],
        [88.2843, -28.2843],
        [96.7696, -36.7696],
    ];
    let mut still = troupe(horse(), Mode::Still, 0);
    wait(&mut still, 45);
    assert_eq!(still.state().joints.len(), expected.len());
    for (&joint, expected) in still.state().joints.iter().zip(expected) {
        assert!(distance(joint, expected) < 1e-4, "{joint:?} is not {expected:?}");
    }
}

#[test]
fn a_wrong_child_count_is_laid_at_a_row() {
    let at_fault = |counts: &[usize]| {
        let rows: Vec<_> = counts.iter().map(|&count| (count, 0.0, 1.0, "")).collect();
        Figure::from_table(&rows).err().map(|error| error.segment)
    };
    assert_eq!(at_fault(&[2, 1, 0, 0]), None);
    assert_eq!(at_fault(&[1, 1, 0, 0]), Some(Some(3)));
    assert_eq!(at_fault(&[3, 1, 0, 0]), Some(Some(0)));
    assert_eq!(at_fault(&[usize::MAX]), Some(Some(0)));
    assert_eq!(at_fault(&[]), Some(None));
}

#[test]
fn a_chain_as_long_as_the_limit_dances_and_a_longer_one_is_refused() {
    let chain = |count: usize| {
        let rows: Vec<_> =
            (1..=count).map(|row| (usize::from(row < count), 0.0, 1.0, "")).collect();
        Figure::from_table(&rows)
    };
    assert_eq!(chain(20_001).unwrap_err().segment, Some(20_000));
    let figure = chain(20_000).unwrap();
    assert_eq!(figure.joints(0).unwrap()[19_999], [20_000.0, 0.0]);
    let mut dancing = troupe(figure, Mode::Boogie, 0);
    wait(&mut dancing, 3);
    assert!(distance(dancing.state().joints[19_999], [20_000.0, 0.0]) > 100.0);
}

fn stick(frames: &[Option<(f32, f32)>]) -> Figure {
    let pose = |(angle, rise): (f32, f32)| Pose::new(vec![angle], [0.0, -rise]);
    let frames = frames.iter().map(|frame| frame.map(pose)).collect();
    Figure::new(vec![Segment::new(None, 10.0, "")], frames, 60.0).unwrap()
}

#[test]
fn an_in_between_from_250_to_6_turns_through_12_and_eases() {
    let mut playing = troupe(stick(&[Some((250.0, 0.0)), Some((6.0, 0.0))]), Mode::Play, 0);
    let turns: Vec<f32> = (0..60)
        .map(|_| {
            let before = playing.state().angles[0];
            wait(&mut playing, 1);
            (playing.state().angles[0] - before + 128.0).rem_euclid(256.0) - 128.0
        })
        .collect();
    assert!((turns.iter().map(|turn| turn.abs()).sum::<f32>() - 12.0).abs() < 1e-3);
    assert!(turns[0] < 0.1 * turns[30] && turns[59] < 0.1 * turns[30]);
    assert_eq!((playing.state().frame, playing.state().angles), (1, &[6.0][..]));
}

#[test]
fn play_loops_over_the_frames_in_use_and_can_jump() {
    let figure = stick(&[None, Some((0.0, 0.0)), None, Some((0.0, 30.0)), Some((0.0, 5.0))]);
    let mut playing = troupe(figure, Mode::Play, 0);
    for (frame, rise) in [(1, 0.0), (3, 30.0), (4, 5.0), (1, 0.0)] {
        assert_eq!(playing.state().frame, frame);
        assert!(distance(playing.state().lead().shift, [0.0, -rise]) < 1e-4);
        wait(&mut playing, 60);
    }
}

#[test]
fn built_in_figures_are_taken_for_what_they_are() {
    for name in Figure::BUILT_IN {
        let dancing = troupe(Figure::built_in(name).unwrap(), Mode::Boogie, 0);
        let lead = dancing.state().lead();
        for (segment, &part) in lead.figure.segments().iter().zip(lead.parts) {
            let expected = match segment.name.rsplit(' ').next().unwrap() {
                "calf" | "shank" | "thigh" => Part::Leg,
                "foot" | "paw" => Part::Foot,
                "arm" | "forearm" | "hand" => Part::Arm,
                "head" | "shell" => Part::Head,
                "tail" => Part::Tail,
                "ear" | "beak" | "pincer" => Part::Trim,
                _ => continue,
            };
            assert_eq!(part, expected, "the {name}'s {}", segment.name);
        }
    }
}
