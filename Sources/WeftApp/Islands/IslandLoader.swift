// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let islandLoader = ###"""
"use strict";(()=>{var s="data-weft-island",l=Symbol.for("weft.islands"),a=new URL("ISLAND_CLIENT_PATH",document.currentScript.src).href;function c(n){let t=new Map,d=0;function u(e,o){let i=new AbortController,f=[...e.childNodes];t.set(e,{token:o,close(){i.abort(),e.removeAttribute("data-weft"),e.replaceChildren(...f)}}),n({root:e,token:o,number:++d,src:a,signal:i.signal})}function r(){for(let[e,{token:o,close:i}]of t)e.isConnected&&e.getAttribute(s)===o||(t.delete(e),i());for(let e of document.querySelectorAll(`[${s}]`))t.has(e)||u(e,e.getAttribute(s))}new MutationObserver(r).observe(document,{subtree:!0,childList:!0,attributeFilter:[s]}),r()}function m(n){console.error(`Weft: no island can load. Is ${location.origin} among the app's islandHosts?`,n)}l in window||(Object.assign(window,{[l]:!0}),import(a).then(({default:n})=>{document.readyState!=="loading"?c(n):document.addEventListener("DOMContentLoaded",()=>c(n))},m));})();
"""###
