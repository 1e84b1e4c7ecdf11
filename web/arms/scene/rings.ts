// Discs and rings lying on the mat: contact shadows, warnings and shock waves.

import type { Color } from "three";
import { Quads } from "./quads.ts";

export interface Ring {
  x: number;
  z: number;
  radius: number;
  color: Color;
  opacity: number;
  /** Its thickness, in mat units. Without one it is a disc. */
  width?: number;
  /** The share of its radius over which it fades out. */
  blur?: number;
}

const vertexShader = `
  attribute vec4 shape;
  attribute vec4 paint;
  attribute vec4 edge;
  varying vec2 vSpot;
  varying vec4 vPaint;
  varying vec2 vEdge;
  void main() {
    vSpot = position.xy;
    vPaint = paint;
    vEdge = edge.xy;
    vec2 spot = shape.xy + vec2(position.x, -position.y) * shape.z;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(spot.x, 0.04, spot.y, 1.0);
  }`;

const fragmentShader = `
  varying vec2 vSpot;
  varying vec4 vPaint;
  varying vec2 vEdge;
  void main() {
    float reach = length(vSpot);
    float soft = max(vEdge.y, fwidth(reach) * 1.5);
    float cover = (1.0 - smoothstep(1.0 - soft, 1.0, reach))
      * smoothstep(vEdge.x - soft, vEdge.x, reach);
    if (cover <= 0.0) discard;
    gl_FragColor = vec4(vPaint.rgb, vPaint.a * cover);
  }`;

export class Rings extends Quads {
  /** Rings that are `above` the toys show through a crowd. */
  constructor(capacity: number, above: boolean) {
    super(["shape", "paint", "edge"], capacity, {
      vertexShader,
      fragmentShader,
      depthTest: !above,
    });
    this.renderOrder = above ? 10 : -1;
  }

  lay({ x, z, radius, color, opacity, width, blur = 0 }: Ring): void {
    const hole = width === undefined ? -1 : 1 - width / radius;
    this.push(x, z, radius, 0, color.r, color.g, color.b, opacity, hole, blur, 0, 0);
  }
}
