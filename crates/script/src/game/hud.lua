-- `hud` and `hudinfo`. They keep what scripts tell them, and nothing is drawn.

local native, game = ...

local hud_items = {}
for item in ([[
  coopemeralds crosshair input intermissionemeralds intermissionmessages intermissiontally intermissiontitletext lives
  nightsdrill nightslink nightsrecords nightsrings nightsscore nightstime powerstones powerups rankings rings score
  stagetitle tabemblems teamscores textspectator time tokens weaponrings
]]):gmatch("%S+") do
  hud_items[item] = true
end

local function check_hud_item(item)
  if hud_items[item] == nil then error("the HUD has no item '" .. tostring(item) .. "'") end
  return item
end

game.read_only.hud = {
  add = function(draw, screen) addHook("HUD", draw, screen) end,
  enable = function(item) hud_items[check_hud_item(item)] = true end,
  disable = function(item) hud_items[check_hud_item(item)] = false end,
  enabled = function(item) return hud_items[check_hud_item(item)] end,
}

local Place = { name = "hudinfo_t" }

local function check_field(place, field)
  if place[field] == nil then error("hudinfo_t has no field '" .. tostring(field) .. "'") end
  return field
end

function Place.get(place, field) return place[check_field(place, field)] end
function Place.set(place, field, value) place[check_field(place, field)] = native.check_integer(value, field) end

local count = native.stock_count("hudinfo")
local places = {}

game.define_userdata({
  name = "hudinfo",
  length = function() return count end,
  get = function(_, index)
    index = game.check_index(index, 0, count - 1, "hudinfo")
    places[index] = places[index] or game.new_userdata(Place, native.stock_row("hudinfo", index))
    return places[index]
  end,
})
