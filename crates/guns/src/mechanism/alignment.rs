//! How a magazine in the hand lies against a well.

use parapet_core::math::Pose;

use crate::{
    data::{GunDefinition, HandsTuning},
    state::gun::Gun,
};

/// How a magazine, where the hand would have it, lies against a well.
pub struct WellAlignment {
    pub depth: f32,
    /// Metres from the spline.
    pub off_line: f32,
    pub angle: f32,
}

impl WellAlignment {
    pub fn new(magazine: Pose, gun: &Gun, design: &GunDefinition) -> Self {
        let local = magazine.within(gun.steady);
        let depth = design.well.depth_of(local.pos);
        let on_line = design.well.at(depth);
        let gap = local.pos - on_line.pos;
        Self {
            depth,
            off_line: gap.reject_from_normalized(on_line.up()).length(),
            angle: local.rot.angle_between(on_line.rot),
        }
    }

    /// A quick hand may have crossed the whole mouth since `earlier`.
    pub fn is_at_mouth(
        &self,
        earlier: &Self,
        design: &GunDefinition,
        tuning: &HandsTuning,
    ) -> bool {
        let is_shallow = |alignment: &Self| alignment.depth < design.well.length / 2.0;
        let has_crossed = is_shallow(earlier) && earlier.off_line < tuning.well.escape_radius.0;
        self.depth >= -tuning.well.approach.0
            && (is_shallow(self) || has_crossed)
            && self.off_line < tuning.well.capture_radius.0
    }
}
