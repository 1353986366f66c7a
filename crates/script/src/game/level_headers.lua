-- `mapheaderinfo`, which the `Level` blocks of SOCs fill.

local native, game = ...
local constant, read_only = game.constant, game.read_only

local MAPS <const> = 1035
-- Maps 1 to 99 are MAP01 to MAP99. The rest have a letter and then one of these.
local FIRST_LETTERED_MAP <const> = 100
local DIGITS <const> = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
local ENDINGS <const> = { TITLE = 1100, EVALUATION = 1101, CREDITS = 1102, ENDING = 1103 }
local BONUS_TYPES <const> = { NONE = -1, NORMAL = 0, BOSS = 1, ERZ3 = 2, NIGHTS = 3, NIGHTSLINK = 4 }

local function integer(text)
  return tonumber(text:match("^[-+]?%d+")) or 0
end

-- From "7" or "A0".
function game.map_number(code)
  if not code:find("^%a%w$") then return integer(code) end
  return FIRST_LETTERED_MAP + tonumber(code, #DIGITS) - tonumber("A0", #DIGITS)
end

local function map_name(number)
  if number < FIRST_LETTERED_MAP then return ("MAP%02d"):format(number) end
  local code = number - FIRST_LETTERED_MAP + tonumber("A0", #DIGITS)
  return "MAP" .. string.char(DIGITS:byte(code // #DIGITS + 1), DIGITS:byte(code % #DIGITS + 1))
end

local function new_header(number)
  local header = {
    nextlevel = number + 1, musname = map_name(number) .. "M", musforcereset = -1, skynum = 1, palette = 0xFFFF,
    skybox_scalex = 16, skybox_scaley = 16, skybox_scalez = 16, interscreen = "#", runsoc = "#", scriptname = "#",
    numlaps = 4, unlockrequired = -1, maxbonuslives = -1, sstimer = 90, ssspheres = 1, gravity = constant("FU") // 2,
  }
  for field in ([[lvlttl subttl keywords musintername muspostbossname forcecharacter ltzzpatch ltzztext ltactdiamond
      selectheading]]):gmatch("%S+") do
    header[field] = ""
  end
  for field in ([[actnum typeoflevel marathonnext mustrack muspos musinterfadeout muspostbosstrack muspostbosspos
      muspostbossfadein weather precutscenenum cutscenenum countdown levelselect bonustype levelflags menuflags
      startrings]]):gmatch("%S+") do
    header[field] = 0
  end
  return header
end

local function as_written(text) return text end
local function upper(text) return text:upper() end
local function lower(text) return text:lower() end
local function from_zero(text) return integer(text) - 1 end
local function expression(text) return game.soc_number(text) end
local function next_map(text) return ENDINGS[text:upper()] or game.map_number(text) end
local function music(text) return text:upper() == "NONE" and "" or text:upper():sub(1, 6) end
local function bonus_type(text) return BONUS_TYPES[text:upper()] or integer(text) end
local function fixed(text) return tofixed(text) or 0 end

local function level_types(text)
  local types = integer(text:match("^%d+$") or "")
  for name in text:upper():gmatch("[^,%s]+") do types = types | (constant("TOL_" .. name) or 0) end
  return types
end

-- For each key of a SOC, how its text is read and then the fields that it sets.
local KEYS <const> = {
  LEVELNAME = { as_written, "lvlttl", "selectheading" },
  SUBTITLE = { as_written, "subttl" },
  SELECTHEADING = { upper, "selectheading" },
  ACT = { integer, "actnum" },
  TYPEOFLEVEL = { level_types, "typeoflevel" },
  NEXTLEVEL = { next_map, "nextlevel" },
  MARATHONNEXT = { next_map, "marathonnext" },
  KEYWORDS = { upper, "keywords" },
  MUSIC = { music, "musname" },
  MUSICTRACK = { from_zero, "mustrack" },
  MUSICPOS = { expression, "muspos" },
  MUSICINTER = { upper, "musintername" },
  MUSICINTERFADEOUT = { expression, "musinterfadeout" },
  MUSICPOSTBOSS = { upper, "muspostbossname" },
  MUSICPOSTBOSSTRACK = { from_zero, "muspostbosstrack" },
  MUSICPOSTBOSSPOS = { expression, "muspostbosspos" },
  MUSICPOSTBOSSFADEIN = { expression, "muspostbossfadein" },
  FORCECHARACTER = { lower, "forcecharacter" },
  WEATHER = { expression, "weather" },
  SKYNUM = { integer, "skynum" },
  SKYBOXSCALE = { integer, "skybox_scalex", "skybox_scaley", "skybox_scalez" },
  SKYBOXSCALEX = { integer, "skybox_scalex" },
  SKYBOXSCALEY = { integer, "skybox_scaley" },
  SKYBOXSCALEZ = { integer, "skybox_scalez" },
  INTERSCREEN = { upper, "interscreen" },
  RUNSOC = { upper, "runsoc" },
  SCRIPTNAME = { upper, "scriptname" },
  PRECUTSCENENUM = { integer, "precutscenenum" },
  CUTSCENENUM = { integer, "cutscenenum" },
  COUNTDOWN = { integer, "countdown" },
  PALETTE = { integer, "palette" },
  NUMLAPS = { integer, "numlaps" },
  UNLOCKABLE = { from_zero, "unlockrequired" },
  LEVELSELECT = { integer, "levelselect" },
  BONUSTYPE = { bonus_type, "bonustype" },
  MAXBONUSLIVES = { integer, "maxbonuslives" },
  TITLECARDZIGZAG = { upper, "ltzzpatch" },
  TITLECARDZIGZAGTEXT = { upper, "ltzztext" },
  TITLECARDACTDIAMOND = { upper, "ltactdiamond" },
  LEVELFLAGS = { integer, "levelflags" },
  MENUFLAGS = { integer, "menuflags" },
  STARTRINGS = { integer, "startrings" },
  SPECIALSTAGETIME = { integer, "sstimer" },
  SPECIALSTAGESPHERES = { integer, "ssspheres" },
  GRAVITY = { fixed, "gravity" },
}

-- The other keys are switches, named after their flags but for these.
local FLAG_NAMES <const> = { HIDDEN = "HIDEINMENU", TIMEATTACK = "RECORDATTACK" }

local function set_switch(header, key, text)
  local name = FLAG_NAMES[key] or key
  local is_on = integer(text) ~= 0 or text:find("^[TtYy]")
  for field, prefix in pairs({ levelflags = "LF_", menuflags = "LF2_" }) do
    local flag = constant(prefix .. name) or 0
    header[field] = is_on and header[field] | flag or header[field] & ~flag
  end
end

local Header = { name = "mapheader_t", get = function(header, field) return header[field] end }
local headers = {}
local userdata = {}

local function header_of(number)
  if not headers[number] then
    headers[number] = new_header(number)
    userdata[number] = game.new_userdata(Header, headers[number])
  end
  return headers[number]
end

-- The globals that the game fills from the header of the map that it loads.
local function enter_level(header)
  read_only.maptol = header.typeoflevel
  read_only.mariomode = header.typeoflevel & constant("TOL_MARIO") ~= 0
  read_only.twodlevel = header.typeoflevel & constant("TOL_2D") ~= 0
  read_only.levelskynum = header.skynum
  read_only.globallevelskynum = header.skynum
  read_only.curWeather = header.weather
  read_only.globalweather = header.weather
  game.variables.gravity = header.gravity
  game.variables.mapmusname = header.musname
end

-- `entries` is an iterator over a block's keys, in upper case, and their texts.
function game.read_level_header(number, entries)
  if number < 1 or number > MAPS then return end
  local header = header_of(number)
  for key, text in entries do
    local custom = key:match("^LUA%.(%a.*)")
    local reading = KEYS[key]
    if reading then
      for index = 2, #reading do header[reading[index]] = reading[1](text) end
    elseif not custom then
      set_switch(header, key, text)
    elseif header[custom:lower()] == nil then
      header[custom:lower()] = text
    end
  end
  if number == read_only.gamemap then enter_level(header) end
end

enter_level(header_of(read_only.gamemap))

game.define_userdata({
  name = "mapheaderinfo",
  length = function() return MAPS end,
  get = function(_, number) return userdata[native.to_integer(number)] end,
})

local function check_map(number, function_name)
  if number == nil then return read_only.gamemap end
  return game.check_index(number, 1, MAPS, function_name)
end

function _G.G_BuildMapName(number)
  return map_name(check_map(number, "G_BuildMapName"))
end

function _G.G_BuildMapTitle(number)
  local header = header_of(check_map(number, "G_BuildMapTitle"))
  if header.lvlttl == "" then return nil end
  local zone = header.levelflags & constant("LF_NOZONE") == 0 and " Zone" or ""
  return header.lvlttl .. zone .. (header.actnum > 0 and " " .. header.actnum or "")
end

function _G.M_MapNumber(name)
  local code = native.check_string(name, "M_MapNumber"):upper():gsub("^MAP", "")
  return #code == 2 and game.map_number(code) or 0
end

-- The first map whose title starts with the text, or else the first whose title or keywords hold it.
local function find_by_title(query)
  local partial
  for number = 1, MAPS do
    local title = headers[number] and _G.G_BuildMapTitle(number)
    if title and title:upper():sub(1, #query) == query then return number end
    local is_partial = title and (title:upper():find(query, 1, true) or headers[number].keywords:find(query, 1, true))
    partial = partial or is_partial and number
  end
  return partial
end

-- Returns the map's number, or 0, and then its title.
function _G.G_FindMapByNameOrCode(query)
  query = native.check_string(query, "G_FindMapByNameOrCode"):upper()
  local number = query == "*" and read_only.gamemap or tonumber(query:match("^%d+$")) or _G.M_MapNumber(query)
  if number == 0 then number = find_by_title(query) end
  if not number or number < 1 or number > MAPS then return 0 end
  return number, _G.G_BuildMapTitle(number)
end
