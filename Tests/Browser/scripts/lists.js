// Two web components that show `listItems` as buttons, and tell of a click with a `pick` event.

class List extends HTMLElement {
  set listItems(items) {
    const buttons = items.map((item) => {
      const button = Object.assign(document.createElement("button"), { textContent: item });
      button.onclick = () => this.pick(button, item);
      return button;
    });
    (this.shadowRoot ?? this).replaceChildren(...buttons);
  }
}

customElements.define(
  "shadow-list",
  class extends List {
    constructor() {
      super();
      this.attachShadow({ mode: "open" });
    }

    pick(button, detail) {
      button.dispatchEvent(new CustomEvent("pick", { detail, composed: true }));
    }
  },
);

customElements.define(
  "light-list",
  class extends List {
    pick(_, detail) {
      this.dispatchEvent(new CustomEvent("pick", { detail }));
    }
  },
);
