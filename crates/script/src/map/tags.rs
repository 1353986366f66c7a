//! Tag lists, and the groups of lines, sectors or things that share a tag.

use std::{cell::Cell, iter, rc::Rc};

use mlua::{AnyUserData, Error, Function, Lua, MetaMethod, MultiValue, Result, Table, UserDataMethods, Value};
use wadscope_wad::{SectorId, Value as Udmf};

use super::{
    MapState,
    field::{Caller, FieldValue, to_16_bits},
    object::{List, Object, Owner},
};
use crate::{arguments::Argument, host::Host, limits};

/// The tag that everything has.
const GLOBAL_TAG: i32 = -1;
const ITEMS_SEARCHED_PER_STEP: usize = 8;
/// The key of the functions of tag lists in Lua's registry.
const METHODS: &str = "taglist";

impl MapState {
    /// The first is 0 if it has no tag.
    pub(super) fn tags(&self, owner: Owner) -> Vec<i32> {
        let map = self.map();
        let (first, all): (i32, Vec<i32>) = match owner {
            Owner::Line(id) => (map.lines[id].id, map.lines[id].tags().collect()),
            Owner::Sector(id) => (map.sectors[id].id, map.sectors[id].tags().collect()),
            Owner::Thing(id) => (map.things[id].id, map.things[id].tags().collect()),
        };
        let mut tags = Vec::new();
        for tag in iter::once(first).chain(all).take(limits::TAGS).map(to_16_bits) {
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        tags
    }

    fn has_tag(&self, list: List, index: usize, tag: i32) -> bool {
        let map = self.map();
        let is_wanted = |other| to_16_bits(other) == tag;
        match list {
            _ if tag == GLOBAL_TAG => true,
            List::Lines => is_wanted(map.lines[index.into()].id) || map.lines[index.into()].tags().any(is_wanted),
            List::Sectors => is_wanted(map.sectors[index.into()].id) || map.sectors[index.into()].tags().any(is_wanted),
            _ => is_wanted(map.things[index.into()].id) || map.things[index.into()].tags().any(is_wanted),
        }
    }

    fn set_tags(&mut self, id: SectorId, tags: &[i32]) {
        let (first, more) = tags.split_first().unwrap_or((&0, &[]));
        if tags != self.tags(Owner::Sector(id)) {
            let more: Vec<_> = more.iter().map(i32::to_string).collect();
            let sector = self.sector_mut(id);
            sector.id = *first;
            sector.fields.set("moreids", Udmf::text(&more.join(" ")));
        }
    }
}

/// `lines.tagged(tag)`: a list that counts from 1, and the iterator over it.
struct Group {
    list: List,
    tag: i32,
    /// Where the iterator searches on from.
    next: Cell<usize>,
}

impl Group {
    /// The first member at `start` or after it.
    fn search(&self, lua: &Lua, host: &Host, start: usize) -> Result<Option<usize>> {
        if host.is_before_level.get() && host.is_as_game() {
            return Ok(None);
        }
        let state = host.map_state.borrow();
        let length = state.length(self.list);
        let found = (start..length).find(|index| state.has_tag(self.list, *index, self.tag));
        let searched = found.unwrap_or(length).saturating_sub(start);
        host.budget.charge(lua, 1 + (searched / ITEMS_SEARCHED_PER_STEP) as u64)?;
        Ok(found)
    }

    fn members(&self, lua: &Lua, host: &Host) -> Result<Vec<usize>> {
        let mut members: Vec<usize> = Vec::new();
        while let Some(found) = self.search(lua, host, members.last().map_or(0, |last| last + 1))? {
            members.push(found);
        }
        Ok(members)
    }

    fn value(&self, host: &Host, member: Option<usize>) -> FieldValue {
        member.map_or(FieldValue::Nil, |index| host.map_state.borrow().item(self.list, index))
    }
}

pub(super) fn group(caller: Caller, list: List, tag: &Value) -> Result<AnyUserData> {
    let tag = to_16_bits(Argument::new(tag, "tagged").integer_or(GLOBAL_TAG)?);
    if tag < GLOBAL_TAG {
        caller.tolerate("tagged takes a tag from -1 to 32767")?;
    }
    if caller.host.is_before_level.get() && !caller.host.is_as_game() {
        caller.host.warn(caller.lua, &format!("in the game {list}.tagged finds nothing while scripts load"));
    }
    caller.lua.create_any_userdata(Group { list, tag, next: Cell::new(0) })
}

pub(super) fn method(lua: &Lua, host: &Rc<Host>, owner: Owner, name: &str) -> Result<Option<Function>> {
    if name != "iterate" {
        return lua.named_registry_value::<Table>(METHODS)?.raw_get(name);
    }
    let iterate = host.function(lua, move |lua, host, list: Value| {
        if !list.is_nil() {
            return iterator(lua, host, owner_of(&list)?);
        }
        host.tolerate(lua, "write taglist:iterate(), with a colon")?;
        iterator(lua, host, owner)
    });
    iterate.map(Some)
}

fn iterator(lua: &Lua, host: &Host, owner: Owner) -> Result<Function> {
    let mut tags = host.map_state.borrow().tags(owner).into_iter();
    lua.create_function_mut(move |_, ()| Ok(tags.next()))
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>, read_only: &Table) -> Result<()> {
    register_groups(lua, host)?;
    let has = host.function(lua, |_, host, (list, tag): (Value, Value)| {
        Ok(host.map_state.borrow().tags(owner_of(&list)?).contains(&tag_of(&tag)?))
    })?;
    let shares = host.function(lua, |_, host, (first, second): (Value, Value)| {
        let state = host.map_state.borrow();
        let others = state.tags(owner_of(&second)?);
        Ok(state.tags(owner_of(&first)?).iter().any(|tag| others.contains(tag)))
    })?;
    let iterate = host.function(lua, |lua, host, list: Value| iterator(lua, host, owner_of(&list)?))?;
    let add = editing(lua, host, |tags, tag| {
        if !tags.contains(&tag) {
            tags.push(tag);
        }
    })?;
    let remove = editing(lua, host, |tags, tag| tags.retain(|other| *other != tag))?;
    let methods = lua.create_table_from([
        ("has", has.clone()),
        ("find", has),
        ("shares", shares),
        ("iterate", iterate),
        ("add", add),
        ("remove", remove),
    ])?;
    lua.set_named_registry_value(METHODS, &methods)?;
    read_only.set("taglist", methods)
}

fn register_groups(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let caller = host.clone();
    let counter = host.clone();
    let reader = host.clone();
    lua.register_userdata_type::<Group>(|registry| {
        registry.add_meta_method(MetaMethod::Call, move |lua, group, arguments: MultiValue| {
            // A `for` passes nil as the item before the first.
            if arguments.get(1).is_some_and(Value::is_nil) {
                group.next.set(0);
            }
            let found = group.search(lua, &caller, group.next.get())?;
            group.next.set(found.map_or(usize::MAX, |index| index + 1));
            Ok(group.value(&caller, found))
        });
        registry.add_meta_method(MetaMethod::Len, move |lua, group, ()| Ok(group.members(lua, &counter)?.len()));
        registry.add_meta_method(MetaMethod::Index, move |lua, group, position: Value| {
            let position = Argument::new(&position, "a group of tagged items").integer()?;
            let offset = usize::try_from(i64::from(position) - 1).unwrap_or(usize::MAX);
            Ok(group.value(&reader, group.members(lua, &reader)?.get(offset).copied()))
        });
    })
}

/// A function that changes a sector's tags, and returns the list.
fn editing(lua: &Lua, host: &Rc<Host>, edit: fn(&mut Vec<i32>, i32)) -> Result<Function> {
    host.function(lua, move |lua, host, (list, tag): (Value, Value)| {
        let Owner::Sector(id) = owner_of(&list)? else {
            return Err(Error::runtime("only a sector's tags can be changed"));
        };
        let mut tags = host.map_state.borrow().tags(Owner::Sector(id));
        edit(&mut tags, tag_of(&tag)?);
        if tags.len() >= limits::TAGS {
            return Err(Error::runtime(format!("a sector's tags have reached the limit of {}", limits::TAGS)));
        }
        host.budget.charge(lua, tags.len().pow(2) as u64)?;
        host.map_state.borrow_mut().set_tags(id, if tags.is_empty() { &[0] } else { &tags });
        Ok(list)
    })
}

fn owner_of(list: &Value) -> Result<Owner> {
    match Object::of(list) {
        Some(Object::List(List::Tags(owner))) => Ok(owner),
        _ => Err(Argument::new(list, "a function of taglist").mismatch("a list of tags")),
    }
}

fn tag_of(tag: &Value) -> Result<i32> {
    Argument::new(tag, "a function of taglist").integer().map(to_16_bits)
}
