//! Programs written against the first release. They must build and pass, unedited, for good.

#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../../fixtures/frozen/programs"]
mod programs {
    mod cave_walk;
    mod chase_boids;
    mod climber_ik;
    mod pixel_bugs;
    mod sim_kit;
    mod skeleton_tree;
}
