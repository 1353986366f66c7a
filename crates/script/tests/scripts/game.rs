//! What add-ons touch as they load.

use crate::rig::{Rig, TEXTMAP, fails, holds, passes};

#[test]
fn constants_have_the_games_numbers() {
    holds(
        "",
        "MT_NULL == 0 and MT_PLAYER == 3 and MF_SOLID == 2 and ML_CLIPMIDTEX == 1 << 16 and ML_EFFECT1 == ML_SKEWTD
         A == 0 and Z == 25 and a == 32 and pw_shield == pw_SHIELD and SPR2_RUN == SPR2_RUN_ and constants.FU == FU
         MF_ABSENT == nil and SPR_ABSENT == nil and sfx_unknown == nil and _G[1] == nil",
    );
}

#[test]
fn every_stock_row_is_whole() {
    passes(
        "for i = 0, freeslot('MT_LAST') - 1
             local info = mobjinfo[i]
             assert(states[info.spawnstate] and info.raisestate != nil and info.seesound != nil and #info == i)
         end
         for i = 0, freeslot('S_LAST') - 1 assert(states[states[i].nextstate] and sprnames[states[i].sprite]) end
         for i = 1, freeslot('sfx_last') - 1 assert(_G['sfx_' .. sfxinfo[i].name] == i and sfxinfo[i].skinsound != nil) end
         for i = 1, #skincolors - 1 assert(skincolors[i].invcolor != nil and skincolors[i].ramp[15] != nil) end
         for i = 0, #spr2names - 1 assert(spr2names[spr2defaults[i]]) end",
    );
}

#[test]
fn free_slots_follow_the_games_own() {
    holds(
        "local one, two = freeslot('MT_ONE', 'mt_two', 'XX_NONE')
         freeslot('sfx_Humming', 'SPR_POST', 'SPR2_NAP_', 'TOL_MINE', 'SKINCOLOR_MINE', 'S_NULL')",
        "one == MT_ONE and two == one + 1 and two == MT_TWO and #mobjinfo == one + 1024 and S_NULL > 2000
         sfxinfo[sfx_hummin].name == 'hummin' and sfx_humming == nil and sprnames[SPR_POST] == 'POST'
         sprnames['POST'] == SPR_POST and spr2names[SPR2_NAP] == 'NAP_' and freeslot('SPR2_NAP_') == nil
         TOL_MINE == TOL_XMAS << 1 and SKINCOLOR_MINE == #skincolors - 1",
    );
    fails("freeslot('THING')", "such as MT_THING");
    assert!(Rig::new().evaluate("freeslot('MT_LATE')")[0].contains("only while a script loads"));
}

#[test]
fn info_tables_are_read_changed_and_replaced() {
    holds(
        "freeslot('MT_POST', 'S_POST', 'SKINCOLOR_MINE')
         function A_Sway() end
         local post = mobjinfo[MT_POST]
         post.mass, post.mine = 9, 'kept'
         mobjinfo[MT_POST] = {4000, S_POST, radius = 8*FU, unknown = 1}
         states[S_POST] = {SPR_RING, B, 4, A_Sway, nextstate = S_POST}
         states[S_NULL].action = 'a_look'
         sfxinfo[sfx_thok] = {caption = 'Hum', singular = true}
         skincolors[SKINCOLOR_MINE] = {name = 'Mine', ramp = skincolors[SKINCOLOR_RED].ramp, accessible = true}
         spriteinfo[SPR_RING] = {pivot = {B = {x = 3, y = 4}}}",
        "mobjinfo[MT_RING].doomednum == 300 and states[mobjinfo[MT_RING].spawnstate].sprite == SPR_RING
         post.doomednum == 4000 and post.spawnstate == S_POST and post.radius == 8*FU and post.spawnhealth == 1
         post.mass == 0 and post.mine == 'kept' and post.unknown == nil and userdataType(post) == 'mobjinfo_t'
         states[S_POST].frame == 1 and states[S_POST].var1 == 0 and getActionName(states[S_POST].action) == 'A_SWAY'
         states[S_NULL].action == A_Look and type(A_Look) == 'userdata' and sfxinfo[sfx_thok].caption == 'Hum'
         R_GetColorByName('mine') == SKINCOLOR_MINE and ColorOpposite(SKINCOLOR_WHITE) == SKINCOLOR_BLACK
         skincolors[SKINCOLOR_MINE].ramp[7] == skincolors[SKINCOLOR_RED].ramp[7] and spriteinfo['RING'].pivot.B.y == 4",
    );
    fails("states[-1] = {}", "states has no -1");
    fails("states[S_RING].colour = 1", "state_t has no field 'colour'");
    fails("mobjinfo[MT_RING].radius = 'wide'", "radius expects a number");
    fails("A_Look()", "A_LOOK is not available in wadscope");
}

#[test]
fn console_variables_keep_to_their_ranges() {
    holds(
        "local calls = 0
         local speed = CV_RegisterVar({name = 'speed', defaultvalue = '3', PossibleValue = CV_Natural})
         local switch = CV_RegisterVar({'switch', 'yes', CV_CALL, CV_OnOff, do calls = $ + 1 end})
         local size = CV_RegisterVar({name = 'size', defaultvalue = '1.5', flags = CV_FLOAT})
         local function after(variable, value) CV_Set(variable, value) return variable.value end",
        "speed.value == 3 and speed.string == '3' and after(speed, 0) == 1 and after(speed, 'fast') == 1
         switch.string == 'On' and calls == 1 and after(switch, 2) == 1 and after(switch, 'off') == 0 and calls == 2
         size.value == 3*FU/2 and CV_FindVar('SPEED') == speed and CV_FindVar('fov').value == 90*FU
         CV_FindVar('unknown') == nil",
    );
    fails("CV_RegisterVar({name = 'fov', defaultvalue = 1})", "already");
}

#[test]
fn the_level_has_nobody_in_it() {
    let rig = passes(
        "for player in players.iterate do error() end for player in players.iterate() do error() end
         for object in mobjs.iterate() do error() end for object in sectors[0].thinglist() do error() end
         G_AddGametype({name = 'Tag 2.0'}) COM_AddCommand('mine', error) hud.add(error, 'game') hud.disable('rings')
         gravity = FU
         assert(GT_TAG20 == 8 and not hud.enabled('rings') and gravity == FU and VERSION == 202 and not netgame)
         hudinfo[HUD_RINGS].x = $ + 1
         assert(hudinfo[HUD_RINGS].x == 17 and G_CoopGametype() and not G_TagGametype() and not G_IsSpecialStage())",
    );
    assert_eq!(rig.scripts.idle_hooks(), ["HUD"]);
}

#[test]
fn a_soc_gives_slots_headers_objects_and_states() {
    let soc = "Freeslot\nMT_POST\nS_POST # still\nSPR_POST\n\n\
        Level 7\nLevelName = Green Hill\nAct = 2\nSkyNum = 4\nTypeOfLevel = Race,Mario\nNoZone = true\nLua.Mood = Calm\n\n\
        Level A1\nNextLevel = Credits\n\n\
        Object MT_POST\nMapThingNum = 4000\nSpawnState = S_POST\nRadius = 8*FRACUNIT\nFlags = MF_SOLID|MF_SCENERY\n\
        SeeSound = sfx_thok\nMass = 1 +\n\n\
        State S_POST\nSpriteName = POST\nSpriteFrame = FF_FULLBRIGHT|B\nAction = A_Look\n";
    let mut rig = Rig::of(TEXTMAP, soc, |scripts, _| scripts);
    rig.evaluate("header, post = mapheaderinfo[gamemap], mobjinfo[MT_POST]");
    rig.holds(
        "header.lvlttl == 'Green Hill' and header.skynum == 4 and header.mood == 'Calm' and header.nextlevel == 8
         maptol == TOL_RACE | TOL_MARIO and mariomode and G_BuildMapTitle() == 'Green Hill 2' and header.other == nil
         mapheaderinfo[101].nextlevel == 1102 and G_BuildMapName(101) == 'MAPA1' and mapheaderinfo[8] == nil
         G_FindMapByNameOrCode('green') == 7 and G_FindMapByNameOrCode('mapa1') == 101 and G_FindMapByNameOrCode('x') == 0
         post.doomednum == 4000 and post.radius == 8*FU and post.flags == MF_SOLID | MF_SCENERY and post.mass == 0
         post.seesound == sfx_thok and states[post.spawnstate].sprite == SPR_POST
         states[S_POST].frame == FF_FULLBRIGHT | 1 and states[S_POST].action == A_Look",
    );
}
