-- an endless canyon. arrows walk, x or o shoots.
-- the map holds a region in each slot, and weights says how
-- often each is drawn. sprite flags say what a tile is.
solid,breakable,cow,ammo=0,1,6,7

tile=8*group
width=lanes*region_w
sight=3
feet=104 -- where the player's row is on the screen
-- enough bands to fill the screen: two of three regions, usually
live=1-flr(-(128/tile+2)/region_h)

function pick_slot()
 local total=0
 for weight in all(weights) do total=total+weight end
 local roll=flr(rnd(total))
 for i=1,#weights do
  roll=roll-weights[i]
  if roll<0 then return i-1 end
 end
end

function new_band()
 local band={slots={},gone={}}
 for lane=1,lanes do add(band.slots,pick_slot()) end
 return band
end

-- the map cell at the top left of a slot's tile
function slot_cell(slot,x,y)
 local across=flr(128/group/region_w)
 return (slot%across*region_w+x)*group,
  (flr(slot/across)*region_h+y)*group
end

-- rows count up from 1, the bottom of the oldest live band.
-- gives the band, and the row in it counted from its top
function band_at(row)
 return bands[flr((row-1)/region_h)+1],region_h-1-(row-1)%region_h
end

-- nothing where there is no tile any more
function cell_at(x,row)
 local band,y=band_at(row)
 if band and not band.gone[y*width+x] then
  return slot_cell(band.slots[flr(x/region_w)+1],x%region_w,y)
 end
end

function is(kind,x,row)
 local mx,my=cell_at(x,row)
 return mx~=nil and fget(mget(mx,my),kind)
end

function is_open(x,row)
 return x>=0 and x<width and not is(solid,x,row) and not is(breakable,x,row)
end

function remove(x,row)
 local band,y=band_at(row)
 band.gone[y*width+x]=true
end

function walk(dx,drow)
 local x,row=player.x+dx,player.row+drow
 if not is_open(x,row) then return end
 player.x,player.row=x,row
 distance=min(distance+drow,32000)
 if is(cow,x,row) then cows=min(cows+1,32000) end
 if is(ammo,x,row) then bullets=gun end
 if is(cow,x,row) or is(ammo,x,row) then remove(x,row) end
 -- dropping the band behind keeps every number small
 if row>region_h+(128-feet)/tile then
  del(bands,bands[1])
  add(bands,new_band())
  player.row=row-region_h
  view_row=view_row-region_h
 end
end

function shoot()
 if bullets==0 then return end
 if bullets>0 then bullets=bullets-1 end
 for row=player.row+1,player.row+sight do
  if is(solid,player.x,row) then return end
  if is(breakable,player.x,row) then return remove(player.x,row) end
 end
end

function _init()
 bands={}
 for i=1,live do add(bands,new_band()) end
 player={x=flr(width/2),row=0}
 view_x,view_row=player.x,0
 bullets,distance,cows=gun,0,0
end

function _update()
 if btnp(0) then walk(-1,0)
 elseif btnp(1) then walk(1,0)
 elseif btnp(2) then walk(0,1)
 elseif btnp(4) or btnp(5) then shoot()
 end
 view_x=view_x+(player.x-view_x)/3
 view_row=mid(player.row-1,view_row+(player.row-view_row)/3,player.row)
end

function draw_floor(row)
 local _,y=band_at(row)
 local mx,my=slot_cell(floor_slot,0,y)
 for lane=0,lanes-1 do
  map(mx,my,lane*region_w*tile,-row*tile,region_w*group,group)
 end
end

function draw_row(row)
 for x=0,width-1 do
  local mx,my=cell_at(x,row)
  if mx then map(mx,my,x*tile,-row*tile,group,group) end
 end
end

function draw_player()
 local x,y,u=(player.x+0.5)*tile,-player.row*tile,group
 rectfill(x-2*u,y+3*u,x+2*u-1,y+8*u-1,12)
 circfill(x,y+2*u,1.5*u,15)
 rectfill(x-3*u,y,x+3*u-1,y+u-1,2)
 rectfill(x-u,y-u,x+u-1,y,2)
end

function _draw()
 cls()
 local spare=width*tile-128
 local left=spare<0 and spare/2 or mid(0,(view_x+0.5)*tile-64,spare)
 camera(flr(left),flr(-view_row*tile)-feet)
 local far=flr(view_row+feet/tile)+1
 local near=flr(view_row-(128-feet)/tile)
 if floor_slot then
  for row=far,near,-1 do draw_floor(row) end
 end
 -- far rows first, so that what is nearer covers them
 for row=far,near,-1 do
  draw_row(row)
  if row==player.row then draw_player() end
 end
 camera()
 rectfill(0,0,127,6,0)
 print("far "..distance.."  cows "..cows..(gun>0 and "  bullets "..bullets or ""),1,1,7)
end
