// What the inspector's page cannot do from the server: read a file, and steer a frame.

async function upload(chooser: HTMLInputElement): Promise<void> {
  const file = chooser.files?.[0];
  if (!file) return;
  let detail: { id: string } | { problem: string };
  try {
    const url = `${chooser.dataset.action}?name=${encodeURIComponent(file.name)}`;
    const response = await fetch(url, { method: "POST", body: file });
    const text = await response.text();
    if (response.status === 413) detail = { problem: `${file.name}: it is over 8 MiB` };
    else detail = response.ok ? { id: text } : { problem: text };
  } catch (error) {
    detail = { problem: `${file.name}: it could not be sent (${(error as Error).message})` };
  }
  // Otherwise choosing the same file again would not count as a change.
  chooser.value = "";
  chooser.dispatchEvent(new CustomEvent("upload", { detail }));
}
document.addEventListener("change", ({ target }) => upload(target as HTMLInputElement));

const shown = new WeakMap<Element, string>();
const loading = new WeakSet<Element>();

/** One step loads at a time, and those that are asked for meanwhile are skipped. */
function showStep(): void {
  const frame = document.querySelector("iframe");
  const url = frame?.dataset.src;
  const content = frame?.contentWindow;
  if (!url || !content || loading.has(frame) || shown.get(frame) === url) return;
  const { scrollX, scrollY } = content;
  shown.set(frame, url);
  loading.add(frame);
  frame.onload = () => {
    loading.delete(frame);
    content.scrollTo(scrollX, scrollY);
    showStep();
  };
  content.location.replace(url);
}
new MutationObserver(showStep).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-src"],
});
showStep();

// The list follows the slider, but not a live tab: that would fight whoever is scrolling.
let isSliding = false;
function noteInput({ type, target }: Event): void {
  isSliding = type === "input" && (target as HTMLInputElement).type === "range";
}
for (const type of ["input", "wheel", "pointerdown"]) {
  document.addEventListener(type, noteInput, { passive: true });
}
new MutationObserver(() => {
  if (isSliding) document.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}).observe(document.body, { subtree: true, childList: true });
