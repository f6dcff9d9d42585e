import * as fc from "fast-check";
import { expect, test } from "vitest";
import { htmlToMarkdown } from "./markdown.ts";

const convert = (html) => htmlToMarkdown(html, "https://a.test/docs/page");

test.each([
  ["<title>T &amp; U</title><h2> A\n b </h2><p>c<br>d<p>e&nbsp;&#xD55C;", "# T & U\n\n## A b\n\nc\nd\n\ne 한"],
  ["<title>Same</title><h1>Same</h1><svg><title>icon</title></svg>", "# Same"],
  ["a<b> b </b>c <i></i><code>x`y</code> <code>a&lt;b</code>", "a **b** c `` x`y `` `a<b`"],
  [
    '<a href="../x_(1)">x</a> <a href="#top">top</a> <a href="javascript:go()">go</a>',
    "[x](https://a.test/x_%281%29) top go",
  ],
  ['<base href="//b.test/v2/"><img src=i.png alt=Plot><img src=spacer.gif>', "![Plot](https://b.test/v2/i.png)"],
  ['<img src="data:image/png;base64,AAAA" alt="Inline">', "Inline"],
  ["<ol start=9><li>a<ul><li>b<li>c</ul><li>d</ol>", "9. a\n   - b\n   - c\n10. d"],
  ["<ul><li hidden><p>x<li><p>a<li><p>b</ul>", "- a\n- b"],
  ["10<sup>6</sup> 2<sup>n+1</sup> log<sub>2</sub>8<sup></sup>", "10^{6} 2^{n+1} log_{2}8"],
  ['a<sup><a href="#note">[1]</a></sup>', "a^{[1]}"],
  ["<ol start=0><li>a<li value=7>b<li>c</ol>", "0. a\n7. b\n8. c"],
  ["<ul><li><input type=checkbox checked> a<li><input type=checkbox> b</ul>", "- [x] a\n- [ ] b"],
  [
    "<table><tr><th>A<th>B<th>C<tr><td rowspan=2>a<td>b<td rowspan=3>c<tr><td>d<tr><td>e<td>f<tr><td>g<td>h<td>i</table>",
    "| A | B | C |\n| --- | --- | --- |\n| a | b | c |\n|  | d |\n| e | f |\n| g | h | i |",
  ],
  ["<blockquote><p>a<p>b</blockquote>", "> a\n> \n> b"],
  [
    '<pre><code class="language-py">\r\nif a:\r\n    <span>b</span>("```")\n</code></pre>',
    '````py\nif a:\n    b("```")\n````',
  ],
  ["<pre><div>a</div><div>  b</div></pre>", "```\na\n  b\n```"],
  [
    "<table><caption>C</caption><thead><tr><th colspan=2>H<th>I<tbody><tr><td>a|b<td><td>c<br>d</table>",
    "C\n\n| H |  | I |\n| --- | --- | --- |\n| a\\|b |  | c d |",
  ],
  ["<table><tr><td>1<td><pre>a\n b</pre><tr><td>2<td>c</table>", "1\n\n```\na\n b\n```\n\n2\nc"],
  [
    `<script>if (a<b) x("</p>")</script><style>p{}</style><!-- x --><nav>x</nav><p hidden>x</p><template>x</template>
     <div style="color:red; DISPLAY:  none">x<b>x</b></div><span aria-hidden=true>x</span><dialog>x</dialog>seen`,
    "seen",
  ],
])("%s", (html, expected) => {
  expect(convert(html)).toBe(expected);
});

test.each(["<div>", "<ul><li>x", "<blockquote>x", "<table><tr><td>x<td>", "<b><a href=y>x", "<pre>`", "</i><u>"])(
  "%s repeated without end keeps its text and stays in proportion",
  (unit) => {
    const html = `${unit.repeat(20_000)} last`;
    const text = convert(html);
    expect(text).toContain("last");
    expect(text.length).toBeLessThan(html.length * 5);
  },
);

test("hidden text stays out however deep it is, and a long base cannot multiply a page", () => {
  expect(convert(`a<div hidden>${"<div>".repeat(999)}secret`)).toMatch(/^a \[The rest of the page [^\]]+\]$/);
  const links = `<base href="/${"b".repeat(1900)}/">${"<a href=x>y</a>".repeat(20_000)}`;
  expect(convert(links).length).toBeLessThan(2_200_000);
});

test("no visible word is lost, however the tags are tangled", async () => {
  const names = "p div ul ol li table tr td th thead caption b a code pre h1 blockquote br hr img".split(" ");
  const piece = fc.constantFrom(...names.flatMap((name) => [`<${name}>`, `</${name}>`]), "word", "word", "word");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
      const count = (text) => text.split("word").length;
      expect(count(convert(pieces.join(" ")))).toBe(count(pieces.join(" ")));
    }),
    { seed: 5, numRuns: 2000 },
  );
});
