// One view's copy of a lab's traits. A change is drawn at once, and reaches Python afterwards.

export class LabState {
  constructor(model, names) {
    this.model = model;
    this.values = Object.fromEntries(names.map((name) => [name, model.get(name)]));
    this.unsent = new Set();
    this.held = null; // the trait that is being dragged
    this.cleanups = [];
    this.draw = () => {};
    this.received = () => {};
    for (const name of names) {
      const listener = () => this.receive(name);
      model.on(`change:${name}`, listener);
      this.cleanups.push(() => model.off(`change:${name}`, listener));
    }
  }

  receive(name) {
    // An older value that came back from Python would make the held point jump.
    if (name === this.held || this.unsent.has(name)) return;
    this.values[name] = this.model.get(name);
    this.received(name);
    this.draw();
  }

  update(changes) {
    Object.assign(this.values, changes);
    this.draw();
    // Tell Python after the frame is painted, so that drawing never waits on it.
    if (!this.unsent.size) requestAnimationFrame(() => setTimeout(() => this.send()));
    for (const name of Object.keys(changes)) this.unsent.add(name);
  }

  send() {
    if (!this.unsent.size) return;
    for (const name of this.unsent) this.model.set(name, this.values[name]);
    this.unsent.clear();
    this.model.save_changes();
  }

  hold(name) {
    this.held = name;
    this.draw();
  }

  release() {
    if (this.held in this.values) this.unsent.add(this.held);
    this.held = null;
    this.send();
    this.draw();
  }

  reset() {
    this.update(this.model.get("_initial"));
  }

  /** Draw for the first time. Returns what anywidget calls when the view goes. */
  start(draw) {
    this.draw = draw;
    draw();
    return () => this.cleanups.forEach((cleanup) => cleanup());
  }
}
