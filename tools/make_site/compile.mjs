// Compiles a folder of packages with the Python that will run them: node compile.mjs PYODIDE FOLDER

import { pathToFileURL } from "node:url";

const [home, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const python = await loadPyodide({ indexURL: home });
python.mountNodeFS("/packages", root);
try {
  python.runPython(`
import pathlib, py_compile

for path in pathlib.Path("/packages").rglob("*.py"):
    undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, f"{path}c", doraise=True, invalidation_mode=undated)
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
