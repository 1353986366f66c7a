-- Every way to catch an error. None of them catches the error that stops a script.

local native = ...
local for_script, stop_reason = native.for_script, native.stop_reason
local error, raw_xpcall, type = error, xpcall, type
local create, resume = coroutine.create, coroutine.resume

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

pcall = protected_call

-- The handler runs after the stack has unwound. As a true message handler it could run with the budget's hook off.
local function handle(handler, succeeded, ...)
  if succeeded then return true, ... end
  local _, result = protected_call(handler, (...))
  return false, result
end

function xpcall(body, handler, ...)
  return handle(handler, protected_call(body, ...))
end

-- The body is protected inside the coroutine, since only there can an error's line be found.
local function new_coroutine(body)
  if type(body) ~= "function" then error("a coroutine expects a function, got " .. type(body)) end
  return create(function(...) return unprotect(protected_call(body, ...)) end)
end

coroutine = { create = new_coroutine, running = coroutine.running, status = coroutine.status, yield = coroutine.yield }

function coroutine.resume(thread, ...)
  return unless_stopped(resume(thread, ...))
end

function coroutine.wrap(body)
  local thread = new_coroutine(body)
  return function(...) return unprotect(unless_stopped(resume(thread, ...))) end
end
