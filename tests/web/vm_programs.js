// Runs the conformance programs in a browser, and has tests/programs/run judge them as it does natively.
//
//   relay.js --open SITE node vm_programs.js BUILD_FOLDER JDK_VERSION [PATTERN]
//
// Of the configurations that ctest has for a program, it takes the first, which is the default one.
'use strict';
const assert = require('node:assert/strict');
const { execFile, execFileSync } = require('node:child_process');
const { availableParallelism } = require('node:os');
const path = require('node:path');
const { describe, it } = require('node:test');
const unfit = require('./vm_programs/unfit.json');

const NEEDS_FDLIBM = /UnsatisfiedLinkError: StrictMath\.\w+: this JDK has it in C/;
const [build, version, pattern = ''] = process.argv.slice(2);
const relay = path.join(__dirname, '../../tools/web/relay.js');
const { tests } = JSON.parse(execFileSync('ctest', ['--show-only=json-v1'], { cwd: build, maxBuffer: Infinity }));

const commands = new Map(); // By a name such as "java/Threads".
for (const { name, command: [judge, kind, source, , ...options] = [] } of tests) {
  const program = name.replace(/^((?:examples\/)?[^/]+\/[^/]+).*/, '$1');
  const isForAnotherJdk = (/\/(?:jdk|javac)(\d\d)(?:-|$)/.exec(name)?.[1] ?? version) !== version && !name.startsWith('asm/');
  if (judge?.endsWith('/programs/run') && !isForAnotherJdk && !commands.has(program)) {
    commands.set(program, [judge, [kind, source, relay, ...options]]);
  }
}

describe('programs in a browser', { concurrency: availableParallelism() }, () => {
  it('are found, on the core and on the JDK', () => {
    assert.ok(commands.has('examples/hash/Story') && [...commands.keys()].some((name) => name.startsWith('java/')));
  });
  for (const [name, [judge, words]] of commands) {
    if (!new RegExp(pattern).test(name)) continue;
    const skip = Object.keys(unfit).find((reason) => unfit[reason].includes(name));
    it(name, { skip }, (context, done) => {
      execFile(judge, words, (error, complaint) => {
        if (!error) return done();
        if (!NEEDS_FDLIBM.test(complaint)) return done(new Error(complaint || error.message));
        context.skip('JDK 17 has StrictMath in C');
        done();
      });
    });
  }
});
