-- The game's console: its variables, which work, and its commands, which are accepted and never run.

local native, game = ...
local check_string = native.check_string

local CALL <const> = native.stock_constant("CV_CALL")
local NO_INIT <const> = native.stock_constant("CV_NOINIT")
local FLOAT <const> = native.stock_constant("CV_FLOAT")
local HIDDEN <const> = native.stock_constant("CV_HIDDEN")
local ALLOW_LUA <const> = native.stock_constant("CV_ALLOWLUA")
local LARGEST_NATURAL <const> = 999999999

-- What a variable may be: named `choices`, each { name, value }, and the numbers from `min` to `max` if it has those.
local Range = { name = "CV_PossibleValue_t" }

local function switch(off, on)
  return { choices = { { name = off, value = 0 }, { name = on, value = 1 } }, is_switch = true }
end

for name, range in pairs({
  CV_OnOff = switch("Off", "On"),
  CV_YesNo = switch("No", "Yes"),
  CV_TrueFalse = switch("False", "True"),
  CV_Unsigned = { choices = {}, min = 0, max = LARGEST_NATURAL },
  CV_Natural = { choices = {}, min = 1, max = LARGEST_NATURAL },
}) do
  game.read_only[name] = game.new_userdata(Range, range)
end

local SWITCH_WORDS <const> = { off = 0, no = 0, ["false"] = 0, on = 1, yes = 1, ["true"] = 1 }

local function check_range(given)
  local range = game.content_of(given, Range)
  if range or given == nil then return range end
  range = { choices = {} }
  for name, value in pairs(game.check_type(given, "table", "PossibleValue")) do
    local word = game.check_type(name, "string", "a key of PossibleValue"):lower()
    game.check_type(value, "number", "a value of PossibleValue")
    if word == "min" or word == "max" then
      range[word] = value
    else
      range.choices[#range.choices + 1] = { name = name, value = value }
    end
  end
  if (range.min == nil) ~= (range.max == nil) then error("PossibleValue needs both MIN and MAX, or neither") end
  return range
end

-- The number that a text starts with.
local function leading_number(variable, text)
  if variable.flags & FLOAT == 0 then return tonumber(text:match("^%s*[-+]?%d+")) end
  local digits = text:match("^%s*[-+]?%d*%.?%d*")
  return digits:find("%d") and tofixed(digits) or nil
end

-- Returns the value and the string that a text sets, or nothing if the variable cannot take it.
local function interpret(variable, text)
  local range = variable.range
  local word = text:lower()
  local number = leading_number(variable, text)
  if not range then return number or 0, text end
  for _, choice in ipairs(range.choices) do
    if choice.name:lower() == word then return choice.value, choice.name end
  end
  number = number or range.is_switch and SWITCH_WORDS[word]
  for _, choice in ipairs(range.choices) do
    if choice.value == number then return choice.value, choice.name end
  end
  if not range.min then return end
  if word == "min" or number and number < range.min then return range.min, "MIN" end
  if word == "max" or number and number > range.max then return range.max, "MAX" end
  if number then return number, text end
end

-- Returns whether the variable took the text.
local function set_quietly(variable, text)
  local value, spelling = interpret(variable, text)
  if not value then return false end
  variable.value = value
  variable.string = spelling
  return true
end

local function set(variable, text)
  local calls = variable.flags & CALL ~= 0
  if calls and variable.can_change then
    local may = variable.can_change(variable.userdata, text)
    if not may or may == 0 then return end
  end
  if set_quietly(variable, text) and calls and variable.on_change then variable.on_change(variable.userdata) end
end

local Variable = { name = "consvar_t" }
local READABLE <const> = { name = true, defaultvalue = true, flags = true, value = true, string = true, changed = true }

function Variable.get(variable, field)
  if READABLE[field] then return variable[field] end
end

local stock = native.stock_numbers_by_name("cvars")
-- By their names in lower case.
local variables = {}

local function add(variable)
  variable.changed = false
  variable.userdata = game.new_userdata(Variable, variable)
  if variable.flags & HIDDEN == 0 then variables[variable.name:lower()] = variable end
  return variable
end

local function find(name)
  name = name:lower()
  if variables[name] or not stock[name] then return variables[name] end
  local row = native.stock_row("cvars", stock[name])
  row.string = row.string or ""
  row.defaultvalue = row.string
  return add(row)
end

-- The fields of a table that describes something, whose keys are in any case or are positions in `order`.
function game.fields_of(description, order, function_name)
  local fields = {}
  for key, value in pairs(game.check_type(description, "table", function_name)) do
    fields[order[key] or tostring(key):lower()] = value
  end
  return fields
end

function _G.CV_RegisterVar(description)
  native.require_loading("CV_RegisterVar")
  local order = { "name", "defaultvalue", "flags", "possiblevalue", "func" }
  local given = game.fields_of(description, order, "CV_RegisterVar")
  local name = check_string(given.name, "a variable's name")
  local flags = native.check_integer(given.flags or 0, "a variable's flags") | ALLOW_LUA
  if find(name) then error("there is already a console variable " .. name) end
  if flags & CALL ~= 0 and not (given.func or given.can_change) then error(name .. " has CV_CALL but no func") end
  if flags & (CALL | NO_INIT) == NO_INIT then error(name .. " has CV_NOINIT without CV_CALL") end
  local variable = add({
    name = name,
    defaultvalue = check_string(given.defaultvalue, "a variable's defaultvalue"),
    flags = flags,
    range = check_range(given.possiblevalue),
    on_change = given.func,
    can_change = given.can_change,
    value = 0,
  })
  if not set_quietly(variable, variable.defaultvalue) then
    native.tolerate(name .. " cannot take its own defaultvalue, '" .. variable.defaultvalue .. "'")
  end
  if flags & (CALL | NO_INIT) == CALL and variable.on_change then variable.on_change(variable.userdata) end
  return variable.userdata
end

function _G.CV_FindVar(name)
  local variable = find(check_string(name, "CV_FindVar"))
  return variable and variable.userdata
end

local function check_settable(value, function_name)
  local variable = game.content_of(value, Variable) or error(function_name .. " expects a console variable")
  if variable.flags & ALLOW_LUA == 0 then error(variable.name .. " cannot be set by a script") end
  return variable
end

function _G.CV_Set(variable, value)
  variable = check_settable(variable, "CV_Set")
  local text = check_string(value, "CV_Set")
  if text:lower() ~= (variable.string or ""):lower() then set(variable, text) end
end

function _G.CV_StealthSet(variable, value)
  set_quietly(check_settable(variable, "CV_StealthSet"), check_string(value, "CV_StealthSet"))
end

function _G.COM_AddCommand(name, body)
  native.require_loading("COM_AddCommand")
  check_string(name, "COM_AddCommand")
  game.check_type(body, "function", "COM_AddCommand")
end

function _G.chatprint(text)
  print(check_string(text, "chatprint"))
end
