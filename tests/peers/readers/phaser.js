// Prints, as one line of JSON for each file, what Phaser's own Tiled parser makes of it.
const fs = require("fs");
const { JSDOM } = require("jsdom");

// Phaser probes for a canvas while it loads.
const { window } = new JSDOM("");
const pixels = () => ({ data: [0, 0, 0, 0] });
window.HTMLCanvasElement.prototype.getContext = () => ({ fillRect() {}, putImageData() {}, getImageData: pixels });
for (const name of ["window", "document", "navigator", "Image", "Element", "HTMLCanvasElement"])
  Object.defineProperty(global, name, { value: window[name] });
const parse = require("phaser/src/tilemaps/parsers/tiled/ParseJSONTiled");
const setCollisionByProperty = require("phaser/src/tilemaps/components/SetCollisionByProperty");

for (const file of process.argv.slice(2)) {
  const warnings = [];
  console.warn = (text) => warnings.push(text);
  const source = JSON.parse(fs.readFileSync(file, "utf8"));
  const map = parse(file, source, true);
  const cells = (layer) => layer.data.flat().filter(Boolean).map((tile) => [tile.x, tile.y, tile.index, Math.round(tile.rotation / Math.PI * 2), tile.flipX]);
  const solids = (layer) => {
    setCollisionByProperty({ "gulch.kind": "solid" }, true, false, layer);
    return layer.data.flat().filter((tile) => tile?.collides).map((tile) => [tile.x, tile.y]);
  };
  console.log(JSON.stringify({
    warnings,
    layers: map.layers.map((layer) => ({ name: layer.name, x: layer.x, y: layer.y, cells: cells(layer), solids: solids(layer) })),
    objects: map.objects.flatMap((layer) => layer.objects),
  }));
}
