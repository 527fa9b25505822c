//! What must hold for every scene, and for the player.

mod climber;
mod endurance;
mod every_scene;
mod player;
