// GameMaker cannot run here. What level.gml uses of GML is also JavaScript, so this runs it with
// the three ds_grid functions as GameMaker's manual describes them.
const fs = require('fs');
const vm = require('vm');

const game = {
  ds_grid_create: (width, height) => Array.from({ length: width }, () => new Array(height)),
  ds_grid_clear: (grid, value) => grid.forEach((column) => column.fill(value)),
  ds_grid_set_region(grid, x1, y1, x2, y2, value) {
    for (let x = x1; x <= x2; x++) grid[x].fill(value, y1, y2 + 1);
  },
};
vm.runInNewContext(fs.readFileSync('level.gml', 'utf8'), game);

const grid = game.level_collision();
for (const line of fs.readFileSync('questions', 'utf8').trim().split('\n')) {
  const [, x, y] = line.split(' ').map(Number);
  const [u, v] = [(x % 24) / 24, (y % 16) / 16];
  const walls = [false, u + v <= 1, u >= v, u <= v, u + v >= 1, true];
  console.log(walls[grid[Math.floor(x / 24)][Math.floor(y / 16)]] ? 'hit' : 'free');
}
const { name, properties } = game.level_objects()[0];
for (const text of [name, ...properties[0]]) console.log(Buffer.from(text).toString('hex'));
