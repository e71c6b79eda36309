-- script: lua
-- Made with Gulch. The arrows scroll over the map.
-- Tile flags 0 to 7 say what a tile is: solid, breakable,
-- platform, hazard, start, exit, cow, ammo.
x,y=0,0

function TIC()
 if btn(0) then y=math.max(y-2,0) end
 if btn(1) then y=y+2 end
 if btn(2) then x=math.max(x-2,0) end
 if btn(3) then x=x+2 end
 cls()
 map(x//8,y//8,31,18,-(x%8),-(y%8))
end
