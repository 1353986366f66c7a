-- Turns Lua 5.5's globals into the game's, and closes them. Returns the console's environment and its echo.

local native, constants = ...
local globals, error, rawget, rawset, select, tostring, type = _G, error, rawget, rawset, select, tostring, type
local raw_collect, raw_setmetatable, raw_tonumber, loadfile = collectgarbage, setmetatable, tonumber, loadfile
local floor, sub, upper = math.floor, string.sub, string.upper

load, math, rawlen, warn = nil
string.dump, string.pack, string.packsize, string.unpack = nil
_VERSION = "Lua 5.1"

function print(...)
  local values = { ... }
  for index = 1, select("#", ...) do native.print(tostring(values[index])) end
end

function tonumber(value, base)
  if base == nil or base == 10 then return native.to_integer(value) end
  return native.to_integer(raw_tonumber(tostring(value), base))
end

function dofile(name)
  return loadfile(name)()
end

function gcinfo()
  return floor(raw_collect("count"))
end

function collectgarbage(option)
  if option == "count" then return floor(raw_collect("count")) end
  if option == nil or option == "collect" then raw_collect() end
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

raw_setmetatable(globals, {
  __metatable = false,
  __index = constants,
  __newindex = function(_, name, value)
    local is_action = type(name) == "string" and upper(sub(name, 1, 2)) == "A_" and type(value) == "function"
    if is_action then return rawset(globals, name, value) end
    if constants[name] ~= nil then error(name .. " is read-only") end
    error("cannot assign the new global '" .. tostring(name) .. "': make it local, or use rawset(_G, ...)")
  end,
})

-- A local lasts for one line at the console, so there a new name is a variable of the console's own.
local console = raw_setmetatable({}, {
  __index = globals,
  __newindex = function(console, name, value)
    if globals[name] == nil then rawset(console, name, value) else globals[name] = value end
  end,
})

local print = print
return console, function(typed) print(typed()) end
