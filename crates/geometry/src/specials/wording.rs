//! Actions and triggers in a mapper's words.

use wadscope_wad::{Face, PlaneKind};

use super::{
    Afterwards, Arrival, Destination, Duration, Firing, Floor3dAction, LightAction, LightCycle, LightGoal, LineAction,
    Pace, PlaneAction, PolyobjectAction, PolyobjectMove, Stop, Triggers, Way,
};

/// At most two decimals.
fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn planes(kinds: &[PlaneKind]) -> &'static str {
    if let [kind] = kinds { kind.name() } else { "floor and ceiling" }
}

fn within(duration: Duration) -> String {
    match duration {
        Duration::Tics(0) => String::new(),
        Duration::Tics(tics) => format!(" in {tics} tics"),
        Duration::Speed(_) => " gradually".into(),
    }
}

fn fade(what: &str, alpha: f64, is_relative: bool, duration: Duration) -> String {
    format!("the alpha of {what} goes {} {}{}", if is_relative { "by" } else { "to" }, number(alpha), within(duration))
}

impl Triggers {
    /// Such as "When used or shot, once". `None` if the line has no activation.
    pub(crate) fn describe(self) -> Option<String> {
        if self.at_start {
            return Some("As the map starts".into());
        }
        let ways = [
            (self.crossing, "crossed"),
            (self.is_used(), "used"),
            (self.bump, "bumped into"),
            (self.shot || self.shot_across, "shot"),
            (self.monsters, "set off by a monster"),
        ];
        let ways: Vec<_> = ways.into_iter().filter(|(is_set, _)| *is_set).map(|(_, way)| way).collect();
        let times = if self.repeats { "each time" } else { "once" };
        (!ways.is_empty()).then(|| format!("When {}, {times}", ways.join(" or ")))
    }
}

impl Firing {
    pub(crate) fn describe(self) -> String {
        match self {
            Self::AtStart => "As the map starts".into(),
            Self::Continuous => "On each tic that it is triggered".into(),
            Self::Once => "When first triggered".into(),
            Self::OnEntry => "Each time that a player enters a trigger sector".into(),
            Self::OnEntryAndExit => "Each time that a player enters or leaves a trigger sector".into(),
            Self::AfterCalls { calls, .. } => format!("When triggered {calls} times"),
            Self::OnCondition => "When triggered, if its condition holds".into(),
        }
    }
}

impl LineAction {
    /// A clause, such as "the floor moves up by 24 at speed 1".
    pub(crate) fn describe(&self) -> String {
        match *self {
            Self::Move(_, ref actions) => actions.iter().map(PlaneAction::describe).collect::<Vec<_>>().join("; "),
            Self::Stop(_, kinds, Stop::Pause) => format!("a {} that moves without end pauses", planes(kinds)),
            Self::Stop(_, kinds, Stop::ForGood) => format!("a moving {} stops", planes(kinds)),
            Self::Link(_, link) => format!("sectors are linked to a control sector's {}", link.plane.name()),
            Self::CopyFlats(_, kinds, _) => format!("the {} takes another sector's flat", planes(kinds)),
            Self::CopyTextures(tag, _) => format!("the lines with tag {tag} take this line's textures"),
            Self::Light(_, light) => light.describe(),
            Self::Colormap { tics, .. } => format!("the colormap changes{}", within(Duration::Tics(tics))),
            Self::Polyobject(number, action) => action.describe(&format!("polyobject {number}")),
            Self::Floor3d { action: Floor3dAction::Show(true), .. } => "a 3D floor appears".into(),
            Self::Floor3d { action: Floor3dAction::Show(false), .. } => "a 3D floor vanishes".into(),
            Self::Floor3d { action: Floor3dAction::Fade { alpha, is_relative, duration, .. }, .. } => {
                fade("a 3D floor", alpha, is_relative, duration)
            }
            Self::BlinkFloors3d { shown, hidden, .. } => {
                format!("3D floors show for {shown} tics and vanish for {hidden}, again and again")
            }
            Self::Teleport(teleport) => format!("the player is teleported {}", teleport.to.describe()),
            Self::Execute(_) => "the executors in its front sector run".into(),
            Self::CallTriggers([first, last]) if first == last => format!("the triggers with tag {first} run"),
            Self::CallTriggers([first, last]) => format!("the triggers with a tag from {first} to {last} run"),
            Self::CallHook => "a Lua hook runs".into(),
            Self::Exit => "the map ends".into(),
        }
    }
}

impl Arrival {
    fn describe(self) -> String {
        match self {
            Self::Thing { id: 0, sector_tag } => format!("to the destination in a sector with tag {sector_tag}"),
            Self::Thing { id, .. } => format!("to the thing with id {id}"),
            Self::Line { id, .. } => format!("to the line with tag {id}"),
            Self::Offset(offset) => format!("by ({}, {}, {})", offset.x, offset.y, offset.z),
        }
    }
}

impl PlaneAction {
    pub(crate) fn describe(&self) -> String {
        let is_pillar = matches!(self.destination, Destination::ClosePillar | Destination::OpenPillar { .. });
        let subject = match self.is_elevator || is_pillar {
            true => "the floor and the ceiling move".into(),
            false => format!("the {} moves", self.plane.name()),
        };
        match self.pace {
            Pace::Waggle { .. } => return format!("{subject} up and down by {}, in waves", number(self.offset)),
            Pace::Weighted => return format!("{subject} while a player stands on their 3D floor"),
            _ => {}
        }
        let delay = if self.delay > 0 { format!("after {} tics, ", self.delay) } else { String::new() };
        let speed = match self.speed.is_finite() && self.destination != Destination::Toggle {
            true => format!("at speed {}", number(self.speed)),
            false => "at once".into(),
        };
        let afterwards = match (self.afterwards, self.wait) {
            (Afterwards::Stay, _) => String::new(),
            (Afterwards::Return, 0) => ", and back".into(),
            (Afterwards::Return, wait) => format!(", and back after {wait} tics"),
            (Afterwards::Cycle, _) => ", again and again".into(),
        };
        let flat = if self.new_flat.is_some() { ", with a new flat" } else { "" };
        format!("{delay}{subject} {} {speed}{afterwards}{flat}", self.describe_way())
    }

    fn describe_way(&self) -> String {
        let up_or_down = |sign: f64| if sign > 0.0 { "up" } else { "down" };
        let way = if self.direction == 0.0 { String::new() } else { format!("{} ", up_or_down(self.direction)) };
        let distance = number(self.offset.abs());
        let to = |which: &str, kind: PlaneKind| match self.offset {
            0.0 => format!("{way}to {which} {}", kind.name()),
            ..0.0 => format!("{way}to {distance} below {which} {}", kind.name()),
            _ => format!("{way}to {distance} above {which} {}", kind.name()),
        };
        match self.destination {
            Destination::Lowest(kind) => to("the lowest neighbouring", kind),
            Destination::Highest(kind) => to("the highest neighbouring", kind),
            Destination::HighestOtherFloor => to("the highest neighbouring", PlaneKind::Floor),
            Destination::Next(kind) => to("the next", kind),
            Destination::Own(kind) => to("the sector's own", kind),
            Destination::OfLine(Face::Front, kind) => to("the front sector's", kind),
            Destination::OfLine(Face::Back, kind) => to("the back sector's", kind),
            Destination::Here => format!("{} by {distance}", up_or_down(self.offset)),
            Destination::Absolute => format!("to height {}", number(self.offset)),
            Destination::ShortestTexture => format!("{way}by its shortest texture"),
            Destination::Stairs(_) => format!("{way}as stairs of {distance}"),
            Destination::Donut => "as a donut, with its ring, to the floor outside".into(),
            Destination::Perpetual => "between the lowest and the highest neighbouring floor".into(),
            Destination::Toggle => "to the ceiling, or back from it,".into(),
            Destination::ClosePillar => "together".into(),
            Destination::OpenPillar { .. } => "apart".into(),
            Destination::BetweenLineSectors => "between the heights of the front and the back sector".into(),
            Destination::BetweenNextFloors => "between the next floors above and below".into(),
            Destination::BetweenFloorAndHighestCeiling => "between the highest ceiling and the floor".into(),
            Destination::BetweenCeilings => "between the lowest and the highest neighbouring ceiling".into(),
        }
    }
}

impl LightAction {
    fn describe(self) -> String {
        match self {
            Self::Fade(goal, duration) => {
                let goal = match goal {
                    LightGoal::Of(level) => format!("to {level}"),
                    LightGoal::Plus(amount @ 0..) => format!("up by {amount}"),
                    LightGoal::Plus(amount) => format!("down by {}", amount.unsigned_abs()),
                    LightGoal::BrightestNeighbour => "to that of the brightest neighbour".into(),
                    LightGoal::DarkestAround => "to that of the darkest neighbour".into(),
                    LightGoal::OfLine => "to that of the front sector".into(),
                };
                format!("the light goes {goal}{}", within(duration))
            }
            Self::Cycle(LightCycle::Glow { levels: [bright, dark], .. }) => {
                format!("the light glows between {dark} and {bright}")
            }
            Self::Cycle(LightCycle::Flicker { levels: [bright, dark] }) => {
                format!("the light flickers between {dark} and {bright}")
            }
            Self::Cycle(LightCycle::Strobe { .. }) => "the light starts to blink".into(),
            Self::Cycle(LightCycle::Srb2(..)) => "a light effect starts".into(),
            Self::Stop => "the light's effect stops".into(),
        }
    }
}

impl PolyobjectAction {
    fn describe(self, subject: &str) -> String {
        match self {
            Self::Move(PolyobjectMove { way, speed, wait, .. }) => {
                let sense = |degrees: f64| if degrees * speed.signum() > 0.0 { "left" } else { "right" };
                let way = match way {
                    Way::Slide(by) => format!("slides by ({}, {})", number(by.x), number(by.y)),
                    Way::Turn(degrees) if degrees.is_infinite() => format!("turns {} without end", sense(degrees)),
                    Way::Turn(degrees) => format!("turns {} by {}°", sense(degrees), number(degrees.abs())),
                    Way::ToPoint(point) => format!("slides to ({}, {})", point.x, point.y),
                    Way::ToThing(id) => format!("slides to the thing with id {id}"),
                };
                let back = wait.map_or(String::new(), |wait| format!(", and back after {wait} tics"));
                format!("{subject} {way} at speed {}{back}", number(speed.abs()))
            }
            Self::Stop => format!("{subject} stops"),
            Self::FollowHeights { .. } => format!("{subject} moves as the heights of the front sector change"),
            Self::Follow(route) => format!("{subject} follows the waypoints of sequence {}", route.sequence),
            Self::Show { shown: Some(true), .. } => format!("{subject} appears"),
            Self::Show { shown: Some(false), .. } => format!("{subject} vanishes"),
            Self::Show { solid: Some(false), .. } => format!("{subject} becomes intangible"),
            Self::Show { .. } => format!("{subject} becomes solid"),
            Self::Fade { alpha, is_relative, duration } => fade(subject, alpha, is_relative, duration),
        }
    }
}
