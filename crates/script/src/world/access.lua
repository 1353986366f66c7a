-- `__index` and `__newindex` of the references into the map. Handing userdata or a string to Rust costs several times
-- what handing it a number does, so the accesses that a hook makes thousands of times a tic avoid that.

local native, overlay_addresses, overlay_fields = ...
local read, write, read_overlay, write_overlay = native.read, native.write, native.read_overlay, native.write_overlay

-- By reference and key, the other references that it has led to. The map's tables never change their links.
local links_of = {}

local function index(object, key)
  local links = links_of[object]
  local link = links and links[key]
  if link then return link end

  local address, field = overlay_addresses[object], overlay_fields[key]
  if address and field then return read_overlay(address, field) end

  local value, is_link = read(object, key)
  if is_link then
    if links then links[key] = value else links_of[object] = { [key] = value } end
  end
  return value
end

local function new_index(object, key, value)
  local address, field = overlay_addresses[object], overlay_fields[key]
  if address and field then return write_overlay(address, field, value) end
  return write(object, key, value)
end

return index, new_index
