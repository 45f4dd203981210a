import type { ComponentType } from 'react';
import { Activity } from '../activity/activity.tsx';
import { Clients } from '../clients/clients.tsx';
import { Overview } from '../overview/overview.tsx';
import { Rules } from '../rules/rules.tsx';
import { Server } from '../server/server.tsx';
import { Settings } from '../settings/settings.tsx';
import { TryIt } from '../try-it/try-it.tsx';
import { Approvals } from '../approvals/approvals.tsx';
import { Folders } from '../folders/folders.tsx';
import { Welcome } from '../welcome/welcome.tsx';
import type { Place } from './navigation.ts';

/** All are small. What is heavy (the chart, syntax colours, Markdown) loads where it is first shown. */
export const screens: Record<Place, ComponentType> = {
  welcome: Welcome,
  approvals: Approvals,
  folders: Folders,
  overview: Overview,
  activity: Activity,
  clients: Clients,
  rules: Rules,
  server: Server,
  'try-it': TryIt,
  settings: Settings,
};
