-- Runs level.lua, checks the fields that Simple Tiled Implementation reads without looking, and
-- casts rays at chains made the way its Box2D plugin makes them.
local map = dofile("level.lua")
for _, tileset in ipairs(map.tilesets) do
  assert(tileset.margin and tileset.spacing and tileset.tiles and tileset.tileoffset.x)
  assert(tileset.imagewidth and io.open(tileset.image)):close()
end

local world = love.physics.newWorld()
local ground = love.physics.newBody(world)
for _, layer in ipairs(map.layers) do
  assert(layer.offsetx and layer.offsety and layer.opacity)
  if layer.type == "tilelayer" then assert(#layer.data == map.width * map.height) end
  for _, object in ipairs(layer.properties.collidable and assert(layer.objects) or {}) do
    assert(object.shape == "polyline" and object.properties)
    local points = {}
    for _, point in ipairs(object.polyline) do
      points[#points + 1] = object.x + point.x
      points[#points + 1] = object.y + point.y
    end
    love.physics.newFixture(ground, love.physics.newChainShape(false, unpack(points)))
  end
end

for line in io.lines("questions") do
  local x1, y1, x2, y2 = line:match("line (%S+) (%S+) (%S+) (%S+)")
  local answer = "free"
  world:rayCast(x1, y1, x2, y2, function(_, x, y, _, _, fraction)
    answer = ("hit %f %f"):format(x, y)
    return fraction
  end)
  print(answer)
end

local sign = map.layers[2].objects[1]
for _, text in ipairs({ sign.name, next(sign.properties) }) do
  print((text:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)))
end
os.exit(0)
