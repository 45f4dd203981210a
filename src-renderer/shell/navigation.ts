import type { Screen } from '../../src-main/ipc/views.ts';
import { createStore } from '../design/store.ts';

export type Place = Screen | 'welcome' | 'try-it';

export const place = createStore<Place>('overview');
export const navigate = place.set;
