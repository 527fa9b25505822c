//! Scattering bugs, and painting food.

use pixel_bugs::{Colony, Input};

use crate::{config, run};

fn input(scare: Option<[u32; 2]>, brush: Option<[u32; 2]>) -> Input {
    let mut input = Input::default();
    (input.scare, input.brush) = (scare, brush);
    input
}

fn colony(pointer: bool, bugs: u32, speed: f32) -> Colony {
    let mut config = config(300, 300, |_, _| [200; 3]);
    (config.pointer, config.start_bugs, config.max_bugs) = (pointer, bugs, bugs);
    (config.speed, config.sustenance, config.eat_all) = (Some(speed), 0, true);
    Colony::new(&config, 1).unwrap()
}

#[test]
fn without_the_setting_or_off_the_picture_it_changes_nothing() {
    for (pointer, cell) in [(false, [150, 150]), (true, [300, 9]), (true, [9, u32::MAX])] {
        let [mut pointed_at, mut left_alone] = [(); 2].map(|()| colony(pointer, 500, 1.0));
        (0..50).for_each(|_| pointed_at.step(&input(Some(cell), Some(cell))));
        run(&mut left_alone, 50);
        assert_eq!(pointed_at.state_hash(), left_alone.state_hash());
    }
}

#[test]
fn bugs_clear_a_circle_around_a_scare_and_none_is_lost() {
    for bugs in [2000, 20_000] {
        let mut colony = colony(true, bugs, 0.0);
        (0..100).for_each(|_| colony.step(&input(Some([150, 150]), None)));
        let squared = |[x, y]: [u32; 2]| x.abs_diff(150).pow(2) + y.abs_diff(150).pow(2);
        let nearest = colony.state().bugs().map(|bug| squared(bug.position)).min().unwrap();
        assert_eq!((nearest.isqrt(), colony.state().bugs().count()), (43, bugs as usize));
    }
}

#[test]
fn a_drag_paints_a_band_of_food_and_says_where() {
    let mut colony = colony(true, 2000, 2.0);
    while colony.state().eaten_fraction < 0.95 {
        run(&mut colony, 1);
    }
    colony.step(&input(None, Some([20, 100])));
    let before = colony.clone();
    colony.step(&input(None, Some([280, 100])));
    let regrown: Vec<_> = colony.state().regrown().collect();
    for cell @ [x, y] in (0..90_000_u32).map(|at| [at % 300, at / 300]) {
        let is_under_brush = x.abs_diff(x.clamp(20, 280)).pow(2) + y.abs_diff(100).pow(2) <= 144;
        let is_due = is_under_brush && !before.state().has_colour(cell);
        assert_eq!(y.abs_diff(100) < 20 && regrown.contains(&cell), is_due, "{cell:?}");
    }
}
