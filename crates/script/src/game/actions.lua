-- The `A_` functions that states name. They act on objects, so here they can be defined and passed about, no more.

local native, game = ...
local sub, upper = string.sub, string.upper

local stock = native.stock_numbers_by_name("actions")
-- By their names in upper case.
local actions = {}
local names = {}

local Action = { name = "action" }

function Action.call(name)
  error(name .. " is not available in wadscope: there are no objects")
end

function game.action(name)
  if sub(name, 1, 2) ~= "A_" then return end
  name = upper(name)
  if not actions[name] and stock[name] then actions[name] = game.new_userdata(Action, name) end
  return actions[name]
end

-- Returns whether the assignment of a global was the definition of an action.
function game.define_action(name, value)
  if upper(sub(name, 1, 2)) ~= "A_" or type(value) ~= "function" then return false end
  rawset(_G, name, value)
  actions[upper(name)] = value
  names[value] = upper(name)
  return true
end

-- What a state keeps when it is given a function, one of the game's actions, or the name of one.
function game.check_action(value, field)
  if type(value) == "string" then return stock[upper(value)] and game.action(upper(value)) end
  if value == nil or game.content_of(value, Action) then return value end
  return game.check_type(value, "function", field)
end

function _G.getActionName(action)
  return game.content_of(action, Action) or names[game.check_type(action, "function", "getActionName")]
end
