// bundle.mjs PACKAGES OUT_DIR: the part of `bundle` that runs esbuild. PACKAGES is the folder that
// has the node_modules.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const page = dirname(fileURLToPath(import.meta.url));
const [packages, out] = process.argv.slice(2).map((path) => resolve(path));
const esbuild = createRequire(join(packages, "package.json"))("esbuild");

/** Takes each package from the cache, and never from a node_modules above the checkout. */
const pinnedPackages = {
  name: "pinned packages",
  setup(build) {
    build.onResolve({ filter: /^[@a-z]/ }, ({ path, kind, resolveDir }) =>
      kind === "import-statement" && !resolveDir.includes("node_modules") && resolveDir !== packages
        ? build.resolve(path, { kind, resolveDir: packages })
        : undefined,
    );
  },
};

/** The name, version and licence of the package in that folder. */
function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  return `==== ${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

mkdirSync(out, { recursive: true });
const { metafile } = await esbuild
  .build({
    absWorkingDir: packages,
    entryPoints: [join(page, "app.js"), join(page, "app.css")],
    outdir: out,
    bundle: true,
    minify: true,
    metafile: true,
    plugins: [pinnedPackages],
  })
  .catch(() => process.exit(2)); // esbuild has printed the errors.

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licences = [...new Set(bundled)].sort().map((folder) => licenceOf(join(packages, folder)));
writeFileSync(join(out, "licences.txt"), licences.join("\n"));
writeFileSync(join(out, "index.html"), readFileSync(join(page, "index.html")));
