//! Playing in other people's tunnels.

use cave_walk::{Cave, Config, Event, Mesh, Pilot, Up};

use crate::autopilot::play;
use crate::support::{add_block, add_quad, corridor, dog_leg, hold, pillared_hall, pipe, quiet};

fn assert_plays(mut config: Config) {
    (config.pilot, config.gems, config.monsters) = (Pilot::Auto, 4, 1);
    let story = play(&config, 1);
    assert!(matches!(story.escape, Some((true, 1.., _))), "{story:?}");
}

fn moved(mut mesh: Mesh, change: impl Fn([f32; 3]) -> [f32; 3]) -> Mesh {
    mesh.positions.iter_mut().for_each(|point| *point = change(*point));
    mesh
}

fn refusal(model: Mesh, scale: Option<f32>) -> String {
    let mut config = quiet(Some(model));
    config.model_scale = scale;
    Cave::new(&config, 0).unwrap_err().to_string()
}

#[test]
fn the_autopilot_gets_through_awkward_tunnels() {
    for model in [corridor(1.1, 2.1, 30.0), dog_leg(), pipe(), pillared_hall()] {
        assert_plays(quiet(Some(model)));
    }
}

#[test]
fn a_generated_cave_plays_as_a_model() {
    for seed in 0..3 {
        let cave = Cave::new(&quiet(None), seed).unwrap();
        assert_plays(quiet(Some(cave.state().tunnel.mesh().clone())));
    }
}

#[test]
fn the_hero_starts_inside_at_the_low_end_in_the_models_own_coordinates() {
    let cave = Cave::new(&quiet(Some(dog_leg())), 0).unwrap();
    let [x, y, z] = cave.state().hero.position;
    assert!(
        (x + 8.8).abs() < 0.01 && (y - 5.0).abs() < 0.001 && (z - 1.5).abs() < 0.2,
        "{x} {y} {z}"
    );

    // Thick walls leave room to stand between the shells, which is not the tunnel.
    let mut model = corridor(4.0, 4.0, 30.0);
    add_block(&mut model, [-5.0, -3.0, 0.0], [5.0, 7.0, 30.0]);
    let [x, y, _] = Cave::new(&quiet(Some(model)), 0).unwrap().state().hero.position;
    assert!(x.abs() < 0.2 && y.abs() < 0.001, "{x} {y}");
}

#[test]
fn other_units_and_another_up_are_fitted_to_the_hero() {
    for zoom in [0.01, 100.0] {
        let mut config = quiet(Some(moved(corridor(3.0, 4.0, 30.0), |[x, y, z]| {
            [x * zoom, -z * zoom, y * zoom]
        })));
        config.model_up = Up::Z;
        let length = Cave::new(&config, 0).unwrap().state().length;
        assert!((27.0..30.0).contains(&length), "{length}");
        assert_plays(config);
    }
}

#[test]
fn a_model_that_is_no_tunnel_is_told_why() {
    let mut field = Mesh::default();
    add_quad(&mut field, [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [9.0, 0.0, 40.0], [0.0, 0.0, 40.0]]);
    let mut bridges = field.clone();
    for z in [0.0, 36.0] {
        add_block(&mut bridges, [0.0, 3.0, z], [9.0, 3.5, z + 4.0]);
    }
    let mut dangling = pipe();
    dangling.triangles[3][1] = 999;
    let changed = |change: fn(&mut Mesh)| {
        let mut mesh = pipe();
        change(&mut mesh);
        mesh
    };
    for (message, expected) in [
        (refusal(Mesh::default(), None), "nowhere to walk: it has no faces"),
        (refusal(field.clone(), None), "a floor with a roof above"),
        (refusal(field, Some(1.0)), "no floor to stand on under a roof"),
        (refusal(corridor(3.0, 1.2, 30.0), Some(1.0)), "3.0 by 30.0 m, and 1.2 m high"),
        (refusal(corridor(3.0, 3.0, 4.0), None), "no way through it is 4 m long"),
        (refusal(bridges, None), "most of the way through it has no roof"),
        (refusal(pipe(), Some(1000.0)), "the limit is 5000 m"),
        (refusal(moved(pipe(), |[x, y, z]| [x, y, z + 1e5]), None), "from the origin"),
        (refusal(moved(pipe(), |[x, y, _]| [x, y, f32::NAN]), None), "not a usable place"),
        (refusal(moved(pipe(), |_| [1.0; 3]), None), "nowhere to walk"),
        (refusal(dangling, None), "uses vertex 999"),
        (refusal(changed(|mesh| mesh.positions.push([f32::NAN; 3])), None), "not a usable place"),
        (refusal(changed(|mesh| mesh.materials.push(0)), None), "1 materials for"),
        (refusal(changed(|mesh| mesh.texture_points.push([0.0; 2])), None), "1 texture points for"),
    ] {
        assert!(message.starts_with("model: ") && message.contains(expected), "{message}");
    }
}

#[test]
fn an_autopilot_that_cannot_get_on_starts_again_after_a_minute() {
    // The hurdle looks passable from the waist up, but the roof leaves no room to jump it.
    let mut model = corridor(3.0, 1.9, 30.0);
    add_block(&mut model, [-1.5, 0.0, 10.1], [1.5, 0.6, 10.11]);
    let mut config = quiet(Some(model));
    (config.pilot, config.gems, config.model_scale) = (Pilot::Auto, 0, Some(1.0));
    let mut cave = Cave::new(&config, 0).unwrap();
    assert_eq!(hold(&mut cave, "", 3600), []);
    assert_eq!(hold(&mut cave, "", 3000), [Event::NewGame]);
}
