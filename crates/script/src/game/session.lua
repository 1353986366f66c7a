-- The state of the game as scripts find it: a co-operative level with nobody in it, no screen and no sound.

local native, game = ...
local check_integer, check_string, constant = native.check_integer, native.check_string, game.constant
local read_only = game.read_only

local TICRATE <const> = constant("TICRATE")
local MAXIMUM_PLAYERS <const> = 32
local GAMETYPES <const> = 128
local LUA_BANKS <const> = 16

local function words(text)
  return text:gmatch("%S+")
end

for name in words([[
  chatactive circuitmap devparm gamecomplete isdedicatedserver mariomode menuactive metalrecording modeattacking
  multiplayer netgame paused splitscreen titlemapinaction tutorialmode twodlevel ultimatemode usedCheats
]]) do
  read_only[name] = false
end

for name in words([[
  bootmap curWeather globalweather mapmusposition maptol marathonmode pointlimit shareEmblems sstimer timelimit titlemap
  tutorialmap use1upSound useContinues
]]) do
  read_only[name] = 0
end

local function rule_flags(names)
  local flags = 0
  for name in words(names) do flags = flags | constant("GTR_" .. name) end
  return flags
end

local cooperative_rules =
  rule_flags("CAMPAIGN LIVES FRIENDLY SPAWNENEMIES ALLOWEXIT EMERALDHUNT EMERALDTOKENS SPECIALSTAGES CUTSCENES")

for name, value in pairs({
  VERSION = 202,
  SUBVERSION = 14,
  VERSIONSTRING = "v2.2.14",
  isserver = true,
  modifiedgame = true,
  gamestate = constant("GS_LEVEL"),
  gametype = constant("GT_COOP"),
  gametyperules = cooperative_rules,
  levelskynum = 1,
  globallevelskynum = 1,
  spstage_start = 1,
  spmarathon_start = 1,
  sstage_start = 50,
  sstage_end = 57,
  smpstage_start = 60,
  smpstage_end = 66,
  maxXtraLife = 2,
  ammoremovaltics = 2 * TICRATE,
  extralifetics = 4 * TICRATE,
  flashingtics = 3 * TICRATE,
  gameovertics = 11 * TICRATE,
  invulntics = 20 * TICRATE,
  nightslinktics = 2 * TICRATE,
  sneakertics = 20 * TICRATE,
  spacetimetics = 11 * TICRATE + TICRATE // 2,
  tailsflytics = 8 * TICRATE,
  underwatertics = 30 * TICRATE,
}) do
  read_only[name] = value
end

-- The globals that scripts may assign.
game.variables = {
  bluescore = 0,
  redscore = 0,
  emeralds = 0,
  token = 0,
  gravity = constant("FRACUNIT") // 2,
  mapmusflags = 0,
  mapmusname = "",
  stagefailed = false,
  stoppedclock = false,
  skincolor_redteam = constant("SKINCOLOR_RED"),
  skincolor_blueteam = constant("SKINCOLOR_BLUE"),
  skincolor_redring = constant("SKINCOLOR_SALMON"),
  skincolor_bluering = constant("SKINCOLOR_CORNFLOWER"),
}

local CHECKS <const> = { number = check_integer, string = check_string, boolean = native.check_boolean }

function game.set_variable(name, value)
  game.variables[name] = CHECKS[type(game.variables[name])](value, name)
end

local function nothing() end

-- These work both as `for item in list.iterate` and as `for item in list.iterate()`.
local function iterate_nothing(...)
  if select("#", ...) < 2 then return nothing end
end

game.define_userdata({
  name = "players",
  length = function() return MAXIMUM_PLAYERS end,
  get = function(_, key) if key == "iterate" then return iterate_nothing end end,
})
game.define_userdata({
  name = "skins",
  length = function() return 0 end,
  get = function(_, key) if key == "iterate" then return iterate_nothing end end,
})
read_only.mobjs = { iterate = iterate_nothing }

-- Their only effect is on what is heard, on the screen or on the network.
for name in words([[
  COM_BufAddText COM_BufInsertText P_StartQuake S_ChangeMusic S_FadeMusic S_FadeOutStopMusic S_SpeedMusic
  S_StartSound S_StartSoundAtVolume S_StopMusic S_StopSound S_StopSoundByID registerMetatable
]]) do
  _G[name] = nothing
end

for name, rules in pairs({
  G_CompetitionGametype = "RACE LIVES",
  G_CoopGametype = "FRIENDLY CAMPAIGN",
  G_GametypeHasSpectators = "SPECTATORS",
  G_GametypeHasTeams = "TEAMS",
  G_GametypeUsesCoopLives = "FRIENDLY LIVES",
  G_GametypeUsesCoopStarposts = "FRIENDLY",
  G_GametypeUsesLives = "LIVES",
  G_RingSlingerGametype = "RINGSLINGER",
  G_TagGametype = "TAG",
}) do
  local wanted = rule_flags(rules)
  _G[name] = function() return read_only.gametyperules & wanted == wanted end
end

function _G.G_PlatformGametype()
  return read_only.gametyperules & rule_flags("RINGSLINGER") == 0
end

function _G.G_IsSpecialStage(map)
  map = check_integer(map or read_only.gamemap, "G_IsSpecialStage")
  local is_for_one = map >= read_only.sstage_start and map <= read_only.sstage_end
  return is_for_one or map >= read_only.smpstage_start and map <= read_only.smpstage_end
end

-- The level's own time, so that every run is the same.
function _G.getTimeMicros()
  return native.to_integer(read_only.leveltime * 1000000 // TICRATE)
end

local next_gametype = constant("GT_CTF") + 1

function _G.G_AddGametype(description)
  native.require_loading("G_AddGametype")
  local given = game.fields_of(description, { "name", "identifier" }, "G_AddGametype")
  if next_gametype == GAMETYPES then error("there is no room for another gametype") end
  local identifier = check_string(given.identifier or given.name or "Unnamed gametype", "a gametype's identifier")
  game.define_constant("GT_" .. identifier:upper():gsub("[^%w_]", ""), next_gametype)
  next_gametype = next_gametype + 1
end

local Banks = { name = "luabanks[]" }

function Banks.length() return LUA_BANKS end
function Banks.get(banks, index) return banks[game.check_index(index, 0, LUA_BANKS - 1, "luabanks")] or 0 end

function Banks.set(banks, index, value)
  banks[game.check_index(index, 0, LUA_BANKS - 1, "luabanks")] = check_integer(value, "luabanks")
end

local are_banks_reserved = false

function _G.reserveLuabanks()
  native.require_loading("reserveLuabanks")
  if are_banks_reserved then error("another script has reserved the luabanks") end
  are_banks_reserved = true
  return game.new_userdata(Banks, {})
end

local function tics_of(value)
  return check_integer(value, "a time") & 0xFFFFFFFF
end

function _G.G_TicsToHours(tics) return tics_of(tics) // (3600 * TICRATE) end
function _G.G_TicsToSeconds(tics) return tics_of(tics) // TICRATE % 60 end
function _G.G_TicsToCentiseconds(tics) return tics_of(tics) % TICRATE * 100 // TICRATE end
function _G.G_TicsToMilliseconds(tics) return tics_of(tics) % TICRATE * 1000 // TICRATE end

function _G.G_TicsToMinutes(tics, includes_hours)
  local minutes = tics_of(tics) // (60 * TICRATE)
  return includes_hours and minutes or minutes % 60
end
