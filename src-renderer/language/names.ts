// Clients, tools and failures, in the user's words.
import { t } from 'i18next';
import type { ConnectionInfo } from '../../src-server/contract/connection.ts';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import en from './en.json';
import { spellOut } from './invisible.ts';

/** By the name that a client reports, or by the id under which Gatefold registered it. */
const products = new Map([
  ['claude-ai', 'Claude Desktop'],
  ['claude-desktop', 'Claude Desktop'],
  ['claude-code', 'Claude Code'],
  ['cursor', 'Cursor'],
  ['cursor-vscode', 'Cursor'],
  ['vscode', 'VS Code'],
  ['Visual Studio Code', 'VS Code'],
  ['windsurf', 'Windsurf'],
  ['codex', 'Codex CLI'],
  ['codex-mcp-client', 'Codex CLI'],
  ['gemini', 'Gemini CLI'],
  ['gemini-cli-mcp-client', 'Gemini CLI'],
  ['zed', 'Zed'],
  ['lm-studio', 'LM Studio'],
]);

export function clientName(client: string) {
  return products.get(client) ?? (spellOut(client.slice(0, 80)) || t('common.unknownClient'));
}

/** A client may report any name, so one that differs from its config entry is shown with that entry. */
export function connectionName({ client, registeredAs }: ConnectionInfo) {
  const name = clientName(client);
  const via = products.get(registeredAs ?? '');
  return via && via !== name ? t('common.via', { name, via }) : name;
}

export function toolName(tool: string) {
  return Object.hasOwn(en.tool, tool) ? t(`tool.${tool as keyof typeof en.tool}`) : spellOut(tool);
}

/** The translated lead, then the main process's own words, which name the file or the cause. */
export function describeFailure(error: unknown) {
  return {
    title: t(`error.${error instanceof GatefoldError ? error.code : 'IO'}`),
    detail: spellOut(error instanceof Error ? error.message : String(error), '\n\t'),
  };
}
