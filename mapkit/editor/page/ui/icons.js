/** Line icons on a 20 × 20 grid. */

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
export const ICONS = {
  select: "M4.5 3 16 9.2l-5 1.5L9 16z",
  camera: "M10 2.5 17 6v8l-7 3.5L3 14V6zM3 6l7 3.5L17 6M10 9.5v8",
  places: "M10 17.5C6.5 13 5 10.5 5 8a5 5 0 0 1 10 0c0 2.5-1.5 5-5 9.5zM10 6.5a1.5 1.5 0 1 0 .01 0",
  cover: "M2.5 16 4.5 9l4-4 5 1.5 4 9.5zM8.5 5l1 5 4-3.5M9.5 10 8 16",
  ramp: "M2.5 16.5h15v-9zM4 10l7-4.5M7.5 4.5 11 5.5 10.5 9",
  panels: "M10 3l7.5 4L10 11 2.5 7zM2.5 10.5l7.5 4 7.5-4M2.5 13.7l7.5 4 7.5-4",
  outline: "M3 6.5 8 3l4 2.5 5-1-1 7-3.5 5.5-7-1.5zM10 7.5v5M7.5 10h5",
  knife: "M3 17 15 3c2.5 2 2 5.5-1 8.5L12.5 13 9.3 9.8",
  pen: "M3.5 16.5 5 8l6-2.5 3.5 3.5L12 15zM3.5 16.5 8.5 11.5M11 5.5 13 3l4 4-2.5 2",
  hole: "M3 4h14v12H3zM10 7a3 3 0 1 0 .01 0",
  merge:
    "M3 4h14v12H3zM10 4v2M10 14v2M5.5 10h3L7 8.5M8.5 10 7 11.5M14.5 10h-3L13 8.5M11.5 10l1.5 1.5",
  trace: "M3 17 12 8M14 2.5v3M12.5 4h3M16.5 8.5v3M15 10h3M7.5 3v3M6 4.5h3",
  elevation: "M2.5 16.5v-4h5v-4h5v-4h5v12z",
  border: "M3 4h14v12H3zM11 4 8.5 8.5l3 3L9 16",
  zones: "M7.5 5a5 5 0 1 0 .01 0M12.5 5a5 5 0 1 0 .01 0",
  marks: "M5 17.5V3M5 4h11l-2.5 3.5L16 11H5",
  stages:
    "M2.5 6h11l-1.5 6.5H4zM5.5 14a1.3 1.3 0 1 0 .01 0M10.5 14a1.3 1.3 0 1 0 .01 0M15.5 7l2.5 2.5-2.5 2.5",
  wall: "M3 4.5h14v11H3zM3 8.2h14M3 11.8h14M10 4.5v3.7M7 8.2v3.6M13 8.2v3.6M10 11.8v3.7",
  pit: "M2 6h4l2 10h4l2-10h4M10 4v6M8.5 8.5 10 10l1.5-1.5",
  link: "M5 12.5a2.2 2.2 0 1 0 .01 0M15 3.1a2.2 2.2 0 1 0 .01 0M6.7 13.1l2-2M11.3 8.9l2-2",
  inset: "M3 10h7v7H3zM12 3h5v5M17 3l-5.5 5.5",
  spire: "M10 2.5 15 17H5zM10 2.5 11 17",
  sight:
    "M2 10c2-3.7 4.7-5.5 8-5.5s6 1.8 8 5.5c-2 3.7-4.7 5.5-8 5.5S4 13.7 2 10M10 7.6a2.4 2.4 0 1 0 .01 0",
  play: "M10 2.8a2.8 2.8 0 1 0 .01 0M8.5 8.2C8.5 12 6 13 5.5 17h9c-.5-4-3-5-3-8.8",
  frame: "M6 2v12h12M2 6h12v12",
  heightmap: "M2 16 7.5 5l3.5 7 2-3.5L18 16z",
  derive: "M11 2 4 11.5h5L8.5 18 16 8.5h-5z",
  print: "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11.5h8V17H6z",
  undo: "M7 4 3.5 7.5 7 11M4 7.5h8a4.2 4.2 0 0 1 0 8.5H8",
  redo: "m13 4 3.5 3.5L13 11M16 7.5H8A4.2 4.2 0 0 0 8 16h4",
  left: "M4 3v4.5h4.5M4.3 7.5A6.3 6.3 0 1 1 4.3 13",
  right: "M16 3v4.5h-4.5M15.7 7.5A6.3 6.3 0 1 0 15.7 13",
  lock: "M5 9h10v8H5zM7 9V6.5a3 3 0 0 1 6 0V9",
  unlock: "M5 9h10v8H5zM7 9V6a3 3 0 0 1 5.8-1",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  fit: "M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5",
  close: "m5.5 5.5 9 9M14.5 5.5l-9 9",
  check: "m4 10.5 4 4 8-9",
  copy: "M7 7h10v10H7zM13 7V3H3v10h4",
  rename: "M3.5 16.5 4.5 12.5 13.5 3.5l3 3-9 9zM11.5 5.5l3 3",
  trash: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5 6 17h8l1-11.5",
  keys: "M2 5h16v10H2zM5.5 8.2h.01M8.5 8.2h.01M11.5 8.2h.01M14.5 8.2h.01M6.5 12h7",
  picture: "M3 4h14v12H3zM3 13.5 7.5 9l5 5 2-2 2.5 2.5M13 7.5h.01",
  hex: "M6 3h8l4 7-4 7H6l-4-7z",
  star: "m10 2.5 2.3 4.9 5.2.7-3.8 3.7.9 5.3-4.6-2.6-4.6 2.6.9-5.3L2.5 8.1l5.2-.7z",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
