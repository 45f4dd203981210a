// Serves the window's page from an origin of its own, and shuts every other way in and out.
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { app, protocol, session } from 'electron';
import { rendererFolder } from '../places.ts';

export const pageOrigin = 'gatefold://app';

const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  'media-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

async function answer(request: Request): Promise<Response> {
  const { host, pathname } = new URL(request.url);
  const file = join(rendererFolder, pathname);
  const type = contentTypes[extname(file)];
  const ours = host === 'app' && file.startsWith(rendererFolder + sep);
  const body = ours && type && (await readFile(file).catch(() => undefined));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': contentSecurityPolicy,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

/** Electron takes these only before it is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'gatefold', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function servePage(): void {
  protocol.handle('gatefold', answer);
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_, __, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  // The spelling checker would fetch its dictionaries from the web.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
}
