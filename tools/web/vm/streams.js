// A VM's standard streams.

/** @typedef {{stream: number, text: string}} Piece `stream` is 1, 2 or CHANNEL */

/** On which a child tells its parent how its run went: see vm/run/outcome.h. */
export const CHANNEL = 3;
const DEVICE_MAJOR = 200; // Emscripten's own, such as /dev/random, count up from 64.
const FLUSH_MILLIS = 20;

/** What has been written goes to the page in batches, so that a chatty program cannot keep it busy. */
export class Output {
  /** @type {Piece[]} */
  #pieces = [];
  #decoders = [1, 2, CHANNEL].map(() => new TextDecoder('utf-8', { ignoreBOM: true }));
  bytesLeft = Infinity;

  /** @param {(news: import('./worker.js').News) => void} tell */
  constructor(tell) {
    this.tell = tell;
  }

  /** @type {(stream: number, bytes: Uint8Array) => void} */
  write(stream, bytes) {
    if (this.bytesLeft < 0) return;
    const text = this.#decoders[stream - 1].decode(bytes.slice(0, this.bytesLeft), { stream: true });
    const last = this.#pieces.at(-1);
    if (!last) setTimeout(() => this.flush(), FLUSH_MILLIS);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ stream, text });
    this.bytesLeft -= bytes.length;
    if (this.bytesLeft < 0) this.tell({ kind: 'flood' });
  }

  flush() {
    if (this.#pieces.length > 0) this.tell({ kind: 'output', pieces: this.#pieces.splice(0) });
  }
}

export class Input {
  #bytes = new Uint8Array();
  #hasEnded = false;
  /** @type {(() => void)[]} */
  #waiting = [];

  get available() {
    return this.#bytes.length;
  }

  get wouldBlock() {
    return this.#bytes.length === 0 && !this.#hasEnded;
  }

  /** Only when all that came before has been read. @type {(bytes: Uint8Array, isLast: boolean) => void} */
  supply(bytes, isLast) {
    this.#bytes = bytes.slice();
    this.#hasEnded = isLast;
    this.#waiting.splice(0).forEach((wake) => wake());
  }

  /** @returns {Promise<void>} */
  async ready() {
    if (this.wouldBlock) await new Promise((wake) => this.#waiting.push(() => wake(undefined)));
  }

  /** @param {number} most */
  take(most) {
    const taken = this.#bytes.subarray(0, most);
    this.#bytes = this.#bytes.subarray(taken.length);
    return taken;
  }
}

/**
 * Opens the next descriptor, which has this number.
 * @type {(number: number, fs: EmscriptenFiles, memory: WebAssembly.Memory, input: Input, output: Output) => void}
 */
export function openStream(number, fs, memory, input, output) {
  const path = `/dev/${['stdin', 'stdout', 'stderr', 'channel'][number]}`;
  const device = fs.makedev(DEVICE_MAJOR, number);
  fs.registerDevice(device, {
    open: (stream) => void (stream.seekable = false),
    // The one request that gets this far is FIONREAD, for InputStream.available.
    ioctl(stream, request, address) {
      new DataView(memory.buffer).setInt32(address, input.available, true);
      return 0;
    },
    read(stream, buffer, offset, length) {
      const bytes = input.take(length);
      buffer.set(bytes, offset);
      return bytes.length;
    },
    write(stream, buffer, offset, length) {
      if (number > 0) output.write(number, new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length));
      return length;
    },
  });
  fs.mkdev(path, 0o666, device);
  fs.open(path, number === 0 ? 'r' : 'a');
}
