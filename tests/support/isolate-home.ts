// Runs before every test file, so that no test can reach the real home folder or real client configs.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'gatefold-user-')));
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(home, 'AppData', 'Local'),
});
for (const name of Object.keys(process.env)) {
  if (/^(GATEFOLD_(HOME|TOKEN)|MCP_.*|XDG_CONFIG_HOME|CODEX_HOME|CLAUDE_CONFIG_DIR)$/.test(name))
    delete process.env[name];
}
afterAll(() => rmSync(home, { recursive: true, force: true }));
