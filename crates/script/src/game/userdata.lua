-- Userdata whose behaviour is written in Lua. Returns the metamethods that they all share.

local native, game = ...

local classes = setmetatable({}, { __mode = "k" })
local contents = setmetatable({}, { __mode = "k" })

-- A class has a `name`, and may have `get`, `set`, `length` and `call`. Each of those takes `content` first.
function game.new_userdata(class, content)
  local userdata = native.new_proxy()
  classes[userdata] = class
  contents[userdata] = content
  return userdata
end

-- Nil unless the value is of that class.
function game.content_of(value, class)
  if classes[value] == class then return contents[value] end
end

-- Defines a global that is a class's only userdata.
function game.define_userdata(class)
  game.read_only[class.name] = game.new_userdata(class)
end

function game.check_type(value, expected, name)
  if type(value) ~= expected then error(name .. " expects a " .. expected .. ", got " .. type(value)) end
  return value
end

function game.check_index(value, first, last, name)
  local index = native.check_integer(value, name)
  if index < first or index > last then
    error(name .. " has no " .. index .. ": it goes from " .. first .. " to " .. last)
  end
  return index
end

function _G.userdataType(value)
  game.check_type(value, "userdata", "userdataType")
  local class = classes[value]
  return class and class.name or native.map_type_name(value) or "unknown"
end

local function dispatch(method, complaint)
  return function(userdata, ...)
    local class = classes[userdata]
    if not class[method] then error(class.name .. complaint) end
    return class[method](contents[userdata], ...)
  end
end

return {
  __index = dispatch("get", " has no fields"),
  __newindex = dispatch("set", " is read-only"),
  __len = dispatch("length", " has no length"),
  __call = dispatch("call", " cannot be called"),
  __tostring = function(userdata) return classes[userdata].name end,
}
