// Python's own thread. The build copies this file to _static/python/, beside what it loads.
// A worker has no import map, so it imports no other module of the book.

/** @param {import("#book/course/python.js").Reply} reply */
const send = (reply) => postMessage(reply);

/** Its message is the name of a file that is missing or incomplete. */
class BadFile extends Error {}

/** Every file that downloads.json lists, by name, with progress reported on the way. */
async function download() {
  /** @type {Record<string, { size: number, digest: string }>} */
  const listed = await (await fetch("downloads.json", { cache: "no-cache" })).json();
  const total = Object.values(listed).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const files = Object.entries(listed).map(async ([name, { size, digest }]) => {
    const response = await fetch(`${name}?v=${digest}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        send({ type: "loading", loaded, total });
        stream.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    // Given a bad file, Pyodide would wait for ever.
    if (bytes.byteLength !== size) throw new BadFile(name);
    return /** @type {const} */ ([name, bytes]);
  });
  return Object.fromEntries(await Promise.all(files));
}

/** @param {string | null} address */
async function fetchTranslations(address) {
  if (!address) return {};
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new BadFile(address.replace(/.*\//, ""));
  return response.json();
}

/** @param {string | null} translationsAddress */
async function startPython(translationsAddress) {
  const [files, translations] = await Promise.all([
    download(),
    fetchTranslations(translationsAddress),
  ]);
  send({ type: "starting" });
  // Pyodide fetches its own files and reports no progress, so it is handed the ones above.
  self.fetch = async (address) =>
    new Response(files[String(address).replace(/.*\//, "")], {
      headers: { "Content-Type": "application/wasm" },
    });
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
  const pyodide = await loadPyodide();
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.whl", "graders.zip"])
    pyodide.unpackArchive(files[name], "zip", { extractDir });
  // Loaded now, so that the time limit counts only the reader's code.
  pyodide.pyimport("numpy.random");
  return {
    checkSource: pyodide.pyimport("lib.exercises.running").check_source,
    translations: pyodide.toPy(translations),
  };
}

/** @type {ReturnType<typeof startPython> | undefined} */
let python;

self.onmessage = async (
  /** @type {MessageEvent<import("#book/course/python.js").Request>} */ { data },
) => {
  try {
    python ??= startPython(data.translations);
    const { checkSource, translations } = await python;
    send({ type: "running" });
    const print = (/** @type {string} */ text) => send({ type: "printed", text });
    const verdict = checkSource(data.name, data.functionName, data.code, print, translations);
    send({ type: "verdict", verdict: JSON.parse(verdict) });
  } catch (error) {
    const cause = String(/** @type {Error} */ (error).message).slice(0, 200);
    send({ type: "failed", cause, isFile: error instanceof BadFile });
  }
};

export {};
