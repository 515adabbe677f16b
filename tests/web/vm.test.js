// tools/web/vm/markvm.js, as a page uses it.
/* global markvm, capture */
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { browser, page, run, program, java } = require('./vm_support.js');

const STORY = 'examples/hash/Story.j';
const SPIN = `.class public Spin\n.super java/lang/Object\n.method public static main([Ljava/lang/String;)V
  new java/lang/Object\n dup\n invokespecial java/lang/Object/<init>()V\n monitorenter\nagain:\n goto again\n.end method\n`;

test('assembly downloads under 1 MB and no JDK; Java under 15 MB, with progress; a failed download is tried again', async () => {
  const fresh = await (await browser()).newPage();
  let bytes = fs.statSync(path.join(process.env.MARKVM_SITE, 'markvm.js')).size;
  fresh.on('response', (response) => (bytes += response.url().startsWith('http') ? Number(response.headers()['content-length']) : 0));
  assert.deepEqual(await fresh.evaluate(() => markvm.missingFeatures()), []);
  assert.equal((await run(program(STORY), fresh)).stdout, '8\n16\n');
  assert.ok(bytes > 1e5 && bytes < 1e6, `${bytes} bytes`);

  const { server } = await browser();
  const [serveFile] = server.listeners('request');
  server.removeAllListeners('request').on('request', (request, response) => response.writeHead(503, { 'content-length': 0 }).end());
  await assert.rejects(run(java(''), fresh), /cannot download .*status 503/).finally(() => {
    server.removeAllListeners('request').on('request', serveFile);
  });
  const { stdout, last } = await fresh.evaluate(async () => {
    const told = [];
    const result = await capture({ words: ['layout', 'java.lang.Long'], onProgress: (news) => told.push(news) });
    return { stdout: result.stdout, last: told.at(-1) };
  });
  assert.match(stdout, /long\s+(Long\.)?value/);
  assert.deepEqual([last.what, last.loaded], ['jdk', last.total]);
  assert.ok(bytes > last.total && bytes < 15e6, `${bytes} bytes`);
  await fresh.close();
});

test('the files that a run made come back, and no others', async () => {
  const { status, files } = await run(program(STORY, '--record=run.jsonl', '--report=run.html'));
  assert.equal(status, 0);
  assert.deepEqual(Object.keys(files).sort(), ['run.html', 'run.jsonl']);
  assert.match(files['run.html'], /^<!doctype html>[^]*Story\.j[^]*<\/html>\s*$/i);
});

test('input, arguments, accents and the exit status get through', async () => {
  const job = java('System.out.println(new Scanner(System.in).nextLine() + args[0]); System.err.print("ß"); System.exit(7);', '--seed=1');
  const { status, stdout, stderr } = await run({ ...job, words: [...job.words, '😀'], stdin: 'é\nmore' });
  assert.deepEqual({ status, stdout, stderr }, { status: 7, stdout: 'é😀\n', stderr: 'ß' });
});

test('compile gives classes, or errors at their lines, and runs nothing', async () => {
  const compile = async (files) =>
    (await page()).evaluate(async (given) => {
      const result = await markvm.compile({ files: given });
      return { ...result, classes: Object.keys(result.classes).sort() };
    }, files);
  const good = await compile({
    'p/A.java': 'package p; class A { static { System.exit(3); } B b; public static void main(String[] a) {} }',
    'p/B.java': 'package p; class B {}',
  });
  assert.deepEqual(good, { mainClass: 'p/A', classes: ['p/A.class', 'p/B.class'], diagnostics: [], messages: '' });

  const bad = await compile({ 'p/A.java': 'package p;\r\nclass A {\r\n  B b;\r\n}\r\n' }); // B has gone with the last job.
  assert.equal(bad.mainClass, undefined);
  const [{ message, ...place }, ...others] = bad.diagnostics;
  assert.deepEqual([place, others], [{ file: 'p/A.java', line: 3, column: 3, severity: 'error' }, []]);
  assert.match(message, /^cannot find symbol\nsymbol: +class B/);

  const assembly = await compile({ 'Spin.j': SPIN.replace(' dup', ' dupp') });
  assert.deepEqual(assembly.diagnostics.map(({ file, line, column }) => [file, line, column]), [['Spin.j', 5, 2]]);
});

test('a jar runs, and javac compiles against it', async (context) => {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'markvm-jar-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  // As JOL's GraphLayout does, it can draw, so the verifier looks into a module that has next to no classes here.
  const source = `public class Lib { public static void main(String[] a) { System.out.print("lib"); }
    static void draw(java.awt.Graphics2D pen, java.awt.image.BufferedImage image) throws Exception {
      pen.setStroke(new java.awt.BasicStroke());
      javax.imageio.ImageIO.write(image, "png", System.out); } }`;
  fs.writeFileSync(`${folder}/Lib.java`, source);
  const tool = (name, ...words) => execFileSync(`${process.env.JAVA_HOME}/bin/${name}`, words, { cwd: folder });
  tool('javac', 'Lib.java');
  tool('jar', 'cfe', 'lib.jar', 'Lib', 'Lib.class');
  const outputs = await (await page()).evaluate(
    async ([bytes, job]) => {
      const files = { ...job.files, 'lib.jar': Uint8Array.from(bytes) };
      const results = await Promise.all([capture({ words: ['lib.jar'], files }), capture({ ...job, files })]);
      return results.map(({ stdout, stderr }) => stdout + stderr);
    },
    [[...fs.readFileSync(`${folder}/lib.jar`)], java('Lib.main(args);', '-cp', 'lib.jar')],
  );
  assert.deepEqual(outputs, ['lib', 'lib']);
});

test('explore gives each run the input, and an interrupt ends it with what it has', async () => {
  const job = java('throw new Error(new Scanner(System.in).nextLine());', 'explore', '--seeds=1000');
  const { status, stdout } = await (await page()).evaluate((given) => {
    const stop = new AbortController();
    return capture({ ...given, stdin: 'typed', interrupt: stop.signal, onChildEnd: (count) => count === 2 && stop.abort() });
  }, job);
  assert.match(stdout, /^1 finding in 2 schedules, before the interrupt[^]*Error: typed/);
  assert.equal(status, 130);
});

// With Emscripten's own proxying.c (see browser.cmake), this often hangs; how often depends on the machine.
test('threads that ask about files at once all get their answers', async () => {
  const job = java(`var found = new java.util.concurrent.atomic.AtomicInteger();
    List<Thread> threads = new ArrayList<>();
    for (int t = 0; t < 2; t++) threads.add(new Thread(() -> {
      java.io.File file = new java.io.File("/jdk/release");
      for (int i = 0; i < 80_000; i++) {
        try (var in = new java.io.FileInputStream(file)) {
          if (file.exists() && in.read() >= 0 && file.length() > 0) found.incrementAndGet();
        } catch (java.io.IOException error) { throw new Error(error); }
      }
    }));
    for (Thread thread : threads) thread.start();
    for (Thread thread : threads) thread.join();
    System.out.print(found);`);
  assert.equal((await run({ ...job, seconds: 240 })).stdout, '160000');
});

test('a call of C is refused with the reason', async () => {
  const { status, stderr } = await run(program('examples/native/Libm.j', '--nativeLib=libm.so.6'));
  assert.equal(status, 1);
  assert.match(stderr, /UnsatisfiedLinkError.*cannot call C in a browser/);
});

test('all of Math works on any JDK, and StrictMath gives its own bits or none', async () => {
  const math = 'Math.atan2(1, 2), Math.asin(.5), Math.acos(.5), Math.atan(2), Math.sinh(1), Math.cosh(1), Math.tanh(1), Math.expm1(1), Math.log1p(1)';
  const { stdout, stderr } = await run(java(`for (double x : new double[] {${math}}) System.out.println(x); StrictMath.log(2);`));
  const expected = [Math.atan2(1, 2), Math.PI / 6, Math.PI / 3, Math.atan(2), Math.sinh(1), Math.cosh(1), Math.tanh(1), Math.E - 1, Math.LN2];
  const rounded = (numbers) => numbers.map((number) => Number(number).toFixed(12));
  assert.deepEqual(rounded(stdout.trim().split('\n')), rounded(expected));
  const isOld = await (await page()).evaluate(() => markvm.versions.jdk.startsWith('17'));
  assert.match(stderr, isOld ? /UnsatisfiedLinkError: StrictMath.log: .*JDK 21 and later/ : /^$/);
});

test('an endless loop is stopped with a message, and its record is complete', async () => {
  const { stoppedBy, stderr, files } = await run({ words: ['--record=r', 'Spin.j'], files: { 'Spin.j': SPIN }, seconds: 3 });
  assert.equal(stoppedBy, 'time');
  assert.match(stderr, /stopped after 3 s/);
  assert.match(files.r.trimEnd().split('\n').at(-1), /"status":130/);
});

test('endless output is cut at the limit, even if the program ignores Ctrl-C', async () => {
  const job = java('sun.misc.Signal.handle(new sun.misc.Signal("INT"), s -> {}); for (;;) System.out.println("y".repeat(99));');
  const { stoppedBy, stdout, stderr } = await run({ ...job, outputBytes: 5000 });
  assert.equal(stoppedBy, 'output');
  assert.equal(stdout, `${'y'.repeat(99)}\n`.repeat(50));
  assert.match(stderr, /stopped after 5000 bytes/);
});

test('aborting rejects, and leaves no worker of that run behind', { timeout: 60000 }, async () => {
  const fresh = await (await browser()).newPage();
  await fresh.evaluate((source) => {
    const stop = (globalThis.stopper = new AbortController());
    return new Promise((onStderr) => {
      const job = { words: ['--trace', 'Spin.j'], files: { 'Spin.j': source }, signal: stop.signal, onStderr };
      globalThis.ending = markvm.run(job).catch((error) => error.name);
    });
  }, SPIN);
  const running = fresh.workers().map((worker) => new Promise((done) => worker.on('close', done)));
  assert.ok(running.length >= 3);
  assert.equal(await fresh.evaluate(() => (globalThis.stopper.abort(), globalThis.ending)), 'AbortError');
  await Promise.all(running);
  assert.equal((await run(program(STORY), fresh)).status, 0);
  await fresh.close();
});

test('a program that wants too much of anything gets the error that Java has for it', async () => {
  const { status, stdout } = await run(program('tests/web/vm_programs/Greedy.java'));
  assert.deepEqual(stdout.trimEnd().split('\n'), [
    'an array whose size wraps around: java.lang.OutOfMemoryError',
    'the heap: java.lang.OutOfMemoryError',
    'C memory whose size wraps around: java.lang.OutOfMemoryError',
    'the stack: java.lang.StackOverflowError',
    'the stack, through C: java.lang.StackOverflowError',
    'the disk: java.io.IOException',
    'threads: java.lang.OutOfMemoryError',
  ]);
  assert.equal(status, 0);
  assert.match((await run(program(STORY, '-Xmx4g'))).stderr, /-Xmx4g.*to 768m/);
});

test('a file that a move replaces gives its room back', async () => {
  const move = 'Files.move(Files.write(Path.of("new"), new byte[1 << 24]), Path.of("/tmp/kept"), StandardCopyOption.ATOMIC_MOVE);';
  const { status, stderr } = await run(java(`for (int i = 0; i < 20; i++) ${move}`));
  assert.deepEqual([status, stderr], [0, '']);
});

test('a run sees nothing of the one before, not even a JDK that it spoiled', async () => {
  const spoil = 'for (String name : List.of("left", "/tmp/left", "/jdk/release")) Files.writeString(Path.of(name), "spoiled");';
  assert.equal((await run(java(spoil))).status, 0);
  const look = `System.out.print(Files.exists(Path.of("left")) || Files.exists(Path.of("/tmp/left"))
    || Files.readString(Path.of("/jdk/release")).contains("spoiled"));`;
  assert.equal((await run(java(look))).stdout, 'false');
  await assert.rejects(run({ words: [], files: { '../jdk/release': '' } }), /not a file's path/);
});

test('the module imports nothing that leads to the network, to storage or to a script', () => {
  const engine = path.join(process.env.MARKVM_SITE, '../engine');
  const names = WebAssembly.Module.imports(new WebAssembly.Module(fs.readFileSync(`${engine}/engine.wasm`))).map(({ name }) => name);
  assert.ok(names.includes('host_post'));
  assert.deepEqual(names.filter((name) => /sock|connect|sendto|fetch|wget|idb|run_script|asm_const|emval|system$/i.test(name)), []);
  assert.doesNotMatch(fs.readFileSync(`${engine}/engine.js`, 'utf8'), /\beval\(|new Function|WebSocket|indexedDB/);
});
