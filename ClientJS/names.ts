// Keeps the names of a page's fields from hiding what the client needs of the DOM.
//
// A field called `getAttribute` hides that method of its form, and a form or a picture called `body`
// hides that of the document. So scripts/bundle gives each of these members an alias, in all of the
// client's code and on any object, and the aliases here ask the prototype instead.

const MEMBERS =
  "activeElement addEventListener append body childNodes children closest createElement dataset documentElement elements firstChild focus getAttribute getBoundingClientRect hasAttribute head inert innerHTML insertBefore isConnected localName matches moveBefore namespaceURI nextSibling parentElement parentNode querySelector querySelectorAll remove removeAttribute removeEventListener reset scrollLeft scrollTo scrollTop setAttribute textContent title toggleAttribute";

for (const [index, name] of MEMBERS.split(" ").entries()) {
  Object.defineProperty(EventTarget.prototype, `$w${index}`, {
    configurable: true,
    get() {
      return Reflect.get(Object.getPrototypeOf(this), name, this);
    },
    set(value) {
      Reflect.set(Object.getPrototypeOf(this), name, value, this);
    },
  });
}
