-- love . [REPLAY.json] [--fast]
local Game = require("rules")
local level = require("level")

local TILE, ZOOM = level.tilewidth, 3
local KEYS = { { "space", "S" }, { "up", "F" }, { "left", "L" }, { "right", "R" } }
local SPRITES = { player = 0, shooting = 4, cow = 6, ammo = 12, soda = 13, wall = 19, ground = 20, breakable = 22 }

local game, replay, tapped, tiles, sprites
local spare_ticks = 0

local is_removable = {}
for _, tile in ipairs(level.tilesets[1].tiles) do
  local kind = tile.properties and tile.properties["gulch.kind"]
  is_removable[tile.id] = kind == "breakable" or kind == "cow" or kind == "ammo"
end

-- Returns a function that draws a tile of the sheet, by its id, in a cell.
local function sheet(file)
  local image = love.graphics.newImage(file)
  local quad, columns = love.graphics.newQuad(0, 0, TILE, TILE, image:getDimensions()), image:getWidth() / TILE
  return function(id, x, y, flip_x, flip_y)
    quad:setViewport(id % columns * TILE, math.floor(id / columns) * TILE, TILE, TILE)
    local scale_x, scale_y = flip_x and -1 or 1, flip_y and -1 or 1
    love.graphics.draw(image, quad, (x + 0.5) * TILE, (y + 0.5) * TILE, 0, scale_x, scale_y, TILE / 2, TILE / 2)
  end
end

-- The seed, and the key of each tick.
local function read_replay(file)
  local text, keys = assert(io.open(file)):read("*a"), {}
  for key, ticks in text:gmatch('%[%s*"(%u*)"%s*,%s*(%d+)%s*%]') do
    for _ = 1, tonumber(ticks) do
      table.insert(keys, key)
    end
  end
  return tonumber(text:match('"seed"%s*:%s*(%d+)')), keys
end

local function held_key()
  for _, key in ipairs(KEYS) do
    if tapped == key[1] or love.keyboard.isDown(key[1]) then return key[2] end
  end
  return ""
end

function love.load(arguments)
  love.graphics.setDefaultFilter("nearest")
  tiles, sprites = sheet(level.tilesets[1].image), sheet("sprites.png")
  local seed = os.time()
  if arguments[1] then seed, replay = read_replay(arguments[1]) end
  if arguments[2] == "--fast" then spare_ticks = #replay end
  game = Game.new(level.gulch, seed)
end

function love.keypressed(key)
  tapped = key
  if key == "r" and not replay then game = Game.new(level.gulch, os.time()) end
  if key == "escape" then love.event.quit() end
end

function love.update(seconds)
  spare_ticks = spare_ticks + math.min(seconds, 0.1) * 60
  while spare_ticks >= 1 do
    if replay and game.tick == #replay then return love.event.quit() end
    local is_ready = game.busy <= 1
    game:advance(replay and replay[game.tick + 1] or held_key())
    if is_ready then tapped = nil end
    spare_ticks = spare_ticks - 1
  end
end

function love.quit()
  local ending = '{"tick": %d, "position": [%d, %d], "score": %d, "bullets": %d}'
  print(ending:format(game.tick, game.x, game.y, game.score, game.bullets))
end

-- What the map has at a place in one of its rectangles. What can be shot or picked up is drawn from the game instead.
local function draw_scenery(area, column, row, x, y)
  local index = (area.y + row % area.height) * level.width + area.x + column % area.width + 1
  for _, layer in ipairs(level.layers) do
    local gid = layer.visible and layer.data and layer.data[index] or 0
    local id = gid % 2 ^ 28 - 1
    if id >= 0 and not is_removable[id] then tiles(id, x, y, gid >= 2 ^ 31, gid % 2 ^ 31 >= 2 ^ 30) end
  end
end

local function draw_cell(x, y)
  local cell = game:cell(x, y)
  sprites((x < 0 or x >= game.width) and SPRITES.wall or SPRITES.ground, x, y, x >= game.width)
  if cell.region and level.gulch.floor then draw_scenery(level.gulch.floor, cell.column, cell.row, x, y) end
  if cell.region then draw_scenery(cell.region, cell.column, cell.row, x, y) end
  for _, thing in ipairs({ "ammo", "soda", "cow", "breakable" }) do
    if cell[thing] then sprites(SPRITES[thing], x, y) end
  end
end

function love.draw()
  -- The rules move the player at once; the picture catches up while they are busy.
  local behind = game.busy / Game.MOVE_TICKS
  local x = game.x + (game.move == "L" and behind or game.move == "R" and -behind or 0)
  local y = game.y + (game.move == "F" and behind or 0)
  local cells = love.graphics.getHeight() / ZOOM / TILE
  love.graphics.push()
  love.graphics.scale(ZOOM)
  love.graphics.translate((cells - game.width) / 2 * TILE, (cells - 3 - y) * TILE)
  for row = game.y - math.ceil(cells), game.y + 3 do
    for column = -1, game.width do
      draw_cell(column, row)
    end
  end
  sprites(game.move == "S" and game.busy > 0 and SPRITES.shooting or SPRITES.player, x, y)
  love.graphics.pop()
  love.graphics.setColor(0.15, 0.1, 0.2)
  love.graphics.rectangle("fill", 0, 0, love.graphics.getWidth(), 44)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(("Score %d   Bullets %d   Rows %d"):format(game.score, game.bullets, -game.y), 60, 8, 0, 2)
end
