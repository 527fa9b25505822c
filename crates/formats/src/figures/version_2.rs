//! Version 2: an animation. Only what is not the default is written.

use std::fmt::Write;

use sim_kit::settings::{Colour, Field};
use skeleton_tree::{Actor, Animation, Easing, Figure, Keyframe, Segment, Spin, Stroke};
use stage::Error;

use super::fields::{self, fields, need, number, pose, pose_text, segment, segment_text, whole};
use crate::notation::Node;

const EASINGS: [(&str, Easing); 5] = [
    ("smooth", Easing::Smooth),
    ("linear", Easing::Linear),
    ("in", Easing::In),
    ("out", Easing::Out),
    ("step", Easing::Step),
];

pub(super) fn to_text(animation: &Animation) -> String {
    let (tempo, floor) = (animation.tempo(), animation.floor());
    let mut text =
        format!("(\n    version: 2,\n    tempo: {tempo},\n    floor: {floor},\n    figures: [\n");
    for actor in animation.actors() {
        text += "        (segments: [\n";
        for (index, (segment, stroke)) in actor.segments.iter().zip(&actor.strokes).enumerate() {
            let (segment, stroke) = (segment_text(segment), stroke_text(stroke));
            let _ = writeln!(text, "            ({segment}{stroke}), // {index}");
        }
        text += "        ]),\n";
    }
    text += "    ],\n    frames: [\n";
    for (number, frame) in (1..).zip(animation.frames()) {
        let _ = writeln!(text, "        ({}poses: [ // {number}", timing_text(frame));
        for (actor, pose) in frame.poses.iter().enumerate() {
            let _ =
                writeln!(text, "            ({}{}),", pose_text(pose), spins_text(frame, actor));
        }
        text += "        ]),\n";
    }
    text + "    ],\n)\n"
}

fn stroke_text(&Stroke { colour, thickness, filled, layer, .. }: &Stroke) -> String {
    let parts = [
        colour.map(|[red, green, blue]| format!(", colour: \"#{red:02x}{green:02x}{blue:02x}\"")),
        thickness.map(|thickness| format!(", thickness: {thickness}")),
        filled.then(|| ", filled: true".into()),
        (layer != 0).then(|| format!(", layer: {layer}")),
    ];
    parts.into_iter().flatten().collect()
}

fn timing_text(&Keyframe { hold, easing, .. }: &Keyframe) -> String {
    let easing = EASINGS[1..].iter().find(|entry| entry.1 == easing);
    let parts = [
        (hold != 0.0).then(|| format!("hold: {hold}, ")),
        easing.map(|(name, _)| format!("easing: {name}, ")),
    ];
    parts.into_iter().flatten().collect()
}

fn spins_text(frame: &Keyframe, actor: usize) -> String {
    let own = frame.spins.iter().filter(|spin| spin.actor == actor);
    let each: Vec<_> =
        own.map(|spin| format!("(segment: {}, turns: {})", spin.segment, spin.turns)).collect();
    if each.is_empty() { String::new() } else { format!(", spins: [{}]", each.join(", ")) }
}

pub(super) fn parse<'a>(
    root: &Node<'a>,
    entries: Vec<(String, Node<'a>)>,
) -> Result<Animation, Error> {
    let [_, tempo, floor, figures, frames] =
        fields(entries, ["version", "tempo", "floor", "figures", "frames"])?;
    let figure_nodes = list(&need(root, figures, "figures")?, "figures", Animation::MAX_ACTORS)?;
    let (mut actors, mut segment_nodes) = (Vec::new(), Vec::new());
    for figure in &figure_nodes {
        let [segments] = fields(figure.entries()?, ["segments"])?;
        let nodes = list(&need(figure, segments, "segments")?, "segments", Figure::MAX_SEGMENTS)?;
        let mut actor = Actor::new(Vec::new());
        (actor.segments, actor.strokes) = nodes.iter().map(stroked).collect::<Result<_, _>>()?;
        actors.push(actor);
        segment_nodes.push(nodes);
    }
    let frame_list = need(root, frames, "frames")?;
    let frame_nodes = list(&frame_list, "frames", Animation::MAX_FRAMES)?;
    let segments = segment_nodes.iter().map(Vec::len).sum::<usize>();
    list_fits(
        &frame_list,
        "frames of so many segments",
        frame_nodes.len(),
        Animation::MAX_ANGLES / segments,
    )?;
    let frames = frame_nodes.iter().map(frame).collect::<Result<Vec<_>, _>>()?;
    let (keyframes, pose_nodes): (Vec<_>, Vec<_>) = frames.into_iter().unzip();

    let level = floor.as_ref().map(number).transpose()?;
    Animation::new(actors, keyframes, fields::tempo(tempo)?, level).map_err(|error| {
        let node = match (error.frame, error.actor, error.segment) {
            (Some(frame), Some(actor), _) => pose_nodes[frame][actor],
            (Some(frame), ..) => frame_nodes[frame],
            (_, Some(actor), Some(segment)) => segment_nodes[actor][segment],
            _ if error.reason.contains("floor") => floor.unwrap_or(*root),
            _ => tempo.unwrap_or(*root),
        };
        node.blame(Error::input(error))
    })
}

fn list<'a>(node: &Node<'a>, what: &str, most: usize) -> Result<Vec<Node<'a>>, Error> {
    let items = node.items()?;
    list_fits(node, what, items.len(), most).map(|()| items)
}

fn list_fits(node: &Node<'_>, what: &str, count: usize, most: usize) -> Result<(), Error> {
    if (1..=most).contains(&count) {
        return Ok(());
    }
    Err(node.blame(Error::input(format!("expected from 1 to {most} {what}, but got {count}"))))
}

fn stroked(node: &Node<'_>) -> Result<(Segment, Stroke), Error> {
    let keys = ["parent", "length", "name", "colour", "color", "thickness", "filled", "layer"];
    let [parent, length, name, colour, color, thickness, filled, layer] =
        fields(node.entries()?, keys)?;
    let mut stroke = Stroke::default();
    stroke.colour = colour.or(color).as_ref().map(channels).transpose()?;
    stroke.thickness = thickness.as_ref().map(number).transpose()?;
    stroke.filled = filled.map_or(Ok(false), |filled| filled.parse())?;
    stroke.layer = layer.map_or(Ok(0), |layer| whole(&layer, "layer", -100_000, 100_000))?;
    Ok((segment(node, [parent, length, name])?, stroke))
}

fn channels(node: &Node<'_>) -> Result<[u8; 3], Error> {
    let word = node.word()?;
    let wrong = || Error::input(format!("expected a colour such as \"#d94f30\", but got {word}"));
    let Colour(digits) = Colour::from_text(word.trim()).ok_or_else(|| node.blame(wrong()))?;
    let [_, channels @ ..] = digits.to_be_bytes();
    Ok(channels)
}

/// A frame, and where each of its poses is.
fn frame<'a>(node: &Node<'a>) -> Result<(Keyframe, Vec<Node<'a>>), Error> {
    let [hold, easing, poses] = fields(node.entries()?, ["hold", "easing", "poses"])?;
    let mut frame = Keyframe::default();
    frame.hold = hold.as_ref().map_or(Ok(0.0), number)?;
    frame.easing = easing.as_ref().map_or(Ok(Easing::Smooth), easing_of)?;
    let nodes = list(&need(node, poses, "poses")?, "poses", Animation::MAX_ACTORS)?;
    for (actor, node) in nodes.iter().enumerate() {
        let [shift, angles, spins] = fields(node.entries()?, ["shift", "angles", "spins"])?;
        frame.poses.push(pose(node, [shift, angles])?.into());
        for spin in spins.map_or(Ok(Vec::new()), |spins| spins.items())? {
            let [segment, turns] = fields(spin.entries()?, ["segment", "turns"])?;
            let last = Figure::MAX_SEGMENTS as i32 - 1;
            let segment = whole(&need(&spin, segment, "segment")?, "segment", 0, last)?;
            let turns = whole(&need(&spin, turns, "turns")?, "turns", -99, 99)?;
            frame.spins.push(Spin::new(actor, segment as usize, turns as i8));
        }
    }
    Ok((frame, nodes))
}

fn easing_of(node: &Node<'_>) -> Result<Easing, Error> {
    let word = node.word()?;
    let found = EASINGS.iter().find(|entry| entry.0.eq_ignore_ascii_case(word.trim()));
    found.map(|entry| entry.1).ok_or_else(|| {
        let names = EASINGS.map(|entry| entry.0).join(", ");
        node.blame(Error::input(format!("easing: expected one of {names}, but got {word}")))
    })
}
