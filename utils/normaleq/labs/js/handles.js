// Things to take hold of, by mouse, finger or keyboard.
//
// A handle's behaviour names the trait that it changes, and has move(pixel) and nudge(right, up).
// It may have grab(pixel) and remove().

import { set, show, svg, write } from "./dom.js";
import { clamp, minus, norm, plus } from "./vectors.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const REACH = { mouse: 13, pen: 16, touch: 26 }; // pixels from a handle's centre

export function onKeys(element, respond) {
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !respond(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

export function onArrows(element, nudge) {
  onKeys(element, ({ key, shiftKey }) => {
    if (key in ARROWS) nudge(...ARROWS[key].map((step) => (shiftKey ? 5 * step : step)));
    return key in ARROWS;
  });
}

export function handle(kind, attributes, behaviour) {
  const element = svg("circle", {
    class: `neq-handle ${kind}`, r: 9, tabindex: 0, role: "button", "aria-roledescription": "movable point", ...attributes,
  });
  onArrows(element, behaviour.nudge);
  return Object.assign(element, { behaviour });
}

export function place(element, pixel, label) {
  element.at = pixel;
  set(element, { cx: pixel[0].toFixed(2), cy: pixel[1].toFixed(2), "aria-label": label });
}

/** Shows the chosen point's value, far enough above it to clear a finger, or else beside it. */
export function valueTag(canvas, parent) {
  const tag = parent.appendChild(svg("text", { class: "neq-label", "data-value": "", "pointer-events": "none", "aria-hidden": "true" }));
  return (pixel, text) => {
    show(tag, pixel);
    if (!pixel) return;
    const [[x, y], half] = [pixel, 5 * text.length];
    const aside = y > 44 ? 0 : (half + 28) * (x > canvas.width / 2 ? -1 : 1);
    write(set(tag, { x: clamp(x + aside, half, canvas.width - half), y: aside ? y + 8 : y - 28 }), text);
  };
}

function handleAt(canvas, event, reach) {
  if (event.target.matches(".neq-handle")) return event.target;
  const pixel = canvas.pointer(event);
  let nearest = null;
  for (const element of canvas.svg.querySelectorAll(".neq-handle:not([data-off])")) {
    const distance = norm(minus(element.at, pixel));
    if (distance < reach) [nearest, reach] = [element, distance];
  }
  return nearest ?? (event.target.behaviour ? event.target : null); // a line gives way to a point
}

/** Make a canvas's handles draggable. Off a handle, `background` may take a tap or a drag. */
export function listenForDrags(canvas, state, background = {}) {
  const surface = canvas.svg;
  let drag = null;
  let lastTap = -Infinity;

  surface.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0) return;
    const element = handleAt(canvas, event, REACH[event.pointerType] ?? REACH.mouse);
    const start = canvas.pointer(event);
    drag = { id: event.pointerId, element, start, last: start, from: element?.at ?? start, moved: false };
    surface.setPointerCapture(event.pointerId);
    if (!element) return;
    element.focus({ preventScroll: true, focusVisible: false });
    element.behaviour.grab?.(start);
    state.hold(element.behaviour.trait);
  });

  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.id) return;
    const pixel = canvas.pointer(event);
    const travel = minus(pixel, drag.start);
    drag.moved ||= norm(travel) > (drag.element ? 1 : 6);
    if (!drag.moved) return;
    if (drag.element) drag.element.behaviour.move(plus(drag.from, travel));
    else background.drag?.(minus(pixel, drag.last));
    drag.last = pixel;
  });

  const finish = (event) => {
    if (event.pointerId !== drag?.id) return;
    const { element, moved, start } = drag;
    drag = null;
    if (element) state.release();
    else if (!moved && event.type === "pointerup") {
      lastTap = event.timeStamp;
      background.tap?.(start);
    }
  };
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) surface.addEventListener(type, finish);

  surface.addEventListener("dblclick", (event) => {
    // A double click on empty space has just added a point, and should not take it away again.
    if (event.timeStamp - lastTap > 700) handleAt(canvas, event, REACH.mouse)?.behaviour.remove?.();
  });
  // A mouse press would move the focus and start selecting text.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
  // A finger on a handle drags it; anywhere else it may scroll the page.
  surface.addEventListener("touchstart", (event) => drag?.element && event.preventDefault(), { passive: false });
}
