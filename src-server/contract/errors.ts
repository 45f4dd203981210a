export const errorCodes = [
  'INVALID_ARGUMENT',
  'INVALID_PATH',
  'AMBIGUOUS_PATH',
  'OUTSIDE',
  'HIDDEN',
  'NOT_ALLOWED',
  'NO_FOLDERS',
  'OFFLINE',
  'PAUSED',
  'SETTINGS_UNREADABLE',
  'NOT_FOUND',
  'NOT_A_FILE',
  'NOT_A_FOLDER',
  'ALREADY_EXISTS',
  'NOT_EMPTY',
  'NOT_TEXT',
  'ENCODING',
  'UNREADABLE_DOCUMENT',
  'NO_MATCH',
  'SEVERAL_MATCHES',
  'LIMIT',
  'DENIED_BY_USER',
  'NOBODY_TO_ASK',
  'CONFLICT',
  'CANCELLED',
  'PERMISSION',
  'BUSY',
  'DISK_FULL',
  'IO',
] as const;
export type ErrorCode = (typeof errorCodes)[number];

/** The one error type. The message names the cause and what to do next. */
export class GatefoldError extends Error {
  readonly code: ErrorCode;
  /** Shown to the caller but never logged, so it may quote a file. */
  readonly detail: string | undefined;

  constructor(code: ErrorCode, message: string, detail?: string) {
    super(message);
    this.code = code;
    this.detail = detail;
  }
}

const systemErrors: Record<string, [ErrorCode, string]> = {
  ENOENT: ['NOT_FOUND', 'does not exist. List its folder to see what is there.'],
  ENOTDIR: ['NOT_A_FOLDER', 'is not a folder, or lies inside something that is not one.'],
  EISDIR: ['NOT_A_FILE', 'is a folder, not a file.'],
  ENXIO: ['NOT_A_FILE', 'is not a regular file.'],
  EEXIST: ['ALREADY_EXISTS', 'already exists. Choose another name.'],
  ENOTEMPTY: ['NOT_EMPTY', 'is a folder that is not empty.'],
  ELOOP: ['CONFLICT', 'changed into a link while it was being opened. Try again.'],
  ENAMETOOLONG: ['INVALID_PATH', 'has a name that is too long for this drive. Choose a shorter one.'],
  EACCES: ['PERMISSION', 'is protected by the system (permission denied). Tell the user.'],
  EPERM: [
    'PERMISSION',
    'is protected, or held open by another program. Ask the user to close it, then try again.',
  ],
  EROFS: ['PERMISSION', 'is on a read-only drive. Tell the user.'],
  EBUSY: ['BUSY', 'is in use by another program. Ask the user to close it, then try again.'],
  ENOSPC: ['DISK_FULL', 'could not be written: the disk is full. Ask the user to free some space.'],
  EDQUOT: ['DISK_FULL', 'could not be written: the disk quota is used up. Ask the user to free some space.'],
  EFBIG: ['DISK_FULL', 'could not be written: it is larger than this drive allows.'],
};

export function systemCode(error: unknown): string | undefined {
  return error instanceof GatefoldError ? undefined : (error as { code?: string } | undefined)?.code;
}

/** Words any failure about `subject`. A system error's own message is dropped: it can name outside paths. */
export function asGatefoldError(error: unknown, subject = 'The file'): GatefoldError {
  if (error instanceof GatefoldError) return error;
  if (error instanceof Error && error.name === 'AbortError') {
    return new GatefoldError('CANCELLED', 'The call was cancelled. Nothing was changed.');
  }
  const code = systemCode(error);
  if (code === undefined) return new GatefoldError('IO', `Unexpected failure: ${String(error)}`);
  const [ours, words] = systemErrors[code] ?? [
    'IO',
    `could not be used (system error ${code}). Tell the user.`,
  ];
  return new GatefoldError(ours, `${subject} ${words}`);
}
