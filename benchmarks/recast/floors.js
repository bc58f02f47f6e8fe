/** `node floors.js TRIANGLES OUT SETTINGS`: Recast's floors, as float32 x, y, z, and its time. */

import { readFileSync, writeFileSync } from "node:fs";
import * as rc from "recast-navigation";

const [source, target, settings] = process.argv.slice(2);
const { low, high, cell, rung, headroom, step, slope } = JSON.parse(settings);
const bytes = readFileSync(source);
const points = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
const count = points.length / 9;
await rc.init();

/** The stages of a solo navmesh, as far as the walkable area, less its rim. */
function findFloors() {
  const context = new rc.RecastBuildContext();
  const [vertices, triangles] = [new rc.VerticesArray(), new rc.TrianglesArray()];
  vertices.copy(points);
  triangles.copy(Int32Array.from({ length: 3 * count }, (_, index) => index));
  const areas = new rc.TriangleAreasArray();
  areas.resize(count);
  const { width, height } = rc.calcGridSize(low, high, cell);
  const [solid, open] = [rc.allocHeightfield(), rc.allocCompactHeightfield()];
  rc.createHeightfield(context, solid, width, height, low, high, cell, rung);
  rc.markWalkableTriangles(context, slope, vertices, 3 * count, triangles, count, areas);
  rc.rasterizeTriangles(context, vertices, 3 * count, triangles, areas, count, solid, step);
  rc.filterLowHangingWalkableObstacles(context, step, solid);
  rc.filterLedgeSpans(context, headroom, step, solid);
  rc.filterWalkableLowHeightSpans(context, headroom, solid);
  rc.buildCompactHeightfield(context, headroom, step, solid, open);
  rc.freeHeightfield(solid);
  rc.erodeWalkableArea(context, 1, open);
  return open;
}

// The fastest of a few runs, so that WebAssembly's compiler has warmed up.
let [seconds, open] = [Number.POSITIVE_INFINITY, null];
for (let run = 0; run < 4; run++) {
  if (open) rc.freeCompactHeightfield(open);
  const began = process.cpuUsage();
  open = findFloors();
  const { user, system } = process.cpuUsage(began);
  seconds = Math.min(seconds, (user + system) / 1e6);
}
const megabytes = process.memoryUsage().rss / 2 ** 20;
const floors = [];
const width = open.width();
for (let column = 0; column < width * open.height(); column++) {
  const own = open.cells(column);
  const [first, spans] = [own.index(), own.count()];
  const x = low[0] + ((column % width) + 0.5) * cell;
  const z = low[2] + (Math.floor(column / width) + 0.5) * cell;
  for (let span = first; span < first + spans; span++) {
    if (open.areas(span)) floors.push(x, low[1] + open.spans(span).y() * rung, z);
  }
}
writeFileSync(target, new Float32Array(floors));
console.log(JSON.stringify({ seconds, megabytes }));
