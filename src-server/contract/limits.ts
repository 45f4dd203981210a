/** Every stated limit. docs/tools.md lists them from here. */
export const limits = {
  answerBytes: 100_000,
  encodedAnswerBytes: 900_000,
  contentBytes: 8 * 1024 * 1024,
  messageBytes: 64 * 1024 * 1024,
  messageValues: 1_000_000,
  editableFileBytes: 64 * 1024 * 1024,
  filesInRead: 500,
  operations: 5_000,
  entriesInChange: 200_000,
  pendingChanges: 50,
  concurrentCalls: 64,
  longWorkMs: 20_000,
  /** Below the 60 s after which the most impatient clients give a call up. */
  approvalWaitMs: 45_000,
} as const;
