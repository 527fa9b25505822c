//! Wavefront OBJ models, and their MTL materials.

mod assemble;
pub mod mtl;
pub mod obj;
mod statements;
mod write;

use std::path::Path;

use stage::Error;

use crate::text;
pub use assemble::{Companions, assemble};
pub use write::write_obj;

/// Reads the bytes of an OBJ file. If they are a model in another format, the error says so.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<obj::Parsed, Error> {
    let name = path.display().to_string();
    let text = text::decode(bytes, &name);
    text.and_then(|text| obj::parse(&text).map_err(|error| error.at(&name))).map_err(|error| {
        let export = "export it as Wavefront OBJ, in Blender for instance";
        let ending = path.extension().unwrap_or_default();
        let cause = match other_format(&bytes[..bytes.len().min(1 << 16)]) {
            Some(format) => format!("this is a {format} model; {export}"),
            None if ["3ds", "3mf", "stl", "usdz"]
                .iter()
                .any(|it| ending.eq_ignore_ascii_case(it)) =>
            {
                format!("this is not OBJ; {export}")
            }
            None => return error,
        };
        Error::input(cause).at(&name)
    })
}

/// Whether text is meant as OBJ.
pub fn is_obj(text: &str) -> bool {
    text.lines().any(|line| matches!(line.split_whitespace().next(), Some("v" | "mtllib")))
}

/// The name of the format, if a file that starts with these bytes is a model that we do not read.
pub fn other_format(head: &[u8]) -> Option<&'static str> {
    let has = |word: &[u8]| head.windows(word.len()).any(|it| it == word);
    let text = head.trim_ascii_start();
    Some(match () {
        () if head.starts_with(b"glTF") || text.starts_with(b"{") && has(b"\"asset\"") => "glTF",
        () if head.starts_with(b"Kaydara FBX") || text.starts_with(b"; FBX") => "FBX",
        () if head.starts_with(b"BLENDER") => "Blender",
        () if head.starts_with(b"ply") && has(b"element vertex") => "PLY",
        () if text.starts_with(b"solid") && has(b"facet") => "STL",
        () if text.starts_with(b"<") && has(b"<COLLADA") => "COLLADA",
        () if head.starts_with(b"PXR-USDC") || head.starts_with(b"#usda") => "USD",
        () => return None,
    })
}
