//! MTL. Colours and their textures are read, and whatever else would change a colour is noted.

use super::statements::{number, statements};
use crate::text::MIB;

/// The longest that an MTL file may be.
pub const LIMIT: u64 = 16 * MIB;

/// The colour of a material that names none.
pub const USUAL_COLOUR: [f32; 3] = [0.8; 3];

/// What a library says of one material.
#[derive(Default)]
pub struct Description {
    /// Red, green and blue, from 0 to 1.
    pub colour: Option<[f32; 3]>,
    /// Its picture.
    pub texture: Option<Texture>,
    /// The statements and options that would change its colours, but are not followed.
    pub ignored: Vec<String>,
}

/// A `map_Kd`.
pub struct Texture {
    /// A file's name, as written.
    pub file: String,
    /// What texture points are multiplied by, and what is then added, from the bottom left.
    pub scale: [f32; 2],
    /// See `scale`.
    pub offset: [f32; 2],
    /// What is added to each channel, and what it is first multiplied by.
    pub base_and_gain: [f32; 2],
}

impl Texture {
    /// A file, used as it is.
    pub fn plain(file: String) -> Self {
        Self { file, scale: [1.0; 2], offset: [0.0; 2], base_and_gain: [0.0, 1.0] }
    }

    /// Where a texture point, measured from the top left, comes to lie.
    pub fn place(&self, [across, down]: [f32; 2]) -> [f32; 2] {
        let up = (1.0 - down) * self.scale[1] + self.offset[1];
        [across * self.scale[0] + self.offset[0], 1.0 - up].map(|it| it.clamp(-1e6, 1e6))
    }
}

/// Each material's name and description.
pub fn parse(text: &str) -> impl Iterator<Item = (String, Description)> {
    let mut materials: Vec<(String, Description)> = Vec::new();
    for statement in statements(text) {
        let (keyword, rest) = statement.parts();
        if keyword == "newmtl" {
            materials.push((rest.into(), Description::default()));
        } else if let Some((_, material)) = materials.last_mut() {
            material.read(&keyword, rest);
        }
    }
    for (_, material) in materials.iter_mut().filter(|it| it.1.texture.is_some()) {
        // Exporters repeat the one picture there.
        material.ignored.retain(|keyword| keyword != "map_Ka");
    }
    materials.into_iter()
}

impl Description {
    fn read(&mut self, keyword: &str, rest: &str) {
        let numbers: Vec<_> = rest.split_whitespace().map_while(number).collect();
        let ignored = match (keyword, &numbers[..]) {
            ("kd", &[red, green, blue, ..] | &[red @ green @ blue]) => {
                self.colour = Some([red, green, blue].map(|share| share.clamp(0.0, 1.0)));
                return;
            }
            ("map_kd", _) => return self.read_texture(rest),
            ("kd", _) => "a Kd that is not red, green and blue",
            ("ke", glow) if glow.iter().any(|&share| share > 0.0) => "Ke",
            ("d", &[solid]) if solid < 1.0 => "d",
            // Some exporters write `Tr 1` for what is opaque.
            ("tr", &[clear]) if clear > 0.0 && clear < 1.0 => "Tr",
            ("map_ka", _) => "map_Ka",
            ("map_ke", _) => "map_Ke",
            ("map_d", _) => "map_d",
            ("decal", _) => "decal",
            _ => return,
        };
        self.ignored.push(ignored.into());
    }

    /// Reads options such as `-s 1 1 1` and `-clamp on`, and then a file's name.
    fn read_texture(&mut self, mut rest: &str) {
        let mut options: Vec<(&str, Vec<&str>)> = Vec::new();
        while let Some((word, tail)) = rest.split_once(char::is_whitespace) {
            let is_argument = number(word).is_some()
                || matches!(
                    word,
                    "on" | "off" | "r" | "g" | "b" | "m" | "l" | "z" | "sRGB" | "linear"
                );
            match options.last_mut() {
                Some((_, arguments)) if is_argument => arguments.push(word),
                _ if word.starts_with('-') => options.push((word, Vec::new())),
                _ => break,
            }
            rest = tail.trim_start();
        }
        let texture = self.texture.insert(Texture::plain(rest.into()));
        for (option, arguments) in options {
            let numbers = arguments.iter().filter_map(|word| number(word));
            let pair = match (&*option.to_lowercase(), &arguments[..]) {
                ("-s", _) => &mut texture.scale,
                ("-o", _) => &mut texture.offset,
                ("-mm", _) => &mut texture.base_and_gain,
                ("-t", _) if numbers.clone().all(|number| number == 0.0) => continue,
                ("-blendu" | "-blendv" | "-bm" | "-boost" | "-texres", _)
                | (_, ["off" | "sRGB"]) => continue,
                _ => {
                    self.ignored.push(format!("map_Kd {option}"));
                    continue;
                }
            };
            pair.iter_mut().zip(numbers).for_each(|(own, number)| *own = number.clamp(-1e6, 1e6));
        }
    }
}

/// The text of a library, from each material's name, colour and texture.
pub fn to_text<'a>(
    materials: impl IntoIterator<Item = (&'a str, [f32; 3], Option<String>)>,
) -> String {
    let entry = |(name, [red, green, blue], texture): (_, [f32; 3], Option<String>)| {
        let texture = texture.map(|file| format!("map_Kd {file}\n")).unwrap_or_default();
        format!("newmtl {name}\nKd {red} {green} {blue}\n{texture}")
    };
    materials.into_iter().map(entry).collect()
}

/// A file's name with nothing in it that a reader would take for an option, a comment or a gap.
pub fn safe_name(name: &str) -> String {
    let spelt = name.char_indices().map(|(at, letter)| match letter {
        ' ' | '-' | '.' | '_' | '(' | ')' if at > 0 => letter.into(),
        _ if letter.is_alphanumeric() => letter.into(),
        _ => format!("%{:02X}", u32::from(letter)),
    });
    spelt.collect()
}
