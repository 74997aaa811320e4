// Lets the keyboard and screen readers work a view that has an `onTapGesture`.

import type { Client } from "../extensions";
import { attach } from "./shared/behavior";
import { FOCUSABLE } from "./shared/elements";

export default function start(client: Client): void {
  attach(client, "tap", (element, type) => {
    // A button can have no other controls in it.
    if (element.matches(`:is(div,span,svg,img):not([role],:has(${FOCUSABLE}))`))
      element.setAttribute("role", "button");
    element.addEventListener("keydown", (event) => {
      if (
        event.target !== element ||
        element.matches("button,a,input") ||
        (event.key !== "Enter" && event.key !== " ")
      )
        return;
      event.preventDefault();
      element.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }));
    });
    return {};
  });
}
