// Makes a stylesheet that a script imports load with that script. Left to itself, esbuild would
// put them all in one file, which the first page would have to fetch and wait for.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build as bundle } from "esbuild";

const ADOPT = JSON.stringify(fileURLToPath(new URL("src/ui/adoptStyles.ts", import.meta.url)));

export const stylesOnDemand = {
  name: "styles-on-demand",
  setup(build) {
    build.onResolve({ filter: /\.css$/ }, ({ path, kind, resolveDir, with: attributes }) => {
      if (kind !== "import-statement" || attributes.type) return;
      return { path: join(resolveDir, path), suffix: "?adopted" };
    });
    build.onLoad({ filter: /\.css$/ }, async ({ path, suffix }) => {
      if (!suffix) return;
      const { target } = build.initialOptions;
      const options = { entryPoints: [path], bundle: true, minify: true, target, write: false };
      const code = (await bundle(options)).outputFiles[0].text;
      const contents = `import { adoptStyles } from ${ADOPT}; adoptStyles(${JSON.stringify(code)});`;
      return { contents, loader: "js", resolveDir: dirname(path) };
    });
  },
};
