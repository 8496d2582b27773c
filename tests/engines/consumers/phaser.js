// Parses level.json with Phaser, and asks the Matter bodies that Phaser builds from its tiles.
const fs = require('fs');
const phaser = (part) => require(`${__dirname}/../node_modules/phaser/src/${part}`);

// The one part that cannot load without a browser describes the browser.
const device = require.resolve(`${__dirname}/../node_modules/phaser/src/device`);
require.cache[device] = { exports: {}, loaded: true };

const parse = phaser('tilemaps/parsers/tiled/ParseJSONTiled');
const MatterTileBody = phaser('physics/matter-js/MatterTileBody');
const Query = phaser('physics/matter-js/lib/collision/Query');

const map = parse('level', JSON.parse(fs.readFileSync('level.json', 'utf8')), true);
const layer = map.layers.find(({ name }) => name === 'Collision');

// Stands in for the game object that would draw the layer, which needs a browser.
layer.tilemapLayer = {
  scaleX: 1,
  scaleY: 1,
  gidMap: map.tiles.map(([, , index]) => map.tilesets[index]),
  tileToWorldXY: (x, y) => ({ x: x * map.tileWidth, y: y * map.tileHeight }),
};
const bodies = [];
for (const tile of layer.data.flat().filter(Boolean))
  new MatterTileBody({ add: (body) => bodies.push(body) }, tile);

for (const line of fs.readFileSync('questions', 'utf8').trim().split('\n')) {
  const [, x, y] = line.split(' ').map(Number);
  console.log(Query.point(bodies, { x, y }).length ? 'hit' : 'free');
}
const { name, properties } = map.objects[0].objects[0];
for (const text of [name, properties[0].name, properties[0].value])
  console.log(Buffer.from(text).toString('hex'));
