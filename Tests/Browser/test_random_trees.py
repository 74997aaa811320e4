"""The seeded random trees of the Swift tests, through the real client."""

import pytest

from harness import Server

# Each seed gets a frame of its own in one page, which is far quicker than a navigation each.
PLAY = """async (seed) => {
  const steps = await (await fetch(`/random/${seed}/steps`)).json();
  const frame = document.body.appendChild(document.createElement("iframe"));
  const loaded = new Promise((resolve) => { frame.onload = resolve; });
  frame.src = `/random/${seed}`;
  await loaded;
  const page = frame.contentDocument;
  const parsed = page.getElementById("next");
  let frames = 0, arrived = () => {};
  const { parse } = frame.contentWindow.JSON;
  const root = page.documentElement;
  while (root.dataset.weft !== "connected") await new Promise((resolve) => setTimeout(resolve));
  frame.contentWindow.JSON.parse = (text) => { setTimeout(arrived); return parse(text); };
  if (!parsed.isConnected) return "first paint was not adopted";

  for (const [index, { click, html }] of steps.entries()) {
    await new Promise((resolve) => { arrived = resolve; page.getElementById(click).click(); });
    const patched = page.body.cloneNode(true);
    patched.normalize();
    for (const node of patched.querySelectorAll("*")) node.removeAttribute("data-weft-on");
    const fresh = new DOMParser().parseFromString(`<!DOCTYPE html><body>${html}`, "text/html").body;
    if (!patched.isEqualNode(fresh)) return `step ${index}: ${patched.innerHTML} is not ${html}`;
    frames++;
  }
  frame.remove();
  return frames;
}"""


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
def test_patched_equals_fresh(page, site: Server, batch):
    page.goto(f"{site.url}/live-pages")
    for seed in range(batch * 50, (batch + 1) * 50):
        result = page.evaluate(PLAY, seed)
        assert isinstance(result, int), f"seed {seed}: {result}"
        assert result >= 8
