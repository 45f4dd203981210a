import { sep } from 'node:path';

/** Strictly inside. Both paths are real and absolute, so their spelling can be compared. */
export const liesIn = (path: string, folder: string) =>
  path !== folder && path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
