/// What a Weft page cannot do from the server: read a file, and steer a frame.
let inspectorScript = #"""
  document.addEventListener("change", async ({ target: chooser }) => {
    const file = chooser.files?.[0];
    if (!file) return;
    let detail;
    try {
      const url = `${chooser.dataset.action}?name=${encodeURIComponent(file.name)}`;
      const response = await fetch(url, { method: "POST", body: file });
      const text = await response.text();
      if (response.status === 413) detail = { problem: `${file.name}: it is over 8 MiB` };
      else detail = response.ok ? { id: text } : { problem: text };
    } catch (error) {
      detail = { problem: `${file.name}: it could not be sent (${error.message})` };
    }
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = "";
    chooser.dispatchEvent(new CustomEvent("upload", { detail }));
  });

  // One step loads at a time, and those that are asked for meanwhile are skipped.
  const shown = new WeakMap();
  const loading = new WeakSet();
  function showStep() {
    const frame = document.querySelector("iframe");
    if (!frame || loading.has(frame) || shown.get(frame) === frame.dataset.src) return;
    const { scrollX, scrollY } = frame.contentWindow;
    shown.set(frame, frame.dataset.src);
    loading.add(frame);
    frame.onload = () => {
      loading.delete(frame);
      frame.contentWindow.scrollTo(scrollX, scrollY);
      showStep();
    };
    frame.contentWindow.location.replace(frame.dataset.src);
  }
  new MutationObserver(showStep).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-src"],
  });
  showStep();

  // The list follows the slider, but not a live tab: that would fight whoever is scrolling.
  let isSliding = false;
  document.addEventListener("input", ({ target }) => (isSliding = target.type === "range"));
  for (const type of ["wheel", "pointerdown"]) {
    document.addEventListener(type, () => (isSliding = false), { passive: true });
  }
  new MutationObserver(() => {
    if (isSliding) document.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }).observe(document.body, { subtree: true, childList: true });
  """#
