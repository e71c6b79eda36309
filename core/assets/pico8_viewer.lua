-- the arrows scroll over the map.
-- sprite flags 0 to 7 say what a tile is: solid, breakable,
-- platform, hazard, start, exit, cow, ammo.
x,y=0,0

function _update()
 if btn(0) then x=x-2 end
 if btn(1) then x=x+2 end
 if btn(2) then y=y-2 end
 if btn(3) then y=y+2 end
 x=mid(0,x,max(0,map_w*8-128))
 y=mid(0,y,max(0,map_h*8-128))
end

function _draw()
 cls()
 camera(x,y)
 map(0,0,0,0,map_w,map_h)
end
