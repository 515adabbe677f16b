// Cuts a JDK's lib/modules down to what the playground needs. vm/jdk/image.h describes the file.
//
//   node trim_image.js FROM TO
//
// jlink would make a smaller JDK, with fewer modules, and the library would then boot and look for services differently:
// a program would get other addresses and another schedule than natively. So here every module stays, with the same
// packages, and most merely lose their classes.
'use strict';
const fs = require('node:fs');

// sun.misc.Unsafe and the management beans are for JOL; jdk.zipfs is how javac reads a jar.
const WHOLE_MODULES = [
  'java.base',
  'java.compiler',
  'java.logging',
  'java.management',
  'jdk.compiler',
  'jdk.internal.opt',
  'jdk.management',
  'jdk.random',
  'jdk.unsupported',
  'jdk.zipfs',
];

// What the library finds as a service, in modules that are otherwise empty; and what JOL's GraphLayout needs to be verified.
const KEPT = [
  /^\/[^/]+\/module-info\.class$/,
  /^\/java\.desktop\/java\/awt\/(Stroke|image\/RenderedImage)\.class$/,
  /^\/jdk\.charsets\/.*(ExtendedCharsets|AbstractCharsetProvider)/,
  /^\/jdk\.javadoc\/jdk\/javadoc\/internal\/(doclint\/|html\/|tool\/Access)/,
  /^\/jdk\.localedata\/.*\/provider\//,
  /^\/jdk\.localedata\/.*\/FormatData_(de|en|es|fr|it|ja|ko|pt|zh)(_(CA|DE|FR|GB|IT|US))?\.class$/,
  /^\/jdk\.management\.jfr\//,
  /^\/jdk\.jfr\/jdk\/jfr\/([^/]+|internal\/JVM(Support)?|internal\/management\/.*)\.class$/,
];

// What needs a network, or is a tool of its own.
const DROPPED = [
  /^\/java\.base\/sun\/(security\/(ssl|tools)|net\/(ftp|www\/http|www\/protocol\/(ftp|https?)))\//,
  /^\/jdk\.compiler\/(com\/sun\/tools\/sjavac|sun\/tools\/serialver)\//,
  /^\/jdk\.compiler\/.*_(de|ja|zh_CN)\.class$/,
];

/** @type {(module: string, name: string) => boolean} */
function isKept(module, name) {
  if (module === 'modules' || module === 'packages' || module === '') return true; // The lists of what folders hold.
  const matches = (/** @type {RegExp} */ pattern) => pattern.test(name);
  return KEPT.some(matches) || (WHOLE_MODULES.includes(module) && !DROPPED.some(matches));
}

const HEADER_BYTES = 28;
const [MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_SIZE, SIZE] = [1, 2, 3, 4, 5, 6, 7];

/** @param {Buffer} image it is changed */
function trim(image) {
  if (image.readUInt32LE(0) !== 0xcafedada) throw new Error('this is not a JDK image');
  const [slotCount, locationBytes, stringBytes] = [16, 20, 24].map((at) => image.readUInt32LE(at));
  const slots = HEADER_BYTES + 4 * slotCount;
  const locations = slots + 4 * slotCount;
  const strings = locations + locationBytes;
  const data = strings + stringBytes;

  /** A location is a run of numbers, each after a byte that gives its kind and its length. @param {number} slot */
  function readResource(slot) {
    /** @type {[at: number, length: number][]} */
    const places = [];
    for (let at = locations + image.readUInt32LE(slot); image[at] >> 3; at += 2 + (image[at] & 7)) {
      places[image[at] >> 3] = [at + 1, 1 + (image[at] & 7)];
    }
    const get = (/** @type {number} */ kind) => (places[kind] ? image.readUIntBE(...places[kind]) : 0);
    /** @type {(kind: number, value: number) => unknown} */
    const lower = (kind, value) => places[kind] && image.writeUIntBE(value, ...places[kind]);
    const [module, parent, base, extension] = [MODULE, PARENT, BASE, EXTENSION].map((kind) =>
      image.toString('utf8', strings + get(kind), image.indexOf(0, strings + get(kind))),
    );
    const name = `/${module}/${parent && `${parent}/`}${base}.${extension}`;
    return { slot, module, name, lower, offset: get(OFFSET), length: get(COMPRESSED_SIZE) || get(SIZE) };
  }

  const resources = Array.from({ length: slotCount }, (_, index) => readResource(slots + 4 * index));
  let end = 0;
  for (const { slot, module, name, lower, offset, length } of resources.sort((a, b) => a.offset - b.offset)) {
    if (isKept(module, name)) {
      lower(OFFSET, end);
      end += image.copy(image, data + end, data + offset, data + offset + length);
    } else {
      image.writeUInt32LE(0, slot); // The first location is empty, so no name matches it.
      for (const kind of [OFFSET, COMPRESSED_SIZE, SIZE]) lower(kind, 0);
    }
  }
  return image.subarray(0, data + end);
}

fs.writeFileSync(process.argv[3], trim(fs.readFileSync(process.argv[2])));
