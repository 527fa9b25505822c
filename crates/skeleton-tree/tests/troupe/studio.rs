//! The studio's commands.

use proptest::prelude::*;
use skeleton_tree::Command::{self, *};
use skeleton_tree::{Animation, Config, Easing, EditorKind, Figure, Input, Mode, Scope, Troupe};

use crate::{any_figure, distance, horse, seeded, troupe};

const LEFT_KNEE: usize = 1;
const LEFT_ANKLE: usize = 2;
const LEFT_TOE: usize = 3;
const RIGHT_TOE: usize = 6;
const LEFT_HAND: usize = 11;

struct Studio(Troupe);

impl Studio {
    fn new(figure: Figure) -> Self {
        let mut config = Config::default();
        (config.mode, config.editor, config.figure) = (Mode::Edit, EditorKind::Studio, figure);
        Self(Troupe::new(&config, 0).unwrap())
    }

    fn with_man() -> Self {
        Self::new(Figure::built_in("man").unwrap())
    }

    fn does(&mut self, commands: impl IntoIterator<Item = Command>) -> &mut Self {
        let mut input = Input::default();
        input.commands = commands.into_iter().collect();
        self.0.step(&input);
        self
    }

    fn animation(&self) -> Animation {
        self.0.state().studio.unwrap().animation.clone()
    }

    fn joints(&self) -> Vec<[f32; 2]> {
        let (joints, [across, down]) = (self.0.state().joints, self.0.state().lead().shift);
        joints.iter().map(|[x, y]| [x + across, y + down]).collect()
    }

    /// The joints that are elsewhere than they were.
    fn moved_from(&self, before: &[[f32; 2]]) -> Vec<usize> {
        let now = self.joints();
        (0..now.len()).filter(|&joint| distance(now[joint], before[joint]) > 0.15).collect()
    }
}

#[test]
fn a_pulled_hand_or_foot_gets_there_with_only_its_own_limb() {
    for (joint, to, limb) in
        [(LEFT_HAND, [-30.0, -70.0], [9, 10, 11]), (LEFT_TOE, [-40.0, 50.0], [1, 2, 3])]
    {
        let mut studio = Studio::with_man();
        let before = studio.joints();
        studio.does([Select(joint), Pull(to)]);
        assert!(distance(studio.joints()[joint], to) < 0.15, "{:?}", studio.joints()[joint]);
        assert_eq!(studio.moved_from(&before), limb);
        studio.does([Bend]);
        assert!(distance(studio.joints()[joint], to) < 0.15);
    }
}

#[test]
fn a_foot_stays_flat_and_a_knee_keeps_its_side_through_a_full_stretch() {
    let mut studio = Studio::with_man();
    let sole = |at: &[[f32; 2]]| [0, 1].map(|axis| at[LEFT_TOE][axis] - at[LEFT_ANKLE][axis]);
    let before = studio.joints();
    studio.does([Select(LEFT_ANKLE), Pull([0.0, 500.0])]);
    assert!(distance(studio.joints()[LEFT_ANKLE], [0.0, 6.0 + 38.0 + 36.0]) < 0.15);
    studio.does([Pull([0.0, 50.0])]);
    assert!(studio.joints()[LEFT_KNEE][0] < -25.0);
    assert!(distance(sole(&studio.joints()), sole(&before)) < 0.05);
    assert!(studio.does([Bend]).joints()[LEFT_KNEE][0] > 25.0);
}

#[test]
fn a_long_limb_follows_too() {
    let mut studio = Studio::new(Figure::built_in("octopus").unwrap());
    let before = studio.joints();
    studio.does([Select(6), Pull([-60.0, -10.0])]);
    assert!(distance(studio.joints()[6], [-60.0, -10.0]) < 0.3, "{:?}", studio.joints()[6]);
    let moved = studio.moved_from(&before);
    assert!(moved.len() > 3 && moved.iter().all(|joint| (2..=6).contains(joint)), "{moved:?}");
}

#[test]
fn pinned_feet_stay_while_the_body_goes_as_far_as_the_legs_let_it() {
    let mut studio = Studio::with_man();
    let before = studio.joints();
    studio.does([Select(LEFT_TOE), Pin, Select(RIGHT_TOE), Pin, Select(0)]);
    for command in [Move([10.0, 30.0]), Turn(20.0), Move([300.0, -300.0]), Move([-40.0, 20.0])] {
        let last = studio.joints();
        studio.does([command.clone()]);
        let moved = studio.moved_from(&before);
        assert!([2, 3, 5, 6].iter().all(|foot| !moved.contains(foot)), "{command:?}: {moved:?}");
        assert!(studio.moved_from(&last).contains(&16), "{command:?}");
    }
    studio.does([Undo, Undo, Undo]);
    assert_eq!(studio.0.state().lead().shift, [10.0, 30.0]);
    // A pinned foot that is itself pulled takes its pin along.
    studio.does([Select(LEFT_ANKLE), Pull([-30.0, 60.0])]);
    assert!(distance(studio.joints()[LEFT_ANKLE], [-30.0, 60.0]) < 0.15);
    studio.does([Undo, Undo, Undo]);
    assert_eq!(studio.0.state().studio.unwrap().pinned, [LEFT_TOE]);
}

#[test]
fn mirrors_reflect_a_pose_or_a_limb_and_a_twin_is_a_limbs_reflection() {
    let mut studio = Studio::new(horse());
    let before = studio.joints();
    let is_image =
        |a: [f32; 2], b: [f32; 2], axis: f32| distance(a, [2.0 * axis - b[0], b[1]]) < 0.01;
    let flipped = studio.does([Select(7), Mirror(Scope::Figure)]).joints();
    assert!(flipped.iter().zip(&before).all(|(&a, &b)| is_image(a, b, 0.0)));
    // The neck starts at the end of the back, which is 60 long.
    let turned = studio.does([Undo, Select(10), Mirror(Scope::Limb)]).joints();
    assert_eq!(studio.moved_from(&before), [10, 11]);
    let twinned = studio.does([Undo, TwinLimb]).joints();
    for joint in [10, 11] {
        assert!(is_image(turned[joint], before[joint], 60.0));
        assert!(is_image(twinned[joint + 2], before[joint], 60.0));
    }
}

#[test]
fn swapping_sides_trades_the_legs_and_the_arms() {
    let mut studio = Studio::with_man();
    let before = studio.does([Select(LEFT_HAND), Pull([-30.0, -70.0])]).joints();
    let after = studio.does([SwapSides]).joints();
    let opposite = [0, 4, 5, 6, 1, 2, 3, 7, 8, 12, 13, 14, 9, 10, 11, 15, 16];
    assert_eq!(after, opposite.map(|joint| before[joint]));
}

#[test]
fn an_inserted_frame_halves_a_spin_without_turning_it_back() {
    for turns in [-2, -1, 1, 3] {
        let mut studio = Studio::new(horse());
        studio.does([Floor(1e4), Ease(Easing::Linear), DuplicateFrame, Turn(20.0), PickFrame(0)]);
        let whole = studio.does([Spin(turns)]).animation();
        let halved = studio.does([InsertFrame]).animation();
        for step in 0..10 {
            let tip = |it: &Animation, seconds| it.actors()[0].joints(&it.poses_at(seconds)[0])[11];
            let seconds = f64::from(step) * 0.05;
            assert!(distance(tip(&whole, seconds), tip(&halved, 2.0 * seconds)) < 0.2, "{turns}");
        }
    }
}

#[test]
fn frames_are_added_moved_and_deleted_up_to_the_limit() {
    let mut studio = Studio::new(horse());
    studio.does((1..4).flat_map(|_| [DuplicateFrame, Move([1.0, 0.0])]));
    let order = |studio: &Studio| -> Vec<_> {
        studio.animation().frames().map(|frame| frame.poses[0].shift[0]).collect()
    };
    studio.does([BeginDrag, MoveFrame(0), MoveFrame(1), EndDrag]);
    assert_eq!(order(&studio), [0.0, 3.0, 1.0, 2.0]);
    assert_eq!(order(studio.does([InsertFrame, PickFrame(0), Clear])), [3.0, 2.0, 1.0, 2.0]);
    assert_eq!(order(studio.does([Undo, Undo, Undo])), [0.0, 1.0, 2.0, 3.0]);
    assert_eq!(order(studio.does(vec![Clear; 9])).len(), 1);
    assert_eq!(order(studio.does(vec![DuplicateFrame; 1001])).len(), 1000);
}

#[test]
fn figures_stand_side_by_side_and_keep_their_spins_through_any_order() {
    let mut studio = Studio::with_man();
    let floor = studio.animation().floor();
    let horse_at = studio.does([AddActor(horse()), Select(10), Spin(1)]).joints();
    assert!((horse_at[2][1] - floor).abs() < 0.1 && horse_at.iter().all(|joint| joint[0] > 40.0));
    let spinning = |studio: &Studio| -> Vec<_> {
        let animation = studio.animation();
        let spins = animation.frame(0).unwrap().spins.iter();
        spins
            .map(|it| (it.actor, animation.actors()[it.actor].segments[it.segment].name == "neck"))
            .collect()
    };
    assert_eq!(spinning(studio.does([DuplicateActor])), [(1, true), (2, true)]);
    assert_eq!(spinning(studio.does([ToBack(Scope::Figure)])), [(0, true), (2, true)]);
    assert_eq!(spinning(studio.does([Select(1), DeleteLimb])), [(0, true), (2, true)]);
    assert_eq!(spinning(studio.does([DeleteActor])), [(1, true)]);
    assert_eq!(studio.does(vec![DuplicateActor; 9]).animation().actors().len(), 8);
}

#[test]
fn a_style_reaches_as_far_as_its_scope() {
    let mut studio = Studio::with_man();
    for (scope, expected) in [(Scope::Segment, 9..10), (Scope::Limb, 9..12), (Scope::Figure, 0..17)]
    {
        let strokes = &studio.does([Select(9), Colour(scope, Some([1; 3]))]).animation().actors()
            [0]
        .strokes
        .clone();
        assert!((0..17).filter(|&index| strokes[index].colour.is_some()).eq(expected));
    }
    let strokes =
        studio.does([ToBack(Scope::Limb), Select(1), ToFront(Scope::Limb)]).animation().actors()[0]
            .strokes
            .clone();
    let mut order: Vec<_> = (0..17).collect();
    order.sort_by_key(|&index| strokes[index].layer);
    assert_eq!(order, [9, 10, 11, 0, 4, 5, 6, 7, 8, 12, 13, 14, 15, 16, 1, 2, 3]);
}

#[test]
fn the_floor_stays_and_opening_forgets_the_history() {
    let mut studio = Studio::with_man();
    let floor = studio.animation().floor();
    assert_eq!(studio.does([Move([0.0, 50.0])]).animation().floor(), floor);
    assert!(studio.animation().to_figure().is_some());
    studio.does([Open(horse().into()), Undo]);
    assert_eq!(studio.animation().to_figure(), Some(horse()));
}

#[test]
fn the_classic_editor_takes_no_notice_of_them() {
    let [mut told, mut left_alone] = [(); 2].map(|()| Studio(troupe(horse(), Mode::Edit, 0)));
    told.does([TogglePlay, Pin, DuplicateFrame, Pull([1.0; 2]), AddActor(horse()), SelectActor(0)]);
    assert_eq!(told.0.state_hash(), left_alone.does([TogglePlay]).0.state_hash());
}

fn any_command() -> impl Strategy<Value = Command> {
    let number =
        || prop_oneof![8 => -90.0..90.0_f32, 1 => Just(0.0), 1 => Just(1e5), 1 => Just(f32::NAN)];
    (0..41_usize, 0..12_usize, [number(), number()]).prop_map(|(kind, index, point @ [number, _])| {
        let scope = [Scope::Segment, Scope::Limb, Scope::Figure][index % 3];
        #[rustfmt::skip]
        let all = [
            Select(index), Select(index / 2), PickFrame(index / 3), SelectActor(index / 4), Turn(number),
            Aim(point), Reach(point), Pull(point), Move(point), MoveActor(point), Lengthen(number),
            AddLimb(Some(point)), AddLimb(None), TwinLimb, DeleteLimb, SwitchShape, Copy, Paste, Clear,
            Tempo(number), Floor(number), Bend, Pin, Pin, Mirror(scope), SwapSides, Spin(number as i8),
            Colour(scope, Some([1; 3])), Thickness(scope, Some(number)), Fill(scope, true),
            ToFront(scope), ToBack(scope), AddActor(horse()), DuplicateActor, DeleteActor, InsertFrame,
            DuplicateFrame, MoveFrame(index / 3), Hold(number), EaseAll(Easing::Out), TogglePlay,
        ];
        all[kind].clone()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_leave_a_sound_animation_and_are_undone_and_redone(
        figure in any_figure(),
        commands in prop::collection::vec(any_command(), 1..60),
    ) {
        let mut studio = Studio::new(figure);
        let first = studio.animation();
        for command in &commands {
            let now = studio.does([command.clone()]).animation();
            let (actors, frames) = (now.actors().to_vec(), now.frames().cloned().collect());
            prop_assert_eq!(Animation::new(actors, frames, now.tempo(), Some(now.floor())), Ok(now));
        }
        let last = studio.animation();
        prop_assert_eq!(studio.does(vec![Undo; commands.len()]).animation(), first);
        prop_assert_eq!(studio.does(vec![Redo; commands.len()]).animation(), last);
    }
}
