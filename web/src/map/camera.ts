/** Which part of a map shows, and how large. Until someone pans or zooms, it fits the map. */

import type { Box, Point } from "./plan";

/** The point of the map in the middle of the frame, and pixels to one unit of the map. */
export interface Camera extends Point {
  scale: number;
}

export interface Frame {
  width: number;
  height: number;
}

const LEGIBLE = 0.62;
const ROOMY = 1.2;
const CLOSEST = 2.5;

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

let remPixels = 16;

/** Reads the size of the page's text. That restyles the page, so it is done only when sizes change. */
export function measureText() {
  remPixels = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** The largest that a map is drawn unasked. It grows with the page's text, as on a TV. */
export const largest = () => (ROOMY * remPixels) / 16;

function wholeScale(bounds: Box, frame: Frame): number {
  return Math.min(frame.width / bounds.width, frame.height / bounds.height, largest());
}

/** Gives a frame as tall as the map needs at this width, up to `tallest`. */
export function frameFor(bounds: Box, width: number, tallest: number): Frame {
  const scale = clamp(width / bounds.width, LEGIBLE, largest());
  return { width, height: Math.round(clamp(bounds.height * scale, 170, tallest)) };
}

export function showsAll(camera: Camera, bounds: Box, frame: Frame): boolean {
  return camera.scale <= wholeScale(bounds, frame) + 0.001;
}

/** The same camera, kept over the map, with `slack` units to spare beyond each edge. */
export function kept(camera: Camera, bounds: Box, frame: Frame, slack = 0): Camera {
  const along = (at: number, start: number, length: number, pixels: number) => {
    const play = Math.max(0, length - pixels / camera.scale) / 2 + slack;
    return clamp(at, start + length / 2 - play, start + length / 2 + play);
  };
  return {
    scale: camera.scale,
    x: along(camera.x, bounds.x, bounds.width, frame.width),
    y: along(camera.y, bounds.y, bounds.height, frame.height),
  };
}

export function overview(bounds: Box, frame: Frame): Camera {
  return kept({ x: 0, y: 0, scale: wholeScale(bounds, frame) }, bounds, frame);
}

/** The whole map if it can be read that small, else the part round `interest`. */
export function fitted(bounds: Box, frame: Frame, interest: Point): Camera {
  const scale = Math.max(wholeScale(bounds, frame), LEGIBLE);
  return kept({ x: interest.x, y: interest.y, scale }, bounds, frame);
}

export function toMap(camera: Camera, frame: Frame, pixel: Point): Point {
  return {
    x: camera.x + (pixel.x - frame.width / 2) / camera.scale,
    y: camera.y + (pixel.y - frame.height / 2) / camera.scale,
  };
}

/** The camera, zoomed by `factor`, that shows the map's point `held` at `pixel`. */
export function holding(
  camera: Camera,
  bounds: Box,
  frame: Frame,
  { held, pixel, factor }: { held: Point; pixel: Point; factor: number },
): Camera {
  const scale = clamp(camera.scale * factor, wholeScale(bounds, frame), CLOSEST);
  const offset = toMap({ x: 0, y: 0, scale }, frame, pixel);
  return { scale, x: held.x - offset.x, y: held.y - offset.y };
}

export function inSight(camera: Camera, frame: Frame, box: Box): boolean {
  const fits = (middle: number, start: number, length: number, pixels: number) =>
    Math.abs(start + length / 2 - middle) + length / 2 <= pixels / camera.scale / 2;
  return (
    fits(camera.x, box.x, box.width, frame.width) && fits(camera.y, box.y, box.height, frame.height)
  );
}

export function covers(frame: Frame, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x <= frame.width && y <= frame.height;
}
