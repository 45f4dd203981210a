import { describeFault } from '../clients/config-file.ts';
import type { Check, ClientProblem, ClientStatus } from '../contract/clients.ts';

function explain({ id, name }: ClientStatus, problem: ClientProblem): Check {
  const mendable = { ok: false, subject: name, repair: id };
  const cure = `Open Gatefold, choose Repair beside ${name}, then restart ${name}.`;
  switch (problem.kind) {
    case 'entry-dropped':
      return {
        ...mendable,
        id: 'client-entry-dropped',
        cause: `${name}'s config has lost Gatefold's entry. It can overwrite an edit made while it runs.`,
        cure: `Quit ${name} fully. ${cure}`,
      };
    case 'app-moved':
      return {
        ...mendable,
        id: 'client-app-moved',
        cause: `${name}'s entry does not start this copy of Gatefold. The app was moved, or the entry was edited.`,
        cure,
      };
    case 'config-unreadable': {
      const detail = describeFault(problem.file, problem);
      return {
        id: 'client-config-unreadable',
        ok: false,
        subject: name,
        detail,
        cause: `${name}'s config cannot be read. ${detail}`,
        cure: 'Correct the file in a text editor.',
      };
    }
  }
}

export function checkClient(status: ClientStatus): Check[] {
  const { name, state, problem, otherServers } = status;
  const checks = otherServers.map(({ file, key }): Check => ({
    id: 'client-other-server',
    ok: false,
    subject: name,
    detail: key,
    cause: `${name} also runs the filesystem server "${key}", which can write without approval.`,
    cure: `Import its folders and remove it on Gatefold's Clients screen, or delete its entry from ${file}.`,
  }));
  if (problem) return [explain(status, problem), ...checks];
  if (state !== 'connected' && state !== 'needs-restart') return checks;
  const cause = state === 'connected' ? 'is connected now.' : 'is set up, and connects when it next starts.';
  return [{ id: 'client', ok: true, subject: name, cause: `${name} ${cause}` }, ...checks];
}
