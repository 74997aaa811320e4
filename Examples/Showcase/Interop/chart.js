// A bar chart on a canvas. BarChart.swift declares its props and messages.

const MARGIN = 28;
const GROW_MS = 350;
const PULSE_MS = 600;

export function mount({ element: canvas, props, send, signal }) {
  const context = canvas.getContext("2d");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let { picked } = props;
  let growth = { from: props.values.map(() => 0), start: performance.now() };
  let pulse = { index: -1, start: -PULSE_MS };
  let frame = 0;

  /** How far an animation has come, from 0 to 1, slowing towards its end. */
  function progress({ start }, duration) {
    return calm.matches ? 1 : 1 - (1 - Math.min((performance.now() - start) / duration, 1)) ** 3;
  }

  /** The height of each bar at this moment, as a share of the tallest. */
  function heights() {
    const tallest = Math.max(1, ...props.values);
    const done = progress(growth, GROW_MS);
    return props.values.map((value, index) => {
      const from = growth.from[index] ?? 0;
      return from + (value / tallest - from) * done;
    });
  }

  function draw() {
    const { width, height } = canvas.getBoundingClientRect();
    // One pixel of canvas for each of the screen's keeps it crisp.
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const style = getComputedStyle(canvas);
    const color = (name) => style.getPropertyValue(name);
    const column = width / props.values.length;
    const floor = height - MARGIN;
    const glow = 1 - progress(pulse, PULSE_MS);
    const isMoving = glow > 0 || progress(growth, GROW_MS) < 1;
    context.font = `500 13px ${style.fontFamily}`;
    context.textAlign = "center";

    for (const [index, share] of heights().entries()) {
      const middle = column * (index + 0.5);
      const tall = Math.max(2, share * (floor - MARGIN));
      context.beginPath();
      context.roundRect(middle - column * 0.34, floor - tall, column * 0.68, tall, [6, 6, 2, 2]);
      context.fillStyle = color("--accent");
      context.globalAlpha = picked === undefined || index === picked ? 1 : 0.3;
      context.fill();
      if (index === pulse.index) {
        context.strokeStyle = color("--accent");
        context.lineWidth = 20 * (1 - glow);
        context.globalAlpha = glow;
        context.stroke();
      }
      context.globalAlpha = 1;
      context.fillStyle = color(index === picked ? "--text" : "--quiet");
      context.fillText(props.values[index], middle, floor - tall - 8);
      context.fillText(props.labels[index], middle, floor + 20);
    }

    cancelAnimationFrame(frame);
    if (isMoving) frame = requestAnimationFrame(draw);
  }

  // The bar lights up at once, without waiting for the server.
  function pick(index) {
    picked = Math.min(Math.max(index, 0), props.values.length - 1);
    send({ index: picked });
    draw();
  }

  function onClick({ offsetX }) {
    pick(Math.floor((offsetX / canvas.clientWidth) * props.values.length));
  }

  function onKey(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    pick(picked === undefined ? 0 : picked + step);
  }

  // Zooming, or moving the window to another screen, changes the density.
  function followDensity() {
    const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    current.addEventListener("change", followDensity, { signal, once: true });
    draw();
  }

  canvas.addEventListener("click", onClick, { signal });
  canvas.addEventListener("keydown", onKey, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw, { signal });
  const observer = new ResizeObserver(draw);
  observer.observe(canvas);
  followDensity();

  return {
    update(newProps) {
      growth = { from: heights(), start: performance.now() };
      props = newProps;
      picked = props.picked;
      draw();
    },
    receive({ index }) {
      pulse = { index, start: performance.now() };
      draw();
    },
    teardown() {
      observer.disconnect();
      cancelAnimationFrame(frame);
    },
  };
}
