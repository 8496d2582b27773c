-- A whole game on libchamfer, through LuaJIT's FFI. The arrows walk, Space jumps and Enter acts.
--
--     love love-game MAP [SCRIPT]
--
-- With a script of lines "TICKS DX DY [jump] [action]", it plays that and prints where it ends.
local ffi = require("ffi")
local libraries = require("chamfer")
local chf, tmx = libraries.core, libraries.tmx

local world, walls
local input = ffi.new("chf_input")
local ticks_due = 0

local function tick()
  chf.chf_world_tick(world, input, nil)
  input.jump, input.action = false, false
end

local function wall_polygons(grid)
  local pieces = ffi.gc(chf.chf_outline_convex(grid), chf.chf_polygons_free)
  local polygons = {}
  for i = 0, tonumber(pieces.count) - 1 do
    local polygon = {}
    for k = tonumber(pieces.starts[i]), tonumber(pieces.starts[i + 1]) - 1 do
      table.insert(polygon, pieces.points[k].x)
      table.insert(polygon, pieces.points[k].y)
    end
    table.insert(polygons, polygon)
  end
  return polygons
end

local function replay(path)
  for line in io.lines(path) do
    local ticks, dx, dy = line:match("^%s*(%d+)%s+(%S+)%s+(%S+)")
    if ticks then
      input.dx, input.dy = tonumber(dx), tonumber(dy)
      input.jump, input.action = line:find("jump") ~= nil, line:find("action") ~= nil
      for _ = 1, tonumber(ticks) do
        tick()
      end
      love.draw()
    end
  end
  local player = chf.chf_world_body(world, 0)
  local box = player.mover.box
  print(("%d %d %d %g"):format(tonumber(chf.chf_world_clock(world)), box.x, box.y, player.z))
  love.event.quit()
end

-- The one level lasts as long as the game, so it is never freed.
function love.load(arguments)
  local failure = ffi.new("GError *[1]")
  local map = tmx.chf_map_load(assert(arguments[1], "Usage: love love-game MAP [SCRIPT]"), failure)
  local collision = map ~= nil and tmx.chf_collision_new(map, nil, failure)
  if failure[0] ~= nil then
    error(ffi.string(failure[0].message))
  end
  local level = tmx.chf_level_new(map)
  if level.fault_count > 0 then
    error(ffi.string(level.faults[0].message))
  end
  local grid = tmx.chf_collision_grid(collision)
  world = tmx.chf_level_new_world(level, grid, nil)
  walls = wall_polygons(grid)
  if arguments[2] then
    replay(arguments[2])
  end
end

function love.keypressed(key)
  input.jump = input.jump or key == "space"
  input.action = input.action or key == "return"
end

local function held(key)
  return love.keyboard.isDown(key) and 1 or 0
end

function love.update(seconds)
  input.dx, input.dy = held("right") - held("left"), held("down") - held("up")
  ticks_due = ticks_due + seconds * 60
  while ticks_due >= 1 do
    tick()
    ticks_due = ticks_due - 1
  end
end

function love.draw()
  local player = chf.chf_world_body(world, 0).mover.box
  local width, height = love.graphics.getDimensions()
  love.graphics.origin()
  love.graphics.translate(width / 2 - player.x, height / 2 - player.y)
  love.graphics.setColor(0.4, 0.42, 0.5)
  for _, polygon in ipairs(walls) do
    love.graphics.polygon("fill", polygon)
  end
  for i = chf.chf_world_count(world) - 1, 0, -1 do
    local body = chf.chf_world_body(world, i)
    local box = body.mover.box
    love.graphics.setColor(i == 0 and { 1, 0.63, 0.24 } or { 0.35, 0.63, 0.9 })
    love.graphics.rectangle("fill", box.x, box.y - body.z, box.width, box.height)
  end
end
