/** A task as a file describes it. What the file does not say is undefined. Times are epoch milliseconds. */
export interface TaskRecord {
  id: string;
  title: string;
  body?: string;
  status?: "open" | "done" | "cancelled";
  /** 0 (first) to 4. */
  priority?: number;
  parent?: string;
  /** The task during which this one was discovered. */
  from?: string;
  dependsOn?: string[];
  labels?: string[];
  files?: string[];
  assignee?: string;
  deferredUntil?: number | "indefinitely";
  result?: string;
  createdAt?: number;
  updatedAt?: number;
  finishedAt?: number;
  line: number;
}

/** Something in a file that no record carries. An edge's `id` is `task -> target`. */
export interface LeftOut {
  what: "task" | "edge" | "record";
  id: string;
  reason: string;
  line: number;
}
