"""The exactly-once simulation of Tests/Support/Simulation, with the real client."""

import pytest

from harness import Server, add_stage

# There are five kinds of restart, and each gets this many seeds.
RUNS = 50

# Takes each step that the server sends, and returns its last message: the checks that failed.
FOLLOW_STEPS = """(runs) => new Promise((resolve, reject) => {
  let stage;
  async function perform({ load, open, cut, receive, act }) {
    if (load) {
      stage?.remove();
      stage = new Stage();
      await stage.load(load.html);
    }
    if (open) stage.open();
    if (cut) stage.cut();
    if (receive) await stage.receive(receive.message);
    if (act) {
      const event = new stage.document.defaultView.CustomEvent(act.event, { detail: act.entry });
      stage.document.querySelector("p").dispatchEvent(event);
    }
    return {
      sent: stage.sent.splice(0),
      page: stage.document.body.innerHTML,
      isTold: stage.notices.includes("Your last action may not have been saved."),
    };
  }
  const socket = new WebSocket(`ws://${location.host}/steps?runs=${runs}`);
  socket.onclose = () => reject(new Error("The simulation's server has gone."));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (Array.isArray(message)) resolve(message);
    else perform(message).then((report) => socket.send(JSON.stringify(report)), reject);
  };
})"""


@pytest.mark.long
@pytest.mark.chromium_only
def test_no_event_is_lost_or_doubled_and_the_page_converges(page):
    with Server("SimulationServer") as server:
        page.goto(server.url)
        add_stage(page)
        assert page.evaluate(FOLLOW_STEPS, RUNS) == []
