//! Figure files of version 2.

use formats::figures::{parse, to_text};
use skeleton_tree::{Easing, Pose, Spin};

const FROZEN: &str = include_str!("../../../../fixtures/frozen/figure-v2.ron");

#[test]
fn a_version_2_file_still_opens_and_is_saved_as_it_was() {
    let animation = parse("f", FROZEN).unwrap();
    let [hub, spoke, ball] = animation.actors()[0].strokes[..] else { panic!() };
    assert_eq!([hub.thickness, spoke.thickness, ball.thickness], [Some(0.0), Some(4.0), None]);
    assert_eq!([hub.colour, spoke.colour], [None, Some([0xd9, 0x4f, 0x30])]);
    assert_eq!((spoke.layer, spoke.filled, ball.layer, ball.filled), (1, false, 0, true));
    let easings: Vec<_> = animation.frames().map(|frame| frame.easing).collect();
    assert_eq!(easings, [Easing::Linear, Easing::Smooth, Easing::In, Easing::Out, Easing::Step]);
    assert_eq!(animation.frame(0).unwrap().spins, [Spin::new(0, 1, -1)]);
    assert_eq!(*animation.frame(1).unwrap().poses[1], Pose::new(vec![-32.0], [90.25, 0.0]));
    assert_eq!((animation.seconds(), animation.floor()), (5.5 * 60.0 / 90.0, 12.5));
    assert_eq!(to_text(&animation), FROZEN.replace("\r\n", "\n"));
}

#[test]
fn it_reads_the_same_however_it_was_typed() {
    for (ours, theirs) in [
        ("colour", "Color"),
        ("#d94f30", "D94F30"),
        ("easing: linear", "Easing: \"Linear\""),
        ("hold: 0.5", "hold: .50"),
        ("turns: -1", "turns: -1.0"),
    ] {
        assert_eq!(parse("f", &FROZEN.replace(ours, theirs)), parse("f", FROZEN), "{theirs}");
    }
}

#[test]
fn one_that_uses_nothing_new_is_saved_as_version_1() {
    let text =
        "(version: 2, figures: [(segments: [(length: 5)])], frames: [(poses: [(angles: [9])])])";
    let animation = parse("f", text).unwrap();
    assert!(to_text(&animation).starts_with("(\n    version: 1,"));
    assert_eq!(parse("f", &to_text(&animation)), Ok(animation));
}

#[test]
fn a_faulty_one_is_refused_with_its_line() {
    let figure = "(segments: [(length: 1)]),";
    for (ours, theirs, start) in [
        ("tempo: 90", "tempo: 1801", "line 3: the tempo is 1801, but must be from 30 to 1800"),
        ("floor: 12.5", "floor: NaN", "line 4: the floor is NaN"),
        (
            "figures: [",
            &format!("figures: [{}", figure.repeat(7)),
            "line 5: expected from 1 to 8 figures",
        ),
        ("figures: [", &format!("figures: [{figure}"), "line 16: there are 2 poses for 3 figures"),
        ("#d94f30", "red", "line 8: expected a colour such as"),
        ("thickness: 4", "thickness: -4", "line 8: the thickness is -4"),
        ("parent: 1", "parent: 2", "line 9: the parent must be from 0 to 1"),
        ("hold: 0.5", "hold: -1", "line 16: the hold is -1, but must be from 0 to 100"),
        ("hold", "held", "line 16: there is no key \"held\" here; did you mean \"hold\"?"),
        ("segment: 1", "segment: 3", "line 16: there is no segment 3 to spin"),
        ("turns: -1", "turns: 0.5", "line 17: turns: expected a whole number from -99 to 99"),
        ("[-32]", "[-32, 1]", "line 22: there are 2 angles for 1 segments"),
        (
            "easing: in",
            "easing: bounce",
            "line 24: easing: expected one of smooth, linear, in, out, step",
        ),
    ] {
        let error = parse("f", &FROZEN.replace(ours, theirs)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f: {start}")), "{error}");
    }
}

#[test]
fn a_long_file_reads_as_a_short_one_does_whatever_is_done_to_it() {
    let (padding, mut rng) = (format!("\n/* {} */", "x".repeat(1 << 15)), sim_kit::Rng::new(2, 0));
    let pieces = ["", ",", " ", "/* ) */", "// ]\n", "(", ")", "[", "]", "\"", "é", ":", "-", "_"];
    let mut accepted = 0;
    for round in 0..300 {
        let mut text = FROZEN.replace("parent: 0", ["parent: 0", "parent: Some(0)"][round % 2]);
        let at = 1 + rng.below(text.len() as u32 - 2) as usize;
        text.replace_range(at..at + rng.below(2) as usize, pieces[round % pieces.len()]);
        let short = parse("f", &text).ok();
        assert_eq!(parse("f", &(text.clone() + &padding)).ok(), short, "{text}");
        accepted += usize::from(short.is_some());
    }
    assert!((50..250).contains(&accepted), "{accepted}");
}
