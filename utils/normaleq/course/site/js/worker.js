// @ts-check
// Loads Pyodide and the package from the site's own folder, and passes requests to Python.
// Every file is fetched here: Pyodide would wait for ever on one that fails, and a server may give
// a script the wrong type.

const LIBRARIES = "/home/pyodide/libraries";
let seconds = 10; // for one request; more on a device that imports slowly

/** @type {any} */
let pyodide;
/** @type {(request: string) => string} */
let replyTo;

/** @typedef {Record<string, Uint8Array<ArrayBuffer>>} Files by name */

const tell = (/** @type {object} */ message) => postMessage(message);

/**
 * @param {string} what
 * @param {Record<string, number>} sizes by name; 0 where it is not known
 * @param {(name: string) => string} addressOf
 * @returns {Promise<Files>}
 */
async function download(what, sizes, addressOf) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  const loading = `Loading ${what}${total ? `: up to ${Math.ceil(total / 1e6)} MB, once` : ""}.`;
  let [received, told] = [0, 0];
  tell({ loading });
  const files = Object.entries(sizes).map(async ([name, size]) => {
    const response = await fetch(addressOf(name));
    if (!response.ok) throw new Error(`${name} is missing from the site, so reload the page`);
    const counter = new TransformStream({
      transform(chunk, onward) {
        received += chunk.length;
        onward.enqueue(chunk);
        if (performance.now() - told < 250) return; // The page draws each report.
        told = performance.now();
        tell({ loading, fraction: total ? received / total : undefined });
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    if (size && bytes.byteLength !== size) throw new Error(`${name} did not come whole`);
    return [name, new Uint8Array(bytes)];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** @param {string} code */
function timedImport(code) {
  const began = performance.now();
  const result = pyodide.runPython(code);
  seconds = Math.max(seconds, Math.round((performance.now() - began) / 300));
  return result;
}

/** @param {Files} files */
async function start(files) {
  tell({ starting: "Starting Python." });
  const file = (/** @type {string} */ prefix) =>
    files[Object.keys(files).find((name) => name.startsWith(prefix)) ?? ""];
  const address = (/** @type {string} */ prefix, type = "text/javascript") =>
    URL.createObjectURL(new Blob([file(prefix)], { type }));
  const { loadPyodide } = await import(address("pyodide.mjs"));
  const [online, wasm] = [fetch, address("pyodide.asm.wasm", "application/wasm")];
  self.fetch = (wanted) => online(String(wanted).endsWith(".wasm") ? wasm : wanted);
  pyodide = await loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: (await import(address("pyodide.asm.mjs"))).default,
    lockFileContents: new TextDecoder().decode(file("pyodide-lock")),
    stdLibURL: address("python_stdlib", "application/zip"),
  });
  self.fetch = online;
  for (const name of ["numpy", "normaleq"]) {
    pyodide.unpackArchive(file(name), "zip", { extractDir: LIBRARIES });
  }
  replyTo = timedImport(`
    import sys
    sys.path.append("${LIBRARIES}")
    from normaleq.in_page.requests import reply_to, set_up
    set_up()
    reply_to`);
}

function write(/** @type {string} */ folder, /** @type {Files} */ files) {
  return Object.entries(files).map(([name, bytes]) => {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
    return path;
  });
}

/** These are plain Python, which is imported from its archive. */
function addAlgebra(/** @type {Files} */ archives) {
  tell({ starting: "Starting SymPy." });
  const paths = JSON.stringify(write(LIBRARIES, archives));
  timedImport(`sys.path[-1:-1] = ${paths}; import normaleq.derivation`);
}

/** @param {string} request */
function run(request) {
  tell({ seconds });
  try {
    return { reply: JSON.parse(replyTo(request)) };
  } catch {
    return { crash: true };
  }
}

self.onmessage = async ({ data: { site, archives, companions, edition, request } }) => {
  const inPython = (/** @type {string} */ name) => `${site}python/${name}`;
  const inNotebooks = (/** @type {string} */ name) =>
    `${site}notebooks/${name.split("/").map(encodeURIComponent).join("/")}?${edition}`;
  try {
    if (!replyTo) {
      await start(await download("Python", archives.first, inPython));
      // A lecturer's data and checkers go where the notebook's code expects them.
      const sizes = Object.fromEntries(companions.map((/** @type {string} */ name) => [name, 0]));
      write(pyodide.FS.cwd(), await download("the lesson's files", sizes, inNotebooks));
    }
    const outcome = run(request);
    if (!outcome.reply?.wantsSymPy) return tell(outcome);
    const readers = JSON.parse(request).action === "review" ? archives.review : {};
    addAlgebra(await download("SymPy", { ...archives.algebra, ...readers }, inPython));
    tell(run(request));
  } catch (error) {
    const words = error instanceof Error ? error.message : String(error);
    tell({ failure: words.trim().split("\n").at(-1)?.slice(0, 200) || "no reason was given" });
  }
};
