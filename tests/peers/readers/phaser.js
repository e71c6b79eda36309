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

for (const file of process.argv.slice(2)) {
  const warnings = [];
  console.warn = (text) => warnings.push(text);
  const source = JSON.parse(fs.readFileSync(file, "utf8"));
  const map = parse(file, source, true);
  const cells = (layer) => layer.data.flat().filter(Boolean).map((tile) => [tile.x, tile.y, tile.index, Math.round(tile.rotation / Math.PI * 2), tile.flipX]);
  console.log(JSON.stringify({
    warnings,
    layers: map.layers.map((layer) => ({ name: layer.name, x: layer.x, y: layer.y, cells: cells(layer) })),
    objects: map.objects.flatMap((layer) => layer.objects),
  }));
}
