-- Turns Lua 5.5's base functions into the game's, and charges for those whose work grows with their arguments.

local native = ...
local charge, tolerate = native.charge, native.tolerate
local error, getmetatable, next, rawget, rawset = error, getmetatable, next, rawget, rawset
local rawlen, select, tostring, type = rawlen, select, tostring, type
local raw_collect, raw_ipairs, raw_setmetatable, raw_tonumber = collectgarbage, ipairs, setmetatable, tonumber
local floor = math.floor

-- What one step of the budget buys.
local BYTES_PER_STEP <const> = 64
local RECASED_BYTES_PER_STEP <const> = 4
local VALUES_PER_STEP <const> = 4
-- Less work than this is not worth a call to charge for.
local FREE_BYTES <const> = 1024
local FREE_VALUES <const> = 64

load, math, _G.rawlen, warn = nil
string.dump, string.pack, string.packsize, string.unpack = nil
_VERSION = "Lua 5.1"

function print(...)
  local values = { ... }
  for index = 1, select("#", ...) do native.print(tostring(values[index])) end
end

function tonumber(value, base)
  if base == nil or base == 10 then return native.to_integer(value) end
  local digits = tostring(value)
  if base == 16 then digits = digits:gsub("^(%s*)0[xX]", "%1") end
  return native.to_integer(raw_tonumber(digits, base))
end

function gcinfo()
  return floor(raw_collect("count"))
end

function collectgarbage(option)
  if option == "count" then return floor(raw_collect("count")) end
  if option == nil or option == "collect" then
    charge(floor(raw_collect("count")) * 1024 // BYTES_PER_STEP)
    raw_collect()
  end
  return 0
end

function setmetatable(object, metatable)
  if type(metatable) ~= "table" then return raw_setmetatable(object, metatable) end
  -- Tables have no finalizers in the game, and here one would run with the budget's hook off. Lua looks only now.
  local finalizer = rawget(metatable, "__gc")
  rawset(metatable, "__gc", nil)
  raw_setmetatable(object, metatable)
  rawset(metatable, "__gc", finalizer)
  return object
end

-- Neither this nor ipairs heeds a metatable in Lua 5.1.
function pairs(list)
  if type(list) ~= "table" then error("pairs expects a table, got " .. type(list)) end
  return next, list, nil
end

local function next_raw_item(list, index)
  local item = rawget(list, index + 1)
  if item ~= nil then return index + 1, item end
end

function ipairs(list)
  if type(list) == "table" then
    if getmetatable(list) ~= nil then return next_raw_item, list, 0 end
  elseif type(list) == "userdata" or type(list) == "string" then
    tolerate("ipairs expects a table, got " .. type(list))
  else
    error("ipairs expects a table, got " .. type(list))
  end
  return raw_ipairs(list)
end

local function charged_string(text)
  if #text > FREE_BYTES then charge(#text // BYTES_PER_STEP) end
  return text
end

-- Changing case calls the C library for each byte, which on Windows is far slower than copying.
local function charged_recased(text)
  if #text > FREE_BYTES then charge(#text // RECASED_BYTES_PER_STEP) end
  return text
end

local function charged_values(...)
  local count = select("#", ...)
  if count > FREE_VALUES then charge(count // VALUES_PER_STEP) end
  return ...
end

-- Each has a local of its own, since Lua's errors call a function by the name of its variable.
local byte, lower, reverse, sub, upper = string.byte, string.lower, string.reverse, string.sub, string.upper
local concat, unpack = table.concat, unpack

function string.byte(...) return charged_values(byte(...)) end
function string.lower(...) return charged_recased(lower(...)) end
function string.reverse(...) return charged_string(reverse(...)) end
function string.sub(...) return charged_string(sub(...)) end
function string.upper(...) return charged_recased(upper(...)) end
function table.concat(...) return charged_string(concat(...)) end

function _G.unpack(list, first, last)
  -- In Lua 5.1 it heeds no `__len`.
  if last == nil and type(list) == "table" then last = rawlen(list) end
  return charged_values(unpack(list, first, last))
end
