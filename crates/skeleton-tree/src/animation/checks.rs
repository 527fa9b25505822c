//! Making an animation from parts that may be wrong.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::parts::{Actor, Keyframe};
use super::whole::Animation;
use crate::FigureError;
use crate::figure::{check_number, check_pose, check_segments};

impl Animation {
    /// An animation from its figures, its frames, its beats a minute (from 30 to 1,800) and the y
    /// of its floor, which is otherwise at the lowest point of any frame.
    pub fn new(
        actors: Vec<Actor>,
        frames: Vec<Keyframe>,
        tempo: f32,
        floor: Option<f32>,
    ) -> Result<Self, FigureError> {
        let whole = |reason| FigureError::new(None, None, reason);
        check_count("figures", actors.len(), Self::MAX_ACTORS).map_err(whole)?;
        for (index, actor) in actors.iter().enumerate() {
            check_actor(actor).map_err(|error| FigureError { actor: Some(index), ..error })?;
        }
        check_count("frames", frames.len(), Self::MAX_FRAMES).map_err(whole)?;
        for (index, frame) in frames.iter().enumerate() {
            check_frame(frame, index, &actors)?;
        }
        if !Self::TEMPOS.contains(&tempo) {
            let (slowest, fastest) = Self::TEMPOS.into_inner();
            let reason = format!("the tempo is {tempo}, but must be from {slowest} to {fastest}");
            return Err(whole(reason));
        }
        floor.map_or(Ok(()), |floor| check_number("floor", floor)).map_err(whole)?;

        let (actors, frames) =
            (actors.into(), Arc::new(frames.into_iter().map(Arc::new).collect()));
        let mut new = Self { actors, frames, tempo, floor: 0.0, is_floor_chosen: false, gaps: 0 };
        if !new.has_room_for(0, 0) {
            let (frames, segments, most) =
                (new.frames.len(), new.segment_count(), Self::MAX_ANGLES);
            let reason = format!("{frames} frames of {segments} segments are over {most} angles");
            return Err(whole(reason));
        }
        let natural = new.natural_floor();
        new.floor = floor.unwrap_or(natural);
        new.is_floor_chosen = new.floor != natural;
        Ok(new)
    }
}

fn check_count(what: &str, count: usize, most: usize) -> Result<(), String> {
    if (1..=most).contains(&count) {
        return Ok(());
    }
    Err(format!("an animation must have from 1 to {most} {what}"))
}

fn check_actor(Actor { segments, strokes }: &Actor) -> Result<(), FigureError> {
    check_segments(segments)?;
    if strokes.len() != segments.len() {
        let reason = format!("there are {} strokes for {} segments", strokes.len(), segments.len());
        return Err(FigureError::new(None, None, reason));
    }
    for (index, stroke) in strokes.iter().enumerate() {
        if let Some(wrong) = stroke.thickness.filter(|it| !Animation::THICKNESSES.contains(it)) {
            let most = Animation::THICKNESSES.into_inner().1;
            let reason = format!("the thickness is {wrong}, but must be from 0 to {most}");
            return Err(FigureError::new(Some(index), None, reason));
        }
    }
    Ok(())
}

fn check_frame(frame: &Keyframe, index: usize, actors: &[Actor]) -> Result<(), FigureError> {
    let error = |reason| Err(FigureError::new(None, Some(index), reason));
    if frame.poses.len() != actors.len() {
        return error(format!(
            "there are {} poses for {} figures",
            frame.poses.len(),
            actors.len()
        ));
    }
    for (actor, pose) in frame.poses.iter().enumerate() {
        let checked = check_pose(pose, index, actors[actor].segments.len());
        checked.map_err(|error| FigureError { actor: Some(actor), ..error })?;
    }
    let (hold, longest) = (frame.hold, Keyframe::LONGEST_HOLD);
    if !(0.0..=longest).contains(&hold) {
        return error(format!("the hold is {hold}, but must be from 0 to {longest}"));
    }
    let count_of = |actor: usize| actors.get(actor).map_or(0, |actor| actor.segments.len());
    match frame.spins.iter().find(|spin| spin.segment >= count_of(spin.actor)) {
        Some(spin) => error(format!("there is no segment {} to spin", spin.segment)),
        None => Ok(()),
    }
}
