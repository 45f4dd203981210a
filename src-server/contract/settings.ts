import * as z from 'zod';

/** From the strictest to the freest. */
export const accessLevels = ['read-only', 'notes', 'ask', 'auto'] as const;
export type Access = (typeof accessLevels)[number];

export const languages = ['en', 'es', 'zh-CN', 'ru'] as const;
export type Language = (typeof languages)[number];

/** Globs on a name, or on the last names of a path, in any case. `!` makes an exception. */
export const defaultHiddenPatterns = [
  '.env',
  '.env.*',
  '*.env',
  '.envrc',
  '.dev.vars',
  '!.env.example',
  '!.env.sample',
  '!.env.template',
  'id_rsa*',
  'id_dsa*',
  'id_ecdsa*',
  'id_ed25519*',
  '*.pem',
  '*.key',
  '*.ppk',
  '*.p8',
  '*.p12',
  '*.pfx',
  '*.jks',
  '*.keystore',
  '.ssh',
  '.aws',
  '.azure',
  '.gnupg',
  '.kube',
  '.docker/config.json',
  '.config/gcloud',
  '.netrc',
  '_netrc',
  '.npmrc',
  '.pypirc',
  '.pgpass',
  '.git-credentials',
  '.password-store',
  '*.kdbx',
  '*.kdb',
  '*.1pux',
  '*.opvault',
  '*.keychain',
  '*.keychain-db',
  'wallet.dat',
];

export const folderSchema = z.object({
  /** Absolute, as the user picked it. */
  path: z.string().min(1),
  access: z.enum(accessLevels),
  /** Hidden subfolders, relative to the folder. */
  hidden: z.array(z.string().min(1)).default([]),
});
export type FolderSetting = z.infer<typeof folderSchema>;

const gigabyte = 1024 ** 3;
const positive = z.number().int().positive();

export const settingsSchema = z.object({
  format: z.literal(1),
  folders: z.array(folderSchema).default([]),
  hiddenPatterns: z.array(z.string().min(1).max(500)).default(defaultHiddenPatterns),
  paused: z.boolean().default(false),
  versions: z
    .object({ days: positive.min(7).default(30), bytes: positive.default(2 * gigabyte) })
    .prefault({}),
  /** How much may change without asking within an hour, across all servers. */
  brake: z.object({ files: positive.default(200), bytes: positive.default(gigabyte) }).prefault({}),
  logDays: positive.default(365),
  http: z
    .object({ enabled: z.boolean().default(false), port: positive.max(65_535).default(8000) })
    .prefault({}),
  /** Ids of the clients that the user connected, so that a dropped entry is noticed. */
  clients: z.array(z.string()).default([]),
  welcomed: z.boolean().default(false),
  language: z.enum(['system', ...languages]).default('system'),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  diffLayout: z.enum(['unified', 'split']).default('unified'),
  notifications: z.boolean().default(true),
  startAtLogin: z.boolean().default(false),
});
export type Settings = z.infer<typeof settingsSchema>;

/** What the model may do at a path, and which rule says so. */
export type Verdict =
  | { kind: 'outside' }
  | { kind: 'unreachable' }
  | { kind: 'hidden'; rule: string }
  | {
      kind: 'open';
      folder: string;
      /** The stricter of the settings' level and the command line's. */
      access: Access;
      /** Whether either of them is `ask`: `notes` is stricter than that, but does not ask by itself. */
      asks: boolean;
      inSettings: boolean;
      guardedBy: string | undefined;
    };
