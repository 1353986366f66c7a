-- The dialect's operators, where Lua 5.5's differ. Translated scripts call these.

local native = ...
local to_integer, charge_for_string = native.to_integer, native.charge_for_string
local error, getmetatable, rawget, tostring, type = error, getmetatable, rawget, tostring, type
local number_type, fmod = math.type, math.fmod

-- Adding this brings the range of 32-bit numbers to start at 0.
local BIAS <const> = 0x80000000

-- Wraps a number to 32 bits. Nearly every sum comes through here, so it takes as few instructions as it can.
local function wrap(value)
  if not number_type(value) or (value + BIAS) >> 32 == 0 then return value end
  return ((value + BIAS) & 0xFFFFFFFF) - BIAS
end

-- A shorter string is not worth a call to charge for.
local FREE_BYTES <const> = 1024

local function joined(value)
  if type(value) == "string" and #value > FREE_BYTES then charge_for_string(#value) end
  return value
end

local function metamethod(value, event)
  local metatable = type(value) == "table" and getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, event)
end

-- Extends an operation on two integers to strings that spell numbers and to tables with a metamethod.
local function arithmetic(event, operation)
  return function(a, b)
    if number_type(a) and number_type(b) then return operation(a, b) end
    local x = to_integer(a)
    local y = to_integer(b)
    if x and y then return operation(x, y) end
    local handler = metamethod(a, event) or metamethod(b, event)
    if handler then return (handler(a, b)) end
    error("attempt to perform arithmetic on a " .. (x and type(b) or type(a)) .. " value")
  end
end

local strings = getmetatable("")
strings.__pow, strings.__div, strings.__idiv, strings.__mod = nil
strings.__sub = arithmetic("__sub", function(a, b) return a - b end)
strings.__mul = arithmetic("__mul", function(a, b) return a * b end)
strings.__unm = arithmetic("__unm", function(a) return -a end)
strings.__band = arithmetic("__band", function(a, b) return a & b end)
strings.__bor = arithmetic("__bor", function(a, b) return a | b end)
strings.__bxor = arithmetic("__bxor", function(a, b) return a ~ b end)
strings.__bnot = arithmetic("__bnot", function(a) return ~a end)
function strings.__add(a, b)
  local x = to_integer(a)
  local y = to_integer(b)
  if x and y then return x + y end
  return joined(tostring(wrap(a)) .. tostring(b))
end

local operators = { wrap = wrap, joined = joined, power = arithmetic("__pow", native.power) }

operators.divide = arithmetic("__div", function(a, b)
  if b == 0 then error("divide by zero") end
  if b == -1 then return wrap(-a) end
  if (a < 0) == (b < 0) then return a // b end
  return -(-a // b)
end)

operators.remainder = arithmetic("__mod", function(a, b)
  if b == 0 then error("modulo by zero") end
  return fmod(a, b)
end)

operators.shift_left = arithmetic("__shl", function(a, b) return wrap(a << (b & 31)) end)
operators.shift_right = arithmetic("__shr", function(a, b) return wrap((a & 0xFFFFFFFF) >> (b & 31)) end)

-- `a and b` becomes `or_kept(keep_if_false(a) and keep_if_false(b))`, so that 0 is false and yet can be the result. A
-- false result is always the operand that was kept last, and nothing runs between the two calls.
local kept

function operators.keep_if_false(value)
  if value and value ~= 0 then return value end
  kept = value
  return false
end

function operators.or_kept(value)
  return value or kept
end

-- A bound of a counting `for`. Lua would make a float of a string.
function operators.count(value)
  if number_type(value) then return value end
  return to_integer(value) or error("'for' expects a number, got " .. type(value))
end

-- Drops a fourth value, which Lua 5.5 would close with a metamethod even while a stopped script unwinds.
function operators.iterator(step, state, first)
  return step, state, first
end

-- `object:name(...)`, where the name is a keyword of Lua 5.5.
function operators.method(object, name)
  local method = object[name]
  return function(...) return method(object, ...) end
end

return operators
