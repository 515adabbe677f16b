// Writes the site, from parts that tools/playground has made.
//
//   node build.js ENGINE_FOLDER JDK_FOLDER NOTICES_FILE MARKVM_VERSION OUTPUT_FOLDER [COURSE_FOLDER]
//
// Of tools/web/site/, each script or style sheet at the top is bundled with all that it imports, and each other file is copied.
// markvm.js goes beside them, for a page of somebody else's; vm/ gets what it downloads.
'use strict';
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const esbuild = require('esbuild');
const { readContent } = require('./content.js');

const [engine, jdk, notices, markvmVersion, output, course] = process.argv.slice(2);
const site = path.join(__dirname, 'site');
const bundling = { bundle: true, minify: true, target: 'es2022', nodePaths: [path.join(__dirname, '../node/node_modules')] };

/** @param {string} folder */
function filesUnder(folder) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.filter((name) => fs.statSync(path.join(folder, name)).isFile()).sort();
}

/** @type {(name: string, contents: string | Uint8Array) => void} */
function write(name, contents) {
  fs.mkdirSync(path.dirname(path.join(output, name)), { recursive: true });
  fs.writeFileSync(path.join(output, name), contents);
}

/**
 * Its name does not end in .gz, which some hosts take as a request to have the browser unpack it.
 * @type {(name: string, files: [string, Uint8Array][]) => import('./vm/downloads.js').Pack}
 */
function writePack(name, files) {
  const all = Buffer.concat(files.map(([, bytes]) => bytes));
  const url = `vm/${name}-${crypto.createHash('sha256').update(all).digest('hex').slice(0, 16)}.bin`;
  const kept = path.join(engine, url); // Compressing a JDK takes seconds.
  if (!fs.existsSync(kept)) {
    fs.mkdirSync(path.dirname(kept), { recursive: true });
    for (const old of filesUnder(path.dirname(kept))) if (old.startsWith(name)) fs.rmSync(path.join(engine, 'vm', old));
    fs.writeFileSync(`${kept}.new`, zlib.gzipSync(all, { level: name === 'vm' ? 9 : 6 }));
    fs.renameSync(`${kept}.new`, kept);
  }
  const packed = fs.readFileSync(kept);
  write(url, packed);
  return { url, bytes: packed.length, sizes: Object.fromEntries(files.map(([file, bytes]) => [file, bytes.length])) };
}

function writePacks() {
  const worker = esbuild.buildSync({
    ...bundling,
    entryPoints: [path.join(__dirname, 'vm/worker.js')],
    alias: { 'markvm-engine': path.resolve(engine, 'engine.js') },
    write: false,
  });
  for (const old of filesUnder(path.join(output, 'vm'))) {
    if (/^(vm|jdk)-[0-9a-f]{16}\.bin$/.test(old)) fs.rmSync(path.join(output, 'vm', old));
  }
  return {
    vm: writePack('vm', [
      ['engine.wasm', fs.readFileSync(path.join(engine, 'engine.wasm'))],
      ['worker.js', worker.outputFiles[0].contents],
    ]),
    jdk: writePack(
      'jdk',
      filesUnder(jdk).map((name) => [name, fs.readFileSync(path.join(jdk, name))]),
    ),
  };
}

/**
 * It comes last, since it lists and hashes all the rest.
 * @param {string[]} page what every visit needs, besides the VM
 * @param {string[]} jars
 */
function writeServiceWorker(page, jars) {
  const hash = crypto.createHash('sha256');
  for (const name of [...page, ...jars.map((jar) => `course/${jar}`)]) hash.update(fs.readFileSync(path.join(output, name)));
  const files = {
    page: [...page, build.packs.vm.url],
    java: [build.packs.jdk.url, ...jars.map((jar) => `course/${encodeURIComponent(jar)}`)],
    version: hash.digest('hex'),
  };
  const define = { MARKVM_SITE: JSON.stringify(files) };
  esbuild.buildSync({ ...bundling, entryPoints: [path.join(site, 'sw.js')], define, outdir: output });
}

/** The licences of the packages that went into the page. @param {string[]} inputs */
function packageNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? 'LICENSE';
    return `\n\n===== ${folder.split('node_modules/').pop()} =====\n\n${fs.readFileSync(path.join(folder, licence), 'utf8')}`;
  });
}

/** A fault in a teacher's folder needs no stack trace. */
function readContentOrExit() {
  try {
    return readContent(course);
  } catch (error) {
    console.error(`markvm: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}

/** A jar that has left the course must leave the site too. */
function removeOldJars() {
  const list = path.join(output, 'content.json');
  const { jars = [] } = fs.existsSync(list) ? JSON.parse(fs.readFileSync(list, 'utf8')) : {};
  for (const jar of jars) fs.rmSync(path.join(output, 'course', path.basename(jar)), { force: true });
}

const content = readContentOrExit();
const jdkVersion = /^JAVA_VERSION="(.*)"/m.exec(fs.readFileSync(path.join(jdk, 'release'), 'utf8'))?.[1];
const build = { markvmVersion, jdkVersion, packs: writePacks() };
const isBundled = (/** @type {string} */ name) => /\.(js|css)$/.test(name);
const bundles = filesUnder(site).filter((name) => isBundled(name) && path.dirname(name) === '.' && name !== 'sw.js');
for (const name of filesUnder(site)) if (!isBundled(name)) write(name, fs.readFileSync(path.join(site, name)));
const { metafile } = esbuild.buildSync({
  ...bundling,
  metafile: true,
  entryPoints: [path.join(__dirname, 'vm/markvm.js'), ...bundles.map((name) => path.join(site, name))],
  entryNames: '[name]',
  format: 'esm',
  define: { MARKVM_BUILD: JSON.stringify(build) },
  outdir: output,
});
write('NOTICES.txt', [fs.readFileSync(notices, 'utf8'), ...packageNotices(Object.keys(metafile.inputs))].join(''));
removeOldJars();
write('content.json', JSON.stringify(content));
for (const jar of content.jars) write(`course/${jar}`, fs.readFileSync(path.join(course, jar)));
writeServiceWorker([...filesUnder(site).filter((name) => !isBundled(name)), ...bundles, 'content.json'], content.jars);
