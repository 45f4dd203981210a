/** Which of Activity's dialogs is open. One takes the place of another. */
export type Opened =
  | { kind: 'record'; id: number }
  | { kind: 'undo'; changeId: string }
  | { kind: 'rollback'; client?: string; moment?: string }
  | { kind: 'history'; path: string }
  | { kind: 'verify' };
