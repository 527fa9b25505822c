//! Commands and controls together stand for all the gestures.

use editor::{Controls, Drag, Framing, Gesture, Message, Tool};
use sim_kit::Rng;

use crate::run::{Run, VIEWS};

#[test]
fn a_replay_with_restored_controls_looks_and_answers_like_the_recorded_run() {
    let mut seen = Vec::new();
    for seed in 0..60 {
        let (mut rng, view) = (Rng::new(seed, 0), VIEWS[seed as usize % 3]);
        let [mut live, mut replay] = [view; 2].map(Run::new);
        for _ in 0..10 + 3 * seed {
            let gesture = live.random_gesture(&mut rng);
            live.handle(gesture);
            if matches!(gesture, Gesture::Resize(_)) {
                replay.handle(gesture);
            }
            replay.input.commands.clone_from(&live.input.commands);
            live.step();
            replay.step();
        }
        live.editor.take_requests();
        let controls = live.editor.controls();
        replay.editor.restore(ron::from_str(&ron::to_string(&controls).unwrap()).unwrap());
        assert_eq!(replay.picture(), live.picture(), "seed {seed}");
        seen.push(controls);

        for _ in 0..40 {
            let gesture = live.random_gesture(&mut rng);
            let [expected, found] = [&mut live, &mut replay].map(|run| {
                run.handle(gesture);
                let commands = run.input.commands.clone();
                run.step();
                (commands, run.editor.take_requests(), run.editor.controls(), run.report())
            });
            assert_eq!(found, expected, "seed {seed}, {gesture:?}");
        }
        assert_eq!(replay.picture(), live.picture(), "seed {seed}");
    }
    let cases: [fn(&Controls) -> bool; 6] = [
        |it| it.drag.is_some_and(|drag| drag.has_moved),
        |it| it.ctrl,
        |it| it.shift,
        |it| it.help,
        |it| it.message.is_some(),
        |it| it.offer_answered,
    ];
    assert_eq!(cases.map(|case| seen.iter().any(case)), [true; 6], "a case was never reached");
}

#[test]
fn the_stored_names_stay_and_any_may_be_left_out() {
    let text = "(tool:Draw,camera:Some((origin:(1.0,2.0),scale:3.0)),pointer:Some((4.0,5.0)),\
                drag:Some((tool:Move,from:(6.0,7.0),reversed:true,has_moved:true)),\
                ctrl:true,shift:true,help:true,\
                message:Some((text:\"Saved\",trouble:true,ends:Some(8))),offer_answered:true)";
    assert_eq!(ron::to_string(&ron::from_str::<Controls>(text).unwrap()).unwrap(), text);
    assert_eq!(ron::from_str("()"), Ok(Controls::default()));
    let tools = [Tool::Turn, Tool::Follow, Tool::Stretch, Tool::Draw, Tool::Move];
    assert_eq!(ron::from_str("(Turn,Follow,Stretch,Draw,Move)"), Ok(tools));
}

#[test]
fn no_restored_number_stops_the_editor() {
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e12, 1e-40, 0.0, -1.0, 30.0];
    let tools = [Tool::Turn, Tool::Follow, Tool::Stretch, Tool::Draw, Tool::Move];
    let pairs = numbers.into_iter().flat_map(|place| numbers.map(|scale| (place, scale)));
    for (index, (place, scale)) in pairs.enumerate() {
        for view in VIEWS {
            let (mut run, tool) = (Run::new(view), tools[index % tools.len()]);
            run.editor.restore(Controls {
                camera: Some(Framing { origin: [place, 30.0], scale }),
                pointer: Some([place, 30.0]),
                drag: (index % 2 == 0).then_some(Drag {
                    tool,
                    from: [scale, place],
                    ..Drag::default()
                }),
                message: Some(Message {
                    text: "\u{1b}é".repeat(500),
                    trouble: false,
                    ends: Some(u64::MAX),
                }),
                ..Controls::default()
            });
            run.picture();
            for gesture in
                [Gesture::PointerMove([20.0; 2]), Gesture::PointerDown, Gesture::PointerUp]
            {
                run.handle(gesture);
                run.step();
            }
            let camera = run.editor.controls().camera.unwrap();
            assert!(camera.scale.is_normal() && camera.scale > 0.0, "{place}, {scale}");
        }
    }
}
