// The three tools of the Spanish tutorial server. No answer shows an absolute path.
import * as z from 'zod';
import { withFile } from '../sandbox/open-file.ts';
import { paths } from '../sandbox/path-rules.ts';
import type { Policy } from '../sandbox/policy.ts';
import { meansAllFolders } from '../sandbox/resolve.ts';
import { atPath, count, defineTool, readOnly, writing } from './define-tool.ts';
import { listAllFolders, listInto } from './list-directory.ts';
import { Rows } from './listing.ts';
import { errorInSpanish } from './notas-errors.ts';
import { readNoted, roomFor, sourceOf } from './read-text.ts';
import type { Toolset } from './toolset.ts';
import { planWrite } from './write-file.ts';

function relative(policy: Policy, real: string): string {
  const root = policy.rootOf(real);
  const names = paths.names(real.slice(root?.real.length));
  return (policy.roots.length > 1 ? [root?.name, ...names] : names).join('/');
}

const desde = count.optional().describe('Solo para continuar una respuesta cortada');
const cortado = (desde: number) =>
  `[Respuesta cortada. Para ver el resto, repite la llamada con desde=${desde}]`;

const listarArchivos = defineTool({
  name: 'listar_archivos',
  title: 'Listar archivos',
  description: 'Lista los archivos y las subcarpetas de la carpeta de notas, o de una de sus subcarpetas.',
  input: z.strictObject({ subcarpeta: z.string().default(''), desde }),
  annotations: readOnly,
  async run(args, call) {
    const rows = new Rows(args.desde);
    if (meansAllFolders(call.policy, args.subcarpeta)) listAllFolders(rows, call);
    else {
      await atPath(call, args.subcarpeta, ({ real }) => {
        const lead = relative(call.policy, real);
        return listInto(rows, call, real, lead && `${lead}/`, 1, { complete: true, unreadable: 0 });
      });
    }
    return rows.lines.concat(rows.full ? cortado(rows.next) : []).join('\n') || 'La carpeta está vacía.';
  },
});

const leerArchivo = defineTool({
  name: 'leer_archivo',
  title: 'Leer archivo',
  description: 'Devuelve el texto de un archivo de la carpeta de notas.',
  input: z.strictObject({ nombre_archivo: z.string(), desde }),
  annotations: readOnly,
  run: ({ nombre_archivo: asked, desde: startByte }, call) =>
    atPath(call, asked, ({ real }) =>
      withFile(real, async (file) => {
        const page = await readNoted(call, real, file, await sourceOf(file, call), asked, {
          bytes: roomFor(call),
          startByte,
        });
        return page.rest ? `${page.text}\n${cortado(page.to)}` : page.text;
      }),
    ),
});

const crearArchivoMarkdown = defineTool({
  name: 'crear_archivo_markdown',
  title: 'Crear archivo Markdown',
  description: 'Crea un archivo Markdown nuevo, con sus subcarpetas. Añade .md si falta. Nunca sobrescribe.',
  input: z.strictObject({ nombre_archivo: z.string().regex(/[^\s./\\]\s*$/), contenido: z.string() }),
  annotations: writing({ idempotentHint: false, destructiveHint: false }),
  run:
    ({ nombre_archivo: asked, contenido }) =>
    async (planner) => {
      const { real } = await planWrite(
        planner,
        /\.md$/i.test(asked) ? asked : `${asked}.md`,
        contenido,
        false,
      );
      return `Archivo creado: ${relative(planner.policy, real)}`;
    },
});

export const notas: Toolset = {
  tools: [listarArchivos, leerArchivo, crearArchivoMarkdown],
  instructions: () =>
    'Gatefold da acceso a la carpeta de notas del usuario. Las rutas son relativas a ella; si hay varias, empiezan por el nombre de una. Se puede leer y crear archivos Markdown, nunca sobrescribirlos. Una respuesta lleva unos 100 KB. Crear un archivo puede necesitar la aprobación del usuario.',
  failure: errorInSpanish,
  waiting: ({ state }) =>
    `${state === 'asking' ? 'Esperando la aprobación del usuario; aún no se ha escrito nada' : 'El archivo aún se está guardando'}. Repite la misma llamada para esperar el resultado.`,
};
