// The connection to Python. One request is sent at a time. Those of one gesture that wait are merged.

function newGesture() {
  return Math.random().toString(36).slice(2);
}

// A gesture for a slider: it lasts while a finger or a key stays down.
function gestureOn(input) {
  let gesture = newGesture();
  for (const type of ["pointerdown", "keydown", "focus"]) {
    input.addEventListener(type, (event) => {
      if (!event.repeat) gesture = newGesture();
    });
  }
  return () => gesture;
}

class Connection {
  waiting = [];
  busy = false;
  revision = 0;

  // `ask` takes a request, and promises Python's view. `listener` has show, fail and setBusy.
  constructor(ask, listener) {
    Object.assign(this, { ask, listener });
  }

  send(action, args = {}, gesture = null) {
    const last = this.waiting.at(-1);
    if (gesture && last?.gesture === gesture && last.action === action) {
      // A newer position or value replaces the older, but a stroke must keep all its points.
      if (action === "add") last.arguments.at.push(...args.at);
      else if (action === "remove") last.arguments.nodes.push(...args.nodes);
      else last.arguments = args;
    } else {
      this.waiting.push({ action, arguments: args, gesture });
    }
    if (!this.busy) this.work();
  }

  async work() {
    try {
      while (this.waiting.length) {
        this.listener.setBusy((this.busy = true));
        this.receive(await this.ask(this.waiting.shift()));
      }
    } catch (error) {
      this.waiting = [];
      this.listener.fail(error.message);
    }
    this.listener.setBusy((this.busy = false));
  }

  receive(view) {
    if (view.revision <= this.revision) return;
    this.revision = view.revision;
    this.listener.show(view);
  }
}
