// Swaps a real folder or file with a link to the outside, and back, until its input ends.
const { renameSync } = require('node:fs');

const [path, parked, link] = process.argv.slice(2);
const pause = new Int32Array(new SharedArrayBuffer(4));
// A sleeper that wakes is let in at once, so the swaps land inside the server's calls even on one core.
const rest = () => Atomics.wait(pause, 0, 0, Math.random() ** 3 * 2);
let taken = 0;

function place(from) {
  try {
    renameSync(from, path);
  } catch {
    // The server has made a folder of that name in the gap.
    renameSync(path, `${parked}-${taken++}`);
    place(from);
  }
}

function swap() {
  for (let count = 0; count < 20; count++) {
    renameSync(path, parked);
    place(link);
    rest();
    renameSync(path, link);
    place(parked);
    rest();
  }
  setImmediate(swap);
}

process.stdin.on('end', () => process.exit(0)).resume();
swap();
