//! The rasterizer against a ray tracer that takes one pixel at a time.

use fearless_simd::Level;
use glam::{Affine3, Vec3};
use sim_kit::{Rng, math};

use super::*;
use crate::colour;

const AIR: Air = Air {
    far: 60.0,
    fog: Vec3::new(0.0, 0.0, 0.3),
    horizon: Vec3::ZERO,
    wrap: 0.2,
    shoulder: 0.25,
    is_soft: false,
    ripple_phase: 0.0,
};
const LIGHT: PointLight = PointLight {
    position: Vec3::new(0.5, 0.3, -0.4),
    colour: Vec3::new(1.5, 1.2, 0.9),
    falloff: 0.1,
    range: 9.0,
};

fn point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-reach, reach)))
}

fn eye(rng: &mut Rng, focal_length: f32) -> Eye {
    Eye { position: point(rng, 0.5), gaze: point(rng, 1.0).normalize(), focal_length }
}

fn stripes() -> Image {
    Image::from_fn(8, 4, |x, y| colour::rgb([60 + 25 * x as u8, 250 - 50 * y as u8, 200]))
}

/// Triangles all round the origin, many of which pass behind any eye near it.
fn scatter(rng: &mut Rng, count: u32) -> Mesh {
    let vertex = |_| Vertex {
        position: point(rng, 5.0),
        normal: point(rng, 1.0) * 0.5 + Vec3::Y,
        texture_point: [rng.between(-2.0, 2.0), rng.between(-2.0, 2.0)],
        tint: point(rng, 0.5) + 0.5,
        glow: point(rng, 0.1) + 0.1,
    };
    let triangles = (0..count).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect();
    Mesh { vertices: (0..3 * count).map(vertex).collect(), triangles }
}

fn start(mesh: &Mesh, eye: &Eye, sides: Sides, size: [u32; 2]) -> (Rasterizer, Textures, Image) {
    let (mut rasterizer, mut textures) = (Rasterizer::default(), Textures::default());
    let texture = textures.add_without_copies(&stripes());
    rasterizer.begin(eye, &AIR, size);
    rasterizer.add_mesh(mesh, &Affine3::IDENTITY, Finish { sides, ..texture.into() });
    rasterizer.add_light(&LIGHT);
    (rasterizer, textures, Image::new(size[0], size[1]))
}

fn bilinear(image: &Image, [u, v]: [f32; 2]) -> Vec3 {
    let (x, y) = (u * image.width() as f32 - 0.5, v * image.height() as f32 - 0.5);
    let texel = |dx: f32, dy: f32| {
        let row = image.row((y.floor() + dy).rem_euclid(image.height() as f32) as usize);
        let texel = row[(x.floor() + dx).rem_euclid(image.width() as f32) as usize];
        Vec3::from(colour::channels(texel).map(f32::from)) / 255.0
    };
    let line = |dy| texel(0.0, dy).lerp(texel(1.0, dy), x - x.floor());
    line(0.0).lerp(line(1.0), y - y.floor())
}

/// The colour along a ray whose length ahead of the eye is 1.
fn trace(mesh: &Mesh, from: Vec3, ray: Vec3, sides: Sides) -> Vec3 {
    let hit = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.position - from);
        let shares = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|n| n.dot(ray)));
        let (total, shares) = (shares.element_sum(), shares / shares.element_sum());
        let depth = a.dot(b.cross(c)) / total;
        let shows = shares.min_element() >= 0.0 && (total < 0.0 || sides == Sides::Both);
        (shows && depth > 0.03).then_some((depth, corners, shares, total))
    };
    let nearest = mesh.triangles.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((depth, [a, b, c], shares, facing)) = nearest else { return AIR.fog };
    let mixed = |of: fn(&Vertex) -> Vec3| of(&a) * shares.x + of(&b) * shares.y + of(&c) * shares.z;
    let fade = |distance: f32, range: f32| {
        math::pow((1.0 - math::pow(distance / range, 2.0)).max(0.0), 2.0)
    };

    let toward = LIGHT.position - (from + ray * depth);
    let cosine = mixed(|v| v.normal.normalize()).dot(toward.normalize()) * -facing.signum();
    let strength = ((cosine + AIR.wrap) / (1.0 + AIR.wrap)).max(0.0)
        * fade(toward.length(), LIGHT.range)
        / (1.0 + LIGHT.falloff * toward.length_squared());
    let place = mixed(|v| Vec3::new(v.texture_point[0], v.texture_point[1], 0.0));
    let light = mixed(|v| v.tint) * LIGHT.colour * strength + mixed(|v| v.glow);
    let colour = bilinear(&stripes(), [place.x, place.y]) * light;
    AIR.fog.lerp(colour, fade(depth * ray.length(), AIR.far))
}

#[test]
fn pixels_match_a_ray_tracer() {
    let mut rng = Rng::new(1, 0);
    for sides in [Sides::Front, Sides::Both].repeat(10) {
        let (mesh, eye) = (scatter(&mut rng, 25), eye(&mut rng, 50.0));
        let (mut rasterizer, textures, mut image) = start(&mesh, &eye, sides, [101, 67]);
        rasterizer.draw(&textures, &mut image);
        let right = eye.gaze.cross(Vec3::Y).normalize();
        let differs = |&(index, &pixel): &(usize, &crate::Colour)| {
            let (x, y) = ((index % 101) as f32 - 50.0, (index / 101) as f32 - 33.0);
            let ray = eye.gaze + (right * x + eye.gaze.cross(right) * y) / 50.0;
            let colour = trace(&mesh, eye.position, ray, sides).min(Vec3::splat(2.0));
            let expected = colour * (1.0 - AIR.shoulder * colour) * 255.0;
            !Vec3::from(colour::channels(pixel).map(f32::from)).abs_diff_eq(expected, 2.5)
        };
        // A pixel within 1/256 of an edge may fall on either side.
        let wrong = image.pixels().iter().enumerate().filter(differs).count();
        assert!(wrong <= 6, "{wrong} pixels differ");
    }
}

/// A closed, crumpled ball round the origin, whose fronts face in.
fn crumpled_ball(rng: &mut Rng, steps: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, side) in (0..=steps).flat_map(|ring| (0..steps).map(move |side| (ring, side))) {
        let angle = |step: u32| std::f32::consts::PI * step as f32 / steps as f32;
        let ((across, y), (x, z)) = (math::sin_cos(angle(ring)), math::sin_cos(2.0 * angle(side)));
        let position = match ring % steps {
            0 => Vec3::Y * y * 3.0,
            _ => Vec3::new(x * across, y, z * across) * rng.between(2.0, 6.0),
        };
        mesh.vertices.push(Vertex { position, glow: Vec3::X, ..Vertex::default() });
        if ring > 0 {
            let (here, next) = (ring * steps + side, ring * steps + (side + 1) % steps);
            mesh.triangles.extend([[here - steps, next, here], [here - steps, next - steps, next]]);
        }
    }
    mesh
}

#[test]
fn a_closed_room_shows_no_cracks_however_it_is_clipped() {
    let mut rng = Rng::new(2, 0);
    let views = [
        (4, [200, 150], 30.0),
        (9, [333, 77], 90.0),
        (70, [160, 120], 60.0),
        (5, [16_384, 2], 9000.0),
    ];
    for (steps, size, focal_length) in views.repeat(12) {
        let eye = Eye { position: Vec3::ZERO, ..eye(&mut rng, focal_length) };
        let ball = crumpled_ball(&mut rng, steps);
        let (mut rasterizer, textures, mut image) = start(&ball, &eye, Sides::Both, size);
        rasterizer.draw(&textures, &mut image);
        let cracks = image.pixels().iter().filter(|&&pixel| colour::channels(pixel)[0] == 0);
        assert_eq!(cracks.count(), 0, "{steps} steps at {size:?}");
    }
}

#[test]
fn pixels_depend_on_neither_the_instructions_nor_the_threads() {
    let mut rng = Rng::new(3, 0);
    let (mesh, eye) = (scatter(&mut rng, 60), eye(&mut rng, 500.0));
    let (mut rasterizer, mut textures, mut image) = start(&mesh, &eye, Sides::Both, [1000, 610]);
    let noise = textures.add(&Image::from_fn(256, 128, |_, _| colour::hex(rng.next_u32())));
    rasterizer.add_mesh(&scatter(&mut rng, 60), &Affine3::IDENTITY, noise);
    let centre = eye.position + eye.gaze * 0.4;
    rasterizer.lighting.air.is_soft = true;
    rasterizer.add_shadow(&Shadow { ends: [centre, Vec3::X], radius: 0.2 });
    rasterizer.add_beam(&Beam {
        ends: [centre + eye.gaze, centre + eye.gaze * 3.0 + 0.5],
        radii: [0.1, 0.3],
        colour: Vec3::X,
    });
    rasterizer.add_halo(&Halo { centre, radii: [0.2, 0.1], colour: Vec3::ONE });
    let mut draw = |level, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| rasterizer.draw_at(level, &textures, &mut image));
        image.clone()
    };
    let expected = draw(Level::baseline(), 1);
    for threads in [1, 2, 5] {
        assert!(draw(Level::new(), threads) == expected);
    }
    // Where there are vectors of sixteen, those of eight would go untried.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        assert!(draw(Level::Avx2(avx2), 1) == expected);
    }
}

#[test]
fn a_level_edge_is_smoothed_alike_within_a_band_and_between_two() {
    for (row, share) in [(20, 0.75), (31, 0.75), (32, 0.25), (63, 0.75), (64, 0.25)] {
        // At this distance a unit is a pixel, and the middle of the picture is 33 rows down.
        let edge = 33.0 - row as f32 - share;
        let vertex = |[x, y]: [f32; 2]| Vertex {
            position: Vec3::new(x, y, -64.0),
            glow: Vec3::ONE,
            ..Vertex::default()
        };
        let vertices = [[-500.0, edge], [500.0, edge], [0.0, 500.0]].map(vertex).into();
        let (mut rasterizer, mut image) = (Rasterizer::default(), Image::new(70, 66));
        let eye = Eye { position: Vec3::ZERO, gaze: Vec3::NEG_Z, focal_length: 64.0 };
        rasterizer.begin(&eye, &Air { far: 1e5, is_soft: true, ..Air::default() }, image.size());
        let mesh = Mesh { vertices, triangles: vec![[0, 1, 2]] };
        rasterizer.add_mesh(&mesh, &Affine3::IDENTITY, Textures::WHITE);
        rasterizer.draw(&Textures::default(), &mut image);
        for &pixel in image.row(row) {
            let level = f32::from(colour::channels(pixel)[0]);
            assert!((level - 255.0 * share).abs() <= 2.0, "{level} in row {row}");
        }
    }
}

#[test]
fn a_texture_is_sharp_close_up_and_averaged_far_away() {
    let mut textures = Textures::default();
    let checks = textures.add(&Image::from_fn(64, 64, |x, y| colour::hex((x + y) % 2 * 0xc8)));
    let blues = |distance: f32| {
        let vertex = |[x, y]: [f32; 2]| Vertex {
            position: Vec3::new(x, y, -distance),
            texture_point: [x, y],
            glow: Vec3::ONE,
            ..Vertex::default()
        };
        let vertices = [[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]].map(vertex).into();
        let (mut rasterizer, mut image) = (Rasterizer::default(), Image::new(16, 16));
        let eye = Eye { position: Vec3::ZERO, gaze: Vec3::NEG_Z, focal_length: 64.0 };
        rasterizer.begin(&eye, &Air { far: 1e4, ..Air::default() }, [16, 16]);
        let wall = Mesh { vertices, triangles: vec![[0, 1, 2]] };
        rasterizer.add_mesh(&wall, &Affine3::IDENTITY, checks);
        rasterizer.draw(&textures, &mut image);
        let blues = image.pixels().iter().map(|pixel| pixel.word() & 0xff);
        (blues.clone().min().unwrap(), blues.max().unwrap())
    };
    assert!(matches!(blues(1.0), (0..=1, 198..=200)), "one texel a pixel: {:?}", blues(1.0));
    assert!(matches!(blues(3.0), (99..=100, 99..=100)), "three a pixel: {:?}", blues(3.0));
}

/// Looks along -z from the origin, at 64 by 64 pixels that span -1 to 1 at a distance of 1.
fn looking_ahead(is_soft: bool, add: impl FnOnce(&mut Rasterizer)) -> impl Fn(usize, usize) -> f32 {
    let (mut rasterizer, mut image) = (Rasterizer::default(), Image::new(64, 64));
    let eye = Eye { position: Vec3::ZERO, gaze: Vec3::NEG_Z, focal_length: 32.0 };
    rasterizer.begin(&eye, &Air { far: 1e4, is_soft, ..Air::default() }, [64, 64]);
    add(&mut rasterizer);
    rasterizer.draw(&Textures::default(), &mut image);
    move |x, y| image.row(y)[x].tone().x
}

fn add_triangle(rasterizer: &mut Rasterizer, corners: [[f32; 3]; 3], tint: f32, glow: f32) {
    let (tint, glow) = (Vec3::splat(tint), Vec3::splat(glow));
    let vertex = |at: [f32; 3]| Vertex {
        position: at.into(),
        normal: Vec3::Z,
        tint,
        glow,
        ..Vertex::default()
    };
    let mesh = Mesh { vertices: corners.map(vertex).into(), triangles: vec![[0, 1, 2]] };
    rasterizer.add_mesh(&mesh, &Affine3::IDENTITY, Textures::WHITE);
}

#[test]
fn a_smoothed_edge_has_each_pixels_share_of_the_triangle() {
    // The edge is x = y / 7.
    let picture = looking_ahead(true, |it| {
        add_triangle(it, [[-1.0, -7.0, -1.0], [50.0, 0.0, -1.0], [1.0, 7.0, -1.0]], 0.0, 1.0)
    });
    for (x, y) in (20..44).flat_map(|x| (2..62).map(move |y| (x, y))) {
        let edge = 32.0 + (31.5 - y as f32) / 7.0;
        let share = (x as f32 + 1.0 - edge).clamp(0.0, 1.0);
        assert!((picture(x, y) - share).abs() < 0.02, "{x}, {y}: {} for {share}", picture(x, y));
    }
}

#[test]
fn a_rod_shades_just_the_rays_that_pass_through_it() {
    let mut rng = Rng::new(6, 0);
    for _ in 0..20 {
        let light = point(&mut rng, 1.0) - Vec3::Z;
        let ends = [(); 2].map(|()| light + point(&mut rng, 0.9) - Vec3::Z * 0.9);
        let [lit, shaded] = [false, true].map(|has_rod| {
            looking_ahead(false, move |it| {
                add_triangle(
                    it,
                    [[-30.0, -9.0, -4.0], [30.0, -9.0, -4.0], [0.0, 30.0, -4.0]],
                    1.0,
                    0.0,
                );
                it.add_light(&PointLight {
                    position: light,
                    colour: Vec3::ONE,
                    falloff: 0.0,
                    range: 30.0,
                });
                if has_rod {
                    it.add_shadow(&Shadow { ends, radius: 0.1 });
                }
            })
        });
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let ray = Vec3::new(x as f32 - 31.5, 31.5 - y as f32, -32.0) / 8.0 - light;
            let gap = |step: u8| {
                let on_rod = ends[0].lerp(ends[1], f32::from(step) / 100.0) - light;
                on_rod.distance(ray * (on_rod.dot(ray) / ray.dot(ray)).clamp(0.0, 1.0))
            };
            let (gap, share) = ((0..=100).map(gap).fold(9.0, f32::min), shaded(x, y) / lit(x, y));
            assert!((gap > 0.06 || share < 0.2) && (gap < 0.15 || share > 0.98), "{gap}: {share}");
        }
    }
}

#[test]
fn a_beam_is_brightest_along_its_line_and_is_hidden_by_what_is_nearer() {
    let picture = looking_ahead(false, |it| {
        add_triangle(it, [[-9.0, 0.0, -2.0], [0.0, -9.0, -2.0], [9.0, 0.0, -2.0]], 0.0, 0.0);
        let ends = [Vec3::new(-8.0, -8.0, -8.0), Vec3::new(8.0, 8.0, -8.0)];
        it.add_beam(&Beam { ends, radii: [1.0; 2], colour: Vec3::splat(0.8) });
    });
    assert!((picture(36, 27) - 0.8).abs() < 0.01 && (0.1..0.7).contains(&picture(39, 27)));
    assert_eq!([picture(43, 27), picture(27, 36)], [0.0; 2]);
}
