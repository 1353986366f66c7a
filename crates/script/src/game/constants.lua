-- The game's constants, and those that add-ons define with `freeslot`.

local native, game = ...
local lower, match, sub, upper = string.lower, string.match, string.sub, string.upper

-- By the prefix of their names. `spare` is how many slots an add-on can take, and `letters` how much of a name counts.
local slots = {
  MT = { table = "mobjinfo", spare = 1024, noun = "type of object" },
  S = { table = "states", spare = 8192, noun = "state" },
  SKINCOLOR = { table = "skincolors", spare = 1024, noun = "colour" },
  SPR = { table = "sprnames", spare = 1024 },
  SPR2 = { table = "spr2names", spare = 965, letters = 4 },
  SFX = { table = "sfxinfo", spare = 4288, letters = 6 },
}
for _, kind in pairs(slots) do
  kind.stock = native.stock_count(kind.table)
  kind.used = kind.stock
  -- The names of the slots that add-ons have taken, without the prefix, by number.
  kind.names = {}
end
game.slots = slots

local LONGEST_SPRITE_NAME <const> = 64
-- A type of level is a bit, and the sign bit is not handed out.
local LAST_LEVEL_TYPE <const> = 1 << 30
local next_level_type = native.stock_constant("TOL_XMAS") << 1

local defined = {}

-- The one spelling under which a constant is kept.
local function spelling(name)
  local prefix, rest = match(name, "^(%w+_)(.+)")
  if prefix == "pw_" then return lower(name) end
  if prefix == "GRADE_" then return prefix .. sub(rest, 1, 1) end
  if prefix == "SPR2_" then return prefix .. sub(rest .. "_", 1, slots.SPR2.letters) end
  return name
end

function game.constant(name)
  -- A single character is a sprite's frame.
  if #name == 1 then return match(name, "[A-~]") and name:byte() - ("A"):byte() end
  name = spelling(name)
  return defined[name] or native.stock_constant(name)
end

-- Most unknown names are nil, but the game fails on those of three kinds.
function game.unknown_name(name)
  local kind = slots[match(name, "^(%u+)_")]
  if not kind or not kind.noun then return end
  local fault = "there is no " .. kind.noun .. " " .. name
  -- Add-ons ask whether a name is taken with `pcall(do return MT_NAME end)`, and must get the game's answer.
  if native.pcall_body and native.pcall_body == native.script_function() then error(fault) end
  native.tolerate(fault)
end

-- Of two with one name the first counts.
function game.define_constant(name, value)
  name = spelling(name)
  defined[name] = defined[name] or value
end

-- Without its prefix. Nil for a slot that is still free.
function game.slot_name(kind, number)
  local row = native.stock_row(kind.table, number)
  return row and match(row.constant, "_(.*)") or kind.names[number]
end

local function take_level_type(name)
  if game.constant(name) or next_level_type > LAST_LEVEL_TYPE then return end
  game.define_constant(name, next_level_type)
  next_level_type = next_level_type << 1
  return game.constant(name)
end

-- Returns the slot's number, or nothing if none was taken.
function game.take_slot(full_name)
  full_name = upper(full_name)
  local prefix, name = match(full_name, "^([^_]+)_(.+)")
  if not prefix then error("freeslot expects a name such as MT_THING, got '" .. full_name .. "'") end
  if prefix == "TOL" then return take_level_type(full_name) end
  local kind = slots[prefix]
  if not kind or kind.used == kind.stock + kind.spare then return end
  if prefix == "SPR2" and game.constant(full_name) then return end
  if prefix == "SPR" and #name > LONGEST_SPRITE_NAME then error("a sprite's name is at most 64 characters") end

  name = sub(name, 1, kind.letters)
  if prefix == "SFX" then name = lower(name) end
  local constant = (prefix == "SFX" and "sfx" or prefix) .. "_" .. name
  local number = kind.used
  kind.used = number + 1
  kind.names[number] = name
  -- A new object, state or colour hides the game's own of that name. A new sprite or sound does not.
  if kind.noun or not game.constant(constant) then game.define_constant(constant, number) end
  if prefix == "SPR" and rawget(_G, constant) then rawset(_G, constant, number) end
  return number
end

function _G.freeslot(...)
  native.require_loading("freeslot")
  local names = { ... }
  local numbers = {}
  for index = 1, select("#", ...) do
    numbers[#numbers + 1] = game.take_slot(native.check_string(names[index], "freeslot"))
  end
  return unpack(numbers)
end

game.define_userdata({
  name = "constants",
  get = function(_, name)
    if type(name) == "string" then return game.constant(name) or game.unknown_name(name) end
  end,
})
