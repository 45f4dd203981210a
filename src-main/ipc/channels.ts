// Every channel between the window and the main process: its argument's schema and its result's type.
import * as z from 'zod';
import { type Check, clientIds, type ClientStatus } from '../../src-server/contract/clients.ts';
import {
  type ChangeDetail,
  conflictChoiceSchema,
  type FileVersion,
  type UndoPreview,
  undoRequestSchema,
} from '../../src-server/contract/history.ts';
import { type LogCheck, type LogRecord, outcomes } from '../../src-server/contract/log.ts';
import { accessLevels, type Settings, settingsSchema } from '../../src-server/contract/settings.ts';
import type * as View from './views.ts';

const takes =
  <Schema extends z.ZodType>(schema: Schema) =>
  <Result = void>() =>
    ({ schema }) as { schema: Schema; result: Result };

const nothing = takes(z.undefined());
const path = z.string().min(1);
const byPath = takes(z.object({ path }));
const byId = takes(z.object({ id: z.string() }));
const client = z.enum(clientIds);

const activityFilter = z.object({
  search: z.string().max(1000).optional(),
  client: z.string().optional(),
  tool: z.string().optional(),
  outcome: z.enum(outcomes).optional(),
  folder: z.string().optional(),
  since: z.iso.datetime().optional(),
  until: z.iso.datetime().optional(),
});
export type ActivityFilter = z.infer<typeof activityFilter>;

/** The values are checked against the settings' own schema once merged. */
type Preferences = Partial<Omit<Settings, 'format' | 'folders' | 'clients'>>;
const preference = settingsSchema.keyof().exclude(['format', 'folders', 'clients']);
const preferences = z.partialRecord(preference, z.unknown().nonoptional()) as z.ZodType<Preferences>;

export const channels = {
  'app:state': nothing<View.AppState>(),
  'app:copy': takes(z.object({ text: z.string() }))(),
  'app:reveal': byPath(),
  'settings:update': takes(preferences)(),
  /** Sets an unreadable settings file aside and starts from the defaults. */
  'settings:reset': nothing(),

  /** Opens the native picker. Null when the user cancels. */
  'folders:pick': nothing<string | null>(),
  'folders:add': byPath(),
  'folders:remove': byPath(),
  'folders:set-access': takes(z.object({ path, access: z.enum(accessLevels) }))(),
  /** Opens the native picker inside the folder, and hides what is picked. */
  'folders:hide': byPath(),
  'folders:unhide': takes(z.object({ path, hidden: z.string() }))(),
  'rules:explain': byPath<View.PathExplanation>(),

  'clients:list': nothing<ClientStatus[]>(),
  /** Also the repair of a dropped entry or a moved app. */
  'clients:connect': takes(z.object({ id: client }))(),
  'clients:disconnect': takes(z.object({ id: client }))(),
  'clients:import': takes(z.object({ id: client, file: path, key: z.string() }))<{
    added: string[];
    refused: string[];
  }>(),
  'clients:snippet': nothing<string>(),
  'doctor:run': nothing<Check[]>(),

  /** Oldest first. The cards that the window already has come as their ids. */
  'approvals:list': takes(z.object({ known: z.array(z.string()) }))<(View.Approval | string)[]>(),
  'approvals:decide': takes(
    z.object({ ids: z.array(z.string()), approve: z.boolean(), reason: z.string().max(2000).optional() }),
  )(),
  /** Approves the card, and grants its `grantFolder` to its connection. Null minutes: until it disconnects. */
  'approvals:grant': takes(z.object({ id: z.string(), minutes: z.literal([15, 60, null]) }))(),
  'grants:list': nothing<View.Grant[]>(),
  'grants:revoke': byId(),

  'activity:page': takes(
    z.object({ filter: activityFilter, cursor: z.string().regex(/^\d+$/).optional() }),
  )<View.ActivityPage>(),
  'activity:record': takes(z.object({ id: z.number() }))<LogRecord | null>(),
  'activity:facets': nothing<{ clients: string[]; tools: string[] }>(),
  'activity:overview': takes(z.object({ days: z.literal([1, 7, 30]) }))<View.Overview>(),
  /** Opens the native save dialog. Null when the user cancels. */
  'activity:export': takes(z.object({ filter: activityFilter, format: z.enum(['jsonl', 'csv']) }))<{
    path: string;
    records: number;
  } | null>(),
  'activity:verify': nothing<LogCheck>(),

  /** Null once the change has been pruned or purged. */
  'history:change': byId<ChangeDetail | null>(),
  'history:versions': byPath<FileVersion[]>(),
  'history:preview': takes(
    z.object({ request: undoRequestSchema, onConflict: conflictChoiceSchema }),
  )<UndoPreview>(),
  'history:undo': takes(
    z.object({ request: undoRequestSchema, onConflict: conflictChoiceSchema, signature: z.string() }),
  )<{ changeId: string | null }>(),
  'history:usage': nothing<{ bytes: number }>(),
  'history:purge': nothing(),

  'server:state': nothing<View.ServerState>(),
  'server:restart': nothing(),
  'server:new-token': nothing(),
  'server:tools': nothing<View.ToolInfo[]>(),
  'server:call': takes(
    z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) }),
  )<View.ToolAnswer>(),

  'tasks:list': nothing<View.Task[]>(),
  'tasks:cancel': byId(),
};

export type Channel = keyof typeof channels;
export type Argument<C extends Channel> = z.infer<(typeof channels)[C]['schema']>;
export type Result<C extends Channel> = (typeof channels)[C]['result'];

/** A topic tells the window that the channels with that prefix would now answer differently. */
export type Topic = 'app' | 'clients' | 'approvals' | 'grants' | 'activity' | 'history' | 'server' | 'tasks';
export type AppEvent =
  | { kind: 'changed'; topic: Topic }
  | { kind: 'navigate'; screen: View.Screen }
  | { kind: 'add-folder' };

/** `window.gatefold` in the renderer. */
export interface Bridge {
  invoke<C extends Channel>(channel: C, argument: Argument<C>): Promise<View.Reply<Result<C>>>;
  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: AppEvent) => void): () => void;
  /** The path of a dropped file or folder. */
  pathOf(file: File): string;
}
