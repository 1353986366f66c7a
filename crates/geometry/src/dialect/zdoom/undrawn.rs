//! What ZDoom shows and wadscope does not.

use crate::{model::rules::Feature, specials::zdoom};

pub(in crate::dialect) const UNDRAWN: &[Feature] = &[
    Feature {
        name: "portals that are led elsewhere in play",
        specials: &[zdoom::LINE_SET_PORTAL_TARGET],
        ..Feature::NONE
    },
    Feature { name: "colorization", fields: &["colorization_"], ..Feature::NONE },
    Feature { name: "fog of a set density", fields: &["fogdensity"], ..Feature::NONE },
    Feature {
        name: "Eternity's skewed textures",
        fields: &["skew_top_type", "skew_middle_type", "skew_bottom_type"],
        ..Feature::NONE
    },
];
