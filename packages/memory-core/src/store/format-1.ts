// Long texts come last in each table: SQLite reads a row's columns in order.
export const STATEMENTS: readonly string[] = [
  `create table journal (
    seq bigint primary key,
    operation bigint not null,
    at bigint not null,
    agent text not null,
    workspace text,
    kind text not null,
    record text not null,
    action text not null,
    before text,
    after text
  )`,
  "create index journal_by_record on journal (record)",

  "create table workspaces (id text primary key, path text not null, fingerprint text, machine text)",
  "create index workspaces_by_path on workspaces (path)",
  "create index workspaces_by_fingerprint on workspaces (fingerprint)",

  `create table agents (
    name text primary key,
    workspace text not null,
    "lastSeenAt" bigint not null,
    "feedPosition" bigint,
    module text,
    process text,
    "parkedUntil" bigint
  )`,

  `create table tasks (
    id text primary key,
    status text not null,
    priority integer not null,
    "createdAt" bigint not null,
    ordinal bigint not null,
    parent text,
    "waitsOnDependency" integer not null,
    "waitsOnChild" integer not null,
    "hiddenUntil" bigint not null,
    "readyAt" bigint,
    "deferredUntil" bigint,
    "keptFor" text,
    holder text,
    "claimedBy" text,
    "claimedIn" text,
    token text,
    "leaseMs" bigint,
    "leaseExpiresAt" bigint,
    attempt text,
    parked integer not null,
    displaced text not null,
    "finishedBy" text,
    "finishedAt" bigint,
    "finishedIn" text,
    branch text,
    "commit" text,
    "approvedBy" text,
    archived integer not null,
    "createdBy" text not null,
    "updatedAt" bigint not null,
    "discoveredFrom" text,
    labels text not null,
    files text not null,
    title text not null,
    feedback text,
    result text,
    body text not null
  )`,
  `create index tasks_in_claim_order on tasks (priority, "createdAt", ordinal, "readyAt", "keptFor", labels)
    where "readyAt" is not null`,
  "create index tasks_by_status on tasks (status)",
  "create index tasks_by_parent on tasks (parent, status) where parent is not null",

  `create table dependencies (
    task text not null,
    "dependsOn" text not null,
    met integer not null,
    primary key (task, "dependsOn")
  )`,
  `create index dependencies_by_target on dependencies ("dependsOn")`,
  "create index dependencies_unmet on dependencies (task) where met = 0",

  `create table notes (
    id text primary key,
    task text not null,
    ordinal bigint not null,
    agent text not null,
    "createdAt" bigint not null,
    text text not null
  )`,
  "create index notes_by_task on notes (task, ordinal)",

  `create table attempts (
    id text primary key,
    task text not null,
    number integer not null,
    run text not null,
    agent text not null,
    "startedAt" bigint not null,
    "endedAt" bigint,
    reported text,
    outcome text,
    branch text,
    cause text,
    summary text
  )`,
  "create index attempts_by_task on attempts (task)",
  "create index attempts_by_run on attempts (run)",

  `create table reservations (
    id text primary key,
    glob text not null,
    base text not null,
    agent text not null,
    workspace text not null,
    task text,
    token text,
    "expiresAt" bigint,
    parked integer not null,
    reason text
  )`,
  "create index reservations_by_base on reservations (base)",
  "create index reservations_by_agent on reservations (agent, glob)",

  `create table states (
    agent text primary key,
    version integer not null,
    archived integer not null,
    "updatedAt" bigint not null,
    "updatedBy" text not null,
    bytes integer not null,
    content text not null
  )`,

  `create table messages (
    id text primary key,
    ordinal bigint not null,
    "createdAt" bigint not null,
    sender text not null,
    recipient text not null,
    thread text not null,
    "replyTo" text,
    pending integer not null,
    text text not null
  )`,
  "create index messages_by_recipient on messages (recipient, pending, ordinal)",
  "create index messages_by_thread on messages (thread)",
  "create table receipts (message text not null, agent text not null, primary key (message, agent))",

  `create table decisions (
    id text primary key,
    ordinal bigint not null,
    "createdAt" bigint not null,
    agent text not null,
    topic text not null,
    task text,
    supersedes text,
    tags text not null,
    decision text not null,
    alternatives text not null,
    reasoning text not null
  )`,
  `create index decisions_by_age on decisions ("createdAt", ordinal)`,
  "create index decisions_by_task on decisions (task) where task is not null",
  "create index decisions_by_predecessor on decisions (supersedes) where supersedes is not null",

  `create table documents (
    kind text not null,
    name text not null,
    state text not null,
    version integer not null,
    type text,
    module text,
    pinned integer not null,
    "expiresAt" bigint,
    "purgedAt" bigint,
    "createdAt" bigint not null,
    "updatedAt" bigint not null,
    "updatedBy" text not null,
    file text,
    verbatim integer not null,
    tags text not null,
    description text not null,
    frame text not null,
    details text not null,
    body text not null,
    archive text not null,
    primary key (kind, name)
  )`,
  `create index documents_in_list_order on documents (kind, state, pinned, "updatedAt", name)`,
  "create index documents_by_start on documents (kind, state, lower(substr(name, 1, 3)), length(name))",
  "create index documents_by_end on documents (kind, state, lower(substr(name, length(name) - 2)), length(name))",

  `create table checkpoints (
    id text primary key,
    workspace text not null,
    position bigint not null,
    "personalPosition" bigint not null,
    automatic integer not null,
    label text,
    agent text not null,
    "createdAt" bigint not null,
    snapshot text not null
  )`,
  "create index checkpoints_by_workspace on checkpoints (workspace, position)",

  `create table upkeep (
    id text primary key,
    verb text not null,
    agent text not null,
    "createdAt" bigint not null,
    operation bigint not null,
    "undoneIn" bigint,
    marked text not null
  )`,

  "create table synced (id text primary key, marks text not null)",

  `create table restores (
    workspace text primary key,
    target text not null,
    "undoTo" text not null,
    finished integer not null,
    scope text not null
  )`,
];
