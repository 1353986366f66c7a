-- Lua 5.1's table library. The loops are written in Lua so that the budget counts them: a few well-placed keys can
-- give a table a length in the billions. Adding 0 to a position turns a string into the number that it spells.

local error, next, rawget, rawlen, rawset, select, type = error, next, rawget, rawlen, rawset, select, type
local concat, sort = table.concat, table.sort

local function length(name, list)
  if type(list) ~= "table" then error("table." .. name .. " expects a table, got " .. type(list)) end
  return rawlen(list)
end

local function is_truthy(value)
  return value and value ~= 0
end

local function ascending(a, b)
  return a < b
end

unpack = table.unpack
table = {}

function table.getn(list)
  return length("getn", list)
end

function table.maxn(list)
  length("maxn", list)
  local highest = 0
  for key in next, list do
    if type(key) == "number" and key > highest then highest = key end
  end
  return highest
end

function table.insert(list, ...)
  local last = length("insert", list)
  local count = select("#", ...)
  if count ~= 1 and count ~= 2 then error("table.insert expects two or three arguments") end
  local position = count == 2 and (...) + 0 or last + 1
  local value = select(count, ...)
  for index = last, position, -1 do rawset(list, index + 1, rawget(list, index)) end
  rawset(list, position, value)
end

function table.remove(list, position)
  local last = length("remove", list)
  position = (position or last) + 0
  if position < 1 or position > last then return end
  local removed = rawget(list, position)
  for index = position, last - 1 do rawset(list, index, rawget(list, index + 1)) end
  rawset(list, last, nil)
  return removed
end

function table.concat(list, separator, first, last)
  local count = length("concat", list)
  first = (first or 1) + 0
  last = (last or count) + 0
  for index = first, last do
    local kind = type(rawget(list, index))
    if kind ~= "string" and kind ~= "number" then error("table.concat cannot join the " .. kind .. " at " .. index) end
  end
  return concat(list, separator, first, last)
end

function table.sort(list, comes_first)
  length("sort", list)
  sort(list, comes_first and function(a, b) return is_truthy(comes_first(a, b)) end or ascending)
end

function table.foreach(list, visit)
  length("foreach", list)
  for key, value in next, list do
    local result = visit(key, value)
    if result ~= nil then return result end
  end
end

function table.foreachi(list, visit)
  for index = 1, length("foreachi", list) do
    local result = visit(index, rawget(list, index))
    if result ~= nil then return result end
  end
end
