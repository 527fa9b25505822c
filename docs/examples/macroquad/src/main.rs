//! The chase in another engine: our picture in a texture, and a ring of the engine's own round each
//! escapist. A click starts it afresh.

use chase_boids::{Chase, Config, ConfigError, Input, Role};
use idlewild_render::{Renderer, escapist::Looks};
use macroquad::prelude::*;

const SEED: u64 = 7;
const SIZE: [u32; 2] = [1280, 720];
const TICK: f32 = 1.0 / 60.0;

#[macroquad::main("idlewild in macroquad")]
async fn main() -> Result<(), ConfigError> {
    let mut chase = Chase::new(&Config::modern(), SEED)?;
    let mut renderer = Renderer::new(&Looks::modern(), &chase, SEED, SIZE)?;
    let [width, height] = SIZE;
    let texture = Texture2D::from_rgba8(width as u16, height as u16, renderer.draw(&chase).rgba);
    let mut input = Input::default();
    let mut owed = 0.0;
    loop {
        input.refresh |= is_mouse_button_pressed(MouseButton::Left);
        // Fixed steps keep the run the same at any frame rate.
        owed += get_frame_time().min(0.1);
        while owed >= TICK {
            chase.step(&input);
            renderer.advance(&chase);
            (input.refresh, owed) = (false, owed - TICK);
        }

        let picture = renderer.draw(&chase);
        if !picture.changed.is_empty() {
            texture.update_from_bytes(width, height, picture.rgba);
        }
        let window = vec2(screen_width(), screen_height());
        let stretched = DrawTextureParams { dest_size: Some(window), ..Default::default() };
        draw_texture_ex(&texture, 0.0, 0.0, WHITE, stretched);

        let state = chase.state();
        for runner in state.runners.iter().filter(|runner| runner.role == Role::Escapist) {
            let centre = Vec2::from(runner.position) * window / Vec2::from(state.world);
            draw_circle_lines(centre.x, centre.y, 30.0, 2.0, GOLD);
        }
        next_frame().await;
    }
}
