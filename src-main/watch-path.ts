import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

/**
 * Watches a file, or the entries of a folder, that may not exist yet and may be replaced or deleted. The listener
 * gets the name of the entry that changed, or null where anything may have. Returns the function that stops.
 */
export function watchPath(target: string, listener: (name: string | null) => void): () => void {
  let watchers: FSWatcher[] = [];

  function stop() {
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  function add(path: string, onEvent: (name: string | null) => void) {
    try {
      watchers.push(watch(path, (_, name) => onEvent(name)).on('error', () => {}));
    } catch {
      // Missing, or the system is out of watches. Bringing the window forward looks at everything again.
    }
  }

  function arm() {
    stop();
    let nearest = target;
    while (!existsSync(dirname(nearest)) && dirname(nearest) !== nearest) nearest = dirname(nearest);
    const parent = dirname(nearest);
    add(parent, (name) => {
      // A watched folder reports its own removal under its own name.
      if (name !== null && name !== basename(nearest) && name !== basename(parent)) return;
      arm();
      listener(null);
    });
    add(target, listener);
  }

  arm();
  return stop;
}
