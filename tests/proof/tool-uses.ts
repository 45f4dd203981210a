import { append, batch, copy, edit, mkdir, move, remove, write } from './support.ts';

const at = (tool) => (path) => [{ tool, path }];

/** Every way to hand each tool a path. `own.txt` is an ordinary file in the folder. */
export const reading = {
  read_file: at('read_file'),
  read_text_file: at('read_text_file'),
  read_media_file: at('read_media_file'),
  read_multiple_files: (path) => [{ tool: 'read_multiple_files', paths: [path] }],
  get_file_info: at('get_file_info'),
  list_directory: (path) => [{ tool: 'list_directory', path, max_depth: 4 }],
  list_directory_with_sizes: at('list_directory_with_sizes'),
  directory_tree: at('directory_tree'),
  search_files: (path) => [
    { tool: 'search_files', path },
    { tool: 'search_files', directory: path, pattern: '**' },
  ],
  search_content: (path) => [{ tool: 'search_content', path, query: 'top', includeIgnored: true }],
  listar_archivos: (subcarpeta) => [{ tool: 'listar_archivos', subcarpeta }],
  leer_archivo: (path) => [{ tool: 'leer_archivo', nombre_archivo: path }],
};

export const changing = {
  write_file: (path) => [write(path)],
  edit_file: (path) => [edit(path, 'TOP', 'x'), { ...edit(path, 'TOP', 'x'), dryRun: true }],
  append_file: (path) => [append(path)],
  create_directory: (path) => [mkdir(path)],
  move_file: (path) => [move(path, 'taken'), move('own.txt', path, true)],
  copy_file: (path) => [copy(path, 'taken'), copy('own.txt', path, true)],
  delete_file: (path) => [remove(path)],
  apply_changes: (path) => [
    batch(write('first.txt'), write(path)),
    batch(write('first.txt'), copy(path, 'taken')),
  ],
  crear_archivo_markdown: (path) => [
    { tool: 'crear_archivo_markdown', nombre_archivo: path, contenido: 'x' },
  ],
};

export const pathless = ['list_allowed_directories', 'get_change_status'];
