// Starts Pyodide with Solar installed, on the page or in a worker.

import { DownloadError, download, downloadNow } from "./downloads.js";
import manifest from "./manifest.js";

const SITE_PACKAGES = "/lib/python3.14/site-packages";
/** The later packs that are yet to be unpacked, with their bytes once those have arrived. */
const packed = new Map(manifest.later.map((pack) => [pack, /** @type {Uint8Array | null} */ (null)]));

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function gunzip(bytes) {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Uint8Array<ArrayBuffer>} source */
async function importModule(source) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {any} FS Emscripten's file system @param {Uint8Array} pack as write_pack.py lays it out */
function writeFiles(FS, pack) {
  const folders = new Set();
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${SITE_PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** @param {any} python @param {Uint8Array} bytes */
function unpack(python, bytes) {
  const compressed = python.toPy(bytes);
  const pack = python.pyimport("compression.zstd").decompress(compressed);
  writeFiles(python.FS, pack.toJs());
  compressed.destroy();
  pack.destroy();
}

/**
 * Unpacks the later pack that holds a module or a file, if one does. Returns why it cannot, or "".
 * @param {any} python @param {string} path @param {boolean} wait for it to be downloaded
 */
function provide(python, path, wait) {
  const name = `${path.replace(`${SITE_PACKAGES}/`, "")}/`;
  for (const [pack, bytes] of packed) {
    if (!pack.holds.some((held) => name.startsWith(`${held}/`))) continue;
    if (!bytes && !wait) return new DownloadError().message;
    try {
      unpack(python, bytes ?? downloadNow(pack));
    } catch (error) {
      if (error instanceof DownloadError) return error.message;
      throw error;
    }
    packed.delete(pack);
  }
  return "";
}

/**
 * Pyodide takes its WebAssembly only from an address, and would wait for ever if that did not start.
 * Done apart from its options, which it keeps, so that the bytes can be freed.
 * @param {Uint8Array<ArrayBuffer>} wasm @returns {Promise<never>} rejects if it does not start
 */
function supplyWasm(wasm) {
  return new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const starting = WebAssembly.instantiate(wasm, imports);
      starting.catch(reject);
      return starting;
    };
  });
}

/** @param {Uint8Array<ArrayBuffer>[]} runtime */
async function loadPyodide([api, script, wasm, library]) {
  const [pyodide, emscripten] = await Promise.all([importModule(api), importModule(script)]);
  const options = {
    indexURL: "data:,", // so all that it fetches for itself is empty
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    createPyodideModule: emscripten.default,
    env: {
      PYTHONPATH: SITE_PACKAGES,
      MPLCONFIGDIR: `${SITE_PACKAGES}/matplotlib/mpl-data/fonts`, // which has the list of fonts
      OPENPYXL_LXML: "False", // so that users' workbooks are parsed by Python's expat, not an old libxml2
    },
    fsInit: async (/** @type {any} */ FS) => writeFiles(FS, library),
  };
  return Promise.race([supplyWasm(wasm), pyodide.loadPyodide(options)]);
}

export async function downloadLater() {
  for (const [pack, had] of packed) {
    const bytes = had ?? (await download(pack));
    if (packed.has(pack)) packed.set(pack, bytes); // unless it was wanted meanwhile
  }
}

/**
 * Rejects with a DownloadError if its files cannot be had.
 * @param {"page" | "worker"} place a worker has all of its packs before it starts
 * @param {(done: number, total: number) => void} [progress] in bytes
 * @returns {Promise<any>}
 */
export async function startPython(place, progress) {
  const files = [...manifest.runtime, ...manifest.first];
  const done = files.map(() => 0);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const downloads = files.map((file, index) =>
    download(file, (bytes) => {
      done[index] = bytes;
      progress?.(
        done.reduce((sum, part) => sum + part),
        total,
      );
    }),
  );
  const [python, first] = await Promise.all([
    Promise.all(downloads.splice(0, manifest.runtime.length).map((file) => file.then(gunzip))).then(
      loadPyodide,
    ),
    Promise.all(downloads),
    place === "worker" && downloadLater(),
  ]);
  for (const bytes of first) unpack(python, bytes);
  python.pyimport("sys").path_importer_cache.clear();
  python.pyimport("solar.web.downloads").install(provide.bind(null, python));
  return python;
}
