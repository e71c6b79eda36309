-- The canyon's practice mode, from the `gulch` table of the export. The start row is y = 0, and forward is y - 1.
local bit = require("bit")
local Random = require("random")

local SIGHT, MOVE_TICKS, COW_POINTS = 3, 8, 10
local STEPS = { L = { -1, 0 }, R = { 1, 0 }, F = { 0, -1 } }
local WALL = { solid = true }

local Game = { MOVE_TICKS = MOVE_TICKS }
Game.__index = Game

function Game.new(data, seed)
  local width = data.lanes * data.regions[1].width
  local game = { data = data, bands = Random.new(seed), luck = Random.new(seed + 1), rows = { [0] = {} } }
  game.width, game.x, game.y = width, math.floor(width / 2), 0
  game.tick, game.busy, game.score, game.bullets = 0, 0, 0, data.ammo
  for x = 0, width - 1 do
    game.rows[0][x] = {}
  end
  return setmetatable(game, Game)
end

function Game:draw_region()
  local total = 0
  for _, region in ipairs(self.data.regions) do
    total = total + region.weight
  end
  local drawn, sum = self.bands:fraction() * total, 0
  for _, region in ipairs(self.data.regions) do
    sum = sum + region.weight
    if sum > drawn then return region end
  end
end

-- A cell has a field for each of its kinds, and knows where on the map it came from.
function Game:copy_cell(region, column, row)
  local data, cell = self.data, { region = region, column = column, row = row }
  local kinds = data.kinds[(region.y + row - data.y) * data.width + region.x + column - data.x + 1]
  for kind, mask in pairs(data.bits) do
    cell[kind] = bit.band(kinds, mask) ~= 0
  end
  if data.ammo == 0 and cell.breakable then cell.solid, cell.breakable = true, false end
  return cell
end

function Game:add_band()
  local below = #self.rows
  for lane = 0, self.data.lanes - 1 do
    local region = self:draw_region()
    for up = 1, region.height do
      self.rows[below + up] = self.rows[below + up] or {}
      for column = 0, region.width - 1 do
        self.rows[below + up][lane * region.width + column] = self:copy_cell(region, column, region.height - up)
      end
    end
  end
end

function Game:cell(x, y)
  while #self.rows < -y do
    self:add_band()
  end
  return y <= 0 and self.rows[-y][x] or WALL
end

local function is_open(cell)
  return not cell.solid and not cell.breakable
end

function Game:walk(dx, dy)
  local cell = self:cell(self.x + dx, self.y + dy)
  if not is_open(cell) then return false end
  self.x, self.y = self.x + dx, self.y + dy
  if cell.cow then self.score = self.score + COW_POINTS end
  if cell.ammo then self.bullets = self.data.ammo end
  cell.cow, cell.ammo, cell.soda = false, false, false
  return true
end

function Game:shoot()
  if self.bullets == 0 then return false end
  if self.bullets > 0 then self.bullets = self.bullets - 1 end -- -1 is endless.
  for distance = 1, SIGHT do
    local cell = self:cell(self.x, self.y - distance)
    if cell.solid or cell.cow then break end
    if cell.breakable then
      local roll = self.luck:below(100)
      cell.breakable, cell.soda, cell.ammo = false, roll < 55, cell.ammo or (roll >= 55 and roll < 80)
      break
    end
  end
  return true
end

function Game:offer_ammo()
  if self.bullets ~= 0 or self.data.ammo == 0 then return end
  local bare = {}
  for distance = 1, SIGHT do
    for x = self.x - 1, self.x + 1 do
      local cell = self:cell(x, self.y - distance)
      if cell.ammo then return end
      if distance == SIGHT and is_open(cell) and not cell.cow and not cell.soda then table.insert(bare, cell) end
    end
  end
  if #bare > 0 then bare[self.luck:below(#bare) + 1].ammo = true end
end

-- One tick. `key` is "L", "R", "F", "S" or "".
function Game:advance(key)
  self.tick, self.busy = self.tick + 1, math.max(0, self.busy - 1)
  if self.busy > 0 then return end
  if (key == "S" and self:shoot()) or (STEPS[key] and self:walk(unpack(STEPS[key]))) then
    self.busy, self.move = MOVE_TICKS, key
    self:offer_ammo()
  end
end

return Game
