// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let islandLoader = ###"""
"use strict";(()=>{var s="data-weft-island",l=Symbol.for("weft.islands"),a=new URL("ISLAND_CLIENT_NAME",document.currentScript.src).href,m="MESSAGE_LIMIT";function c(t){let n=new Map,d=0;function u(e,o){let i=new AbortController,f=[...e.childNodes];n.set(e,{token:o,close(){i.abort(),e.removeAttribute("data-weft"),e.replaceChildren(...f)}}),t({root:e,token:o,number:++d,src:a,limit:m,signal:i.signal})}function r(){for(let[e,{token:o,close:i}]of n)e.isConnected&&e.getAttribute(s)===o||(n.delete(e),i());for(let e of document.querySelectorAll(`[${s}]`))n.has(e)||u(e,e.getAttribute(s))}new MutationObserver(r).observe(document,{subtree:!0,childList:!0,attributeFilter:[s]}),r()}function b(t){console.error(`Weft: no island can load. Is ${location.origin} among the app's islandHosts?`,t)}l in window||(Object.assign(window,{[l]:!0}),import(a).then(({default:t})=>{document.readyState!=="loading"?c(t):document.addEventListener("DOMContentLoaded",()=>c(t))},b));})();
"""###
