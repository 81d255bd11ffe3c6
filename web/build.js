// Bundles the client into the Python package. A running server never sees half a build: each file
// is renamed into place, the page comes last, and assets linger for pages that still use them.
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { fewChunks } from "./chunks.js";
import { emblems } from "./emblems.js";
import { stylesOnDemand } from "./styles.js";

const LINGER_MS = 10 * 60 * 1000;
const web = fileURLToPath(new URL(".", import.meta.url));
const site = join(web, "../src/tableside/server/static");
const assets = join(site, "assets");

async function put(path, contents) {
  const partial = `${path}.${process.pid}`;
  await writeFile(partial, contents);
  await rename(partial, path);
}

const { files: emblemFiles, ...emblemList } = await emblems();
const { outputFiles, metafile } = await build({
  absWorkingDir: web,
  entryPoints: ["src/main.tsx", "src/icon.svg"],
  outdir: assets,
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy" },
  define: { EMBLEMS: JSON.stringify(emblemList) },
  plugins: [stylesOnDemand, fewChunks],
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["chrome111", "firefox128", "safari16.4", "ios16.4"],
  minify: true,
  metafile: true,
  write: false,
});

const outputs = Object.entries(metafile.outputs);
const fileWith = (source) => outputs.find(([, { inputs }]) => source in inputs)[0];
const script = fileWith("src/main.tsx");
const app = metafile.outputs[script].imports.find(({ kind }) => kind === "dynamic-import").path;
const [icon] = outputs.find(([path]) => path.endsWith(".svg"));
const address = (path) => `assets/${basename(path)}`;
const preloads = [fileWith("src/App.tsx"), app].map(
  (path) => `<link rel="modulepreload" href="${address(path)}">`,
);
const page = (await readFile(join(web, "index.html"), "utf8"))
  .replace("src/icon.svg", address(icon))
  .replace("src/main.tsx", address(script))
  .replace("</head>", `${preloads.join("")}</head>`);

await mkdir(assets, { recursive: true });
await Promise.all(outputFiles.map(({ path, contents }) => put(path, contents)));
for (const [name, svg] of emblemFiles) await put(join(assets, name), svg);
await put(join(site, "index.html"), page);

for (const name of await readdir(assets)) {
  const path = join(assets, name);
  const written = await stat(path).catch(() => null);
  if (written && Date.now() - written.mtimeMs > LINGER_MS) await rm(path, { force: true });
}
