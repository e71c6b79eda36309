<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="renamed" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="../cart-1/level-sprites.png" width="128" height="128"/>
</tileset>
