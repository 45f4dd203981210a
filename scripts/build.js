// Builds the named parts (server, main, renderer) into dist/, or all of them.
import { chmodSync, copyFileSync, cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build } from 'rolldown';
import { noticesFor } from './notices.js';

process.chdir(join(import.meta.dirname, '..'));

/** Every `name.worker.ts` becomes `name.worker.cjs`, beside the program that starts it. */
function workersIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.worker.ts'));
  return Object.fromEntries(files.map((file) => [basename(file, '.ts'), join(folder, file)]));
}

function bundle(input, dir) {
  return build({
    input,
    platform: 'node',
    resolve: { alias: { '@modelcontextprotocol/server/_shims': resolve('src-server/server/sdk-shims.ts') } },
    external: ['electron', '@vscode/ripgrep', /^node:/],
    output: {
      dir,
      format: 'cjs',
      minify: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
    },
  });
}

const parts = {
  async server() {
    await bundle({ gatefold: 'src-server/cli/gatefold.ts', ...workersIn('src-server') }, 'dist/server');
    chmodSync('dist/server/gatefold.cjs', 0o755);
    const { rgPath } = await import('@vscode/ripgrep');
    const codecs = [
      'jpeg/codec/dec/mozjpeg_dec.wasm',
      'jpeg/codec/enc/mozjpeg_enc.wasm',
      'webp/codec/dec/webp_dec.wasm',
    ];
    for (const file of [rgPath, ...codecs.map((path) => `node_modules/@jsquash/${path}`)]) {
      copyFileSync(file, join('dist/server', basename(file)));
    }
    cpSync('node_modules/pdfjs-dist/cmaps', 'dist/server/cmaps', { recursive: true });
    writeFileSync('dist/server/THIRD-PARTY-NOTICES.txt', noticesFor(['src-server']));
  },
  async main() {
    await bundle({ main: 'src-main/main.ts', ...workersIn('src-main') }, 'dist/main');
    // A sandboxed preload script cannot load chunks, so it is bundled alone.
    await bundle({ preload: 'src-main/preload.ts' }, 'dist/main');
  },
  async renderer() {
    const vite = await import('vite');
    await vite.build({ logLevel: 'warn' });
  },
};

const asked = process.argv.slice(2);
for (const part of asked.length > 0 ? asked : Object.keys(parts)) {
  rmSync(join('dist', part), { recursive: true, force: true });
  await parts[part]();
}
