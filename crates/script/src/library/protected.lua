-- Every way to catch an error. None of them catches the error that stops a script.

local native = ...
local for_script, is_as_game, stop_reason = native.for_script, native.is_as_game, native.stop_reason
local error, raw_xpcall, select, type = error, xpcall, select, type
local create, resume, running, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.yield

local STEPS_PER_COROUTINE <const> = 100

local function unless_stopped(succeeded, ...)
  local reason = not succeeded and stop_reason((...))
  if reason then error(reason, 0) end
  return succeeded, ...
end

local function protected_call(body, ...)
  return unless_stopped(raw_xpcall(body, for_script, ...))
end

local function unprotect(succeeded, ...)
  if succeeded then return ... end
  error((...), 0)
end

-- How many calls of pcall and xpcall each coroutine is inside.
local depths = setmetatable({}, { __mode = "k" })

local function leave_pcall(thread, ...)
  depths[thread] = depths[thread] - 1
  native.pcall_body = nil
  return ...
end

local function script_pcall(body, ...)
  local thread = running()
  depths[thread] = (depths[thread] or 0) + 1
  native.pcall_body = body
  return leave_pcall(thread, protected_call(body, ...))
end

pcall = script_pcall

-- The handler runs after the stack has unwound. As a true message handler it could run with the budget's hook off.
local function handle(handler, succeeded, ...)
  if succeeded then return true, ... end
  local _, result = protected_call(handler, (...))
  return false, result
end

function xpcall(body, handler, ...)
  if select("#", ...) > 0 then
    if is_as_game() then return handle(handler, script_pcall(body)) end
    native.warn("in the game xpcall passes no arguments to the function")
  end
  return handle(handler, script_pcall(body, ...))
end

-- The body is protected inside the coroutine, since only there can an error's line be found.
local function new_coroutine(body)
  if type(body) ~= "function" then error("a coroutine expects a function, got " .. type(body)) end
  -- A coroutine counts its own instructions, and a short one would end before its first charge.
  native.charge(STEPS_PER_COROUTINE)
  return create(function(...) return unprotect(protected_call(body, ...)) end)
end

coroutine = { create = new_coroutine, status = coroutine.status }

function coroutine.yield(...)
  if (depths[running()] or 0) > 0 then native.tolerate("a coroutine cannot yield from inside pcall") end
  return yield(...)
end

function coroutine.running()
  local thread, is_main = running()
  return not is_main and thread or nil
end

function coroutine.resume(thread, ...)
  return unless_stopped(resume(thread, ...))
end

function coroutine.wrap(body)
  local thread = new_coroutine(body)
  return function(...) return unprotect(unless_stopped(resume(thread, ...))) end
end
