// Moves the edges of the gallery. The tags are set in crates/demo/src/maps/gallery.rs.
local GALLERY, SCROLL_TAG, PULSE_TAG = 2, 10, 11

local function animate()
    for line in lines.tagged(SCROLL_TAG) do
        local side = line.frontside
        // A block's trim is on a lower wall, and the polyobject's on its only one.
        local trim = side.edge_bottom_upper.texture and side.edge_bottom_upper or side.edge_top_upper
        trim.offsetx = ($ - FU/2) % (256*FU)
    end

    local pulse = 6*FU/10 + 4*cos(leveltime * 5*ANG1)/10
    for line in lines.tagged(PULSE_TAG) do
        line.frontside.edge_bottom_lower.alpha = pulse
    end
end

// wadscope loads scripts anew for each map. Without a hook, the window sleeps while the slope hall stands still.
if gamemap == GALLERY then
    addHook("ThinkFrame", animate)
end
