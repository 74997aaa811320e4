// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let devScript = ###"""
"use strict";(()=>{var p=`:host {
  all: initial;
  color-scheme: dark;
  font-family: system-ui, sans-serif;
}

p,
dialog {
  border-radius: 12px;
  background: #1a1a24;
  color: #ececf4;
  box-shadow: 0 4px 24px #0005;
}

p {
  position: fixed;
  inset: auto 16px 16px auto;
  z-index: 2147483647;
  margin: 0;
  padding: 8px 16px;
  font-size: 14px;
  pointer-events: none;
}

dialog {
  width: 960px;
  padding: 0;
  border: 0;
  border-top: 4px solid #ff8090;
}

dialog::backdrop {
  background: #1111184d;
}

header {
  display: flex;
  gap: 16px;
  align-items: center;
  justify-content: space-between;
  padding: 16px 24px 0;
}

h1 {
  margin: 0;
  font-size: 17px;
}

button {
  padding: 6px 12px;
  border: 0;
  border-radius: 8px;
  background: #2e2e3d;
  font: inherit;
  font-size: 14px;
  cursor: pointer;
}

pre {
  margin: 0;
  padding: 16px 24px 24px;
  font:
    13px / 1.5 ui-monospace,
    menlo,
    consolas,
    monospace;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

strong {
  color: #ff8090;
}
`;var f=document.createElement("weft-dev"),l=f.attachShadow({mode:"open"}),m=new CSSStyleSheet;m.replaceSync(p);l.adoptedStyleSheets=[m];var s=i(l,"p");s.textContent="Building\u2026";s.role="status";s.hidden=!0;var n=i(l,"dialog"),g=i(n,"header"),v=i(g,"h1"),h=i(g,"button");h.textContent="Close";h.onclick=()=>n.close();var u=i(n,"pre");document.documentElement.append(f);var a;function x(e){let{problem:t}=e;s.hidden=!e.isBuilding,t?(a?t.id!==a.problem?.id:!t.isPast)&&L(t):n.close(),a=e}function L(e){v.textContent=e.title,n.ariaLabel=e.title,u.replaceChildren(...e.output.split(`
`).map(T)),n.open||n.showModal(),u.querySelector("strong")?.scrollIntoView({block:"center"})}function T(e){let t=document.createElement(/\berror: /i.test(e)?"strong":"span");return t.textContent=`${e}
`,t}function i(e,t){return e.appendChild(document.createElement(t))}function c(e,t){let o=new WebSocket(e);o.onmessage=({data:r})=>t(JSON.parse(r)),o.onclose=()=>setTimeout(()=>c(e,t),1e3)}var M=/[?&]v=\w+$/;function b(){let e=new Map;for(let t of document.head.querySelectorAll("link[rel=stylesheet]")){let o=t.getAttribute("href")?.replace(M,"")??"";t.href.startsWith(`${location.origin}/`)&&!o.includes("/_weft/")&&e.set(o,[...e.get(o)??[],t])}for(let[t,o]of e)H(o,t)}function H(e,t){let o=e.at(-1),r=o.cloneNode();r.href=`${t}${t.includes("?")?"&":"?"}v=dev${Date.now()}`;let d=()=>{for(let y of e)y.remove()};r.onload=d,r.onerror=d,o.after(r)}var E=document.currentScript,{run:S}=E.dataset,w=0;c(new URL("dev-socket",E.src).href.replace(/^http/,"ws"),e=>{x(e),e.styles!==w&&b(),w=e.styles,!(!e.run||e.run===S)&&(S=e.run,document.documentElement.dataset.weft?dispatchEvent(new Event("visibilitychange")):location.reload())});})();
"""###
