import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startApprover } from '../support/approver.ts';
import { serve, startServer, workspace } from '../support/server.ts';

const flags = ['--toolset', 'notas'];

test('the tutorial runs: list, create, read back, no second create, no way out', async () => {
  const { client, ok, call, read, base, path } = await startServer(
    { 'ideas/b.txt': 'b', 'foto.bin': Buffer.from([0, 1]) },
    { flags },
  );
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'listar_archivos',
    'leer_archivo',
    'crear_archivo_markdown',
  ]);
  expect(await ok('listar_archivos')).toBe('[FILE] foto.bin\n[DIR] ideas');
  expect(await ok('listar_archivos', { subcarpeta: path('ideas') })).toBe('[FILE] ideas/b.txt');
  expect(await ok('crear_archivo_markdown', { nombre_archivo: 'prueba', contenido: '# Año' })).toBe(
    'Archivo creado: prueba.md',
  );
  expect(await ok('crear_archivo_markdown', { nombre_archivo: path('a/b.md'), contenido: '' })).toBe(
    'Archivo creado: a/b.md',
  );
  expect(await ok('leer_archivo', { nombre_archivo: 'prueba.md' })).toBe('# Año');
  expect(
    (await call('crear_archivo_markdown', { nombre_archivo: 'prueba', contenido: 'otra' })).text,
  ).toContain('Ya existe');
  expect(read('prueba.md')).toBe('# Año');
  for (const [nombre_archivo, words] of [
    ['..\\..\\Windows\\win.ini', 'Acceso denegado'],
    [path('nada.md'), 'No existe "nada.md"'],
    ['ideas', 'es una carpeta'],
    ['foto.bin', 'no es texto'],
  ]) {
    const { isError, text } = await call('leer_archivo', { nombre_archivo });
    expect([isError, text.includes(words), text.includes(base)], text).toEqual([true, true, false]);
  }
  expect(client.getInstructions()).not.toContain(base);
});

test('a long note is read in parts', async () => {
  const { ok } = await startServer({ 'a.md': 'uno\ndos\n' }, { flags, env: { MCP_MAX_FILE_SIZE: '5' } });
  expect(await ok('leer_archivo', { nombre_archivo: 'a.md' })).toMatch(/^uno\n\n.*desde=4\]$/);
  expect(await ok('leer_archivo', { nombre_archivo: 'a.md', desde: 4 })).toBe('dos\n');
});

test("a denial reaches the model in Spanish, with the user's reason", async () => {
  const { call, home } = await startServer({}, { flags: [...flags, '--access', 'ask'] });
  const approver = await startApprover(home);
  const answer = call('crear_archivo_markdown', { nombre_archivo: 'a', contenido: 'a' });
  (await approver.next()).deny('hoy no');
  expect((await answer).text).toMatch(/rechazó.*hoy no/);
  await approver.close();
});

test('its folder is created the first time only', async () => {
  const space = workspace();
  const folder = join(space.base, 'notas');
  const start = () => serve(space, { args: [folder, ...flags] });
  await (await start()).ok('crear_archivo_markdown', { nombre_archivo: 'a', contenido: 'a' });
  expect(readFileSync(join(folder, 'a.md'), 'utf8')).toBe('a');
  rmSync(folder, { recursive: true });
  expect([(await (await start()).call('listar_archivos')).code, existsSync(folder)]).toEqual([
    'OFFLINE',
    false,
  ]);
});
