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
    Feature { name: "wall light transfers", specials: &[zdoom::TRANSFER_WALL_LIGHT], ..Feature::NONE },
    Feature {
        name: "colours, glows and skies set on single planes and walls",
        fields: &["color_", "coloradd_", "floorglow", "ceilingglow", "skyfloor", "skyceiling"],
        ..Feature::NONE
    },
    Feature { name: "skewed wall textures", fields: &["skew_"], ..Feature::NONE },
    Feature { name: "scrolling set by UDMF fields", fields: &["xscroll", "yscroll"], ..Feature::NONE },
];

pub(in crate::dialect) const UNREAD_LUMPS: &[(&str, &str)] = &[("GLDEFS", "lights, skyboxes and shaders")];
