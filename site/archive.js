// Keeping the SQLite archive in the browser's storage. Python works on a copy in memory.
const SCOPE = new URL("..", import.meta.url);
const NAME = `reverse-wordle ${SCOPE.pathname}`; // all the sites of one origin share a storage
const OLD_NAME = "reverse-wordle"; // which every copy of the site once used
const CLOSED = "This browser lets us store nothing here, so groups are closed. Private mode may be the cause.";
const UNSAVED = "That was not saved, as this browser's storage is full or blocked. What was stored before is safe. Back it up, and make room.";
const TABLES = new URL(".", import.meta.url).pathname; // each version of the site has its own

/** @typedef {any} Files Pyodide's file system. */
/** @typedef {(closedBecause: string) => Promise<unknown[]>} Work */

/** Of the stored archive that the copy equals. @type {string | null} */
let stamp = null;
/** The names of the word lists' tables that are stored. @type {string[] | null} */
let tables = null;

/** @param {string} name @returns {Promise<IDBDatabase>} */
function opened(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    [request.onsuccess, request.onerror] = [() => resolve(request.result), () => reject(request.error)];
  });
}

/**
 * Resolves, once the transaction is on the disk, to the result of the request that `work` returns.
 * @param {IDBDatabase} database @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
function transact(database, mode, work) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", mode, { durability: "strict" });
    const request = work(transaction.objectStore("files"));
    [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), () => reject(transaction.error)];
  });
}

/** @param {IDBDatabase} database @param {string} key */
const stored = (database, key) => transact(database, "readonly", (files) => files.get(key));

/** @param {IDBDatabase} database @param {Uint8Array} archive @param {string} itsStamp */
const save = (database, archive, itsStamp) => transact(database, "readwrite", (files) => (files.put(archive, "archive"), files.put(itsStamp, "stamp")));

/**
 * Each copy of the site that used the old database takes its groups, and the last one deletes it, so that erasing erases.
 * Those copies are known by the cache of shares that each of them opened.
 * @param {IDBDatabase} database
 */
async function inherit(database) {
  if (!(await indexedDB.databases()).some(({ name }) => name === OLD_NAME)) return;
  const [own, heirs] = [`shared ${SCOPE}`, (await caches.keys()).filter((name) => name.startsWith(`shared ${SCOPE.origin}/`))];
  if (heirs.length && !heirs.includes(own)) return;
  const old = await opened(OLD_NAME);
  const archive = await stored(old, "archive").finally(() => old.close());
  if (archive) await save(database, archive, crypto.randomUUID());
  await caches.delete(own);
  if (heirs.length < 2) indexedDB.deleteDatabase(OLD_NAME);
}

/** SQLite counts its file's changes in bytes 24 to 27. @param {Files} FS @param {string} path */
function changesOf(FS, path) {
  if (!FS.analyzePath(path).exists) return "0,0,0,0";
  const [file, count] = [FS.open(path, "r"), new Uint8Array(4)];
  FS.read(file, count, 0, 4, 24);
  FS.close(file);
  return count.join();
}

/** Tables take seconds to make, but losing them loses nothing else. @param {IDBDatabase} database @param {Files} FS @param {string} folder */
async function keepTables(database, FS, folder) {
  if (!tables) {
    const { version, files = {} } = (await stored(database, "tables")) ?? {};
    tables = version === TABLES ? Object.keys(files) : [];
    for (const name of tables) FS.writeFile(`${folder}/${name}`, files[name], { canOwn: true });
  }
  const made = /** @type {string[]} */ (FS.readdir(folder)).filter((name) => name.endsWith(".table"));
  if (made.length === tables.length) return;
  const files = Object.fromEntries((tables = made).map((name) => [name, FS.readFile(`${folder}/${name}`)]));
  await transact(database, "readwrite", (all) => all.put({ version: TABLES, files }, "tables")).catch(() => {});
}

/** @param {IDBDatabase} database @param {Files} FS @param {string} home @param {Work} work */
async function inTurn(database, FS, home, work) {
  if (stamp === null && !(await stored(database, "stamp"))) await navigator.locks.request(OLD_NAME, () => inherit(database));
  const [path, latest] = [`${home}/archive.sqlite`, await stored(database, "stamp")];
  if (latest !== stamp) FS.writeFile(path, (await stored(database, "archive")) ?? new Uint8Array(), { canOwn: true });
  stamp = latest;
  await keepTables(database, FS, `${home}/cache`);
  const before = changesOf(FS, path);
  const reply = await work("");
  if (changesOf(FS, path) !== before) {
    stamp = crypto.randomUUID(); // if saving fails, the next request finds another and starts from what is stored
    if (await save(database, FS.readFile(path), stamp).then(() => false, () => true)) return [507, JSON.stringify({ error: UNSAVED })];
  }
  await keepTables(database, FS, `${home}/cache`);
  return reply;
}

/**
 * Run `work` on the latest archive while other tabs wait, and store any change before replying.
 * @param {Files} FS @param {string} home @param {Work} work
 */
export async function withArchive(FS, home, work) {
  const database = navigator.locks && (await opened(NAME).catch(() => null));
  if (!database) return work(CLOSED);
  return navigator.locks.request(NAME, () => inTurn(database, FS, home, work)).finally(() => database.close());
}
