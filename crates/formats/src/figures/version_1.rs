//! Version 1: a figure and its sixteen frames. The tree is stored flat, with parent numbers.

use std::fmt::Write;

use skeleton_tree::{Figure, Pose, Segment};
use stage::Error;

use super::fields::{self, fields, need, pose, pose_text, segment, segment_text, whole};
use crate::notation::Node;

pub(super) fn to_text(figure: &Figure) -> String {
    let mut text = format!("(\n    version: 1,\n    tempo: {},\n    segments: [\n", figure.tempo());
    for (index, segment) in figure.segments().iter().enumerate() {
        let _ = writeln!(text, "        ({}), // {index}", segment_text(segment));
    }
    text += "    ],\n    frames: [\n";
    for frame in 0..Figure::FRAMES {
        let Some(pose) = figure.frame(frame) else { continue };
        let _ = writeln!(text, "        (frame: {}, {}),", frame + 1, pose_text(pose));
    }
    text + "    ],\n)\n"
}

pub(super) fn parse<'a>(
    root: &Node<'a>,
    entries: Vec<(String, Node<'a>)>,
) -> Result<Figure, Error> {
    let [_, tempo, segments, frames] = fields(entries, ["version", "tempo", "segments", "frames"])?;
    let (segment_list, frame_list) =
        (need(root, segments, "segments")?, need(root, frames, "frames")?);

    let segment_nodes = segment_list.items()?;
    let segments = segment_nodes.iter().take(Figure::MAX_SEGMENTS + 1).map(read_segment);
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
    let beats = fields::tempo(tempo)?;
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

fn read_segment(node: &Node<'_>) -> Result<Segment, Error> {
    segment(node, fields(node.entries()?, ["parent", "length", "name"])?)
}

/// A frame's number and pose. With no number of its own it is `next`.
fn frame(node: &Node<'_>, next: usize) -> Result<(usize, Pose), Error> {
    let [frame, shift, angles] = fields(node.entries()?, ["frame", "shift", "angles"])?;
    let frame = frame.map(|frame| whole(&frame, "frame", 1, Figure::FRAMES as i32)).transpose()?;
    let frame = frame.map_or(next, |frame| frame as usize);
    if frame > Figure::FRAMES {
        return Err(node.blame(Error::input(format!("there are only {} frames", Figure::FRAMES))));
    }
    Ok((frame, pose(node, [shift, angles])?))
}
