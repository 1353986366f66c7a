-- The blocks of SOCs whose effects scripts can see: free slots, level headers, objects and states.

local native, game = ...

-- A SOC is read in upper case, though some constants are not spelt so.
local function soc_constant(name)
  return game.constant(name) or (name:find("^SFX_") or name:find("^PW_")) and game.constant(name:lower()) or nil
end

-- An expression sees constants and nothing else, and in upper case it has no keywords.
local constants = setmetatable({}, { __index = function(_, name) return soc_constant(name) end })

local function evaluate(text)
  return native.compile("return " .. text:gsub("%^", "^^"), constants)()
end

-- A mistake comes to 0, as in the game. `prefix` may have been left off a name.
function game.soc_number(text, prefix)
  text = text:upper()
  local number = native.to_integer(text) or soc_constant(text) or prefix and soc_constant(prefix .. text)
  if number then return number end
  local succeeded, result = pcall(evaluate, text)
  return succeeded and native.to_integer(result) or 0
end

local function entries(lines)
  local index = 0
  return function()
    index = index + 1
    local key, text = (lines[index] or ""):match("^([^=%s]+)%s*=%s*(.*)")
    if key then return key:upper(), text end
  end
end

local function is_slot(kind, number)
  return number > 0 and number < kind.stock + kind.spare
end

local function read_free_slots(_, lines)
  for _, line in ipairs(lines) do pcall(game.take_slot, line:match("%S*")) end
end

local function read_level(subject, lines)
  game.read_level_header(game.map_number(subject), entries(lines))
end

local function read_object(subject, lines)
  local number = game.soc_number(subject, "MT_")
  if not is_slot(game.slots.MT, number) then return end
  local values = game.object_values(number)
  for key, text in entries(lines) do
    local field = key == "MAPTHINGNUM" and "doomednum" or key:lower()
    local prefix = field:find("state$") and "S_" or field:find("sound$") and "SFX_" or nil
    if type(values[field]) == "number" then values[field] = game.soc_number(text, prefix) end
  end
end

local STATE_KEYS <const> = {
  SPRITENAME = { field = "sprite", prefix = "SPR_" },
  SPRITENUMBER = { field = "sprite", prefix = "SPR_" },
  SPRITEFRAME = { field = "frame" },
  SPRITESUBNUMBER = { field = "frame" },
  DURATION = { field = "tics" },
  NEXT = { field = "nextstate", prefix = "S_" },
  VAR1 = { field = "var1" },
  VAR2 = { field = "var2" },
}

local function read_state(subject, lines)
  local number = game.soc_number(subject, "S_")
  if not is_slot(game.slots.S, number) then return end
  local values = game.state_values(number)
  for key, text in entries(lines) do
    local meaning = STATE_KEYS[key]
    if meaning then values[meaning.field] = game.soc_number(text, meaning.prefix) end
    if key == "ACTION" then values.action = game.action(text:upper()) end
  end
end

local READERS <const> = {
  FREESLOT = read_free_slots,
  LEVEL = read_level,
  OBJECT = read_object,
  MOBJ = read_object,
  THING = read_object,
  STATE = read_state,
  FRAME = read_state,
}

function game.read_soc_block(kind, subject, lines)
  if READERS[kind] then READERS[kind](subject, lines) end
end

local OBJECT_BLOCK <const> =
  "Object MT_%s\nMapThingNum = %d\nSpawnState = S_%s\nSpawnHealth = %d\nRadius = %d\nHeight = %d\nFlags = %d"
local STATE_BLOCK <const> =
  "State S_%s\nSpriteName = SPR_%s\nSpriteFrame = %d\nDuration = %d\nVar1 = %d\nVar2 = %d\nNext = S_%s"

local function name_of(kind, number)
  return game.slot_name(game.slots[kind], number) or "NULL"
end

local function filled(block, ...)
  local values, index = { ... }, 0
  return (block:gsub("%%[sd]", function()
    index = index + 1
    return tostring(values[index])
  end))
end

local function object_block(number)
  local it = game.object_values(number)
  local state = name_of("S", it.spawnstate)
  return filled(OBJECT_BLOCK, name_of("MT", number), it.doomednum, state, it.spawnhealth, it.radius, it.height, it.flags)
end

local function state_block(number)
  local it = game.state_values(number)
  local sprite = name_of("SPR", it.sprite)
  return filled(STATE_BLOCK, name_of("S", number), sprite, it.frame, it.tics, it.var1, it.var2, name_of("S", it.nextstate))
end

-- The objects and states that scripts have written: a list of where each was, and the block that a SOC would have.
function game.written_blocks()
  local blocks = {}
  local function add(kind, positions, block_of)
    for number = 1, kind.used - 1 do
      if positions[number] then blocks[#blocks + 1] = { positions[number], block_of(number) } end
    end
  end
  add(game.slots.MT, game.written_objects, object_block)
  add(game.slots.S, game.written_states, state_block)
  return blocks
end
