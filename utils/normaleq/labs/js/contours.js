// Contours of a quadratic bowl, drawn as the ellipses that they are.

import { pool, set, svg } from "./dom.js";
import { eigen, norm, minus } from "./vectors.js";

const RINGS = 9;
const LONGEST = 3e4; // pixels: an ellipse this long looks like the two parallel lines of a valley

/**
 * Rings about `centre` on which ½ dᵀAd = (k · spacing)² for k = 1, 2, ..., and one where it equals `rise`.
 * A is the Hessian. Its determinant is passed in, as the caller can find it without cancellation.
 */
export function contourLayer(plot) {
  const rings = plot.layer("neq-contours", "g");
  const own = plot.layer("neq-own-contour", "ellipse");
  return ({ A, determinant, centre, spacing, rise }) => {
    const [sx, sy] = plot.scale;
    const cross = A[0][1] / (sx * sy);
    const onScreen = [[A[0][0] / sx ** 2, cross], [cross, A[1][1] / sy ** 2]];
    const { large, small, angle } = eigen(onScreen, determinant / (sx * sy) ** 2);
    let [x, y] = plot.toPixel(centre);
    if (!small) {
      // A valley has no centre. Slide along it to the part that is on the screen.
      const along = ((plot.left + plot.right) / 2 - x) * -Math.sin(angle) + ((plot.top + plot.bottom) / 2 - y) * Math.cos(angle);
      [x, y] = [x - along * Math.sin(angle), y + along * Math.cos(angle)];
    }
    const visible = large > 0 && norm(minus([x, y], [plot.left, plot.top])) < LONGEST / 2;
    const transform = visible ? `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` : null;
    const ring = (height) => {
      const radius = (curvature) => (visible && height > 0 ? Math.min(LONGEST, Math.sqrt((2 * height) / curvature)).toFixed(2) : 0);
      return { rx: radius(large), ry: radius(small), transform };
    };
    pool(rings, RINGS, () => svg("ellipse")).forEach((element, k) => set(element, ring(((k + 1) * spacing) ** 2)));
    set(own, ring(rise));
  };
}

export const crossPath = ([x, y]) => `M${x - 7} ${y - 7}l14 14m0 -14l-14 14`;
