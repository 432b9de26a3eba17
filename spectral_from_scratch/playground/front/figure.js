// What the panels share: a frame with a caption, a map from data to pixels, dots and edges.

const MOST_NAMED = 40; // nodes
const LEAST_NAMED = 6.5; // the radius of a dot with its name inside

// A mark comes from Python's palette. This gives its path from the centre, to serve at every spot.
function outline({ corners }, r) {
  if (!corners.length) return `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  const steps = corners.map(([x, y], at) => {
    const [fromX, fromY] = corners[at - 1] ?? [0, 0];
    return [(r * (x - fromX)).toFixed(2), (r * (fromY - y)).toFixed(2)];
  });
  return `m${steps.join("l")}z`;
}

function markOf({ run }, row) {
  return run ? run.marks[run.labels[row]] : NO_CLUSTER;
}

function channels(color) {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

// Fits the points into the box, with y upwards, and with equal scales unless it is `stretched`.
function fit(points, { left, top, right, bottom }, stretched = false) {
  const ranges = [0, 1].map((axis) => extent(points.map((point) => point[axis])));
  const room = [Math.max(right - left, 1), Math.max(bottom - top, 1)];
  const own = ranges.map(([low, high], axis) => room[axis] / (high - low));
  const common = Number.isFinite(Math.min(...own)) ? Math.min(...own) : Math.min(...room);
  const [across, up] = own.map((each) => (stretched && Number.isFinite(each) ? each : common));
  const [x0, y0] = ranges.map(([low, high]) => (low + high) / 2);
  const [cx, cy] = [(left + right) / 2, (top + bottom) / 2];
  const rounded = (pixels) => Math.round(pixels * 10) / 10;
  // Digits finer than a pixel would only clutter the Python on screen.
  const plain = (value, scale) => {
    const decimals = Math.ceil(Math.log10(scale));
    return decimals < 0 || decimals > 100 ? value : Number(value.toFixed(decimals));
  };
  return {
    toPixels: ([x, y]) => [rounded(cx + (x - x0) * across), rounded(cy - (y - y0) * up)],
    toData: ([x, y]) => [plain(x0 + (x - cx) / across, across), plain(y0 - (y - cy) / up, up)],
  };
}

function distance([x1, y1], [x2, y2]) {
  return Math.hypot(x1 - x2, y1 - y2);
}

function hasShortNames({ names }) {
  return names.every((name) => name.length <= 2);
}

function segments(edges, spots) {
  const written = spots.map(String);
  return edges.map((edge) => `M${written[edge[0]]}L${written[edge[1]]}`).join("");
}

function label(text, x, y, kind = "") {
  return svg("text", { x, y, class: kind }, text);
}

class Figure {
  spots = []; // each row's place, in pixels
  radius = 4;
  width = 0;
  height = 0;
  largestRadius = 10;

  // `app` has the current `view`, and `point(rows)` to highlight those rows in every panel.
  constructor(app, name, step, title) {
    this.app = app;
    this.drawing = svgElement("g");
    this.highlights = svgElement("g", { class: "highlights" });
    this.canvas = svgElement("svg", { role: "img", "aria-label": title }, this.drawing, this.highlights);
    this.plot = html("div", { class: "plot" }, this.canvas);
    this.caption = html("p", { class: "caption" });
    const heading = html("h2", {}, html("span", { class: "step" }, step), title);
    this.header = html("header", {}, heading);
    const attributes = { class: `panel ${name}`, "aria-label": title };
    this.element = html("section", attributes, this.header, this.plot, this.caption);

    for (const type of ["pointermove", "pointerdown"]) {
      this.canvas.addEventListener(type, (event) => this.hover(this.spotOf(event)));
    }
    this.canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") app.point([]); // a finger leaves by being lifted
    });
    new ResizeObserver(([{ contentRect }]) => {
      ({ width: this.width, height: this.height } = contentRect);
      this.redraw();
    }).observe(this.plot);
  }

  redraw() {
    const view = this.app.view;
    if (!view || !this.width) return;
    this.spots = [];
    const parts = this.draw(view);
    this.element.classList.toggle("empty", !parts);
    if (!parts) setText(this.caption, "");
    const notice = label("Nothing to show yet", this.width / 2, this.height / 2, "muted");
    redrawInto(this.drawing, parts ?? [notice]);
    this.highlight(this.app.pointed);
  }

  spotOf(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  rowAt(place, tolerance = 8) {
    const gaps = this.spots.map((spot) => distance(spot, place));
    const least = Math.min(...gaps);
    return least <= this.radius + tolerance ? gaps.indexOf(least) : null;
  }

  hover(spot) {
    const row = this.rowAt(spot);
    this.app.point(row === null ? [] : [row]);
  }

  highlight(rows) {
    const rings = rows
      .filter((row) => this.spots[row])
      .map((row) => {
        const [cx, cy] = this.spots[row];
        return svg("circle", { cx, cy, r: this.radius * 1.25 + 3, "data-marked": row });
      });
    redrawInto(this.highlights, rings);
  }

  // A radius at which the dots are visible and do not fill the panel, or hide a small graph's edges.
  sizeDots(data) {
    const { positions, startBounds, isGraph } = data;
    const share = Math.sqrt((this.width * this.height) / Math.max(positions.length, 1));
    if (!isGraph || positions.length > MOST_NAMED) {
      return this.setRadius(data, clamp(share / 6.5, 2.5, this.largestRadius / 2));
    }
    const whole = { left: 0, top: 0, right: this.width - 40, bottom: this.height - 40 };
    const spots = positions.map(fit([...positions, ...startBounds], whole).toPixels);
    const gaps = spots.map((a) => Math.min(...spots.map((b) => distance(a, b) || Infinity)));
    const usual = gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity;
    const most = hasShortNames(data) ? this.largestRadius : 0.6 * this.largestRadius;
    this.setRadius(data, clamp(usual / 2.9, 4, most));
  }

  setRadius(data, radius) {
    this.radius = Math.round(2 * radius) / 2;
    const isSmallGraph = data.isGraph && data.ids.length <= MOST_NAMED;
    this.namesFit = isSmallGraph && this.radius >= LEAST_NAMED && hasShortNames(data);
  }

  box(margins = {}) {
    const room = this.radius * 1.5 + 5;
    const { left = 0, top = 0, right = 0, bottom = 0 } = margins;
    return {
      left: left + room,
      top: top + room,
      right: this.width - right - room,
      bottom: this.height - bottom - room,
    };
  }

  // Places the nodes as the first panel does.
  place(data, margins) {
    this.sizeDots(data);
    const map = fit([...data.positions, ...data.startBounds], this.box(margins), data.stretched);
    this.spots = data.positions.map(map.toPixels);
  }

  dots(data, markAt) {
    const outlines = [];
    const dots = this.spots.flatMap((spot, row) => {
      const mark = markAt(row);
      const d = `M${spot}${(outlines[mark.number] ??= outline(mark, this.radius))}`;
      const dot = svg("path", { d, style: `fill:${mark.fill}`, "data-row": row });
      if (!this.namesFit) return [dot];
      const size = Math.max(this.radius * 1.05, 8.5);
      const style = `fill:${mark.textColor};stroke:${mark.fill};font-size:${size}px`;
      const [across, up] = mark.namePlace.map((share) => share * this.radius);
      return [dot, svg("text", { x: spot[0] + across, y: spot[1] - up, style }, data.names[row])];
    });
    return svg("g", { class: "dots" }, ...dots);
  }

  // A heavier edge is thicker. Edges of like weight share a path, which keeps a drag quick.
  edges(data, edges, kind = "") {
    const few = data.edges.length <= 150;
    const [levels, most] = few ? [40, 2] : [4, 1];
    const groups = new Map();
    for (const edge of edges) {
      const level = Math.ceil(Math.min(edge[2] / data.fullWeight, most) * levels) / levels;
      if (!groups.has(level)) groups.set(level, []);
      groups.get(level).push(edge);
    }
    const paths = [...groups]
      .sort(([a], [b]) => a - b)
      .map(([level, group]) => {
        const width = few ? 0.6 + (level * this.radius) / (data.edges.length > 40 ? 8 : 4.5) : 1;
        const opacity = few ? Math.min(0.5 + 0.4 * level, 1) : 0.1 + 0.5 * level;
        const d = segments(group, this.spots);
        if (few && kind === "cut") return svg("path", { d, "stroke-width": width + 1 });
        return svg("path", { d, "stroke-width": width, "stroke-opacity": opacity });
      });
    return svg("g", { class: `edges ${kind}` }, ...paths);
  }
}
