// This serves a page with no client. Its neighbours in the history may have come over a socket.
// Going to one of those changes only the address bar.

const shown = location.pathname + location.search;

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shown) location.reload();
});

export {};
