// The engine: our Python package under Pyodide. reverse_wordle/web/browser.py is the other half.
import { withArchive } from "./archive.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import SIZES from "./sizes.js";

const MOST_PIXELS = 4e6; // the reader works on about half as many, and a phone's memory is short
const BACKDROP = "#151515"; // as in harvest/pictures/pillow.py
const [ANSWERS_KEPT_MS, ANSWERS_AWAITED_MS] = [3_600_000, 2_000];
const plainFetch = fetch.bind(self);
const answers = { dueAt: 0, coming: Promise.resolve(), text: "" };
/** @param {string} work @param {number} [fraction] */
const tell = (work, fraction, isDownload = false) => postMessage({ work, fraction: fraction ?? null, isDownload });

/** Pyodide fetches its own files, so the bytes are counted here. */
function countDownloads() {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let loaded = 0;
  /** @param {Uint8Array} chunk @param {TransformStreamDefaultController} stream */
  const count = (chunk, stream) => {
    tell("Loading the engine. You can paste meanwhile.", (loaded += chunk.length) / total, true);
    stream.enqueue(chunk);
  };
  /** @returns {Promise<never>} */
  const failed = () => (postMessage({ failure: "load" }), new Promise(() => {})); // Pyodide would only log it
  self.fetch = async (...asked) => {
    const response = await plainFetch(...asked).catch(failed);
    if (!response.ok) await failed();
    const whole = await new Response(response.body?.pipeThrough(new TransformStream({ transform: count }))).blob().catch(failed);
    return new Response(whole, { headers: response.headers });
  };
}

/** As compile.mjs packs them. @param {any} python @param {ArrayBuffer} packed */
function unpacked(python, packed) {
  python.FS.writeFile("/packed", new Uint8Array(packed), { canOwn: true });
  python.runPython("import shutil, compression.zstd\nwith compression.zstd.open('/packed') as packed, open('/whole', 'wb') as whole: shutil.copyfileobj(packed, whole)");
  /** @type {Uint8Array<ArrayBuffer>} */
  const bytes = python.FS.readFile("/whole");
  for (const path of ["/packed", "/whole"]) python.FS.unlink(path);
  let at = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([name, size]) => ({ path: `/lib/python3.14/site-packages/${name}`, bytes: bytes.subarray(at, (at += size)) }));
}

async function load() {
  countDownloads();
  const env = { REVERSE_WORDLE_HOME: "/home/player", PYTHONDONTWRITEBYTECODE: "1" };
  const packages = fetch("packages.bin").then((response) => response.arrayBuffer());
  const [packed, python] = await Promise.all([packages, loadPyodide({ env, createPyodideModule, indexURL: new URL(".", import.meta.url).href })]);
  tell("Starting the engine. You can paste meanwhile.");
  for (const { path, bytes } of unpacked(python, packed)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (path.endsWith(".otf")) self.fonts.add(await new FontFace("Ours", bytes, { weight: path.includes("Bold") ? "bold" : "normal" }).load());
    python.FS.writeFile(path, bytes, { canOwn: true });
  }
  python.FS.mkdirTree(`${env.REVERSE_WORDLE_HOME}/cache`);
  const engine = python.pyimport("reverse_wordle.web.browser");
  engine.start(tell);
  Object.assign(self, { heapSize: () => python._module.HEAP8.length }); // for benchmarks/browser.py
  return { python, engine, home: env.REVERSE_WORDLE_HOME };
}

/** @param {Uint8Array<ArrayBuffer>} content */
async function decoded(content) {
  const bitmap = await createImageBitmap(new Blob([content])).catch(() => null);
  if (!bitmap) return [0, new Uint8Array()];
  const factor = Math.ceil(Math.sqrt((bitmap.width * bitmap.height) / MOST_PIXELS));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / factor));
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) return [0, new Uint8Array()];
  Object.assign(pen, { fillStyle: BACKDROP, imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return [width, pen.getImageData(0, 0, width, height).data];
}

/** @param {any} engine @param {{route: string, content: string}} request @param {string} closed */
async function answer(engine, { route, content }, closed) {
  for (;;) {
    const reply = engine.answer(route, content, closed);
    const result = reply.toJs();
    reply.destroy();
    if (Array.isArray(result)) return result;
    engine.take_picture(result, ...(await decoded(result)));
  }
}

/** The site's file of past answers lies outside our version's folder, and may be missing. */
function fetchAnswers() {
  if (Date.now() < answers.dueAt) return;
  answers.dueAt = Date.now() + ANSWERS_KEPT_MS;
  const response = plainFetch(new URL("../answers.csv", import.meta.url), { cache: "no-cache" });
  answers.coming = response.then(async (reply) => void (reply.ok && (answers.text = await reply.text()))).catch(() => {});
}

const loading = load();
fetchAnswers();
loading.catch((error) => (console.error(error), postMessage({ failure: "load" })));

onmessage = async ({ data }) => {
  try {
    const { python, engine, home } = await loading;
    fetchAnswers();
    await Promise.race([answers.coming, new Promise((resolve) => setTimeout(resolve, ANSWERS_AWAITED_MS))]);
    answers.coming = Promise.resolve(); // a slow file holds up one request, and a later one takes it in
    // A turn of its own, so that a full storage fails only this and not what the user asked for.
    if (answers.text) await withArchive(python.FS, home, async () => (engine.take_answers(answers.text), (answers.text = ""), []));
    const [status, text] = await withArchive(python.FS, home, (closed) => answer(engine, data, closed));
    postMessage({ status, text });
  } catch (error) {
    console.error(error);
    postMessage({ failure: "run" });
  }
};
