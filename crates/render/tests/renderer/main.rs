//! The crate as another program uses it.

#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../../../../fixtures/frozen/programs/idlewild_render.rs"]
mod frozen;

use cave_walk::Cave;
use chase_boids::Chase;
use climber_ik::Climber;
use idlewild_render::{Area, Drawable, Picture, Renderer, bugs, cave};
use pixel_bugs::Colony;
use skeleton_tree::Troupe;

/// Copies only what changed, as an upload to a texture would.
fn upload(picture: Picture<'_>, texture: &mut Vec<u8>) {
    texture.resize(picture.rgba.len(), 0);
    for &Area { x, y, width, height } in picture.changed {
        for row in y..y + height {
            let first = 4 * (row * picture.size[0] + x) as usize;
            let bytes = first..first + 4 * width as usize;
            texture[bytes.clone()].copy_from_slice(&picture.rgba[bytes]);
        }
    }
}

/// One renderer draws as the run goes, and its twin only once.
fn uploads_add_up_to_the_picture<Core: Drawable>() {
    let mut core = Core::new(&Default::default(), 3).unwrap();
    let [mut often, mut once] =
        [(); 2].map(|()| Renderer::new(&Default::default(), &core, 3, [150, 90]).unwrap());
    let mut texture = Vec::new();
    for tick in 0..200 {
        core.step(&Default::default());
        for renderer in [&mut often, &mut once] {
            renderer.advance(&core);
            renderer.resize(if tick < 100 { [150, 90] } else { [130, 111] }).unwrap();
        }
        if tick % 3 == 1 {
            upload(often.draw(&core), &mut texture);
        }
    }
    let whole = once.draw(&core);
    assert_eq!(whole.changed, [Area { x: 0, y: 0, width: 130, height: 111 }]);
    assert!(texture == whole.rgba, "{}", std::any::type_name::<Core>());
    assert!(texture.chunks(4).all(|pixel| pixel[3] == 255));
    assert!(texture.chunks(4).any(|pixel| pixel != &texture[..4]));
}

#[test]
fn the_changed_rectangles_keep_a_texture_whole() {
    uploads_add_up_to_the_picture::<Colony>();
    uploads_add_up_to_the_picture::<Climber>();
    uploads_add_up_to_the_picture::<Chase>();
    uploads_add_up_to_the_picture::<Troupe>();
    uploads_add_up_to_the_picture::<Cave>();
}

/// It is made in mid-run, misses steps, and is then handed another run.
fn survives_misuse<Core: Drawable>() {
    let [mut core, other] = [1, 2].map(|seed| Core::new(&Default::default(), seed).unwrap());
    let pass = |core: &mut Core| (0..900).for_each(|_| core.step(&Default::default()));
    pass(&mut core);
    let mut renderer = Renderer::new(&Default::default(), &core, 1, [64, 36]).unwrap();
    renderer.advance(&core);
    pass(&mut core);
    for core in [&core, &other, &core] {
        assert_eq!(renderer.draw(core).size, [64, 36]);
        renderer.advance(core);
    }
}

#[test]
fn a_rewound_or_swapped_core_is_still_drawn() {
    survives_misuse::<Colony>();
    survives_misuse::<Climber>();
    survives_misuse::<Chase>();
    survives_misuse::<Troupe>();
    survives_misuse::<Cave>();
}

#[test]
fn an_uneaten_picture_comes_back_byte_for_byte_with_red_first() {
    let colour = |x: u32, y: u32| [200, 10 * x as u8, y as u8];
    let (mut config, mut looks) = (pixel_bugs::Config::default(), bugs::Looks::default());
    (config.picture, looks.show_bugs) =
        (pixel_bugs::Picture::from_fn(20, 10, colour).unwrap(), false);
    let colony = Colony::new(&config, 1).unwrap();
    let expected =
        (0..200).flat_map(|index| colour(index % 20, index / 20).into_iter().chain([255]));
    let mut renderer = Renderer::new(&looks, &colony, 1, [20, 10]).unwrap();
    assert_eq!(renderer.draw(&colony).rgba, expected.collect::<Vec<_>>());
    assert_eq!(renderer.draw(&colony).changed, []);
}

#[test]
fn a_bad_size_or_look_is_named() {
    let (core, mut looks) = (Cave::new(&Default::default(), 1).unwrap(), cave::Looks::default());
    let mut renderer = Renderer::new(&looks, &core, 1, [8, 8]).unwrap();
    for size in [[0, 8], [8, 16_385], [16_384, 16_384]] {
        assert_eq!(Renderer::new(&looks, &core, 1, size).unwrap_err().key, "size");
        assert_eq!(renderer.resize(size).unwrap_err().key, "size");
    }
    assert_eq!(renderer.draw(&core).size, [8, 8]);
    looks.detail = Some(f32::NAN);
    assert_eq!(Renderer::new(&looks, &core, 1, [8, 8]).unwrap_err().key, "detail");
}
