// What explore and compare hear of a run that passes its time, with a script of endings in place of the VM.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');

const STALLED = { status: 137, stoppedBy: 'time' };
const ENDLESS = { status: 130, stoppedBy: 'time' };
const FINISHED = { status: 0 };

async function hear(...endings) {
  const source = fs.readFileSync(path.join(__dirname, '../../tools/web/vm/children.js'), 'base64');
  const { Children } = await import(`data:text/javascript;base64,${source}`);
  let tries = 0;
  const children = new Children({}, async ({ onStdout }) => (onStdout(`try ${++tries}`), endings[tries - 1]));
  children.start({ index: 0, seconds: 1, words: [], entries: [] });
  const { entries } = await children.wait();
  const read = (name) => Buffer.from(entries.find((entry) => entry.path.endsWith(name)).bytes).toString();
  return [read('stdout'), read('late')];
}

test('a VM that stalls gets one more try, and an endless program gets none', async () => {
  assert.deepEqual(await hear(STALLED, FINISHED), ['try 2', 'false']);
  assert.deepEqual(await hear(STALLED, STALLED, FINISHED), ['try 2', 'true']);
  assert.deepEqual(await hear(ENDLESS, FINISHED), ['try 1', 'true']);
});
