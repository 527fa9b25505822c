//! What gestures ask for, and what is drawn after them.

use editor::{Gesture, Requests};
use raster::Frame;
use sim_kit::Rng;
use skeleton_tree::{Command, Figure};

use crate::run::{Run, VIEWS};

#[test]
fn the_report_says_where_to_click() {
    let mut run = Run::new(VIEWS[1]);
    let report = run.report();
    let keys = "screen_joints frame_boxes buttons frames_in_use selected playing unsaved";
    assert!(report.as_object().unwrap().keys().eq(keys.split(' ')));
    let corner = [0, 1].map(|axis| report["buttons"]["add"][axis].as_f64().unwrap() as f32);
    run.handle(Gesture::PointerMove(corner));
    run.handle(Gesture::PointerDown);
    assert_eq!(run.input.commands, [Command::AddLimb(None)]);
}

#[test]
fn the_offer_is_taken_once_and_requests_are_given_once() {
    let mut run = Run::new(VIEWS[0]);
    ["r", "r", "ctrl", "s"].into_iter().for_each(|key| run.handle(Gesture::KeyDown(key)));
    assert_eq!(run.input.commands, [Command::Replace(Figure::built_in("cat").unwrap())]);
    assert_eq!(run.editor.take_requests(), Requests { save: true, forget_offer: true });
    assert_eq!(run.editor.take_requests(), Requests::default());
}

#[test]
fn a_message_lasts_five_seconds_and_trouble_until_a_key() {
    let mut run = Run::new(VIEWS[0]);
    let has_message_after = |run: &mut Run, ticks| {
        (0..ticks).for_each(|_| run.step());
        run.editor.controls().message.is_some()
    };
    assert!(has_message_after(&mut run, 299));
    assert!(!has_message_after(&mut run, 1));
    run.editor.complain("not saved");
    assert!(has_message_after(&mut run, 1000));
    run.handle(Gesture::KeyDown("t"));
    assert!(!has_message_after(&mut run, 0));
}

#[test]
fn drawing_on_equals_drawing_afresh_and_stays_within_the_damage() {
    let (mut run, mut rng) = (Run::new(VIEWS[0]), Rng::new(1, 0));
    let mut frame = Frame::new(run.view);
    for tick in 0..300 {
        run.handle(run.random_gesture(&mut rng));
        run.step();
        frame.begin(run.view);
        let mut shown = frame.image.clone();
        run.draw(&mut frame);
        frame.damage.rects().for_each(|area| shown.copy_from(&frame.image, area));
        frame.damage.clear();
        assert_eq!((shown, frame.labels.shown.clone()), run.picture(), "tick {tick}");
    }
}
