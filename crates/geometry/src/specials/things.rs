//! The games' own kinds of thing, by editor number.

use super::{portals, risen3d, srb2, tables};

pub(crate) const PLAYER_1_START: i32 = 1;
pub(crate) const PLAYER_2_START: i32 = 2;
pub(crate) const PLAYER_3_START: i32 = 3;
pub(crate) const PLAYER_4_START: i32 = 4;
pub(crate) const DEATHMATCH_START: i32 = 11;
const TELEPORT_DESTINATION: i32 = 14;
const BOSS_BRAIN: i32 = 88;
const WINGS_OF_WRATH: i32 = 83;
/// ZDoom's and Hexen's starts for players 5 to 8.
const MORE_STARTS: &[i32] = &[4001, 4002, 4003, 4004, 9100, 9101, 9102, 9103];
const ZDOOM_DESTINATIONS: &[i32] = &[TELEPORT_DESTINATION, 9043, 9044];
const ZDOOM_MAP_SPOTS: &[i32] = &[9001, 9013];
/// Security, moving, aiming and orthographic cameras, the points of their paths, and the viewpoints of skyboxes.
const ZDOOM_CAMERAS: &[i32] = &[9025, 9072, 9073, 9084, 9070, 9080, 9083, 5006];
const SRB2_LAST_START: i32 = 35;
/// Teleport destinations, the waypoints of zoom tubes and ropes, star posts and NiGHTS axes.
const SRB2_LANDINGS: &[i32] = &[srb2::thing::TELEPORT_DESTINATION, srb2::thing::WAYPOINT, 502, 1700];
const SRB2_CAMERAS: &[i32] = &[752, srb2::thing::SKYBOX_VIEWPOINT];

/// What a thing means for where a player can go or look.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ThingRole {
    Start,
    TeleportDestination,
    /// A script may put a player here.
    MapSpot,
    /// Something that wadscope does not follow brings a player here.
    Landing,
    Camera,
    Wings,
    EndsMap,
}

const USUAL_SPEED: f64 = 8.0;

/// A thing that others cannot pass through. Like the games, this takes it to be square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Solid {
    pub(crate) radius: f64,
    pub(crate) is_monster: bool,
    /// How far a monster goes in one step.
    pub(crate) speed: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThingTable {
    Doom,
    Heretic,
    Hexen,
    Srb2,
}

/// What the checks need to know of one of a game's own things.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StockThing {
    pub(crate) works_in_void: bool,
    pub(crate) solid: Option<Solid>,
}

impl ThingTable {
    pub(crate) fn get(self, editor_number: i32) -> Option<StockThing> {
        let own = match self {
            Self::Doom => tables::doom_things(),
            Self::Heretic => tables::heretic_things(),
            Self::Hexen => tables::hexen_things(),
            Self::Srb2 => tables::srb2_things(),
        };
        let from_a_port = || match self {
            // Risen3D's markers count in every game.
            _ if risen3d::thing::MARKERS.contains(&editor_number) => tables::doom_things().get(&editor_number),
            Self::Srb2 => None,
            _ => tables::zdoom_things().get(&editor_number),
        };
        let &[_class, _kind, flags, _name] = own.get(&editor_number).or_else(from_a_port)?.as_slice() else {
            return None;
        };
        Some(StockThing {
            works_in_void: flags.contains("anywhere"),
            solid: flags.split(',').find_map(|flag| {
                let (kind, radius) =
                    flag.split_once('=').filter(|(kind, _)| matches!(*kind, "monster" | "obstacle"))?;
                let speed = flags.split(',').find_map(|flag| flag.strip_prefix("speed=")?.parse().ok());
                Some(Solid {
                    radius: radius.parse().ok()?,
                    is_monster: kind == "monster",
                    speed: speed.unwrap_or(USUAL_SPEED),
                })
            }),
        })
    }

    pub(crate) fn role(self, number: i32) -> Option<ThingRole> {
        Some(match (self, number) {
            (Self::Srb2, PLAYER_1_START..=SRB2_LAST_START) => ThingRole::Start,
            (Self::Srb2, _) if SRB2_LANDINGS.contains(&number) => ThingRole::Landing,
            (Self::Srb2, _) if SRB2_CAMERAS.contains(&number) => ThingRole::Camera,
            (Self::Srb2, _) => return None,
            (_, PLAYER_1_START..=PLAYER_4_START | DEATHMATCH_START) => ThingRole::Start,
            (Self::Doom, BOSS_BRAIN) => ThingRole::EndsMap,
            (Self::Heretic | Self::Hexen, WINGS_OF_WRATH) => ThingRole::Wings,
            _ if MORE_STARTS.contains(&number) => ThingRole::Start,
            _ if ZDOOM_DESTINATIONS.contains(&number) => ThingRole::TeleportDestination,
            _ if ZDOOM_MAP_SPOTS.contains(&number) => ThingRole::MapSpot,
            (_, portals::thing::UPPER_STACK | portals::thing::LOWER_STACK) => ThingRole::Landing,
            _ if ZDOOM_CAMERAS.contains(&number) => ThingRole::Camera,
            _ => return None,
        })
    }
}
