//! What must hold for every scene, and for the player.

mod climber;
mod every_scene;
mod player;
