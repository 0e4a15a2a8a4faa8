// The work that this browser keeps, in IndexedDB: records, and the parts that they list.
// A record belongs to the tab that wrote it, so no tab overwrites another's.

const KEPT = { graph: 8, sample: 3, empty: 2 }; // apart, so that trying samples pushes out nobody's own graph
const MOST_RECORDS = 60;
const NAME = `dcnn-viz:${location.pathname.replace(/[/]$/, "")}`;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opening;

async function database() {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("records", { keyPath: ["token", "tab"] });
    request.result.createObjectStore("parts");
  };
  const opened = await result(request);
  opened.onclose = () => (opening = undefined); // the visitor cleared the site's data
  return opened;
}

async function transaction(mode, act) {
  const open = (await (opening ??= database())).transaction(["records", "parts"], mode);
  const committed = new Promise((resolve, reject) => {
    open.oncomplete = resolve;
    open.onabort = () => reject(open.error);
  });
  const [answer] = await Promise.all([act(open.objectStore("records"), open.objectStore("parts")), committed]);
  return answer;
}

export const partsOf = (record) => [...new Set(Object.values(record.parts))];

// Equal for records of the same graph and run, whatever is on view.
export const contentOf = ({ parts: { workspace, ...others } }) => Object.values(others).sort().join();

const newestFirst = async (records) => (await result(records.getAll())).sort((a, b) => b.time - a.time);

function listed(records) {
  const distinct = records.filter((record, place) => records.findIndex((each) => contentOf(each) === contentOf(record)) === place);
  const room = { ...KEPT };
  return distinct.filter((record) => room[record.kind]-- > 0);
}

async function keepOnly(isKept, records, parts) {
  const all = await newestFirst(records);
  const kept = all.filter(isKept(all)).slice(0, MOST_RECORDS);
  for (const record of all) if (!kept.includes(record)) records.delete([record.token, record.tab]);
  const needed = new Set(kept.flatMap(partsOf));
  for (const id of await result(parts.getAllKeys())) if (!needed.has(id)) parts.delete(id);
}

function isListed(all) {
  const contents = listed(all).map(contentOf);
  return (record) => contents.includes(contentOf(record));
}

export const recent = () => transaction("readonly", async (records) => listed(await newestFirst(records)));

// Stores the record whole or not at all. Returns the ids of the parts that are neither stored nor among `blobs`.
export const put = (record, blobs) =>
  transaction("readwrite", async (records, parts) => {
    const stored = new Set(await result(parts.getAllKeys()));
    const fresh = partsOf(record).filter((id) => !stored.has(id));
    const missing = fresh.filter((id) => !blobs.has(id));
    if (missing.length) return missing;
    for (const id of fresh) parts.put(blobs.get(id), id);
    records.put({ ...record, time: Date.now() });
    await keepOnly(isListed, records, parts);
    return [];
  });

// One tab's version of a piece of work, or else the newest, with its parts.
export const get = (token, tab) =>
  transaction("readonly", async (records, parts) => {
    const versions = (await newestFirst(records)).filter((record) => record.token === token);
    const record = versions.find((each) => each.tab === tab) ?? versions[0];
    const blobs = new Map();
    for (const id of record ? partsOf(record) : []) blobs.set(id, await result(parts.get(id)));
    return { record, blobs };
  });

export const remove = (contents) =>
  transaction("readwrite", (records, parts) => keepOnly(() => (record) => !contents.includes(contentOf(record)), records, parts));
