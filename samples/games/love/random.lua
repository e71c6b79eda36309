-- SplitMix64, as Gulch uses it, so that a seed gives the same canyon here as in the editor.
local bit = require("bit")

local Random = {}
Random.__index = Random

function Random.new(seed)
  return setmetatable({ state = 0ULL + seed }, Random)
end

function Random:next()
  self.state = self.state + 0x9E3779B97F4A7C15ULL
  local z = self.state
  z = bit.bxor(z, bit.rshift(z, 30)) * 0xBF58476D1CE4E5B9ULL
  z = bit.bxor(z, bit.rshift(z, 27)) * 0x94D049BB133111EBULL
  return bit.bxor(z, bit.rshift(z, 31))
end

function Random:below(count)
  return tonumber(self:next() % count)
end

function Random:fraction()
  return tonumber(bit.rshift(self:next(), 11)) / 2 ^ 53
end

return Random
