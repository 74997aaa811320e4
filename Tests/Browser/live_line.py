"""Measures the live line of the Showcase's dashboard, in any browser."""

# How many pixels each side of the live line is from where its tooltips and its axis put it.
LINE_ERRORS = """(() => {
  const box = (selector) => document.querySelector(`#visitors ${selector}`).getBoundingClientRect();
  const [plot, line] = [box(".weft-chart-plot"), box(".weft-chart-outline")];
  const heights = [...document.querySelectorAll("#visitors .weft-chart-tip bdi")]
    .map((value) => plot.bottom - ((value.textContent - 50) / 150) * plot.height);
  return [line.left - plot.left, line.right - plot.right,
    line.top - Math.min(...heights), line.bottom - Math.max(...heights)].map(Math.abs);
})()"""
