// What the browser remembers. Where storage is switched off, a choice lasts for this visit.

// All the sites of one origin share a storage, so each copy of ours puts its path before its keys.
const PREFIX = new URL(".", location.href).pathname;

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  /** @param {(storage: Storage) => unknown} work @returns {any} */
  const attempt = (work) => {
    try {
      return work(window[area]);
    } catch {
      return null;
    }
  };
  return {
    /** A key without a path was stored by an older version. @param {string} name */
    get: (name) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + name) ?? storage.getItem(name) ?? "null")),
    /** Returns whether it was stored. @param {string} name @param {unknown} value */
    set: (name, value) =>
      attempt((storage) => {
        storage.removeItem(PREFIX + name); // so that a value which is too large leaves no outdated one behind
        storage.setItem(PREFIX + name, JSON.stringify(value));
        return true;
      }),
  };
}

export const forGood = store("localStorage");
export const forThisTab = store("sessionStorage");
