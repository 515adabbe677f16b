// A VM's files, which live in its worker's memory: Emscripten's file system, with limits, and ways in and out.

/** @typedef {{path: string, bytes?: Uint8Array, link?: string}} Entry with neither, it is a folder */

const MOST_BYTES = 256 << 20;
const MOST_FILES = 50000;
const ENOSPC = 51;

export class Files {
  #fs;

  /** @param {EmscriptenModule} engine */
  constructor({ FS, MEMFS }) {
    this.#fs = FS;
    let bytes = 0;
    let count = 0;
    /** @type {(node: FileNode, size: number) => void} */
    const resize = (node, size) => {
      const growth = size - (node.charged ?? 0);
      if (growth > 0 && bytes + growth > MOST_BYTES) throw new FS.ErrnoError(ENOSPC);
      bytes += growth;
      node.charged = size;
    };
    const { createNode, resizeFileStorage } = MEMFS;
    const { write } = MEMFS.ops_table.file.stream;
    const { rename } = MEMFS.ops_table.dir.node;
    const { destroyNode } = FS;
    const release = (/** @type {FileNode} */ node) => {
      count--;
      resize(node, 0);
    };
    MEMFS.createNode = (...parts) => {
      if (count >= MOST_FILES) throw new FS.ErrnoError(ENOSPC);
      count++;
      return createNode(...parts);
    };
    FS.destroyNode = (node) => {
      release(node);
      destroyNode(node);
    };
    MEMFS.ops_table.dir.node.rename = (node, folder, name) => {
      const replaced = Object.hasOwn(folder.contents, name) && folder.contents[name];
      rename(node, folder, name);
      if (replaced) release(replaced); // Emscripten drops it without destroyNode.
    };
    MEMFS.resizeFileStorage = (node, size) => {
      resize(node, size);
      resizeFileStorage(node, size);
    };
    MEMFS.ops_table.file.stream.write = (stream, buffer, offset, length, position) => {
      resize(stream.node, Math.max(stream.node.usedBytes, position + length));
      return write(stream, buffer, offset, length, position);
    };
  }

  /** @param {Entry[]} entries */
  write(entries) {
    for (const { path, bytes, link } of entries) {
      this.#fs.mkdirTree(bytes || link ? path.slice(0, path.lastIndexOf('/')) : path);
      if (link) this.#fs.symlink(link, path);
      else if (bytes) this.#fs.writeFile(path, bytes);
    }
  }

  /** Makes a file of bytes that stay where they are. @type {(path: string, bytes: Uint8Array) => void} */
  lend(path, bytes) {
    this.write([{ path, bytes: new Uint8Array() }]);
    Object.assign(this.#fs.lookupPath(path).node, { contents: bytes, usedBytes: bytes.length });
  }

  /**
   * All that is under these folders, with each folder before what it holds.
   * @param {string[]} folders
   * @returns {Entry[]}
   */
  read(folders) {
    const fs = this.#fs;
    /** @type {(path: string, node: FileNode) => Entry[]} */
    const inside = (path, node) =>
      Object.entries(node.contents).flatMap(([name, child]) => {
        const place = `${path}/${name}`;
        if (fs.isDir(child.mode)) return [{ path: place }, ...inside(place, child)];
        if (fs.isLink(child.mode)) return [{ path: place, link: child.link }];
        return fs.isFile(child.mode) ? [{ path: place, bytes: child.contents?.slice(0, child.usedBytes) ?? new Uint8Array() }] : [];
      });
    const top = fs.root.contents;
    return folders.flatMap((folder) => {
      const name = folder.replaceAll('/', '');
      return top[name] && fs.isDir(top[name].mode) ? inside(`/${name}`, top[name]) : [];
    });
  }

  /**
   * The files under these folders that are not as they were.
   * @param {string[]} folders
   * @param {Entry[]} before
   */
  changed(folders, before) {
    const old = new Map(before.map((entry) => [entry.path, entry]));
    return this.read(folders).filter((entry) => entry.bytes && !sameEntry(entry, old.get(entry.path)));
  }

  /** @param {string[]} folders */
  empty(folders) {
    for (const { path, bytes, link } of this.read(folders).reverse()) {
      if (bytes || link) this.#fs.unlink(path);
      else this.#fs.rmdir(path);
    }
  }
}

/** @type {(a: Entry, b: Entry | undefined) => boolean} */
export function sameEntry(a, b) {
  if (a.path !== b?.path || a.link !== b.link || a.bytes?.length !== b.bytes?.length) return false;
  const [mine = [], other = []] = [a.bytes, b.bytes];
  for (let at = 0; at < mine.length; at++) if (mine[at] !== other[at]) return false;
  return true;
}
