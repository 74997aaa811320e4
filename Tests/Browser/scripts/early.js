// Defined before the body is parsed, so it changes its content before the client adopts the page.

customElements.define(
  "x-early",
  class extends HTMLElement {
    connectedCallback() {
      this.prepend(Object.assign(document.createElement("b"), { textContent: "Mine " }));
    }
  },
);
