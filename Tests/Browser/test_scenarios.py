"""Plays the files in Tests/Scenarios with the real client. Their README gives the format."""

import json
import re
from pathlib import Path

import pytest

from harness import add_stage

SCENARIOS = [
    pytest.param(scenario, id=f"{file.stem}: {scenario['name']}")
    for file in sorted((Path(__file__).parents[1] / "Scenarios").glob("*.json"))
    for scenario in json.loads(file.read_text())
]

# Does what a step asks of the network or the clock, and reports on the client.
FINISH_STEP = """async (step) => {
  if (step.socket === "open") stage.open();
  if (step.socket === "cut") stage.cut();
  if (step.server) await stage.receive(JSON.stringify(step.server));
  stage.wait(step.wait ?? 0);
  const { body, activeElement } = stage.document;
  const fields = [...body.querySelectorAll("input,select,textarea")];
  return {
    sent: stage.sent.splice(0).map((message) => JSON.parse(message)),
    notices: stage.notices.splice(0),
    text: body.textContent,
    values: fields.map((field) => (field.type === "checkbox" ? `${field.checked}` : field.value)),
    focus: fields.indexOf(activeElement),
  };
}"""


@pytest.mark.chromium_only
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_client_follows_the_scenario(page, site, scenario):
    script = re.search(r'<script src="([^"]+)"', page.request.get(f"{site.url}/rows").text())[1]
    page.route("**/stage", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    page.goto(f"{site.url}/stage")
    add_stage(page)
    # The shape fits no page, so the first epoch brings the nodes, as it does for the test kit.
    page.evaluate(
        "(html) => (window.stage = new Stage()).load(html)",
        f'<script src="{script}" data-token="" data-digest="first" data-shape="1,0" '
        f'data-limit="{scenario.get("limit", 10_000)}"></script><body>',
    )
    frame = page.frame_locator("iframe")

    for number, step in enumerate(scenario["steps"], start=1):
        if "click" in step:
            frame.locator(step["click"]).click()
        if "type" in step:
            frame.locator(step["into"]).fill(step["type"])
        if "submit" in step:
            frame.locator(step["submit"]).press("Enter")
        found = page.evaluate(FINISH_STEP, step)
        # A scenario leaves out the parts of a hello that name the document.
        found["sent"] = [m[:1] + m[4:6] + m[9:] if m[0] == "hello" else m for m in found["sent"]]
        expected = {"sent": [], "notices": []} | {key: step[key] for key in found if key in step}
        assert {key: found[key] for key in expected} == expected, f"step {number}"
