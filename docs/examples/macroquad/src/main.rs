//! The chase, drawn by another engine. A click starts it afresh.

use chase_boids::{Chase, Config, Input, Role};
use macroquad::prelude::*;

const TICK: f32 = 1.0 / 60.0;

#[macroquad::main("chase-boids in macroquad")]
async fn main() {
    let mut chase = Chase::new(&Config::default(), 7).expect("the default config is valid");
    let mut input = Input::default();
    let mut owed = 0.0;
    loop {
        input.refresh |= is_mouse_button_pressed(MouseButton::Left);
        input.aspect = Some(screen_width() / screen_height());
        // Fixed steps keep the run the same at any frame rate.
        owed += get_frame_time().min(0.1);
        while owed >= TICK {
            chase.step(&input);
            (input.refresh, owed) = (false, owed - TICK);
        }

        clear_background(BLACK);
        let state = chase.state();
        let scale = screen_width() / state.world[0];
        for runner in state.runners {
            let colour = if runner.role == Role::Escapist { GOLD } else { SKYBLUE };
            let centre = Vec2::from(runner.position) * scale;
            draw_circle(centre.x, centre.y, runner.radius * scale, colour);
        }
        next_frame().await;
    }
}
