// Compiling the server is a quarter of its start, so the engine's compiled code is kept in the home folder.
// Node 20 has no `module.enableCompileCache`.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { privateFolder } from '../home/home.ts';

/** By then the functions that answer a client have been compiled too. */
const saveAfterMs = 1000;
const keepMs = 30 * 24 * 60 * 60 * 1000;

async function save(home: string, scripts: Map<string, Script>): Promise<void> {
  if (!existsSync(home)) return;
  const { replaceFile } = await import('../home/replace-file.ts');
  const folder = privateFolder(home, 'code-cache');
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > keepMs) rmSync(path);
  }
  for (const [path, script] of scripts) replaceFile(path, script.createCachedData());
}

/** Loads chunks of the bundle. Their names hold the hash of their code, so a cache cannot be stale. */
export async function withCodeCache<T>(home: string, load: () => Promise<T>): Promise<T> {
  const { extensions } = createRequire(import.meta.filename);
  const compiled = new Map<string, Script>();
  extensions['.cjs'] = (module, filename) => {
    const path = join(home, 'code-cache', `${basename(filename)}-${process.versions.v8}-${process.arch}`);
    let cachedData;
    try {
      cachedData = readFileSync(path);
    } catch {
      // The first start, or a home that the server will have more to say about.
    }
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (script.cachedDataRejected !== false) compiled.set(path, script);
    script.runInThisContext()(
      module.exports,
      (id: string) => module.require(id),
      module,
      filename,
      dirname(filename),
    );
  };
  try {
    return await load();
  } finally {
    delete extensions['.cjs'];
    if (compiled.size > 0) setTimeout(() => save(home, compiled).catch(() => {}), saveAfterMs).unref();
  }
}
