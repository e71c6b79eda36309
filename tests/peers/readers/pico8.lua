-- A stand-in for the PICO-8 calls. It runs a cart's code with the keys given, and prints what happens.
-- lua5.4 pico8.lua CODE_FILE MEMORY_FILE SEED KEYS
local memory = assert(io.open(arg[2], "rb")):read("a")
math.randomseed(tonumber(arg[3]))
local pressed, drawn, view = nil, {}, {}

local function whole(n) return math.tointeger(math.floor(n)) end
local function mget(x, y)
  assert(x >= 0 and x < 128 and y >= 0 and y < 32, "outside the upper map")
  return memory:byte(0x2001 + whole(y) * 128 + whole(x))
end

-- The cart sees nothing else: PICO-8 has no standard library.
local cart = {
  mget = mget, flr = whole, min = math.min, max = math.max,
  mid = function(a, b, c) return math.max(math.min(a, b), math.min(math.max(a, b), c)) end,
  rnd = function(limit) return math.random() * limit end,
  fget = function(sprite, flag) return memory:byte(0x3001 + sprite) >> flag & 1 == 1 end,
  add = table.insert,
  del = function(list, item)
    for i, found in ipairs(list) do
      if found == item then return table.remove(list, i) end
    end
  end,
  all = function(list)
    local i = 0
    return function() i = i + 1; return list[i] end
  end,
  btn = function(button) return button == pressed end,
  btnp = function(button) return button == pressed end,
  cls = function() drawn = {} end,
  camera = function(x, y) view = { x or 0, y or 0 } end,
  map = function(mx, my, x, y, width, height)
    mget(mx + width - 1, my + height - 1)
    table.insert(drawn, ("[%d,%d,%d,%d,%d]"):format(mx, my, x - view[1], y - view[2], width))
  end,
  circfill = function(x, y) table.insert(drawn, ("[%d,%d]"):format(whole(x - view[1]), whole(y - view[2]))) end,
  rectfill = function() end,
  print = function() end,
}

local function check_numbers(value)
  if type(value) == "number" then assert(math.abs(value) < 32768, "a number does not fit 16.16 bits") end
  if type(value) == "table" then
    for _, part in pairs(value) do check_numbers(part) end
  end
end

assert(loadfile(arg[1], "t", cart))()
if cart._init then cart._init() end
for key in arg[4]:gmatch(".") do
  pressed = ({ L = 0, R = 1, F = 2, S = 4 })[key]
  cart._update()
  cart._draw()
  check_numbers(cart)
  local bands = {}
  for _, band in ipairs(cart.bands or {}) do table.insert(bands, "[" .. table.concat(band.slots, ",") .. "]") end
  print(('{"x":%d,"distance":%d,"bands":[%s],"drawn":[%s]}'):format(
    cart.player and cart.player.x or 0, cart.distance or 0, table.concat(bands, ","), table.concat(drawn, ",")))
end
