// Lists each Web API and CSS feature in ClientJS that an oldest supported browser may lack.
// JavaScript itself needs no check: tsc allows only ES2022, and esbuild lowers the syntax.

import ts from "typescript";

const OLDEST = { chrome: 114, firefox: 128, safari: 17 };

/** Debian's copy of MDN's data ends in 2022. It lacks these, or has them only
 * in some browsers. Today's data has them in all of the oldest ones. */
const NEWER = new Set([
  ...[
    ":has",
    ":popover-open",
    "@container",
    "container",
    "color-mix(",
    "contain-intrinsic-size",
    "container-type",
    "fill",
    "shape-rendering",
    "stop-color",
    "stroke",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-width",
    "vector-effect",
  ],
  ...["adoptedStyleSheets", "ariaLabel", "inert", "NodeFilter", "onload", "replaceSync", "role"],
  ...["ariaChecked", "ariaExpanded", "ariaLevel", "ariaMultiSelectable", "ariaSelected"],
  ...["popover", "showPopover", "togglePopover"],
]);

/** What some of the oldest browsers lack, and what happens in those. */
const OPTIONAL: Record<string, string> = {
  ":dir": "A menu's arrow stays on the right in right-to-left text.",
  "field-sizing": "A text editor keeps its height.",
  "forced-color-adjust": "Safari has no forced colours.",
  "light-dark(": "scripts/bundle writes fallbacks.",
  "overflow-anchor": "Safari does not anchor scrolling, so there is nothing to turn off.",
  rx: "The attribute counts.",
  ry: "The attribute counts.",
  "scrollbar-width": "The scroll bar shows.",
};

interface Support {
  version_added: string | boolean | null;
  version_removed?: string;
  flags?: unknown;
  prefix?: string;
  alternative_name?: string;
}
type Feature = { [name: string]: Feature | undefined } & {
  __compat?: { support: Record<string, Support | Support[]> };
};

const data: Feature = JSON.parse(ts.sys.readFile(ts.sys.args[0] ?? "") ?? "");
const find = (path: string): Feature | undefined =>
  path.split(".").reduce<Feature | undefined>((feature, name) => feature?.[name], data);

function isEverywhere(feature: Feature | undefined): boolean {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [feature?.__compat?.support[browser] ?? []].flat().some((support) => {
      if (support.flags || support.prefix || support.alternative_name) return false;
      const added = Number.parseFloat(`${support.version_added}`.replace("≤", ""));
      return !support.version_removed && (support.version_added === true || added <= oldest);
    }),
  );
}

/** Each use, by its name, with the places in MDN's data where it may be described. */
const uses = new Map<string, string[]>();

function collectAPIs(): void {
  const files = ts.sys.readDirectory("ClientJS", [".ts"]);
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ES2022,
    types: [],
    strict: true,
  });
  const checker = program.getTypeChecker();

  function lineage(type: ts.Type): string[] {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const declared = type.symbol ? checker.getDeclaredTypeOfSymbol(type.symbol) : type;
    return [type.symbol?.name ?? "", ...(declared.getBaseTypes() ?? []).flatMap(lineage)];
  }

  function visit(node: ts.Node): void {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node)) return;
    const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration?.getSourceFile().fileName.includes("lib.dom")) return;
    if (ts.isIndexSignatureDeclaration(declaration)) return;
    const name = node.text;
    const access = node.parent;
    if (!ts.isPropertyAccessExpression(access) || access.name !== node) {
      if (!ts.isPropertySignature(declaration))
        uses.set(name, [`api.${name}`, `api.Window.${name}`, `api.EventTarget.${name}`]);
      return;
    }
    const type = checker.getApparentType(
      checker.getTypeAtLocation(access.expression).getNonNullableType(),
    );
    const owners = [access.expression.getText(), ...lineage(type)]
      .map((owner) => owner.replace(/^(Parent|Child)Node$/, "Element"))
      .filter((owner) => find(`api.${owner}`));
    const member = name.replace(/^on([a-z]+)$/, "$1_event");
    // A dictionary of options has no entry, and a constant belongs to its interface.
    if (!owners.length || name === name.toUpperCase() || name === "prototype") return;
    if (owners[0] === "CSSStyleDeclaration" && !find(`api.CSSStyleDeclaration.${name}`)) return;
    uses.set(`${owners[0]}.${name}`, [
      ...owners.map((owner) => `api.${owner}.${member}`),
      `api.${name}`,
    ]);
  }

  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file);
}

/** Returns the paths of all features below `path` that have this name. */
function search(path: string, name: string): string[] {
  return Object.keys(find(path) ?? {})
    .filter((key) => key !== "__compat")
    .flatMap((key) => (key === name ? [`${path}.${key}`] : search(`${path}.${key}`, name)));
}

function collectStyles(): void {
  const read = (folder: string, ending: string): string =>
    ts.sys
      .readDirectory(folder, [ending], ["**/StylesheetText.swift"])
      .map((file) => ts.sys.readFile(file))
      .join("\n");
  const css = read("ClientJS", ".css").replace(/\/\*[\s\S]*?\*\/|"[^"]*"/g, "");
  const note = (text: string, pattern: RegExp, paths: (name: string) => string[]): void => {
    for (const [whole, name = whole] of text.matchAll(pattern))
      uses.set(whole.replace(/^[\s;{]+|\.style\("/, ""), paths(name));
  };
  const property = (name: string): string[] => [
    `css.properties.${name}`,
    ...search(`css.properties.${name}`, "flex_context"),
    `svg.attributes.presentation.${name}`,
  ];
  note(css, /[;{]\s*([a-z][a-z-]*)(?=:\s)/g, property);
  note(read("Sources", ".swift"), /\.style\("([a-z][a-z-]*)(?=",)/g, property);
  note(css, /::?([a-z][a-z-]*)/g, (name) => [`css.selectors.${name}`]);
  note(css, /@([a-z-]+)/g, (name) => [`css.at-rules.${name}`]);
  note(css, /(?<![:\w-])([a-z][a-z-]*)\(/g, (name) => [
    ...search("css.types", name),
    ...search("css.properties", name),
  ]);
}

collectAPIs();
collectStyles();
const doubtful = [...uses]
  .filter(([, paths]) => !paths.some((path) => isEverywhere(find(path))))
  .map(([name]) => name.replace(/.*\./, ""));
const unexplained = doubtful.filter((name) => !NEWER.has(name) && !(name in OPTIONAL));
const unused = [...NEWER, ...Object.keys(OPTIONAL)].filter((name) => !doubtful.includes(name));
for (const name of unexplained.sort())
  console.log(`${name} may be missing. Look it up, and list it in scripts/browser-support.ts.`);
for (const name of unused) console.log(`${name} need not be listed in scripts/browser-support.ts.`);
console.log(`${uses.size} features, of which ${Object.keys(OPTIONAL).length} are optional.`);
ts.sys.exit(unexplained.length + unused.length ? 1 : 0);
