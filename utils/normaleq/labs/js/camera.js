// A view of three dimensions, without perspective. It starts with the column space as its floor.

import { clamp, dot, minus, norm, orthogonalise, plus, times, unit } from "./vectors.js";

export const ONES = [1, 1, 1];
const crossProduct = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** An orthonormal pair that spans the ones column and x. If x adds nothing, any second will do. */
export function floorOf(x, singular) {
  return [unit(ONES), unit(orthogonalise(singular ? [-1, 0, 1] : x, [unit(ONES)]).rest)];
}

export class Camera {
  constructor(canvas) {
    this.canvas = canvas;
  }

  aim(floor, y, [yaw, pitch]) {
    const normal = crossProduct(...floor);
    this.basis = [...floor, dot(normal, y) < 0 ? times(-1, normal) : normal];
    Object.assign(this, { yaw, pitch });
  }

  /** Choose a scale at which the vectors fit, whichever way the view is turned. */
  enclose(vectors) {
    const extreme = (pick) => [0, 1, 2].map((i) => pick(...vectors.map((v) => v[i])));
    this.centre = times(0.5, plus(extreme(Math.min), extreme(Math.max)));
    this.radius = Math.max(...vectors.map((v) => norm(minus(v, this.centre))));
  }

  holds(vector) {
    return norm(minus(vector, this.centre)) <= 1.1 * this.radius;
  }

  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -Math.PI / 2, Math.PI / 2);
  }

  /** A direction in space, as a movement on the screen. */
  shift(vector) {
    const [a, b, up] = this.basis.map((axis) => dot(axis, vector));
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const scale = (Math.min(this.canvas.width, this.canvas.height) / 2 - 22) / this.radius;
    return times(scale, [a * cos - b * sin, -(up * Math.cos(this.pitch) + (a * sin + b * cos) * Math.sin(this.pitch))]);
  }

  toPixel(vector) {
    return plus([this.canvas.width / 2, this.canvas.height / 2], this.shift(minus(vector, this.centre)));
  }

  /** The movement within the span of orthonormal `axes` that best makes a movement on screen. */
  unshift(travel, axes) {
    const [u, v = [0, 0]] = axes.map((axis) => this.shift(axis));
    // A little ridge keeps the answer finite when the plane is seen edge on.
    const ridge = 1e-3 * (dot(u, u) + dot(v, v)) + 1e-9;
    const [a, b, c] = [dot(u, u) + ridge, dot(u, v), dot(v, v) + ridge];
    const [p, q] = [dot(u, travel), dot(v, travel)];
    const amounts = times(1 / (a * c - b * b), [c * p - b * q, a * q - b * p]);
    return axes.reduce((total, axis, j) => plus(total, axis, amounts[j]), [0, 0, 0]);
  }
}
