use proptest::prelude::*;
use skeleton_tree::Command::{self, *};
use skeleton_tree::{Config, Figure, Input, Mode, Troupe};

use crate::{any_figure, distance, horse, seeded, troupe};

fn obey(editor: &mut Troupe, commands: &[Command]) -> Figure {
    let mut input = Input::default();
    input.commands = commands.to_vec();
    editor.step(&input);
    editor.state().lead().figure.clone()
}

fn edited_horse(commands: &[Command]) -> Figure {
    obey(&mut troupe(horse(), Mode::Edit, 0), commands)
}

fn assert_near(joints: &[[f32; 2]], expected: &[[f32; 2]]) {
    assert_eq!(joints.len(), expected.len());
    let near = joints.iter().zip(expected).all(|(&a, &b)| distance(a, b) < 0.1);
    assert!(near, "{joints:?} are not {expected:?}");
}

#[test]
fn turning_takes_the_children_along_and_leaves_other_frames_alone() {
    let figure = edited_horse(&[PickFrame(3), Turn(64.0)]);
    let turned: Vec<_> = horse().joints(0).unwrap().iter().map(|&[x, y]| [-y, x]).collect();
    assert_near(&figure.joints(3).unwrap(), &turned);
    assert_eq!((figure.frame(0), figure.frame(1)), (horse().frame(0), None));
}

#[test]
fn the_nearest_joint_wins_wherever_the_figure_has_been_moved() {
    let mut editor = troupe(horse(), Mode::Edit, 0);
    obey(&mut editor, &[Move([0.0, -100.0])]);
    assert_eq!(editor.state().lead().nearest_joint([63.0, -96.0]), (5, 5.0));
}

#[test]
fn aiming_reaching_and_drawing_go_to_the_point() {
    let end = |commands: &[Command], joint: usize| edited_horse(commands).joints(0).unwrap()[joint];
    assert_near(&[end(&[Select(10), Aim([60.0, -500.0])], 10)], &[[60.0, -40.0]]);
    assert_near(&[end(&[Select(11), Reach([100.0, 0.0])], 11)], &[[100.0, 0.0]]);
    assert_near(&[end(&[Move([5.0, 5.0]), AddLimb(Some([-25.0, -5.0]))], 12)], &[[-30.0, -10.0]]);
}

#[test]
fn deleting_a_limb_takes_its_children_and_moves_nothing_else() {
    let posed = [PickFrame(1), Select(10), Turn(20.0)];
    let (whole, cut) =
        (edited_horse(&posed), edited_horse(&[&posed[..], &[Select(3), DeleteLimb]].concat()));
    for frame in 0..2 {
        let mut expected = whole.joints(frame).unwrap();
        expected.drain(3..5);
        assert_eq!(cut.joints(frame).unwrap(), expected);
    }
    assert_eq!(edited_horse(&[Select(0), DeleteLimb, Clear, Turn(f32::NAN), Select(12)]), horse());
}

#[test]
fn switching_shape_moves_no_joint_even_in_a_pose_copied_before() {
    let figure = edited_horse(&[Copy, Select(5), SwitchShape, PickFrame(1), Paste]);
    assert_eq!(figure.segments()[5].length, -60.0);
    for frame in 0..2 {
        assert_near(&figure.joints(frame).unwrap(), &horse().joints(0).unwrap());
    }
}

#[test]
fn a_copied_pose_outlives_changes_to_the_tree() {
    let copy = [Select(10), Turn(9.0), Copy, Undo];
    let change = [Select(1), DeleteLimb, AddLimb(None), PickFrame(2), Paste];
    let figure = edited_horse(&[&copy[..], &change].concat());
    let mut expected = figure.frame(0).unwrap().clone();
    expected.angles[8] += 9.0;
    assert_eq!(figure.frame(2), Some(&expected));
}

#[test]
fn a_drag_is_one_step_and_a_cancelled_one_is_none() {
    let drag = [Select(1), BeginDrag, Turn(5.0), Turn(7.0)];
    let after =
        |more: &[Command]| edited_horse(&[&drag[..], more].concat()).frame(0).unwrap().angles[1];
    assert_eq!(after(&[EndDrag]), 39.0);
    assert_eq!(after(&[EndDrag, Undo]), 32.0);
    assert_eq!(after(&[CancelDrag]), 32.0);
    assert_eq!(after(&[EndDrag, Undo, BeginDrag, Turn(1.0), CancelDrag, Redo]), 39.0);
}

fn any_command() -> impl Strategy<Value = Command> {
    let number = || prop_oneof![9 => -150.0..150.0_f32, 1 => prop::num::f32::ANY];
    let plain = vec![
        AddLimb(None),
        DeleteLimb,
        SwitchShape,
        Copy,
        Paste,
        Clear,
        TogglePlay,
        Undo,
        Redo,
        BeginDrag,
        EndDrag,
        CancelDrag,
        Replace(horse()),
    ];
    prop_oneof![
        3 => prop::sample::select(plain),
        1 => (0..20_usize).prop_map(Select),
        1 => (0..18_usize).prop_map(PickFrame),
        3 => (0..7, number(), number()).prop_map(|(kind, x, y)| match kind {
            0 => Turn(x),
            1 => Aim([x, y]),
            2 => Reach([x, y]),
            3 => Move([x, y]),
            4 => Lengthen(x),
            5 => AddLimb(Some([x, y])),
            _ => Tempo(x),
        }),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn edits_keep_a_figure_whole_and_all_can_be_undone_and_redone(
        figure in any_figure(),
        commands in prop::collection::vec(any_command(), 0..60),
    ) {
        let mut editor = troupe(figure.clone(), Mode::Edit, 0);
        for command in commands.chunks(1) {
            let edited = obey(&mut editor, command);
            let frames = (0..Figure::FRAMES).map(|frame| edited.frame(frame).cloned()).collect();
            prop_assert_eq!(Figure::new(edited.segments().to_vec(), frames, edited.tempo()), Ok(edited));
        }
        let mut history = vec![obey(&mut editor, &[EndDrag])];
        while editor.state().editing.unwrap().can_undo {
            history.push(obey(&mut editor, &[Undo]));
        }
        prop_assert_eq!(history.pop(), Some(figure));
        while let Some(expected) = history.pop() {
            prop_assert_eq!(obey(&mut editor, &[Redo]), expected);
        }
    }
}

#[test]
fn a_command_that_makes_no_sense_changes_nothing_not_even_playback() {
    let mut config = Config::default();
    (config.mode, config.bpm) = (Mode::Edit, Some(60.0));
    let hash_after = |last: Option<Command>| {
        let mut troupe = Troupe::new(&config, 1).unwrap();
        let mut input = Input::default();
        input.commands.extend([TogglePlay].into_iter().chain(last));
        troupe.step(&input);
        troupe.state_hash()
    };
    let (nan, far) = (f32::NAN, [0.0, f32::INFINITY]);
    let numbers = [Turn(nan), Tempo(nan), AddLimb(Some(far))];
    let places = [Select(999), PickFrame(16), DeleteLimb];
    for command in numbers.into_iter().chain(places) {
        assert_eq!(hash_after(Some(command.clone())), hash_after(None), "{command:?}");
    }
    assert_ne!(hash_after(Some(Select(1))), hash_after(None));
}
