import type { ErrorCode, GatefoldError } from '../contract/errors.ts';
import { quote } from '../sandbox/path-rules.ts';

const unexpected = 'No se pudo usar {}. Avisa al usuario.';

const words: Record<ErrorCode, string> = {
  INVALID_ARGUMENT:
    'Los argumentos no son válidos. Revisa sus nombres y valores en la lista de herramientas.',
  INVALID_PATH: 'El nombre {} es demasiado largo o lleva caracteres no permitidos. Elige otro.',
  AMBIGUOUS_PATH: '{} puede referirse a más de un lugar. Copia la ruta exacta de listar_archivos.',
  OUTSIDE: 'Acceso denegado: la ruta está fuera de la carpeta permitida.',
  HIDDEN: 'Acceso denegado: una regla oculta {}.',
  NOT_ALLOWED: 'Acceso denegado: el nivel de acceso de la carpeta no permite crear {}.',
  NO_FOLDERS:
    'Aún no hay ninguna carpeta permitida. El usuario puede añadirla en la aplicación Gatefold o con MCP_SANDBOX.',
  OFFLINE: 'La carpeta no está disponible: se movió o su unidad no está conectada.',
  PAUSED: 'Gatefold está en pausa. Solo el usuario puede reanudarlo.',
  SETTINGS_UNREADABLE:
    'No se pueden leer los ajustes de Gatefold, así que no hay acceso. El usuario debe abrir la aplicación.',
  NOT_FOUND: 'No existe {}. Usa listar_archivos para ver qué hay.',
  NOT_A_FILE: '{} es una carpeta u otra cosa, no un archivo. Usa listar_archivos.',
  NOT_A_FOLDER: '{} no es una carpeta, o pasa por algo que no lo es.',
  ALREADY_EXISTS: 'Ya existe {} y no se sobrescribe. Elige otro nombre.',
  NOT_EMPTY: unexpected,
  NOT_TEXT: '{} no es texto: su contenido es binario.',
  ENCODING: '{} no es texto en UTF-8 ni en UTF-16. El usuario puede guardarlo de nuevo en UTF-8.',
  UNREADABLE_DOCUMENT:
    'No se puede leer el documento {}: tiene contraseña, está dañado o su formato no se admite.',
  NO_MATCH: unexpected,
  SEVERAL_MATCHES: unexpected,
  LIMIT: 'Se superó un límite de tamaño, de tiempo o de cambios pendientes. Inténtalo con menos.',
  DENIED_BY_USER: 'El usuario rechazó el cambio y no se escribió nada.',
  NOBODY_TO_ASK:
    'El cambio necesita aprobación y la aplicación Gatefold no está disponible. No se escribió nada.',
  CONFLICT: '{} cambió mientras tanto y no se escribió nada. Inténtalo de nuevo.',
  CANCELLED: 'La llamada se canceló y no se escribió nada.',
  PERMISSION: 'El sistema no da permiso para usar {}.',
  BUSY: 'Otro programa está usando {}. Inténtalo más tarde.',
  DISK_FULL: 'El disco está lleno y no se escribió nada.',
  IO: unexpected,
};

export function errorInSpanish(
  { code, detail }: GatefoldError,
  args: Record<string, unknown> | undefined,
): string {
  const asked = args?.nombre_archivo ?? args?.subcarpeta;
  const name = typeof asked === 'string' ? asked : '';
  const shown = quote(/^([\\/~]|[a-z]:)/i.test(name) ? (name.split(/[\\/]/).at(-1) ?? '') : name);
  const reason = code === 'DENIED_BY_USER' && detail ? ` Su motivo: ${detail}` : '';
  return `${words[code].replace('{}', () => shown)}${reason} [${code}]`;
}
