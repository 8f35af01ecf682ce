// Bundles the shell's scripts, with the pages' own scripts and styles inside the shell.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [modules, yatzy, site, builtFile] = process.argv.slice(2);
const esbuild = createRequire(`${modules}/`)("esbuild");
const [pages, shell] = [`${yatzy}/web/static`, `${yatzy}/phone/scripts`];
const minified = (file) => esbuild.transformSync(readFileSync(file, "utf8"), { loader: "css", minify: true }).code;

// index.html loads the fonts once. With each page's styles, they would be loaded again.
const sheets = readdirSync(pages).filter((name) => name.endsWith(".css") && name !== "fonts.css");
const styles = Object.fromEntries(sheets.map((name) => [`/static/${name}`, minified(`${pages}/${name}`)]));
styles["shell.css"] = minified(`${shell}/shell.css`);
// What the shell imports as "built:words" and so on.
const built = { ...JSON.parse(readFileSync(builtFile, "utf8")), styles };

const bundle = (names, values) =>
  esbuild.build({
    entryPoints: names.map((name) => `${shell}/${name}.js`),
    outdir: site,
    bundle: true,
    nodePaths: [modules],
    minify: true,
    charset: "utf8",
    logLevel: "warning",
    plugins: [
      {
        name: "built",
        setup(build) {
          build.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
          build.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
            contents: JSON.stringify(values[path.slice("built:".length)]),
            loader: "json",
          }));
        },
      },
    ],
  });

await bundle(["shell", "app_worker", "job_worker", "service_worker"], built);
await bundle(["join"], { servers: built.servers, words: built.guest_words });
