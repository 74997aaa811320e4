// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let devScript = ###"""
"use strict";(()=>{var c=`:host {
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
`;var p=document.createElement("weft-dev"),a=p.attachShadow({mode:"open"}),u=new CSSStyleSheet;u.replaceSync(c);a.adoptedStyleSheets=[u];var i=s(a,"p");i.textContent="Building\u2026";i.role="status";i.hidden=!0;var n=s(a,"dialog"),f=s(n,"header"),b=s(f,"h1"),m=s(f,"button");m.textContent="Close";m.onclick=()=>n.close();var k=s(n,"pre");document.documentElement.append(p);var d="";function g({isBuilding:e,problem:t}){i.hidden=!e,t||n.close();let o=e?"":JSON.stringify(t??"");t&&o&&o!==d&&(b.textContent=n.ariaLabel=t.title,k.replaceChildren(...t.output.split(`
`).map(L)),n.open||n.showModal()),d=o}function L(e){let t=document.createElement(/\berror: /i.test(e)?"strong":"span");return t.textContent=`${e}
`,t}function s(e,t){return e.appendChild(document.createElement(t))}function l(e,t){let o=new WebSocket(e);o.onmessage=({data:r})=>t(JSON.parse(r)),o.onclose=()=>setTimeout(()=>l(e,t),1e3)}var T=/[?&]v=\w+$/;function h(){let e=new Map;for(let t of document.head.querySelectorAll("link[rel=stylesheet]")){let o=t.getAttribute("href")?.replace(T,"")??"";t.href.startsWith(`${location.origin}/`)&&!o.includes("/_weft/")&&e.set(o,[...e.get(o)??[],t])}for(let[t,o]of e)v(o,t)}function v(e,t){let o=e.at(-1),r=o.cloneNode();r.href=`${t}${t.includes("?")?"&":"?"}v=dev${Date.now()}`,r.onload=r.onerror=()=>{for(let E of e)E.remove()},o.after(r)}var w=document.currentScript,{run:x}=w.dataset,S=0;l(new URL("dev-socket",w.src).href.replace(/^http/,"ws"),e=>{g(e),e.styles!==S&&h(),S=e.styles,!(!e.run||e.run===x)&&(x=e.run,document.documentElement.dataset.weft?dispatchEvent(new Event("visibilitychange")):location.reload())});})();
"""###
