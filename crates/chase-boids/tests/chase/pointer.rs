//! Feeding the runners, and leading the escapist.

use chase_boids::{Chase, Event, Input, Role};
use glam::Vec2;
use sim_kit::Rng;

use crate::{game, watch};

const STEERINGS: [&str; 3] = ["smooth", "jittery", "swimming"];

fn input(food: Option<[f32; 2]>, lead: Option<[f32; 2]>) -> Input {
    let mut input = Input::default();
    (input.food, input.lead) = (food, lead);
    input
}

fn escapists(chase: &Chase) -> usize {
    chase.state().runners.iter().filter(|runner| runner.role == Role::Escapist).count()
}

#[test]
fn without_the_setting_the_pointer_changes_nothing() {
    let (mut pointed_at, mut left_alone) = (game("runners=5", 1), game("runners=5", 1));
    for _ in 0..300 {
        pointed_at.step(&input(Some([9.0; 2]), Some([90.0; 2])));
        left_alone.step(&Input::default());
    }
    assert_eq!(pointed_at.state_hash(), left_alone.state_hash());
}

#[test]
fn food_draws_the_runners_who_eat_every_crumb() {
    for steering in STEERINGS {
        let mut chase = game(&format!("runners=10 pointer=on steering={steering}"), 2);
        chase.step(&input(Some([400.0, 300.0]), None));
        let (crumbs, mut eaten) = (chase.state().food.len(), 0);
        watch(&mut chase, 600, |chase| {
            eaten += chase.events().iter().filter(|it| matches!(it, Event::Eat { .. })).count();
        });
        assert_eq!((crumbs, eaten, chase.state().food.len()), (6, 6, 0), "{steering}");
    }
}

#[test]
fn a_player_leads_the_nearest_runner_until_it_is_caught_and_then_must_let_go() {
    for steering in STEERINGS {
        let mut chase = game(&format!("runners=3 pointer=on steering={steering}"), 3);
        watch(&mut chase, 330, |_| ());
        let mine = chase.state().runners.iter().position(|it| it.role == Role::Runner).unwrap();
        let start = Vec2::from(chase.state().runners[mine].position);
        let goal = start.move_towards(Vec2::new(640.0, 360.0), 15.0);
        let mut held = 0;
        while chase.state().play.is_none_or(|play| !play.is_over) {
            chase.step(&input(None, Some(goal.into())));
            held += 1;
            assert!(escapists(&chase) <= 1 && held < 2000, "{steering}");
        }
        let play = chase.state().play.unwrap();
        assert_eq!((play.runner, play.ticks), (mine, held - 1));
        assert!(matches!(*chase.events(), [.., Event::Catch { escapist, .. }] if escapist == mine));
        assert!(held < 30 || goal.distance(chase.state().runners[mine].position.into()) < 1.0);

        (0..200).for_each(|_| chase.step(&input(None, Some(goal.into()))));
        assert_eq!(chase.state().play, None);
        chase.step(&Input::default());
        chase.step(&input(None, Some(goal.into())));
        assert_eq!(chase.state().play.map(|play| (play.ticks, play.is_over)), Some((0, false)));
    }
}

#[test]
fn no_pointing_breaks_a_game() {
    let mut rng = Rng::new(4, 0);
    for game_settings in ["runners=2", "runners=4 escapists=3 tag=on", "runners=250 moods=on"] {
        for steering in STEERINGS {
            let mut chase = game(&format!("{game_settings} pointer=on steering={steering}"), 5);
            let mut given = Input::default();
            for _ in 0..3000 {
                let mut number = || [0.0, 500.0, 640.0, -1e30, f32::NAN][rng.below(5) as usize];
                let place = Some([number(), number()]);
                (given.food, given.refresh) =
                    (place.filter(|_| rng.chance(0.1)), rng.chance(0.002));
                given.lead = if rng.chance(0.03) { place } else { given.lead };
                chase.step(&given);
                let state = chase.state();
                let places = state.runners.iter().map(|it| &it.position).chain(state.food);
                for [x, y] in places {
                    assert!(
                        (0.0..=state.world[0]).contains(x) && (0.0..=state.world[1]).contains(y)
                    );
                }
                assert!(escapists(&chase) < state.runners.len() && state.food.len() <= 24);
            }
        }
    }
}
