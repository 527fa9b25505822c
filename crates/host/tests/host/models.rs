//! OBJ files as other tools write them, and as we do.

use std::fs;
use std::path::Path;

use host::{Error, Machine, pictures};
use raster::{Image, View, colour};
use stage::outside::{Model, Models};
use stage::{Run, Start, Values, find_scene};
use tempfile::TempDir;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn load_from(folder: &Path, bytes: &[u8]) -> (Result<Model, Error>, Vec<Error>) {
    let (path, mut machine) = (folder.join("model.obj"), Machine::unattended());
    fs::write(&path, bytes).unwrap();
    (machine.model(path.to_str().unwrap()), machine.take_warnings())
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Model, Error> {
    load_from(TempDir::new().unwrap().path(), bytes.as_ref()).0
}

/// The area of a model that lies in the plane z = 0.
fn area(Model { mesh, .. }: &Model) -> f32 {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0
    };
    mesh.triangles.iter().map(area).sum()
}

#[test]
fn every_spelling_of_a_quad_gives_the_same_mesh() {
    let clean = format!("{SQUARE}f 1 2 3 4\n");
    let expected = load(&clean).unwrap();
    assert_eq!((expected.mesh.triangles.len(), area(&expected)), (2, 1.0));
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_be_bytes);
    for spelling in [
        format!("{SQUARE}f -4 -3 -2 -1").into_bytes(),
        format!("f 1//1 2//9 3// 4//1 # the vertices follow\n{SQUARE}vn 0 0 0\nl 1 2").into(),
        format!("{SQUARE}\t F  1 2 \\\n 3\t4").replace('\n', "\r\n").into(),
        "v +0. 0 .0 1 0 0\nv 1,0 0 0\nv 1e0 10E-1 0\nv 0 1 0 1\nf 1/7 2/7 3/7 4/7".into(),
        utf16.collect(),
    ] {
        assert_eq!(load(&spelling).unwrap().mesh, expected.mesh, "{}", spelling.escape_ascii());
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let corners = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\n";
    assert_eq!(area(&load(format!("{corners}f 1 2 3 4 5 6")).unwrap()), 3.0);
}

#[test]
fn a_broken_file_is_told_its_line() {
    for (tail, expected) in [
        ("v 1 2", "line 5: a vertex needs three numbers"),
        ("\nv 1 nan 2", "line 6: \"nan\" is not a finite number"),
        ("f 1 2", "line 5: a face needs at least three corners"),
        ("f 0 1 2", "line 5: \"0\" names no vertex"),
        ("f 1 2 -5", "line 5: \"-5\" names no vertex"),
        ("f 1 2 5", "line 5: there is no vertex 5, only 4"),
    ] {
        let message = load(format!("{SQUARE}{tail}")).unwrap_err().to_string();
        assert!(message.contains("model.obj: ") && message.contains(expected), "{message}");
    }
    assert!(load("Dear reader,").unwrap_err().to_string().contains("not a Wavefront OBJ"));
}

#[test]
fn textures_are_found_by_foreign_names_and_missing_ones_only_warn() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    let picture = Image::from_fn(6, 3, |x, _| colour::hex(if x == 0 { 0xff0000 } else { 0xff }));
    pictures::write_png(&folder.path().join("maps/old rock.png"), &picture).unwrap();
    let library = "newmtl Rock #1\nmap_Kd -s 1 1 1 -clamp off C:\\Art\\Maps\\Old Rock.PNG\n\
                   newmtl moss\nKd 0 0.5 0\nmap_Kd gone.png\n";
    fs::write(folder.path().join("my cave.mtl"), library).unwrap();
    let faces = "f 1 2 3\nusemtl Rock #1\nf 1 2 3\nusemtl moss\nf 1 3 4";
    let text = format!("mtllib .\\my cave.mtl\nmtllib lost.mtl\n{SQUARE}{faces}");
    let (model, warnings) = load_from(folder.path(), text.as_bytes());

    let Model { mesh, materials } = model.unwrap();
    assert_eq!(mesh.materials, [u16::MAX, 0, 1]);
    let texture = materials[0].image.as_ref().unwrap();
    assert_eq!((texture.width(), texture.height(), texture.words()[0]), (8, 4, 0xffff_0000));
    assert_eq!((materials[1].colour, &materials[1].image), ([0.0, 0.5, 0.0], &None));
    let warnings: Vec<_> = warnings.iter().map(Error::to_string).collect();
    assert!(
        matches!(&warnings[..], [a, b, c] if a.contains("lost.mtl") && b.contains("vt lines") && c.contains("gone.png"))
    );
}

fn start_cave(key: &str, value: &str, machine: &mut Machine) -> Result<Run, Error> {
    let (info, mut values) = (find_scene("cave")?, Values::default());
    values.set(Values::find(&info.settings(), key)?, value)?;
    Run::new(info, Start { seed: 3, view: View::full(64, 48), values }, false, machine)
}

#[test]
fn a_generated_cave_is_written_and_played_again() {
    let (folder, mut machine) = (TempDir::new().unwrap(), Machine::unattended());
    let path = folder.path().join("a cave.obj").display().to_string();
    start_cave("length", "60", &mut machine)
        .unwrap()
        .scene()
        .write_model(&path, &mut machine)
        .unwrap();
    let materials = machine.model(&path).unwrap().materials;
    assert!(materials.len() >= 3 && materials.iter().all(|material| material.image.is_some()));

    let mut run = start_cave("model", &path, &mut machine).unwrap();
    let mut events = (0..9000).flat_map(|_| {
        run.step(&mut machine);
        run.scene().events(true)
    });
    assert_eq!(events.find(|event| event["kind"] == "escaped").unwrap()["with_alice"], true);
    assert_eq!(machine.take_warnings(), []);
}

/// A textured square with this library, and its warnings.
fn with_library(library: &str, extra: &str) -> (Model, String) {
    let folder = TempDir::new().unwrap();
    let picture = image::RgbImage::from_pixel(2, 2, [200, 100, 50].into());
    for name in ["t.png", "t.TGA"] {
        picture.save(folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("a.mtl"), format!("newmtl wall\n{library}")).unwrap();
    fs::write(folder.path().join("b.mtl"), "newmtl wall\nKd 0 0 1").unwrap();
    let text =
        format!("mtllib a.mtl b.mtl\n{SQUARE}vt 0.25 0.5\nusemtl wall\nf 1/1 2/1 3/1\n{extra}");
    let (model, warnings) = load_from(folder.path(), text.as_bytes());
    (model.unwrap(), warnings.iter().map(Error::to_string).collect())
}

#[test]
fn what_decides_a_colour_is_honoured() {
    for (library, texel, point) in [
        ("map_Kd t.png", [200, 100, 50], [0.25, 0.5]),
        ("map_Kd t.TGA\nKd 0 0 0\nd 1\nKe 0 0 0\nmap_Ka t.TGA", [200, 100, 50], [0.25, 0.5]),
        ("map_Kd -s 4 4 1 -o 0.5 t.png", [200, 100, 50], [1.5, -1.0]),
        ("Kd 1 0.5 0\nmap_Kd -mm 0.2 0.5 t.png", [151, 51, 0], [0.25, 0.5]),
    ] {
        let (Model { mesh, materials }, warnings) = with_library(library, "");
        let found = colour::channels(materials[0].image.as_ref().unwrap().pixels()[0]);
        let at = mesh.texture_points[mesh.triangles[0][0] as usize];
        assert_eq!((found, at, &*warnings), (texel, point, ""), "{library}");
    }
    assert_eq!(with_library("Kd 1 0 0", "").0.materials[0].colour, [1.0, 0.0, 0.0]);
}

#[test]
fn what_is_not_honoured_gets_a_warning() {
    for (library, extra, word) in [
        ("map_Kd -clamp on t.png", "", "-clamp"),
        ("Kd spectral rock.rfl", "", "Kd"),
        ("Ke 1 1 0\nd 0.5", "", "Ke, d"),
        ("", "v 0 0 0 1 0 0", "colours on vertices"),
        ("", "usemtl moss\nf 1 2 4", "\"moss\""),
    ] {
        let warnings = with_library(library, extra).1;
        assert!(warnings.contains(word), "{word}: {warnings}");
    }
}

#[test]
fn another_format_is_named() {
    for (bytes, name) in
        [(&b"glTF\x02\0\0\0"[..], "glTF"), (b"{\"asset\": {}}", "glTF"), (b"Kaydara FBX\0", "FBX")]
    {
        let message = load(bytes).unwrap_err().to_string();
        assert!(
            message.contains(name) && message.contains("export it as Wavefront OBJ"),
            "{message}"
        );
    }
}

#[test]
fn a_model_comes_back_under_any_name() {
    let (folder, mut machine) = (TempDir::new().unwrap(), Machine::unattended());
    let model = with_library("map_Kd t.png", "").0;
    for name in [" cave.obj", "-s 2 cave.obj", "a # b.obj", "cave .obj"] {
        let path = folder.path().join(name).display().to_string();
        Machine::unattended().write_model(&path, &model).unwrap();
        assert_eq!(
            machine.model(&path).unwrap().materials[0].image,
            model.materials[0].image,
            "{name}"
        );
    }
}

#[test]
fn a_tunnel_that_stands_on_wider_ground_is_played() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("shed.obj");
    let ring = |z| format!("v -2 0 {z}\nv -2 4 {z}\nv 2 4 {z}\nv 2 0 {z}\n");
    let tunnel = format!("{}{}f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\n", ring(0), ring(40));
    // Longer than the tunnel, wider than it is long, and vast.
    for [x, z] in [[20, 60], [90, 50], [900, 900]] {
        let ground =
            format!("v -{x} 0 -{z}\nv {x} 0 -{z}\nv {x} 0 {z}\nv -{x} 0 {z}\nf 9 10 11 12");
        fs::write(&path, format!("{tunnel}{ground}")).unwrap();
        let mut machine = Machine::unattended();
        let mut run = start_cave("model", path.to_str().unwrap(), &mut machine).unwrap();
        let escapes = (0..9000).any(|_| {
            run.step(&mut machine);
            run.scene().events(true).iter().any(|event| event["kind"] == "escaped")
        });
        assert!(escapes, "{x} by {z}");
    }
}

#[test]
fn a_model_with_nowhere_to_walk_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("wall.obj");
    fs::write(&path, format!("{SQUARE}f 1 2 3 4")).unwrap();
    let error =
        start_cave("model", path.to_str().unwrap(), &mut Machine::unattended()).err().unwrap();
    assert!(error.to_string().contains("wall.obj: there is nowhere to walk"), "{error}");
    assert_eq!(error.status(), 2);
}
