//! The functions that scripts have added with `addHook`.

use std::{collections::BTreeSet, rc::Rc};

use mlua::{Error, Function, Lua, Result, Value};

use crate::{arguments::Argument, host::Host, limits};

/// The game's other hooks. They need players, objects or a screen, so here they are accepted and never fired.
const IDLE_HOOKS: &str = "AbilitySpecial AddonLoaded BossDeath BossThinker BotAI BotRespawn BotTiccmd FollowMobj \
    GameQuit HUD HurtMsg IntermissionThinker JumpSpecial JumpSpinSpecial KeyDown KeyUp MapChange MapThingSpawn \
    MobjCollide MobjDamage MobjDeath MobjFuse MobjLineCollide MobjMoveBlocked MobjMoveCollide MobjRemoved MobjSpawn \
    MobjThinker MusicChange NetVars PlayerCanDamage PlayerCanEnterSpinGaps PlayerCmd PlayerHeight PlayerJoin \
    PlayerMsg PlayerQuit PlayerSpawn PlayerThink SeenPlayer ShieldSpawn ShieldSpecial ShouldDamage \
    ShouldJingleContinue SpinSpecial TeamSwitch TouchSpecial ViewpointSwitch";

/// One that came to the game after its edge textures were made.
const LATER_HOOK: &str = "AddonLoaded";

#[derive(PartialEq)]
pub(crate) enum Event {
    MapLoad,
    PreThinkFrame,
    ThinkFrame,
    PostThinkFrame,
    LinedefExecute(String),
}

impl Event {
    pub(crate) const EACH_TIC: [Self; 3] = [Self::PreThinkFrame, Self::ThinkFrame, Self::PostThinkFrame];
}

pub(crate) struct Hook {
    event: Event,
    pub(crate) function: Function,
    /// Where it was added, for errors that have no better position.
    pub(crate) position: String,
}

#[derive(Default)]
pub(crate) struct Hooks {
    alive: Vec<Rc<Hook>>,
    idle: BTreeSet<&'static str>,
}

impl Hooks {
    /// In the order that they were added.
    pub(crate) fn of(&self, event: &Event) -> Vec<Rc<Hook>> {
        self.alive.iter().filter(|hook| hook.event == *event).cloned().collect()
    }

    pub(crate) fn remove(&mut self, hook: &Rc<Hook>) {
        self.alive.retain(|other| !Rc::ptr_eq(other, hook));
    }

    pub(crate) fn is_ticking(&self) -> bool {
        self.alive.iter().any(|hook| Event::EACH_TIC.contains(&hook.event))
    }

    pub(crate) fn idle(&self) -> Vec<String> {
        self.idle.iter().map(ToString::to_string).collect()
    }
}

pub(crate) fn add_hook(lua: &Lua, host: &Rc<Host>, (name, function, extra): (Value, Value, Value)) -> Result<()> {
    host.require_loading("addHook")?;
    let mut hooks = host.hooks.borrow_mut();
    if hooks.alive.len() == limits::HOOKS {
        return Err(Error::runtime(format!("more hooks than the limit of {}", limits::HOOKS)));
    }
    let name = Argument::new(&name, "addHook").short_text()?;
    let function =
        function.as_function().cloned().ok_or_else(|| Argument::new(&function, "addHook").mismatch("a function"))?;
    let event = match name.as_str() {
        "MapLoad" => Event::MapLoad,
        "PreThinkFrame" => Event::PreThinkFrame,
        "ThinkFrame" => Event::ThinkFrame,
        "PostThinkFrame" => Event::PostThinkFrame,
        "LinedefExecute" => Event::LinedefExecute(
            Argument::new(&extra, "the name of a LinedefExecute hook").short_text()?.to_ascii_uppercase(),
        ),
        _ => {
            let idle = IDLE_HOOKS.split(' ').find(|idle| *idle == name);
            let idle = idle.ok_or_else(|| Error::runtime(format!("the game has no hook called '{name}'")))?;
            if idle == LATER_HOOK {
                host.tolerate(lua, &format!("the version with edge textures has no hook called '{name}'"))?;
            }
            hooks.idle.insert(idle);
            return Ok(());
        }
    };
    hooks.alive.push(Rc::new(Hook { event, function, position: host.budget.position(lua) }));
    Ok(())
}
