// The tags of `HTML` without their prefix, so that a body reads like markup.

/// The `<a>` element.
@inlinable public var a: HTMLTag { HTML.a }
/// The `<abbr>` element.
@inlinable public var abbr: HTMLTag { HTML.abbr }
/// The `<address>` element.
@inlinable public var address: HTMLTag { HTML.address }
/// The `<area>` element.
@inlinable public var area: HTMLVoidTag { HTML.area }
/// The `<article>` element.
@inlinable public var article: HTMLTag { HTML.article }
/// The `<aside>` element.
@inlinable public var aside: HTMLTag { HTML.aside }
/// The `<audio>` element.
@inlinable public var audio: HTMLTag { HTML.audio }
/// The `<b>` element.
@inlinable public var b: HTMLTag { HTML.b }
/// The `<base>` element.
@inlinable public var base: HTMLVoidTag { HTML.base }
/// The `<bdi>` element.
@inlinable public var bdi: HTMLTag { HTML.bdi }
/// The `<bdo>` element.
@inlinable public var bdo: HTMLTag { HTML.bdo }
/// The `<blockquote>` element.
@inlinable public var blockquote: HTMLTag { HTML.blockquote }
/// The `<br>` element.
@inlinable public var br: HTMLVoidTag { HTML.br }
/// The `<button>` element.
@inlinable public var button: HTMLTag { HTML.button }
/// The `<canvas>` element.
@inlinable public var canvas: HTMLTag { HTML.canvas }
/// The `<caption>` element.
@inlinable public var caption: HTMLTag { HTML.caption }
/// The `<cite>` element.
@inlinable public var cite: HTMLTag { HTML.cite }
/// The `<code>` element.
@inlinable public var code: HTMLTag { HTML.code }
/// The `<col>` element.
@inlinable public var col: HTMLVoidTag { HTML.col }
/// The `<colgroup>` element.
@inlinable public var colgroup: HTMLTag { HTML.colgroup }
/// The `<data>` element.
@inlinable public var data: HTMLTag { HTML.data }
/// The `<datalist>` element.
@inlinable public var datalist: HTMLTag { HTML.datalist }
/// The `<dd>` element.
@inlinable public var dd: HTMLTag { HTML.dd }
/// The `<del>` element.
@inlinable public var del: HTMLTag { HTML.del }
/// The `<details>` element.
@inlinable public var details: HTMLTag { HTML.details }
/// The `<dfn>` element.
@inlinable public var dfn: HTMLTag { HTML.dfn }
/// The `<dialog>` element.
@inlinable public var dialog: HTMLTag { HTML.dialog }
/// The `<div>` element.
@inlinable public var div: HTMLTag { HTML.div }
/// The `<dl>` element.
@inlinable public var dl: HTMLTag { HTML.dl }
/// The `<dt>` element.
@inlinable public var dt: HTMLTag { HTML.dt }
/// The `<em>` element.
@inlinable public var em: HTMLTag { HTML.em }
/// The `<embed>` element.
@inlinable public var embed: HTMLVoidTag { HTML.embed }
/// The `<fieldset>` element.
@inlinable public var fieldset: HTMLTag { HTML.fieldset }
/// The `<figcaption>` element.
@inlinable public var figcaption: HTMLTag { HTML.figcaption }
/// The `<figure>` element.
@inlinable public var figure: HTMLTag { HTML.figure }
/// The `<footer>` element.
@inlinable public var footer: HTMLTag { HTML.footer }
/// The `<form>` element.
@inlinable public var form: HTMLTag { HTML.form }
/// The `<h1>` element.
@inlinable public var h1: HTMLTag { HTML.h1 }
/// The `<h2>` element.
@inlinable public var h2: HTMLTag { HTML.h2 }
/// The `<h3>` element.
@inlinable public var h3: HTMLTag { HTML.h3 }
/// The `<h4>` element.
@inlinable public var h4: HTMLTag { HTML.h4 }
/// The `<h5>` element.
@inlinable public var h5: HTMLTag { HTML.h5 }
/// The `<h6>` element.
@inlinable public var h6: HTMLTag { HTML.h6 }
/// The `<header>` element.
@inlinable public var header: HTMLTag { HTML.header }
/// The `<hgroup>` element.
@inlinable public var hgroup: HTMLTag { HTML.hgroup }
/// The `<hr>` element.
@inlinable public var hr: HTMLVoidTag { HTML.hr }
/// The `<i>` element.
@inlinable public var i: HTMLTag { HTML.i }
/// The `<iframe>` element.
@inlinable public var iframe: HTMLTag { HTML.iframe }
/// The `<img>` element.
@inlinable public var img: HTMLVoidTag { HTML.img }
/// The `<input>` element.
@inlinable public var input: HTMLVoidTag { HTML.input }
/// The `<ins>` element.
@inlinable public var ins: HTMLTag { HTML.ins }
/// The `<kbd>` element.
@inlinable public var kbd: HTMLTag { HTML.kbd }
/// The `<label>` element.
@inlinable public var label: HTMLTag { HTML.label }
/// The `<legend>` element.
@inlinable public var legend: HTMLTag { HTML.legend }
/// The `<li>` element.
@inlinable public var li: HTMLTag { HTML.li }
/// The `<link>` element.
@inlinable public var link: HTMLVoidTag { HTML.link }
/// The `<main>` element.
@inlinable public var main: HTMLTag { HTML.main }
/// The `<map>` element.
@inlinable public var map: HTMLTag { HTML.map }
/// The `<mark>` element.
@inlinable public var mark: HTMLTag { HTML.mark }
/// The `<math>` element.
@inlinable public var math: HTMLTag { HTML.math }
/// The `<menu>` element.
@inlinable public var menu: HTMLTag { HTML.menu }
/// The `<meta>` element.
@inlinable public var meta: HTMLVoidTag { HTML.meta }
/// The `<meter>` element.
@inlinable public var meter: HTMLTag { HTML.meter }
/// The `<nav>` element.
@inlinable public var nav: HTMLTag { HTML.nav }
/// The `<object>` element.
@inlinable public var object: HTMLTag { HTML.object }
/// The `<ol>` element.
@inlinable public var ol: HTMLTag { HTML.ol }
/// The `<optgroup>` element.
@inlinable public var optgroup: HTMLTag { HTML.optgroup }
/// The `<option>` element.
@inlinable public var option: HTMLTag { HTML.option }
/// The `<output>` element.
@inlinable public var output: HTMLTag { HTML.output }
/// The `<p>` element.
@inlinable public var p: HTMLTag { HTML.p }
/// The `<picture>` element.
@inlinable public var picture: HTMLTag { HTML.picture }
/// The `<pre>` element.
@inlinable public var pre: HTMLTag { HTML.pre }
/// The `<progress>` element.
@inlinable public var progress: HTMLTag { HTML.progress }
/// The `<q>` element.
@inlinable public var q: HTMLTag { HTML.q }
/// The `<rp>` element.
@inlinable public var rp: HTMLTag { HTML.rp }
/// The `<rt>` element.
@inlinable public var rt: HTMLTag { HTML.rt }
/// The `<ruby>` element.
@inlinable public var ruby: HTMLTag { HTML.ruby }
/// The `<s>` element.
@inlinable public var s: HTMLTag { HTML.s }
/// The `<samp>` element.
@inlinable public var samp: HTMLTag { HTML.samp }
/// The `<script>` element.
@inlinable public var script: HTMLTag { HTML.script }
/// The `<search>` element.
@inlinable public var search: HTMLTag { HTML.search }
/// The `<section>` element.
@inlinable public var section: HTMLTag { HTML.section }
/// The `<select>` element.
@inlinable public var select: HTMLTag { HTML.select }
/// The `<selectedcontent>` element.
@inlinable public var selectedcontent: HTMLTag { HTML.selectedcontent }
/// The `<slot>` element.
@inlinable public var slot: HTMLTag { HTML.slot }
/// The `<small>` element.
@inlinable public var small: HTMLTag { HTML.small }
/// The `<source>` element.
@inlinable public var source: HTMLVoidTag { HTML.source }
/// The `<span>` element.
@inlinable public var span: HTMLTag { HTML.span }
/// The `<strong>` element.
@inlinable public var strong: HTMLTag { HTML.strong }
/// The `<style>` element.
@inlinable public var style: HTMLTag { HTML.style }
/// The `<sub>` element.
@inlinable public var sub: HTMLTag { HTML.sub }
/// The `<summary>` element.
@inlinable public var summary: HTMLTag { HTML.summary }
/// The `<sup>` element.
@inlinable public var sup: HTMLTag { HTML.sup }
/// The `<svg>` element.
@inlinable public var svg: HTMLTag { HTML.svg }
/// The `<table>` element.
@inlinable public var table: HTMLTag { HTML.table }
/// The `<tbody>` element.
@inlinable public var tbody: HTMLTag { HTML.tbody }
/// The `<td>` element.
@inlinable public var td: HTMLTag { HTML.td }
/// The `<template>` element.
@inlinable public var template: HTMLTag { HTML.template }
/// The `<textarea>` element.
@inlinable public var textarea: HTMLTag { HTML.textarea }
/// The `<tfoot>` element.
@inlinable public var tfoot: HTMLTag { HTML.tfoot }
/// The `<th>` element.
@inlinable public var th: HTMLTag { HTML.th }
/// The `<thead>` element.
@inlinable public var thead: HTMLTag { HTML.thead }
/// The `<time>` element.
@inlinable public var time: HTMLTag { HTML.time }
/// The `<title>` element.
@inlinable public var title: HTMLTag { HTML.title }
/// The `<tr>` element.
@inlinable public var tr: HTMLTag { HTML.tr }
/// The `<track>` element.
@inlinable public var track: HTMLVoidTag { HTML.track }
/// The `<u>` element.
@inlinable public var u: HTMLTag { HTML.u }
/// The `<ul>` element.
@inlinable public var ul: HTMLTag { HTML.ul }
/// The `<var>` element.
@inlinable public var `var`: HTMLTag { HTML.`var` }
/// The `<video>` element.
@inlinable public var video: HTMLTag { HTML.video }
/// The `<wbr>` element.
@inlinable public var wbr: HTMLVoidTag { HTML.wbr }
