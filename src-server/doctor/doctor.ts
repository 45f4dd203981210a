// The checks that the app and `gatefold doctor` share.
import { Clients, type Installation } from '../clients/clients.ts';
import type { Check } from '../contract/clients.ts';
import { checkClient } from './client-checks.ts';
import { checkAppRecord, checkHome, checkRipgrep, checkServer, checkSettings } from './own-checks.ts';

export async function runChecks(installation: Installation): Promise<Check[]> {
  const { home, headless = false } = installation;
  const [server, ripgrep, clients] = await Promise.all([
    checkServer(installation),
    checkRipgrep(installation),
    new Clients(installation).list(),
  ]);
  // Someone who uses only the command line is not missing the app, or folders in its settings.
  const withoutApp = headless && clients.every(({ state }) => state.startsWith('not-'));
  return [
    checkHome(home),
    ...checkSettings(home, withoutApp),
    server,
    ripgrep,
    checkAppRecord(home, withoutApp),
    ...clients.flatMap(checkClient),
  ];
}
