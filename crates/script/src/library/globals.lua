-- Closes the globals, and puts the game's names behind them. Returns the console's environment and its echo.

local game, read_only = ...
local globals, error, print, rawget, rawset, tostring, type = _G, error, print, rawget, rawset, tostring, type
local variables = game.variables

local function look_up(_, name)
  local value = read_only[name]
  if value == nil then value = variables[name] end
  if value ~= nil or type(name) ~= "string" then return value end
  value = game.constant(name)
  -- As in the game, a constant becomes a plain global once it has been used.
  if value then rawset(globals, name, value) end
  return value or game.action(name) or game.unknown_name(name)
end

local function assign(_, name, value)
  if variables[name] ~= nil then return game.set_variable(name, value) end
  if type(name) == "string" and game.define_action(name, value) then return end
  if read_only[name] ~= nil or type(name) == "string" and game.constant(name) then error(name .. " is read-only") end
  error("cannot assign the new global '" .. tostring(name) .. "': make it local, or use rawset(_G, ...)")
end

setmetatable(globals, { __metatable = false, __index = look_up, __newindex = assign })

-- A local lasts for one line at the console, so there a new name is a variable of the console's own.
local console = setmetatable({}, {
  __index = globals,
  __newindex = function(console, name, value)
    if rawget(globals, name) == nil then rawset(console, name, value) else globals[name] = value end
  end,
})

return console, function(typed) print(typed()) end
