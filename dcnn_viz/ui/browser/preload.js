// Mounted first, so that the browser loads its scripts while Python is still importing its own.

export const plotly = new Promise((onload, onerror) => {
  const src = new URL("../dcnn_viz.ui.widgets.component.plotly/plotly.min.js", import.meta.url);
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

export default () => {
  for (const module of ["plot/graph-view", "charts/chart", "bar/top-bar", "time/sentence", "keeping/browser-copy"]) import(`./${module}.js`);
};
