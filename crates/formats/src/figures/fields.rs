//! What both versions of our own format are written and read with.

use std::fmt::Write;

use skeleton_tree::{Figure, Pose, Segment};
use stage::Error;

use crate::notation::{Node, quote};

const USUAL_TEMPO: f32 = 120.0;

/// Rust prints the shortest digits that read back as the same number.
pub(super) fn pose_text(Pose { angles, shift: [x, y], .. }: &Pose) -> String {
    let mut text = format!("shift: ({x}, {y}), angles: [");
    for (index, angle) in angles.iter().enumerate() {
        let _ = write!(text, "{}{angle}", if index == 0 { "" } else { ", " });
    }
    text + "]"
}

pub(super) fn segment_text(Segment { parent, length, name, .. }: &Segment) -> String {
    let parent = parent.map(|parent| format!("parent: {parent}, ")).unwrap_or_default();
    format!("{parent}length: {length}, name: {}", quote(name))
}

pub(super) fn segment<'a>(
    node: &Node<'a>,
    [parent, length, name]: [Option<Node<'a>>; 3],
) -> Result<Segment, Error> {
    let parent = parent
        .map(|parent| whole(&parent, "parent", 0, Figure::MAX_SEGMENTS as i32))
        .transpose()?;
    let name = name.map(|name| name.word()).transpose()?.unwrap_or_default();
    Ok(Segment::new(parent.map(|it| it as usize), number(&need(node, length, "length")?)?, name))
}

pub(super) fn pose<'a>(
    node: &Node<'a>,
    [shift, angles]: [Option<Node<'a>>; 2],
) -> Result<Pose, Error> {
    let shift: (f32, f32) = shift.map_or(Ok((0.0, 0.0)), |shift| shift.parse())?;
    Ok(Pose::new(need(node, angles, "angles")?.numbers()?, shift.into()))
}

pub(super) fn tempo(node: Option<Node<'_>>) -> Result<f32, Error> {
    node.as_ref().map_or(Ok(USUAL_TEMPO), number)
}

/// The value of each key, in any letter case. Any other key is an error.
pub(super) fn fields<'a, const N: usize>(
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

pub(super) fn need<'a>(
    within: &Node<'a>,
    value: Option<Node<'a>>,
    key: &str,
) -> Result<Node<'a>, Error> {
    value.ok_or_else(|| within.blame(Error::input(format!("{key} is missing"))))
}

pub(super) fn number(node: &Node<'_>) -> Result<f32, Error> {
    let word = node.word()?;
    word.parse().map_err(|_| node.blame(Error::input(format!("expected a number, but got {word}"))))
}

pub(super) fn whole(node: &Node<'_>, key: &str, least: i32, most: i32) -> Result<i32, Error> {
    let value = number(node)?;
    if value.fract() == 0.0 && (least as f32..=most as f32).contains(&value) {
        return Ok(value as i32);
    }
    let cause = format!("{key}: expected a whole number from {least} to {most}, but got {value}");
    Err(node.blame(Error::input(cause)))
}
