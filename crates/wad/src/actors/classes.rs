//! From an editor number or a name to one of ZDoom's classes, through replacements, parents and spawners.

use super::{
    ActorDef, ActorFlags, Actors, Place, body::Body, dehacked::PatchedThing, lineage::Lineage, script::Class,
    stock::StockClass,
};
use crate::{Game, Name, limits};

/// The class that all others descend from.
const ROOT: &str = "Actor";
/// How many of the classes that a spawner names are tried, and through how many spawners in a row.
const MOST_SPAWNED: usize = 4;
const MOST_SPAWNERS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum ClassRef<'a> {
    Project(&'a Class),
    Patched(&'a PatchedThing),
    Stock(&'static StockClass),
}

impl<'a> ClassRef<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Project(class) => &class.heading.name,
            Self::Patched(thing) => &thing.class,
            Self::Stock(class) => class.name,
        }
    }

    fn is(self, other: Self) -> bool {
        matches!((self, other), (Self::Project(a), Self::Project(b)) if std::ptr::eq(a, b))
    }
}

impl Actors {
    fn built_in(&self, name: &Name) -> Option<ClassRef<'_>> {
        self.project.patched.get(name).map(ClassRef::Patched).or_else(|| StockClass::named(name).map(ClassRef::Stock))
    }

    pub(super) fn find(&self, name: &Name) -> Option<ClassRef<'_>> {
        self.project.classes.named(name).map(ClassRef::Project).or_else(|| self.built_in(name))
    }

    pub(super) fn stock_class(&self, name: &str) -> Option<ActorDef> {
        match self.game {
            Game::Srb2 => self.objects.by_class(name),
            _ => self.built_in(&Name::new(name)).map(|class| self.spawn(class)),
        }
    }

    /// DeHackEd is applied last, and DECORATE after MAPINFO.
    pub(super) fn project_class_by_number(&self, number: i32) -> Option<ActorDef> {
        let project = &self.project;
        let patched = project.patch.class_numbered(number).and_then(|name| self.built_in(&name));
        if let Some(class) = patched.or_else(|| project.classes.numbered(number).map(ClassRef::Project)) {
            return Some(self.spawn(class));
        }
        let name = project.class_names.get(&number)?;
        // `none` takes a number away, and a name with `$` is one of the engine's own uses for a thing.
        let is_class = !name.eq_ignore_ascii_case("none") && !name.starts_with('$');
        Some(self.by_class(name).filter(|_| is_class).unwrap_or_else(|| ActorDef {
            class: name.clone(),
            flaw: is_class.then(|| format!("MAPINFO gives the number {number} to {name}, which nothing defines")),
            ..ActorDef::unplaced()
        }))
    }

    pub(super) fn spawn(&self, class: ClassRef) -> ActorDef {
        self.spawn_by(class, &mut Vec::new())
    }

    /// `spawners` are those that led to it. One that replaces a class may spawn that very class.
    fn spawn_by<'a>(&'a self, asked: ClassRef<'a>, spawners: &mut Vec<ClassRef<'a>>) -> ActorDef {
        let mut chain = vec![asked];
        while let Some(next) = self.project.classes.replacement_of(&Name::new(chain[chain.len() - 1].name())) {
            let next = ClassRef::Project(next);
            if chain.len() > limits::ANCESTORS || chain.iter().chain(&*spawners).any(|class| class.is(next)) {
                break;
            }
            chain.push(next);
        }
        let class = chain[chain.len() - 1];
        let (mut actor, spawned) = self.definition(class);
        if !actor.has_sprite() && spawners.len() < MOST_SPAWNERS {
            spawners.push(class);
            let candidates = spawned.iter().filter_map(|name| self.find(name)).take(MOST_SPAWNED);
            let lasts = |other: &ActorDef| other.has_sprite() && !other.animation.vanishes();
            if let Some(other) = candidates.map(|other| self.spawn_by(other, spawners)).find(lasts) {
                let hangs = actor.flags & ActorFlags::SPAWNCEILING;
                let spawns = other.spawns.clone().or(Some(other.class.clone()));
                actor = ActorDef { spawns, flags: other.flags | hangs, ..other };
            }
            spawners.pop();
        }
        ActorDef {
            class: class.name().into(),
            defined_at: self.place_of(class),
            replaces: (chain.len() > 1).then(|| asked.name().into()),
            ..actor
        }
    }

    fn place_of(&self, class: ClassRef) -> Option<Place> {
        match class {
            ClassRef::Project(class) => Some(self.project.classes.place_of(class)),
            ClassRef::Patched(thing) => Some(thing.place.clone()),
            ClassRef::Stock(_) => None,
        }
    }

    fn body<'a>(&self, class: ClassRef<'a>) -> &'a Body {
        match class {
            ClassRef::Project(class) => self.project.classes.body(class),
            ClassRef::Patched(thing) => &thing.body,
            ClassRef::Stock(class) => class.body(),
        }
    }

    /// The error is the name of a parent that nothing defines.
    fn parent<'a>(&'a self, class: ClassRef<'a>) -> Result<Option<ClassRef<'a>>, &'a str> {
        let name = match class {
            ClassRef::Project(class) => class.heading.parent.as_deref(),
            _ => StockClass::named(&Name::new(class.name())).map(|class| class.parent),
        };
        let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(ROOT)) else { return Ok(None) };
        let key = Name::new(name);
        // A project may use the name of a built-in class for one of its own, even for a child of that class.
        let own = self.find(&key).filter(|parent| matches!(class, ClassRef::Project(_)) && !parent.is(class));
        own.or_else(|| self.built_in(&key)).map(Some).ok_or(name)
    }

    fn definition(&self, class: ClassRef) -> (ActorDef, Vec<Name>) {
        let mut lineage = Lineage(Vec::new());
        let mut next = Ok(Some(class));
        while let Ok(Some(class)) = next
            && lineage.0.len() < limits::ANCESTORS
        {
            lineage.0.push((Name::new(class.name()), self.body(class)));
            next = self.parent(class);
        }
        let (mut actor, spawned) = lineage.definition();
        let fault = match next {
            Ok(None) => None,
            Ok(Some(_)) => Some(format!("its parents form a circle, or pass the limit of {}", limits::ANCESTORS)),
            Err(_) if actor.animation.shows_anything() => None,
            Err(parent) => Some(format!("nothing defines {parent}, which it inherits from")),
        };
        if let (Some(fault), Some(place)) = (fault, self.place_of(class)) {
            let flaw = Some(format!("{place}: {} cannot be read: {fault}", class.name()));
            return (ActorDef { flaw, ..ActorDef::unplaced() }, Vec::new());
        }
        // Hexen keeps an item that bobs at the height where it was placed.
        if self.game == Game::Hexen && actor.flags.contains(ActorFlags::FLOATBOB) {
            actor.flags |= ActorFlags::NOGRAVITY;
        }
        (actor, spawned)
    }
}
