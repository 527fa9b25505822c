//! Reading OBJ. Normals, groups, points, lines and curves are passed over.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use stage::Error;
use stage::outside::Mesh;

use super::statements::{number, statements};
use crate::text::MIB;

/// The longest that an OBJ file may be.
pub const LIMIT: u64 = 256 * MIB;
const MOST_VERTICES: usize = 3 * Mesh::MAX_TRIANGLES;
const MOST_CORNERS: usize = 10_000;
const MOST_MATERIALS: usize = 1000;
const MOST_LIBRARIES: usize = 100;

/// What an OBJ file holds.
pub struct Parsed {
    /// The surface.
    pub mesh: Mesh,
    /// The names of the materials, in the order of their numbers.
    pub materials: Vec<String>,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    /// What would change its colours, but is not followed.
    pub ignored: BTreeSet<&'static str>,
}

/// Indices from 0 into the positions and the texture points. They may point ahead in the file.
type Corner = (usize, Option<usize>);

struct Face {
    line: usize,
    corners: Range<usize>,
    material: u16,
}

#[derive(Default)]
struct Reader {
    positions: Vec<[f32; 3]>,
    texture_points: Vec<[f32; 2]>,
    corners: Vec<Corner>,
    faces: Vec<Face>,
    materials: Vec<String>,
    material: Option<u16>,
    libraries: Vec<String>,
    ignored: BTreeSet<&'static str>,
}

/// Reads an OBJ file. An error names its line.
pub fn parse(text: &str) -> Result<Parsed, Error> {
    let mut reader = Reader::default();
    for statement in statements(text) {
        let (keyword, rest) = statement.parts();
        let read = reader.read(&keyword, rest, statement.line);
        read.map_err(|reason| Error::input(format!("line {}: {reason}", statement.line)))?;
    }
    if reader.positions.is_empty() {
        return Err(Error::input(
            "this is not a Wavefront OBJ model: it has no vertices (v lines)",
        ));
    }
    let mesh = reader.mesh()?;
    let Reader { materials, libraries, ignored, .. } = reader;
    Ok(Parsed { mesh, materials, libraries, ignored })
}

/// The start of a word, for a message.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

fn within(limit: usize, count: usize, what: &str) -> Result<(), String> {
    if count > limit {
        Err(format!("there are more than {limit} {what}, which is the limit"))
    } else {
        Ok(())
    }
}

impl Reader {
    fn read(&mut self, keyword: &str, rest: &str, line: usize) -> Result<(), String> {
        let mut words = rest.split_whitespace();
        match keyword {
            "v" => {
                within(MOST_VERTICES, self.positions.len() + 1, "vertices")?;
                let mut coordinate = || {
                    let word = words.next().ok_or("a vertex needs three numbers")?;
                    number(word).ok_or_else(|| format!("{} is not a finite number", quoted(word)))
                };
                self.positions.push([coordinate()?, coordinate()?, coordinate()?]);
                self.ignored.extend((words.count() >= 3).then_some("colours on vertices"));
            }
            "vt" => {
                within(MOST_VERTICES, self.texture_points.len() + 1, "texture points")?;
                // A broken one can only spoil the look, and exporters do write `nan`.
                let [u, v] = [(); 2].map(|()| words.next().and_then(number).unwrap_or(0.0));
                self.texture_points.push([u, 1.0 - v].map(|x| x.clamp(-1e6, 1e6)));
            }
            "usemap" if rest != "off" => _ = self.ignored.insert("usemap"),
            "f" | "fo" => self.read_face(words, line)?,
            "usemtl" => {
                let known = self.materials.iter().position(|name| name == rest);
                self.material = Some(known.unwrap_or(self.materials.len()) as u16);
                self.materials.extend(known.is_none().then(|| rest.into()));
                within(MOST_MATERIALS, self.materials.len(), "materials")?;
            }
            "mtllib" if !self.libraries.iter().any(|known| known == rest) => {
                self.libraries.push(rest.into());
                within(MOST_LIBRARIES, self.libraries.len(), "material files")?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_face<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        line: usize,
    ) -> Result<(), String> {
        let first = self.corners.len();
        for word in words {
            within(MOST_CORNERS, self.corners.len() - first + 1, "corners to one face")?;
            let mut fields = word.split('/');
            let mut index = |count: usize| match fields.next()?.parse::<isize>().ok()? {
                back @ ..0 => count.checked_add_signed(back),
                number => number.cast_unsigned().checked_sub(1),
            };
            let position = index(self.positions.len()).ok_or_else(|| {
                format!("{} names no vertex: they count from 1, or back from -1", quoted(word))
            })?;
            self.corners.push((position, index(self.texture_points.len())));
        }
        if self.corners.len() < first + 3 {
            return Err("a face needs at least three corners".into());
        }
        let material = self.material.unwrap_or(u16::MAX);
        self.faces.push(Face { line, corners: first..self.corners.len(), material });
        within(Mesh::MAX_TRIANGLES, self.corners.len() - 2 * self.faces.len(), "triangles")
    }

    fn mesh(&self) -> Result<Mesh, Error> {
        let (mut mesh, mut vertices) = (Mesh::default(), HashMap::new());
        let (mut polygon, mut cutter) = (Vec::new(), Cutter::default());
        for face in &self.faces {
            polygon.clear();
            for &corner in &self.corners[face.corners.clone()] {
                let position = *self.positions.get(corner.0).ok_or_else(|| {
                    let (line, wanted, count) = (face.line, corner.0 + 1, self.positions.len());
                    Error::input(format!("line {line}: there is no vertex {wanted}, only {count}"))
                })?;
                polygon.push(*vertices.entry(corner).or_insert_with(|| {
                    let texture_point = corner.1.and_then(|index| self.texture_points.get(index));
                    mesh.texture_points.push(texture_point.copied().unwrap_or_default());
                    mesh.positions.push(position);
                    mesh.positions.len() as u32 - 1
                }));
            }
            cutter.cut(&polygon, &mesh.positions, &mut mesh.triangles);
            mesh.materials.resize(mesh.triangles.len(), face.material);
        }
        Ok(mesh)
    }
}

/// Cuts polygons into triangles, concave ones too.
#[derive(Default)]
struct Cutter {
    earcut: earcut::Earcut<f64>,
    flat: Vec<[f64; 2]>,
    cuts: Vec<usize>,
}

impl Cutter {
    fn cut(&mut self, polygon: &[u32], positions: &[[f32; 3]], triangles: &mut Vec<[u32; 3]>) {
        self.cuts.clear();
        if polygon.len() > 3 {
            let corners: Vec<_> =
                polygon.iter().map(|&i| positions[i as usize].map(f64::from)).collect();
            if earcut::utils3d::project3d_to_2d(&corners, corners.len(), &mut self.flat) {
                self.earcut.earcut(self.flat.iter().copied(), &[], &mut self.cuts);
            }
        }
        if self.cuts.is_empty() {
            self.cuts.extend((2..polygon.len()).flat_map(|last| [0, last - 1, last]));
        }
        triangles.extend(self.cuts.as_chunks::<3>().0.iter().map(|cut| cut.map(|at| polygon[at])));
    }
}
