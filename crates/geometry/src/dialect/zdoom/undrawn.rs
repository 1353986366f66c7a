//! What ZDoom shows and wadscope does not.

use crate::{
    model::rules::Feature,
    specials::zdoom::{self, thing},
};

pub(in crate::dialect) const UNDRAWN: &[Feature] = &[
    Feature {
        name: "portals",
        specials: &[
            zdoom::SECTOR_SET_PORTAL,
            zdoom::LINE_SET_PORTAL_TARGET,
            zdoom::LINE_SET_PORTAL,
            zdoom::LINE_QUICK_PORTAL,
        ],
        things: thing::STACKED_SECTORS,
        ..Feature::NONE
    },
    Feature { name: "mirrors", specials: &[zdoom::LINE_MIRROR], ..Feature::NONE },
    Feature { name: "horizon lines (the sky shows instead)", specials: &[zdoom::LINE_HORIZON], ..Feature::NONE },
    Feature { name: "skyboxes", things: thing::SKYBOXES, ..Feature::NONE },
    Feature { name: "skies set on single planes", fields: &["skyfloor", "skyceiling"], ..Feature::NONE },
    Feature { name: "colorization", fields: &["colorization_"], ..Feature::NONE },
    Feature { name: "fog of a set density", fields: &["fogdensity"], ..Feature::NONE },
    Feature {
        name: "Eternity's skewed textures",
        fields: &["skew_top_type", "skew_middle_type", "skew_bottom_type"],
        ..Feature::NONE
    },
];

pub(in crate::dialect) const UNREAD_LUMPS: &[(&str, &str)] = &[("GLDEFS", "lights, skyboxes and shaders")];
