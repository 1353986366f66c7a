-- Makes the `__index` of references into the map. Their links to one another never change, so each is asked of Rust
-- only once: `sides[i].edge_top_upper` is what a hook does thousands of times a tic.

local read = ...
local links_of = {}

return function(object, key)
  local links = links_of[object]
  local link = links and links[key]
  if link then return link end

  local value, is_link = read(object, key)
  if is_link then
    if links then links[key] = value else links_of[object] = { [key] = value } end
  end
  return value
end
