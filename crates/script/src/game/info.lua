-- `mobjinfo`, `states`, `sfxinfo` and `skincolors`: lists of records that scripts can read, change or replace.

local native, game = ...
local check_boolean, check_integer, check_string = native.check_boolean, native.check_integer, native.check_string
local slots = game.slots

local RAMP_LENGTH <const> = 16
local LONGEST_CAPTION <const> = 31
local LONGEST_COLOUR_NAME <const> = 32
local FREE_SOUND_PRIORITY <const> = 60

local function last_slot(kind)
  return kind.stock + kind.spare - 1
end

local function slot_of(kind)
  return function(value, field) return game.check_index(value, 0, last_slot(kind), field) end
end

local function string_up_to(length)
  return function(value, field) return check_string(value, field):sub(1, length) end
end

-- Defines a global list, and returns a function from an index to that record's values. `list` has:
--   name, record_name   what scripts call the list and a record
--   first, last()       the range of its indices
--   fields              those that can be set, in the order that a table without keys gives them
--   checks              by field, a function that turns what is written into what is kept; the default is an integer
--   blank()             the values of a record that has been replaced, before the new ones are set
--   initial(index, row) the values of a record at first, given its stock row if it has one
--   written             a table that is given the `file:line` at which each record was written, by its index
--   has_custom_fields   whether a script may add fields of its own
local function define_list(list)
  local Record = { name = list.record_name }
  local records = {}
  local userdata = {}
  local checks = {}
  for _, field in ipairs(list.fields) do checks[field] = list.checks[field] or check_integer end

  local function record_at(index)
    index = game.check_index(index, list.first, list.last(), list.name)
    if not records[index] then
      local row = native.stock_row(list.name, index)
      if row then row.constant = nil end
      records[index] = { index = index, values = list.initial(index, row) }
      userdata[index] = game.new_userdata(Record, records[index])
    end
    return records[index]
  end

  function Record.get(record, field) return record.values[field] end
  function Record.length(record) return record.index end

  function Record.set(record, field, value)
    if checks[field] then
      record.values[field] = checks[field](value, field)
      if list.written and not list.written[record.index] then list.written[record.index] = native.script_position() end
    elseif list.has_custom_fields then
      record.values[field] = value
    else
      error(list.record_name .. " has no field '" .. tostring(field) .. "' to set")
    end
  end

  local List = { name = list.name }
  function List.get(_, index) return userdata[record_at(index).index] end
  function List.length() return list.last() + 1 end

  function List.set(_, index, values)
    local record = record_at(index)
    game.check_type(values, "table", list.name)
    if list.blank then
      local blank = list.blank()
      for _, field in ipairs(list.fields) do record.values[field] = blank[field] end
    end
    for key, value in pairs(values) do
      local field = list.fields[key] or key
      if checks[field] then Record.set(record, field, value) end
    end
  end

  game.define_userdata(List)
  return function(index) return record_at(index).values end
end

local function zeros(fields, others)
  local values = {}
  for _, field in ipairs(fields) do values[field] = 0 end
  for field, value in pairs(others) do values[field] = value end
  return values
end

local OBJECT_FIELDS <const> = {
  "doomednum", "spawnstate", "spawnhealth", "seestate", "seesound", "reactiontime", "attacksound", "painstate",
  "painchance", "painsound", "meleestate", "missilestate", "deathstate", "xdeathstate", "deathsound", "speed", "radius",
  "height", "dispoffset", "mass", "damage", "activesound", "flags", "raisestate",
}

game.written_objects = {}
game.written_states = {}

game.object_values = define_list({
  written = game.written_objects,
  name = "mobjinfo",
  record_name = "mobjinfo_t",
  first = 0,
  last = function() return last_slot(slots.MT) end,
  fields = OBJECT_FIELDS,
  checks = {},
  blank = function() return zeros(OBJECT_FIELDS, { doomednum = -1, spawnhealth = 1 }) end,
  initial = function(_, row) return row or zeros(OBJECT_FIELDS, { doomednum = -1 }) end,
  has_custom_fields = true,
})

local STATE_NUMBERS <const> = { "sprite", "frame", "tics", "var1", "var2", "nextstate" }

game.state_values = define_list({
  written = game.written_states,
  name = "states",
  record_name = "state_t",
  first = 0,
  last = function() return last_slot(slots.S) end,
  fields = { "sprite", "frame", "tics", "action", "var1", "var2", "nextstate" },
  checks = { sprite = slot_of(slots.SPR), action = game.check_action, nextstate = slot_of(slots.S) },
  blank = function() return zeros(STATE_NUMBERS, { tics = -1 }) end,
  initial = function(_, row)
    if not row then return zeros(STATE_NUMBERS, {}) end
    row.action = row.action and game.action(row.action)
    return row
  end,
})

define_list({
  name = "sfxinfo",
  record_name = "sfxinfo_t",
  first = 1,
  last = function() return last_slot(slots.SFX) end,
  fields = { "singular", "priority", "flags", "caption" },
  checks = { singular = check_boolean, caption = string_up_to(LONGEST_CAPTION) },
  initial = function(index, row)
    local values = row or { singular = false, priority = FREE_SOUND_PRIORITY, flags = 0, skinsound = -1 }
    values.caption = ""
    -- A slot may be given its name later.
    return setmetatable(values, {
      __index = function(_, field) if field == "name" then return game.slot_name(slots.SFX, index) or "" end end,
    })
  end,
})
game.read_only.S_sfx = game.read_only.sfxinfo

local Ramp = { name = "skincolor_t.ramp" }

function Ramp.get(shades, index) return shades[game.check_index(index, 0, RAMP_LENGTH - 1, "ramp") + 1] end
function Ramp.length() return RAMP_LENGTH end

function Ramp.set(shades, index, shade)
  shades[game.check_index(index, 0, RAMP_LENGTH - 1, "ramp") + 1] = check_integer(shade, "ramp") & 0xFF
end

local function new_ramp(shades)
  local copy = {}
  for index = 1, RAMP_LENGTH do copy[index] = (native.to_integer(shades[index]) or 0) & 0xFF end
  return game.new_userdata(Ramp, copy)
end

local function check_ramp(value, field)
  local shades = game.content_of(value, Ramp) or game.check_type(value, "table", field)
  if #shades ~= RAMP_LENGTH then error("a ramp has 16 entries, not " .. #shades) end
  return new_ramp(shades)
end

local function last_colour()
  return slots.SKINCOLOR.used - 1
end

local function blank_colour()
  return { name = "", ramp = new_ramp({}), invcolor = 0, invshade = 0, chatcolor = 0, accessible = false }
end

local colour_values = define_list({
  name = "skincolors",
  record_name = "skincolor_t",
  first = 1,
  last = last_colour,
  fields = { "name", "ramp", "invcolor", "invshade", "chatcolor", "accessible" },
  checks = {
    name = string_up_to(LONGEST_COLOUR_NAME),
    ramp = check_ramp,
    invcolor = function(value, field) return game.check_index(value, 0, last_colour(), field) end,
    invshade = function(value, field) return check_integer(value, field) % RAMP_LENGTH end,
    accessible = function(value) return value ~= false and value ~= nil and value ~= 0 end,
  },
  blank = blank_colour,
  initial = function(_, row)
    if not row then return blank_colour() end
    local shades = {}
    for shade in row.ramp:gmatch("%d+") do shades[#shades + 1] = shade end
    row.ramp = new_ramp(shades)
    return row
  end,
})

function _G.ColorOpposite(colour)
  local values = colour_values(colour)
  return values.invcolor, values.invshade
end

function _G.R_GetNameByColor(colour)
  return colour_values(colour).name
end

function _G.R_GetColorByName(name)
  name = check_string(name, "R_GetColorByName"):lower()
  local number = tonumber(name)
  if number and number > 0 and number <= last_colour() then return number end
  for colour = 1, last_colour() do
    if colour_values(colour).name:lower() == name then return colour end
  end
  return 0
end
