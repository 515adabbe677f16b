// What the scripts here use of Emscripten's. tools/web/wasm/browser.cmake exports it.

/** tools/web/build.js defines it. */
declare const MARKVM_BUILD: {
  markvmVersion: string;
  jdkVersion: string;
  packs: Record<'vm' | 'jdk', import('./downloads.js').Pack>;
};

declare module 'markvm-engine' {
  export default function createEngine(settings: {
    wasmMemory: WebAssembly.Memory;
    mainScriptUrlOrBlob: string;
    thisProgram: string;
    noFSInit: boolean;
    instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance, of: WebAssembly.Module) => void): void;
    onQuestion(question: number, words: string[]): void;
    onExit(status: number): void;
    onAbort(cause: unknown): void;
    printErr(line: string): void;
  }): Promise<EmscriptenModule>;
}

interface FileNode {
  mode: number;
  /** A file's bytes, or a folder's nodes by name. */
  contents: Uint8Array & Record<string, FileNode>;
  usedBytes: number;
  link: string;
  /** Ours: how much of it counts against the limit. */
  charged?: number;
}

interface FileStream {
  node: FileNode;
  seekable: boolean;
}

type Transfer = (stream: FileStream, buffer: Int8Array, offset: number, length: number, position: number) => number;

interface Device {
  open(stream: FileStream): void;
  ioctl(stream: FileStream, request: number, address: number): number;
  read: Transfer;
  write: Transfer;
}

interface EmscriptenFiles {
  root: FileNode;
  ErrnoError: new (errno: number) => Error;
  chdir(path: string): void;
  destroyNode(node: FileNode): void;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  isLink(mode: number): boolean;
  lookupPath(path: string): { node: FileNode };
  makedev(major: number, minor: number): number;
  mkdev(path: string, mode: number, device: number): void;
  mkdirTree(path: string): void;
  open(path: string, flags: string): FileStream;
  registerDevice(device: number, calls: Device): void;
  rmdir(path: string): void;
  symlink(target: string, path: string): void;
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface EmscriptenModule {
  FS: EmscriptenFiles;
  MEMFS: {
    createNode(...parts: unknown[]): FileNode;
    resizeFileStorage(node: FileNode, size: number): void;
    ops_table: { file: { stream: { write: Transfer } }; dir: { node: { rename(node: FileNode, folder: FileNode, name: string): void } } };
  };
  PThread: {
    unusedWorkers: Worker[];
    runningWorkers: Worker[];
    terminateAllThreads(): void;
    allocateUnusedWorker(): void;
    loadWasmModuleToWorker(worker: Worker): void;
  };
  callMain(words: string[]): void;
  ccall(name: string, result: null, types: string[], values: unknown[]): void;
  _host_answer(question: number, answer: number): void;
  _host_dispatch_by_switch(): void;
  _host_make_threads_poll(): void;
  _raise(signal: number): void;
  _system_reserve(bytes: number): number;
}
