// Chooses the runs of ops to fuse, from the counts that op_counts.c wrote, and prints fusions.def.
// usage: node choose.js HOW_MANY COUNTS_FILE... [--judge COUNTS_FILE...]
//
// Each round replays the counts with the fusions so far, and adds those that would save the most dispatches next.
// The files after --judge have no say. They show how well the choice suits other programs.
'use strict';
const { readFileSync } = require('node:fs');
const { basename } = require('node:path');

const LONGEST = 8;
const ROUNDS = 45;
// Counts are flattened by this power, so that a shape that is common across a program beats one hot loop.
const FLATTENING = 0.3;
// So is what each program gains, so that a shape that many programs have beats one that a single program repeats.
const SPREADING = 0.5;
// These always take their slow path, or call C.
const NEVER_FUSED = /^(resolve|note_receiver|native|bypass|announce|forward|athrow|multianewarray|[fd]rem|identityhashcode|\w+_watched)/;

/** @typedef {{op: string, ran: number, wentOn: number}} Count The op is written "name,variant". */
/** @typedef {{counts: Count[], weight: number}} Run */
/** @typedef {{name?: string, next: Map<string, Tree>}} Tree Of fusions. A name is their ops, with spaces between. */

/**
 * @param {string} path
 * @returns {Run[]} with weights that give each program an equal say
 */
function readRuns(path) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const runs = lines.map((line) => {
    const counts = line.trim().split(' ').map((word) => {
      const [op, ran, wentOn] = word.split(':');
      return { op, ran: Number(ran), wentOn: Number(wentOn) };
    });
    return { counts, weight: Math.max(...counts.map((count) => count.ran)) ** (FLATTENING - 1) };
  });
  const total = runs.reduce((sum, run) => sum + run.weight * run.counts.reduce((ops, count) => ops + count.ran, 0), 0);
  // A program with more code is a better sample of programs in general.
  const say = runs.length ** 0.25;
  return runs.map((run) => ({ counts: run.counts, weight: (run.weight * say) / total }));
}

/**
 * @param {Iterable<string>} fusions
 * @returns {Tree}
 */
function treeOf(fusions) {
  /** @type {Tree} */
  const root = { next: new Map() };
  for (const name of fusions) {
    let node = root;
    for (const op of name.split(' ')) {
      const child = node.next.get(op) ?? { next: new Map() };
      node.next.set(op, child);
      node = child;
    }
    node.name = name;
  }
  return root;
}

/**
 * @param {Count[]} counts
 * @param {Tree} tree
 * @returns {{name: string, length: number}[]} the handler that interpreter/translate/fuse.c gives each instruction
 */
function handlersFor(counts, tree) {
  const handlers = counts.map((count) => ({ name: count.op, length: 1 }));
  for (let i = 0; i < counts.length; i++) {
    let node = tree.next.get(counts[i].op);
    for (let length = 2; node && i + length <= counts.length; length++) {
      node = node.next.get(counts[i + length - 1].op);
      if (node?.name) handlers[i] = { name: node.name, length };
    }
  }
  return handlers;
}

/**
 * Calls `visit` for each place where a handler starts, with how often it starts and how often it runs off its end.
 * `joined` is the fusion that would do the work of the next handler too, if there can be one.
 * @param {Run} run
 * @param {Tree} tree
 * @param {(name: string, joined: string | undefined, starts: number, ends: number) => void} visit
 */
function replay({ counts }, tree, visit) {
  const handlers = handlersFor(counts, tree);
  const starts = counts.map((count, i) => Math.max(0, count.ran - (i > 0 ? counts[i - 1].wentOn : 0)));
  starts.forEach((started, i) => {
    if (started < 1) return;
    const { name, length } = handlers[i];
    const next = handlers[i + length];
    const ends = counts.slice(i, i + length).reduce((left, count) => (left * count.wentOn) / count.ran, started);
    if (next) starts[i + length] += ends;
    const canJoin = next && length + next.length <= LONGEST && !NEVER_FUSED.test(name) && !NEVER_FUSED.test(next.name);
    visit(name, canJoin ? `${name} ${next.name}` : undefined, started, ends);
  });
}

/**
 * @param {Map<string, number>} totals
 * @param {string} name
 * @param {number} amount
 */
function add(totals, name, amount) {
  totals.set(name, (totals.get(name) ?? 0) + amount);
}

/**
 * @param {Run[][]} programs
 * @param {Set<string>} fusions
 * @param {'candidates' | 'in use'} which
 * @returns {string[]} those that save the most dispatches first
 */
function ranked(programs, fusions, which) {
  const tree = treeOf(fusions);
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const runs of programs) {
    /** @type {Map<string, number>} */
    const savings = new Map();
    for (const run of runs) {
      replay(run, tree, (name, joined, starts, ends) => {
        if (which === 'in use' && fusions.has(name)) add(savings, name, run.weight * starts);
        if (which === 'candidates' && joined && !fusions.has(joined)) add(savings, joined, run.weight * ends);
      });
    }
    for (const [name, saving] of savings) add(totals, name, saving ** SPREADING);
  }
  return [...totals].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/**
 * @param {Run[][]} programs
 * @param {number} wanted
 * @returns {Set<string>}
 */
function choose(programs, wanted) {
  /** @type {Set<string>} */
  const fusions = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    for (const best of ranked(programs, fusions, 'candidates').slice(0, wanted / ROUNDS)) fusions.add(best);
  }
  return fusions;
}

/**
 * @param {Run[]} runs
 * @param {Tree} tree
 * @returns {number}
 */
function opsPerDispatch(runs, tree) {
  let ops = 0;
  let dispatches = 0;
  for (const run of runs) {
    for (const count of run.counts) ops += count.ran;
    replay(run, tree, (_name, _joined, starts) => (dispatches += starts));
  }
  return ops / dispatches;
}

const [wanted, ...paths] = process.argv.slice(2);
const programs = (paths.includes('--judge') ? paths.slice(0, paths.indexOf('--judge')) : paths).map(readRuns);
const chosen = choose(programs, Number(wanted));
const tree = treeOf(chosen);
for (const path of paths) {
  if (path === '--judge') console.error('Not trained on:');
  else console.error(`${basename(path).padEnd(26)} ${opsPerDispatch(readRuns(path), tree).toFixed(2)} ops a dispatch`);
}
console.log('/* fusions.def - the runs of ops that one handler does. tools/fusions/train writes this file. */');
// Each variant that was seen has a handler of its own, and so has the one that also stores its result.
for (const { op } of programs.flat().flatMap((run) => run.counts)) {
  for (const variant of [op, op.replace(',1', ',0')]) if (!variant.endsWith(',0000')) chosen.add(variant);
}
for (const fusion of [...chosen].sort()) {
  const ops = fusion.split(' ').map((op) => op.split(','));
  const name = ops.map(([op, variant]) => (Number(variant) ? `${op}_${variant}` : op)).join('__');
  console.log(`FUSION(${name}, ${ops.map(([op, variant]) => `X(${op}, 0${Number(variant) || ''})`).join(' ')})`);
}
