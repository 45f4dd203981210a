// For remove-guards.js: a guard's name, its file in src-server, its code, the code without it, and the test that notices.
const table = ['escapes', 'every escape'];
const intoView = ['escapes', 'into view'];
const levels = ['escapes', 'no tool changes'];
const swappedReads = ['swapper', 'leads no read'];
const swappedChanges = ['swapper', 'leads no change'];
const batchKills = ['kills', 'step of a batch'];
const flushOrder = ['recovery', 'each flush'];
const savedAfter = ['recovery', 'after the crash is left'];
const savedDuring = ['recovery', 'another program saves'];

// oxfmt-ignore
export const guards = [
  ['Paths are compared by whole names', 'sandbox/path-rules', 'return path.length === folder.length ||', 'return true ||', table],
  ['Where a link leads is checked', 'sandbox/resolve', 'if (!policy.rootOf(place.real)) throw', 'if (false) throw', table],
  ['Hidden patterns', 'sandbox/policy', 'return rule === undefined ?', 'return true ?', intoView],
  ['Hidden subfolders', 'sandbox/policy', '...hiddenPaths.map(', '...[].map(', table],
  ['The home folder is out of reach', 'sandbox/policy', '...unreachablePaths.map(', '...[].map(', table],
  ['Listings leave hidden names out', 'sandbox/walk', '!closed(entry.name) &&', '', table],
  ['A move cannot uncover a hidden file', 'changes/judgement', '!was !== !becomes', 'false', intoView],
  ['A copy skips hidden files', 'changes/planner', '!closed(name)', 'true', intoView],
  ['A delete refuses hidden files', 'changes/judgement', 'if (this.#policy.closed(real))', 'if (false)', intoView],
  ['Read-only', 'changes/judgement', "level.access === 'read-only'", 'false', levels],
  ['Notes', 'changes/judgement', "level.access === 'notes'", 'false', levels],
  ['Ask', 'changes/judgement', '||= level.asks', '= false', levels],
  ['Guarded files ask', 'changes/judgement', "this.askBecause({ kind: 'guarded',", 'void ({', levels],
  ['Pause', 'server/gateway', '!policy.settings.paused', 'true', levels],
  ['Corrupt settings allow nothing', 'home/settings-file', 'if (result.success) return result.data;', 'return result.data ?? parse(absent);', ['errors', 'corrupt settings']],
  ['A folder that is read is confirmed', 'sandbox/folder-view', 'process.cwd() === view.real', 'true', swappedReads],
  ['A file is opened with no link followed', 'sandbox/open-file', ' | noFollow;', ';', swappedReads],
  ['A folder that is changed is confirmed', 'sandbox/folder-handle', 'readlinkSync(`/proc/self/fd/${descriptor}`) === real', 'true', swappedChanges],
  ['Changes go through the held folder', 'sandbox/folder-handle', 'return this.#byPath ? paths.child', 'return true ? paths.child', swappedChanges],
  ['An approval covers the bytes shown', 'changes/change', 'approval.signature !== signatureOf(steps)', 'false', ['retention', 'approval covers']],
  ['Unseen text is not overwritten', 'changes/planner', 'if (kind) this.judgement', 'if (false) this.judgement', ['retention', 'read in part']],
  ['A locked file is not replaced', 'changes/planner', 'this.draft.assertWritable(path, before);', '', ['drives', 'permissions stop']],
  ['The lock', 'changes/lock', 'await acquire(own, held, signal);', '', ['crowd', 'eight']],
  ['A live holder keeps the lock', 'changes/lock', ' && !hasEnded(owner)', ' && false', ['recovery', 'stalled']],
  ['A lock always has its mark', 'changes/lock', 'if (!marked.has(own)) {', 'if (!marked.has(own)) { marked.add(own);', ['errors', 'mark could not']],
  ['The intent comes first', 'changes/store', 'intent.begin(line);', '', ['kills', 'step of a write$']],
  ['Phases are marked', 'changes/store', 'intent.mark({ phase });', '', batchKills],
  ['A replaced folder ends a phase', 'sandbox/step', "step.before !== null && step.after?.kind === 'folder'", 'false', ['recovery', 'undo that replaces']],
  ['Recovery marks its own phases', 'changes/recovery', 'if (phase) intent.mark', 'if (false) intent.mark', ['kills', 'step of a recovery']],
  ['Recovery runs before each change', 'changes/store', 'await this.recovery.run();', '', ['recovery', 'running server']],
  ['A torn journal line is removed', 'changes/recovery', "=== 'falls') this.#journal.cut", "=== '') this.#journal.cut", ['recovery', 'running server']],
  ['Recovery goes by the hash', 'sandbox/revert-step', '!(await target.holds(placed, site.pace))', 'false', savedAfter],
  ['An offline folder is waited for', 'changes/recovery', "throw new Error('A folder is offline.')", '', ['recovery', 'offline folder']],
  ['Unsettled paths are not changed', 'changes/recovery', '!this.#unsettled.overlaps(real)', 'true', ['recovery', 'offline folder']],
  ['A failed commit is taken back', 'changes/store', '(await rollBack(site, intent, reached))', 'undefined', ['errors', 'ENOSPC.*a write']],
  ['What is set aside is checked', 'sandbox/apply-step', '(await aside.holds(before, site.pace, seen))', 'true', savedDuring],
  ['A file is checked just before it is replaced', 'sandbox/spot', 'now?.size === seen.size && now.mtimeMs === seen.mtimeMs', 'true', ['recovery', 'holds a file saves']],
  ['A move replaces nothing', 'sandbox/spot', 'throw taken();', ';', ['recovery', 'takes during']],
  ['Files are flushed', 'sandbox/flushes', 'return fsyncSync(only)', 'return', flushOrder],
  ['Folders are flushed', 'changes/store', 'site.flush();', '', flushOrder],
  ['The intent and journal are flushed', 'changes/own-files', 'fdatasyncSync(descriptor);', '', flushOrder],
  ['Old versions are kept', 'changes/store', "undoable ? filesOn('before', steps) : []", '[]', ['undo', 'every kind']],
  ['Modes are kept', 'sandbox/stage', 'fchmodSync(descriptor, mode)', '{}', ['properties', 'undone in reverse']],
  ['A byte order mark is kept', 'text/codec', 'Buffer.concat([codec.mark, body])', 'body', ['properties', 'no byte outside']],
  ['A kept version is checked', 'sandbox/stage', 'hash === (entry.hash ??= hash)', 'true', ['undo', 'damaged or gone']],
  ['Undo stops at later work', 'changes/history', "onConflict === 'refuse' && conflicts.length > 0", 'false', ['undo', 'later work']],
  ['Undo holds to its preview', 'changes/history', 'options.signature !== signatureOf(steps)', 'false', ['undo', 'roll back previews']],
  ['Seven days are protected', 'changes/retention', 'protectedDays = 7', 'protectedDays = 0', ['retention', 'to make room']],
  ['What cannot be undone asks', 'changes/change', 'if (!undoable) judgement', 'if (false) judgement', ['retention', 'to make room']],
  ['The brake on files', 'changes/brake', 'this.#files.size + added > most.files', 'false', ['retention', 'by default']],
  ['The brake on bytes', 'changes/brake', 'this.#bytes + bytes > most.bytes', 'false', ['retention', 'counts the bytes']],
  ['No grant answers for the brake', 'changes/change', "decision.kind === 'grant' && reasons.length === 0", "decision.kind === 'grant' && (decision.kind = 'approved')", ['retention', 'what a grant']],
  ['The limit on content', 'server/connection', 'assertContentFits(given);', '', ['limits', 'past contentBytes']],
  ['The limit on operations', 'tools/apply-changes', 'changes.length > limits.operations', 'false', ['limits', 'past operations']],
  ['The limit on copies of copies', 'changes/planner', '++this.#copiedEntries > limits.entriesInChange', 'false', ['limits', 'past entriesInChange']],
];
