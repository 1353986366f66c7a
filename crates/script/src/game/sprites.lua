-- `sprnames`, `spr2names`, `spr2defaults` and `spriteinfo`.

local native, game = ...
local sprites = game.slots.SPR
local animations = game.slots.SPR2

local FRAME_CHARACTERS <const> = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz!@"
local NO_FRAME <const> = 255
local FRAMES <const> = 256

function _G.R_Char2Frame(text)
  local character = native.check_string(text, "R_Char2Frame"):sub(1, 1)
  local position = character ~= "" and FRAME_CHARACTERS:find(character, 1, true)
  return position and position - 1 or NO_FRAME
end

-- Returns the character, and its code.
function _G.R_Frame2Char(frame)
  local position = (native.check_integer(frame, "R_Frame2Char") & 0xFF) + 1
  local code = FRAME_CHARACTERS:byte(position) or NO_FRAME
  return string.char(code), code
end

-- A list that gives the name for a number, and the number for a name.
local function define_names(name, prefix, kind, length)
  local function get(_, key)
    local number = native.to_integer(key)
    if number then return number >= 0 and game.slot_name(kind, number) or nil end
    if type(key) == "string" then return game.constant(prefix .. key) end
  end
  game.define_userdata({ name = name, get = get, length = length })
end

define_names("sprnames", "SPR_", sprites, function() return sprites.stock + sprites.spare end)
define_names("spr2names", "SPR2_", animations, function() return animations.used end)

local function check_animation(value, first)
  local number = type(value) == "string" and game.constant("SPR2_" .. value) or value
  return game.check_index(number, first, animations.used - 1, "spr2defaults")
end

local defaults = {}

game.define_userdata({
  name = "spr2defaults",
  length = function() return animations.used end,
  get = function(_, animation)
    animation = check_animation(animation, 0)
    local row = native.stock_row("spr2names", animation)
    return row and row.default or defaults[animation] or 0
  end,
  set = function(_, animation, default)
    defaults[check_animation(animation, animations.stock)] = check_animation(default, 0)
  end,
})

-- A sprite's pivots are a table of { x, y } by frame, each made when it is first asked for.
local function pivot_of(pivots, frame)
  if type(frame) == "string" then frame = _G.R_Char2Frame(frame) end
  frame = game.check_index(frame, 0, FRAMES - 1, "pivot")
  pivots[frame] = pivots[frame] or { x = 0, y = 0 }
  return pivots[frame]
end

local Pivot = { name = "spriteframepivot_t" }

function Pivot.get(pivot, axis) return pivot[axis] end

function Pivot.set(pivot, axis, value)
  if axis == "x" or axis == "y" then pivot[axis] = native.check_integer(value, axis) end
end

local Pivots = { name = "spriteframepivot_t[]" }

function Pivots.get(pivots, frame) return game.new_userdata(Pivot, pivot_of(pivots, frame)) end
function Pivots.length() return FRAMES end

function Pivots.set(pivots, frame, point)
  local pivot = pivot_of(pivots, frame)
  point = game.content_of(point, Pivot) or game.check_type(point, "table", "pivot")
  Pivot.set(pivot, "x", point.x or point[1] or pivot.x)
  Pivot.set(pivot, "y", point.y or point[2] or pivot.y)
end

local SpriteInfo = { name = "spriteinfo_t" }

local function check_field(field)
  if field ~= "pivot" then error("spriteinfo_t has no field '" .. tostring(field) .. "'") end
end

function SpriteInfo.get(pivots, field)
  check_field(field)
  return game.new_userdata(Pivots, pivots)
end

function SpriteInfo.set(pivots, field, points)
  check_field(field)
  points = game.content_of(points, Pivots) or game.check_type(points, "table", "pivot")
  for frame, point in pairs(points) do Pivots.set(pivots, frame, point) end
end

local pivots_by_sprite = {}

local function pivots_of(sprite)
  sprite = type(sprite) == "string" and game.constant("SPR_" .. sprite) or sprite
  sprite = game.check_index(sprite, 1, sprites.stock + sprites.spare - 1, "spriteinfo")
  pivots_by_sprite[sprite] = pivots_by_sprite[sprite] or {}
  return pivots_by_sprite[sprite]
end

game.define_userdata({
  name = "spriteinfo",
  length = function() return sprites.stock + sprites.spare end,
  get = function(_, sprite) return game.new_userdata(SpriteInfo, pivots_of(sprite)) end,
  set = function(_, sprite, info)
    game.check_type(info, "table", "spriteinfo")
    SpriteInfo.set(pivots_of(sprite), "pivot", info.pivot or info[1] or {})
  end,
})
