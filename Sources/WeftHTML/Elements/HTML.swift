/// Every standard HTML tag, for where a member hides the bare name: `HTML.label { … }`.
public enum HTML {
  /// The `<a>` element.
  @inlinable public static var a: HTMLTag { HTMLTag("a") }
  /// The `<abbr>` element.
  @inlinable public static var abbr: HTMLTag { HTMLTag("abbr") }
  /// The `<address>` element.
  @inlinable public static var address: HTMLTag { HTMLTag("address") }
  /// The `<area>` element.
  @inlinable public static var area: HTMLVoidTag { HTMLVoidTag("area") }
  /// The `<article>` element.
  @inlinable public static var article: HTMLTag { HTMLTag("article") }
  /// The `<aside>` element.
  @inlinable public static var aside: HTMLTag { HTMLTag("aside") }
  /// The `<audio>` element.
  @inlinable public static var audio: HTMLTag { HTMLTag("audio") }
  /// The `<b>` element.
  @inlinable public static var b: HTMLTag { HTMLTag("b") }
  /// The `<base>` element.
  @inlinable public static var base: HTMLVoidTag { HTMLVoidTag("base") }
  /// The `<bdi>` element.
  @inlinable public static var bdi: HTMLTag { HTMLTag("bdi") }
  /// The `<bdo>` element.
  @inlinable public static var bdo: HTMLTag { HTMLTag("bdo") }
  /// The `<blockquote>` element.
  @inlinable public static var blockquote: HTMLTag { HTMLTag("blockquote") }
  /// The `<body>` element.
  @inlinable public static var body: HTMLTag { HTMLTag("body") }
  /// The `<br>` element.
  @inlinable public static var br: HTMLVoidTag { HTMLVoidTag("br") }
  /// The `<button>` element.
  @inlinable public static var button: HTMLTag { HTMLTag("button") }
  /// The `<canvas>` element.
  @inlinable public static var canvas: HTMLTag { HTMLTag("canvas") }
  /// The `<caption>` element.
  @inlinable public static var caption: HTMLTag { HTMLTag("caption") }
  /// The `<cite>` element.
  @inlinable public static var cite: HTMLTag { HTMLTag("cite") }
  /// The `<code>` element.
  @inlinable public static var code: HTMLTag { HTMLTag("code") }
  /// The `<col>` element.
  @inlinable public static var col: HTMLVoidTag { HTMLVoidTag("col") }
  /// The `<colgroup>` element.
  @inlinable public static var colgroup: HTMLTag { HTMLTag("colgroup") }
  /// The `<data>` element.
  @inlinable public static var data: HTMLTag { HTMLTag("data") }
  /// The `<datalist>` element.
  @inlinable public static var datalist: HTMLTag { HTMLTag("datalist") }
  /// The `<dd>` element.
  @inlinable public static var dd: HTMLTag { HTMLTag("dd") }
  /// The `<del>` element.
  @inlinable public static var del: HTMLTag { HTMLTag("del") }
  /// The `<details>` element.
  @inlinable public static var details: HTMLTag { HTMLTag("details") }
  /// The `<dfn>` element.
  @inlinable public static var dfn: HTMLTag { HTMLTag("dfn") }
  /// The `<dialog>` element.
  @inlinable public static var dialog: HTMLTag { HTMLTag("dialog") }
  /// The `<div>` element.
  @inlinable public static var div: HTMLTag { HTMLTag("div") }
  /// The `<dl>` element.
  @inlinable public static var dl: HTMLTag { HTMLTag("dl") }
  /// The `<dt>` element.
  @inlinable public static var dt: HTMLTag { HTMLTag("dt") }
  /// The `<em>` element.
  @inlinable public static var em: HTMLTag { HTMLTag("em") }
  /// The `<embed>` element.
  @inlinable public static var embed: HTMLVoidTag { HTMLVoidTag("embed") }
  /// The `<fieldset>` element.
  @inlinable public static var fieldset: HTMLTag { HTMLTag("fieldset") }
  /// The `<figcaption>` element.
  @inlinable public static var figcaption: HTMLTag { HTMLTag("figcaption") }
  /// The `<figure>` element.
  @inlinable public static var figure: HTMLTag { HTMLTag("figure") }
  /// The `<footer>` element.
  @inlinable public static var footer: HTMLTag { HTMLTag("footer") }
  /// The `<form>` element.
  @inlinable public static var form: HTMLTag { HTMLTag("form") }
  /// The `<h1>` element.
  @inlinable public static var h1: HTMLTag { HTMLTag("h1") }
  /// The `<h2>` element.
  @inlinable public static var h2: HTMLTag { HTMLTag("h2") }
  /// The `<h3>` element.
  @inlinable public static var h3: HTMLTag { HTMLTag("h3") }
  /// The `<h4>` element.
  @inlinable public static var h4: HTMLTag { HTMLTag("h4") }
  /// The `<h5>` element.
  @inlinable public static var h5: HTMLTag { HTMLTag("h5") }
  /// The `<h6>` element.
  @inlinable public static var h6: HTMLTag { HTMLTag("h6") }
  /// The `<head>` element.
  @inlinable public static var head: HTMLTag { HTMLTag("head") }
  /// The `<header>` element.
  @inlinable public static var header: HTMLTag { HTMLTag("header") }
  /// The `<hgroup>` element.
  @inlinable public static var hgroup: HTMLTag { HTMLTag("hgroup") }
  /// The `<hr>` element.
  @inlinable public static var hr: HTMLVoidTag { HTMLVoidTag("hr") }
  /// The `<html>` element.
  @inlinable public static var html: HTMLTag { HTMLTag("html") }
  /// The `<i>` element.
  @inlinable public static var i: HTMLTag { HTMLTag("i") }
  /// The `<iframe>` element.
  @inlinable public static var iframe: HTMLTag { HTMLTag("iframe") }
  /// The `<img>` element.
  @inlinable public static var img: HTMLVoidTag { HTMLVoidTag("img") }
  /// The `<input>` element.
  @inlinable public static var input: HTMLVoidTag { HTMLVoidTag("input") }
  /// The `<ins>` element.
  @inlinable public static var ins: HTMLTag { HTMLTag("ins") }
  /// The `<kbd>` element.
  @inlinable public static var kbd: HTMLTag { HTMLTag("kbd") }
  /// The `<label>` element.
  @inlinable public static var label: HTMLTag { HTMLTag("label") }
  /// The `<legend>` element.
  @inlinable public static var legend: HTMLTag { HTMLTag("legend") }
  /// The `<li>` element.
  @inlinable public static var li: HTMLTag { HTMLTag("li") }
  /// The `<link>` element.
  @inlinable public static var link: HTMLVoidTag { HTMLVoidTag("link") }
  /// The `<main>` element.
  @inlinable public static var main: HTMLTag { HTMLTag("main") }
  /// The `<map>` element.
  @inlinable public static var map: HTMLTag { HTMLTag("map") }
  /// The `<mark>` element.
  @inlinable public static var mark: HTMLTag { HTMLTag("mark") }
  /// The `<math>` element.
  @inlinable public static var math: HTMLTag { HTMLTag("math") }
  /// The `<menu>` element.
  @inlinable public static var menu: HTMLTag { HTMLTag("menu") }
  /// The `<meta>` element.
  @inlinable public static var meta: HTMLVoidTag { HTMLVoidTag("meta") }
  /// The `<meter>` element.
  @inlinable public static var meter: HTMLTag { HTMLTag("meter") }
  /// The `<nav>` element.
  @inlinable public static var nav: HTMLTag { HTMLTag("nav") }
  /// The `<object>` element.
  @inlinable public static var object: HTMLTag { HTMLTag("object") }
  /// The `<ol>` element.
  @inlinable public static var ol: HTMLTag { HTMLTag("ol") }
  /// The `<optgroup>` element.
  @inlinable public static var optgroup: HTMLTag { HTMLTag("optgroup") }
  /// The `<option>` element.
  @inlinable public static var option: HTMLTag { HTMLTag("option") }
  /// The `<output>` element.
  @inlinable public static var output: HTMLTag { HTMLTag("output") }
  /// The `<p>` element.
  @inlinable public static var p: HTMLTag { HTMLTag("p") }
  /// The `<picture>` element.
  @inlinable public static var picture: HTMLTag { HTMLTag("picture") }
  /// The `<pre>` element.
  @inlinable public static var pre: HTMLTag { HTMLTag("pre") }
  /// The `<progress>` element.
  @inlinable public static var progress: HTMLTag { HTMLTag("progress") }
  /// The `<q>` element.
  @inlinable public static var q: HTMLTag { HTMLTag("q") }
  /// The `<rp>` element.
  @inlinable public static var rp: HTMLTag { HTMLTag("rp") }
  /// The `<rt>` element.
  @inlinable public static var rt: HTMLTag { HTMLTag("rt") }
  /// The `<ruby>` element.
  @inlinable public static var ruby: HTMLTag { HTMLTag("ruby") }
  /// The `<s>` element.
  @inlinable public static var s: HTMLTag { HTMLTag("s") }
  /// The `<samp>` element.
  @inlinable public static var samp: HTMLTag { HTMLTag("samp") }
  /// The `<script>` element.
  @inlinable public static var script: HTMLTag { HTMLTag("script") }
  /// The `<search>` element.
  @inlinable public static var search: HTMLTag { HTMLTag("search") }
  /// The `<section>` element.
  @inlinable public static var section: HTMLTag { HTMLTag("section") }
  /// The `<select>` element.
  @inlinable public static var select: HTMLTag { HTMLTag("select") }
  /// The `<selectedcontent>` element.
  @inlinable public static var selectedcontent: HTMLTag { HTMLTag("selectedcontent") }
  /// The `<slot>` element.
  @inlinable public static var slot: HTMLTag { HTMLTag("slot") }
  /// The `<small>` element.
  @inlinable public static var small: HTMLTag { HTMLTag("small") }
  /// The `<source>` element.
  @inlinable public static var source: HTMLVoidTag { HTMLVoidTag("source") }
  /// The `<span>` element.
  @inlinable public static var span: HTMLTag { HTMLTag("span") }
  /// The `<strong>` element.
  @inlinable public static var strong: HTMLTag { HTMLTag("strong") }
  /// The `<style>` element.
  @inlinable public static var style: HTMLTag { HTMLTag("style") }
  /// The `<sub>` element.
  @inlinable public static var sub: HTMLTag { HTMLTag("sub") }
  /// The `<summary>` element.
  @inlinable public static var summary: HTMLTag { HTMLTag("summary") }
  /// The `<sup>` element.
  @inlinable public static var sup: HTMLTag { HTMLTag("sup") }
  /// The `<svg>` element.
  @inlinable public static var svg: HTMLTag { HTMLTag("svg") }
  /// The `<table>` element.
  @inlinable public static var table: HTMLTag { HTMLTag("table") }
  /// The `<tbody>` element.
  @inlinable public static var tbody: HTMLTag { HTMLTag("tbody") }
  /// The `<td>` element.
  @inlinable public static var td: HTMLTag { HTMLTag("td") }
  /// The `<template>` element.
  @inlinable public static var template: HTMLTag { HTMLTag("template") }
  /// The `<textarea>` element.
  @inlinable public static var textarea: HTMLTag { HTMLTag("textarea") }
  /// The `<tfoot>` element.
  @inlinable public static var tfoot: HTMLTag { HTMLTag("tfoot") }
  /// The `<th>` element.
  @inlinable public static var th: HTMLTag { HTMLTag("th") }
  /// The `<thead>` element.
  @inlinable public static var thead: HTMLTag { HTMLTag("thead") }
  /// The `<time>` element.
  @inlinable public static var time: HTMLTag { HTMLTag("time") }
  /// The `<title>` element.
  @inlinable public static var title: HTMLTag { HTMLTag("title") }
  /// The `<tr>` element.
  @inlinable public static var tr: HTMLTag { HTMLTag("tr") }
  /// The `<track>` element.
  @inlinable public static var track: HTMLVoidTag { HTMLVoidTag("track") }
  /// The `<u>` element.
  @inlinable public static var u: HTMLTag { HTMLTag("u") }
  /// The `<ul>` element.
  @inlinable public static var ul: HTMLTag { HTMLTag("ul") }
  /// The `<var>` element.
  @inlinable public static var `var`: HTMLTag { HTMLTag("var") }
  /// The `<video>` element.
  @inlinable public static var video: HTMLTag { HTMLTag("video") }
  /// The `<wbr>` element.
  @inlinable public static var wbr: HTMLVoidTag { HTMLVoidTag("wbr") }
}
