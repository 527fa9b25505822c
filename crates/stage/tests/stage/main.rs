//! What must hold for every scene, and for the player.

mod blitzman;
mod cave;
mod climber;
mod editions;
mod endurance;
mod every_scene;
mod originals;
mod player;
mod pointer;
mod studio;
