// Preloaded into the built server with `node --require`. It counts the calls to node:fs that a plan names,
// and strikes at one of them. The plan is the JSON file at $FAULTS, read at start and before each message.
const fs = require('node:fs');
const { resolve } = require('node:path');

const real = { ...fs };
const planFile = process.env.FAULTS;
const changing = /^(create|write|rename|link|unlink|symlink|mkdir|rmdir|rm|truncate|fchmod)$/;
const opened = new Map();
let plan = {};
let count = 0;
let inside = false;

function unwatched(act) {
  const was = inside;
  inside = true;
  try {
    return act();
  } finally {
    inside = was;
  }
}

function arm() {
  const next = JSON.parse(unwatched(() => real.readFileSync(planFile, 'utf8')));
  if (next.round !== plan.round) [plan, count] = [next, 0];
}

function spelled(target) {
  if (typeof target === 'number') return opened.get(target) ?? '';
  return resolve(String(target)).replace(
    /^\/proc\/self\/fd\/(\d+)/,
    (all, held) => opened.get(Number(held)) ?? all,
  );
}

const failure = (code) => Object.assign(new Error(`${code}: injected`), { code });

function strike(call, args) {
  const path = spelled(call === 'symlink' ? args[1] : args[0]);
  const line = `${call} ${path}${/^(rename|link)$/.test(call) ? ` ${spelled(args[1])}` : ''}`;
  // The server fills this on a timer, which would shift the count.
  if (path.includes('/code-cache')) return;
  if (plan.noLinks && call === 'link') throw failure('EPERM');
  if (!path.includes(plan.within ?? '\0') || (plan.only && !new RegExp(plan.only).test(line))) return;
  if (!plan.only && !plan.everyCall && !changing.test(call)) return;
  real.appendFileSync(`${planFile}.trace`, `${line}\n`);
  if (++count !== plan.at && !(plan.lasting && plan.at > 0 && count > plan.at)) return;
  if (plan.save) {
    const { path: saved, content, byRename } = plan.save;
    real.writeFileSync(byRename ? `${planFile}.saved` : saved, content);
    if (byRename) real.renameSync(`${planFile}.saved`, saved);
  }
  if (call === 'write' && plan.torn) {
    const bytes = Buffer.from(args[1]);
    real.writeFileSync(args[0], bytes.subarray(0, bytes.length > 100 ? bytes.length >> 1 : 0));
  }
  if (plan.error) throw failure(plan.error);
  if (plan.signal) process.kill(process.pid, plan.signal);
}

function wrap(owner, name, call, fail) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (inside) return original(...args);
    return unwatched(() => {
      try {
        strike(call === 'open' && String(args[1]).startsWith('w') ? 'create' : call, args);
      } catch (error) {
        return fail(error, args);
      }
      const result = original(...args);
      if (call === 'open') opened.set(result, spelled(args[0]));
      return result;
    });
  };
}

const calls = 'open write rename link unlink symlink mkdir rmdir rm truncate fchmod lstat readdir read';
const aliases = { writeFile: 'write', fsync: 'flush', fdatasync: 'flush' };
for (const name of [...calls.split(' '), ...Object.keys(aliases)]) {
  wrap(fs, `${name}Sync`, aliases[name] ?? name, (error) => {
    throw error;
  });
}
wrap(fs, 'fsync', 'flush', (error, args) => process.nextTick(args[1], error));

arm();
const { emit } = process.stdin;
process.stdin.emit = function (event, ...rest) {
  if (event === 'data') arm();
  return emit.call(this, event, ...rest);
};
