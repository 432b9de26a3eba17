// The first panel's controls: the tool, an edge's weight, and which columns of the points to draw.

const HINTS = {
  points: {
    Move: "Drag a point. Point at one to find it in every panel.",
    Add: "Click to add a point, or draw a stroke of them.",
    Remove: "Click a point to remove it, or drag across several.",
  },
  crowded: {
    Move: "Point at a node to find it in every panel. These edges are too many to edit.",
    Remove: "Click a node to remove it.",
  },
  graph: {
    Move: "Click an edge to set its weight. Point at a node to find it in every panel.",
    Add: "Click to add a node. Then join it to others.",
    Join: "Drag from one node to another, or click them in turn.",
    Remove: "Click a node or an edge to remove it.",
  },
};

class Tools {
  tool = "Move";
  hints = HINTS.graph;
  edge = null; // the ids of its ends. It stays chosen at weight 0, so that the slider can go back

  constructor(app, editor) {
    Object.assign(this, { app, editor });
    const tools = Object.keys(HINTS.graph).map((tool) => button(tool, () => this.take(tool)));
    this.buttons = html(
      "div",
      { class: "segments", role: "group", "aria-label": "Tool" },
      ...tools,
    );

    const change = () => this.chooseEdge(this.edgeMenu.value.split(",").map(Number));
    this.edgeMenu = html("select", { change });
    this.weight = new Slider("Weight", (weight, gesture) => {
      if (this.edge && weight !== null)
        app.connection.send("set_weight", { ends: this.edge, weight }, gesture);
    });
    this.forEdges = html(
      "div",
      { class: "row" },
      field("Edge", this.edgeMenu),
      this.weight.element,
    );

    const setAxes = () => app.connection.send("set_axes", { axes: this.axes.map((menu) => Number(menu.value)) });
    this.axes = [0, 1].map(() => html("select", { change: setAxes }));
    this.forAxes = html(
      "div",
      { class: "row" },
      field("Across", this.axes[0]),
      field("Up", this.axes[1]),
    );
    this.row = html("div", {}, this.forEdges, this.forAxes);
  }

  hint() {
    return this.hints[this.tool];
  }

  take(tool) {
    this.tool = this.editor.canvas.dataset.tool = tool;
    this.editor.joining = null;
    for (const each of this.buttons.children) {
      each.hidden = !(each.textContent in this.hints);
      each.setAttribute("aria-pressed", each.textContent === tool);
    }
    this.editor.describe("");
  }

  chooseEdge(ids) {
    this.edge = [...ids].sort((a, b) => a - b);
    this.editor.redraw();
  }

  edgeRows() {
    const rows = this.edge?.map((id) => this.editor.data.ids.indexOf(id));
    return rows && !rows.includes(-1) ? rows : null;
  }

  weightNow() {
    const [i, j] = this.edgeRows() ?? [];
    return this.editor.data.edges.find(([a, b]) => a === i && b === j)?.[2] ?? 0;
  }

  update({ example, data }) {
    const hints = data.canSetWeights ? HINTS.graph : data.isGraph ? HINTS.crowded : HINTS.points;
    if (example !== this.example || hints !== this.hints) {
      Object.assign(this, { example, hints });
      this.edge = this.editor.current = null;
      this.take(data.ids.length ? "Move" : "Add");
    }
    this.forEdges.hidden = !data.canSetWeights;
    this.forAxes.hidden = !data.columns.length;
    if (data.canSetWeights) this.updateEdge(data);
    const columns = data.columns.map((name, column) => [column, name]);
    this.axes.forEach((menu, axis) => setChoices(menu, columns, data.axes[axis]));
  }

  updateEdge({ edges, ids, shortNames, mostWeight }) {
    if (!this.edgeRows()) this.edge = edges[0]?.slice(0, 2).map((row) => ids[row]) ?? null;
    const listed = this.edge && !this.weightNow() ? [...edges, this.edgeRows()] : edges;
    const choices = listed.map(([i, j]) => [
      `${ids[i]},${ids[j]}`,
      `${shortNames[i]} – ${shortNames[j]}`,
    ]);
    setChoices(this.edgeMenu, choices, String(this.edge));
    this.forEdges.inert = !this.edge;
    if (!this.app.connection.busy)
      this.weight.show({ value: this.weightNow(), low: 0, high: mostWeight });
  }
}
