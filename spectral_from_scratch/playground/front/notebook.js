// In a notebook, requests go through the widget's model. Every display of it gets every answer.

function render({ model, el }) {
  let awaited = null;
  const ask = (request) =>
    new Promise((resolve, reject) => {
      awaited = { ticket: newGesture(), resolve, reject };
      model.send({ ticket: awaited.ticket, request });
    });
  const app = new App(el, ask);

  function receive({ ticket, view }) {
    if (ticket !== awaited.ticket) {
      if (view) app.connection.receive({ ...view, explanation: null, refusal: null });
    } else if (view) {
      awaited.resolve(view);
    } else {
      awaited.reject(new Error("Python met an error. Jupyter's log has the traceback."));
    }
  }

  model.on("msg:custom", receive);
  return () => {
    model.off("msg:custom", receive);
    app.stopFollowing();
  };
}

export default { render };
