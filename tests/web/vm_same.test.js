// A link gives what the native command gives, on the same JDK: output, addresses, hashes and schedule.
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { run, program } = require('./vm_support.js');

/** The folder's name is long, so that any path which the library keeps is far longer than in the browser. */
function runNatively({ words, files = {} }) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), `markvm-${'long-'.repeat(20)}`));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const env = { JAVA_HOME: process.env.JAVA_HOME, XDG_CACHE_HOME: folder };
  const { status, stdout, stderr } = spawnSync(process.env.MARKVM, words, { argv0: 'markvm', cwd: folder, env, encoding: 'utf8' });
  fs.rmSync(folder, { recursive: true });
  return { status, stdout, stderr };
}

const PLACES = 'tests/web/vm_programs/Places.java';
const COLLECTED = 'tests/web/vm_programs/Collected.java';
const jobs = [
  program('examples/hash/Story.j', '--trace'),
  program('examples/hash/Story.j', '--trace', '--gc=generational'),
  program('examples/hash/Story.j', '--trace', '--hashCode=4', '-Xmx64m'),
  program('examples/hash/ReusedAddress.j', '--trace'),
  program('examples/locks/Deadlock.j', '--trace', '--seed=1'),
  program('examples/locks/Contend.j', '--trace', '--seed=5', '--header=classic'),
  program(PLACES, '--seed=3'),
  program(PLACES, '--seed=4', '--like=lilliput'),
  program(COLLECTED, '--seed=1'),
  program(COLLECTED, '--seed=1', '--like=jdk25'),
  program(COLLECTED, '--seed=1', '--like=jdk8', '-Xmn10m', '-Xmx64m', '-XX:+PrintGCDetails'),
  program(COLLECTED, '--schedule=plain', '--header=classic', '--hashCode=6'),
  program('examples/locks/Transfer.java', 'explore', '--seeds=8', '--jdk=none'),
  program('examples/threads/Counter.java', 'explore', '--seeds=3', '--json'),
  program('examples/locks/Transfer.java', '--seed=2', '--trace'),
  program(PLACES, '--races'),
  program('examples/header/Point.java', 'layout'),
  program('examples/header/Point.java', 'disasm'),
  program('examples/hash/Story.j', 'profile', '--json'),
  { words: ['decode', '--header=classic', '0x0000007a81197d01'] },
];

for (const job of jobs) {
  test(`markvm ${job.words.join(' ')}`, async () => {
    const running = run(job);
    const expected = runNatively(job);
    assert.ok(expected.stdout.length + expected.stderr.length > 100 && expected.status !== 2, expected.stderr);
    const { status, stdout, stderr } = await running;
    assert.deepEqual({ status, stdout, stderr }, expected);
  });
}
