// Keeps the invite's code in one file, and the table's in another. esbuild makes a file of each set
// of modules that the same dynamic imports need, which would cut those two into dozens. So each
// dynamic import is made to need all that is sure to have been loaded before it.
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL("src", import.meta.url));
const [MAIN, APP] = [join(source, "main.tsx"), join(source, "App.tsx")];

export const fewChunks = {
  name: "few-chunks",
  setup(build) {
    build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir }) => {
      if (kind !== "dynamic-import") return;
      const found = await build.resolve(path, { kind: "import-statement", resolveDir });
      return { errors: found.errors, path: found.path, namespace: "part" };
    });
    build.onLoad({ filter: /./, namespace: "part" }, ({ path }) => {
      const [main, app, part] = [MAIN, APP, path].map((one) => JSON.stringify(one));
      return {
        contents: `import ${main}; import ${app}; export * from ${part};`,
        resolveDir: source,
      };
    });
  },
};
