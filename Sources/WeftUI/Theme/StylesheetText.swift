// swift-format-ignore-file
// Generated from ClientJS by scripts/bundle. Do not edit.

let stylesheetText = ###"""
:where(:root){color-scheme:light dark;--weft-background: light-dark(#f7f7fa, #111118);--weft-surface: light-dark(#fff, #1a1a24);--weft-fill: light-dark(#ededf3, #282835);--weft-separator: light-dark(#e1e1ea, #2e2e3d);--weft-outline: light-dark(#8a8a9f, #72718a);--weft-text: light-dark(#1b1a2b, #ececf4);--weft-secondary: light-dark(#626177, #a09fb5);--weft-accent: light-dark(#4f46d6, #a29cff);--weft-on-accent: light-dark(#fff, #17143a);--weft-danger: light-dark(#c62a40, #ff8090);--weft-font: system-ui, sans-serif;--weft-radius: .5rem}:where(body){margin:0;background:var(--weft-background);color:var(--weft-text);font-family:var(--weft-font);line-height:1.5}:where([class*=weft-]){box-sizing:border-box}.weft-box{display:grid}
"""###
