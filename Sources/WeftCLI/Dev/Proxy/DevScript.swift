// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let devScript = ###"""
"use strict";(()=>{var d=`:host {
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
`;var u=document.createElement("weft-dev"),l=u.attachShadow({mode:"open"}),f=new CSSStyleSheet;f.replaceSync(d);l.adoptedStyleSheets=[f];var s=i(l,"p");s.textContent="Building\u2026";s.role="status";s.hidden=!0;var n=i(l,"dialog"),m=i(n,"header"),k=i(m,"h1"),g=i(m,"button");g.textContent="Close";g.onclick=()=>n.close();var p=i(n,"pre");document.documentElement.append(u);var a;function h(e){let{problem:t}=e;s.hidden=!e.isBuilding,t?(a?t.id!==a.problem?.id:!t.isPast)&&L(t):n.close(),a=e}function L(e){k.textContent=n.ariaLabel=e.title,p.replaceChildren(...e.output.split(`
`).map(T)),n.open||n.showModal(),p.querySelector("strong")?.scrollIntoView({block:"center"})}function T(e){let t=document.createElement(/\berror: /i.test(e)?"strong":"span");return t.textContent=`${e}
`,t}function i(e,t){return e.appendChild(document.createElement(t))}function c(e,t){let o=new WebSocket(e);o.onmessage=({data:r})=>t(JSON.parse(r)),o.onclose=()=>setTimeout(()=>c(e,t),1e3)}var v=/[?&]v=\w+$/;function x(){let e=new Map;for(let t of document.head.querySelectorAll("link[rel=stylesheet]")){let o=t.getAttribute("href")?.replace(v,"")??"";t.href.startsWith(`${location.origin}/`)&&!o.includes("/_weft/")&&e.set(o,[...e.get(o)??[],t])}for(let[t,o]of e)M(o,t)}function M(e,t){let o=e.at(-1),r=o.cloneNode();r.href=`${t}${t.includes("?")?"&":"?"}v=dev${Date.now()}`,r.onload=r.onerror=()=>{for(let E of e)E.remove()},o.after(r)}var w=document.currentScript,{run:b}=w.dataset,S=0;c(new URL("dev-socket",w.src).href.replace(/^http/,"ws"),e=>{h(e),e.styles!==S&&x(),S=e.styles,!(!e.run||e.run===b)&&(b=e.run,document.documentElement.dataset.weft?dispatchEvent(new Event("visibilitychange")):location.reload())});})();
"""###
