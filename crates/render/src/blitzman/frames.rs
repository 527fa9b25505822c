//! A figure in the poses of its frames.

use skeleton_tree::Dancer;

/// Shows a dancer in another frame's pose, if that frame is in use.
pub fn in_frame(dancer: &Dancer<'_>, frame: usize, show: impl FnOnce(&Dancer<'_>)) {
    if let (Some(pose), Some(joints)) = (dancer.figure.frame(frame), dancer.figure.joints(frame)) {
        let mut posed = *dancer;
        (posed.joints, posed.shift) = (&joints, pose.shift);
        show(&posed);
    }
}
