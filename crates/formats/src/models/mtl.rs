//! MTL. Only colours and their textures matter, and what makes no sense is passed over.

use super::statements::{number, statements};
use crate::text::MIB;

/// The longest that an MTL file may be.
pub const LIMIT: u64 = 16 * MIB;

/// The colour of a material that names none.
pub const USUAL_COLOUR: [f32; 3] = [0.8; 3];

/// What a library says of one material.
pub struct Description {
    /// Red, green and blue, from 0 to 1.
    pub colour: [f32; 3],
    /// A file's name, as written.
    pub texture: Option<String>,
}

/// Each material's name and description.
pub fn parse(text: &str) -> impl Iterator<Item = (String, Description)> {
    let mut materials: Vec<(String, Description)> = Vec::new();
    for statement in statements(text) {
        let (keyword, rest) = statement.parts();
        match (&*keyword, materials.last_mut()) {
            ("newmtl", _) => {
                materials.push((rest.into(), Description { colour: USUAL_COLOUR, texture: None }));
            }
            ("kd", Some((_, material))) => {
                let shares = rest.split_whitespace().filter_map(number).map(|x| x.clamp(0.0, 1.0));
                match shares.collect::<Vec<_>>()[..] {
                    [red, green, blue, ..] => material.colour = [red, green, blue],
                    [grey] => material.colour = [grey; 3],
                    _ => {}
                }
            }
            ("map_kd", Some((_, material))) => material.texture = Some(after_options(rest).into()),
            _ => {}
        }
    }
    materials.into_iter()
}

/// What follows options such as `-s 1 1 1` and `-clamp on`.
fn after_options(mut rest: &str) -> &str {
    let mut in_option = false;
    while let Some((word, tail)) = rest.split_once(char::is_whitespace) {
        let is_argument = number(word).is_some()
            || matches!(word, "on" | "off" | "r" | "g" | "b" | "m" | "l" | "z");
        in_option = word.starts_with('-') || (in_option && is_argument);
        if !in_option {
            break;
        }
        rest = tail.trim_start();
    }
    rest
}

/// The text of a library.
pub fn to_text<'a>(materials: impl IntoIterator<Item = (&'a str, Description)>) -> String {
    let entry = |(name, Description { colour: [red, green, blue], texture })| {
        let texture = texture.map(|file| format!("map_Kd {file}\n")).unwrap_or_default();
        format!("newmtl {name}\nKd {red} {green} {blue}\n{texture}")
    };
    materials.into_iter().map(entry).collect()
}
