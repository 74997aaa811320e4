// A hook that notes all that happens to it, where a page load does not wipe it.

function note(text) {
  sessionStorage.notes = JSON.stringify([...JSON.parse(sessionStorage.notes ?? "[]"), text]);
}

export function mount({ element, props, send, signal }) {
  const { id } = element;
  note(`${id} mount ${props}`);
  addEventListener("ping", () => send(id), { signal });
  addEventListener("knock", () => note(`${id} knock`), { signal });
  return {
    update: (props) => note(`${id} update ${props}`),
    receive: (message) => note(`${id} receive ${message}`),
    teardown: () => note(`${id} teardown`),
  };
}
