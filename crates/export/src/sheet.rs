//! A sprite sheet, with its data in the array layout of Aseprite's JSON.

use raster::Image;
use serde_json::{Value, json};

use crate::encoder::{Encoder, Failure, new_png, straight};
use crate::plan::Plan;

/// The largest texture that most graphics cards take.
const LONGEST_SIDE: u32 = 16_384;
/// A sheet is held whole, at four bytes a pixel.
const MOST_PIXELS: u64 = 8192 * 8192;

pub(crate) struct Sheet {
    /// The picture's name, without its folders.
    name: String,
    columns: u32,
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Sheet {
    /// The pictures go in rows, in a sheet that is about square.
    pub(crate) fn new(plan: &Plan, path: &str) -> Result<Self, Failure> {
        let (count, [width, height]) = (plan.pictures, plan.size);
        let square = (f64::from(count) * f64::from(height) / f64::from(width)).sqrt();
        let columns = count.div_ceil(count.div_ceil((square.ceil() as u32).clamp(1, count)));
        let size @ [across, down] = [columns * width, count.div_ceil(columns) * height];
        if across.max(down) > LONGEST_SIDE || u64::from(across) * u64::from(down) > MOST_PIXELS {
            return Err(Failure::from(format!(
                "{count} pictures would make a sheet of {across}x{down}, which is over 8192x8192; \
                 choose a smaller size or fewer pictures a second"
            )));
        }
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
        Ok(Self { name, columns, size, pixels: vec![[0; 4]; (across * down) as usize] })
    }

    fn corner(&self, plan: &Plan, picture: u32) -> [u32; 2] {
        [picture % self.columns * plan.size[0], picture / self.columns * plan.size[1]]
    }

    fn data(&self, plan: &Plan) -> Value {
        let [w, h] = plan.size;
        let frame = |picture: u32| {
            let [x, y] = self.corner(plan, picture);
            json!({
                // Phaser finds a tag's frames by their numbers.
                "filename": picture.to_string(),
                "frame": { "x": x, "y": y, "w": w, "h": h },
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
                "sourceSize": { "w": w, "h": h },
                "duration": plan.delay(picture, 1000),
            })
        };
        let stem = self.name.rsplit_once('.').unwrap_or_default().0;
        json!({
            "frames": (0..plan.pictures).map(frame).collect::<Value>(),
            "meta": {
                "app": "idlewild",
                "version": env!("CARGO_PKG_VERSION"),
                "image": self.name,
                "format": "RGBA8888",
                "size": { "w": self.size[0], "h": self.size[1] },
                "scale": "1",
                "frameTags": [
                    { "name": stem, "from": 0, "to": plan.pictures - 1, "direction": "forward" },
                ],
                "layers": [],
                "slices": [],
            },
        })
    }
}

impl Encoder for Sheet {
    fn add(&mut self, plan: &Plan, picture: u32, image: &Image) -> Result<(), Failure> {
        let [left, top] = self.corner(plan, picture).map(|edge| edge as usize);
        let rows = self.pixels.chunks_mut(self.size[0] as usize).skip(top);
        for (row, drawn) in rows.zip(image.pixels().chunks(image.width() as usize)) {
            row[left..].iter_mut().zip(drawn).for_each(|(out, &pixel)| *out = straight(pixel));
        }
        Ok(())
    }

    fn finish(self: Box<Self>, plan: &Plan) -> Result<Vec<Vec<u8>>, Failure> {
        let mut picture = Vec::new();
        let mut writer = new_png(&mut picture, self.size).write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(vec![picture, format!("{:#}\n", self.data(plan)).into()])
    }
}
