import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Clients } from '../../src-server/clients/clients.ts';
import { settingsSchema } from '../../src-server/contract/settings.ts';
import { SettingsFile } from '../../src-server/home/settings-file.ts';

export const program = {
  binary: process.execPath,
  script: join(import.meta.dirname, '..', '..', 'dist', 'server', 'gatefold.cjs'),
};

export const sample = (id) => readFileSync(join(import.meta.dirname, 'samples', `${id}.txt`), 'utf8');

export const claudeConfig = '.config/Claude/claude_desktop_config.json';

/** A user's home folder on some system, inside the test run's own temporary home. */
export function machine(platform = 'linux') {
  const userHome = mkdtempSync(join(homedir(), 'Ana María '));
  const home = join(userHome, '.gatefold');
  const system = { platform, userHome, env: {} };
  const clients = new Clients({ home, program, system });
  const path = (name) => join(userHome, name);
  return {
    home,
    system,
    clients,
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    put(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
    settings: (values) => new SettingsFile(home).write(settingsSchema.parse({ format: 1, ...values })),
    status: async (id, from = clients) => (await from.list()).find((status) => status.id === id),
  };
}
