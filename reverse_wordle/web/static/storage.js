// What the browser remembers. Where storage is switched off, a choice lasts for this visit.

function store(area) {
  const attempt = (work) => {
    try {
      return work(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => attempt((storage) => JSON.parse(storage.getItem(name))),
    set: (name, value) => attempt((storage) => storage.setItem(name, JSON.stringify(value))),
  };
}

export const forGood = store("localStorage");
export const forThisTab = store("sessionStorage");
