// Keeping the SQLite archive in the browser's storage. Python works on a copy in memory.
const NAME = "reverse-wordle";
const CLOSED = "This browser lets us store nothing here, so groups are closed. Private mode may be the cause.";
const UNSAVED = "That was not saved, as this browser's storage is full or blocked. What was stored before is safe. Back it up, and make room.";
const TABLES = new URL(".", import.meta.url).pathname; // each version of the site has its own

let stamp = null; // of the stored archive that the copy equals
let tables = null; // the names of the word lists' tables that are stored

function opened() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    [request.onsuccess, request.onerror] = [() => resolve(request.result), () => reject(request.error)];
  });
}

/** Resolves, once the transaction is on the disk, to the result of the request that `work` returns. */
function transact(database, mode, work) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", mode, { durability: "strict" });
    const request = work(transaction.objectStore("files"));
    [transaction.oncomplete, transaction.onabort] = [() => resolve(request.result), () => reject(transaction.error)];
  });
}

const stored = (database, key) => transact(database, "readonly", (files) => files.get(key));

/** SQLite counts its file's changes in bytes 24 to 27. */
function changesOf(FS, path) {
  if (!FS.analyzePath(path).exists) return "0,0,0,0";
  const [file, count] = [FS.open(path, "r"), new Uint8Array(4)];
  FS.read(file, count, 0, 4, 24);
  FS.close(file);
  return count.join();
}

/** Tables take seconds to make, but losing them loses nothing else. */
async function keepTables(database, FS, folder) {
  if (!tables) {
    const { version, files = {} } = (await stored(database, "tables")) ?? {};
    tables = version === TABLES ? Object.keys(files) : [];
    for (const name of tables) FS.writeFile(`${folder}/${name}`, files[name], { canOwn: true });
  }
  const made = FS.readdir(folder).filter((name) => name.endsWith(".table"));
  if (made.length === tables.length) return;
  const files = Object.fromEntries((tables = made).map((name) => [name, FS.readFile(`${folder}/${name}`)]));
  await transact(database, "readwrite", (all) => all.put({ version: TABLES, files }, "tables")).catch(() => {});
}

async function inTurn(database, FS, home, work) {
  const [path, latest] = [`${home}/archive.sqlite`, await stored(database, "stamp")];
  if (latest !== stamp) FS.writeFile(path, (await stored(database, "archive")) ?? new Uint8Array(), { canOwn: true });
  stamp = latest;
  await keepTables(database, FS, `${home}/cache`);
  const before = changesOf(FS, path);
  const reply = await work("");
  if (changesOf(FS, path) !== before) {
    stamp = crypto.randomUUID(); // if saving fails, the next request finds another and starts from what is stored
    const save = (files) => (files.put(FS.readFile(path), "archive"), files.put(stamp, "stamp"));
    if (await transact(database, "readwrite", save).then(() => false, () => true)) return [507, JSON.stringify({ error: UNSAVED })];
  }
  await keepTables(database, FS, `${home}/cache`);
  return reply;
}

/** Run `work` on the latest archive while other tabs wait, and store any change before replying. It is told why groups are closed, if so. */
export async function withArchive(FS, home, work) {
  const database = navigator.locks && (await opened().catch(() => null));
  if (!database) return work(CLOSED);
  return navigator.locks.request(NAME, () => inTurn(database, FS, home, work)).finally(() => database.close());
}
