// Holds our scripts and styles to the browserslist in package.json, by MDN's compatibility data.
// It asks TypeScript what each name refers to: linters that go by names alone cannot see `node.ariaLabel`.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import * as acorn from "acorn";
import * as css from "css-tree";
import ts from "typescript";

const require = createRequire(import.meta.url);
const mdn = require("@mdn/browser-compat-data");
const ROOT = join(import.meta.dirname, "..");
const MDN_NAMES = { ios_saf: "safari_ios" };
const FLOOR = require("./package.json").browserslist.map((line) => line.split(" >= "));
const ALLOWED = [
  /^api\.FetchEvent\.resultingClientId$/, // Without it, the service worker tells every page.
  // Used only behind a check.
  /^api\.(Document|Element)\.\w*fullscreen/i,
  /^api\.Navigator\.share$/,
  /^api\.Touch/, // only in listeners for touches, which a Mac never sends
  // Harmless when ignored.
  /^css\.properties\.(accent-color|cursor|forced-color-adjust|overscroll-behavior|resize|scrollbar-width)\b/,
  /^css\.at-rules\.media\.forced-colors$/,
  /^css\.properties\.font-family\./, // the next in the list is used
  // Late only in flex boxes, so write flex-start and flex-end there. Grids have always had them.
  /^css\.properties\.(align|place)-\w+\.(start|end)$/,
];

const findings = new Set();
const report = (file, line, text) => findings.add(`${relative(ROOT, file)}:${line}: ${text}`);
const older = (a, b) => a.localeCompare(b, "en", { numeric: true }) < 0;

/** Partial support counts, as it mostly records a bug in some corner. A prefix counts only if it was written. */
function supports(statement, version, prefix) {
  const { version_added: added, version_removed: removed, flags, alternative_name: renamed } = statement;
  if (!added || flags || renamed || statement.prefix !== prefix) return false;
  return !older(version, added.replace("≤", "")) && !(removed && !statement.partial_implementation);
}

/** @param feature a path in MDN's data, which passes if there is no such path */
function check(file, line, feature, prefix) {
  const support = feature.split(".").reduce((data, key) => data?.[key], mdn)?.__compat?.support;
  if (!support || ALLOWED.some((pattern) => pattern.test(feature))) return;
  const lacking = FLOOR.filter(
    ([name, version]) => ![support[MDN_NAMES[name] ?? name]].flat().some((each) => supports(each, version, prefix)),
  );
  if (lacking.length) report(file, line, `${feature} is not in ${lacking.map((each) => each.join(" ")).join(", ")}`);
}

/** MDN files a member under the class that has it, where TypeScript may declare it in a mixin. */
function ownersOf(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => ownersOf(each, checker));
  const { symbol, target = type } = checker.getApparentType(type);
  if (checker.isArrayType(type) || checker.isTupleType(type)) return ["Array"];
  const bases = target.isClassOrInterface() ? checker.getBaseTypes(target) : [];
  return [symbol?.name, ...bases.flatMap((base) => ownersOf(base, checker))];
}

function featuresOfName(node, checker) {
  const { parent, text: name } = node;
  const destructured = ts.isObjectBindingPattern(parent.parent) && node === (parent.propertyName ?? parent.name);
  const holder = destructured
    ? parent.parent
    : ts.isPropertyAccessExpression(parent) && parent.name === node && parent.expression;
  const type = holder && checker.getTypeAtLocation(holder).getNonNullableType();
  const symbol = type ? checker.getApparentType(type).getProperty(name) : checker.getSymbolAtLocation(node);
  if (!symbol?.declarations?.some((each) => each.getSourceFile().hasNoDefaultLib)) return [];
  if (!type) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  const member = name.replace(/^on([a-z]+)$/, "$1_event");
  return [
    `api.${holder.getText()}.${name}_static`,
    `javascript.builtins.${holder.getText()}.${name}`,
    ...ownersOf(type, checker).flatMap((owner) => [`api.${owner}.${member}`, `javascript.builtins.${owner}.${name}`]),
  ];
}

/** Syntax newer than ES2022 fails to parse. These are the parts of ES2022 that came late to some browser. */
function featuresOfSyntax(node) {
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  const mayBePattern =
    ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
  return mayBePattern && /\(\?<[=!]/.test(node.text) ? ["javascript.regular_expressions.lookbehind_assertion"] : [];
}

function checkScripts(project) {
  const { config } = ts.readConfigFile(join(import.meta.dirname, project), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, import.meta.dirname);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  for (const file of fileNames.filter((name) => name.endsWith(".js"))) {
    const source = program.getSourceFile(file);
    try {
      // old-browser.js must run in the browsers that are too old for the rest.
      acorn.parse(
        source.text,
        file.endsWith("/js/old-browser.js") ? { ecmaVersion: 5 } : { ecmaVersion: 2022, sourceType: "module" },
      );
    } catch (error) {
      report(file, error.loc.line, `this syntax is too new: ${error.message}`);
    }
    source.forEachChild(function visit(node) {
      for (const feature of ts.isIdentifier(node) ? featuresOfName(node, checker) : featuresOfSyntax(node)) {
        check(file, source.getLineAndCharacterOfPosition(node.getStart()).line + 1, feature);
      }
      node.forEachChild(visit);
    });
  }
}

/** @param within the rule, at-rule and declaration around the node */
function featuresOfStyle(node, name, within) {
  const property = within.declaration?.property;
  switch (node.type) {
    case "Rule":
      return within.rule ? ["selectors.nesting"] : [];
    case "Atrule":
      return [within.rule ? "selectors.nesting" : `at-rules.${name}`];
    case "Raw": // what the parser cannot read inside a rule is a nested rule
      return within.rule && node.value.includes("{") ? ["selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${name}`];
    case "Feature":
      return [`at-rules.media.${name}`];
    case "FeatureRange":
      return ["at-rules.media.range_syntax"];
    case "Declaration":
      return [`properties.${name}`];
    case "Identifier":
      return [`properties.${property}.${name}`];
    case "Function":
      return ["", "color.", "image.", "gradient.", "easing-function."].map((group) => `types.${group}${name}`);
    case "Dimension":
      return [`types.length.${node.unit.startsWith("cq") ? "container_query_length_units" : node.unit}`];
    default:
      return [];
  }
}

function checkStyles(file) {
  const tree = css.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(tree, function (node) {
    const [, prefix, name] = /^(-[a-z]+-)?(.*)/.exec(node.property ?? node.name ?? "");
    // A prefixed property is written for the browsers that know it, and stands in there for its plain twin.
    const hasTwin = () => this.block?.children.some((each) => each.property === `-webkit-${name}`);
    if (node.type === "Declaration" && (prefix || hasTwin())) return;
    for (const feature of featuresOfStyle(node, name, this)) check(file, node.loc.start.line, `css.${feature}`, prefix);
  });
}

for (const project of ["tsconfig.json", "tsconfig.worker.json"]) checkScripts(project);
for (const name of readdirSync(join(ROOT, "static/css"), { recursive: true }))
  if (name.endsWith(".css")) checkStyles(join(ROOT, "static/css", name));
for (const finding of findings) console.error(finding);
process.exitCode = findings.size ? 1 : 0;
