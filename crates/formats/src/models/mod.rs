//! Wavefront OBJ models, and their MTL materials.

pub mod mtl;
pub mod obj;
mod statements;
mod write;

pub use write::write_obj;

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
