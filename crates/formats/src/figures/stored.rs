//! Our own format: a figure and its frames as RON. The tree is stored flat, with parent numbers.

use std::fmt::Write;

use skeleton_tree::{Figure, Pose, Segment};
use stage::Error;

use crate::notation::{Document, Node, quote};

const VERSION: u32 = 1;
const USUAL_TEMPO: f32 = 120.0;

/// Whether text starts as RON does, and no table can.
pub(super) fn is_ron(text: &str) -> bool {
    ["(", "//", "/*", "#!["].iter().any(|start| text.trim_start().starts_with(start))
}

/// The file's text. Rust prints the shortest digits that read back as the same number.
pub fn to_text(figure: &Figure) -> String {
    let mut text =
        format!("(\n    version: {VERSION},\n    tempo: {},\n    segments: [\n", figure.tempo());
    for (index, Segment { parent, length, name, .. }) in figure.segments().iter().enumerate() {
        let parent = parent.map(|parent| format!("parent: {parent}, ")).unwrap_or_default();
        let _ =
            writeln!(text, "        ({parent}length: {length}, name: {}), // {index}", quote(name));
    }
    text += "    ],\n    frames: [\n";
    for frame in 0..Figure::FRAMES {
        let Some(Pose { angles, shift: [x, y], .. }) = figure.frame(frame) else { continue };
        let angles = angles.iter().map(f32::to_string).collect::<Vec<_>>().join(", ");
        let _ = writeln!(
            text,
            "        (frame: {}, shift: ({x}, {y}), angles: [{angles}]),",
            frame + 1
        );
    }
    text + "    ],\n)\n"
}

/// Reads a file's text. `name` is for errors.
pub(super) fn parse(name: &str, text: &str) -> Result<Figure, Error> {
    let document = Document::new(name, text)?;
    let root = document.root().ok_or_else(|| Error::input("there is no figure in it").at(name))?;
    // A newer file is told by its version, before any key that it has added.
    let entries = root.entries()?;
    let version = entries.iter().find(|entry| entry.0.eq_ignore_ascii_case("version"));
    need(&root, version.map(|entry| entry.1), "version")?.version(VERSION)?;
    let [_, tempo, segments, frames] = fields(entries, ["version", "tempo", "segments", "frames"])?;
    let (segment_list, frame_list) =
        (need(&root, segments, "segments")?, need(&root, frames, "frames")?);

    let segment_nodes = segment_list.items()?;
    let segments = segment_nodes.iter().take(Figure::MAX_SEGMENTS + 1).map(segment);
    let segments = segments.collect::<Result<Vec<_>, _>>()?;
    let (mut frames, mut frame_nodes) = (vec![None; Figure::FRAMES], [frame_list; Figure::FRAMES]);
    let mut next = 1;
    for node in frame_list.items()? {
        let (number, pose) = frame(&node, next)?;
        if frames[number - 1].replace(pose).is_some() {
            return Err(node.blame(Error::input(format!("frame {number} is given twice"))));
        }
        (frame_nodes[number - 1], next) = (node, number + 1);
    }
    let has_frames = next > 1;
    let beats = tempo.as_ref().map_or(Ok(USUAL_TEMPO), number)?;
    Figure::new(segments, frames, beats).map_err(|error| {
        let node = match (error.frame, error.segment) {
            (Some(frame), _) => frame_nodes[frame],
            (_, Some(segment)) => segment_nodes[segment],
            _ if segment_nodes.is_empty() => segment_list,
            _ => tempo.filter(|_| has_frames).unwrap_or(frame_list),
        };
        node.blame(Error::input(error))
    })
}

fn segment(node: &Node<'_>) -> Result<Segment, Error> {
    let [parent, length, name] = fields(node.entries()?, ["parent", "length", "name"])?;
    let parent =
        parent.map(|parent| whole(&parent, "parent", 0, Figure::MAX_SEGMENTS)).transpose()?;
    let name = name.map(|name| name.word()).transpose()?.unwrap_or_default();
    Ok(Segment::new(parent, number(&need(node, length, "length")?)?, name))
}

/// A frame's number and pose. With no number of its own it is `next`.
fn frame(node: &Node<'_>, next: usize) -> Result<(usize, Pose), Error> {
    let [frame, shift, angles] = fields(node.entries()?, ["frame", "shift", "angles"])?;
    let frame = frame.map_or(Ok(next), |frame| whole(&frame, "frame", 1, Figure::FRAMES))?;
    if frame > Figure::FRAMES {
        return Err(node.blame(Error::input(format!("there are only {} frames", Figure::FRAMES))));
    }
    let shift: (f32, f32) = shift.map_or(Ok((0.0, 0.0)), |shift| shift.parse())?;
    Ok((frame, Pose::new(need(node, angles, "angles")?.parse()?, shift.into())))
}

/// The value of each key, in any letter case. Any other key is an error.
fn fields<'a, const N: usize>(
    entries: Vec<(String, Node<'a>)>,
    keys: [&str; N],
) -> Result<[Option<Node<'a>>; N], Error> {
    let mut values = [None; N];
    for (key, value) in entries {
        let Some(place) = keys.iter().position(|known| known.eq_ignore_ascii_case(&key)) else {
            let near = stage::nearest(&key, keys);
            return Err(value.blame(Error::input(format!(
                "there is no key {key:?} here; did you mean {near:?}?"
            ))));
        };
        values[place] = Some(value);
    }
    Ok(values)
}

fn need<'a>(within: &Node<'a>, value: Option<Node<'a>>, key: &str) -> Result<Node<'a>, Error> {
    value.ok_or_else(|| within.blame(Error::input(format!("{key} is missing"))))
}

fn number(node: &Node<'_>) -> Result<f32, Error> {
    let word = node.word()?;
    word.parse().map_err(|_| node.blame(Error::input(format!("expected a number, but got {word}"))))
}

fn whole(node: &Node<'_>, key: &str, least: usize, most: usize) -> Result<usize, Error> {
    let value = number(node)?;
    if value.fract() == 0.0 && (least as f32..=most as f32).contains(&value) {
        return Ok(value as usize);
    }
    let cause = format!("{key}: expected a whole number from {least} to {most}, but got {value}");
    Err(node.blame(Error::input(cause)))
}
